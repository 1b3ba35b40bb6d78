"""Guesses a mostly hidden letter from the other tiles of its board, which are printed alike."""

from collections.abc import Sequence

import numpy as np

from bot.board.grid import Cell
from bot.pixels import Pixels
from bot.vision.geometry import Regions, rectify_cells

_CROP_SIZE_PX = 32
_CROP_SIZE_IN_CELLS = 0.7
_MAX_SAME_DIFFERENCE = 60  # In levels of one channel.
_MIN_MATCHED_INK_FRACTION = 0.35
_MAX_COMPARED_COUNT = 64


def find_look_alike(image: Pixels, cells: Regions, cell: Cell, legible_cells: Sequence[Cell]) -> Cell | None:
    """Return the legible cell that differs least from `cell`, if enough of its letter shows there too."""
    others = legible_cells[:_MAX_COMPARED_COUNT]
    if not others:
        return None
    regions = cells.select([cell, *others]).expand(_CROP_SIZE_IN_CELLS)
    crops = rectify_cells(image, regions, (_CROP_SIZE_PX, _CROP_SIZE_PX)).astype(np.int16)
    is_same = np.abs(crops[1:] - crops[0]).max(axis=3) < _MAX_SAME_DIFFERENCE
    best = int(is_same.sum(axis=(1, 2)).argmax())
    best_crop = crops[1 + best]
    is_ink = np.abs(best_crop - np.median(best_crop, axis=(0, 1))).max(axis=2) > _MAX_SAME_DIFFERENCE
    return others[best] if is_same[best][is_ink].sum() > _MIN_MATCHED_INK_FRACTION * is_ink.sum() else None
