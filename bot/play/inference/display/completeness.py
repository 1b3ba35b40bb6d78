"""The prior that a game's numbers omit some accepted words, so that no gain does not mean no acceptance."""

from typing import NamedTuple

_CERTAIN = 1.0
_PRIOR_WITH_ONE_NUMBER = 0.02
_PRIOR_WITH_CORROBORATION = 0.0002
_MIN_DISPLAYED_BONUS_WORD_COUNT = 2


class DisplayFacts(NamedTuple):
    """`is_corroborated` if the game is known, or has both a score and a counter.

    `disagreement_probability` is that of each number omitting words which the other includes.
    `displayed_bonus_word_count` counts the words that raised a number and belong in no answer slot.
    """

    has_bonus_words: bool
    is_corroborated: bool
    disagreement_probability: float
    displayed_bonus_word_count: int


def choose_incomplete_prior(facts: DisplayFacts) -> float:
    """Where a game has bonus words, its numbers usually count either those or its answers."""
    if facts.displayed_bonus_word_count >= _MIN_DISPLAYED_BONUS_WORD_COUNT:
        return _PRIOR_WITH_ONE_NUMBER  # The slots show the answers.
    if facts.has_bonus_words:
        return _CERTAIN
    prior = _PRIOR_WITH_CORROBORATION if facts.is_corroborated else _PRIOR_WITH_ONE_NUMBER
    return max(prior, facts.disagreement_probability / 2)
