"""Screens with no board, though each has things in rows and columns."""

from dataclasses import replace
from random import Random

from PIL import ImageDraw

from bot.pixels import Pixels
from tests.support.invented import paint
from tests.support.invented.paint import colour, font, icon, ink_for
from tests.support.invented.scenes import WORDS
from tests.support.invented.tiles import Painter, Style

_WIDTH, _HEIGHT = 720, 1280


def _levels(painter: Painter) -> None:
    cols, first = painter.rng.randint(3, 5), painter.rng.choice((1, 1, 21, 101))
    numbers = [
        [str(first + row * cols + col) for col in range(cols)] for row in range(painter.rng.randint(3, 6))
    ]
    painter.board(numbers, 40, 250)


def _sudoku(painter: Painter) -> None:
    digits = [painter.rng.choices([*"123456789", "", "", ""], k=9) for _ in range(9)]
    replace(painter, pitch=70 / painter.style.aspect).board(digits, 40, 250)


def _keyboard(painter: Painter) -> None:
    layouts = ("QWERTYUIOP ASDFGHJKL ZXCVBNM", "AZERTYUIOP QSDFGHJKLM WXCVBN", "qwertzuiop asdfghjkl yxcvbnm")
    keys = replace(painter, pitch=70 / painter.style.aspect)
    indents = painter.rng.choice(((0, 35, 105), (0, 0, 70)))
    for row, letters in enumerate(painter.rng.choice(layouts).split()):
        keys.board([letters], 10 + indents[row], 900 + row * keys.pitch)


def _launcher(painter: Painter) -> None:
    rng, pen = painter.rng, painter.pen
    for y in range(200, 1200, 190):
        for x in range(90, _WIDTH, 180):
            button = colour(rng, (0, 1), (0.3, 1))
            pen.circle((x, y), 55, button)
            if rng.random() < 0.25:
                pen.text(
                    (x, y), rng.choice("GMNPfa"), ink_for(rng, button), font(painter.style.font, 50), "mm"
                )
            else:
                icon(rng, pen, x, y, 28, ink_for(rng, button))
            pen.text((x, y + 80), rng.choice(WORDS).title(), "white", font(painter.style.font, 16), "mm")


def _results(painter: Painter) -> None:
    rng, typeface = painter.rng, font(painter.style.font, painter.rng.randint(16, 36))
    ink = ink_for(rng, painter.style.backdrop)
    for y in range(200, 1200, round(typeface.size * rng.uniform(1.1, 1.8))):
        painter.pen.text((60, y), rng.choice(WORDS).upper(), ink, typeface)
        painter.pen.text((560, y), str(100 * rng.randint(1, 20)), ink, typeface)


def _prose(painter: Painter) -> None:
    rng, typeface = painter.rng, font(painter.style.font, painter.rng.randint(12, 30))
    ink, case = ink_for(rng, painter.style.backdrop), rng.choice((str.upper, str.capitalize))
    for y in range(100, 1200, round(typeface.size * 1.3)):
        painter.pen.text((30, y), case(" ".join(rng.choices(WORDS, k=9))), ink, typeface)


def _title(painter: Painter) -> None:
    """A name spelt in two rows of tiles, above a menu."""
    rng, tiles = painter.rng, replace(painter, pitch=75)
    for row, word in enumerate(("WORD", rng.choice(("SEARCH", "HUNT", "MASTER")))):
        tiles.board([word], (_WIDTH - len(word) * 75 * painter.style.aspect) / 2, 200 + 75 * row)
    for y, text in zip(range(420, 900, 110), ("PLAY", "OPTIONS", "HIGH SCORES", "QUIT"), strict=False):
        painter.pen.rounded_rectangle((130, y - 40, 590, y + 40), 20, painter.style.lit)
        painter.pen.text((360, y), text, painter.style.lit_ink, font(painter.style.font, 30), "mm")


def _noughts_and_crosses(painter: Painter) -> None:
    painter.board([painter.rng.choices("XO", k=3) for _ in range(3)], 120, 400)


SCREENS = {
    "levels": _levels,
    "sudoku": _sudoku,
    "keyboard": _keyboard,
    "launcher": _launcher,
    "results": _results,
    "prose": _prose,
    "title": _title,
    "noughts and crosses": _noughts_and_crosses,
}


def boardless(kind: str, seed: int) -> Pixels:
    rng = Random(f"{kind} {seed}")
    style = Style.random(rng, marked=False)
    picture = paint.backdrop(rng, (_WIDTH, _HEIGHT), style.backdrop)
    SCREENS[kind](Painter(rng, ImageDraw.Draw(picture), style, 125 / style.aspect))
    return paint.to_pixels(picture)
