"""Packs words that share no cell into a board with little or no room to spare.

Only their lengths matter. The search always covers the most hemmed-in cell next, so that no gap is
left behind, and backs up as soon as the words left can't fill the regions left.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.board.grid import Cell, Path
from bot.games.puzzles.canvas import Cells, Course, Effort, as_set, members

# Winding shapes are legion. After this many, a different length is the better thing to try.
_SHAPES_PER_LENGTH = 4


class _Packing(NamedTuple):
    free: Cells
    lengths: tuple[int, ...]
    paths: tuple[Path, ...]


def pack(
    usable: Cells, courses: Sequence[Course], words: Sequence[str], rng: random.Random, effort: Effort
) -> dict[str, Path]:
    """The fullest layout found."""
    packer = _Packer(courses, rng, effort)
    best = _Packing(usable, tuple(map(len, words)), ())
    stack = [iter([best])]
    while stack and best.lengths and effort.spend():
        if (packing := next(stack[-1], None)) is None:
            stack.pop()
        else:
            best = max(best, packing, key=lambda packing: len(packing.paths))
            stack.append(packer.continuations(packing))
    waiting = rng.sample(words, len(words))
    layout = {}
    for path in best.paths:
        word = next(word for word in waiting if len(word) == len(path))
        waiting.remove(word)
        layout[word] = path
    return layout


class _Packer:
    def __init__(self, courses: Sequence[Course], rng: random.Random, effort: Effort) -> None:
        self._courses = list(courses)
        self._rng = rng
        self._effort = effort

    def continuations(self, packing: _Packing) -> Iterator[_Packing]:
        """Each way to deal with the next cell: cover it with a word, or else leave it to a filler letter."""
        free, lengths, paths = packing
        if self._most_covered(free, lengths) < sum(lengths):
            return
        anchor = self._anchor(free)
        # Short words are the best at closing gaps, so they tend to be kept for last.
        for length in sorted(set(lengths), key=lambda length: -length * self._rng.uniform(0.4, 1)):
            index = lengths.index(length)
            for course in self._rng.sample(self._courses, len(self._courses)):
                for path in islice(self._through(anchor, length, course, free), _SHAPES_PER_LENGTH):
                    rest = lengths[:index] + lengths[index + 1 :]
                    yield _Packing(free & ~as_set(path), rest, (*paths, path))
        yield _Packing(free & ~(1 << anchor), lengths, paths)

    def _anchor(self, free: Cells) -> Cell:
        cells = members(free)[::-1]
        self._effort.spend(len(cells) // 2)
        if len(self._courses) > 1:
            return cells[0]
        return min(cells, key=lambda cell: min((self._courses[0].after[cell] & free).bit_count(), 2))

    def _through(self, anchor: Cell, length: int, course: Course, free: Cells) -> Iterator[Path]:
        """Paths that hold the anchor, those that start there first."""
        for lead in range(length):
            if len(self._courses) > 1 and 0 < lead < length - 1:
                continue  # Nothing is free before the anchor, so a straight line can only start or end there.
            for head in self._arms((anchor,), lead + 1, course, free & ~(1 << anchor), backwards=True):
                yield from self._arms(head[::-1], length, course, free & ~as_set(head), backwards=False)

    def _arms(self, path: Path, length: int, course: Course, free: Cells, backwards: bool) -> Iterator[Path]:
        """`path` made longer, hugging what is already filled."""
        if len(path) == length:
            yield path
        elif self._effort.spend(6):
            onward = members(free & (course.before(1 << path[-1]) if backwards else course.after[path[-1]]))
            onward.sort(key=lambda cell: (course.after[cell] & free).bit_count() + 1.5 * self._rng.random())
            for cell in onward:
                yield from self._arms((*path, cell), length, course, free & ~(1 << cell), backwards)

    def _most_covered(self, free: Cells, lengths: Sequence[int]) -> int:
        """No more cells than this can be covered: each region takes some of the lengths, whole."""
        sums = 1
        for length in lengths:
            sums |= sums << length
        covered = 0
        while free:
            region, grown = 0, free & -free
            while grown != region:
                region = grown
                self._effort.spend(3)
                for course in self._courses:
                    grown |= (course.before(grown) | course.beyond(grown)) & free
            covered += (sums & (2 << region.bit_count()) - 1).bit_length() - 1
            free &= ~region
        return covered
