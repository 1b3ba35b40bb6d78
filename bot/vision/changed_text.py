"""Follows the words outside the board from frame to frame, and reads only the rows that have changed."""

from collections.abc import Container
from itertools import pairwise

import cv2
import numpy as np

from bot.pixels import Box, Pixels
from bot.vision.screen_text import Rect, read_box
from bot.vision.text import Line, find_boxes
from bot.vision.wording import plain

_SHORT_SIDE_PX = 600  # Frames are reduced to this.
_MIN_CHANGED_LEVEL = 32  # Above the noise of video.
_MIN_CHANGED_PIXEL_COUNT = 3  # In a row.
_BAND_MARGIN_PX = 16
_MIN_MARKED_FRACTION = 0.04  # Of a word's box. A line through the word changes more.
_WORD_PATTERN = r"[^\W\d_]{2,}"


def normalize_word(text: str) -> str:
    """Return `text` in lower case and without accents."""
    return plain(text, kept=r"\w")


class ScreenWords:
    """Words are normalized. `reference` is the first frame, with the board at `board_box`."""

    def __init__(self, reference: Pixels, board_box: Box) -> None:
        self._scale = min(1.0, _SHORT_SIDE_PX / min(reference.shape[:2]))
        self._reference = self._image = self._prepare(reference, board_box)
        self._lines = _read_band(self._image, 0, len(self._image))
        self._reference_words = self._list_words()

    def update(self, frame: Pixels, board_box: Box) -> None:
        """`frame` must have the size of the reference."""
        image = self._prepare(frame, board_box)
        for top, bottom in _find_changed_bands(self._image, image):
            self._lines = [line for line in self._lines if not top <= Rect(*line.box).middle[1] < bottom]
            self._lines += _read_band(image, top, bottom)
        self._image = image

    def list_added_words(self) -> set[str]:
        return self._list_words().keys() - self._reference_words.keys()

    def list_marked_words(self, words: Container[str]) -> set[str]:
        """Return those `words` of the reference frame that have changed: struck out, faded or removed."""
        return {
            word
            for word, box in self._reference_words.items()
            if word in words
            and _compute_change_mask(box.crop(self._reference), box.crop(self._image)).mean()
            > _MIN_MARKED_FRACTION
        }

    def _list_words(self) -> dict[str, Rect]:
        parts = (part for line in self._lines for part in line.parts(_WORD_PATTERN))
        return {normalize_word(part.text): Rect(*part.box) for part in parts}

    def _prepare(self, frame: Pixels, board_box: Box) -> Pixels:
        image = np.asarray(
            cv2.resize(frame, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA), np.uint8
        )
        Rect(*(edge * self._scale for edge in board_box)).crop(image)[:] = 0
        return image


def _compute_change_mask(before: Pixels, after: Pixels) -> Pixels:
    return np.asarray(
        cv2.cvtColor(cv2.absdiff(before, after), cv2.COLOR_BGR2GRAY) > _MIN_CHANGED_LEVEL, np.uint8
    )


def _find_changed_bands(before: Pixels, after: Pixels) -> list[tuple[int, int]]:
    """Return the top and the bottom of each run of changed rows, with a margin."""
    is_changed = _compute_change_mask(before, after).sum(axis=1) >= _MIN_CHANGED_PIXEL_COUNT
    is_in_band = np.convolve(is_changed, np.ones(2 * _BAND_MARGIN_PX + 1), "same") > 0
    edges = np.flatnonzero(np.diff(is_in_band, prepend=False, append=False)).tolist()
    return list(pairwise(edges))[::2]


def _read_band(image: Pixels, top: int, bottom: int) -> list[Line]:
    boxes = (Rect(*box).moved(0, top) for box in find_boxes(image[top:bottom]))
    return [read_box(image, box) for box in boxes if box.width > box.height]
