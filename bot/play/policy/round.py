"""The policy of a round, from its first board to its final score."""

import logging

from bot.errors import TouchError
from bot.play.commands import Notify, PrepareTouch, TrackBoard
from bot.play.inference.attempt import Timing
from bot.play.policy.board_adoption import find_required_buttons, solve_board
from bot.play.policy.board_recovery import OVERTIME_S, check_results, is_level_complete
from bot.play.policy.context import RoundContext, RoundOver
from bot.play.policy.edge_check import EdgeChecker
from bot.play.policy.input_detection import build_no_reaction_error, detect_input_mode, try_other_input_mode
from bot.play.policy.occlusion_check import OcclusionChecker
from bot.play.policy.primitives import has_passed, wait_for_event
from bot.play.policy.probe_ranking import build_probe_rank
from bot.play.policy.readiness import wait_until_playable
from bot.play.policy.residual_selection import ResidualSelection
from bot.play.policy.scheduling import ScheduledWord, Tier
from bot.play.policy.selection_probe import get_probe_dwell_ms
from bot.play.policy.slot_watcher import SlotWatcher
from bot.play.policy.spacing import MIN_GAP_PAUSE_S
from bot.play.policy.uncertain_letters import settle_uncertain_letters
from bot.play.policy.word_entry import enter_word
from bot.play.result import Ending
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_DISPLAY_TIMEOUT_S = 5.0  # After the last gesture. A score that is still counting is not waited for.
_MAX_CALIBRATION_WAIT_S = 2.5
_SLOW_START_ATTEMPT_COUNT = 4
_MAX_UNSCORED_ATTEMPT_COUNT = 10
_MIN_FAILING_ATTEMPT_COUNT = 2


def play_round(context: RoundContext) -> Policy[Ending]:
    """Raises `TouchError` if the game was seen to take no word."""
    yield TrackBoard(context.config.snapshot)
    yield from solve_board(context)
    yield from find_required_buttons(context)
    yield PrepareTouch()
    context.update_estimate()
    try:
        yield from detect_input_mode(context)
        yield from _notify_if_score_is_unused(context)
        yield from settle_uncertain_letters(context)
        ending = yield from _play_words(context)
    except RoundOver as over:
        ending = over.ending
        if _has_ended_without_reaction(context, ending):
            raise build_no_reaction_error() from None
    logger.debug("The round ends: %s.", ending)
    yield from _wait_for_final_score(context)
    if ending is not Ending.CRASHED and _has_evidently_accepted_nothing(context):
        raise TouchError(f"The board reacts, but no word scored. {_describe_causes_of_no_score(context)}")
    return ending


def _play_words(context: RoundContext) -> Policy[Ending]:
    """Each iteration starts from a playable board, and takes at most one step."""
    estimator = context.estimator
    edge_checker, occlusion_checker = EdgeChecker(context), OcclusionChecker(context)
    residual, slot_watcher = ResidualSelection(context), SlotWatcher(context)
    has_tried_other_mode = False
    while True:
        if slot_watcher.is_read_due:
            yield from slot_watcher.read_slots()
        yield from wait_until_playable(context)
        is_static = estimator.tile_model.is_static
        if _should_wait_for_display(context):
            yield from wait_for_event(context.state)
        elif (
            _is_unscored(context)
            and len(context.attempts) >= _MAX_UNSCORED_ATTEMPT_COUNT
            and not has_tried_other_mode
        ):
            has_tried_other_mode = True
            yield from _handle_no_score(context)
        elif is_static and occlusion_checker.is_due:
            yield from occlusion_checker.find_more_tiles()
        elif is_static and (edge := edge_checker.find_suspect_edge()):
            yield from edge_checker.check_edge(edge)
        elif residual.needs_check:
            yield from residual.release_tiles()
        elif scheduled := _select_word(context, residual):
            yield from _enter_word_when_due(context, scheduled, slot_watcher)
        elif ending := (yield from _finish_if_settled(context, occlusion_checker)):
            return ending


def _select_word(context: RoundContext, residual: ResidualSelection) -> ScheduledWord | None:
    """Until something has scored in an unknown game, the likeliest word matters more than the best."""
    if context.config.is_unknown_game and _is_unscored(context):
        return context.select_word(build_probe_rank(context, context.input_mode.is_swiped))
    return context.select_word(residual.build_rank())


def _enter_word_when_due(
    context: RoundContext, scheduled: ScheduledWord, slot_watcher: SlotWatcher
) -> Policy[None]:
    """Either enter the word, or wait a little for its start time."""
    state, timing = context.state, _choose_timing(context, scheduled)
    pause_s = max(
        timing.pause_s, context.slot_order.get_pause_s(context.scheduler.queue, context.remaining_s)
    )
    if gap_s := context.spacing.get_gap_s(scheduled, context.remaining_s):
        lift_s = state.get_event_duration_s(timing.dwell_ms)
        moving_s = context.get_entry_cost(Timing(timing.dwell_ms)).get_duration_s(scheduled.word) - lift_s
        pause_s = max(pause_s, gap_s - moving_s, MIN_GAP_PAUSE_S)
    start_s = max(state.lifted_s + pause_s, context.input_lock.open_s)
    if scheduled.tier is Tier.FINAL and not _is_display_settled(context):
        context.update_estimate()  # The level's end would prevent the retries that earlier words may need.
        yield from wait_for_event(state)
    elif has_passed(state, start_s):
        yield from enter_word(context, scheduled, timing)
        if scheduled.tier is Tier.FINAL or context.slot_order.may_be_complete:
            yield from slot_watcher.wait_for_reveal()
    else:
        yield from wait_for_event(state, start_s)


def _choose_timing(context: RoundContext, scheduled: ScheduledWord) -> Timing:
    """A slow game may lose every fast word, and the pace adapts only once something has scored."""
    if _is_unscored(context) and len(context.attempts) < _SLOW_START_ATTEMPT_COUNT:
        return Timing(get_probe_dwell_ms(context), context.pace.timing.pause_s)
    if scheduled.is_retry:
        verdict = context.estimator.estimate.verdicts[scheduled.word.text]
        timing = context.pace.choose_retry_timing(verdict.posterior.fair_try_count)
        if scheduled.tier >= Tier.DEFERRED or _has_time_for_retries(context, scheduled, timing):
            return timing
    return context.pace.timing


def _has_time_for_retries(context: RoundContext, scheduled: ScheduledWord, timing: Timing) -> bool:
    """Return whether all useful words would fit in the round if each retry had `timing`."""
    scheduler = context.scheduler
    extra_s = context.get_entry_cost(timing).get_duration_s(scheduled.word) - scheduled.duration_s
    retry_count = sum(each.is_retry and each.tier < Tier.DEFERRED for each in scheduler.queue)
    return scheduler.required_s + retry_count * extra_s < context.remaining_s


def _finish_if_settled(context: RoundContext, occlusion_checker: OcclusionChecker) -> Policy[Ending | None]:
    """No word is eligible, but the last frames may still call for a retry, or uncover more tiles."""
    if (
        not _is_display_settled(context)
        or context.slot_order.is_revealing
        or occlusion_checker.expects_more_tiles
    ):
        if context.is_update_due:
            context.update_estimate()
        yield from wait_for_event(context.state)
        return None
    context.update_estimate()
    if context.select_word() or not _is_display_settled(context):
        return None
    may_grow = context.state.tracking.snapshot.may_be_partial and context.estimator.tile_model.is_static
    if may_grow and (yield from occlusion_checker.find_more_tiles()):
        return None
    if not context.scheduler.has_new_words:
        return Ending.FINISHED
    return Ending.TIME_UP if context.handicap.select(context.scheduler.queue) else Ending.HANDICAP


def _should_wait_for_display(context: RoundContext) -> bool:
    """The display is timed on the first word that scores, and a target score needs each word's points."""
    needs_points = bool(context.attempts) and context.handicap.needs_points_of(context.attempts[-1].word)
    if not (_should_calibrate(context) or needs_points) or _has_display_timed_out(context):
        return False
    context.update_estimate()
    return not _is_display_settled(context)


def _should_calibrate(context: RoundContext) -> bool:
    """If time is short, the waits are limited, because a display that is hard to read may never settle."""
    if not context.estimator.needs_calibration:
        return False
    state, attempts = context.state, context.attempts
    calibrated_attempts = attempts[len(attempts) - context.estimator.attempt_count_since_gain :]
    waited_s = sum(attempt.idle_s for attempt in calibrated_attempts) + state.now_s - state.lifted_s
    return waited_s < _MAX_CALIBRATION_WAIT_S or context.scheduler.required_s < context.remaining_s - waited_s


def _is_display_settled(context: RoundContext) -> bool:
    if context.estimator.has_numbers:
        return context.estimator.is_display_settled or _has_display_timed_out(context)
    state = context.state
    is_list_read = context.estimator.outcomes.sightings.displayed_until_s > state.lifted_s
    return state.tracking.last_seen.captured_s > state.lifted_s and (
        is_list_read or _has_display_timed_out(context)
    )


def _has_display_timed_out(context: RoundContext) -> bool:
    state = context.state
    is_past_round = context.remaining_s < state.capture.interval_s - OVERTIME_S
    return is_past_round or state.now_s > state.lifted_s + _DISPLAY_TIMEOUT_S


def _wait_for_final_score(context: RoundContext) -> Policy[None]:
    tracking = context.state.tracking
    while context.estimator.has_numbers and context.final_score is None:
        if _is_display_settled(context):
            context.update_estimate()  # This may show that the score counts up for longer.
            if _is_display_settled(context):
                return
        if not tracking.is_visible and ((yield from check_results(context)) or is_level_complete(context)):
            return
        yield from wait_for_event(context.state)


def _is_unscored(context: RoundContext) -> bool:
    return context.estimator.has_numbers and not (
        context.estimator.has_scored or context.slot_order.has_filled_slot
    )


def _notify_if_score_is_unused(context: RoundContext) -> Policy[None]:
    estimator = context.estimator
    if context.config.open_loop:
        yield Notify("The score is ignored, so play goes on without checking that words land.")
    elif not (estimator.has_numbers or estimator.has_scored):
        yield Notify("No score can be read, so play goes on without checking that words land.")


def _handle_no_score(context: RoundContext) -> Policy[None]:
    while not _is_display_settled(context) and context.state.tracking.is_present:
        yield from wait_for_event(context.state)
    if _is_unscored(context):
        yield from try_other_input_mode(context)
    if _is_unscored(context):
        yield Notify(f"The board reacts, but no word has scored yet. {_describe_causes_of_no_score(context)}")


def _has_ended_without_reaction(context: RoundContext, ending: Ending) -> bool:
    """Return whether the board disappeared, or time ran out, before any probe had an effect."""
    if (
        context.has_reacted
        or context.is_input_detected
        or context.estimator.has_scored
        or context.config.open_loop
    ):
        return False
    if context.state.tracking.is_present:
        return len(context.attempts) >= _MIN_FAILING_ATTEMPT_COUNT
    return ending is not Ending.CRASHED and context.may_be_no_round


def _has_evidently_accepted_nothing(context: RoundContext) -> bool:
    estimator = context.estimator
    if (
        context.config.open_loop
        or estimator.has_scored
        or context.final_score
        or context.slot_order.has_filled_slot
    ):
        return False
    if not context.is_input_detected or len(context.attempts) < _MIN_FAILING_ATTEMPT_COUNT:
        return False
    has_labelled_score = estimator.has_numbers and context.state.scoreboard.is_labelled
    return has_labelled_score or context.final_score == 0 or not estimator.tile_model.is_static


def _describe_causes_of_no_score(context: RoundContext) -> str:
    return (
        f"The game may not be in the language {context.config.rules.language!r} (--language), may have its "
        "own word list (--words), or may need a button pressed after each word (--submit); or the board may "
        "be misread (`wordswipe calibrate`)."
    )
