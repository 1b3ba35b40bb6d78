"""A board as text for the terminal."""

import os
from collections.abc import Collection, Sequence
from functools import partial
from typing import TextIO

from bot.board.display import BONUS_COLOURS, format_grid
from bot.board.display import shown_width as shown_width
from bot.board.grid import Board, Cell
from bot.board.tile import Bonus

# Text keeps the terminal's own colour, or brings its background along, so it shows on light and dark.
BOLD, DIM = "1", "2"
_ON_PATH, _UNSURE = "1;7", "1;4"
_WHITE = "38;5;231"
_CUBE_LEVELS = (0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF)


def wants_colour(stream: TextIO) -> bool:
    """Colour suits a terminal, unless NO_COLOR is set or the terminal can't show it."""
    # The old Windows console prints the codes themselves; Windows Terminal sets WT_SESSION.
    capable = (
        os.environ.get("TERM", "dumb" if os.name == "nt" else "") != "dumb" or "WT_SESSION" in os.environ
    )
    return stream.isatty() and capable and not os.environ.get("NO_COLOR")


def wrapped(text: str, stream: TextIO) -> str:
    """Prose broken between words, if it goes to a terminal. A script gets each message on one line."""
    if not stream.isatty():
        return text
    from shutil import get_terminal_size
    from textwrap import fill

    width = get_terminal_size().columns
    lines = (fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(lines)


def styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style else text


def format_board(
    board: Board,
    unsure: Collection[Cell] = (),
    path: Sequence[Cell] = (),
    colour: bool = False,
    numbered: bool = True,
    axes: bool = False,
) -> str:
    """The grid, with the tiles of `path` lit and, if `numbered`, marked `(1)`, `(2)` and so on.

    With `axes`, the rows and columns have their numbers.
    """

    def paint(cell: Cell, text: str) -> str:
        plain = DIM if (path and not numbered) or not board.tiles[cell].face else BOLD
        return styled(text, _ON_PATH if cell in path else _UNSURE if cell in unsure else plain, colour)

    def paint_bonus(bonus: Bonus) -> str:
        red, green, blue = map(_CUBE_LEVELS.index, bytes.fromhex(BONUS_COLOURS[bonus][1:]))
        return styled(bonus, f"{_WHITE};48;5;{16 + 36 * red + 6 * green + blue}", colour)

    paint_axis = partial(styled, style=DIM, colour=colour) if axes else None
    return format_grid(board, unsure, path if numbered else (), paint, paint_bonus, paint_axis)
