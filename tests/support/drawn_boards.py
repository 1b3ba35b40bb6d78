"""Plain invented boards, and readers of them."""

from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.games.catalogue import Catalogue
from bot.vision.cells.network import classify_cells
from bot.vision.layout.search import find_boards
from bot.vision.reader import Reader
from tests.support.invented.paint import FONT_FOLDER, to_pixels
from tests.support.invented.tiles import Painter, Style

PLAIN = Style(
    font=FONT_FOLDER / "lato-700.woff",
    shape="rounded",
    backdrop=(30, 80, 120),
    paper=(245, 240, 230),
    ink=(30, 30, 40),
    lit=(250, 170, 40),
    lit_ink=(30, 30, 40),
    fill=0.9,
    letter=0.42,
    drop=0,
    aspect=1,
    effect="",
    blocker="hole",
    value_corner=None,
    badge_corner=None,
)
CLASSIC = "PERS LATG SINE TERS"


def rows_of(text):
    """Rows are parted by spaces. A row with commas has them between its tiles, and a dot is a hole."""
    return [[face.strip(".") for face in (row.split(",") if "," in row else row)] for row in text.split()]


def draw(text, lit=(), corner=(40, 240), pitch=90, after=None, **style):
    """A 540×900 screen. `after` may draw more, given the painter, which works at twice that size."""
    style = replace(PLAIN, **style)
    picture = Image.new("RGB", (1080, 1800), style.backdrop)
    painter = Painter(Random(0), ImageDraw.Draw(picture, "RGBA"), style, 2 * pitch)
    painter.board(rows_of(text), 2 * corner[0], 2 * corner[1], lit)
    if after:
        after(painter)
    return to_pixels(picture.reduce(2))


@cache
def draw_ambiguous_board():
    """`CLASSIC`, with its first tile the blend of P and R that the cell network is least sure of."""
    first, second = draw(CLASSIC), draw(CLASSIC.replace("P", "R"))
    blends = [cv2.addWeighted(first, 1 - weight, second, weight, 0) for weight in np.arange(0.05, 0.6, 0.05)]
    letter = find_boards(first)[0].geometry.letters.select([0])
    return min(blends, key=lambda blend: classify_cells(blend, letter).max())


def faces_of(reading):
    faces, cols = [tile.face for tile in reading.board.tiles], reading.board.cols
    return [faces[start : start + cols] for start in range(0, len(faces), cols)]


def shape_reader(monkeypatch, *arguments):
    """A reader without Tesseract, whose start-up would take most of a test's time."""
    monkeypatch.setenv("WORDSWIPE_TESSERACT", "no-such-program")
    return Reader(Catalogue(), *arguments)
