"""The shortest word and the kinds of word that a game takes, by which words have landed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, inf, log
from typing import NamedTuple

from bot.board.word import Word

SHORTEST_EVER = 2
_PRIOR_WORDS = 6
_MIN_INFORMATIVE_RATIO = 1.2
_MIN_POSSIBLY_VALID_PROBABILITY = 0.2
_MIN_PROVING_RATIO = 200
_CHANCES_BY_RANK = {1500: 0.995, 6000: 0.99, inf: 0.985}
_UNRANKED_CHANCE = 0.98
# A game that takes half of one kind of word takes fewer still of the next rarer kind.
_RARER_EXPONENT = 1.5
# However likely a word is, its miss is no stronger evidence against its length than this.
_MOST_TELLING_CHANCE = 0.7
_LENGTH_RULED_OUT = 0.02
_ALLOWED_LENGTH, _SHORTER_LENGTH, _TWO_LETTERS = 0.95, 0.7, 0.2


@dataclass(frozen=True, slots=True)
class Acceptance:
    """`chances` that the game takes each word; 0 for a length that is ruled out.

    `shortest` is set once a word of that length has landed, and all shorter ones are ruled out.
    """

    chances: Mapping[str, float]
    too_short: int
    shortest: int | None = None
    refuses_rare_words: bool = False
    surest: frozenset[str] = frozenset()
    """The everyday words; with none of those, all that are not doubtful."""


class Validity(NamedTuple):
    """The probability that a word is valid, and the likelihood of its evidence if so, relative to not."""

    posterior: float
    likelihood_ratio: float

    @property
    def is_informative(self) -> bool:
        return not 1 / _MIN_INFORMATIVE_RATIO < self.likelihood_ratio < _MIN_INFORMATIVE_RATIO


class _Kind(NamedTuple):
    """Words that games tend to take or refuse together. `chance` is what the word list says of them."""

    chance: float
    is_plural: bool


def _usual_chance(word: Word, rank: int | None) -> float:
    if rank is None:
        return min(word.likelihood, _UNRANKED_CHANCE)
    return next(chance for last, chance in _CHANCES_BY_RANK.items() if rank < last)


class AcceptanceModel:
    """Words shorter than `min_length` are tried until their misses rule their length out.

    So are the others, unless `min_length` `is_stated`. `ranks` has the place of each everyday word, by how
    often it is used.
    """

    def __init__(
        self, words: Sequence[Word], ranks: Mapping[str, int], min_length: int, is_stated: bool = False
    ) -> None:
        texts = {word.text for word in words}
        self._min_length = min_length
        self._always_tried = min_length if is_stated else inf
        self._kinds = {
            word.text: _Kind(
                _usual_chance(word, ranks.get(word.text)),
                word.text.endswith("s") and word.text[:-1] in texts,
            )
            for word in words
        }
        self._lengths = sorted({len(text) for text in texts})
        self._surest = frozenset(
            texts & ranks.keys() or (word.text for word in words if not word.is_doubtful)
        )

    def fit(self, observations: Mapping[str, Validity]) -> Acceptance:
        """`observations` has the words that a signal bears on."""
        observations = {text: each for text, each in observations.items() if text in self._kinds}
        landed = {text: each.posterior for text, each in observations.items()}
        proven = {
            len(text) for text, each in observations.items() if each.likelihood_ratio > _MIN_PROVING_RATIO
        }
        in_range = range(min(proven, default=0), max(proven, default=-1) + 1)
        # A miss tells of the word's kind only if words of its length are taken.
        taken_lengths = in_range or {
            len(text) for text, chance in landed.items() if chance > _MIN_POSSIBLY_VALID_PROBABILITY
        }
        kinds = self._kind_chances(
            {text: each for text, each in landed.items() if len(text) in taken_lengths}
        )
        log_ratios = dict.fromkeys(self._lengths, 0.0)  # That a length is accepted, relative to not.
        for text, observation in observations.items() if proven else ():
            probability = min(kinds[self._kinds[text]], _MOST_TELLING_CHANCE)
            log_ratios[len(text)] += log(1 - probability + probability * observation.likelihood_ratio)
        lengths: dict[int, float] = {}
        for length in reversed(self._lengths):
            prior = self._length_prior(length)
            taken = prior * exp(min(log_ratios[length], log(_MIN_PROVING_RATIO)))
            lengths[length] = 1.0 if length in in_range else taken / (taken + 1 - prior)
            if length < in_range.start:  # A game that takes a length takes the next longer one too.
                lengths[length] = min(lengths[length], lengths.get(length + 1, 1.0))
        ruled_out = [n for n, chance in lengths.items() if chance < _LENGTH_RULED_OUT and n < in_range.start]
        too_short = max((n for n in ruled_out if n < self._always_tried), default=0)
        shares = self._length_shares(landed, kinds)
        chances = {
            text: kinds[kind] * lengths[len(text)] * shares[len(text)] * (len(text) > too_short)
            for text, kind in self._kinds.items()
        }
        result = Acceptance(chances, too_short, surest=self._surest)
        if proven and (too_short == in_range.start - 1 or in_range.start == SHORTEST_EVER):
            result = replace(result, shortest=in_range.start)
        rare = [
            chance / kind.chance for kind, chance in kinds.items() if kind.chance < 0.9 and not kind.is_plural
        ]
        return replace(result, refuses_rare_words=bool(rare) and max(rare) < 0.5)

    def _length_shares(self, landed: Mapping[str, float], kinds: Mapping[_Kind, float]) -> dict[int, float]:
        """A small word list has few long words. This is how each length has fared, beside its kinds."""
        taken, expected = (dict.fromkeys(self._lengths, float(_PRIOR_WORDS)) for _ in range(2))
        for text, chance in landed.items():
            taken[len(text)] += chance
            expected[len(text)] += kinds[self._kinds[text]]
        return {length: min(1.0, taken[length] / expected[length]) for length in self._lengths}

    def _length_prior(self, length: int) -> float:
        if length >= self._min_length:
            return _ALLOWED_LENGTH
        return _TWO_LETTERS if length == SHORTEST_EVER else _SHORTER_LENGTH

    def _kind_chances(self, landed: Mapping[str, float]) -> dict[_Kind, float]:
        """A kind with few words tried goes by how the likelier kinds have fared."""
        tried: Counter[_Kind] = Counter()
        taken: dict[_Kind, float] = defaultdict(float)
        for text, chance in landed.items():
            tried[self._kinds[text]] += 1
            taken[self._kinds[text]] += chance
        chances: dict[_Kind, float] = {}
        ceiling = 1.0
        for kind in sorted(set(self._kinds.values()), key=lambda kind: (-kind.chance, kind.is_plural)):
            prior = min(kind.chance, ceiling)
            chances[kind] = (taken[kind] + _PRIOR_WORDS * prior) / (tried[kind] + _PRIOR_WORDS)
            if not kind.is_plural:
                ceiling = chances[kind] ** _RARER_EXPONENT
        return chances
