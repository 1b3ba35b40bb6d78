"""Looks at a few thousand pixels of a frame without copying it, which is what keeps watching cheap."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Floats, Pixels
from bot.vision.reading import Layout

Colours = NDArray[np.int16]
"""Blue, green and red on the last axis; signed, so that they can be subtracted."""

Points = NDArray[np.float32]
"""x and y on the last axis."""

Flags = NDArray[np.bool_]

# Differences between colours, in levels of a channel.
SAME_COLOUR, OTHER_COLOUR, TINT = 14, 28, 6
# In pitches from a tile's centre.
LETTER_RADIUS, TILE_RADIUS, BADGE_RADIUS = 0.34, 0.47, 0.56


def sample(pixels: Pixels, points: Points) -> Colours:
    """The colour at each point. A point off the frame takes the colour of the nearest edge."""
    height, width = pixels.shape[:2]
    xs = (points[..., 0] + 0.5).astype(np.intp).clip(0, width - 1)
    ys = (points[..., 1] + 0.5).astype(np.intp).clip(0, height - 1)
    if pixels.flags.c_contiguous:  # Several times faster.
        return np.asarray(pixels.reshape(-1, 3).take(ys * width + xs, axis=0), np.int16)
    return np.asarray(pixels[ys, xs], np.int16)


def difference(first: Colours, second: Colours) -> NDArray[np.int16]:
    """How far apart colours are, in levels of the channel that differs most."""
    gaps = np.abs(first - second)
    # Several times faster than max() over so short an axis.
    widest: NDArray[np.int16] = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2])
    return widest


def typical(colours: Colours) -> Colours:
    """The median colour of each row of colours, still as a row of one."""
    middle = colours.shape[-2] // 2
    return np.sort(colours, axis=-2)[..., middle : middle + 1, :]


def lattice(box: tuple[float, float, float, float], side: int) -> Points:
    """`side` × `side` points spread evenly over a box, row by row."""
    left, top, right, bottom = box
    steps = (np.arange(side, dtype=np.float32) + 0.5) / side
    xs, ys = np.meshgrid(left + steps * (right - left), top + steps * (bottom - top))
    return np.stack([xs.ravel(), ys.ravel()], axis=1)


def disc(radius: float, side: int) -> Points:
    """The points of a `side` × `side` lattice that lie within `radius` of the origin."""
    points = lattice((-radius, -radius, radius, radius), side)
    inside: Points = points[np.hypot(*points.T) <= radius]
    return inside


def in_each_cell(layout: Layout, offsets: Points) -> Points:
    """Cells × offsets: where offsets from a cell's centre, given in pitches, fall in the frame."""
    centres = np.array(layout.centres, np.float32)
    points: Points = centres[:, None] + offsets * np.array(layout.pitch, np.float32)
    return points


@lru_cache(maxsize=4)
def build_cell_points(layout: Layout) -> tuple[Points, Floats]:
    """A square of points in each cell, and how far out each lies, in pitches. The corners count as far."""
    side = int(np.clip(150 / len(layout.centres) ** 0.5, 16, 36))
    square = lattice((-BADGE_RADIUS,) * 2 + (BADGE_RADIUS,) * 2, side)
    # Askew, or all the points could miss a thin outline.
    square += square[:, ::-1] * np.array([1, -1], np.float32) / side
    radius = (np.abs(square) ** 3).sum(axis=1) ** (1 / 3)
    return in_each_cell(layout, square).reshape(-1, side, side, 2), radius.reshape(side, side)


def subsample_image(step: int, pixels: Pixels) -> Pixels:
    """Return one pixel in `step` along each axis."""
    size = max(1, pixels.shape[1] // step), max(1, len(pixels) // step)
    whole = pixels[: size[1] * step, : size[0] * step]
    return np.asarray(cv2.resize(whole, size, interpolation=cv2.INTER_NEAREST), np.uint8)
