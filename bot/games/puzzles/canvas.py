"""A puzzle in the making, and where one more word can go on it.

Sets of cells are integers with one bit per cell, so that a word is tried everywhere at once.
"""

import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from bot.board.grid import Adjacency, Board, Cell, Path

Cells = int
"""A set of cells: bit n stands for cell n."""

# A search for one path that has taken this many steps is lost in a pocket too small for the word.
_MAX_STEPS_PER_PATH = 300


def as_set(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in cells)


def members(cells: Cells) -> list[Cell]:
    found = []
    while cells:
        found.append(cells.bit_length() - 1)
        cells ^= 1 << found[-1]
    return found


class Course:
    """The steps open to one word: all those of a winding path, or the single one of a straight line."""

    def __init__(self, frame: Board, steps: Iterable[tuple[int, int]]) -> None:
        self.after: list[Cells] = [0] * len(frame.tiles)
        self.steps = tuple(steps)
        self._shifts: list[tuple[int, Cells]] = []
        for down, right in self.steps:
            offset = down * frame.cols + right
            sources = [cell for cell in range(len(frame.tiles)) if frame.step(cell, down, right) is not None]
            self._shifts.append((offset, as_set(sources)))
            for cell in sources:
                self.after[cell] |= 1 << cell + offset

    @classmethod
    def all_on(
        cls, frame: Board, adjacency: Adjacency, forwards: int = 0, diagonals: bool = True
    ) -> list[Self]:
        """Straight lines run only down or rightwards if `forwards` is 1, or down or leftwards if -1."""
        steps = [step for step in adjacency.steps if diagonals or 0 in step]
        if adjacency is not Adjacency.STRAIGHT:
            return [cls(frame, steps)]
        ahead = [(down, right) for down, right in steps if not forwards or (forwards * right, down) > (0, 0)]
        return [cls(frame, [step]) for step in ahead]

    def before(self, cells: Cells) -> Cells:
        """The cells from which one step reaches any of these."""
        found = 0
        for offset, sources in self._shifts:
            found |= (cells >> offset if offset > 0 else cells << -offset) & sources
        return found

    def beyond(self, cells: Cells) -> Cells:
        """The cells that one step reaches from any of these."""
        found = 0
        for offset, sources in self._shifts:
            found |= (cells & sources) << offset if offset > 0 else (cells & sources) >> -offset
        return found


class Effort:
    """What is left of a search's allowance. It counts steps, not seconds, so that a seed has one outcome."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> bool:
        """Whether any is left after this."""
        self.steps -= steps
        return self.steps > 0


class Canvas:
    """Words laid on the `usable` cells. With `overlap`, two words may share a cell for the same letter."""

    def __init__(self, usable: Cells, courses: list[Course], overlap: bool, effort: Effort) -> None:
        self.paths: dict[str, Path] = {}
        self.free = usable
        self._usable = usable
        self._courses = courses
        self._overlap = overlap
        self._effort = effort
        self._holding: dict[str, Cells] = {}

    def reset(self, paths: Mapping[str, Path]) -> None:
        self.paths, self.free, self._holding = {}, self._usable, {}
        for word, path in paths.items():
            self.lay(word, path)

    def lay(self, word: str, path: Path) -> None:
        self.paths[word] = path
        self._effort.spend(len(path) // 2)
        for letter, cell in zip(word, path, strict=True):
            self.free &= ~(1 << cell)
            if self._overlap:
                self._holding[letter] = self._holding.get(letter, 0) | 1 << cell

    def has_room_for(self, word: str) -> bool:
        """False only if the word certainly has no place."""
        return any(self._options(word, course, 0) for course in self._courses)

    def place_for(self, word: str, rng: random.Random, shared: int) -> Path | None:
        """A random place that shares at least `shared` cells with other words, or else as many as it can."""
        options = [(course, self._options(word, course, shared)) for course in self._courses]
        rng.shuffle(options)
        for count in reversed(range(max(len(layers) for _, layers in options))):
            for course, layers in options:
                if count < len(layers) and (path := self._walk(course, layers, count, rng)):
                    return path
        return None

    def _options(self, word: str, course: Course, shared: int) -> list[list[Cells]]:
        """Entry [k][i] is where letter i can go if the word is to share k cells from that letter on.

        A path that crosses itself counts too, so this is a bound, which `_walk` makes exact.
        """
        layers: list[list[Cells]] = []
        fewer: list[Cells] = []  # For one shared cell less: the cells from which each letter's tail fits.
        for count in range(shared + 1):
            tail = -1 if count == 0 else 0
            places, tails = [], []
            for index, letter in enumerate(reversed(word)):
                tails.append(tail)
                held = self._holding.get(letter, 0)
                places.append(self.free & tail | held & (fewer[index] if count else tail))
                tail = course.before(places[-1]) if places[-1] else 0
            self._effort.spend(len(word) * (3 if len(self._courses) == 1 else 1))
            if not places[-1]:
                break
            layers.append(places[::-1])
            fewer = tails
        return layers

    def _walk(
        self, course: Course, layers: list[list[Cells]], shared: int, rng: random.Random
    ) -> Path | None:
        length = len(layers[0])
        effort = Effort(_MAX_STEPS_PER_PATH + length)

        def extend(path: Path, used: Cells, owed: int) -> Iterator[Path]:
            if len(path) == length:
                yield path
                return
            choices = members(layers[owed][len(path)] & ~used & (course.after[path[-1]] if path else -1))
            self._effort.spend(3 + len(choices) // 3)
            rng.shuffle(choices)
            for cell in choices:
                if not effort.spend():
                    return
                still_owed = owed if self.free >> cell & 1 else max(owed - 1, 0)
                yield from extend((*path, cell), used | 1 << cell, still_owed)

        return next(extend((), 0, shared), None)
