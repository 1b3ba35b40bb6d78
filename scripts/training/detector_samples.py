"""Draws a screen for the tile detector, with the target for each of its output pixels."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.geometry import Homography, resize_image
from bot.vision.layout.detector_format import OUTPUT_STRIDE_PX, Kind
from scripts.training.drawing.canvas import OCCLUDED_FRACTION
from scripts.training.drawing.glyphs import Typefaces
from scripts.training.drawing.screens import SCREEN_SIZES, Screen, draw_screen

IGNORED = -1  # The kind of pixels with no right answer: those round a target, and on an occluded tile.

_TARGET_RADIUS_IN_LETTER_HEIGHTS = 0.42
_MIN_TARGET_RADIUS_PX = 2.9  # Reaches the nearest output pixel from anywhere.
_IGNORED_RADIUS_FACTOR = 1.35
_ROTATED_SCREEN_PROBABILITY = 0.05
_CROPPED_SIDE_PX = 352


def make_detector_samples(seed: int, typefaces: Typefaces) -> tuple[Pixels, NDArray[np.float16]]:
    """Return one image and its target, which has each pixel's kind and then the detector's other channels."""
    rng = Random(f"detector {seed}")
    size = rng.choice(SCREEN_SIZES)
    quarter_turns = rng.randint(1, 3) if rng.random() < _ROTATED_SCREEN_PROBABILITY else 0
    drawn_size = size[::-1] if quarter_turns % 2 else size
    screen = draw_screen(seed, drawn_size, typefaces)
    image = resize_image(screen.image, drawn_size)
    scales = np.divide(drawn_size, screen.image.shape[1::-1])
    matrix = np.diag([*scales, 1]) @ screen.transform.matrix
    for _ in range(quarter_turns):
        matrix = np.array([[0, 1, 0], [-1, 0, image.shape[1]], [0, 0, 1]]) @ matrix
        image = np.rot90(image)
    target = _make_target(screen, Homography(matrix), size)
    if rng.random() < 0.5:
        image, target = _crop_round_tiles(image, target)
    return np.ascontiguousarray(image)[np.newaxis], target[np.newaxis]


def _crop_round_tiles(image: Pixels, target: NDArray[np.float16]) -> tuple[Pixels, NDArray[np.float16]]:
    """A crop has about as many tiles as its screen, at half the cost."""
    side = _CROPPED_SIDE_PX // OUTPUT_STRIDE_PX
    tile_pixels = np.argwhere(target[0] > Kind.BACKGROUND)
    centre = tile_pixels.mean(axis=0) if len(tile_pixels) else np.divide(target.shape[1:], 2)
    top, left = np.clip(centre - side / 2, 0, np.subtract(target.shape[1:], side)).astype(int)
    cropped_image = image[top * OUTPUT_STRIDE_PX :, left * OUTPUT_STRIDE_PX :][
        :_CROPPED_SIDE_PX, :_CROPPED_SIDE_PX
    ]
    return cropped_image, target[:, top : top + side, left : left + side]


def _make_target(screen: Screen, transform: Homography, size: tuple[int, int]) -> NDArray[np.float16]:
    width, height = (side // OUTPUT_STRIDE_PX for side in size)
    target = np.zeros((7, height, width), np.float32)
    pixel_centres = (np.indices((height, width))[::-1] + 0.5) * OUTPUT_STRIDE_PX
    for annotation in screen.annotations:
        if annotation.kind is Kind.BACKGROUND:
            continue
        x, y = annotation.centre
        centre, letter_centre, below = transform.apply([(x, y), annotation.letter_centre, (x, y + 1)])
        if not (0 <= centre[0] < size[0] and 0 <= centre[1] < size[1]):
            continue
        letter_height = annotation.letter_height * math.dist(centre, below)
        radius = max(_MIN_TARGET_RADIUS_PX, _TARGET_RADIUS_IN_LETTER_HEIGHTS * letter_height)
        left, top = np.maximum(0, (centre - _IGNORED_RADIUS_FACTOR * radius) // OUTPUT_STRIDE_PX).astype(int)
        span = int(2 * _IGNORED_RADIUS_FACTOR * radius / OUTPUT_STRIDE_PX) + 2
        window = np.s_[:, top : top + span, left : left + span]
        patch, offsets = target[window], centre[:, None, None] - pixel_centres[window]
        distances = np.hypot(*offsets)
        patch[0, (distances < _IGNORED_RADIUS_FACTOR * radius) & (patch[0] == Kind.BACKGROUND)] = IGNORED
        is_inside = distances < radius
        patch[0, is_inside] = IGNORED if annotation.letter_occlusion > OCCLUDED_FRACTION else annotation.kind
        patch[1:3, is_inside] = offsets[:, is_inside] / letter_height
        constants = *((letter_centre - centre) / letter_height), math.log(letter_height), annotation.is_light
        patch[3:, is_inside] = np.array(constants)[:, None]
    return target.astype(np.float16)
