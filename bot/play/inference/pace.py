"""Chooses the dwell, and the pause before a word, from the posterior of the loss model."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

import numpy as np

from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt, Timing
from bot.play.inference.loss_model import LOSS_PRIOR, compute_success_rate

SAFE_DWELL_MS = 34.0
"""Two display frames at 60 fps."""

SLOW_DWELL_MS = 105.0
"""As slow as any game is likely to need."""

SAFE = Timing(SAFE_DWELL_MS)
DWELLS_MS = (11, 13, 15.5, 18, 20, 21, 25, SAFE_DWELL_MS, 52, 68, SLOW_DWELL_MS, 136)
PAUSES_S = (0, 0.25, 0.5, 0.8, 1.3)

_TYPICAL_TILE_COUNT = 5
_MIN_TESTED_ATTEMPT_COUNT = 3
_MIN_UNTESTED_DWELL_RATIO = 0.73  # Relative to the shortest dwell that has been tested.
# A dwell below one frame at 60 fps suits only a faster screen, so it is left until the best words are played.
_ONE_FRAME_MS = 20
_MIN_ATTEMPT_COUNT_FOR_LESS = 100
_HINT_WEIGHT = 8.0
_MAX_PLANNED_TIME_RATIO = 0.9
_MIN_OBSERVED_FRACTION = 0.5  # Of the attempts. Fewer would not reveal what a shorter dwell loses.
# A timing costs its duration, divided by its success rate to one of these powers. With 1 that is the time
# for each success. A loss also delays a valuable word, and may earn another word's points unnoticed.
_USUAL_EXPONENT = 4
# When time is short. A slower timing needs more evidence, because it yields none that could correct it.
_SLOWDOWN_EXPONENT = 1.25
_RETRY_EXPONENT = 8  # Times the square of the earlier tries, so that refusals are tested slowly.


class Pace:
    """`timing` is for first tries, and for retries when time is short.

    A given `dwell_ms` or `pause_ms` is kept. `hint` is the timing that an earlier round ended with.
    `loss_prior` favours the hypotheses under which that is the best.
    """

    def __init__(
        self, dwell_ms: float | None = None, pause_ms: float | None = None, hint: Timing = SAFE
    ) -> None:
        dwells_ms = DWELLS_MS if dwell_ms is None else (dwell_ms,)
        pauses_s = PAUSES_S if pause_ms is None else (pause_ms / 1000,)
        self._options = [Timing(*option) for option in product(dwells_ms, pauses_s)]
        self._hint_ms = min(DWELLS_MS, key=lambda option_ms: abs(option_ms - hint.dwell_ms))
        self.timing = Timing(dwell_ms or SAFE_DWELL_MS, pauses_s[0])
        self.proven_ms: float | None = None  # The hint for the next round.
        self.loss_prior = LOSS_PRIOR if hint == SAFE else _weight_prior(hint)
        self._option_success_rates = _compute_success_rates(self._options)
        self._success_rates = self._option_success_rates @ self.loss_prior
        self._durations_s = _estimate_durations_s(self._options)

    def update(
        self,
        loss_posterior: Floats,
        observed_attempts: Sequence[Attempt],
        attempt_count: int,
        get_duration_s: Callable[[Timing], float],
        available_s: float,
    ) -> None:
        """`observed_attempts` are those of all `attempt_count` whose result the game has shown.

        `get_duration_s` returns the time for a typical word, and `available_s` is the time left for each.
        """
        self._success_rates = self._option_success_rates @ loss_posterior
        self._durations_s = np.array([get_duration_s(option) for option in self._options])
        if not observed_attempts:
            return
        counts = Counter(attempt.timing.dwell_ms for attempt in observed_attempts)
        tested_ms = [dwell_ms for dwell_ms, count in counts.items() if count >= _MIN_TESTED_ATTEMPT_COUNT]
        self.timing = self._choose_timing(_USUAL_EXPONENT, SAFE_DWELL_MS)
        if get_duration_s(self.timing) > _MAX_PLANNED_TIME_RATIO * available_s:
            min_dwell_ms = self._compute_min_dwell_ms(tested_ms, len(observed_attempts), attempt_count)
            self.timing = min(
                self._choose_timing(_SLOWDOWN_EXPONENT, SAFE_DWELL_MS),
                self._choose_timing(_USUAL_EXPONENT, min_dwell_ms),
                key=get_duration_s,
            )
        if self.timing.dwell_ms in tested_ms:
            self.proven_ms = self.timing.dwell_ms

    def choose_retry_timing(self, try_count: int) -> Timing:
        """Return the timing for a word that has had `try_count` tries, if there is time to spare."""
        return self._choose_timing(max(_USUAL_EXPONENT, _RETRY_EXPONENT * try_count**2), SAFE_DWELL_MS)

    def _compute_min_dwell_ms(
        self, tested_ms: Sequence[float], observed_count: int, attempt_count: int
    ) -> float:
        """A dwell below the safe one is approached in steps, and only while losses would be seen."""
        if not tested_ms or observed_count < _MIN_OBSERVED_FRACTION * attempt_count:
            return SAFE_DWELL_MS
        min_dwell_ms = _MIN_UNTESTED_DWELL_RATIO * min(tested_ms)
        if observed_count < _MIN_ATTEMPT_COUNT_FOR_LESS:
            min_dwell_ms = max(min_dwell_ms, _ONE_FRAME_MS)
        return min(min_dwell_ms, self._hint_ms)

    def _choose_timing(self, exponent: float, min_dwell_ms: float) -> Timing:
        min_dwell_ms = min(min_dwell_ms, self._options[-1].dwell_ms)
        is_allowed = [option.dwell_ms >= min_dwell_ms for option in self._options]
        log_costs = np.log(self._durations_s) - exponent * np.log(self._success_rates)
        return self._options[np.where(is_allowed, log_costs, np.inf).argmin()]


def _estimate_durations_s(options: Iterable[Timing]) -> Floats:
    return np.array([pause_s + (_TYPICAL_TILE_COUNT + 1) * dwell_ms / 1000 for dwell_ms, pause_s in options])


def _compute_success_rates(options: Iterable[Timing]) -> Floats:
    """Return a row for each option, and a column for each hypothesis."""
    return np.array([compute_success_rate(option, _TYPICAL_TILE_COUNT) for option in options])


def _weight_prior(hint: Timing) -> Floats:
    options = [Timing(*option) for option in product(DWELLS_MS, PAUSES_S)]
    dwells_ms, pauses_s = np.array(options).T
    durations_s = _estimate_durations_s(options)
    best = (durations_s[:, None] / _compute_success_rates(options) ** _USUAL_EXPONENT).argmin(axis=0)
    has_hinted_dwell = np.abs(np.log(dwells_ms[best] / hint.dwell_ms)) < -np.log(_MIN_UNTESTED_DWELL_RATIO)
    has_hinted_pause = (pauses_s[best] > 0) == (hint.pause_s > 0)
    prior = LOSS_PRIOR * np.where(has_hinted_dwell & has_hinted_pause, _HINT_WEIGHT, 1)
    return np.asarray(prior / prior.sum())
