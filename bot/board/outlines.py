"""Inserts the holes that typed rows leave out, where the layout or the game determines them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from bot.board.shape import Shape

type Outline = tuple[str, ...]
"""A board's rows, with `X` for a tile and `.` for a hole."""

_TILE_SIGN = "X"
_HOLE_SIGN = "."


@dataclass(frozen=True, slots=True)
class ShapeHints:
    """What the game and the options say about a typed board. A layout header overrides `shape`.

    `has_wheel_per_line` means that the game has wheels, so lines are not the rows of one grid.
    `is_word_search` means that long lines are rows, and not a board each.
    """

    shape: Shape = Shape.SQUARE
    outlines: Sequence[Outline] = ()
    has_wheel_per_line: bool = False
    is_word_search: bool = False


NO_HINTS = ShapeHints()


def insert_holes[Token](
    groups: Sequence[Sequence[Token]], hints: ShapeHints, hole: Token
) -> list[list[Token]] | None:
    """Return equally long rows for `groups`, the runs of tiles as typed, or None if no outline fits."""
    lengths = [len(group) for group in groups]
    if hints.shape is Shape.SQUARE:
        outlines = [outline for outline in hints.outlines if _fits_outline(lengths, outline)]
    elif hints.shape in (Shape.ODD_ROWS, Shape.EVEN_ROWS) and _is_honeycomb(lengths):
        outlines = [_build_centred_outline(lengths, hints.shape)]
    else:
        outlines = []
    if len(outlines) != 1:
        return None
    tokens = (token for group in groups for token in group)
    return [[next(tokens) if sign == _TILE_SIGN else hole for sign in row] for row in outlines[0]]


def _fits_outline(lengths: Sequence[int], outline: Outline) -> bool:
    """Return whether the tile counts agree, and no group but a sole one spans two rows of `outline`."""
    row_lengths = [row.count(_TILE_SIGN) for row in outline]
    if sum(lengths) != sum(row_lengths):
        return False
    return len(lengths) == 1 or set(accumulate(row_lengths)) <= set(accumulate(lengths))


def _is_honeycomb(lengths: Sequence[int]) -> bool:
    """Return whether each row has one tile more or fewer than the next, as centred offset rows do."""
    return len(lengths) > 1 and all(abs(upper - lower) == 1 for upper, lower in pairwise(lengths))


def _build_centred_outline(lengths: Sequence[int], shape: Shape) -> Outline:
    width = max(lengths)
    row_shifts, _ = shape.offsets
    rows = []
    for row_index, length in enumerate(lengths):
        is_shifted = row_shifts[row_index % 2] > 0
        spare_count = width - length
        indent = spare_count // 2 if is_shifted else (spare_count + 1) // 2
        rows.append((_HOLE_SIGN * indent + _TILE_SIGN * length).ljust(width, _HOLE_SIGN))
    return tuple(rows)
