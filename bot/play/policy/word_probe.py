"""Enters one word slowly, and observes which input mode the game's reaction implies."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from bot.board.word import Word
from bot.play.inference.attempt import Timing
from bot.play.inference.display.hypotheses import MAX_LATENCY_S
from bot.play.input_modes import InputMode, Submission, build_submission_strokes
from bot.play.policy.board_adoption import find_word_buttons
from bot.play.policy.board_recovery import recover_board
from bot.play.policy.context import RoundContext
from bot.play.policy.deselection import clear_selection
from bot.play.policy.primitives import wait_until
from bot.play.policy.scheduling import ScheduledWord
from bot.play.policy.selection_probe import (
    get_probe_dwell_ms,
    is_selected,
    list_non_word_pairs,
    read_new_texts,
    select_slowly,
    wait_for_selection_frame,
)
from bot.play.policy.word_entry import begin_attempt, finish_attempt, locate_buttons, perform_strokes
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_RELEASE_TIMEOUT_S = 0.6  # Most games release a submitted word within this time.
_ANIMATION_TIMEOUT_S = 1.8  # The longest flash or shake after a submission.


@dataclass(slots=True)
class ProbeResult:
    """What one word showed. `mode` is set if that confirms an input mode."""

    scheduled: ScheduledWord
    is_swiped: bool
    mode: InputMode | None = None
    last_submitted_by: InputMode | None = None
    was_highlighted: bool = False  # Every tile of the word.
    was_partly_highlighted: bool = False
    was_echoed: bool = False
    remains_selected: bool = False  # After every submission that was tried.
    was_interrupted: bool = False

    @property
    def word(self) -> Word:
        return self.scheduled.word

    @property
    def was_shown(self) -> bool:
        return self.was_highlighted or self.was_echoed

    @property
    def has_reaction(self) -> bool:
        return self.was_shown or self.was_partly_highlighted


class WordProbe:
    """Selects a word once, then submits it by each of `modes` in turn, until one has an effect.

    The `modes` must all be swiped, or all tapped. If the probe `is_repeat`, the first has already waited for
    a long animation, so this does not. It waits for a slow score instead, in case nothing else is shown.
    """

    def __init__(
        self,
        context: RoundContext,
        scheduled: ScheduledWord,
        modes: Sequence[InputMode],
        is_repeat: bool,
    ) -> None:
        self._context, self._state, self._scheduled = context, context.state, scheduled
        self._modes, self._is_repeat = modes, is_repeat
        self._result = ProbeResult(scheduled, modes[0].is_swiped)

    def run(self) -> Policy[ProbeResult]:
        context, result = self._context, self._result
        method = "a swipe" if result.is_swiped else "taps"
        logger.debug(
            "Entering %s as a probe, by %s, because the input mode is unknown.", result.word.text, method
        )
        if (yield from self._select_word()):
            for mode in self._modes:
                if context.estimator.has_scored or result.was_interrupted:
                    break
                if (yield from self._is_available(mode)) and (yield from self._submit_word(mode)):
                    result.mode = mode
                    break
        if context.estimator.has_scored:
            result.mode = result.mode or result.last_submitted_by
        logger.debug(
            "%s: highlighted %s, echoed %s, remains selected %s, interrupted %s, so the mode is %s.",
            *(result.word.text, result.was_highlighted, result.was_echoed, result.remains_selected),
            *(result.was_interrupted, result.mode.entry if result.mode else "still unknown"),
        )
        return result

    def _select_word(self) -> Policy[bool]:
        """Return whether the selection was completed and observed."""
        context, result, tracking = self._context, self._result, self._state.tracking
        word, timing = result.word, Timing(get_probe_dwell_ms(context), context.pace.timing.pause_s)
        attempt = begin_attempt(context, self._scheduled, timing)
        is_complete = yield from select_slowly(context, word.path, result.is_swiped, word)
        yield from finish_attempt(
            context, self._scheduled, attempt, is_complete, ends_with_tap=not result.is_swiped
        )
        if is_complete and self._modes[0].submission is Submission.LIFT:
            result.last_submitted_by = self._modes[0]
        yield from wait_for_selection_frame(context, result.is_swiped)

        highlighted = tracking.get_cells_highlighted_since(attempt.started_s)
        result.was_highlighted = highlighted.issuperset(word.path)
        result.was_partly_highlighted = not highlighted.isdisjoint(word.path)
        if not result.was_highlighted and tracking.is_present:
            result.was_echoed = yield from self._is_echoed()
        result.was_interrupted = not is_complete or not tracking.is_present
        if not tracking.is_present:
            yield from recover_board(context)
        return not result.was_interrupted

    def _is_available(self, mode: InputMode) -> Policy[bool]:
        context, result = self._context, self._result
        if mode.submission is Submission.BUTTON:
            yield from self._find_buttons()
            should_press = result.was_shown or not result.is_swiped or len(self._modes) == 1
            return context.has_submit_button and should_press
        if mode.submission is Submission.SECOND_TAP:
            # Not if a gesture has already tried to submit this selection.
            return not (result.last_submitted_by and result.last_submitted_by.retains_selection)
        return True

    def _submit_word(self, mode: InputMode) -> Policy[bool]:
        """Return whether the game's reaction confirms `mode`."""
        context, state, result = self._context, self._state, self._result
        if mode.retains_selection:
            buttons = yield from locate_buttons(context)
            last_point = state.tracking.get_points(result.word.path, is_swiped=False)[-1]
            strokes = build_submission_strokes(mode, last_point, buttons)
            if not (yield from perform_strokes(context, strokes, get_probe_dwell_ms(context), result.word)):
                result.was_interrupted = True
                return False
            context.attempts.extend_last(state.lifted_s)
            result.last_submitted_by = mode

        if not result.was_shown:
            if self._is_repeat or mode.retains_selection:
                yield from self._wait_for_effect(MAX_LATENCY_S)
            return context.estimator.has_scored
        if context.config.controls.entry or mode.submission is Submission.BUTTON:
            return True  # The mode was specified, or the button's label says what it does.
        result.remains_selected = yield from self._remains_selected(mode)
        return not (result.remains_selected or result.was_interrupted) or context.estimator.has_scored

    def _remains_selected(self, mode: InputMode) -> Policy[bool]:
        context, result = self._context, self._result
        is_lift = mode.submission is Submission.LIFT
        if is_lift and not (context.config.is_unknown_game or context.has_submit_button):
            return False  # A known game takes swipes, unless its profile says otherwise.
        yield from self._wait_for_effect(
            _RELEASE_TIMEOUT_S if is_lift or self._is_repeat else _ANIMATION_TIMEOUT_S
        )
        if context.estimator.has_scored or result.was_interrupted:
            return False
        if result.was_highlighted:
            is_still_shown = is_selected(result.word.path, self._state.tracking.highlighted)
        else:
            is_still_shown = yield from self._is_echoed()
        if not is_still_shown:
            return False
        yield from self._find_buttons()
        if not result.was_highlighted:
            # Many games that submit at the lift keep displaying the last word.
            return context.has_submit_button or not is_lift
        is_ambiguous = is_lift and not (context.has_submit_button or context.keeps_selection)
        return not is_ambiguous or (yield from self._keeps_non_word_selected())

    def _keeps_non_word_selected(self) -> Policy[bool]:
        """Tell a selection from the colouring of a found word, by swiping two tiles that spell nothing."""
        context, tracking = self._context, self._state.tracking
        pair = next(iter(list_non_word_pairs(context)), None)
        if not pair:
            return True
        logger.debug("The word stays highlighted, so swiping the non-word at %s as a control.", pair)
        started_s = self._state.now_s
        yield from select_slowly(context, pair, is_swiped=True)
        yield from wait_for_selection_frame(context, is_swiped=True)
        if not tracking.get_cells_highlighted_since(started_s).issuperset(pair):
            return True  # The first selection blocks another.
        yield from self._wait_for_effect(_ANIMATION_TIMEOUT_S, pair)
        return is_selected(pair, tracking.highlighted)

    def _wait_for_effect(self, timeout_s: float, path: tuple[int, ...] | None = None) -> Policy[None]:
        """Wait until the score rises, the board changes, a highlighted `path` is released, or `timeout_s`."""
        context, state, tracking, result = self._context, self._state, self._state.tracking, self._result
        deadline_s = state.lifted_s + timeout_s

        def is_decided() -> bool:
            is_released = result.was_highlighted and not is_selected(
                path or result.word.path, tracking.highlighted
            )
            is_timed_out = tracking.last_seen.captured_s >= deadline_s
            return is_released or is_timed_out or context.estimator.has_scored or not tracking.is_present

        yield from wait_until(state, is_decided, deadline_s + state.capture.max_age_s)
        if not tracking.is_present:
            result.was_interrupted = True
            yield from recover_board(context)

    def _find_buttons(self) -> Policy[None]:
        context = self._context
        if not context.has_searched_buttons:
            yield from find_word_buttons(context, in_reference_frame=True)
        if self._result.was_shown and not context.has_submit_button:
            yield from find_word_buttons(context)  # Some games show Submit only during a selection.

    def _is_echoed(self) -> Policy[bool]:
        texts = yield from read_new_texts(self._context)
        return any(text.endswith(self._result.word.text) for text in texts)


def swipes_scroll_page(context: RoundContext) -> Policy[bool]:
    """Return whether a downward swipe moves the page, or is cancelled after its first tile."""
    state, tracking = context.state, context.state.tracking
    centres, (_, pitch_y) = tracking.snapshot.layout.centres, tracking.snapshot.layout.pitch
    downward_pairs = [
        (first, second)
        for first, second in list_non_word_pairs(context)
        if centres[second][1] - centres[first][1]
        > max(pitch_y / 2, 2 * abs(centres[second][0] - centres[first][0]))
    ]
    if not (downward_pairs and context.highlights_selection):
        return False
    pair, started_s, offset = downward_pairs[0], state.now_s, tracking.offset
    yield from select_slowly(context, pair, is_swiped=True)
    yield from wait_for_selection_frame(context, is_swiped=True)
    highlighted = tracking.get_cells_highlighted_since(started_s)
    has_scrolled = not tracking.is_at(offset) or (pair[0] in highlighted and pair[1] not in highlighted)
    if has_scrolled:
        yield from clear_selection(context, pair)
    return has_scrolled
