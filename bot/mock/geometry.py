"""Where a board's tiles are on the screen, and which of them a finger selects."""

import math
from dataclasses import dataclass, replace
from functools import cache

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.shape import Shape
from bot.mock.app import Action, Touch
from bot.pixels import Box

# Lexica's rule: after the first tile, a touch counts within a third of a cell of a tile's centre.
HIT_RADIUS_CELLS = 1 / 3
_WHEEL_SPREAD = 1.4
_STEPS_FOLLOWED = 20


@dataclass(frozen=True, slots=True)
class Geometry:
    """`box` runs from the first tile's top left to the last one's bottom right.

    `fill` is a tile's share of the distance between centres; the rest is the gap.
    """

    box: Box
    rows: int
    cols: int
    fill: float
    shape: Shape = Shape.SQUARE

    @property
    def pitch(self) -> tuple[float, float]:
        (left, top, right, bottom), (across, down) = self.box, _span(self.rows, self.cols, self.shape)
        return (right - left) / (across + self.fill), (bottom - top) / (down + self.fill)

    @property
    def tile_px(self) -> int:
        return max(1, round(min(self.pitch) * self.fill))

    def centre(self, cell: Cell) -> tuple[float, float]:
        (col, row), (across, down) = _places(self.rows, self.cols, self.shape)[cell], self.pitch
        return self.box[0] + (col + self.fill / 2) * across, self.box[1] + (row + self.fill / 2) * down

    def lowered(self, by_px: float) -> Geometry:
        left, top, right, bottom = self.box
        return replace(self, box=(left, top + by_px, right, bottom + by_px))

    def cell_at(self, x: float, y: float) -> Cell | None:
        across, down = self.pitch
        col, row = (x - self.box[0]) / across - self.fill / 2, (y - self.box[1]) / down - self.fill / 2
        reaches = [max(abs(col - at), abs(row - to)) for at, to in _places(self.rows, self.cols, self.shape)]
        return reaches.index(min(reaches)) if min(reaches) <= 0.5 else None


@cache
def _places(rows: int, cols: int, shape: Shape) -> list[tuple[float, float]]:
    """In cells from the left and the top. A wheel's tiles stand apart."""
    spread = _WHEEL_SPREAD if shape is Shape.WHEEL else 1
    places = [shape.place(row, col, cols) for row in range(rows) for col in range(cols)]
    left, top = map(min, zip(*places, strict=True))
    return [(spread * (x - left), spread * (y - top)) for x, y in places]


@cache
def _span(rows: int, cols: int, shape: Shape) -> tuple[float, ...]:
    return tuple(map(max, zip(*_places(rows, cols, shape), strict=True)))


def is_inside(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


def fit_board(board: Board, area: Box, fill: float) -> Geometry:
    """The largest board of square tiles in `area`, centred across it and at its top."""
    left, top, right, bottom = area
    across, down = (side + fill for side in _span(board.rows, board.cols, board.shape))
    pitch = min((right - left) / across, (bottom - top) / down)
    left += (right - left - pitch * across) / 2
    return Geometry(
        (left, top, left + pitch * across, top + pitch * down), board.rows, board.cols, fill, board.shape
    )


class Trace:
    """The path of one gesture, by Lexica's rules.

    The first tile registers anywhere in its cell. Each later one must be adjacent, unused, and hit
    near its centre. Nothing is filled in between events, and the place of the lift is ignored.
    On a wheel, the finger also takes each tile that it passes over between two events.
    """

    def __init__(self, board: Board, geometry: Geometry, adjacency: Adjacency, down: Touch) -> None:
        self.started_s = down.at_s
        self.path: Path = ()
        self.finger = (down.x, down.y)
        self._board = board
        self.geometry = geometry
        self._neighbours = board.neighbours(adjacency)
        self.follow(down)

    def follow(self, touch: Touch) -> None:
        if touch.action not in (Action.DOWN, Action.MOVE):
            return
        (x, y), steps = self.finger, _STEPS_FOLLOWED if self._board.shape is Shape.WHEEL else 1
        for left in reversed(range(steps)):
            self.finger = touch.x + (x - touch.x) * left / steps, touch.y + (y - touch.y) * left / steps
            self._take_tile()

    def _take_tile(self) -> None:
        cell = self.geometry.cell_at(*self.finger)
        if cell is None or cell in self.path or not self._board.tiles[cell].face:
            return
        if not self.path or self._reaches(cell):
            self.path += (cell,)

    def _reaches(self, cell: Cell) -> bool:
        near = math.dist(self.finger, self.geometry.centre(cell)) < HIT_RADIUS_CELLS * self.geometry.pitch[0]
        return (near or self._board.shape is Shape.WHEEL) and cell in self._neighbours[self.path[-1]]


class LineTrace(Trace):
    """The path in a word search: the straight run from the first tile to the one under the finger."""

    def follow(self, touch: Touch) -> None:
        self.finger = (touch.x, touch.y)
        cell = self.geometry.cell_at(*self.finger)
        if cell is None or not self._board.tiles[cell].face:
            return
        for step in Adjacency.STRAIGHT.steps:
            path = [self.path[0] if self.path else cell]
            while path[-1] != cell and (onward := self._board.step(path[-1], *step)) is not None:
                path.append(onward)
            if path[-1] == cell:
                self.path = tuple(path)
