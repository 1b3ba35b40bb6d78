"""A board as the policy knows it, and comparisons between two of them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Self

from bot.board.grid import Board, Cell
from bot.vision.reading import Layout

# Two unrelated boards agree on fewer of their tiles than this.
_MAX_CHANCE_AGREEMENT = 0.45
# Tiles at the edge of an overlay are misread, so a part of a board may agree with the whole on only this.
_MIN_PART_AGREEMENT = 0.75
_MAX_COPY_SCALE = 0.8


@dataclass(frozen=True, slots=True)
class BoardSnapshot:
    """The tiles and their positions in one frame.

    `uncertain_faces` has the likely faces of each cell whose letter is uncertain, the likeliest first.
    A hidden cell has none. `may_continue` is true if an overlay at the board's edge may hide more tiles.
    """

    board: Board
    layout: Layout
    uncertain_faces: Mapping[Cell, tuple[str, ...]] = field(default_factory=dict)
    may_continue: bool = False

    @property
    def may_be_partial(self) -> bool:
        """Whether tiles may be hidden. Most boards are square and have no holes."""
        board = self.board
        is_irregular = board.rows != board.cols or not all(tile.face for tile in board.tiles)
        return self.may_continue or bool(self.uncertain_faces) or is_irregular

    def with_faces(self, faces: Mapping[Cell, str]) -> Self:
        """Return a copy in which each cell of `faces` has that face, with certainty."""
        tiles = {cell: replace(self.board.tiles[cell], face=face) for cell, face in faces.items()}
        uncertain_faces = {cell: likely for cell, likely in self.uncertain_faces.items() if cell not in faces}
        return replace(self, board=self.board.with_tiles(tiles), uncertain_faces=uncertain_faces)

    def crop(self, rows: range, columns: range) -> Self:
        cells = [self.board.cell(row, column) for row in rows for column in columns]
        size = {"rows": len(rows), "cols": len(columns)}
        tiles = tuple(self.board.tiles[cell] for cell in cells)
        centres = tuple(self.layout.centres[cell] for cell in cells)
        return replace(
            self,
            board=Board(**size, tiles=tiles, walls=frozenset(), shape=self.board.shape),
            layout=Layout(**size, centres=centres, pitch=self.layout.pitch, shape=self.layout.shape),
            uncertain_faces={
                index: self.uncertain_faces[cell]
                for index, cell in enumerate(cells)
                if cell in self.uncertain_faces
            },
        )


def is_same_board(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    """Return whether the two agree on every tile that is certain in both."""
    return _have_same_shape(old, new) and all(_compare_faces(old, new))


def is_extended_board(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    """Return whether `new` is `old` plus tiles that were hidden or uncertain."""
    tile_count = _count_certain_faces(old).total()
    if _count_certain_faces(new).total() <= tile_count:
        return False
    offsets = product(range(new.board.rows - old.board.rows + 1), range(new.board.cols - old.board.cols + 1))
    return any(
        sum(_compare_faces(old, new, *offset)) >= _MIN_PART_AGREEMENT * tile_count for offset in offsets
    )


def is_different_board(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    """Return False if `new` may be `old` with more or less of it occluded."""
    if is_extended_board(old, new):
        return False
    old_faces, new_faces = _count_certain_faces(old), _count_certain_faces(new)
    if not _have_same_shape(old, new):
        return not new_faces <= old_faces
    matches = _compare_faces(old, new)
    if all(matches):
        return False
    is_unoccluded = not new.uncertain_faces and new_faces.total() >= old_faces.total()
    return is_unoccluded or sum(matches) < _MAX_CHANCE_AGREEMENT * len(matches)


def is_scaled_down(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    """Return whether `new` has clearly smaller tiles, as the copy of a board on a results screen does."""
    return min(new.layout.pitch) < _MAX_COPY_SCALE * min(old.layout.pitch)


def _have_same_shape(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    first, second = old.board, new.board
    return (first.rows, first.cols, first.shape) == (second.rows, second.cols, second.shape)


def _compare_faces(
    old: BoardSnapshot, new: BoardSnapshot, row_offset: int = 0, column_offset: int = 0
) -> list[bool]:
    """Return whether the faces are equal, for each tile that is certain in both when `old` is offset."""
    matches = []
    for old_cell, old_tile in enumerate(old.board.tiles):
        row, column = old.board.position(old_cell)
        new_cell = new.board.cell(row + row_offset, column + column_offset)
        new_face = new.board.tiles[new_cell].face
        is_certain = old_cell not in old.uncertain_faces and new_cell not in new.uncertain_faces
        if is_certain and (old_tile.face or new_face):
            matches.append(old_tile.face == new_face)
    return matches


def _count_certain_faces(snapshot: BoardSnapshot) -> Counter[str]:
    tiles = enumerate(snapshot.board.tiles)
    return Counter(tile.face for cell, tile in tiles if tile.face and cell not in snapshot.uncertain_faces)
