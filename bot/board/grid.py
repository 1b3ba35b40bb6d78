"""A board as a flat array of tiles, and which of its cells touch."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.board.display import board_to_html, format_grid
from bot.board.shape import Cell, Path, Shape
from bot.board.tile import Tile
from bot.errors import BoardError

__all__ = ["Adjacency", "Board", "Cell", "Path"]


class Adjacency(StrEnum):
    """How a path may go on: to any tile that touches, to one that shares a side, in a line, or anywhere."""

    KING = "king"
    ORTHOGONAL = "orthogonal"
    STRAIGHT = "straight"
    ANY = "any"

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """The (row, column) offsets of one step."""
        sides = ((-1, 0), (0, -1), (0, 1), (1, 0))
        corners = ((-1, -1), (-1, 1), (1, -1), (1, 1))
        return sides if self is Adjacency.ORTHOGONAL else sides + corners


@dataclass(frozen=True, slots=True)
class Board:
    """Tiles row by row. Each of `walls` is a pair of side-by-side cells, the lower number first."""

    rows: int
    cols: int
    tiles: tuple[Tile, ...]
    walls: frozenset[tuple[Cell, Cell]] = frozenset()
    shape: Shape = Shape.SQUARE

    def __post_init__(self) -> None:
        if self.rows < 1 or self.cols < 1 or len(self.tiles) != self.rows * self.cols:
            raise BoardError(f"{len(self.tiles)} tiles don't make a {self.rows}×{self.cols} board.")
        if self.shape is Shape.WHEEL and self.rows > 1:
            raise BoardError("A wheel is one row of tiles, clockwise. Leave out the breaks between rows.")
        if self.walls and self.shape is not Shape.SQUARE:
            raise BoardError("Only a square grid can have walls. Leave them out.")

    def __str__(self) -> str:
        return format_grid(self)

    def _repr_html_(self) -> str:
        return board_to_html(self)

    @classmethod
    def from_faces(cls, rows: Iterable[Iterable[str]]) -> Self:
        """A board of plain tiles. A row may be a string, which gives one tile per letter."""
        faces = [list(row) for row in rows]
        if len({len(row) for row in faces}) != 1:
            raise BoardError("A board needs at least one row, and as many tiles in each row.")
        return cls(len(faces), len(faces[0]), tuple(Tile(face) for row in faces for face in row))

    @property
    def faces(self) -> list[list[str]]:
        return [
            [self.tiles[self.cell(row, col)].face for col in range(self.cols)] for row in range(self.rows)
        ]

    def cell(self, row: int, col: int) -> Cell:
        return row * self.cols + col

    def position(self, cell: Cell) -> tuple[int, int]:
        """The row and column of a cell, counted from 0."""
        return divmod(cell, self.cols)

    @property
    def places(self) -> list[tuple[float, float]]:
        """The middle of each cell, across and down, in distances between neighbours."""
        return [self.shape.place(*self.position(cell), self.cols) for cell in range(len(self.tiles))]

    def with_tiles(self, changes: Mapping[Cell, Tile]) -> Self:
        return replace(self, tiles=tuple(changes.get(cell, tile) for cell, tile in enumerate(self.tiles)))

    def step(self, cell: Cell, down: int, right: int) -> Cell | None:
        """The tile one step away, or None where there is an edge, a hole or a wall."""
        row, col = self.position(cell)
        to = (
            (row + down, col + right)
            if self.shape is Shape.SQUARE
            else self.shape.target(row, col, down, right)
        )
        if not (to and 0 <= to[0] < self.rows and 0 <= to[1] < self.cols):
            return None
        target = self.cell(*to)
        if not self.tiles[target].face or (self.walls and self._walled_off(cell, target, right)):
            return None
        return target

    def _walled_off(self, cell: Cell, target: Cell, right: int) -> bool:
        # A diagonal step is open while either way round the corner is.
        return all(
            any(tuple(sorted(leg)) in self.walls for leg in ((cell, corner), (corner, target)))
            for corner in (cell + right, target - right)
        )

    def neighbours(self, adjacency: Adjacency) -> list[tuple[Cell, ...]]:
        """For each cell, the tiles that a path can reach from it in one step."""
        if adjacency is Adjacency.ANY or self.shape is Shape.WHEEL:
            cells = [cell for cell, tile in enumerate(self.tiles) if tile.face]
            return [
                tuple(near for near in cells if near != cell) if tile.face else ()
                for cell, tile in enumerate(self.tiles)
            ]
        # On an offset board, tiles that touch share a side.
        steps = (adjacency if self.shape is Shape.SQUARE else Adjacency.KING).steps
        return [
            tuple(near for step in steps if (near := self.step(cell, *step)) is not None) if tile.face else ()
            for cell, tile in enumerate(self.tiles)
        ]

    def regions(self, adjacency: Adjacency) -> list[frozenset[Cell]]:
        """The groups of tiles that holes and walls cut off from each other."""
        neighbours = self.neighbours(adjacency)
        unvisited = {cell for cell, tile in enumerate(self.tiles) if tile.face}
        regions = []
        while unvisited:
            region = [min(unvisited)]
            unvisited.remove(region[0])
            for cell in region:
                reached = unvisited.intersection(neighbours[cell])
                unvisited -= reached
                region.extend(reached)
            regions.append(frozenset(region))
        return regions
