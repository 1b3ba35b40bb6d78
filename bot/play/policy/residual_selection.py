"""Deals with a selection that outlasts its word, in a game where the next word would be added to it."""

import logging

from bot.board.grid import Adjacency, Cell
from bot.play.inference.attempt import Absence, Effect
from bot.play.input_modes import CLEAR
from bot.play.policy.context import RoundContext
from bot.play.policy.deselection import clear_selection
from bot.play.policy.scheduling import Rank
from bot.play.policy.selection_probe import is_selected, wait_for_frame
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_STUCK_TIMEOUT_S = 1.5
_RELEASE_LATENCY_S = 0.3


class ResidualSelection:
    """It has nothing to do where the lift submits a word, or where Clear is pressed before each."""

    def __init__(self, context: RoundContext) -> None:
        self._context = context
        self._checked_attempt_count = 0
        self._permanent_highlights: set[frozenset[Cell]] = set()

    @property
    def needs_check(self) -> bool:
        """True if tiles are stuck, and after every word in a game where they have been before."""
        context = self._context
        if not self._is_relevant():
            return False
        return self._is_stuck() or (
            context.keeps_selection and self._checked_attempt_count < len(context.attempts)
        )

    def release_tiles(self) -> Policy[None]:
        context, state, tracking = self._context, self._context.state, self._context.state.tracking
        path, self._checked_attempt_count = context.attempts[-1].word.path, len(context.attempts)
        if self._is_stuck():
            logger.debug(
                "Cells %s have stayed highlighted through later words.", sorted(tracking.highlighted)
            )
            highlighted, context.keeps_selection = tracking.highlighted, True
            context.attempts.invalidate(Absence(tracking.highlighted_since_s, state.now_s))
            yield from clear_selection(context, path)
            if tracking.highlighted == highlighted:
                self._permanent_highlights.add(highlighted)
            return
        yield from wait_for_frame(context, state.lifted_s + _RELEASE_LATENCY_S)
        if is_selected(path, tracking.highlighted):
            yield from clear_selection(context, path)

    def build_rank(self) -> Rank | None:
        """Postpone the words that would extend the last one, in case that is still selected.

        In most games, a tap on any other tile starts a new selection.
        """
        context = self._context
        if not self._is_relevant() or context.estimator.plan.is_ordered:
            return None
        last_attempt = context.attempts[-1]
        if last_attempt.effect in (Effect.WHOLE, Effect.SOME):
            return None
        path, board = last_attempt.word.path, context.state.tracking.snapshot.board
        if path[-1] >= len(board.tiles):
            return None  # The board has been cropped since.
        extending_cells = {*path, *board.neighbours(Adjacency.KING)[path[-1]]}
        return lambda scheduled: scheduled.word.path[0] in extending_cells

    def _is_relevant(self) -> bool:
        context = self._context
        return (
            context.input_mode.retains_selection
            and CLEAR not in context.usable_buttons
            and bool(context.attempts)
        )

    def _is_stuck(self) -> bool:
        """Return whether the same tiles have been highlighted since before the last word, with no gain."""
        state, tracking = self._context.state, self._context.state.tracking
        since_s = tracking.highlighted_since_s
        was_ignored = since_s < min(self._context.attempts[-1].started_s, state.now_s - _STUCK_TIMEOUT_S)
        is_new = tracking.highlighted not in self._permanent_highlights
        return was_ignored and is_new and state.scoreboard.last_gain_s < since_s
