"""Waits until the board can be touched."""

import logging

from bot.board.shape import Shape
from bot.play.commands import Notify, WaitUntil
from bot.play.input_modes import Stroke
from bot.play.policy.board_recovery import recover_board
from bot.play.policy.context import RoundContext, RoundOver
from bot.play.policy.primitives import wait_for_event, wait_until
from bot.play.policy.word_entry import perform_strokes
from bot.play.result import Ending
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_STALE_NOTICE_DELAY_S = 2.0
_MIN_IDLE_FOR_UPDATE_S = 0.02  # While words follow each other more closely, updates run during gestures.


def wait_until_playable(context: RoundContext) -> Policy[None]:
    """Return when a fresh frame shows the board at rest, and a word may be entered. Or raise `RoundOver`."""
    state, tracking = context.state, context.state.tracking
    while True:
        if not tracking.is_present or _expects_change(context):
            yield from recover_board(context)
            yield WaitUntil(state.now_s)
        elif context.attempts and state.scoreboard.shows_all_found and not _is_wheel(context):
            logger.debug("The word counter has reached its total.")
            raise RoundOver(Ending.FINISHED)
        elif context.is_update_due and state.now_s > state.lifted_s + _MIN_IDLE_FOR_UPDATE_S:
            context.update_estimate()
            yield WaitUntil(state.now_s)  # Receive the frames that arrived meanwhile.
        elif context.remaining_s <= 0:
            raise RoundOver(Ending.TIME_UP if context.scheduler.has_new_words else Ending.FINISHED)
        elif state.is_frame_stale:
            yield from _wait_for_fresh_frame(context)
        elif not tracking.is_steady:
            yield from wait_for_event(state)
        elif context.tool_tap_count < len(context.estimator.plan.tool_taps):
            yield from _tap_tool(context)
        else:
            return


def _is_wheel(context: RoundContext) -> bool:
    """A wheel game's counter may be of its answers or its bonus words, and the other kind still pays."""
    return context.estimator.board.shape is Shape.WHEEL


def _expects_change(context: RoundContext) -> bool:
    estimator = context.estimator
    if estimator.tile_model.is_static:
        return False
    if pending := estimator.list_pending_attempts():
        can_continue = (
            context.is_input_detected
            and not context.input_mode.retains_selection
            and estimator.tile_model.allows_pipelining(len(pending))
        )
        return not (can_continue and context.select_word())
    plan = estimator.plan
    return not plan.words and 0 < context.tool_tap_count == len(plan.tool_taps)


def _wait_for_fresh_frame(context: RoundContext) -> Policy[None]:
    state = context.state

    def is_resolved() -> bool:
        return not (state.is_frame_stale and state.tracking.is_present)

    if not (yield from wait_until(state, is_resolved, state.now_s + _STALE_NOTICE_DELAY_S)):
        yield Notify("No fresh frame is coming from the phone, so swiping has paused.")
        yield from wait_until(state, is_resolved, state.now_s + context.remaining_s)


def _tap_tool(context: RoundContext) -> Policy[None]:
    tap = context.estimator.plan.tool_taps[context.tool_tap_count]
    (x, y), (offset_x, offset_y) = tap.point, context.state.tracking.offset if tap.is_on_board else (0, 0)
    logger.debug("Tapping %s for a tool.", tap)
    stroke = Stroke(((x + offset_x, y + offset_y),))
    if (yield from perform_strokes(context, [stroke], context.pace.timing.dwell_ms)):
        context.tool_tap_count += 1
