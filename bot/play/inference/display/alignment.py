"""The forward-backward algorithm over the states of `transitions.py`, under all hypotheses at once.

Arrays of weights have a row for each state or edge, and a column for each hypothesis. States and
hypotheses of negligible probability are pruned, so the time is linear in the number of attempts.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.play.inference.arrays import Floats, Indices
from bot.play.inference.display.changes import ChangeSeries, DisplayChange
from bot.play.inference.display.hypotheses import Coverage, DisplayHypotheses
from bot.play.inference.display.transitions import (
    EMPTY,
    MAX_SKIP_COUNT,
    Payout,
    State,
    count_observed,
    list_contributions,
    list_reachable_changes,
)

_MAX_STATE_COUNT = 24
_MIN_PROBABILITY = 1e-8  # Of a state or a hypothesis.
_MIN_EDGE_PROBABILITY = 1e-9
_MIN_LIKELIHOOD = 1e-7
_MIN_WEIGHT = 1e-200
_ANOMALY_KIND_COUNT = 3  # An extra change, an extra word in the counter, and other points.
_COINCIDENCE_PROBABILITY = 0.1  # That an extra change falls in one given interval.
_NO_CHANGE = -1


class Submission(NamedTuple):
    """An attempt, as the alignment sees it. `priors` has the probability of each `Payout`.

    The game may have accepted the word up to `uncertainty_s` before `ended_s`.
    """

    started_s: float
    ended_s: float
    uncertainty_s: float
    points: int | None
    priors: tuple[float, float, float]


class DisplayEvidence(NamedTuple):
    """`likelihoods` are of the changes under each `Payout` of one attempt, scaled to a maximum of 1.

    `change_probabilities` has the posterior probability that the attempt added to a change, by its index.
    """

    likelihoods: tuple[float, ...] = (1.0, 1.0, 1.0)
    change_probabilities: dict[int, float] = {}  # noqa: RUF012 (it is never modified)


@dataclass(frozen=True, slots=True)
class _Frontier:
    """The forward probabilities after some attempts. They sum to 1, and were scaled by exp(`log_scale`)."""

    states: list[State]
    hypotheses: DisplayHypotheses
    weights: Floats
    log_scale: float = 0.0


@dataclass(frozen=True, slots=True)
class _Layer:
    """One attempt's edges, in order of their source state, and the frontier that they lead to.

    `weights` omit the prior of the edge's payout.
    """

    sources: Indices
    targets: Indices
    payouts: Indices
    change_indices: Indices
    priors: Floats
    weights: Floats
    is_hypothesis_kept: NDArray[np.bool_]
    frontier: _Frontier


class Alignment:
    """`evidence` has an element for each submission. `posterior` is over `hypotheses`."""

    def __init__(self, hypotheses: DisplayHypotheses) -> None:
        self._start = _Frontier([(0, EMPTY)], hypotheses, hypotheses.prior[None, :])
        self._has_both_numbers = bool(hypotheses.coverage[Coverage.SCORE_ONLY].any())
        self._layers: list[_Layer] = []
        self.evidence: list[DisplayEvidence] = []
        self.hypotheses, self.posterior = hypotheses, hypotheses.prior
        self.log_likelihood = 0.0

    def update(self, submissions: Sequence[Submission], series: ChangeSeries, first_index: int) -> None:
        """Align the submissions from `first_index` on. The changes of earlier ones must be as before."""
        first_index = min(first_index, len(self._layers))
        del self._layers[first_index:]
        for submission in submissions[first_index:]:
            self._layers.append(self._advance(self._get_frontier(len(self._layers)), submission, series))

        last = self._get_frontier(len(self._layers))
        anomaly_counts = np.array([count_observed(series.changes[index:]) for index, _ in last.states])
        backward = np.maximum(
            (_COINCIDENCE_PROBABILITY * last.hypotheses.anomaly_rate) ** anomaly_counts[:, None], _MIN_WEIGHT
        )
        joint = (last.weights * backward).sum(axis=0)
        self.hypotheses, self.posterior = last.hypotheses, joint / joint.sum()
        self.log_likelihood = last.log_scale + log(joint.sum())

        evidence = []
        for index in reversed(range(first_index, len(self._layers))):
            attempt_evidence, backward = _step_back(self._get_frontier(index), self._layers[index], backward)
            evidence.append(attempt_evidence)
        self.evidence[first_index:] = reversed(evidence)

    def _get_frontier(self, attempt_count: int) -> _Frontier:
        return self._layers[attempt_count - 1].frontier if attempt_count else self._start

    def _advance(self, frontier: _Frontier, submission: Submission, series: ChangeSeries) -> _Layer:
        hypotheses, changes = frontier.hypotheses, series.changes
        earliest_index = bisect_left(changes, submission.started_s, key=attrgetter("received_s"))
        last_index = max(earliest_index, *(index for index, _ in frontier.states)) + MAX_SKIP_COUNT
        timing = _compute_timing_probabilities(
            hypotheses, submission, changes[earliest_index : last_index + 1]
        )
        target_states, edges = self._list_edges(frontier, submission, series, earliest_index, timing)
        sources, targets, payouts, change_indices, coverages, anomaly_counts = edges[:, :-1].astype(np.intp).T

        anomaly_powers = hypotheses.anomaly_rate ** np.arange(anomaly_counts.max() + 1)[:, None]
        anomaly_powers *= (1 - hypotheses.anomaly_rate) ** _ANOMALY_KIND_COUNT
        weights = np.maximum(anomaly_powers[anomaly_counts] * edges[:, -1:], _MIN_WEIGHT)
        is_displayed = change_indices != _NO_CHANGE
        weights[is_displayed] *= (
            hypotheses.coverage[coverages[is_displayed]]
            * timing[change_indices[is_displayed] - earliest_index]
        )
        priors = np.array(submission.priors)[payouts]
        flows = frontier.weights[sources] * weights * priors[:, None]
        forward = _sum_rows(flows, targets, len(target_states))

        total = forward.sum()
        state_probabilities = forward.sum(axis=1) / total
        kept_states = _select_states(target_states, state_probabilities)
        is_hypothesis_kept = forward.sum(axis=0) / total > _MIN_PROBABILITY
        new_indices = np.full(len(target_states), -1)
        new_indices[kept_states] = np.arange(len(kept_states))
        is_kept = new_indices[targets] >= 0
        return _Layer(
            sources[is_kept],
            new_indices[targets[is_kept]],
            payouts[is_kept],
            change_indices[is_kept],
            priors[is_kept],
            weights[is_kept][:, is_hypothesis_kept],
            is_hypothesis_kept,
            _Frontier(
                [target_states[index] for index in kept_states],
                hypotheses if is_hypothesis_kept.all() else hypotheses.select(is_hypothesis_kept),
                forward[kept_states][:, is_hypothesis_kept] / total,
                frontier.log_scale + log(total),
            ),
        )

    def _list_edges(
        self,
        frontier: _Frontier,
        submission: Submission,
        series: ChangeSeries,
        earliest_index: int,
        timing: Floats,
    ) -> tuple[list[State], Floats]:
        """Return the target states, and a row for each edge that may matter. `_advance` names the columns.

        Changes before `earliest_index` predate the attempt. `timing` has a row for each later one.
        """
        changes = series.changes
        # By state, change and coverage: the probability of that combination, if the attempt is displayed.
        reach = ((frontier.weights[:, None] * timing) @ frontier.hypotheses.coverage.T).tolist()
        targets: dict[State, int] = {}
        edges: list[tuple[float, ...]] = []
        for source, state in enumerate(frontier.states):
            index, subtotal = state
            expired_count = count_observed(changes[index:earliest_index])
            expired_weight = _COINCIDENCE_PROBABILITY**expired_count
            idle_state = state if index >= earliest_index else (earliest_index, EMPTY)
            edges.append(
                (
                    source,
                    targets.setdefault(idle_state, len(targets)),
                    Payout.NONE,
                    _NO_CHANGE,
                    0,
                    expired_count,
                    expired_weight,
                )
            )

            for index, skipped_count in list_reachable_changes(state, changes, earliest_index):
                probabilities = reach[source][index - earliest_index]
                skipped_weight = _COINCIDENCE_PROBABILITY**skipped_count
                gain = changes[index].words, changes[index].points
                for payout, coverage, total, anomaly_count, weight in list_contributions(
                    subtotal, gain, submission.points, series.point_unit, self._has_both_numbers
                ):
                    if probabilities[coverage] * submission.priors[payout] > _MIN_EDGE_PROBABILITY:
                        target = targets.setdefault(
                            (index, total) if total else (index + 1, EMPTY), len(targets)
                        )
                        edges.append(
                            (
                                source,
                                target,
                                payout,
                                index,
                                coverage,
                                skipped_count + anomaly_count,
                                weight * skipped_weight,
                            )
                        )
        return list(targets), np.array(edges, np.float64)


def _select_states(states: Sequence[State], probabilities: Floats) -> Indices:
    """Return the indices of the states to keep.

    Those between two changes come first. A long change has many partial sums, which may all be more
    probable so far, and yet be unable to complete it.
    """
    is_partial = [subtotal != EMPTY for _, subtotal in states]
    indices = np.lexsort((-probabilities, is_partial))
    return indices[probabilities[indices] > _MIN_PROBABILITY][:_MAX_STATE_COUNT]


def _compute_timing_probabilities(
    hypotheses: DisplayHypotheses, submission: Submission, changes: Sequence[DisplayChange]
) -> Floats:
    """Return the probability that the submission is displayed within each of `changes`."""
    delays_s = (
        np.array([(change.after_s, change.before_s) for change in changes]).reshape(-1) - submission.ended_s
    )
    cumulative = hypotheses.compute_display_probability(delays_s, submission.uncertainty_s)
    return np.maximum(cumulative[1::2] - cumulative[::2], 0)


def _step_back(frontier: _Frontier, layer: _Layer, backward: Floats) -> tuple[DisplayEvidence, Floats]:
    """Return the evidence on the layer's attempt, and the backward weights of the preceding `frontier`."""
    remainders = layer.weights * backward[layer.targets]
    edge_likelihoods = (frontier.weights[:, layer.is_hypothesis_kept][layer.sources] * remainders).sum(axis=1)
    edge_likelihoods += _MIN_WEIGHT
    likelihoods = np.bincount(layer.payouts, edge_likelihoods, len(Payout))
    posteriors = edge_likelihoods * layer.priors
    by_change = np.bincount(layer.change_indices + 1, posteriors / posteriors.sum())[1:]
    evidence = DisplayEvidence(
        tuple(np.maximum(likelihoods / likelihoods.max(), _MIN_LIKELIHOOD).tolist()),
        {int(index): float(by_change[index]) for index in np.flatnonzero(by_change > _MIN_LIKELIHOOD)},
    )
    earlier = np.zeros_like(frontier.weights)
    earlier[:, layer.is_hypothesis_kept] = _sum_rows(
        remainders * layer.priors[:, None], layer.sources, len(earlier)
    )
    return evidence, earlier / max(earlier.max(), _MIN_WEIGHT)


def _sum_rows(rows: Floats, group_indices: Indices, group_count: int) -> Floats:
    """Return the sum of the rows in each group."""
    column_count = rows.shape[1]
    flat_indices = group_indices[:, None] * column_count + np.arange(column_count)
    sums = np.bincount(flat_indices.reshape(-1), rows.reshape(-1), group_count * column_count)
    return np.asarray(sums, np.float64).reshape(group_count, column_count)
