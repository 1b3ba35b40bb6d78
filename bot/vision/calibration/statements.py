"""What the user may tell `wordswipe calibrate` about a board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.board.grid import Board
from bot.board.notation import parse_bonus
from bot.board.places import POSITION, parse_box, parse_fix, parse_size
from bot.board.tile import Bonus, Tile
from bot.board.typed import parse_board
from bot.errors import BoardError, UsageError
from bot.pixels import Box
from bot.text import decode_argument, excerpt

_SMALLEST_CELL_PX = 8
_LONGEST_BUTTON_TEXT = 100
_PLACE = re.compile(r"(-?\d*\.?\d+)\s*,\s*(-?\d*\.?\d+)")


@dataclass(frozen=True, slots=True)
class Statements:
    """`fixes` gives a tile by row and column, `tiles` a bonus likewise, and `colours` one by `#rrggbb`."""

    box: Box | None
    size: tuple[int, int] | None
    letters: Board | None
    fixes: dict[tuple[int, int], Tile]
    tiles: dict[tuple[int, int], Bonus]
    colours: dict[str, Bonus]

    @classmethod
    def parse(
        cls,
        box: str | None,
        size: str | None,
        letters: str | None,
        fixes: Sequence[str],
        bonuses: Sequence[str],
    ) -> Self:
        board = None if letters is None else _parse_letters(letters)
        sides = None if size is None else parse_size(size)
        if board and sides and sides != (board.rows, board.cols):
            raise UsageError(
                f"--letters has {board.rows}×{board.cols} tiles, but --size is {sides[0]}×{sides[1]}. "
                "Put a space between rows, or leave --size out."
            )
        sides = (board.rows, board.cols) if board else sides
        if sides and min(sides) < 2:
            raise UsageError(
                f"A {sides[0]}×{sides[1]} board is too small to calibrate on. Use one of 2×2 or more."
            )
        tiles, colours = {}, {}
        for text in bonuses:
            where, bonus = _split_bonus(text)
            if position := re.fullmatch(POSITION, where):
                tiles[int(position[1]), int(position[2])] = bonus
            else:
                colours[_parse_colour(where)] = bonus
        edges = None if box is None else parse_box(box)
        fixed = {(fix.row, fix.col): fix.tile for fix in map(parse_fix, fixes)}
        return cls(edges, sides, board, fixed, tiles, colours)


def check_box(box: Box, size: tuple[int, int], width: int, height: int) -> None:
    left, top, right, bottom = box
    across, down = (right - left) / size[1], (bottom - top) / size[0]
    # The box that `read --annotate` prints reaches a little past a tightly cropped picture.
    if max(-left, right - width) > across / 4 or max(-top, bottom - height) > down / 4:
        raise UsageError(f"--box reaches outside the picture, which is {width}×{height} pixels. Correct it.")
    if min(across, down) < _SMALLEST_CELL_PX or max(across, down) > 4 * min(across, down):
        raise UsageError(
            f"--box makes each tile {across:.0f}×{down:.0f} pixels, which can't be right. "
            "Give the whole board's left, top, right and bottom, in pixels."
        )


def button_name(option: str, typed: str | None, width: int, height: int) -> str | None:
    """A button as a profile keeps it. Pixels become fractions, which hold at any resolution."""
    if typed is None:
        return None
    text = " ".join(decode_argument(typed).split())
    if not (place := _PLACE.fullmatch(text)):
        if not 0 < len(text) <= _LONGEST_BUTTON_TEXT:
            raise UsageError(
                f"{option} takes a button's text, of up to {_LONGEST_BUTTON_TEXT} characters, or its X,Y."
            )
        return text
    x, y = map(float, place.groups())
    across, down = (x, y) if x < 1 and y < 1 else (x / width, y / height)
    if not (0 <= across < 1 and 0 <= down < 1):
        raise UsageError(
            f"{option} {text} is outside the picture, which is {width}×{height} pixels. Correct it."
        )
    return f"{across:.5f},{down:.5f}"


def _parse_letters(text: str) -> Board:
    try:
        return parse_board(decode_argument(text))
    except BoardError as error:
        raise UsageError(f"Can't use --letters. {error}") from error


def _split_bonus(text: str) -> tuple[str, Bonus]:
    where, equals, bonus = text.rpartition("=")
    if not equals:
        raise UsageError(f"--bonus takes COLOUR=BONUS or ROW,COL=BONUS, as in green=DL, not {excerpt(text)}.")
    try:
        return where, parse_bonus(bonus)
    except BoardError as error:
        raise UsageError(f"Can't use --bonus {excerpt(text)}. {error}") from error


def _parse_colour(text: str) -> str:
    from PIL import ImageColor

    name = re.sub(r"\s", "", text)
    try:
        red, green, blue, *_ = ImageColor.getrgb(f"#{name}" if re.fullmatch("[0-9a-fA-F]{6}", name) else name)
        return "#" + bytes((red, green, blue)).hex()
    except ValueError as error:
        raise UsageError(
            f"{excerpt(text)} is not a colour or a tile. Write green, #159e0c, or a tile such as 0,2."
        ) from error
