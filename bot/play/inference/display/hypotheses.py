"""The ways in which a display may respond to an accepted word, as a grid with a prior."""

from dataclasses import dataclass, fields
from enum import IntEnum
from itertools import product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.play.inference.arrays import Floats

MAX_LATENCY_S = 2.0

# A latency runs from the end of an attempt to the start of the first capture that would show it. It is
# negative if the capture reads the screen some time after it starts. Each has a logistic distribution.
_LATENCY_CENTRES_S = {  # By the distribution's scale.
    0.012: (*np.arange(-0.28, 0.41, 0.04), *np.arange(0.45, 1.31, 0.05)),
    0.04: (*np.arange(-0.3, 1.0, 0.1), 1.1, 1.25, 1.4, 1.55),
    0.12: (-0.3, 0.0, 0.25, 0.5, 0.8, 1.1, 1.4, 1.7),
}
_TYPICAL_LATENCY_S = 0.2
_STALL_DELAY_S = 0.3
_STALL_SCALE_S = 0.2
_MAX_LEAD_S = 0.5
_LATENCY_RESOLUTION_S = 0.025
_LIFT_UNCERTAINTY_S = 0.08
_EARLY_DISPLAY_WEIGHT = 0.01

# Each value has its prior probability.
_STALL_RATES = {0.0005: 0.9, 0.04: 0.1}
_ANOMALY_RATES = {0.0002: 0.9, 0.04: 0.1}
_COVERAGES = {(1.0, 0.0002, 0.0002): 0.9, (0.7, 0.3, 0.0002): 0.06, (0.3, 0.35, 0.35): 0.04}


class Coverage(IntEnum):
    """Which numbers an accepted word raises. A counter may omit bonus words, and a score the others."""

    BOTH = 0
    SCORE_ONLY = 1
    COUNTER_ONLY = 2


class LatencyRange(NamedTuple):
    min_s: float
    max_s: float


@dataclass(frozen=True, slots=True)
class DisplayHypotheses:
    """The last axis of each array has an element for each hypothesis.

    `stall_rate` is the fraction of words that are displayed much later than usual. `anomaly_rate` is the
    probability of a change that no attempt caused, or of a gain that differs from the expected points.
    `coverage` has the probability of each `Coverage`.
    """

    prior: Floats
    centre_s: Floats
    scale_s: Floats
    stall_rate: Floats
    anomaly_rate: Floats
    coverage: Floats

    @classmethod
    def build(cls, has_both_numbers: bool, capture_s: float) -> Self:
        """`capture_s` is the median duration of a capture."""
        latencies = {
            (centre_s, scale_s): _compute_latency_prior(centre_s, capture_s) / len(centres_s)
            for scale_s, centres_s in _LATENCY_CENTRES_S.items()
            for centre_s in centres_s
        }
        coverages = _COVERAGES if has_both_numbers else {(1.0, 0.0, 0.0): 1.0}
        axes = (latencies, _STALL_RATES, _ANOMALY_RATES, coverages)
        values = np.array([np.hstack(point) for point in product(*axes)]).T
        prior = np.array([np.prod(weights) for weights in product(*(axis.values() for axis in axes))])
        return cls(prior / prior.sum(), values[0], values[1], values[2], values[3], values[4:])

    def select(self, is_kept: NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[..., is_kept] for field in fields(self)))

    def compute_display_probability(self, delays_s: Floats, uncertainty_s: float) -> Floats:
        """Return P(latency < delay), with a row for each of `delays_s`.

        The game may have accepted the word up to `uncertainty_s` before the end of its attempt.
        """
        excess_s = delays_s[:, None] + uncertainty_s / 2 - self.centre_s
        usual = np.tanh(excess_s / (2 * (self.scale_s + uncertainty_s / 6)))
        stalled = np.tanh((excess_s - _STALL_DELAY_S) / (2 * (self.scale_s + _STALL_SCALE_S)))
        return (1 + usual + self.stall_rate * (stalled - usual)) / 2

    def compute_latency_range(self, posterior: Floats, risk: float) -> LatencyRange:
        """Return bounds on the usual latency, each of which is wrong with probability `risk`."""
        latencies_s = np.arange(-_MAX_LEAD_S, MAX_LATENCY_S, _LATENCY_RESOLUTION_S)
        cumulative = (
            (1 + np.tanh((latencies_s[:, None] - self.centre_s) / (2 * self.scale_s))) / 2 @ posterior
        )
        return LatencyRange(*np.interp((risk, 1 - risk), cumulative, latencies_s).tolist())


def _compute_latency_prior(latency_s: float, capture_s: float) -> float:
    """Few games display a word before its lift, as a latency below -`capture_s` would require."""
    weight = _EARLY_DISPLAY_WEIGHT if latency_s < -capture_s - _LIFT_UNCERTAINTY_S else 1
    return weight / (_TYPICAL_LATENCY_S + abs(latency_s)) ** 2
