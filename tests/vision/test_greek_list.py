"""A Greek word search, where Tesseract has no data for the language."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import bot
from bot.board.tile import Tile
from bot.games.puzzles.generator import Design, blank_frame, generate
from bot.programs import find_program
from bot.vision.reading import Layout
from bot.vision.tesseract import Tesseract
from bot.words.languages import fold
from tests.support.lettering import font

pytestmark = pytest.mark.slow

GREEK_FONT = "scripts/m-plus-rounded-1c-greek"
WORDS = ["θάλασσα", "βουνό", "ποτάμι", "δάσος", "χιόνι", "φεγγάρι"]
FOLDED_WORDS = [fold(word, "el") for word in WORDS]


@pytest.fixture(autouse=True)
def hide_tesseract_data(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))


def draw_word_search(labels):
    rng = random.Random(0)
    board = generate(FOLDED_WORDS, Design(blank_frame(10, 10)), rng).board
    fillers = [cell for cell, tile in enumerate(board.tiles) if tile.face.isascii()]
    board = board.with_tiles({cell: Tile(rng.choice("ΑΕΙΟΣΤΝΡΠΚΜΛΩΦ")) for cell in fillers})
    image = Image.new("RGB", (600, 800), "#2b4a20")
    pen = ImageDraw.Draw(image)
    for centre, tile in zip(Layout.in_box((40, 40, 560, 560), 10, 10).centres, board.tiles, strict=True):
        pen.text(centre, tile.face, "white", font(GREEK_FONT, 30), "mm")
    for index, label in enumerate(labels):
        pen.text((50 + 280 * (index % 2), 610 + 46 * (index // 2)), label, "white", font(GREEK_FONT, 26))
    return image


@pytest.mark.parametrize("labels", [[word.upper() for word in FOLDED_WORDS], WORDS], ids=["upper", "lower"])
def test_solve_finds_exactly_the_listed_words(labels):
    words = bot.solve(draw_word_search(labels))
    assert {fold(word.text, "el") for word in words} == set(FOLDED_WORDS)


@pytest.mark.skipif(not find_program("tesseract"), reason="Tesseract is not installed")
def test_notice_names_the_missing_data_in_a_whole_sentence():
    notices = []
    Tesseract(notices.append).read_lines(np.array(draw_word_search(WORDS)), [(40, 600, 300, 650)], "el")
    assert notices == [
        "Tesseract failed (its `ell` data is not installed), so some words of the list may be missed or "
        "misread. `wordswipe doctor` says more."
    ]
