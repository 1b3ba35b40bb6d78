"""Finds out how the game takes a word, and whether it reacts to touches at all."""

import logging
from collections.abc import Sequence
from typing import NoReturn

from bot.errors import NoReactionError, TouchError
from bot.games.controls import Entry
from bot.play.commands import ConfirmTouchMethod, MeasureReaction, Notify, ReadText, SwitchTouchMethod
from bot.play.events import ReactionMeasured, TextObserved, TouchMethodSwitched
from bot.play.inference.attempt import Absence
from bot.play.input_modes import INPUT_MODES, InputMode, Submission
from bot.play.policy.context import RoundContext
from bot.play.policy.deselection import clear_selection
from bot.play.policy.primitives import request_reply, wait_until
from bot.play.policy.probe_ranking import build_probe_rank
from bot.play.policy.readiness import wait_until_playable
from bot.play.policy.word_probe import ProbeResult, WordProbe, swipes_scroll_page
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_MAX_PASS_COUNT = 3
_MAX_STUCK_PASS_COUNT = 6  # The game may only have refused the words so far.
_MAX_UNANSWERED_PASS_COUNT = 2  # With three touch methods, this keeps an inert screen to 30 touches.
_STUCK_SELECTION_TIMEOUT_S = 13.0
_SUBMISSION_ANIMATION_S = 1.0
_MAX_LISTED_BUTTON_COUNT = 12


def detect_input_mode(context: RoundContext) -> Policy[None]:
    """Set `context.input_mode`, trying each touch method until the game reacts.

    Raises `NoReactionError` if it never does, and `TouchError` if nothing submits a selection.
    """
    config = context.config
    while True:
        results = yield from _run_probes(context)
        if not results or config.open_loop or (yield from _has_reacted(context, results)):
            break
        yield from _switch_touch_method(context)

    mode = results[-1].mode if results else context.input_mode
    if not mode and _is_selection_stuck(context, results) and not config.open_loop:
        yield from _raise_no_submit_button()
    context.input_mode = mode or _guess_input_mode(context, results)
    if context.input_mode.entry is Entry.SWIPE_SUBMIT and not config.controls.entry:
        yield from _prefer_taps_if_page_scrolls(context)
    logger.debug("Input mode: %s (%s).", context.input_mode.entry, "observed" if mode else "assumed")
    context.is_input_detected = True
    if any(result.has_reaction or result.mode for result in results):
        yield ConfirmTouchMethod()
    context.update_estimate()


def try_other_input_mode(context: RoundContext) -> Policy[None]:
    """Nothing has scored so far. Probe once with the other kind of selection, and keep it if that scores."""
    result = yield from _run_probe(context, not context.input_mode.is_swiped, [], is_repeat=True)
    if result and result.mode:
        state = context.state
        yield from wait_until(
            state, lambda: context.estimator.has_scored, state.lifted_s + _SUBMISSION_ANIMATION_S
        )
        if context.estimator.has_scored:
            logger.debug(
                "A word scored by %s, which replaces %s.", result.mode.entry, context.input_mode.entry
            )
            context.attempts.invalidate(Absence(context.config.started_s, context.attempts[-1].started_s))
            context.input_mode = result.mode


def _run_probes(context: RoundContext) -> Policy[list[ProbeResult]]:
    """Probe by swipes and by taps in turn, until the last result confirms a mode or the passes run out."""
    state = context.state
    results: list[ProbeResult] = []
    deadline_s, probe_duration_s, pass_index = state.now_s + _STUCK_SELECTION_TIMEOUT_S, 0.0, 0
    while pass_index < _get_max_pass_count(context, results):
        for is_swiped in _list_selection_kinds(results, pass_index):
            started_s = state.now_s
            if _is_selection_stuck(context, results) and started_s + probe_duration_s > deadline_s:
                return results
            result = yield from _run_probe(context, is_swiped, results, is_repeat=pass_index > 0)
            probe_duration_s = state.now_s - started_s
            if result and _is_inconclusive(context, result):
                # Otherwise taps would follow, and the flash of each tile could pass for a selection.
                results.append(result)
                result = yield from _run_probe(context, is_swiped, results, is_repeat=pass_index > 0)
            if result and result.mode:
                return [*results, result]
            if results and context.estimator.has_scored:
                # The score rose before this probe submitted anything, so the previous one caused it.
                results[-1].mode = results[-1].last_submitted_by
                return results
            if result:
                results.append(result)
        pass_index += 1
    return results


def _is_inconclusive(context: RoundContext, result: ProbeResult) -> bool:
    """Return whether the board was hidden during a swipe that confirmed nothing."""
    return result.is_swiped and result.was_interrupted and not (result.mode or context.estimator.has_scored)


def _list_selection_kinds(results: Sequence[ProbeResult], pass_index: int) -> list[bool]:
    """Return the values of `is_swiped` to probe with. Swipes go first, because they are twice as fast."""
    if shown_kinds := {result.is_swiped for result in results if result.was_shown}:
        return sorted(shown_kinds, reverse=True)
    is_unanswered = pass_index > 0 and not any(result.has_reaction for result in results)
    return [True] if is_unanswered else [True, False]


def _get_max_pass_count(context: RoundContext, results: Sequence[ProbeResult]) -> int:
    if _is_selection_stuck(context, results):
        # A game that keeps a swiped non-word selected does not merely keep refused words.
        return (
            1
            if any(result.is_swiped and result.remains_selected for result in results)
            else _MAX_STUCK_PASS_COUNT
        )
    if any(result.has_reaction or result.was_interrupted for result in results):
        return _MAX_PASS_COUNT
    return 1 if context.config.is_illustration or context.config.open_loop else _MAX_UNANSWERED_PASS_COUNT


def _list_possible_modes(context: RoundContext) -> list[InputMode]:
    config = context.config
    if config.controls.entry:
        return [INPUT_MODES[config.controls.entry]]
    if config.is_unknown_game or context.has_submit_button:
        return list(INPUT_MODES.values())
    return [INPUT_MODES[Entry.SWIPE]]


def _run_probe(
    context: RoundContext, is_swiped: bool, earlier: Sequence[ProbeResult], is_repeat: bool
) -> Policy[ProbeResult | None]:
    """Return None if no possible mode selects in this way, or if there is no word to probe with."""
    possible_modes = _list_possible_modes(context)
    modes = [mode for mode in possible_modes if mode.is_swiped == is_swiped]
    if not modes:
        return None
    yield from wait_until_playable(context)
    if earlier and earlier[-1].has_reaction:
        context.keeps_selection |= earlier[-1].remains_selected
        yield from clear_selection(context, earlier[-1].word.path)
        yield from wait_until_playable(context)
    elif context.is_input_detected and context.input_mode.retains_selection:
        yield from clear_selection(context)
    context.update_estimate()
    # If a swipe is the only possible mode, little is at stake, so the best word goes first.
    needs_likely_word = len(possible_modes) > 1 or not is_swiped
    scheduled = context.select_word(
        build_probe_rank(context, is_swiped, earlier) if needs_likely_word else None
    )
    if not scheduled and earlier and not earlier[-1].was_shown:
        scheduled = earlier[-1].scheduled  # It may be the only word that the board or the handicap allows.
    if not scheduled:
        return None

    started_s = context.state.now_s
    result = yield from WordProbe(context, scheduled, modes, is_repeat).run()
    if result.mode or not result.was_interrupted:  # A board that fades out seems highlighted too.
        context.highlights_selection |= result.was_highlighted
        context.has_reacted |= result.has_reaction
    if not result.mode:
        context.attempts.invalidate(Absence(started_s, context.state.lifted_s))
    elif result.was_shown and _has_only_ignored_probes(earlier, is_swiped):
        context.estimator.discard_attempts_before(started_s)
    return result


def _has_only_ignored_probes(earlier: Sequence[ProbeResult], is_swiped: bool) -> bool:
    """`is_swiped` is the kind of selection that works, so such a probe may have landed unobserved."""
    return bool(earlier) and not any(result.was_shown or result.is_swiped == is_swiped for result in earlier)


def _has_reacted(context: RoundContext, results: Sequence[ProbeResult]) -> Policy[bool]:
    """A game may show nothing but some other change, such as a counter of the words that remain."""
    if any(result.has_reaction or result.mode for result in results):
        return True
    measurement = yield from request_reply(MeasureReaction(), ReactionMeasured)
    return measurement.has_reacted or context.estimator.has_scored


def _switch_touch_method(context: RoundContext) -> Policy[None]:
    """Raise `NoReactionError` if there is no other method, or if the screen says that no round is in play."""
    old_method = context.state.touch.method
    if not context.config.is_illustration:
        switched = yield from request_reply(SwitchTouchMethod(), TouchMethodSwitched)
        if switched.method:
            context.estimator.discard_attempts_before(context.state.now_s)
            yield Notify(f"Nothing registers through {old_method}: trying {switched.method}.")
            return
    raise build_no_reaction_error()


def build_no_reaction_error() -> NoReactionError:
    return NoReactionError(
        "Nothing registers: the board does not react to touches, and no score has moved. Check that the "
        "round is running, and run `wordswipe doctor`. If words do land, pass --open-loop."
    )


def _is_selection_stuck(context: RoundContext, results: Sequence[ProbeResult]) -> bool:
    """Return whether every word that was shown stayed selected, on a board that is not simply animated."""
    shown = [result for result in results if result.was_shown and not result.was_interrupted]
    tracking = context.state.tracking
    is_animated = len(tracking.highlighted) >= sum(bool(tile.face) for tile in tracking.snapshot.board.tiles)
    return bool(shown) and all(result.remains_selected for result in shown) and not is_animated


def _guess_input_mode(context: RoundContext, results: Sequence[ProbeResult]) -> InputMode:
    """Prefer the kind of selection to which the game reacted most, and then what an earlier round used."""
    best = max(results, key=lambda result: (result.was_shown, result.has_reaction))
    modes = [
        mode
        for mode in _list_possible_modes(context)
        if context.has_submit_button or mode.submission is not Submission.BUTTON
    ]
    if best.has_reaction:
        modes = [mode for mode in modes if mode.is_swiped == best.is_swiped]
    return next((mode for mode in modes if mode.entry is context.config.priors.entry), modes[0])


def _prefer_taps_if_page_scrolls(context: RoundContext) -> Policy[None]:
    state, tracking = context.state, context.state.tracking
    yield from wait_until(state, lambda: not tracking.highlighted, state.lifted_s + _SUBMISSION_ANIMATION_S)
    yield from wait_until_playable(context)
    if tracking.highlighted:
        context.keeps_selection = True
        yield from clear_selection(context, context.attempts[-1].word.path)
    if (yield from swipes_scroll_page(context)):
        logger.debug("A downward swipe selected nothing, so words will be tapped.")
        context.input_mode = INPUT_MODES[Entry.TAP_SUBMIT]


def _raise_no_submit_button() -> Policy[NoReturn]:
    observed = yield from request_reply(ReadText(), TextObserved)
    lines = sorted(observed.lines, key=lambda line: not line.is_button)[:_MAX_LISTED_BUTTON_COUNT]
    listing = "".join(f"\n  {line.text!r} at {line.centre[0]},{line.centre[1]}" for line in lines)
    raise TouchError(
        "Selected tiles stay selected, and no Submit button was recognised. Give --submit the text or the "
        "X,Y of the button that enters a word. The screen has these texts, likely buttons first:"
        + (listing or " none.")
    )
