"""Draws a screen, and crops its letters and other shapes for the cell network."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.cells import classes
from bot.vision.geometry import Regions, rectify_cells
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing.canvas import Annotation
from scripts.training.drawing.glyphs import Typefaces
from scripts.training.drawing.screens import Screen, draw_occluded_screen, draw_pointer_screen, draw_screen

_SCREEN_SIZES = (224, 224), (352, 704)
_OCCLUDED_SCREEN_PROBABILITY = 0.3
_POINTER_SCREEN_PROBABILITY = 0.3
_MAX_CROP_COUNT = 32  # Per screen, so that large boards do not dominate.
_MIN_CROP_LETTER_HEIGHT_PX = 5
_ROTATED_CROP_PROBABILITY = 0.1
# Between these hidden fractions, the target moves from the letter to `OCCLUDED`.
_OCCLUSION_RAMP = 0.15, 0.5
_SAME_UPSIDE_DOWN = frozenset("HINOSXZlosxzØЖИФΘΞ")
_SAME_SIDEWAYS = frozenset("Oo")


def make_cell_samples(
    seed: int, typefaces: Typefaces
) -> tuple[Pixels, NDArray[np.int64], NDArray[np.float32]]:
    """Return the crops of one screen, the class of each, and how far it counts as occluded."""
    rng = Random(f"cells {seed}")
    if rng.random() < _POINTER_SCREEN_PROBABILITY:
        screen = draw_pointer_screen(seed, typefaces)
    elif rng.random() < _OCCLUDED_SCREEN_PROBABILITY:
        screen = draw_occluded_screen(seed, typefaces)
    else:
        screen = draw_screen(seed, rng.choice(_SCREEN_SIZES), typefaces)
    selected = _select_annotations(screen, rng)
    centres = np.empty((len(selected), 2))
    axes = np.empty((len(selected), 2, 2))
    class_indices = np.empty(len(selected), np.int64)
    for index, annotation in enumerate(selected):
        quarter_turns = rng.randint(1, 3) if rng.random() < _ROTATED_CROP_PROBABILITY else 0
        class_indices[index] = classes.CLASS_INDEX[_get_rotated_class(annotation.cell_class, quarter_turns)]
        # The detector's estimates are inexact, and some games set letters off centre.
        jitter = annotation.letter_height * rng.choice((0.03, 0.03, 0.06, 0.13))
        position = [[rng.gauss(coordinate, jitter) for coordinate in annotation.letter_centre]]
        scale = math.exp(rng.gauss(0, rng.choice((0.05, 0.05, 0.15))))
        half_size = scale * annotation.letter_height * classes.CROP_SIZE_IN_LETTER_HEIGHTS / 2
        angle = (annotation.quarter_turns + quarter_turns) * math.pi / 2 + rng.gauss(0, 0.025)
        rotation = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        stretch = np.diag([math.exp(rng.gauss(0, 0.07)), 1])
        centres[index] = screen.transform.apply(position)[0] - 0.5
        axes[index] = screen.transform.compute_jacobians(position)[0] @ rotation @ stretch * half_size
    crops = rectify_cells(screen.image, Regions(centres, axes), (classes.CROP_SIZE_PX,) * 2)
    occlusions = np.interp([each.letter_occlusion for each in selected], _OCCLUSION_RAMP, (0, 1))
    return crops, class_indices, occlusions.astype(np.float32)


def _select_annotations(screen: Screen, rng: Random) -> list[Annotation]:
    """Return some legible annotations, and a few positions off the tiles."""
    if not screen.annotations:
        return []
    # Partly hidden letters are rare and hard, so they are taken first.
    shuffled = sorted(
        screen.annotations, key=lambda each: rng.random() - (0.02 < each.letter_occlusion < 0.9)
    )
    letter_centres = np.array([annotation.letter_centre for annotation in screen.annotations])
    height, width = screen.image.shape[:2]
    for _ in range(2):
        letter_height = rng.choice(screen.annotations).letter_height
        (position,) = screen.transform.invert().apply([(rng.uniform(0, width), rng.uniform(0, height))])
        if np.linalg.norm(letter_centres - position, axis=1).min() > 0.8 * letter_height:
            shuffled.insert(0, Annotation(Kind.BACKGROUND, tuple(position), tuple(position), letter_height))
    selected = []
    for annotation in shuffled[:_MAX_CROP_COUNT]:
        x, y = annotation.letter_centre
        centre, below = screen.transform.apply([(x, y), (x, y + annotation.letter_height)])
        letter_height_px = math.dist(centre, below)
        border_distance_px = min(*centre, width - centre[0], height - centre[1])
        is_legible = (
            letter_height_px >= _MIN_CROP_LETTER_HEIGHT_PX and border_distance_px > 0.4 * letter_height_px
        )
        is_common = annotation.kind is not Kind.TILE and annotation.cell_class == classes.NO_LETTER
        if is_legible and not (is_common and rng.random() < 0.5):
            selected.append(annotation)
    return selected


def _get_rotated_class(cell_class: str, quarter_turns: int) -> str:
    symmetrical = _SAME_UPSIDE_DOWN if quarter_turns == 2 else _SAME_SIDEWAYS
    if not quarter_turns or cell_class in symmetrical or cell_class in (classes.NO_LETTER, classes.FOREIGN):
        return cell_class
    return classes.ROTATED
