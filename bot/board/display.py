"""A board as people see it: an aligned grid of text, or tiles in a notebook."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol
from unicodedata import combining, east_asian_width

from bot.board.notation import ROCK_SIGN
from bot.board.shape import Cell, Shape
from bot.board.tile import Bonus, Tile

BONUS_COLOURS = {
    Bonus.DL: "#008700",
    Bonus.TL: "#005fd7",
    Bonus.QL: "#005f87",
    Bonus.DW: "#af5f00",
    Bonus.TW: "#d70000",
    Bonus.QW: "#af00af",
    Bonus.EX: "#870000",
}
"""Backgrounds for white text. Each is one of a terminal's 256 colours."""

_SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LINE_WIDTH = 80


class Shown(Protocol):
    """What is shown of a `Board`."""

    @property
    def cols(self) -> int: ...
    @property
    def tiles(self) -> Sequence[Tile]: ...
    @property
    def places(self) -> Sequence[tuple[float, float]]: ...
    @property
    def walls(self) -> Collection[tuple[Cell, Cell]]: ...
    @property
    def shape(self) -> Shape: ...


def shown_width(text: str) -> int:
    """The columns that text takes up in a terminal."""
    return sum(1 + (east_asian_width(character) in "WF") for character in text if not combining(character))


def format_grid(
    board: Shown,
    unsure: Collection[Cell] = (),
    numbered: Sequence[Cell] = (),
    paint: Callable[[Cell, str], str] = lambda cell, text: text,
    paint_bonus: Callable[[Bonus], str] = str,
    paint_axis: Callable[[str], str] | None = None,
) -> str:
    """Each tile in its place, such as `E₁ TL`. Walls are drawn as lines.

    An unsure tile has a `?`, and the `numbered` ones `(1)`, `(2)` and so on. With `paint_axis`, the rows
    and columns, or a wheel's tiles, have their numbers. Painting must keep widths.
    """
    order = {cell: f"({number})" for number, cell in enumerate(numbered, 1)}
    labels = [
        _label(tile) + "?" * (cell in unsure) + order.get(cell, "") for cell, tile in enumerate(board.tiles)
    ]
    used = [
        shown_width(label) + 3 * bool(tile.bonus) for label, tile in zip(labels, board.tiles, strict=True)
    ]
    is_wheel, cols = board.shape is Shape.WHEEL, board.cols
    margin = len(str((cols if is_wheel else len(labels) // cols) - 1)) + 2 if paint_axis else 0
    gap = 3 + margin if is_wheel else 3 if board.walls or any(board.shape.offsets[0]) else 2
    widths = [max(used) + gap] * cols
    if sum(widths) + margin - gap > _LINE_WIDTH and board.shape is Shape.SQUARE:
        widths = [max(used[col::cols]) + gap for col in range(cols)]
    # Two lines for each row leave room for walls and for offset columns. Empty ones are left out.
    pieces: dict[int, list[tuple[int, int, str]]] = {}

    def put(line: int, start: int, width: int, text: str) -> None:
        pieces.setdefault(line, []).append((start, width, text))

    for cell, ((x, y), tile) in enumerate(zip(board.places, board.tiles, strict=True)):
        (row, col), line = divmod(cell, cols), round(2 * y + 0.01)
        start = margin + sum(widths[:col]) + round((x - col) * widths[col])
        bonus = f" {paint_bonus(tile.bonus)}" if tile.bonus else ""
        put(line, start, used[cell], paint(cell, labels[cell]) + bonus)
        if col + 1 < cols and (cell, cell + 1) in board.walls:
            put(line, start + widths[col] - 2, 1, "|")
        if (cell, cell + cols) in board.walls:
            put(line + 1, start, widths[col] - gap, "-" * (widths[col] - gap))
        if paint_axis and is_wheel:
            put(line, start - len(number := f"{cell}:"), len(number), paint_axis(number))
        elif paint_axis:
            if not col:
                put(line, 0, len(str(row)), paint_axis(str(row)))
            if not row:
                put(-1, start, len(str(col)), paint_axis(str(col)))
    lines = range(max(pieces) + 1) if is_wheel else sorted(pieces)
    return "\n".join(_line(pieces.get(line, [])) for line in lines)


def _line(pieces: list[tuple[int, int, str]]) -> str:
    line, end = "", 0
    for start, width, text in sorted(pieces):
        line, end = line + " " * (start - end) + text, start + width
    return line


def board_to_html(board: Shown, unsure: Collection[Cell] = ()) -> str:
    from html import escape  # Only a notebook needs it.

    cells, places = [], board.places
    for cell, (tile, (x, y)) in enumerate(zip(board.tiles, places, strict=True)):
        content = f"<b>{escape(tile.face or ROCK_SIGN * tile.rock)}</b>{'?' * (cell in unsure)}"
        style = f"position:absolute;left:{3 * x:.1f}em;top:{3 * y:.1f}em;width:3em;height:3em;"
        style += "box-sizing:border-box;align-content:center;text-align:center;border:1px solid #888"
        style += ";border-radius:50%" * (board.shape is Shape.WHEEL)
        if tile.points is not None:
            content += f"<sub>{tile.points}</sub>"
        if tile.bonus:
            content += f"<br><small>{tile.bonus}</small>"
            style += f";color:#fff;background:{BONUS_COLOURS[tile.bonus]}"
        for side, beyond in (("right", cell + 1), ("bottom", cell + board.cols)):
            style += f";border-{side}:4px solid #888" * ((cell, beyond) in board.walls)
        cells.append(f'<div style="{style}">{content}</div>')
    width, height = (3 * (max(along) + 1) for along in zip(*places, strict=True))
    return f'<div style="position:relative;width:{width:.1f}em;height:{height:.1f}em">{"".join(cells)}</div>'


def _label(tile: Tile) -> str:
    value = "" if tile.points is None else str(tile.points).translate(_SMALL_DIGITS)
    return (tile.face or (ROCK_SIGN if tile.rock else ".")) + value
