"""The ways in which a game may lose a gesture, as a grid of hypotheses with a prior.

A hypothesis has three causes of loss:

- The game samples the finger once a frame, and misses a tile on which it rests for less than that.
- It ignores touches for a time after each word.
- It drops a fraction of gestures, whatever their timing.

The last axis of each result has an element for each hypothesis.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt, Timing

# Each value has its prior probability. A frame has a mean interval and a relative standard deviation.
_FRAMES_MS = {
    (8.3, 0.15): 0.14,
    (16.7, 0.08): 0.42,
    (16.7, 0.15): 0.2,
    (16.7, 0.5): 0.06,
    (25.0, 0.1): 0.03,
    (33.3, 0.06): 0.05,
    (33.3, 0.5): 0.03,
    (42.0, 0.08): 0.025,
    (55.0, 0.12): 0.02,
    (83.0, 0.1): 0.015,
    (110.0, 0.1): 0.01,
}
# A drop rate; the duration of a lock; and how often one follows an attempt that earned nothing. That is
# often where the last taps of a word outlast the previous lock, and submit a part of it.
_DROPS_AND_LOCKS = {
    (0.0005, 0.0, 0.0): 0.66,
    (0.015, 0.0, 0.0): 0.1,
    (0.06, 0.0, 0.0): 0.06,
    (0.15, 0.0, 0.0): 0.04,
    (0.3, 0.0, 0.0): 0.02,
    (0.6, 0.0, 0.0): 0.003,
    (0.01, 0.2, 0.15): 0.025,
    (0.01, 0.45, 0.15): 0.02,
    (0.01, 0.75, 0.15): 0.015,
    (0.01, 1.25, 0.15): 0.01,
    (0.08, 0.2, 0.75): 0.015,
    (0.08, 0.45, 0.75): 0.015,
    (0.08, 0.75, 0.75): 0.01,
}
_HYPOTHESES = np.array([np.hstack(point) for point in product(_FRAMES_MS, _DROPS_AND_LOCKS)]).T
_FRAME_MS, _FRAME_DEVIATION, _DROP_RATE = _HYPOTHESES[:3]
(_DISTINCT_LOCKS_S, _LOCK_RATES_AFTER_UNPAID), _LOCK_INDICES = np.unique(
    _HYPOTHESES[3:], return_inverse=True, axis=1
)
LOSS_PRIOR: Floats = np.array(
    [prod(weights) for weights in product(_FRAMES_MS.values(), _DROPS_AND_LOCKS.values())]
)

_PARTIAL_DROP_FRACTION = 0.1  # Of drops and locks, which otherwise lose the whole gesture.
_PARTIAL_TAPPED_DROP_FRACTION = 0.5
_OFF_BOARD_DROP_RATE = 0.45
_OFF_BOARD_DISTORTION_RATE = 0.25
_MAX_RATE = 0.98
_LOCK_SCALE_S = 0.02  # A real lock is not exactly as long as its hypothesis.
_LOCKING_ATTEMPT_COUNT = 6
_LOCK_RATE_AFTER_PAID = 0.9


class LossRates(NamedTuple):
    """The probabilities that a gesture does nothing, and that it selects other tiles than intended."""

    drop: Floats
    distortion: Floats


def compute_attempt_loss_rates(attempts: Sequence[Attempt], paid_probabilities: Floats) -> LossRates:
    """Return a row for each attempt. `paid_probabilities` say which attempts may have started a lock."""
    down_s, ended_s, is_tapped, is_off_board = np.array(
        [
            (
                attempt.started_s + max(0.0, attempt.timing.dwell_ms / 1000 - attempt.idle_s),
                attempt.ended_s,
                attempt.ends_with_tap,
                attempt.may_have_missed_board or attempt.is_stray,
            )
            for attempt in attempts
        ]
    ).T[:, :, None]
    paid = paid_probabilities[:, None]
    lock_rates = paid * _LOCK_RATE_AFTER_PAID + (1 - paid) * _LOCK_RATES_AFTER_UNPAID
    unlocked = np.ones((len(attempts), len(_DISTINCT_LOCKS_S)))
    for distance in range(1, _LOCKING_ATTEMPT_COUNT + 1):
        gaps_s = down_s[distance:] - ended_s[:-distance]
        unlocked[distance:] *= 1 - lock_rates[:-distance] * _compute_lock_probability(gaps_s)
    missed_tile = np.array(
        [_compute_missed_tile_rate(each.timing.dwell_ms, len(each.word.path)) for each in attempts]
    )

    ignored = 1 - (1 - _DROP_RATE) * unlocked[:, _LOCK_INDICES]
    partial = ignored * np.where(is_tapped, _PARTIAL_TAPPED_DROP_FRACTION, _PARTIAL_DROP_FRACTION)
    on_board = 1 - is_off_board * (_OFF_BOARD_DROP_RATE + _OFF_BOARD_DISTORTION_RATE)
    return LossRates(
        drop=is_off_board * _OFF_BOARD_DROP_RATE + on_board * (ignored - partial),
        distortion=is_off_board * _OFF_BOARD_DISTORTION_RATE
        + on_board * (partial + (1 - ignored) * missed_tile),
    )


@lru_cache(maxsize=1024)
def compute_success_rate(timing: Timing, tile_count: int) -> Floats:
    """Return the fraction of words that arrive intact, if all have `tile_count` tiles and this timing."""
    gap_s = max(timing.pause_s, timing.dwell_ms / 1000)
    cycle_s = gap_s + tile_count * timing.dwell_ms / 1000
    gaps_s = gap_s + cycle_s * np.arange(_LOCKING_ATTEMPT_COUNT)[:, None]
    locked_count = _compute_lock_probability(gaps_s).sum(axis=0)[_LOCK_INDICES]  # For each word that arrives.
    return np.asarray(
        (1 - _DROP_RATE) / (1 + locked_count) * (1 - _compute_missed_tile_rate(timing.dwell_ms, tile_count))
    )


def _compute_lock_probability(gaps_s: Floats) -> Floats:
    """Return whether each of `_DISTINCT_LOCKS_S` lasts longer than a gap, with a row for each of `gaps_s`."""
    return np.asarray(
        (_DISTINCT_LOCKS_S > 0) * (1 + np.tanh((_DISTINCT_LOCKS_S - gaps_s) / _LOCK_SCALE_S)) / 2
    )


@lru_cache(maxsize=1024)
def _compute_missed_tile_rate(dwell_ms: float, tile_count: int) -> Floats:
    """Return the probability that no frame falls within some dwell, if frame intervals are log-normal."""
    deviates = np.linspace(-4, 4, 33)[:, None]
    intervals_ms = _FRAME_MS * np.exp(_FRAME_DEVIATION * deviates)
    densities = np.exp(-(deviates**2) / 2)
    uncovered_ms = (densities * np.maximum(intervals_ms - dwell_ms, 0)).sum(axis=0)
    tile_loss_rate = uncovered_ms / (densities * intervals_ms).sum(axis=0)
    return np.asarray(np.minimum(1 - (1 - tile_loss_rate) ** tile_count, _MAX_RATE))
