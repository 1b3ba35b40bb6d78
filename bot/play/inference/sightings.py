"""What the game's own list says: a played word that appears in it, or a sought word that is struck out."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf
from operator import attrgetter

import numpy as np

from bot.play.events import WordsDisplayed
from bot.play.inference.arrays import Floats
from bot.play.inference.attempt import Attempt

_ECHO_DURATION_S = 0.3  # After the next word has begun.
_LISTING_LATENCY_S = 0.3
_MAX_MARKING_LATENCY_S = 3.0
_MAX_REJECTED_PROBABILITY = 0.05
_ASSUMED_FOUND_PROBABILITY = 0.9

# The probabilities that an accepted word is seen in the list, and that another word is, with their prior.
_RECALLS = (0.05, 0.15, 0.4, 0.7, 0.9, 0.98)
_LISTING_RATES = {
    **{(recall, 0.0002): 1.0 for recall in _RECALLS},  # A list of accepted words.
    **{(recall, 0.02): 0.1 for recall in _RECALLS},  # The same, and a few echoes that outlast their word.
    **{(recall, recall): 0.005 / recall**2 for recall in _RECALLS},  # Echoes, or a list of every try.
    **{(0.01, rate): 0.003 / rate for rate in _RECALLS},  # Messages that name a rejected word.
}
_RECALL, _FALSE_LISTING_RATE = np.array(list(_LISTING_RATES)).T
_PRIOR = np.array(list(_LISTING_RATES.values()))


class WordSightings:
    """`listed` has the texts that the game has displayed other than as an echo of the selection."""

    def __init__(self) -> None:
        self.listed: set[str] = set()
        self._marked: set[str] = set()
        self._event_count = 0
        self._last_captured_s = -inf

    @property
    def displayed_until_s(self) -> float:
        """An attempt that ended after this may yet be listed. It is infinite until a word has been."""
        return self._last_captured_s - _LISTING_LATENCY_S if self.listed else inf

    def update(self, events: Sequence[WordsDisplayed], attempts: Sequence[Attempt], until_s: float) -> None:
        """Process the new events up to `until_s`. Later frames may echo a word that `attempts` lacks."""
        while self._event_count < len(events) and (event := events[self._event_count]).at_s <= until_s:
            self._event_count += 1
            self._last_captured_s = event.captured_s
            started = attempts[: bisect_right(attempts, event.at_s, key=attrgetter("started_s"))]
            last_echoed = bisect_left(
                started, event.captured_s - _ECHO_DURATION_S, key=attrgetter("started_s")
            )
            echoes = [attempt.word.text for attempt in started[max(0, last_echoed - 1) :]]
            self.listed |= {
                text for text in event.added if not any(is_subsequence(text, echo) for echo in echoes)
            }
            # A word that changes before it is played, or long after, has merely moved with its list.
            since_s = event.captured_s - _MAX_MARKING_LATENCY_S
            recent = started[bisect_left(started, since_s, key=attrgetter("ended_s")) :]
            self.listed |= (event.marked - self._marked) & {attempt.word.text for attempt in recent}
            self._marked |= event.marked

    def list_absent_texts(self, attempts: Sequence[Attempt]) -> set[str]:
        """Return the unlisted words after which the list has grown, so that it had room for them."""
        first_indices = {attempt.word.text: index for index, attempt in reversed(list(enumerate(attempts)))}
        last_listed = max((first_indices.get(text, 0) for text in self.listed), default=0)
        unread = {attempt.word.text for attempt in attempts if attempt.ended_s > self.displayed_until_s}
        return {attempt.word.text for attempt in attempts[:last_listed]} - self.listed - unread


def compute_listing_likelihoods(is_listed: Floats, is_absent: Floats, found_probabilities: Floats) -> Floats:
    """Return each word's likelihood given that it was found, relative to not.

    The list's reliability is estimated from the other words. `found_probabilities` omit the list.
    """
    is_unknown = (1 - is_listed - is_absent)[:, None]
    if_found = np.outer(is_listed, _RECALL) + np.outer(is_absent, 1 - _RECALL) + is_unknown
    if_not = (
        np.outer(is_listed, _FALSE_LISTING_RATE) + np.outer(is_absent, 1 - _FALSE_LISTING_RATE) + is_unknown
    )
    # Doubts about many words usually have one cause, so only a clear rejection counts against the list.
    is_rejected = found_probabilities < _MAX_REJECTED_PROBABILITY
    found_probabilities = np.maximum(
        found_probabilities, np.where(is_rejected, 0, _ASSUMED_FOUND_PROBABILITY)
    )
    log_evidence = np.log(if_not + found_probabilities[:, None] * (if_found - if_not))
    log_weights = np.log(_PRIOR) + log_evidence.sum(axis=0) - log_evidence
    weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
    return np.asarray((weights * if_found).sum(axis=1) / (weights * if_not).sum(axis=1))


def is_subsequence(part: str, text: str) -> bool:
    letters = iter(text)
    return all(letter in letters for letter in part)
