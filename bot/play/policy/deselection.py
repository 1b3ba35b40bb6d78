"""Releases tiles that a game keeps selected."""

import logging
from collections.abc import Iterator

from bot.board.grid import Cell, Path
from bot.play.inference.attempt import Absence
from bot.play.input_modes import CLEAR, Stroke
from bot.play.policy.context import RoundContext
from bot.play.policy.primitives import wait_until
from bot.play.policy.selection_probe import get_probe_dwell_ms, wait_for_frame
from bot.play.policy.word_entry import locate_buttons, perform_strokes
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_TAP_LATENCY_S = 0.15
_RELEASE_TIMEOUT_S = 0.8
_MAX_TAP_COUNT = 8


def clear_selection(context: RoundContext, path: Path = ()) -> Policy[None]:
    """Press Clear, or without one, tap selected tiles until none is left. `path` was selected last."""
    state, tracking = context.state, context.state.tracking
    started_s = state.now_s
    if CLEAR in context.usable_buttons:
        logger.debug("Pressing %r, to release the selection.", state.buttons[CLEAR].label)
        buttons = yield from locate_buttons(context)
        yield from _tap_and_wait(context, Stroke((buttons[CLEAR],), CLEAR))
        return
    cells = _list_cells_to_tap(context, path)
    for _, cell in zip(range(_MAX_TAP_COUNT), cells, strict=False):
        logger.debug("Tapping cell %d, to release the selection %s.", cell, sorted(tracking.highlighted))
        yield from _tap_and_wait(context, Stroke(tuple(tracking.get_points([cell], is_swiped=False))))
    if state.lifted_s > started_s and context.attempts:
        # A tap on the last selected tile may have submitted whatever the selection spelt.
        context.attempts.invalidate(Absence(context.attempts[-1].started_s, state.now_s, is_stray=True))


def release_test_selection(context: RoundContext, path: Path) -> Policy[None]:
    """Return once `path`, which was selected but spells no word, is no longer selected."""
    state = context.state
    if context.input_mode.retains_selection:
        yield from clear_selection(context, path)
    else:
        yield from wait_until(
            state, lambda: not state.tracking.highlighted, state.lifted_s + _RELEASE_TIMEOUT_S
        )


def _list_cells_to_tap(context: RoundContext, path: Path) -> Iterator[Cell]:
    """Yield each cell only if it is highlighted at that time.

    In many games a tap on the first tile shortens the selection to it, and a second tap releases it.
    In others, only a tap on the last tile has an effect.
    """
    tracking = context.state.tracking
    for cell in (*path[:1], *path[:1], *reversed(path), *sorted(tracking.highlighted.difference(path))):
        if tracking.is_present and cell in tracking.highlighted:
            yield cell


def _tap_and_wait(context: RoundContext, stroke: Stroke) -> Policy[None]:
    yield from perform_strokes(context, [stroke], get_probe_dwell_ms(context))
    yield from wait_for_frame(context, context.state.lifted_s + _TAP_LATENCY_S)
