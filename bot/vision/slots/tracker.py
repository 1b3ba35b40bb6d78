"""Follows the letters in known answer slots from frame to frame."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.board.grid import Board
from bot.board.slot import Slot
from bot.pixels import Floats, Pixels
from bot.vision.geometry import Regions, rectify_cells
from bot.vision.slots.reader import read_box_letters

_LETTER_HEIGHT = 0.5  # In pitches. An empty box shows nothing to measure.
_COMPARED_SIZE = 0.7  # In pitches: the interior of a box.
_CROP_SIZE_PX = 12, 12
_MAX_UNCHANGED_DIFFERENCE = 6.0  # In grey levels, above the noise of video.


class SlotTracker:
    """A box is read when it has changed and come to rest, since letters often fly across other boxes."""

    def __init__(self, image: Pixels, slots: Sequence[Slot], wheel: Board) -> None:
        self._slots, self._wheel, self._shape = slots, wheel, image.shape
        self._letters = {
            centre: letter
            for slot in slots
            for centre, letter in zip(slot.centres, slot.letters, strict=True)
        }
        self._centres, pitch_px = list(self._letters), slots[0].pitch_px
        self._boxes = Regions.from_rectangles(self._centres, pitch_px, pitch_px)
        self._previous_crops = self._crop_boxes(image)
        self._read_crops = self._previous_crops.copy()

    def read(self, image: Pixels) -> tuple[Slot, ...]:
        """Return the slots as of `image`. A box that is covered or illegible keeps its last letter."""
        if image.shape == self._shape:
            self._update_letters(image)
        return tuple(
            replace(slot, letters=tuple(self._letters[centre] for centre in slot.centres))
            for slot in self._slots
        )

    def _update_letters(self, image: Pixels) -> None:
        crops = self._crop_boxes(image)
        is_still = _compute_differences(crops, self._previous_crops) <= _MAX_UNCHANGED_DIFFERENCE
        has_changed = _compute_differences(crops, self._read_crops) > _MAX_UNCHANGED_DIFFERENCE
        indices = np.flatnonzero(is_still & has_changed)
        self._previous_crops, self._read_crops[indices] = crops, crops[indices]
        regions = self._boxes.select(indices).expand(_LETTER_HEIGHT)
        for index, letter in zip(indices, read_box_letters(image, regions, self._wheel), strict=True):
            if letter:
                self._letters[self._centres[index]] = letter

    def _crop_boxes(self, image: Pixels) -> Floats:
        return rectify_cells(image, self._boxes.expand(_COMPARED_SIZE), _CROP_SIZE_PX).astype(np.float32)


def _compute_differences(crops: Floats, other_crops: Floats) -> Floats:
    return np.asarray(np.abs(crops - other_crops).mean(axis=(1, 2, 3)), np.float32)
