"""Spends spare time on gaps between words, so that the display shows the outcome of each by itself."""

from collections import Counter

from bot.play.policy.scheduling import PLANNED_TIME_FRACTION, ScheduledWord, Scheduler

MIN_GAP_PAUSE_S = 0.025
"""The minimum pause before an isolated word, so that the game cannot have missed the previous lift."""

_JUDGED_GAP_RATIO = 1.6
_MAX_POINTS_SAMPLE_COUNT = 14
_MAX_SHORT_WAIT_S = 0.75
_MIN_SPARE_TO_WAIT_RATIO = 4
_MIN_NEW_WORD_VARIANCE = 0.02
_MAX_IMPROBABLE_PROBABILITY = 0.2


class WordSpacing:
    """If the round `is_judged`, one unconfirmed word may fail it, so ample spare time buys wider gaps."""

    def __init__(self, scheduler: Scheduler, has_handicap: bool = False, is_judged: bool = False) -> None:
        self._scheduler, self._has_handicap, self._is_judged = scheduler, has_handicap, is_judged
        self._previous: ScheduledWord | None = None
        self._budget_s = 0.0
        self._is_previous_points_sample = False
        self._points_sample_counts: Counter[int] = Counter()  # By the length of the word.

    def get_gap_s(self, scheduled: ScheduledWord, remaining_s: float) -> float:
        """Return the minimum time from the end of the previous word to the end of `scheduled`."""
        scheduler, previous = self._scheduler, self._previous
        gaps, scoring = scheduler.estimate.gaps, scheduler.estimate.scoring
        if not (gaps and previous):
            return 0.0
        spare_s = remaining_s / 2 if self._has_handicap else self._get_spare_s(remaining_s)

        wide_gap_s = _JUDGED_GAP_RATIO * gaps.points_s
        if self._is_judged and spare_s > wide_gap_s * (len(scheduler.queue) + 1):
            return wide_gap_s

        awaits_points = self._is_previous_points_sample and previous.word.text not in scoring.confirmed_points
        if awaits_points or self._is_points_sample(scheduled):
            wait_s = gaps.points_s - scheduled.duration_s
            if wait_s < _MAX_SHORT_WAIT_S or spare_s > _MIN_SPARE_TO_WAIT_RATIO * wait_s:
                return gaps.points_s

        wait_s = max(gaps.outcome_s - scheduled.duration_s, MIN_GAP_PAUSE_S)
        if _is_improbable_retry(previous) and _is_improbable_retry(scheduled):
            return 0.0  # If a sequence of words earns nothing, each of them earned nothing.
        is_affordable = self._budget_s >= wait_s or spare_s > wait_s * len(scheduler.queue)
        return gaps.outcome_s if is_affordable else 0.0

    def record(self, scheduled: ScheduledWord, waited_s: float, remaining_s: float) -> None:
        """Charge `waited_s` to the budget, and credit the word's share of the spare time, by its variance."""
        total_variance = max(sum(map(_get_variance, self._scheduler.queue)), _get_variance(scheduled))
        unbudgeted_s = max(0.0, self._get_spare_s(remaining_s) - self._budget_s)
        self._budget_s = max(0.0, self._budget_s - waited_s)
        self._budget_s += unbudgeted_s * _get_variance(scheduled) / total_variance
        self._is_previous_points_sample = self._is_points_sample(scheduled)
        if self._is_previous_points_sample and scheduled.probability > 0.5:
            self._points_sample_counts[len(scheduled.word.text)] += 1
        self._previous = scheduled

    def _get_spare_s(self, remaining_s: float) -> float:
        return remaining_s * PLANNED_TIME_FRACTION - self._scheduler.required_s

    def _is_points_sample(self, scheduled: ScheduledWord) -> bool:
        """Return whether to isolate the word in order to learn what such words earn."""
        estimate, text = self._scheduler.estimate, scheduled.word.text
        scoring = estimate.scoring
        if scheduled.is_retry or not estimate.needs_word_points or text in scoring.confirmed_points:
            return False
        if scoring.profile is not None and not scoring.is_disproved:
            # One word can confirm the profile for its length.
            return not self._points_sample_counts[len(text)]
        return self._points_sample_counts.total() < _MAX_POINTS_SAMPLE_COUNT


def _is_improbable_retry(scheduled: ScheduledWord) -> bool:
    return scheduled.is_retry and scheduled.probability < _MAX_IMPROBABLE_PROBABILITY


def _get_variance(scheduled: ScheduledWord) -> float:
    minimum = 1e-6 if scheduled.is_retry else _MIN_NEW_WORD_VARIANCE
    return max(scheduled.probability * (1 - scheduled.probability), minimum)
