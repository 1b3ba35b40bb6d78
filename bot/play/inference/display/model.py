"""Fits the score and the word counter to the attempts, and chooses whether the score counts up."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from itertools import takewhile
from math import inf, log
from operator import attrgetter
from typing import NamedTuple

from bot.play.inference.display.alignment import Alignment, DisplayEvidence, Submission
from bot.play.inference.display.changes import (
    ChangeSeries,
    DisplayChange,
    compute_median_capture_s,
    compute_steady_s,
    list_changes,
    select_reliable_frames,
)
from bot.play.inference.display.hypotheses import MAX_LATENCY_S, Coverage, DisplayHypotheses, LatencyRange
from bot.play.inference.scoreboard import Totals

# How long a score must be displayed to be more than a step of a count, with the prior of each value.
_MIN_REST_PRIORS = {0.0: 0.7, 0.15: 0.12, 0.4: 0.12, 0.9: 0.06}
_MAX_CONTENDER_LOG_ODDS = 12  # A value that is less likely than this counts as ruled out.
_MIN_COUNTING_S = 1.0  # A count may be longer than was seen, as for a word of few points.
_MIN_REVISED_ATTEMPT_COUNT = 12
_REVISED_S = 1.0  # Attempts that were due this long before a new change are aligned again.
_LATENCY_RISK = 0.008
_SETTLING_MARGIN_S = 0.1
_MIN_MEMBERSHIP_PROBABILITY = 0.95
_MIN_STEADY_S = 0.3  # Until the latency is known, a score must be unchanged for this long to be settled.
_MAX_CALIBRATED_RANGE_S = 0.7


class Revision(Enum):
    """How much an update aligns again. Only the first is quick enough for the time of one gesture."""

    RECENT_ATTEMPTS = auto()
    ALL_ATTEMPTS = auto()
    EVERYTHING = auto()  # Also under the kinds of count that have been ruled out.


class AttributedGain(NamedTuple):
    """The attempts that one change of the score displayed, by index, and its gain."""

    attempt_indices: tuple[int, ...]
    points: int


class _Candidate:
    """The alignment under one value of `min_rest_s`."""

    def __init__(self, min_rest_s: float, hypotheses: DisplayHypotheses) -> None:
        self.min_rest_s, self.alignment, self.series = min_rest_s, Alignment(hypotheses), ChangeSeries([])

    @property
    def log_probability(self) -> float:
        log_likelihood = self.alignment.log_likelihood + self.series.counting_log_likelihood
        return log(_MIN_REST_PRIORS[self.min_rest_s]) + log_likelihood

    def update(self, submissions: Sequence[Submission], frames: Sequence[Totals], revised_s: float) -> None:
        """Align again the submissions that ended within `revised_s` of the first change that differs."""
        old_changes, self.series = self.series.changes, list_changes(frames, self.min_rest_s)
        pairs = zip(old_changes, self.series.changes, strict=False)
        unchanged_count = sum(1 for _ in takewhile(lambda pair: _is_same_change(*pair), pairs))
        differs_from_s = min(
            (
                changes[unchanged_count].after_s
                for changes in (old_changes, self.series.changes)
                if changes[unchanged_count:]
            ),
            default=inf,
        )
        first_index = bisect_left(submissions, differs_from_s - revised_s, key=attrgetter("ended_s"))
        first_index = min(first_index, max(0, len(submissions) - _MIN_REVISED_ATTEMPT_COUNT))
        self.alignment.update(submissions, self.series, first_index)


class DisplayModel:
    """The attributes are as of the last update. `latency` is None until a number has risen.

    `evidence` has an element for each attempt. A score that counts up takes about `counting_s` to do so, and
    is at rest once it has been unchanged for `min_rest_s`.
    """

    def __init__(self) -> None:
        self.evidence: list[DisplayEvidence] = []
        self.latency: LatencyRange | None = None
        self.has_counter = self.has_score = False
        self.min_rest_s = self.counting_s = 0.0
        self.disagreement_probability = 0.0  # That each number omits words which the other includes.
        self._candidates: list[_Candidate] = []  # The most probable first.
        self._contender_count = 0
        self._has_had_points = False
        self._source_since_s = -inf
        self._first_index = 0  # Of the attempts that the candidates align.
        self._earlier_gains: list[AttributedGain] = []

    @property
    def counts_up(self) -> bool:
        return self.min_rest_s > 0

    @property
    def is_calibrated(self) -> bool:
        return self.latency is not None and self.latency.max_s - self.latency.min_s < _MAX_CALIBRATED_RANGE_S

    @property
    def settle_s(self) -> float:
        """The time after an attempt by which it has begun to be displayed."""
        return self.latency.max_s + _SETTLING_MARGIN_S if self.latency else MAX_LATENCY_S

    def update(
        self,
        submissions: Sequence[Submission],
        totals: Sequence[Totals],
        source_since_s: float,
        revision: Revision,
    ) -> None:
        """Frames have had one source since `source_since_s`. Video and captures have different latencies."""
        if source_since_s > self._source_since_s:
            self._restart(submissions, source_since_s)
        self.evidence[len(submissions) :] = []
        self.evidence += [DisplayEvidence()] * (len(submissions) - len(self.evidence))
        frames = select_reliable_frames([total for total in totals if total.ended_s >= self._source_since_s])
        if not (frames and submissions):
            return
        numbers = frames[0].words is not None, frames[0].points is not None
        if not self._candidates or numbers != (self.has_counter, self.has_score):
            self.has_counter, self.has_score = numbers
            hypotheses = DisplayHypotheses.build(all(numbers), compute_median_capture_s(frames))
            self._candidates = [
                _Candidate(min_rest_s, hypotheses)
                for min_rest_s in _MIN_REST_PRIORS
                if self.has_score or not min_rest_s
            ]
            self._contender_count = len(self._candidates)

        # The first confirmed points may tell a jump from a count, which timing alone did not.
        if not self._has_had_points and any(submission.points for submission in submissions):
            self._has_had_points, revision = True, Revision.EVERYTHING
        compared = (
            self._candidates if revision is Revision.EVERYTHING else self._candidates[: self._contender_count]
        )
        for candidate in compared:
            revised_s = self.settle_s + _REVISED_S if revision is Revision.RECENT_ATTEMPTS else inf
            candidate.update(submissions[self._first_index :], frames, revised_s)
        self._candidates[: len(compared)] = sorted(compared, key=attrgetter("log_probability"), reverse=True)
        best = self._candidates[0]
        self._contender_count = sum(
            candidate.log_probability > best.log_probability - _MAX_CONTENDER_LOG_ODDS
            for candidate in compared
        )
        self._adopt(best, submissions)

    def is_settled(self, last_ended_s: float, totals: Sequence[Totals]) -> bool:
        """Return whether the last of `totals` includes every attempt up to `last_ended_s`."""
        if not totals:
            return False
        min_steady_s = max(self.min_rest_s, 0 if self.is_calibrated else _MIN_STEADY_S)
        counting_s = _MIN_COUNTING_S if self.counts_up else 0
        is_late_enough = totals[-1].started_s >= last_ended_s + self.settle_s + counting_s
        return is_late_enough and compute_steady_s(totals) >= min_steady_s

    def list_attributed_gains(self) -> list[AttributedGain]:
        """Return the gains of the score for which it is clear which attempts they display."""
        if not self._candidates:
            return self._earlier_gains
        best = self._candidates[0]
        members: dict[int, list[int]] = defaultdict(list)
        ambiguous_indices = set()
        for attempt_index, evidence in enumerate(best.alignment.evidence, self._first_index):
            for change_index, probability in evidence.change_probabilities.items():
                if probability > _MIN_MEMBERSHIP_PROBABILITY:
                    members[change_index].append(attempt_index)
                elif probability > 1 - _MIN_MEMBERSHIP_PROBABILITY:
                    ambiguous_indices.add(change_index)
        return self._earlier_gains + [
            AttributedGain(tuple(attempt_indices), points)
            for index, attempt_indices in members.items()
            if index not in ambiguous_indices and (points := best.series.changes[index].points)
        ]

    def _restart(self, submissions: Sequence[Submission], source_since_s: float) -> None:
        """Keep the evidence so far, and align later frames afresh. A switch before any gain needs neither."""
        if self._candidates:
            self._earlier_gains = self.list_attributed_gains()
            self._source_since_s, self._candidates, self.latency = source_since_s, [], None
            self._first_index = bisect_left(
                submissions, source_since_s - MAX_LATENCY_S, key=attrgetter("ended_s")
            )

    def _adopt(self, best: _Candidate, submissions: Sequence[Submission]) -> None:
        alignment = best.alignment
        for index, evidence in enumerate(alignment.evidence, self._first_index):
            if submissions[index].ended_s >= self._source_since_s:
                self.evidence[index] = evidence
        self.latency = alignment.hypotheses.compute_latency_range(alignment.posterior, _LATENCY_RISK)
        self.min_rest_s, self.counting_s = best.min_rest_s, best.series.counting_s
        omits_from_both = alignment.hypotheses.coverage[Coverage.BOTH] < 0.5
        self.disagreement_probability = float(alignment.posterior[omits_from_both].sum())


def _is_same_change(first: DisplayChange, second: DisplayChange) -> bool:
    """`before_s` is not compared, since it drifts with the median duration of a capture."""
    return first._replace(before_s=second.before_s) == second
