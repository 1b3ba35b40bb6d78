"""What the reader makes of a frame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bot.board.display import board_to_html, format_grid
from bot.board.grid import Board, Cell
from bot.board.shape import Shape
from bot.board.slot import Slot
from bot.board.tile import Tile
from bot.pixels import Pixels, Point

_CLEARANCE = 0.65  # Of the distance between neighbours on a wheel.
_ARC_POINT_COUNT = 5


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a board's cells are in a frame. `pitch` is the distance between centres, across and down."""

    rows: int
    cols: int
    centres: tuple[Point, ...]
    pitch: tuple[float, float]
    shape: Shape = Shape.SQUARE

    @classmethod
    def in_box(cls, box: tuple[float, float, float, float], rows: int, cols: int) -> Self:
        """Equal cells that fill a box: left, top, right and bottom."""
        left, top, right, bottom = box
        across, down = (right - left) / cols, (bottom - top) / rows
        centres = tuple(
            (round(left + (col + 0.5) * across), round(top + (row + 0.5) * down))
            for row in range(rows)
            for col in range(cols)
        )
        return cls(rows, cols, centres, (across, down))

    def turned(self, turns: int, size: tuple[int, int]) -> Self:
        """The layout once a picture of this width and height has had quarter turns anticlockwise."""
        if not turns % 4:
            return self
        width, height = size
        centres = tuple((y, width - 1 - x) for x, y in self.centres)
        return replace(self, centres=centres, pitch=self.pitch[::-1]).turned(turns - 1, (height, width))

    def route(self, cells: Sequence[Cell]) -> list[Point]:
        """Return a finger's waypoints for a path. On a wheel, they avoid any third tile."""
        if self.shape is not Shape.WHEEL:
            return [self.centres[cell] for cell in cells]
        tiles = np.array(self.centres) @ (1, 1j)
        clearance_px = _CLEARANCE * np.abs(tiles - np.roll(tiles, 1)).min()
        points = [self.centres[cell] for cell in cells[:1]]
        for start, end in pairwise(cells):
            line = np.linspace(tiles[start], tiles[end], 25)
            if np.abs(np.delete(tiles, [start, end]) - line[:, None]).min() < clearance_px:
                detour = _plan_detour(tiles, start, end, clearance_px)
                points += [(round(point.real), round(point.imag)) for point in detour]
            points.append(self.centres[end])
        return points

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of all the cells. It may reach past a tightly cropped frame."""
        xs, ys = zip(*self.centres, strict=True)
        across, down = self.pitch[0] / 2, self.pitch[1] / 2
        return round(min(xs) - across), round(min(ys) - down), round(max(xs) + across), round(max(ys) + down)


def _plan_detour(tiles: NDArray[np.complex128], start: Cell, end: Cell, clearance_px: float) -> list[complex]:
    """Go through the wheel's centre, or if a tile is there, round it at half the radius."""
    centre = complex(tiles.mean())
    if np.abs(tiles - centre).min() >= clearance_px:
        return [centre]
    first, last = (tiles[[start, end]] - centre) / 2
    angles = np.linspace(0, np.angle(last / first), _ARC_POINT_COUNT)
    return list(centre + first * np.exp(1j * angles))


@dataclass(frozen=True, slots=True)
class Reading:
    """A board, where it is, and how sure the reader is of each tile (0 to 1, cell by cell).

    `game` is a profile's name and `language` a two-letter code; each is None when not recognised.
    `unsure_marks` are the cells of `unsure` whose letter is clear: the doubt is about a badge or a value,
    or about the neighbours of a tile beside which the grid may go on.
    `likely_faces` has the plausible faces of each tile in `unsure_letters`, the likeliest first.
    `replaced_tiles` has what was read in each cell that the user has corrected.
    `may_continue` says that the grid may go on under something that lies at its edge.
    `turns` are the quarter turns anticlockwise that set the picture upright; `layout` is without them.
    A board from a file has the `picture` that it is in, that picture's `page`, and the `others` in it.
    A wheel has the answer `slots` that its image shows, except from `IncrementalReader`.
    """

    board: Board
    layout: Layout
    confidence: tuple[float, ...]
    unsure: frozenset[Cell] = frozenset()
    game: str | None = None
    language: str | None = None
    unsure_marks: frozenset[Cell] = frozenset()
    likely_faces: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict, compare=False, repr=False)
    may_continue: bool = False
    turns: int = 0
    picture: Pixels | None = field(default=None, compare=False, repr=False)
    page: int = 1
    others: tuple[Reading, ...] = field(default=(), compare=False, repr=False)
    replaced_tiles: Mapping[Cell, Tile] = field(default_factory=dict, compare=False, repr=False)
    slots: tuple[Slot, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return format_grid(self.board, self.unsure)

    def _repr_html_(self) -> str:
        return board_to_html(self.board, self.unsure)

    @property
    def unsure_letters(self) -> frozenset[Cell]:
        return self.unsure - self.unsure_marks

    def upright(self, pixels: Pixels) -> tuple[Pixels, Self]:
        """The picture that was read, set upright, and this reading of it."""
        size, turned = (pixels.shape[1], len(pixels)), np.ascontiguousarray(np.rot90(pixels, self.turns))
        others = tuple(replace(other, layout=other.layout.turned(self.turns, size)) for other in self.others)
        layout = self.layout.turned(self.turns, size)
        return turned, replace(self, layout=layout, turns=0, picture=turned, others=others)
