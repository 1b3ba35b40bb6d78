"""The scoring that fits what a game has paid."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.profile import Profile
from bot.games.rules import Rules
from bot.games.scoring import Scorer, Scoring
from bot.play.inference.arrays import Floats

# A scoring is confirmed once it has predicted this many deltas beyond those that it was fitted to.
_PREDICTIONS_TO_CONFIRM = 2
_DELTAS_PER_OUTLIER = 11
_USUAL_LETTER_VALUES = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}


class ScoreDelta(NamedTuple):
    """Words that are known to have landed, and what the score gained for them together."""

    texts: tuple[str, ...]
    points: int


@dataclass(frozen=True, slots=True)
class ScoringFit:
    """`confirmed_points` are those that are certain, by word, and `estimates` the best guess for every word.

    `profile` has the scoring that was confirmed, if any. `is_disproved` is about the game's own profile.
    """

    confirmed_points: Mapping[str, int]
    estimates: Mapping[str, float]
    profile: Profile | None = None
    is_disproved: bool = False
    description: str = ""


class _Formula(NamedTuple):
    """points = `fixed` + `terms` · weights. There is a row for each word, and a weight for each key."""

    fixed: Floats
    terms: Floats
    keys: Sequence[int] | Sequence[str]
    guess: Floats
    state: Callable[[dict], tuple[Profile, str]]  # type: ignore[type-arg]


class ScoringModel:
    """Fits the profile's scoring to the deltas, and if that fails, each of the usual formulas.

    `words` has each with its board. If the profile `is_a_guess`, badges and printed values are taken to
    count until the deltas show otherwise.
    """

    def __init__(self, words: Mapping[Word, Board], rules: Rules, is_a_guess: bool = False) -> None:
        self._words, self._boards, self._rules, self._is_a_guess = list(words), words, rules, is_a_guess
        self._rows = {word.text: row for row, word in enumerate(words)}
        self._scores = np.array([word.score for word in words], np.float64)

    def fit(self, deltas: Iterable[ScoreDelta]) -> ScoringFit:
        deltas = [each for each in deltas if all(text in self._rows for text in each.texts)]
        rows = [[self._rows[text] for text in delta.texts] for delta in deltas]
        paid = np.array([delta.points for delta in deltas], np.float64)
        wrong = _sums(self._scores, rows) != paid
        best = self._as_profile(deltas, wrong)
        if not wrong.any():
            return best
        fewest = int(wrong.sum())
        outliers = round(len(deltas) / _DELTAS_PER_OUTLIER)
        for formula in self._formulas:
            for dropped, fit in enumerate(self._fits(formula, rows, paid, min(outliers, fewest - 1))):
                if fit:
                    best, fewest = fit, dropped
        # Until a formula is confirmed, one that ignores badges may fit by chance.
        is_exact = fewest <= outliers and (best.confirmed_points or (self._boosts == 1).all())
        return best if is_exact else self._roughly(deltas, rows, paid)

    def _as_profile(self, deltas: Sequence[ScoreDelta], wrong: NDArray[np.bool_]) -> ScoringFit:
        """Games differ most for the longest words, so the profile holds only between the lengths paid."""
        right = list(compress(deltas, ~wrong))
        estimates = {word.text: float(word.score) for word in self._words}
        if len(right) <= _PREDICTIONS_TO_CONFIRM:
            boosts = self._boosts if self._is_a_guess else 1
            return ScoringFit({}, dict(zip(self._rows, (self._scores * boosts).tolist(), strict=True)))
        paid = {len(text) for delta in right for text in delta.texts}
        mispaid = {len(text) for delta in compress(deltas, wrong) for text in delta.texts}
        lengths = paid | (set(range(min(paid), max(paid))) - mispaid)
        confirmed = {word.text: word.score for word in self._words if len(word.text) in lengths}
        profile = self._rules.profile
        table = {len(text): points for text, points in confirmed.items()}
        description = "points by letter values" if profile.scoring.tile_values else _by_length(table)
        return ScoringFit(confirmed, estimates, profile, description=description)

    def _fits(
        self, formula: _Formula, rows: list[list[int]], paid: Floats, outliers: int
    ) -> Iterable[ScoringFit | None]:
        """A fit or None for each number of deltas left out, until one is exact."""
        known, owed = _sums(formula.terms, rows), paid - _sums(formula.fixed, rows)
        for _ in range(outliers + 1):
            inverse = np.asarray(np.linalg.pinv(known), np.float64)
            expected = (known @ formula.guess).sum()
            guess = formula.guess * (owed.sum() / expected if expected else 1)
            weights = guess + inverse @ (owed - known @ guess)
            errors = np.abs(known @ weights - owed)
            if errors.max() < 1e-6:
                yield self._exactly(formula._replace(guess=guess), weights, known, inverse)
                return
            yield None
            known, owed = np.delete(known, errors.argmax(), 0), np.delete(owed, errors.argmax())

    def _exactly(
        self, formula: _Formula, weights: Floats, known: Floats, inverse: Floats
    ) -> ScoringFit | None:
        """A weight is settled if it lies in the span of the deltas.

        Confirmed points must lie in that of the deltas which others bear out, since one may be a mistrace's.
        For the same reason, other words are estimated at no less than `formula.guess`. Otherwise one low
        delta would postpone all words of its kind, and with them the deltas that could correct it.
        """
        points, projection = formula.fixed + formula.terms @ weights, inverse @ known
        borne_out = known[(known @ inverse).diagonal() < 1 - 1e-6]
        is_settled, is_certain = (
            np.abs(formula.terms @ span - formula.terms).max(axis=1) < 1e-6
            for span in (projection, np.linalg.pinv(borne_out) @ borne_out)
        )
        settled = {
            key: round(float(weight), 3)
            for key, weight, share in zip(formula.keys, weights, projection.diagonal(), strict=True)
            if share > 1 - 1e-6
        }
        whole = np.abs(points - points.round()) < 1e-6
        if min(settled.values(), default=0) < 0 or not (whole & (points > 0))[is_settled].all():
            return None
        points = np.where(
            is_certain, points, np.maximum(points, formula.fixed + formula.terms @ formula.guess)
        )
        estimates = dict(zip(self._rows, np.maximum(points, 1).tolist(), strict=True))
        if len(known) - round(projection.trace()) < _PREDICTIONS_TO_CONFIRM or not settled:
            return ScoringFit({}, estimates, is_disproved=True)
        confirmed = {text: round(estimates[text]) for text, row in self._rows.items() if is_certain[row]}
        profile, description = formula.state(settled)
        return ScoringFit(confirmed, estimates, profile, True, description)

    def _roughly(self, deltas: Sequence[ScoreDelta], rows: list[list[int]], paid: Floats) -> ScoringFit:
        by_length = self._formulas[0]
        fits = []
        for terms in (by_length.terms * self._boosts[:, None], by_length.terms):
            known = _sums(terms, rows)
            guess = by_length.guess * paid.sum() / max((known @ by_length.guess).sum(), 1)
            weights = guess + np.linalg.pinv(known) @ (paid - known @ guess)
            fits.append((np.abs(known @ weights - paid).sum().round(3), terms @ weights))
        _, points = min(fits, key=lambda fit: fit[0])
        estimates = dict(zip(self._rows, np.maximum(points, 1).tolist(), strict=True))
        estimates |= {texts[0]: float(points) for texts, points in deltas if len(texts) == 1}
        return ScoringFit({}, estimates, is_disproved=True, description="points that follow no usual formula")

    def _tile_sums(self, values: Mapping[str, int]) -> Floats:
        boards = {id(board): board for board in self._boards.values()}
        scorers = {key: Scorer(board, Scoring(), values) for key, board in boards.items()}
        return np.array([scorers[id(on)].score(w.text, w.path) for w, on in self._boards.items()], np.float64)

    @cached_property
    def _boosts(self) -> Floats:
        """How many times more each word is worth for its badges and printed values."""
        return np.maximum(self._tile_sums({}) / [len(word.text) for word in self._words], 1)

    @cached_property
    def _formulas(self) -> list[_Formula]:
        """The simplest first."""
        words, profile, language = self._words, self._rules.profile, self._rules.language
        lengths = sorted({len(word.text) for word in words})
        by_length = np.array([[len(word.text) == n for n in lengths] for word in words], np.float64)
        usual = {letter: value for value, letters in _USUAL_LETTER_VALUES.items() for letter in letters}
        values = profile.values_in(language) or usual
        tile_sums = self._tile_sums(values)
        letters = sorted({letter for word in words for letter in word.text})
        by_letter = np.array([[word.text.count(letter) for letter in letters] for word in words], np.float64)
        nothing = np.zeros(len(words))

        def state(description: str, values: Mapping[str, float], scoring: Scoring) -> tuple[Profile, str]:
            faces = defaultdict(list)
            for letter, value in sorted(values.items()):
                faces[round(value)].append(letter.upper())
            table = {value: " ".join(group) for value, group in sorted(faces.items())}
            tables = profile.letter_values | {language: table} if values else profile.letter_values
            learned = structs.replace(
                profile, scoring=scoring, letter_values=tables, with_printed_values=None
            )
            return learned, description

        def plain_table(table: dict[int, float]) -> tuple[Profile, str]:
            points = _whole(table)
            return state(
                _by_length(points), {}, Scoring(False, length_bonus={1: points[min(points)]} | points)
            )

        def with_bonus(table: dict[int, float]) -> tuple[Profile, str]:
            extra = f", plus {_by_length(_whole(table))}" if any(table.values()) else ""
            return state(f"points by letter values{extra}", values, Scoring(length_bonus=_whole(table)))

        def with_factor(table: dict[int, float]) -> tuple[Profile, str]:
            return state("points by letter values and length", values, Scoring(length_factor=table))

        def own_values(table: dict[str, float]) -> tuple[Profile, str]:
            return state("points by its own letter values", usual | table, Scoring())

        mean_scores = (self._scores @ by_length) / by_length.sum(axis=0)
        return [
            _Formula(nothing, by_length, lengths, np.maximum(mean_scores, 1), plain_table),
            _Formula(tile_sums, by_length, lengths, np.zeros(len(lengths)), with_bonus),
            _Formula(nothing, by_length * tile_sums[:, None], lengths, np.ones(len(lengths)), with_factor),
            _Formula(nothing, by_letter, letters, np.array([usual.get(x, 1.0) for x in letters]), own_values),
        ]


def _sums(values: Floats, rows: list[list[int]]) -> Floats:
    return np.array([values[chosen].sum(axis=0) for chosen in rows], np.float64)


def _whole(table: Mapping[int, float]) -> dict[int, int]:
    return {length: round(points) for length, points in table.items()}


def _by_length(table: Mapping[int, int]) -> str:
    return "points by length " + " ".join(f"{length}:{points}" for length, points in sorted(table.items()))
