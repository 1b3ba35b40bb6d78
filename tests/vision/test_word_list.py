import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.vision.text import Line
from bot.vision.word_list import read_listed_words
from tests.support.invented.paint import FONTS
from tests.support.invented.word_searches import CASES, PLACES, search_screen

pytestmark = pytest.mark.slow

RULES = Rules(Catalogue().get("wordsearch"))
PLAIN_FONT = next(font for font in FONTS if font.stem == "lato-700")


def read(pixels, reading):
    return read_listed_words(pixels, reading, RULES)


@pytest.mark.parametrize(("font", "case", "place"), list(zip(FONTS[1:], CASES, PLACES, strict=False)))
def test_a_list_is_told_from_titles_and_buttons(font, case, place):
    pixels, reading, words = search_screen(random.Random(1), font, case, place)
    assert sorted(read(pixels, reading)) == sorted(words)


def test_phrases_are_joined_accents_kept_and_struck_words_left_out():
    labels = ["ice cream", "piñata", "shovel", "towel", "sand castle", "bucket"]
    pixels, reading, _ = search_screen(random.Random(0), PLAIN_FONT, labels=labels, struck={"towel"})
    found = read_listed_words(pixels, reading, Rules(RULES.profile, "es"))
    assert found == ["icecream", "piñata", "shovel", "sandcastle", "bucket"]


def test_signs_that_pass_for_letters_are_no_words(monkeypatch):
    pixels, reading, _ = search_screen(random.Random(0), PLAIN_FONT)
    line = Line((650, 100, 750, 130), "① Ⅲ ²", 1.0, (660, 675, 690, 705, 720))
    monkeypatch.setattr("bot.vision.word_list.read_lines", lambda *_: [line])
    assert read(pixels, reading) == []


def test_blur_is_no_stroke_through_a_word_and_a_stroke_survives_a_tilt():
    labels = ["rearrange", "museums", "stereo", "towel", "innocence", "accepting"]
    pixels, reading, _ = search_screen(
        random.Random(0), PLAIN_FONT, str.lower, labels=labels, struck={"towel"}
    )
    turn = cv2.getRotationMatrix2D((450, 320), 12, 0.85)
    centres = cv2.transform(np.array([reading.layout.centres]), turn)[0]
    tilted = replace(reading, layout=replace(reading.layout, centres=tuple(map(tuple, centres))))
    photo = cv2.warpAffine(pixels, turn, (900, 640), borderMode=cv2.BORDER_REPLICATE)
    assert {*labels} ^ {*read(cv2.GaussianBlur(photo, (0, 0), 0.9), tilted)} == {"towel"}


def test_a_screen_with_no_list_gives_no_words():
    pixels, reading, _ = search_screen(random.Random(0), PLAIN_FONT)
    pixels[90:560, 640:] = pixels[0, 0]
    assert read(pixels, reading) == []


def test_a_word_is_spelt_as_the_list_has_it_though_the_board_has_nearly_the_same():
    labels = ["pumpkins", "spider", "ghosts", "candy", "witch", "potion"]
    pixels, reading, _ = search_screen(random.Random(0), PLAIN_FONT, labels=labels)
    nearly = search_screen(random.Random(0), PLAIN_FONT, labels=["pumpktns", *labels[1:]])[1]
    assert read(pixels, replace(reading, board=nearly.board)) == labels


@pytest.mark.parametrize(
    ("seed", "place"), [(0, "split"), (2, "split"), (10, "split"), (1, "chips"), (19, "chips")]
)
def test_a_list_on_a_coloured_page_is_read_whole_without_its_caption_and_button(seed, place):
    pixels, reading, words = search_screen(random.Random(seed), PLAIN_FONT, CASES[seed % 3], place)
    assert sorted(read(pixels, reading)) == sorted(words)


@pytest.mark.parametrize("place", ["beside", "split"])
def test_a_listed_word_that_the_board_lacks_is_kept_to_be_reported(place):
    labels = ["dolphin", "seagull", "towel", "shovel", "bucket", "anchor", "lobster", "harbour", "pebble"]
    pixels, reading, _ = search_screen(random.Random(0), PLAIN_FONT, place=place, labels=labels)
    others = search_screen(random.Random(0), PLAIN_FONT, place=place, labels=labels[1:-1])[1]
    assert sorted(read(pixels, replace(reading, board=others.board))) == sorted(labels)
