"""Enters words and other strokes, and records the attempts."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.board.word import Word
from bot.games.puzzles.finder import Finder
from bot.pixels import Point
from bot.planning.steps import folded
from bot.play.commands import LocateButtons, PerformGesture, ReportProgress
from bot.play.inference.attempt import Absence, Attempt, Timing
from bot.play.input_modes import Stroke, build_word_strokes
from bot.play.policy.context import RoundContext
from bot.play.policy.handicap import MAX_CONFIRMING_PROBABILITY
from bot.play.policy.primitives import perform_gesture, wait_until
from bot.play.policy.scheduling import ScheduledWord, Tier
from bot.play.result import Outcome
from bot.play.runner import Policy

logger = logging.getLogger(__name__)

_START_TOLERANCE_PITCHES = 0.25
_FRESH_FRAME_TIMEOUT_S = 1.0
_REPORTED_WORD_COUNT = 5


def enter_word(context: RoundContext, scheduled: ScheduledWord, timing: Timing) -> Policy[None]:
    state, mode = context.state, context.input_mode
    word = _choose_path(context, scheduled.word)
    buttons = (yield from locate_buttons(context)) if mode.retains_selection else {}
    strokes = build_word_strokes(mode, state.tracking.get_points(word.path, mode.is_swiped), buttons)
    logger.debug("Entering %s at %g ms: %s.", word.text, timing.dwell_ms, _explain_choice(context, scheduled))
    attempt = begin_attempt(context, scheduled._replace(word=word), timing)
    is_complete = yield from perform_strokes(context, strokes, timing.dwell_ms, word, may_update=True)
    yield from finish_attempt(context, scheduled, attempt, is_complete, ends_with_tap=mode.retains_selection)


def locate_buttons(context: RoundContext) -> Policy[dict[str, Point]]:
    """Return the current position of each usable button, by role."""
    if roles := context.usable_buttons:
        yield LocateButtons(tuple(roles))
    return {role: context.state.get_button_point(role) for role in roles}


def perform_strokes(
    context: RoundContext,
    strokes: Sequence[Stroke],
    dwell_ms: float,
    word: Word | None = None,
    may_update: bool = False,
) -> Policy[bool]:
    """Return False if a gesture failed, or if before any stroke the board moved, went or was not seen.

    With `may_update`, a due update of the estimate runs during the last stroke, where it costs no time.
    """
    state, tracking = context.state, context.state.tracking
    offset, tolerance_px = (
        tracking.offset,
        round(_START_TOLERANCE_PITCHES * min(tracking.snapshot.layout.pitch)),
    )
    for index, stroke in enumerate(strokes):
        deadline_s = state.now_s + _FRESH_FRAME_TIMEOUT_S
        is_fresh = yield from wait_until(
            state, lambda: not (state.is_frame_stale and tracking.is_present), deadline_s
        )
        if not (is_fresh and tracking.is_at(offset)):
            return False
        is_swipe = len(stroke.points) > 1
        command = PerformGesture(
            stroke.points, dwell_ms, tolerance_px if is_swipe else 0, word, stroke.button
        )
        updates = may_update and index == len(strokes) - 1 and context.is_update_due
        if not (yield from perform_gesture(state, command, context.update_estimate if updates else None)):
            return False
    return True


def begin_attempt(context: RoundContext, scheduled: ScheduledWord, timing: Timing) -> Attempt:
    """Return an attempt that starts now. `finish_attempt` sets its end."""
    state = context.state
    context.entry_started_s = state.now_s
    return Attempt(
        scheduled.word,
        started_s=state.now_s,
        ended_s=state.now_s,
        timing=timing,
        idle_s=state.now_s - state.lifted_s,
        prior=scheduled.probability,
        is_stray=scheduled.tier is Tier.UNCERTAIN,  # It spells another word if a letter was misread.
    )


def finish_attempt(
    context: RoundContext, scheduled: ScheduledWord, attempt: Attempt, is_complete: bool, ends_with_tap: bool
) -> Policy[None]:
    """Record `attempt`, unless none of its gestures reached the device."""
    state, estimator = context.state, context.estimator
    context.entry_started_s = inf
    if state.lifted_s <= attempt.started_s:
        return
    estimator.add_attempt(replace(attempt, ended_s=state.lifted_s, ends_with_tap=ends_with_tap))
    if not is_complete:
        logger.debug("%s was cut off, so it and the next word may be mistraced.", attempt.word.text)
        context.attempts.invalidate(Absence(attempt.started_s, state.lifted_s, is_stray=True))
        context.attempts.invalidate(Absence(state.lifted_s, inf))
    context.spacing.record(scheduled, max(0.0, attempt.idle_s - attempt.timing.pause_s), context.remaining_s)
    context.scheduler.mark_played(scheduled)

    verdicts = estimator.estimate.verdicts
    recent_words = [recent.word for recent in context.attempts[-_REPORTED_WORD_COUNT:]]
    yield ReportProgress(
        attempt.word,
        attempt_count=len(context.attempts),
        queued_count=len(context.scheduler.queue),
        score=state.scoreboard.score,
        remaining_s=context.remaining_s,
        dwell_ms=attempt.timing.dwell_ms,
        recent_outcomes=tuple(
            (word, verdicts[word.text].outcome if word.text in verdicts else Outcome.UNCONFIRMED)
            for word in recent_words
        ),
    )


def _choose_path(context: RoundContext, word: Word) -> Word:
    """A game may accept a listed word only where it placed it, so each retry takes the next of its paths."""
    plan, rules, board = context.estimator.plan, context.config.rules, context.estimator.board
    if not plan.is_listed or word.text not in context.scheduler.played:
        return word
    try_count = sum(attempt.word.text == word.text for attempt in context.attempts)
    found = Finder(board, rules.adjacency).find(folded(board, rules.language), [word.text])
    paths = list(dict.fromkeys([word.path, *found.get(word.text, ())]))
    return word._replace(path=paths[try_count % len(paths)])


def _explain_choice(context: RoundContext, scheduled: ScheduledWord) -> str:
    text, estimate = scheduled.word.text, context.estimator.estimate
    ranking = (
        f"tier {scheduled.tier.name.lower()}, {estimate.scoring.estimates[text]:.0f} points "
        f"with probability {scheduled.probability:.2g}"
    )
    if not scheduled.is_retry:
        return f"first try, {ranking}"
    posterior = estimate.verdicts[text].posterior
    last_attempt = next(attempt for attempt in reversed(context.attempts) if attempt.word.text == text)
    if last_attempt.may_have_missed_board:
        cause = "the last try may have missed the board"
    elif not posterior.is_observed:
        cause = "nothing showed whether the last try landed"
    elif posterior.found > 0.5:
        cause = "the last try may have earned its points for a mistrace"
    elif scheduled.probability < MAX_CONFIRMING_PROBABILITY:
        cause = "more misses are needed before it can be called refused"
    else:
        cause = "the last try earned nothing, and may have been lost"
    return f"try {posterior.try_count + 1}, because {cause}; {ranking}"
