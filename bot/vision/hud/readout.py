"""What one number has done in a round, and so how much it looks like a score, a word count or a clock."""

from dataclasses import replace

from bot.vision.hud.figures import Figure
from bot.vision.hud.gauge import Gauge
from bot.vision.hud.rating import LIKELY, NEVER, RatedNumber
from bot.vision.wording import Meaning

MOVING_MERIT = 2.5
_MOVES_TO_BE_SURE = 4
_LEAST_CERTAINTY = 0.93
_DOUBT_S = 1.5  # Longer than a pop-up takes to pass.
_TICK_SLACK_S, _LONGEST_TICK_S = 0.12, 3


class Readout:
    """`value` is what the last frame showed, or None. `follow` it again when it is found anew.

    A count of the words left is given as a count of those found.
    """

    def __init__(self, number: int, candidate: RatedNumber, gauge: Gauge, at_s: float) -> None:
        self.id = number
        self.candidate = candidate
        self.follow(candidate, gauge)
        self._left = candidate.figure.value if candidate.figure.meaning is Meaning.WORDS_LEFT else None
        self.first = self.last = self._before_last = self.count(candidate.figure.value)
        self.value: int | None = self.first
        self.rises = self.falls = self._ticks = 0
        self.read_s = self._changed_s = self._looked_s = at_s
        self._doubted_s: float | None = None

    def follow(self, candidate: RatedNumber, gauge: Gauge) -> None:
        self.gauge, self._figure, self.box = gauge, candidate.figure, candidate.figure.box
        self._place = gauge.place_of(candidate.figure)
        self.shown: Figure | None = candidate.figure
        """What was made out in the last frame, whether or not it is believed."""

    @property
    def total(self) -> int | None:
        total = self._figure.total if self._left is None else self._left
        return total if total and total >= self.last else None

    def count(self, shown: int) -> int:
        return shown if self._left is None else self._left - shown

    def take_reading(self, at_s: float) -> None:
        frame_s, self._looked_s, self.value = at_s - self._looked_s, at_s, None
        shown = self.gauge.figures[self._place]
        self.shown = shown = shown and self._as_mine(shown)
        self.box = shown.box if shown else self.box
        if shown is None or self._is_in_doubt(shown, at_s):
            return
        value = self.count(shown.value)
        if value != self.last:
            self.rises += value > self.last
            self.falls += value < self.last
            is_on_time = abs(self.last - value - (at_s - self._changed_s)) < frame_s + _TICK_SLACK_S
            self._ticks += 1 if is_on_time else -1 if self.falls > 1 else 0
            self._before_last, self._changed_s = self.last, at_s
        self.value, self.last, self.read_s, self._doubted_s = value, value, at_s, None

    def _as_mine(self, shown: Figure) -> Figure | None:
        if shown.certainty < (LIKELY if self.count(shown.value) == self.last else _LEAST_CERTAINTY):
            return None
        if shown.is_clock == self._figure.is_clock:
            return shown
        # A thin colon gets lost, and some clocks show only the seconds of their last minute.
        seconds = shown.value // 100 * 60 + shown.value % 100
        has_ticked = self._figure.is_clock and 0 <= self.last - seconds <= _LONGEST_TICK_S
        return replace(shown, value=seconds) if has_ticked else None

    def _is_in_doubt(self, shown: Figure, at_s: float) -> bool:
        """Whatever lies over a number can change it. What passes is in doubt, and what lasts is believed."""
        if (value := self.count(shown.value)) == self.last:
            return False
        if self.candidate.as_clock > NEVER and self.rises <= self.falls:
            is_odd = self.last - value > at_s - self._changed_s + _LONGEST_TICK_S or (
                self.falls > 0 and value > self.last
            )
            if self.falls and self.last - value == 1:
                return False  # Even if it has turned red.
        else:
            is_odd = value < self.last
            if self.rises > _MOVES_TO_BE_SURE and 0 < 5 * value < min(self.last, self._before_last):
                return True  # A digit is hidden.
        if not (is_odd or self.gauge.has_new_colours(shown)):
            return False
        self._doubted_s = at_s if self._doubted_s is None else self._doubted_s
        if at_s < self._doubted_s + _DOUBT_S:
            return True
        self.gauge.learn_colours()
        return False

    @property
    def has_moved(self) -> bool:
        return self.last != self.first

    @property
    def score_merit(self) -> float:
        # A count of words or a charging battery goes up by one at a time, and a score faster.
        gain = self.last - self.first
        return self.candidate.as_score + (self._rising if gain > self.rises else min(self._rising, 0.5))

    @property
    def words_merit(self) -> float:
        return self.candidate.as_words + self._rising

    @property
    def clock_merit(self) -> float:
        """Unless it is plainly a clock, a number must fall by one a second, as a count of tries does not."""
        merit = self.candidate.as_clock
        if self.rises > self.falls or merit == NEVER or self.first == self.last == 0:
            return NEVER
        ticks = self.falls - self.rises if merit > 0 or self.candidate.figure.is_clock else self._ticks - 1
        return max(merit, 0) + _evidence(ticks + self.candidate.figure.is_clock) if ticks > 0 else merit

    @property
    def _rising(self) -> float:
        return NEVER if self.falls > self.rises else _evidence(max(0, self.rises - 2 * self.falls))


def _evidence(moves: int) -> float:
    """A number that keeps moving the right way outranks one that only looks right."""
    return MOVING_MERIT * min(moves, _MOVES_TO_BE_SURE)
