"""The other words that a distorted gesture may earn points for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from bot.play.inference.acceptance_model import SHORTEST_EVER
from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt

_MAX_FREE_LENGTH = 8  # A longer word is assumed to lose two letters at most, or its start or its end.
_FURTHER_OMISSION_PROBABILITY = 0.4
_UNFORESEEN_WORD_PROBABILITY = 0.01
_STRAY_WORD_PROBABILITY = 0.4
_LATE_SUBMISSION_PROBABILITY = 0.25
_JOINED_WORD_PROBABILITY = 0.02  # Of each such word.
_MAX_MISSED_LIFT_S = 0.02
_MIN_REMAINDER = 1e-6
_EARLIER_LOSS_PROBABILITY = 0.3  # That a word which was tried before is still available, if it is valid.


class Mistraces:
    """The probabilities of what each attempt earns, given that its gesture is distorted.

    `validity` has the prior of each word, and `points` its expected points. `availability` is the likelihood
    of a word's own evidence given that a mistrace found it, relative to its overall likelihood.
    `payout_weights` are weighted by that, and have a row for each attempt and a column for each `Payout`.
    """

    def __init__(
        self,
        attempts: Sequence[Attempt],
        validity: Mapping[str, float],
        points: Mapping[str, float],
        availability: Mapping[str, float],
    ) -> None:
        self._attempts, self._validity = attempts, validity
        self._points, self._availability = points, availability
        self._substitutes: list[dict[str, float]] = []
        self.payout_weights = np.zeros((len(attempts), 3))
        tried_texts = set()
        for index, attempt in enumerate(attempts):
            text = attempt.word.text
            previous_text = attempts[index - 1].word.text
            may_join_previous = index > 0 and _may_submit_previous_word(attempt, attempts[index - 1])
            parts = _list_joined_parts(previous_text, text) if may_join_previous else list_parts(text)
            substitutes = {
                part: parts[part] * (_EARLIER_LOSS_PROBABILITY if part in tried_texts else 1)
                for part in sorted(parts.keys() & validity.keys())  # Sorted, so that sums are reproducible.
            }
            if may_join_previous:
                substitutes[previous_text] = _LATE_SUBMISSION_PROBABILITY
            substitutes.pop(text, None)
            tried_texts.add(text)
            self._substitutes.append(substitutes)

            same_points = 0.0
            other_points = _STRAY_WORD_PROBABILITY if attempt.is_stray else _UNFORESEEN_WORD_PROBABILITY
            unpaid = 1 - other_points
            for substitute, probability in substitutes.items():
                prior = probability * validity.get(substitute, 0)
                weight = prior * availability.get(substitute, 1)
                unpaid -= min(prior, weight)
                if points.get(substitute) == points.get(text):
                    same_points += weight
                else:
                    other_points += weight
            self.payout_weights[index] = max(unpaid, _UNFORESEEN_WORD_PROBABILITY), same_points, other_points

    def compute_found_odds(self, payout_odds: Floats) -> dict[str, float]:
        """Return the odds that a mistrace found each word if it is valid, without its own evidence.

        `payout_odds` are the posteriors of a distortion with each payout, divided by `payout_weights`.
        """
        odds: dict[str, float] = defaultdict(float)
        stray_odds = 0.0
        for attempt, substitutes, (_, same_odds, other_odds) in zip(
            self._attempts, self._substitutes, payout_odds.tolist(), strict=True
        ):
            own_points = self._points.get(attempt.word.text)
            for text, probability in substitutes.items():
                pair_odds = probability * (same_odds if self._points.get(text) == own_points else other_odds)
                posterior = pair_odds * self._validity.get(text, 0) * self._availability.get(text, 1)
                odds[text] += pair_odds / max(1 - posterior, _MIN_REMAINDER)
            if attempt.is_stray:
                stray_odds += other_odds * _STRAY_WORD_PROBABILITY / len(self._validity)
        return {attempt.word.text: odds[attempt.word.text] + stray_odds for attempt in self._attempts}


def _may_submit_previous_word(attempt: Attempt, previous: Attempt) -> bool:
    """A game that misses a lift or a press of Submit keeps the selection, which the next gesture submits."""
    return previous.ends_with_tap or previous.may_have_missed_board or attempt.idle_s < _MAX_MISSED_LIFT_S


@lru_cache(maxsize=2048)
def _list_joined_parts(previous_text: str, text: str) -> dict[str, float]:
    """Return what a gesture may spell if the lift before it is missed, with the probability of each.

    That is a part of `text`; or `previous_text`, which may have lost a letter, and one or two of `text`.
    """
    starts = [previous_text, *map("".join, combinations(previous_text, len(previous_text) - 1))]
    ends = [*text, *map("".join, combinations(text, 2))]
    return dict.fromkeys(map("".join, product(starts, ends)), _JOINED_WORD_PROBABILITY) | list_parts(text)


@lru_cache(maxsize=2048)
def list_parts(text: str) -> dict[str, float]:
    """Return the subsequences of `text`, with the probability that a distorted gesture spells each."""
    length = len(text)
    parts: dict[str, float] = {}
    min_length = SHORTEST_EVER if length <= _MAX_FREE_LENGTH else length - 2
    for part_length in range(min_length, length):
        subsequences = ["".join(letters) for letters in combinations(text, part_length)]
        probability = _FURTHER_OMISSION_PROBABILITY ** (length - part_length - 1) / len(subsequences)
        parts |= dict.fromkeys(subsequences, (1 - _FURTHER_OMISSION_PROBABILITY) * probability)
    # A game ignores a tile that is not adjacent to the last, so one omission often cuts off the rest.
    for part_length in range(SHORTEST_EVER, length):
        for part in (text[:part_length], text[-part_length:]):
            parts[part] = max(parts.get(part, 0), _FURTHER_OMISSION_PROBABILITY / length)
    return parts
