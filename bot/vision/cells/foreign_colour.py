"""Finds letters that something of a third colour crosses, which the cell network may take for a stroke."""

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.geometry import Regions, rectify_cells
from bot.vision.sampling import Colours, difference

_CROP_SIZE_IN_LETTER_HEIGHTS = 1.5
_CROP_SIZE_PX = 24
_LETTER_BOX = np.s_[:, 4:20, 7:17]
_MAX_SAME_COLOUR_DISTANCE = 20
_MIN_COLOUR_DISTANCE = 80  # From every blend of the tile's colour and the letter's.
_MIN_FOREIGN_FRACTION = 0.12  # Of the letter's box.


def find_crossed_letters(image: Pixels, letters: Regions) -> NDArray[np.bool_]:
    """Return which of a board's `letters` are crossed. An outline that all have does not count."""
    crops = rectify_cells(image, letters.expand(_CROP_SIZE_IN_LETTER_HEIGHTS), (_CROP_SIZE_PX,) * 2)
    count = len(crops)
    tile_colours = _find_dominant_colours(crops[:, 1::3, 1::3].reshape(count, -1, 3).astype(np.int16))
    colours = crops[_LETTER_BOX].reshape(count, -1, 3) - tile_colours.astype(np.float32)
    contrasts = np.linalg.norm(colours, axis=2)
    inks = colours[np.arange(count), contrasts.argmax(axis=1), None]
    blends = (
        (colours * inks).sum(axis=2, keepdims=True) / (np.square(inks).sum(axis=2, keepdims=True) + 1)
    ).clip(0)
    fractions = (np.linalg.norm(colours - blends * inks, axis=2) > _MIN_COLOUR_DISTANCE).mean(axis=1)
    return np.asarray(fractions > np.median(fractions) + _MIN_FOREIGN_FRACTION)


def _find_dominant_colours(samples: Colours) -> Colours:
    """Return the mode of each row, as a row of one. A tile may fill too little of a crop for a median."""
    distances = difference(samples[:, :, None], samples[:, None])
    similar_counts = (distances < _MAX_SAME_COLOUR_DISTANCE).sum(axis=2)
    return samples[np.arange(len(samples)), similar_counts.argmax(axis=1), None]
