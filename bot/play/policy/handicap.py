"""Restricts the choice of words to a maximum count or a target score."""

from collections.abc import Iterable, Sequence

from bot.board.word import Word
from bot.play.config import Handicap
from bot.play.policy.scheduling import ScheduledWord, Scheduler

MAX_CONFIRMING_PROBABILITY = 0.01
"""A retry that is less likely to earn points serves only to confirm a refusal."""

_MIN_COUNTED_PROBABILITY = 0.25
_UNPRICED_RISK_FACTOR = 3  # Until the scoring is confirmed, a word may earn this many times its estimate.
# Until a word has landed, the first attempts cycle through this many of the shortest lengths.
_EXPLORED_LENGTH_COUNT = 3
_EXPLORATION_ATTEMPT_COUNT = 7


class HandicapLimiter:
    def __init__(self, handicap: Handicap, scheduler: Scheduler) -> None:
        self._handicap, self._scheduler = handicap, scheduler
        # The last settled gain of the score, and the words that it includes.
        self._settled_points = 0
        self._settled_texts: frozenset[str] = frozenset()

    def update(self) -> None:
        """To be called after each `Scheduler.rebuild`."""
        awarded = self._scheduler.estimate.awarded
        if awarded is not None and self._handicap.limits_play:
            self._settled_points, self._settled_texts = awarded, frozenset(self._list_counted_texts())

    def select(self, eligible: Iterable[ScheduledWord]) -> ScheduledWord | None:
        """Return the first of `eligible` that the handicap allows."""
        if self._handicap.max_words is not None:
            eligible = self._limit_word_count(list(eligible), self._handicap.max_words)
        if (target := self._compute_target()) is not None:
            return self._approach_target(list(eligible), target)
        return next(iter(eligible), None)

    def needs_points_of(self, word: Word) -> bool:
        """Return whether the display must show what `word` earned before the next word is chosen."""
        estimate = self._scheduler.estimate
        is_unknown = word.text not in estimate.scoring.confirmed_points and estimate.awarded is None
        return is_unknown and self._handicap.target_score is not None

    def estimate_played_fraction(self) -> float:
        """Return the fraction of the available points that the handicap allows."""
        if not self._handicap.limits_play:
            return 1.0
        scheduler, points = self._scheduler, self._scheduler.estimate.scoring.estimates
        words = {scheduled.word.text: scheduled.word for scheduled in scheduler.queue} | scheduler.played
        repriced = [word._replace(score=round(points.get(text, 0))) for text, word in words.items()]
        return 1 - self.compute_spared_points(repriced) / max(1, sum(word.score for word in repriced))

    def compute_spared_points(self, words: Sequence[Word]) -> int:
        """Return the points of those `words` that the handicap would leave unplayed, given unlimited time."""
        if not self._handicap.limits_play:
            return 0
        queue, counted = self._scheduler.queue, self._list_counted_texts()
        unplayed = {word.text: word.score for word in words if word.text not in self._scheduler.played}
        allowed_points = sum(unplayed.values()) if self.select(queue) else 0
        if (max_words := self._handicap.max_words) is not None:
            scores = [unplayed[scheduled.word.text] for scheduled in queue if scheduled.word.text in unplayed]
            allowed_points = min(allowed_points, sum(scores[: max_words - len(counted)]))
        if (target := self._compute_target()) is not None:
            earned = sum(word.score for word in words if word.text in counted)
            allowed_points = min(allowed_points, max(0, round(target) - earned))
        return sum(unplayed.values()) - allowed_points

    def _list_counted_texts(self) -> list[str]:
        """Return the played words that may have earned points, including any whose retry is in progress."""
        scheduler = self._scheduler
        queued = {scheduled.word.text for scheduled in scheduler.queue}

        def is_counted(text: str) -> bool:
            verdict = scheduler.estimate.verdicts.get(text)
            if verdict is None or verdict.posterior.found > _MIN_COUNTED_PROBABILITY:
                return True
            return verdict.posterior.is_pending or (
                verdict.retry_probability is not None and text not in queued
            )

        return list(filter(is_counted, scheduler.played))

    def _limit_word_count(self, eligible: list[ScheduledWord], max_words: int) -> list[ScheduledWord]:
        """A missed word keeps its slot until it has landed or been refused.

        Beyond the limit, the only retries are those that serve to confirm a refusal.
        """
        counted = self._list_counted_texts()
        missed = [
            scheduled for scheduled in eligible if scheduled.is_retry and scheduled.word.text not in counted
        ]
        if len(counted) >= max_words:
            return [scheduled for scheduled in missed if scheduled.probability < MAX_CONFIRMING_PROBABILITY]
        return missed if len(counted) + len(missed) >= max_words else eligible

    def _compute_target(self) -> float | None:
        handicap, estimate = self._handicap, self._scheduler.estimate
        targets = [] if handicap.target_score is None else [float(handicap.target_score)]
        if handicap.share is not None:
            points, probabilities = estimate.scoring.estimates, estimate.acceptance.chances
            total = sum(points[text] for text in points if probabilities[text] > _MIN_COUNTED_PROBABILITY)
            targets.append(handicap.share * total)
        return min(targets, default=None)

    def _approach_target(self, eligible: list[ScheduledWord], target: float) -> ScheduledWord | None:
        """Return the best word that leaves a remainder which other words can make up, or else the nearest."""
        estimate, counted = self._scheduler.estimate, self._list_counted_texts()
        points, confirmed = estimate.scoring.estimates, estimate.scoring.confirmed_points
        options = [
            scheduled
            for scheduled in eligible
            if scheduled.word.text not in counted and scheduled.probability > _MIN_COUNTED_PROBABILITY
        ]
        if not options:
            return None
        unsettled_points = sum(points.get(text, 0) for text in counted if text not in self._settled_texts)
        remainder = target - self._settled_points - unsettled_points
        min_points = min(points[scheduled.word.text] for scheduled in options)
        lengths = self._get_safe_lengths([len(scheduled.word.text) for scheduled in options])
        safe_options = [
            each for each in options if each.word.text in confirmed or len(each.word.text) in lengths
        ]
        options = safe_options or options

        for scheduled in options:
            max_points = points[scheduled.word.text]
            if estimate.gaps and scheduled.word.text not in confirmed:
                max_points *= _UNPRICED_RISK_FACTOR
            if max_points == remainder or max_points <= remainder - min_points:
                return scheduled
        nearest = min(options, key=lambda scheduled: abs(remainder - points[scheduled.word.text]))
        return nearest if abs(remainder - points[nearest.word.text]) < abs(remainder) else None

    def _get_safe_lengths(self, lengths: Sequence[int]) -> range:
        """A longer word may earn far more than any so far, so unknown points are explored from below."""
        verdicts, played_count = self._scheduler.estimate.verdicts, len(self._scheduler.played)
        if landed_lengths := [len(text) for text, verdict in verdicts.items() if verdict.is_probably_landed]:
            return range(max(landed_lengths) + 2)
        if played_count < _EXPLORATION_ATTEMPT_COUNT:
            length = min(lengths) + played_count % _EXPLORED_LENGTH_COUNT
            return range(length, length + 1)
        return range(max(lengths) + 1)
