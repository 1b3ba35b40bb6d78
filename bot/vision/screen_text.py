"""The text that a screen shows round its board."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from itertools import chain, islice
from math import inf
from typing import Any, NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.reading import Layout
from bot.vision.sampling import difference
from bot.vision.text import Line, find_boxes, read_boxes

_SEARCHED_PX = 560  # Lines are sought with the screen's shorter side scaled to this, as the next three are.
_MOST_SEARCHED_AREA = 260_000
_PLAIN_ROWS_PX, _PLAIN_COLUMNS_PX = 14, 40  # So much plain space is kept beside whatever is drawn.
_LEAST_TEXT_PX, _TALLEST_TEXT_PX = 8, 90
_LETTER_GAP_PX, _MOST_SKIPPED = 5, 10
_EDGE_LEVELS = 12
_BAR_LEVEL = 6  # How far the pixels of a letterbox's bar may stray from one colour.
# In heights of the text.
MARGIN = 0.25
_WIDEST_SPACE, _REACH = 1.6, 10


class Rect(NamedTuple):
    """A `Box` with its measures."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def gaps(self, other: Rect) -> tuple[float, float]:
        """Across and down. Each is negative where the two overlap."""
        across = max(self.left - other.right, other.left - self.right)
        return across, max(self.top - other.bottom, other.top - self.bottom)

    def overlaps(self, other: Rect) -> bool:
        return max(self.gaps(other)) < 0

    def joined(self, other: Rect) -> Rect:
        return Rect(*map(min, self[:2], other[:2], strict=True), *map(max, self[2:], other[2:], strict=True))

    def moved(self, across: float, down: float) -> Rect:
        return Rect(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def grown(self, across: float, down: float) -> Rect:
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def within(self, pixels: NDArray[Any]) -> Rect:
        """The whole pixels of it that are in the picture."""
        sides = pixels.shape[1::-1] * 2
        return Rect(*(min(max(0, round(edge)), side) for edge, side in zip(self, sides, strict=True)))

    def crop(self, pixels: Pixels) -> Pixels:
        left, top, right, bottom = map(int, self.within(pixels))
        return pixels[top:bottom, left:right]


@dataclass(frozen=True, slots=True)
class _Picture:
    """Pixels as a cache's key. They are taken out when used, so that the cache keeps only their hash."""

    key: tuple[int, ...]
    pixels: list[Pixels] = field(compare=False)

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        return cls((hash(pixels.tobytes()), *pixels.shape), [pixels])


def load_models() -> None:
    """Takes a sixth of a second, which the first reading otherwise does."""
    blank = np.zeros((16, 16, 3), np.uint8)
    find_boxes(blank)
    read_box(blank, Rect(0, 0, 16, 16))


def read_screen(pixels: Pixels, layout: Layout | None = None, widest: float = inf) -> list[Line]:
    """The lines, cut at wide gaps. One more than `widest` times as wide as it is high is given no text."""
    screen = screen_box(pixels)
    scale = min(_SEARCHED_PX / min(screen.width, screen.height), 3 * _SEARCHED_PX / max(pixels.shape))
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    small = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    if layout:
        Rect(*(edge * scale for edge in layout.box)).crop(small)[:] = np.median(small[::8, ::8], axis=(0, 1))
    lines, words = (
        [Rect(*(edge / scale for edge in box)) for box in found] for found in _find_text(_Picture.of(small))
    )
    inks: list[Rect] = []

    def is_new(box: Rect) -> bool:
        return not any(map(box.grown(-0.1 * box.width, -0.4 * box.height).overlaps, inks))

    # Ink followed from an icon would take in the line beside it, so the boxes most like a line go first.
    lines.sort(key=lambda box: box.height / box.width)
    for box in chain(lines, islice(filter(is_new, words), _MOST_SKIPPED)):
        if box.width < 1.5 * box.height:  # Round a piece of a word it may be too low for the rest.
            ink = ink_in(pixels, box)
            box = box.joined(ink.grown(0, MARGIN * ink.height))
        inks.extend(filter(is_new, _phrases(pixels, box, _REACH)))
    boxes = sorted(
        (ink.grown(MARGIN * ink.height, MARGIN * ink.height) for ink in inks), key=lambda box: box.top
    )
    return [
        read_box(pixels, box) if box.width <= widest * box.height else Line(box, "", 0, ()) for box in boxes
    ]


def read_box(pixels: Pixels, box: Rect) -> Line:
    """What a crop read as is remembered, since a display shows the same things again and again."""
    box = box.within(pixels)
    line = _read_crop(_Picture.of(box.crop(pixels)))
    return replace(line, box=box, places=tuple(place + box.left for place in line.places))


def ink_of(line: Line) -> Rect:
    """A line's box without its margin."""
    box = Rect(*line.box)
    margin = box.height * MARGIN / (1 + 2 * MARGIN)
    return box.grown(-margin, -margin)


def contrast_in(pixels: Pixels, box: Rect) -> int:
    crop = box.crop(pixels)
    return int((crop.max(axis=0).max(axis=0) - crop.min(axis=0).min(axis=0)).max()) if crop.size else 0


def ink_in(pixels: Pixels, box: Rect) -> Rect:
    return reduce(Rect.joined, _phrases(pixels, box) or [box])


@lru_cache(maxsize=8192)
def _read_crop(picture: _Picture) -> Line:
    crop = picture.pixels.pop()
    return read_boxes(crop, [(0, 0, crop.shape[1], len(crop))])[0]


@lru_cache(maxsize=256)
def _find_text(picture: _Picture) -> tuple[list[Rect], list[Rect]]:
    """The detector's time grows with the area, so the picture's plain stretches are cut out first."""
    small = picture.pixels.pop()
    greys = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), np.uint8)
    rows, cols = _busy_rows(greys, _PLAIN_ROWS_PX), _busy_rows(greys.T, _PLAIN_COLUMNS_PX)
    if min(len(rows), len(cols)) < _LEAST_TEXT_PX:
        return [], []
    lines = []
    for box in map(Rect._make, find_boxes(small[rows][:, cols], _MOST_SEARCHED_AREA)):
        margin = min(box.width, box.height) / 4  # It may reach across a cut.
        core = box.grown(-margin, -margin)
        left, right = np.interp(core[::2], range(len(cols)), cols).tolist()
        top, bottom = np.interp(core[1::2], range(len(rows)), rows).tolist()
        lines.append(Rect(left, top, right, bottom).grown(margin, margin))
    # A tall box is a column of a list.
    return [line for line in lines if line.height < 2 * line.width], list(_lone_words(greys))


def _busy_rows(greys: Pixels, margin: int) -> NDArray[np.intp]:
    is_edge = np.abs(np.diff(greys.astype(np.int16), axis=0)).max(axis=1, initial=0) > _EDGE_LEVELS
    return np.flatnonzero(cv2.dilate(np.pad(is_edge, (0, 1)).astype(np.uint8), np.ones((2 * margin + 1, 1))))


def _lone_words(greys: Pixels) -> Iterator[Rect]:
    """Shapes with clear space round them, since the detector skips many a lone digit, tick or faint word."""
    edges = np.asarray(cv2.Canny(greys, 40, 80), np.uint8)
    words = _shapes(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, _LETTER_GAP_PX))))
    for word in sorted(words, key=lambda word: word.height):
        if _LEAST_TEXT_PX <= word.height <= _TALLEST_TEXT_PX and 0.25 < word.width / word.height < 8:
            box = word.grown(MARGIN * word.height, MARGIN * word.height)
            if np.count_nonzero(box.crop(edges)) < 1.15 * np.count_nonzero(word.crop(edges)):
                yield box


def _phrases(pixels: Pixels, box: Rect, reach: float = 0) -> list[Rect]:
    """The ink along the middle of a box, cut at wide gaps and at the sides of buttons and panels.

    The detector's boxes are loose, and may stop within a word, so ink is followed for `reach` heights more.
    """
    area = box.grown(reach * box.height, 0.05 * box.height).within(pixels)
    if not box.crop(pixels).size:
        return []
    contrast, height = max(_EDGE_LEVELS, contrast_in(pixels, box)), area.height
    edges = cv2.Canny(area.crop(pixels), 0.5 * contrast, 0.9 * contrast)
    runs: list[list[Rect]] = [[]]
    for shape in sorted(_shapes(edges)):
        if shape.top > 0.7 * height or shape.bottom < 0.3 * height:
            continue
        is_cut = shape.top == 0 or shape.bottom == height
        shape = shape.moved(area.left, area.top)
        is_outside = shape.gaps(box)[0] > 0
        if shape.height == height or (is_cut and (is_outside or shape.width > 1.5 * height)):
            runs.append([])
        else:
            runs[-1].append(shape)
    return [ink for run in runs for row in _rows(run) for ink in _joined(row) if ink.overlaps(box)]


def _rows(shapes: list[Rect]) -> list[list[Rect]]:
    """The detector may take a caption and the number under it for one line."""
    for level in sorted({shape.bottom for shape in shapes}):
        above, below = (
            [each for each in shapes if each.bottom <= level],
            [each for each in shapes if each.top >= level],
        )
        if below and len(above) + len(below) == len(shapes):
            heights = [reduce(Rect.joined, row).height for row in (above, below)]
            if min(heights) > 0.3 * max(heights):  # Not the dots over a word.
                return [above, below]
    return [shapes]


def _joined(boxes: list[Rect]) -> list[Rect]:
    """Joins each box to the one before it, unless there is a wide gap."""
    runs: list[Rect] = []
    for box in boxes:
        last = runs[-1] if runs else box
        height = min(last.height, max(box.height, 0.6 * last.height))
        is_near = runs and box.left - last.right < _WIDEST_SPACE * max(height, 0.6 * box.height)
        runs.append(runs.pop().joined(box) if is_near else box)
    return runs


def _shapes(edges: NDArray[Any]) -> list[Rect]:
    boxes = cv2.connectedComponentsWithStats(edges)[2][1:].tolist()
    return [Rect(left, top, left + width, top + height) for left, top, width, height, _ in boxes]


def screen_box(pixels: Pixels) -> Rect:
    """The frame without the equal bars that letterbox it."""
    height, width = pixels.shape[:2]
    step = max(1, min(height, width) // 200)
    plain = difference(pixels[::step, ::step].astype(np.int16), pixels[0, 0].astype(np.int16)) <= _BAR_LEVEL
    black = pixels[0, 0].max() <= 4 * _BAR_LEVEL
    down, across = (_bar_thickness(lines, black) * step for lines in (plain, plain.T))
    return Rect(across, down, width - across, height - down)


def _bar_thickness(plain: NDArray[np.bool_], black: bool) -> int:
    """A bar is black, or else ends in a straight edge: the plain margin of a page does neither."""
    drawn = np.flatnonzero(~plain.all(axis=1))
    if len(drawn) < 3:
        return 0
    thickness = int(min(drawn[0], len(plain) - 1 - drawn[-1]))
    straight = max(plain[drawn[1]].mean(), plain[drawn[-2]].mean()) < 0.05
    return thickness if black or straight else 0
