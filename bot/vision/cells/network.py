"""Classifies whole cells, with their tile, badge, value and trail, by one network."""

from pathlib import Path

import numpy as np

from bot.pixels import Floats, Pixels
from bot.vision.cells.classes import CLASSES, CROP_SIZE_IN_LETTER_HEIGHTS, CROP_SIZE_PX
from bot.vision.geometry import Regions, rectify_cells
from bot.vision.onnx_session import load_session
from bot.vision.probability import softmax

MODEL_PATH = Path(__file__).with_name("network.onnx")

_BATCH_SIZE = 64  # Keeps the activations to a few megabytes.
_MAX_REFINED_CELL_COUNT = 16
_MAX_REFINED_PROBABILITY = 0.95
_CERTAINTY_EXPONENT = 2  # A view that frames the letter badly is uncertain, and gets little weight.
# A zoom, and a shift to the right and down in half letter heights.
_VIEWS = (0.88, 0, 0), (1.3, 0, 0), (1.12, 0, -0.2), (1.12, 0, 0.2), (1.12, -0.35, 0), (1.12, 0.35, 0)


def classify_cells(image: Pixels, letters: Regions, quarter_turns: int = 0) -> Floats:
    """Return cell × class probabilities. Each of `letters` is a square as high as a capital.

    Each crop is first rotated anticlockwise by `quarter_turns`.
    """
    crops = rectify_cells(image, letters.expand(CROP_SIZE_IN_LETTER_HEIGHTS), (CROP_SIZE_PX, CROP_SIZE_PX))
    crops = np.ascontiguousarray(np.rot90(crops, quarter_turns, axes=(1, 2)))
    logits = np.empty((len(crops), len(CLASSES)), np.float32)
    for start in range(0, len(crops), _BATCH_SIZE):
        batch = slice(start, start + _BATCH_SIZE)
        (logits[batch],) = load_session(MODEL_PATH).run(None, {"images": crops[batch]})
    return softmax(logits)


def refine_classes(image: Pixels, letters: Regions, probabilities: Floats) -> Floats:
    """Return `probabilities` with the least certain cells averaged over several views.

    The size and position of a letter are estimates, and an ambiguous shape is sensitive to both.
    """
    certainties = probabilities.max(axis=1)
    indices = np.argsort(certainties)[:_MAX_REFINED_CELL_COUNT]
    indices = indices[certainties[indices] < _MAX_REFINED_PROBABILITY]
    uncertain = letters.select(indices)
    views = [
        classify_cells(image, uncertain.translate(uncertain.axes @ shift).expand(zoom))
        for zoom, *shift in _VIEWS
    ]
    refined = probabilities.copy()
    stack = np.array([probabilities[indices], *views])
    weights = stack.max(axis=2, keepdims=True) ** _CERTAINTY_EXPONENT
    refined[indices] = (weights * stack).sum(axis=0) / weights.sum(axis=0)
    return refined
