"""Reads the player's score, the count of words and the round's clock from the screen round the board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import dist, inf
from operator import attrgetter

from bot.pixels import Pixels, Point
from bot.vision.hud.gauge import Gauge
from bot.vision.hud.rating import LABELLED, NEVER, RatedNumber, classify_numbers
from bot.vision.hud.readout import MOVING_MERIT, Readout
from bot.vision.hud.values import Hud, Number
from bot.vision.reading import Layout
from bot.vision.screen_text import Rect, read_screen
from bot.vision.text import Line
from bot.vision.wording import BONUS_WORDS, Meaning, is_alike, plain, says

# The best number is believed unless one this close to it in merit shows another value.
_MARGIN, _CLOCK_MARGIN = 0.7, 1.4
_MOST_FOLLOWED = 4  # New numbers from one search, for each of the three roles.
# A readout may slide in late, or be hidden at first. A search takes a tenth of a second, so they thin out.
_FIRST_GAP_S, _LONGEST_GAP_S = 0.6, 30.0
_SEARCHES_FOR_MORE = 4  # Once a number has risen: many games have no clock, or no score.
_TIME_TO_MOVE_S = 2.0  # By then a score and a clock that have not changed may be the wrong numbers.
_LOST_S = 0.5
_IDS = count()  # Shared, since a round gets a new reader when the screen turns or the board grows.


class HudReader:
    """Finds the numbers of one round, then follows them. Give it frames in order."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._readouts: list[Readout] = []
        self._started_s = inf
        self._offset: Point = (0, 0)
        self._has_bonus_words = False
        self._searched_s = -inf
        self._searches = self._searches_for_lost = 0

    def read(self, pixels: Pixels, at_s: float = 0, offset: Point = (0, 0)) -> Hud:
        """`at_s` is the frame's time, and `offset` how far the board has moved from its layout."""
        self._started_s = min(self._started_s, at_s)
        step = offset[0] - self._offset[0], offset[1] - self._offset[1]
        self._offset = offset
        for gauge in {readout.gauge for readout in self._readouts}:
            gauge.update(pixels, at_s, step)
        for readout in self._readouts:
            readout.take_reading(at_s)
        self._readouts = [readout for readout in self._readouts if not _was_passing(readout, at_s)]
        if self._is_time_to_search(at_s):
            self._search(pixels, at_s)
        score, words, clock = self._chosen()
        numbers = {
            each: Number(each.id, each.value, each.total, each.candidate.figure.meaning is not None)
            for each in self._readouts
            if each.value is not None and each is not clock and _may_count(each)
        }
        return Hud(
            tuple(numbers.values()),
            numbers.get(score) if score else None,
            numbers.get(words) if words else None,
            clock.value if clock else None,
            self._has_bonus_words,
        )

    def list_boxes(self) -> list[Rect]:
        """Return where the last frame showed the score, the counter and the clock, and their labels.

        A number with no known label is omitted until it has moved, since it may be part of other text.
        """
        boxes: list[Rect] = []
        for readout in filter(None, self._chosen()):
            if (figure := readout.shown) and figure.meaning:
                boxes += filter(None, (figure.box, figure.label_box))
            elif figure and (figure.is_clock or readout.has_moved):
                boxes.append(figure.box)
        return boxes

    def _chosen(self) -> tuple[Readout | None, Readout | None, Readout | None]:
        """The readouts of the score, of the count of words and of the clock."""
        clock = _choose([(each.clock_merit, each) for each in self._readouts], _CLOCK_MARGIN)
        others = [each for each in self._readouts if each is not clock]
        score = _choose([(each.score_merit, each) for each in others])
        return score, _choose([(each.words_merit, each) for each in others]), clock

    def _is_time_to_search(self, at_s: float) -> bool:
        score, words, clock = chosen = self._chosen()
        idle_s = at_s - self._searched_s
        lost = [each for each in chosen if each and _is_lost(each, at_s)]
        if lost and idle_s >= min(_FIRST_GAP_S * 2 ** min(self._searches_for_lost, 6), _LONGEST_GAP_S):
            self._searches_for_lost += 1
            return True
        if idle_s < min(_FIRST_GAP_S * 3 ** min(self._searches - 1, 4), _LONGEST_GAP_S):
            return False
        if at_s < self._started_s + _TIME_TO_MOVE_S:
            return not (score and clock)
        has_risen = any(each and each.rises for each in (score, words))
        return not (has_risen and ((score and clock and clock.falls) or self._searches >= _SEARCHES_FOR_MORE))

    def _search(self, pixels: Pixels, at_s: float) -> None:
        self._searched_s, self._searches = at_s, self._searches + 1
        across, down = self._offset
        layout = replace(self._layout, centres=tuple((x + across, y + down) for x, y in self._layout.centres))
        lines = read_screen(pixels, layout)
        self._has_bonus_words |= any(says(plain(line.text), BONUS_WORDS) for line in lines)
        found = classify_numbers(pixels, lines)
        gauges: dict[Line, Gauge] = {}

        def gauge(candidate: RatedNumber) -> Gauge:
            if candidate.line not in gauges:
                gauges[candidate.line] = Gauge(pixels, candidate.line, candidate.figure.label_box)
            return gauges[candidate.line]

        for readout in (each for each in self._readouts if _is_lost(each, at_s)):
            same = [each for each in found if self._is_free(each) and _is_same_readout(readout, each)]
            if again := min(
                same, key=lambda each: dist(each.figure.box.middle, readout.box.middle), default=None
            ):
                readout.follow(again, gauge(again))
                readout.take_reading(at_s)
                self._searches_for_lost = 0
        found = [each for each in found if self._is_free(each, among_lost=True)]
        for merit in map(attrgetter, ("as_score", "as_words", "as_clock")):
            for candidate in sorted(found, key=merit, reverse=True)[:_MOST_FOLLOWED]:
                if merit(candidate) > NEVER and self._is_free(candidate, among_lost=True):
                    rated = _as_latecomer(candidate) if self._searches > 1 else candidate
                    self._readouts.append(Readout(next(_IDS), rated, gauge(candidate), at_s))

    def _is_free(self, candidate: RatedNumber, among_lost: bool = False) -> bool:
        """Whether no readout that is being read, or else none at all, is in this place."""
        boxes = (each.box for each in self._readouts if among_lost or each.shown)
        return not any(map(candidate.figure.box.overlaps, boxes))


def _is_lost(readout: Readout, at_s: float) -> bool:
    return not readout.shown and at_s > readout.read_s + _LOST_S


def _may_count(readout: Readout) -> bool:
    """A number that began at 0, or has risen, may be a score or a count whatever it looks like."""
    merit = max(readout.score_merit, readout.words_merit)
    return merit >= 0 or (merit > NEVER and (readout.first == 0 or readout.rises > 0))


def _was_passing(readout: Readout, at_s: float) -> bool:
    """Whether this was only a pop-up, whose strip is no longer worth reading."""
    merit = max(readout.score_merit, readout.words_merit, readout.clock_merit)
    return at_s > readout.read_s + _TIME_TO_MOVE_S and merit < 0


def _is_same_readout(readout: Readout, candidate: RatedNumber) -> bool:
    old, new = readout.candidate.figure, candidate.figure
    is_of_a_kind = old.is_clock == new.is_clock and (old.total is None) == (new.total is None)
    has_fallen = readout.rises and readout.count(new.value) < readout.last
    if has_fallen or not is_of_a_kind or not 0.75 < new.box.height / old.box.height < 1.33:
        return False
    if old.meaning:
        return new.meaning is old.meaning and is_alike(old.context, new.context)
    # A bare number can be told only by its column and its value.
    across, down = new.box.gaps(readout.box)
    goes_on = old.is_clock or 0 <= new.value - readout.last <= readout.rises * (readout.last + 10)
    return across < 0 and (down < 0 or (goes_on and not new.meaning and is_alike(old.label, new.label)))


def _as_latecomer(candidate: RatedNumber) -> RatedNumber:
    """Once play has begun, a new number is likely to be a pop-up. It must rise twice to be believed."""
    figure = candidate.figure
    is_named = candidate.as_score >= LABELLED and not figure.is_label_after
    if figure.meaning is Meaning.WORDS_LEFT:
        return replace(candidate, as_words=NEVER)  # How many were left at the start is not known.
    if figure.value == 0:
        candidate = replace(candidate, as_words=min(candidate.as_words, -1))
    if is_named or figure.total:
        return candidate
    if figure.value == 0:
        return replace(candidate, as_score=min(candidate.as_score, -0.4))
    return replace(candidate, as_score=min(candidate.as_score, -1.5 * MOVING_MERIT))


def _choose(ranked: Sequence[tuple[float, Readout]], margin: float = _MARGIN) -> Readout | None:
    best, readout = max(ranked, key=lambda entry: entry[0], default=(NEVER, None))
    if readout is None or best < 0:
        return None
    # While the best has never changed, any rival that is believable and does change casts doubt on it.
    disputed = any(
        rival.last != readout.last
        and rival.value is not None
        and (merit > best - margin or (merit > 0 and rival.has_moved > readout.has_moved))
        for merit, rival in ranked
    )
    return None if disputed else readout
