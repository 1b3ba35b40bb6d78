"""One line of text, followed from frame to frame and read again only where its pixels change."""

from dataclasses import replace
from math import dist, inf

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels, Point
from bot.vision.hud.figures import BEYOND_DOUBT, Figure, find_figures, read_figures
from bot.vision.screen_text import MARGIN, Rect, contrast_in, ink_of, read_box
from bot.vision.text import Line
from bot.vision.text_patch import TextPatch, is_unchanged, noise_level
from bot.vision.wording import is_alike

# In heights of the text: how far a line may grow at each end, and the widest gap within what it gains.
_ROOM, _WIDEST_GAP = 6.0, 0.9
# Reading takes about 4 ms for each height that a line is wide, and may take a third of the time.
_REST_S_PER_HEIGHT = 0.012
_COLOUR_STEP, _LEAST_COLOUR_STEP = 0.18, 16  # A share of the text's contrast, and levels.
_MOST_NEW_COLOURS = 0.02  # Of a square as high as the text.


class Gauge:
    """`figures` has what the last frame showed, or None, for each number that the line first had.

    A line with a `label` in it or beside it goes where that goes.
    """

    def __init__(self, pixels: Pixels, line: Line, label: Rect | None) -> None:
        self._box, self._height = Rect(*line.box), ink_of(line).height
        self._first = read_figures(pixels, line)
        self.figures: list[Figure | None] = list(self._first)
        self._label = TextPatch(pixels, label) if label else None
        self._offset: Point = (0, 0)
        self._area = self._box.grown(_ROOM * self._height, 0).within(pixels)
        self._first_strip = self._area.crop(pixels).copy()
        # The last strip that was read, where it lay, and what it showed.
        self._strip, self._strip_at, self._shown = self._first_strip, self._area, self.figures
        self._noise, self._rests_until_s = noise_level(pixels, self._box), -inf
        self._colour_step = max(_LEAST_COLOUR_STEP, _COLOUR_STEP * contrast_in(pixels, self._box))
        self._colours = np.zeros((256 // _LEAST_COLOUR_STEP + 3,) * 3, bool)
        self.learn_colours()

    def place_of(self, figure: Figure) -> int:
        distances = [dist(each.box.middle, figure.box.middle) for each in self._first]
        return distances.index(min(distances))

    def update(self, pixels: Pixels, at_s: float, page_step: Point) -> None:
        """`page_step` is how far the board has moved since the last frame. The line may have too."""
        if self._label:
            found, reads_label = self._label.find(pixels), any(figure.label for figure in self._first)
            offsets = [found, self._offset if reads_label else None]
        else:
            offsets = [(self._offset[0] + page_step[0], self._offset[1] + page_step[1]), self._offset]
        self.figures = [None] * len(self._first)
        is_resting = at_s < self._rests_until_s
        for offset in dict.fromkeys(filter(None, offsets)):
            area = self._area.moved(*offset)
            strip = _padded_crop(pixels, area)
            if area != self._strip_at or not is_unchanged(strip, self._strip, self._noise):
                if is_resting:
                    continue
                self._read(pixels, strip, offset, at_s)
            if any(self._shown):
                self.figures, self._offset = self._shown, offset
                return

    def has_new_colours(self, figure: Figure) -> bool:
        """Whether a colour that the line has not had lies on or beside the number, as a pop-up's would."""
        box = figure.box.grown(0.7 * self._height, 0).moved(-self._strip_at.left, -self._strip_at.top)
        is_new = ~self._colours[self._colour_cells(box.crop(self._strip))]
        return bool(is_new.sum() > _MOST_NEW_COLOURS * self._height**2)

    def learn_colours(self) -> None:
        seen = np.zeros_like(self._colours)
        seen[self._colour_cells(self._strip)] = True
        for axis in range(3):
            seen = seen | np.roll(seen, 1, axis) | np.roll(seen, -1, axis)
        self._colours |= seen

    def _colour_cells(self, pixels: Pixels) -> tuple[NDArray[np.intp], ...]:
        """Blurred first, since video keeps a thin stroke's brightness and smears its colour."""
        blurred = cv2.blur(pixels, (3, 3)) if pixels.size else pixels
        return tuple((blurred.reshape(-1, 3).T // self._colour_step).astype(np.intp) + 1)

    def _read(self, pixels: Pixels, strip: Pixels, offset: Point, at_s: float) -> None:
        box, area = self._grown(strip).moved(*offset), self._area.moved(*offset)
        if area == self._strip_at and (shown := self._read_digits(pixels, strip, box)):
            self._shown = shown
        else:
            self._shown = self._matched(read_figures(pixels, read_box(pixels, box)))
            self._rests_until_s = at_s + _REST_S_PER_HEIGHT * box.width / box.height
        self._strip, self._strip_at, self._noise = strip, area, noise_level(pixels, box)

    def _read_digits(self, pixels: Pixels, strip: Pixels, line: Rect) -> list[Figure | None] | None:
        """Quicker than reading the whole line. None unless only digits have changed, in their places."""
        changes = self._changed_columns(strip, self._strip) + self._strip_at.left
        changes = changes[(changes >= line.left) & (changes <= line.right)]
        shown: list[Figure | None] = []
        for figure in self._shown:
            if not figure or figure.box.width > line.width / 2:
                return None
            box = figure.box.grown(0.25 * self._height, 0)
            is_inside = (changes >= box.left) & (changes <= box.right)
            if is_inside.any():
                found = find_figures(read_box(pixels, box))
                if [(each.digits, each.is_clock) for each in found] != [(figure.digits, figure.is_clock)]:
                    return None
                figure = replace(figure, value=found[0].value, certainty=found[0].certainty)
            if figure.certainty < BEYOND_DOUBT:
                return None
            shown.append(figure)
            changes = changes[~is_inside]
        return None if len(changes) else shown

    def _changed_columns(self, strip: Pixels, before: Pixels) -> NDArray[np.intp]:
        return np.flatnonzero(cv2.absdiff(strip, before).max(axis=0).max(axis=1) > self._noise)

    def _grown(self, strip: Pixels) -> Rect:
        """The line's box, with whatever has changed beside it. An icon or a border there stays out."""
        box, margin = self._box, MARGIN * self._height
        columns = (self._changed_columns(strip, self._first_strip) + self._area.left).tolist()
        left, right = box.left + margin, box.right - margin
        for column in columns:
            right = column if 0 < column - right < _WIDEST_GAP * self._height else right
        for column in reversed(columns):
            left = column if 0 < left - column < _WIDEST_GAP * self._height else left
        return box._replace(left=left - margin, right=right + margin)

    def _matched(self, found: list[Figure]) -> list[Figure | None]:
        """Each number is known by its label, and among several with the same label by its order."""
        matched: list[Figure | None] = []
        for first in self._first:
            before, now = ([each for each in line if _is_like(first, each)] for line in (self._first, found))
            matched.append(now[before.index(first)] if len(now) == len(before) else None)
        return matched


def _is_like(one: Figure, other: Figure) -> bool:
    if (one.total is None) != (other.total is None):
        return False
    return one.meaning is other.meaning if one.meaning and other.meaning else is_alike(one.label, other.label)


def _padded_crop(pixels: Pixels, area: Rect) -> Pixels:
    """Where the area is off the frame, the frame's edge goes on."""
    shift = np.array([(1, 0, -area.left), (0, 1, -area.top)], np.float32)
    size = int(area.width), int(area.height)
    strip = cv2.warpAffine(pixels, shift, size, None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE)
    return np.asarray(strip, np.uint8)
