"""Finds points that may be tiles, with the size of their letters, by running the tile detector."""

import math
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Floats, Pixels
from bot.vision.geometry import Points, resize_image
from bot.vision.layout import detector_format
from bot.vision.layout.detector_format import (
    INPUT_PIXEL_COUNT,
    INPUT_SIDE_MULTIPLE_PX,
    OUTPUT_STRIDE_PX,
    Kind,
)
from bot.vision.onnx_session import load_session
from bot.vision.probability import softmax

MODEL_PATH = Path(__file__).with_name("detector.onnx")

_MIN_PROBABILITY = 0.05
_MAX_OVERLAP = 0.1  # Intersection over union of two candidates' letter boxes.
_MIN_IMAGE_LETTER_HEIGHT_PX = 5  # Nothing smaller can be read.
_MAX_VOTE_COUNT = 20_000  # Bounds the time on a textured image.
_MAX_SCREEN_ASPECT = 2.4  # A longer image is several screens, and gets that many times the pixels.
_MAX_INPUT_PIXEL_COUNT = 16 * INPUT_PIXEL_COUNT
_MAX_ENLARGEMENT = 4

# Letters under this height in the detector's input are found, but too coarsely to fit a layout to.
_MIN_LETTER_HEIGHT_PX = 7
_ZOOMED_LETTER_HEIGHT_PX = 13
_MIN_SMALL_TILE_PROBABILITY = 0.4
_MIN_SMALL_TILE_COUNT = 8
_MAX_ZOOMED_PIXEL_COUNT = 4 * INPUT_PIXEL_COUNT


@dataclass(frozen=True, slots=True, eq=False)
class Candidates:
    """Each array has one entry per candidate. Positions and heights are in the image's pixels."""

    centres: Points
    letter_centres: Points
    letter_heights: NDArray[np.float64]
    is_light: NDArray[np.bool_]
    kind_probabilities: Floats

    def __len__(self) -> int:
        return len(self.centres)

    @property
    def tile_probabilities(self) -> Floats:
        return self.kind_probabilities[:, Kind.TILE]

    @property
    def tile_or_slot_probabilities(self) -> Floats:
        """Only the whole screen tells a sparse board from a crossword, so the score decides that."""
        return 1 - self.kind_probabilities[:, Kind.BACKGROUND]

    def select(self, selection: NDArray[Any]) -> Self:
        return type(self)(*(getattr(self, field.name)[selection] for field in fields(self)))

    def translate(self, offset: NDArray[Any]) -> Self:
        return replace(self, centres=self.centres + offset, letter_centres=self.letter_centres + offset)

    def concatenate(self, other: Self) -> Self:
        names = [field.name for field in fields(self)]
        return type(self)(*(np.concatenate([getattr(self, name), getattr(other, name)]) for name in names))


def _run_detector(image: Pixels) -> Floats:
    """Return channel × height × width, as `detector_format` describes."""
    (output,) = load_session(MODEL_PATH).run(None, {"images": image[np.newaxis]})
    return np.asarray(output[0], np.float32)


def detect_candidates(image: Pixels) -> Candidates:
    """Search all of `image`, then search again at a larger scale wherever it shows very small tiles."""
    scale = _choose_scale(image)
    candidates = _detect_at_scale(image, scale)
    is_small = candidates.letter_heights * scale < _MIN_LETTER_HEIGHT_PX
    small = candidates.select(is_small & (candidates.tile_probabilities > _MIN_SMALL_TILE_PROBABILITY))
    if small.tile_probabilities.sum() < _MIN_SMALL_TILE_COUNT:
        return candidates

    letter_height = float(np.median(small.letter_heights))
    margin = 6 * letter_height + 0.15 * np.ptp(small.centres, axis=0)
    start = np.maximum(small.centres.min(axis=0) - margin, 0).astype(int)
    end = np.minimum(small.centres.max(axis=0) + margin, image.shape[1::-1]).astype(int)
    max_scale = math.sqrt(_MAX_ZOOMED_PIXEL_COUNT / np.prod(end - start))
    zoomed_scale = min(_ZOOMED_LETTER_HEIGHT_PX / letter_height, max_scale)
    if zoomed_scale <= scale:
        return candidates
    zoomed = _detect_at_scale(image[start[1] : end[1], start[0] : end[0]], zoomed_scale).translate(start)

    # Large tiles that the crop cuts through are better seen in the first pass.
    is_outside = ((candidates.centres < start) | (candidates.centres >= end)).any(axis=1)
    large_height = 2 * _MIN_LETTER_HEIGHT_PX / scale
    kept = candidates.select(is_outside | (candidates.letter_heights >= large_height))
    return kept.concatenate(zoomed.select(zoomed.letter_heights < large_height))


def _choose_scale(image: Pixels) -> float:
    short_side, long_side = sorted(image.shape[:2])
    screen_pixel_count = short_side * min(long_side, _MAX_SCREEN_ASPECT * short_side)
    return min(
        math.sqrt(INPUT_PIXEL_COUNT / screen_pixel_count),
        math.sqrt(_MAX_INPUT_PIXEL_COUNT / (short_side * long_side)),
        _MAX_ENLARGEMENT,
    )


def _detect_at_scale(image: Pixels, scale: float) -> Candidates:
    image_size = np.array(image.shape[1::-1])
    input_size = np.maximum(1, (image_size * scale / INPUT_SIDE_MULTIPLE_PX).round()) * INPUT_SIDE_MULTIPLE_PX
    output = _run_detector(resize_image(image, (int(input_size[0]), int(input_size[1]))))

    # Every output pixel near a tile votes for the tile's centre.
    kind_probabilities = softmax(output[: len(Kind)], axis=0)
    is_legible = output[detector_format.LOG_LETTER_HEIGHT] > math.log(_MIN_IMAGE_LETTER_HEIGHT_PX * scale)
    rows, cols = np.nonzero(is_legible & (kind_probabilities[Kind.BACKGROUND] < 1 - _MIN_PROBABILITY))
    votes = output[:, rows, cols].T.astype(np.float64)
    probabilities = kind_probabilities[:, rows, cols].T
    heights = np.exp(votes[:, detector_format.LOG_LETTER_HEIGHT, None])
    offsets = votes[:, detector_format.TILE_OFFSET]
    centres = (np.column_stack([cols, rows]) + 0.5) * OUTPUT_STRIDE_PX + offsets * heights
    letter_centres = centres + votes[:, detector_format.LETTER_OFFSET] * heights

    # Of the votes for one tile, keep a confident one from near its centre, where the estimates are best.
    priorities = (1 - probabilities[:, Kind.BACKGROUND]) / (1 + np.square(offsets).sum(axis=1))
    boxes = np.hstack([centres - heights / 2, heights, heights])
    kept = np.array(
        cv2.dnn.NMSBoxes(boxes.tolist(), priorities.tolist(), 0, _MAX_OVERLAP, top_k=_MAX_VOTE_COUNT), np.intp
    )

    to_image = image_size / input_size
    return Candidates(
        centres=centres * to_image - 0.5,  # OpenCV's coordinates name the centres of pixels.
        letter_centres=letter_centres * to_image - 0.5,
        letter_heights=heights[:, 0] * to_image[1],
        is_light=votes[:, detector_format.LIGHT_LETTER_LOGIT] > 0,
        kind_probabilities=probabilities,
    ).select(kept)
