"""The score and the word counter over a round."""

from collections.abc import Callable, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from bot.play.events import HudSampled
from bot.vision.hud.values import Hud, Number

_READABLE_TIMEOUT_S = 4.0


class Totals(NamedTuple):
    """The word counter and the score in one frame."""

    started_s: float
    ended_s: float
    words: int | None
    points: int | None


class Scoreboard:
    """Keeps every number of every frame, because which is the score may become clear only later.

    `has_score` is true once the score has risen or has a label. `score` is then its last value.
    `total_reached_s` is when a number such as "15 / 15" was first displayed.
    """

    def __init__(self) -> None:
        self.score: int | None = None
        self.has_score = self.is_labelled = self.has_bonus_words = False
        self.last_gain_s, self.total_reached_s = -inf, inf
        self._samples: list[HudSampled] = []
        self._last_read_s = -inf
        self._initial_values: dict[int, int] = {}  # By `Number.id`, as is the next.
        self._max_values: dict[int, int] = {}

    def update(self, sample: HudSampled) -> None:
        hud = sample.hud
        if self._samples and sample.captured_s <= self._samples[-1].captured_s:
            return
        self._samples.append(sample)
        self.has_bonus_words |= hud.has_bonus_words
        for number in hud.numbers:
            self._initial_values.setdefault(number.id, number.value)
        for number in filter(None, (hud.score, hud.words)):
            self._last_read_s = sample.captured_s
            self.is_labelled |= number.is_labelled
            if 0 < number.value == number.total:
                self.total_reached_s = min(self.total_reached_s, sample.captured_s)
            if number.value > self._max_values.get(number.id, self._initial_values[number.id]):
                self._max_values[number.id] = number.value
                self.last_gain_s = sample.captured_s
        if score := hud.score:
            self.has_score |= score.is_labelled or score.value > self._initial_values[score.id]
            if self.has_score:
                self.score = score.value

    @property
    def has_gained(self) -> bool:
        return self.last_gain_s > -inf

    @property
    def is_readable(self) -> bool:
        """Whether a recent frame had a score or a counter. True until the first frame has been read."""
        return not self._samples or self._samples[-1].captured_s < self._last_read_s + _READABLE_TIMEOUT_S

    @property
    def shows_all_found(self) -> bool:
        """Whether the last two frames have a counter at its total. Bonus words are not in that total."""
        counters = [sample.hud.words or sample.hud.score for sample in self._samples[-2:]]
        full_count = sum(counter is not None and 0 < counter.value == counter.total for counter in counters)
        return full_count == 2 and not self.has_bonus_words

    def get_initial_values(self, before_s: float) -> tuple[int, int]:
        """Return the counter and the score before `before_s`. One that was not displayed counts as 0."""
        totals = [total for total in self.list_totals() if total.started_s < before_s]
        words = next((total.words for total in totals if total.words is not None), 0)
        points = next((total.points for total in totals if total.points is not None), 0)
        return words, points

    def list_totals(self, since_s: float = -inf) -> list[Totals]:
        """Return the frames that show either number."""
        samples = [sample for sample in self._samples if sample.captured_s >= since_s]
        huds = [sample.hud for sample in samples]
        counts, scores = (_build_series(huds, attrgetter(role)) for role in ("words", "score"))
        return [
            Totals(sample.captured_s, sample.at_s, count, score)
            for sample, count, score in zip(samples, counts, scores, strict=True)
            if (count, score) != (None, None)
        ]


def _build_series(huds: Sequence[Hud], get_number: Callable[[Hud], Number | None]) -> list[int | None]:
    """Return the values of the number that has a role last, preceded by those of any that it replaced."""
    first_indices: dict[int, int] = {}
    last_indices: dict[int, int] = {}
    for index, hud in enumerate(huds):
        for number in hud.numbers:
            first_indices.setdefault(number.id, index)
            last_indices[number.id] = index

    def was_replaced_by(earlier: Number, later: Number) -> bool:
        return last_indices[earlier.id] < first_indices[later.id] and earlier.value <= later.value

    values: list[int | None] = []
    current: Number | None = None
    for hud in reversed(huds):
        chosen = get_number(hud)
        if chosen and (current is None or was_replaced_by(chosen, current)):
            current = chosen
        displayed = next((number for number in hud.numbers if current and number.id == current.id), None)
        current = displayed or current
        values.append(displayed.value if displayed else None)
    return values[::-1]
