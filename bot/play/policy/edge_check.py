"""Finds an outer row or column that never reacts, and removes it from the board."""

import logging
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.board.grid import Cell
from bot.board.shape import Shape
from bot.play.commands import Notify
from bot.play.policy.board_adoption import adopt_board
from bot.play.policy.context import RoundContext
from bot.play.policy.deselection import release_test_selection
from bot.play.policy.readiness import wait_until_playable
from bot.play.policy.selection_probe import (
    select_and_observe,
)
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_MIN_EDGE_ATTEMPT_COUNT = 8  # At full speed a frame shows a given tile in fewer than half of its attempts.
_EDGE_CHECK_COUNT = 2
_MIN_BOARD_SIDE = 3


class Edge(NamedTuple):
    """An outer row or column, and what remains without it. `inward_step` leads to the next cell inside."""

    cells: tuple[Cell, ...]
    inward_step: int
    remaining_rows: range
    remaining_columns: range


class EdgeChecker:
    """Removes an outer row or column that never reacts, such as buttons that are aligned with the grid."""

    def __init__(self, context: RoundContext) -> None:
        self._context = context
        self._checked_edges: set[tuple[Cell, ...]] = set()

    def find_suspect_edge(self) -> Edge | None:
        """Return an unchecked edge that has not been seen highlighted, though many words have crossed it."""
        return next(self._list_suspect_edges(), None)

    def check_edge(self, edge: Edge) -> Policy[None]:
        context = self._context
        self._checked_edges.add(edge.cells)
        if not (yield from self._is_inert(edge)):
            return
        yield Notify("A row or column does not react to touches, so it is not part of the board.")
        rows, columns = edge.remaining_rows, edge.remaining_columns
        old_rows, old_columns = context.active_area or (range(rows.stop), range(columns.stop))
        context.active_area = old_rows[rows.start : rows.stop], old_columns[columns.start : columns.stop]
        yield from adopt_board(context, context.state.tracking.snapshot.crop(rows, columns), is_initial=True)
        context.update_estimate()

    def _list_suspect_edges(self) -> Iterator[Edge]:
        context, tracking = self._context, self._context.state.tracking
        board = tracking.snapshot.board
        if not (context.highlights_selection and board.shape is Shape.SQUARE):
            return
        highlighted = tracking.get_cells_highlighted_since(context.config.started_s)
        edges = [
            edge
            for edge in _list_edges(board.rows, board.cols)
            if highlighted.isdisjoint(edge.cells) and edge.cells not in self._checked_edges
        ]
        attempt_counts = Counter(
            edge for edge in edges for attempt in context.attempts if set(attempt.word.path) & set(edge.cells)
        )
        yield from (edge for edge in edges if attempt_counts[edge] >= _MIN_EDGE_ATTEMPT_COUNT)

    def _is_inert(self, edge: Edge) -> Policy[bool]:
        """Select an inner tile and an edge tile. The edge is inert if only the inner one ever reacts.

        A pair of which neither reacts shows nothing, since an earlier selection may have been in the way.
        """
        context, tracking = self._context, self._context.state.tracking
        snapshot, tiles = tracking.snapshot, tracking.snapshot.board.tiles
        paths = [(cell + edge.inward_step, cell) for cell in edge.cells]
        paths = [path for path in paths if all(tiles[cell].face for cell in path)]
        inert_count = 0
        for inner_cell, edge_cell in paths:
            yield from wait_until_playable(context)
            if tracking.snapshot is not snapshot:
                return False
            started_s = context.state.now_s
            yield from select_and_observe(context, (inner_cell, edge_cell))
            highlighted = tracking.get_cells_highlighted_since(started_s)
            yield from release_test_selection(context, (inner_cell, edge_cell))
            logger.debug(
                "Selecting cells %d and %d highlighted %s.", inner_cell, edge_cell, sorted(highlighted)
            )
            if edge_cell in highlighted:
                return False
            inert_count += inner_cell in highlighted
            if inert_count == min(_EDGE_CHECK_COUNT, len(paths)):
                return tracking.snapshot is snapshot
        return False


def _list_edges(row_count: int, column_count: int) -> Iterator[Edge]:
    rows, columns = range(row_count), range(column_count)
    cells = range(row_count * column_count)
    if row_count > _MIN_BOARD_SIDE:
        yield Edge(tuple(cells[:column_count]), column_count, rows[1:], columns)
        yield Edge(tuple(cells[-column_count:]), -column_count, rows[:-1], columns)
    if column_count > _MIN_BOARD_SIDE:
        yield Edge(tuple(cells[::column_count]), 1, rows, columns[1:])
        yield Edge(tuple(cells[column_count - 1 :: column_count]), -1, rows, columns[:-1])
