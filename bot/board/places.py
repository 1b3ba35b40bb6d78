"""Sizes, places and corrections as the user types them, such as ROWSxCOLS and ROW,COL=TILE."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.board.grid import Board, Cell
from bot.board.notation import check_shape
from bot.board.tile import Tile
from bot.board.typed import parse_tile
from bot.errors import BoardError, UsageError
from bot.text import decode_argument, excerpt

POSITION = r"\s*([0-9]{1,6})\s*,\s*([0-9]{1,6})\s*"
"""ROW,COL as a pattern with two groups."""
_NO_BONUS = re.compile(":none", re.IGNORECASE)


class _Correction(NamedTuple):
    row: int
    col: int
    tile: Tile
    clears_bonus: bool


def parse_size(text: str) -> tuple[int, int]:
    """The rows and columns in `--size ROWSxCOLS`. One number makes a square."""
    parts = re.fullmatch(r"\s*0*([1-9][0-9]{0,3})(?:\s*[xX×*,]\s*0*([1-9][0-9]{0,3}))?\s*", text)
    if not parts:
        raise UsageError(f"--size takes ROWSxCOLS, as in 12x10, not {excerpt(text)}.")
    rows, cols = int(parts[1]), int(parts[2] or parts[1])
    try:
        check_shape([cols] * rows)
    except BoardError as error:
        raise UsageError(str(error)) from error
    return rows, cols


def parse_box(text: str) -> tuple[float, float, float, float]:
    numbers = re.split(r"\s*[,;\s]\s*", text.strip("()[] \t"))
    if len(numbers) == 4 and all(re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]*)?", number) for number in numbers):
        left, top, right, bottom = map(float, numbers)
        if left < right and top < bottom:
            return left, top, right, bottom
    raise UsageError(
        f"--box takes LEFT,TOP,RIGHT,BOTTOM in pixels, as in 40,600,1040,1600, not {excerpt(text)}."
    )


def cell_at(board: Board, row: int, col: int, option: str) -> Cell:
    """The cell that an option names."""
    if row >= board.rows or col >= board.cols:
        raise UsageError(
            f"{option} names {row},{col}, which is off this {board.rows}×{board.cols} board. "
            f"Rows and columns count from 0, so the last tile is {board.rows - 1},{board.cols - 1}."
        )
    return board.cell(row, col)


def parse_fix(text: str) -> _Correction:
    parts = re.fullmatch(rf"{POSITION}=(.+)", text := decode_argument(text))
    if not parts:
        raise UsageError(f"--fix takes ROW,COL=TILE, as in 2,3=Qu, not {excerpt(text)}.")
    typed, cleared = _NO_BONUS.subn("", parts[3])
    try:
        return _Correction(int(parts[1]), int(parts[2]), parse_tile(typed), bool(cleared))
    except BoardError as error:
        raise UsageError(f"Can't apply --fix {excerpt(text)}. {error}") from error


def corrected_tiles(board: Board, fixes: Sequence[str]) -> dict[Cell, Tile]:
    """A corrected tile keeps its bonus and its value, unless it is given others."""
    fixed: dict[Cell, Tile] = {}
    for row, col, tile, clears_bonus in map(parse_fix, fixes):
        cell = cell_at(board, row, col, "--fix")
        seen = fixed.get(cell, board.tiles[cell])
        if tile.face:
            bonus = tile.bonus or (None if clears_bonus else seen.bonus)
            tile = replace(tile, bonus=bonus, points=seen.points if tile.points is None else tile.points)
        fixed[cell] = tile
    return fixed
