"""Proposes the positions on a tile's rim where a badge may be."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.grid import Cell
from bot.pixels import Pixels
from bot.vision.attributes.colours import boldest_colour, distance_from
from bot.vision.attributes.outlines import BadgeShape, find_outlines
from bot.vision.attributes.patches import PATCH_PITCH_PX, Mask, Offset, Patches
from bot.vision.attributes.plain import NOVEL
from bot.vision.attributes.small_print import find_specks

_CORE_SIDE = 0.2  # A square with this side, in pitches, fits in any badge.
_CORE_SIDE_PX = int(_CORE_SIDE * PATCH_PITCH_PX) | 1
_SAME_POSITION = 0.7 * _CORE_SIDE
_MIN_SOLID_COVERAGE = 0.55  # Of that square: a filled badge covers this much, and bare text does not.
_MIN_OUTLINE_COVERAGE = 0.4  # Outlined badges cover 0.58 or more, even in photos.
_MIN_COVERAGE = 0.15  # Bare text covers this much.
_MIN_CLOSURE = 0.25  # Enough for an outline at a position where other tiles have badges.
_MAX_OUTLINES = 2  # A tile may have an ornament as well as a badge.
# The range of a badge's centre, in pitches. Games hang badges over a tile's top and left edges only.
_MIN_REACH = 0.24
_MIN_OFFSET = -0.53
_MAX_OFFSET = 0.47


class Candidate(NamedTuple):
    """A possible badge. `shape` and `closure` are those of its outline, if one was found."""

    centre: Offset
    shape: BadgeShape | None = None
    closure: float = 0


def is_near(centre: Offset, others: Sequence[Offset]) -> bool:
    return any(math.dist(centre, other) < _SAME_POSITION for other in others)


class Rim:
    """The area around one tile's letter. Only `foreground` pixels unlike the tile's face are considered."""

    def __init__(self, patches: Patches, cell: Cell, foreground: Mask) -> None:
        self._patches = patches
        self._patch = patches[cell]
        self._xs, self._ys = patches.xs, patches.ys
        foreground = foreground & (distance_from(self._patch.pixels, self._patch.face) > NOVEL)
        is_in_range = (
            (np.minimum(self._xs, self._ys) > _MIN_OFFSET)
            & (np.maximum(self._xs, self._ys) < _MAX_OFFSET)
            & (patches.reach > _MIN_REACH)
        )
        self._coverage = cv2.blur(foreground.astype(np.float32), (_CORE_SIDE_PX, _CORE_SIDE_PX)) * is_in_range
        self.is_empty = self._coverage.max() <= _MIN_COVERAGE

    def propose_outlines(self) -> Iterator[Candidate]:
        """Yield the most complete outlines of a badge's size."""
        outlines = find_outlines(self._patch, self._coverage > _MIN_OUTLINE_COVERAGE, _MIN_CLOSURE)
        for row, col, shape, closure in islice(outlines, _MAX_OUTLINES):
            yield Candidate((float(self._xs[row, col]), float(self._ys[row, col])), shape, closure)

    def propose_text_lines(self) -> Iterator[Candidate]:
        """Yield the centres of lines of small print: on the tile's face, or on a badge of any shape."""
        for light in (True, False):
            specks = find_specks(self._patch, light)[:, :2]
            while len(specks):
                is_in_line = (abs(specks - specks[0]) < (_CORE_SIDE, _CORE_SIDE / 4)).all(axis=1)
                x, y = specks[is_in_line].mean(axis=0).tolist()
                specks = specks[~is_in_line]
                if self.has_foreground_at((x, y)):
                    yield Candidate((x, y))

    def has_foreground_at(self, centre: Offset) -> bool:
        return self._get_coverage(centre) > _MIN_COVERAGE

    def is_filled_at(self, centre: Offset) -> bool:
        return self._get_coverage(centre) > _MIN_SOLID_COVERAGE

    def measure_colour(self, candidate: Candidate) -> tuple[Pixels, bool]:
        """Return the background colour of `candidate`, and whether it is filled rather than bare text."""
        if candidate.shape is None and not self.is_filled_at(candidate.centre):
            return self._patch.face, False
        core = self._patches.make_disc(candidate.centre, _CORE_SIDE / 2)
        return boldest_colour(self._patch.pixels[core]), True

    def _get_coverage(self, centre: Offset) -> float:
        col = np.abs(self._xs[0] - centre[0]).argmin()
        row = np.abs(self._ys[:, 0] - centre[1]).argmin()
        return float(self._coverage[row, col])
