"""A word's verdict, which is a threshold on its posterior, and whether another try is worth making."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.play.result import Outcome

MAX_ERROR_PROBABILITY = 0.002
"""Of `landed` and `dropped`."""

_MAX_FALSE_REFUSAL_PROBABILITY = 1e-4
_MIN_BLIND_RETRY_PROBABILITY = 0.02
_MAX_FAIR_TRY_COUNT = 8


class WordPosterior(NamedTuple):
    """`unclaimed` is the probability that the word is valid and has not been found.

    It `is_observed` if any signal bears on it, and `is_pending` while its last try may yet be displayed.
    A fair try is one that did not miss the board. `was_game_running` refers to the first of those.
    """

    found: float
    unclaimed: float
    try_count: int
    fair_try_count: int
    is_observed: bool
    is_pending: bool
    was_game_running: bool


@dataclass(frozen=True, slots=True)
class WordVerdict:
    """`retry_probability` is that of earning the word with another try. It is None if none is called for."""

    outcome: Outcome
    posterior: WordPosterior
    retry_probability: float | None

    @property
    def is_probably_landed(self) -> bool:
        return self.posterior.is_observed and self.posterior.found > 0.5

    @property
    def is_probably_missed(self) -> bool:
        return self.posterior.is_observed and self.posterior.found < 0.5


def judge_word(posterior: WordPosterior, is_open_loop: bool = False) -> WordVerdict:
    is_invalid = posterior.unclaimed < _MAX_FALSE_REFUSAL_PROBABILITY
    if posterior.found > 1 - MAX_ERROR_PROBABILITY:
        outcome = Outcome.LANDED
    elif posterior.found < MAX_ERROR_PROBABILITY:
        outcome = Outcome.REFUSED if is_invalid and posterior.was_game_running else Outcome.DROPPED
    else:
        outcome = Outcome.UNCONFIRMED

    if outcome is Outcome.DROPPED:
        min_probability = _MAX_FALSE_REFUSAL_PROBABILITY  # The retries also show whether it is refused.
    elif posterior.is_observed:
        min_probability = MAX_ERROR_PROBABILITY
    elif is_open_loop and posterior.fair_try_count:
        min_probability = 1  # Only a word that may have missed the board is entered again.
    else:
        min_probability = _MIN_BLIND_RETRY_PROBABILITY
    has_tries_left = (
        posterior.fair_try_count < _MAX_FAIR_TRY_COUNT and posterior.try_count < 2 * _MAX_FAIR_TRY_COUNT
    )
    is_retried = posterior.unclaimed > min_probability and has_tries_left and not posterior.is_pending
    return WordVerdict(outcome, posterior, posterior.unclaimed if is_retried else None)
