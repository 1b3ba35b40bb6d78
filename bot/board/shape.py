"""Where a board's cells lie: in a square grid, in lines that are offset by half a tile, or in a ring."""

import math
from enum import StrEnum

Cell = int
"""A place on a board: `row * cols + col`."""

Path = tuple[Cell, ...]


class Shape(StrEnum):
    """`ODD_COLUMNS` has columns 1, 3 and so on half a tile lower, and `ODD_ROWS` those rows further right.

    Hexagons always lie in one of the four offset shapes. A wheel is one row, clockwise from the top.
    """

    SQUARE = "square"
    ODD_COLUMNS = "odd-columns"
    EVEN_COLUMNS = "even-columns"
    ODD_ROWS = "odd-rows"
    EVEN_ROWS = "even-rows"
    WHEEL = "wheel"

    @property
    def offsets(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """How far right the even and the odd rows are, and how far down the even and the odd columns."""
        none, odd, even = (0.0, 0.0), (0.0, 0.5), (0.5, 0.0)
        return (
            {Shape.ODD_ROWS: odd, Shape.EVEN_ROWS: even}.get(self, none),
            {Shape.ODD_COLUMNS: odd, Shape.EVEN_COLUMNS: even}.get(self, none),
        )

    def place(self, row: int, col: int, cols: int) -> tuple[float, float]:
        """The middle of a cell, across and down, in distances between neighbours."""
        if self is Shape.WHEEL:
            radius, angle = 0.5 / math.sin(math.pi / max(cols, 2)), 2 * math.pi * col / cols
            return radius * (1 + math.sin(angle)), radius * (1 - math.cos(angle))
        right, down = self.offsets
        return col + right[row % 2], row + down[col % 2]

    def starting_at(self, row: int, col: int) -> Shape:
        """The shape of the same tiles, when this cell is counted as the first."""
        for odd, even, line in (
            (Shape.ODD_ROWS, Shape.EVEN_ROWS, row),
            (Shape.ODD_COLUMNS, Shape.EVEN_COLUMNS, col),
        ):
            if self in (odd, even) and line % 2:
                return even if self is odd else odd
        return self

    def target(self, row: int, col: int, down: int, right: int) -> tuple[int, int] | None:
        """The row and column that a step leads to. Between offset lines, only a slanting one does."""
        shifts, drops = self.offsets
        if any(drops) and right:
            return (row + int(drops[col % 2] - drops[1 - col % 2] + down / 2), col + right) if down else None
        if any(shifts) and down:
            return (
                (row + down, col + int(shifts[row % 2] - shifts[1 - row % 2] + right / 2)) if right else None
            )
        return row + down, col + right
