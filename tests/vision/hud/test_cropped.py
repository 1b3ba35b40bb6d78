"""A count that grows past the right edge of its panel."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.vision.hud.reader import HudReader
from tests.support.invented.paint import FONTS
from tests.vision.hud.test_reader import BLANK

pytestmark = pytest.mark.slow


def frame(count, font):
    picture = Image.fromarray(BLANK.draw())
    panel = Image.new("RGB", (300, 80))
    face = ImageFont.truetype(font, 52)
    ImageDraw.Draw(panel).text((300 - 1.62 * face.getlength("0"), 58), str(count), "white", face, "ls")
    picture.paste(panel, (40, 640))
    return np.asarray(picture)


def scores(counts):
    font, reader = next(font for font in FONTS if font.stem == "lato-700"), HudReader(BLANK.reading.layout)
    huds = [reader.read(frame(count, font), at_s) for at_s, count in enumerate(counts)]
    return [hud.score and hud.score.value for hud in huds]


def test_a_cropped_digit_is_read_right_or_not_at_all():
    read = scores(range(30))
    assert all(value in (count, None) for count, value in enumerate(read))
    assert read[12:20] == list(range(12, 20))
