"""Keeps the round on its board: waits until that can be played, and follows it when it moves or changes."""

import logging
from math import inf

from bot.games.levels.used_tiles import slips_of
from bot.play.commands import (
    CheckCrash,
    LookUpWords,
    Notify,
    ReadBoard,
    ReadResults,
)
from bot.play.events import BoardRead, CrashChecked, ReadStatus, ResultsRead, WordsLookedUp
from bot.play.inference.attempt import Absence, Effect
from bot.play.inference.tile_model import MAX_RENEWAL_S, BoardChange, Transition, explain_change
from bot.play.policy.board_adoption import adopt_board, crop_to_active_area, solve_board
from bot.play.policy.context import RoundContext, RoundOver
from bot.play.policy.primitives import has_passed, is_game_in_front, request_reply, wait_for_event, wait_until
from bot.play.result import Ending
from bot.play.runner import Policy
from bot.play.snapshot import (
    BoardSnapshot,
    is_different_board,
    is_extended_board,
    is_same_board,
    is_scaled_down,
)

logger = logging.getLogger(__name__)

OVERTIME_S = 2.0
"""How long after the round's end the screen may still show the effect of its last word."""

_FINAL_SECONDS = 3.0  # A board that disappears this close to the round's end has timed out.
_MAX_ADVERTISEMENT_S = 45.0
_REFILL_TIMEOUT_S = 2.0  # Until then, a board that nothing explains may be waiting for new tiles.
_MAX_ANIMATION_S = 4.0  # Reading a moving screen for results any sooner would delay a changing board.
_LEVEL_END_TIMEOUT_S = 5.0
_UNPROVEN_BOARD_TIMEOUT_S = 4.0
_MIN_ONSET_WAIT_S = 0.7


def recover_board(context: RoundContext) -> Policy[None]:
    """Return when the board is back, or has changed as the pending attempts explain. Or raise `RoundOver`."""
    state, tracking = context.state, context.state.tracking
    is_changing = not context.estimator.tile_model.is_static
    last_seen_s, lost_s = tracking.last_seen.captured_s, state.now_s
    logger.debug("Waiting for the board to %s.", "change" if is_changing else "return")
    try:
        if is_changing:
            yield from _wait_for_transition(context)
        else:
            yield from _wait_for_return(context)
    except RoundOver as over:
        ending = _refine_ending(context, over.ending, lost_s)
        if ending in (Ending.BOARD_GONE, Ending.CRASHED):
            context.interrupted_s += state.now_s - lost_s
        raise RoundOver(ending) from None
    if context.estimator.tile_model.is_static or state.now_s > state.lifted_s + _MAX_ANIMATION_S:
        context.interrupted_s += state.now_s - lost_s
    if not is_changing or state.now_s > state.lifted_s + _FINAL_SECONDS:
        state.countdown.extend(state.now_s - last_seen_s)
    context.update_estimate()


def check_results(context: RoundContext) -> Policy[bool]:
    """Return whether the game shows a results screen, and if so store its score."""
    results = yield from request_reply(ReadResults(), ResultsRead)
    if not (results.is_round_over and (yield from is_game_in_front())):
        return False
    logger.debug("The screen shows results, with a score of %s.", results.score)
    context.final_score = results.score
    return True


def is_level_complete(context: RoundContext) -> bool:
    """Return whether every word that the game seeks has been entered."""
    plan = context.estimator.plan
    if context.slot_order.may_be_complete:
        return True
    if not context.attempts or context.scheduler.has_new_words:
        return False
    if plan.is_ordered:
        return plan.ends_level or not (plan.words or plan.tool_taps)
    return plan.is_listed


def _wait_for_return(context: RoundContext) -> Policy[None]:
    """The board has been static so far, but this may be its first change."""
    state, tracking = context.state, context.state.tracking
    last_seen_s, deadline_s = tracking.last_seen.captured_s, _get_deadline_s(context)
    # One frame may have been disturbed by an animation, and the next costs less than a reading.
    yield from wait_until(state, lambda: tracking.is_visible, state.now_s + state.capture.interval_s)
    while not has_passed(state, deadline_s):
        if tracking.is_visible and (yield from is_game_in_front()):
            return
        read = yield from request_reply(ReadBoard(last_seen_s), BoardRead)
        snapshot = _get_stable_board(context, read)
        if not snapshot:
            yield from _end_round_if_over(context, read)
        elif context.slot_order.may_be_complete and not tracking.is_visible:
            break  # The wheel is dimmed behind the level's closing dialog, or is that of the next level.
        elif transition := (yield from _explain_board(context, snapshot, read)):
            yield from _apply_transition(context, transition, snapshot)
            return
        elif is_extended_board(tracking.snapshot, snapshot):
            yield Notify("More of the board has come into view.")
            yield from adopt_board(context, snapshot, is_initial=True)
            return
        elif _is_relocated(tracking.snapshot, snapshot):
            logger.debug("The board is back, at %s.", snapshot.layout.box)
            yield from adopt_board(context, _keep_settled_faces(tracking.snapshot, snapshot), is_new=False)
            return
        elif (
            is_different_board(tracking.snapshot, snapshot)
            and read.captured_s > last_seen_s + _REFILL_TIMEOUT_S
        ):
            break
    raise RoundOver(Ending.BOARD_GONE)


def _wait_for_transition(context: RoundContext) -> Policy[None]:
    state, tracking = context.state, context.state.tracking
    deadline_s = _get_deadline_s(context)
    while not has_passed(state, deadline_s):
        if (timeout_s := _get_refusal_timeout_s(context)) is not None:
            if tracking.last_seen.captured_s > state.lifted_s + timeout_s:
                pending = context.estimator.list_pending_attempts()
                unchanged = Transition(context.estimator.tile_model, dict.fromkeys(pending, Effect.NONE))
                yield from _apply_transition(context, unchanged, tracking.snapshot)
                return
            yield from wait_for_event(state)
            continue
        if tracking.is_visible and tracking.last_seen.captured_s < state.lifted_s + _MIN_ONSET_WAIT_S:
            yield from wait_for_event(state)  # Reading a board that has not changed yet would be wasted.
            continue
        read = yield from request_reply(ReadBoard(state.lifted_s, is_changing=True), BoardRead)
        snapshot = _get_stable_board(context, read)
        delay_s = read.captured_s - state.lifted_s
        if not snapshot:
            if read.status is not ReadStatus.MOVING or delay_s > _MAX_ANIMATION_S:
                yield from _end_round_if_over(context, read)
        elif transition := (yield from _explain_board(context, snapshot, read)):
            yield from _apply_transition(context, transition, snapshot)
            return
        elif is_different_board(tracking.snapshot, snapshot) and delay_s > MAX_RENEWAL_S + _REFILL_TIMEOUT_S:
            break
    raise RoundOver(Ending.BOARD_GONE)


def _get_refusal_timeout_s(context: RoundContext) -> float | None:
    """Return None unless the board looks untouched, so that tracking alone can show a refusal."""
    tracking = context.state.tracking
    looks_untouched = tracking.is_present and not tracking.highlighted
    return context.input_lock.refusal_timeout_s if looks_untouched and not context.tool_tap_count else None


def _get_stable_board(context: RoundContext, read: BoardRead) -> BoardSnapshot | None:
    """Return the board of a stable read, unless it is the smaller copy on a results screen."""
    if read.status is not ReadStatus.STABLE or not read.snapshot:
        return None
    if read.is_illustration and is_scaled_down(context.state.tracking.snapshot, read.snapshot):
        return None
    return crop_to_active_area(context, read.snapshot)


def _end_round_if_over(context: RoundContext, read: BoardRead) -> Policy[None]:
    """Raise `RoundOver` if the screen, which has no board to play, shows that none will come."""
    if read.status is ReadStatus.NO_FRAME:
        return
    if (yield from check_results(context)):
        raise RoundOver(Ending.BOARD_GONE)
    crash = yield from request_reply(CheckCrash(), CrashChecked)
    if crash.has_crashed:
        raise RoundOver(Ending.CRASHED)
    if read.status is not ReadStatus.MOVING and is_level_complete(context):
        logger.debug("The board is hidden after the last listed word.")
        raise RoundOver(Ending.FINISHED)


def _explain_board(
    context: RoundContext, snapshot: BoardSnapshot, read: BoardRead
) -> Policy[Transition | None]:
    state, estimator = context.state, context.estimator
    pending = estimator.list_pending_attempts()
    mistraces = sorted({mistrace.text for attempt in pending for mistrace in slips_of(attempt.word)} - {""})
    lookup = yield from request_reply(LookUpWords(tuple(mistraces)), WordsLookedUp)
    change = BoardChange(
        before=state.tracking.snapshot,
        after=snapshot,
        pending=pending,
        captured_s=read.captured_s,
        delay_s=read.captured_s - state.lifted_s,
        word_list=lookup.found,
        walls=estimator.plan.walls,
    )
    transition = explain_change(estimator.tile_model, change)
    if not transition:
        logger.debug("No attempt explains the board %.2f s after the lift.", change.delay_s)
    return transition


def _apply_transition(context: RoundContext, transition: Transition, snapshot: BoardSnapshot) -> Policy[None]:
    state, estimator, tracking = context.state, context.estimator, context.state.tracking
    for attempt, effect in transition.effects.items():
        logger.debug("Tiles used by %s: %s.", attempt.word.text, effect.name.lower() if effect else "pending")
    context.attempts.set_effects(transition.effects)
    if transition.mistraced_from_s is not None:
        context.attempts.invalidate(Absence(transition.mistraced_from_s, state.lifted_s, is_stray=True))
    estimator.tile_model = transition.model
    _update_input_lock(context, transition)
    if snapshot.board != tracking.snapshot.board or not tracking.is_present:
        yield from adopt_board(context, snapshot)
    elif estimator.plan.is_ordered:
        yield from solve_board(context)


def _update_input_lock(context: RoundContext, transition: Transition) -> None:
    """A word that highlighted nothing, in a game that highlights, was ignored and not refused."""
    if len(transition.effects) != 1:
        return
    ((attempt, effect),) = transition.effects.items()
    state, tracking = context.state, context.state.tracking
    was_captured = attempt.ended_s - attempt.started_s > state.capture.interval_s
    was_highlighted = bool(tracking.get_cells_highlighted_since(attempt.started_s))
    if effect in (Effect.WHOLE, Effect.SOME):
        context.input_lock.record_accepted(tracking.last_unhighlighted_s - attempt.ended_s, state.now_s)
    elif effect is Effect.NONE and context.highlights_selection and was_captured and not was_highlighted:
        logger.debug("%s highlighted no tile, so input was probably locked.", attempt.word.text)
        context.attempts.invalidate(Absence(attempt.started_s, attempt.ended_s))
        context.input_lock.record_ignored()


def _is_relocated(old: BoardSnapshot, new: BoardSnapshot) -> bool:
    """Return whether `new` is the whole of `old`, with at most one newly uncertain tile read differently."""
    if not is_same_board(old, new):
        return False
    newly_uncertain = new.uncertain_faces.keys() - old.uncertain_faces.keys()
    return sum(new.board.tiles[cell].face != old.board.tiles[cell].face for cell in newly_uncertain) <= 1


def _keep_settled_faces(old: BoardSnapshot, new: BoardSnapshot) -> BoardSnapshot:
    settled_cells = new.uncertain_faces.keys() - old.uncertain_faces.keys()
    return new.with_faces({cell: old.board.tiles[cell].face for cell in settled_cells})


def _get_deadline_s(context: RoundContext) -> float:
    """A game's clock may pause for an advertisement, so its board can return after the expected end."""
    state, countdown = context.state, context.state.countdown
    deadline_s = countdown.end_s
    if countdown.follows_game and deadline_s > state.now_s + _FINAL_SECONDS:
        deadline_s = max(deadline_s, state.now_s + _MAX_ADVERTISEMENT_S)
    deadline_s = min(deadline_s, context.config.deadline_s or inf)
    if not context.estimator.tile_model.is_static:
        deadline_s += OVERTIME_S
    if context.may_be_no_round:
        deadline_s = min(deadline_s, state.now_s + _UNPROVEN_BOARD_TIMEOUT_S)
    if is_level_complete(context):
        deadline_s = min(deadline_s, state.now_s + _LEVEL_END_TIMEOUT_S)
    return deadline_s


def _refine_ending(context: RoundContext, ending: Ending, lost_s: float) -> Ending:
    if ending is not Ending.BOARD_GONE:
        return ending
    if context.state.countdown.end_s < lost_s + _FINAL_SECONDS:
        return Ending.TIME_UP
    has_played_all = context.attempts and not context.scheduler.has_new_words
    if is_level_complete(context) or (has_played_all and context.estimator.tile_model.is_static):
        return Ending.FINISHED
    return ending
