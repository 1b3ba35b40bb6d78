"""The forward-backward pass, against an enumeration of every assignment of attempts to changes."""

import random
from dataclasses import replace
from itertools import pairwise, product
from math import inf, prod

import numpy as np
import pytest

from bot.play.inference.display.alignment import Alignment, Submission
from bot.play.inference.display.changes import ChangeSeries, DisplayChange
from bot.play.inference.display.hypotheses import DisplayHypotheses
from bot.play.inference.verdicts import MAX_ERROR_PROBABILITY

ATTEMPT_COUNT = 6
FRAME_TIMES_S = (0.0, 0.45, 0.9, 1.35, 1.8)
HYPOTHESES = DisplayHypotheses(
    prior=np.array([0.7, 0.3]),
    centre_s=np.array([0.05, 0.2]),
    scale_s=np.array([0.08, 0.08]),
    stall_rate=np.zeros(2),
    anomaly_rate=np.full(2, 1e-12),
    coverage=np.array([[1.0, 1.0], [0, 0], [0, 0]]),
)


def build_round(seed):
    rng = random.Random(seed)
    submissions = []
    for index in range(ATTEMPT_COUNT):
        prior = rng.uniform(0.3, 0.9)
        submissions.append(
            Submission(-1, 0.1 + 0.22 * index, 0, rng.choice((1, 1, 2, 3)), (1 - prior, prior, 0))
        )
    accepted = [submission for submission in submissions if rng.random() < 0.7]
    changes = [DisplayChange(-inf, 0, 0)]
    for after_s, before_s in pairwise(FRAME_TIMES_S):
        if points := sum(each.points for each in accepted if after_s < each.ended_s + 0.05 <= before_s):
            changes.append(DisplayChange(after_s, before_s, before_s, None, points))
    return submissions, [*changes, DisplayChange(FRAME_TIMES_S[-1], inf, inf)]


def enumerate_posteriors(submissions, changes):
    def get_weight(submission, index):
        if index is None:
            return submission.priors[0]
        delays_s = np.array(changes[index][:2]) - submission.ended_s
        earlier, later = HYPOTHESES.compute_display_probability(delays_s, 0)
        return submission.priors[1] * (later - earlier)

    options = [None, *range(len(changes))]
    weights = [{index: get_weight(submission, index) for index in options} for submission in submissions]
    accepted_weights, total_weight = np.zeros(len(submissions)), 0.0
    for assignment in product(options, repeat=len(submissions)):
        indices = [index for index in assignment if index is not None]
        if indices != sorted(indices):
            continue
        gains = [0] * len(changes)
        for submission, index in zip(submissions, assignment, strict=True):
            if index is not None:
                gains[index] += submission.points
        if all(change.points in (None, gain) for change, gain in zip(changes, gains, strict=True)):
            factors = (options[index] for options, index in zip(weights, assignment, strict=True))
            weight = prod(factors, start=HYPOTHESES.prior).sum()
            total_weight += weight
            accepted_weights += [weight * (index is not None) for index in assignment]
    return accepted_weights / total_weight


def list_posteriors(alignment):
    return [sum(evidence.change_probabilities.values()) for evidence in alignment.evidence]


@pytest.mark.parametrize("seed", range(12))
def test_posteriors_match_brute_force(seed):
    submissions, changes = build_round(seed)
    alignment = Alignment(HYPOTHESES)
    alignment.update(submissions, ChangeSeries(changes), first_index=0)
    assert list_posteriors(alignment) == pytest.approx(enumerate_posteriors(submissions, changes), abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_incremental_update_matches_a_full_one(seed):
    submissions, changes = build_round(seed)
    full, incremental = Alignment(HYPOTHESES), Alignment(HYPOTHESES)
    full.update(submissions, ChangeSeries(changes), first_index=0)
    incremental.update(submissions[:4], ChangeSeries(changes), first_index=0)
    incremental.update(submissions, ChangeSeries(changes), first_index=3)
    assert list_posteriors(incremental)[3:] == pytest.approx(list_posteriors(full)[3:])
    assert incremental.log_likelihood == pytest.approx(full.log_likelihood)


def test_long_change_does_not_hide_the_words_of_the_next():
    """Every word is accepted, against the priors, so the true partial sums are too improbable to keep."""
    points = [3] * 4 + [2] * 8 + [5, 3, 3] + [3] * 7
    submissions = [
        Submission(0.24 * index - 0.2, 0.24 * index, 0, each, (0.6, 0.399, 0.001))
        for index, each in enumerate(points, 1)
    ]
    changes = [
        DisplayChange(-inf, 0, 0),
        DisplayChange(0.2, 3.75, 4.6, None, sum(points[:15])),
        DisplayChange(3.85, 5.5, 5.8, None, sum(points[15:])),
        DisplayChange(8, inf, inf),
    ]
    alignment = Alignment(replace(HYPOTHESES, anomaly_rate=np.full(2, 2e-4)))
    alignment.update(submissions, ChangeSeries(changes), first_index=0)
    assert min(list_posteriors(alignment)[15:]) > 10 * MAX_ERROR_PROBABILITY
