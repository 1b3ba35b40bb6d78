import string

import cv2
import pytest

from bot.vision.attributes import glyph_reader
from tests.support.lettering import draw_text

pytestmark = pytest.mark.slow


def draw_digit(digit, height_px):
    ink = draw_text(digit)
    left, top, width, height = cv2.boundingRect(ink)
    size = round(width * height_px / height), height_px
    return cv2.resize(ink[top : top + height, left : left + width], size, interpolation=cv2.INTER_AREA)


def test_read_glyph_recognises_each_distinct_digit_once(monkeypatch):
    calls, recognise = [], glyph_reader.spelling_odds
    monkeypatch.setattr(glyph_reader, "spelling_odds", lambda *args: calls.append(args) or recognise(*args))
    reader = glyph_reader.GlyphReader()
    for height_px in (22, 23, 21):
        for digit in string.digits:
            probabilities, _ = reader.read_glyph(draw_digit(digit, height_px), string.digits)
            assert probabilities.argmax() == int(digit)
    assert len(calls) == 10
