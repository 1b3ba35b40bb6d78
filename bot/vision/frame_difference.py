"""Compares samples of two frames: how much of the screen differs, and whether a board is at rest."""

import cv2
import numpy as np

from bot.pixels import Pixels
from bot.vision.reading import Layout
from bot.vision.sampling import (
    LETTER_RADIUS,
    OTHER_COLOUR,
    SAME_COLOUR,
    TINT,
    Flags,
    build_cell_points,
    difference,
    sample,
    subsample_image,
    typical,
)

_SCREEN_PX = 270  # The shorter side of the screen's sample.


class ScreenChange:
    """How the whole of one frame differs from another."""

    def __init__(self, before: Pixels, after: Pixels) -> None:
        self._levels = np.full((1, 1), 0 if before is after else 255, np.int16)
        if before is not after and before.shape == after.shape:
            step = max(1, min(before.shape[:2]) // _SCREEN_PX)
            self._levels = difference(
                *(subsample_image(step, each).astype(np.int16) for each in (before, after))
            )

    def __bool__(self) -> bool:
        return bool(self._levels.any())

    @property
    def share(self) -> float:
        return float((self._levels > SAME_COLOUR).mean())

    @property
    def is_evident(self) -> bool:
        """Whether anything has plainly changed below the status bar."""
        return bool(self._marked.any())

    def is_beyond(self, other: ScreenChange) -> bool:
        """Whether it is evident somewhere that is not in or beside what `other` has changed."""
        if self._levels.shape != other._levels.shape:
            return False
        near = cv2.dilate(
            other._marked.view(np.uint8),
            np.ones((len(self._levels) // 40 + 1, self._levels.shape[1] // 3 + 1), np.uint8),
        )
        return bool((self._marked & (near == 0)).sum() > 2)

    @property
    def _marked(self) -> Flags:
        return self._levels[len(self._levels) // 20 :] > OTHER_COLOUR + SAME_COLOUR


def is_still(before: Pixels, after: Pixels, layout: Layout) -> bool:
    """Whether no tile slid, fell, faded or grew between two frames. Clocks and sparkle don't count."""
    if before.shape != after.shape:
        return False
    points, radius = build_cell_points(layout)
    old, new = (sample(each, points[:, radius < LETTER_RADIUS]) for each in (before, after))
    changed = (difference(old, new) > SAME_COLOUR).mean(axis=1)
    # A thin letter changes few samples, so those that it has lost are counted too.
    background = typical(old)
    is_foreground = difference(old, background) > 2 * OTHER_COLOUR
    erased_counts = (is_foreground & (difference(new, background) <= SAME_COLOUR)).sum(axis=1)
    has_moved = (changed > 0.07) | (erased_counts > np.maximum(0.15 * is_foreground.sum(axis=1), 2))
    has_faded = np.abs(typical(new - old)).max() >= TINT / 2
    return not (has_faded or has_moved.any() or np.quantile(changed, 0.25) > 0.01)
