"""Tells tiles, holes and overlays apart, by a network that compares each cell with the board's typical one.

A flat patch of colour may be a hole or a panel. Only the board's other tiles and gaps show which.
"""

from enum import IntEnum
from pathlib import Path

import numpy as np

from bot.pixels import Floats, Pixels
from bot.vision.geometry import Regions, are_in_image, rectify_cells
from bot.vision.onnx_session import load_session
from bot.vision.probability import softmax

MODEL_PATH = Path(__file__).with_name("occlusion.onnx")

CROP_SIZE_PX = 40
_CROP_SIZE_IN_CELLS = 1.4  # Takes in the gaps round the tile.
_MAX_TYPICAL_TILE_COUNT = 15


class CellState(IntEnum):
    """The network's classes. A `VACANT` cell shows the background, a blocker or a button."""

    VACANT = 0
    TILE = 1
    PARTLY_OCCLUDED = 2  # The letter is hidden, but a part of its tile shows.
    OCCLUDED = 3  # Something lies there, whether or not a tile is under it.


def crop_cells(image: Pixels, cells: Regions) -> Pixels:
    return rectify_cells(image, cells.expand(_CROP_SIZE_IN_CELLS), (CROP_SIZE_PX, CROP_SIZE_PX))


def compute_typical_crop(image: Pixels, tiles: Regions) -> Pixels:
    """Return the median crop of `tiles`, which keeps the artwork that they share."""
    step = 1 + len(tiles.centres) // (_MAX_TYPICAL_TILE_COUNT + 1)
    crops = crop_cells(image, tiles.select(range(0, len(tiles.centres), step)))
    return np.asarray(np.sort(crops.astype(np.int32), axis=0)[len(crops) // 2], np.uint8)


def pair_crops(crops: Pixels, typical_crop: Pixels) -> Pixels:
    """Return the network's input, in which each crop has the channels of `typical_crop` after its own."""
    return np.concatenate([crops, np.broadcast_to(typical_crop, crops.shape)], axis=3)


def classify_cell_states(image: Pixels, cells: Regions, typical_crop: Pixels) -> Floats:
    """Return cell × `CellState` probabilities."""
    pairs = pair_crops(crop_cells(image, cells), typical_crop)
    (logits,) = load_session(MODEL_PATH).run(None, {"images": pairs})
    is_in_image = are_in_image(cells.centres, image)
    logits[np.ix_(~is_in_image, (CellState.TILE, CellState.PARTLY_OCCLUDED))] = -np.inf
    return softmax(logits)
