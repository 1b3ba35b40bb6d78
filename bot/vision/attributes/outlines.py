"""Finds closed outlines of a badge's size by the direction of their edges, which holds in any light."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.pixels import Floats
from bot.vision.attributes.patches import PATCH_PITCH_PX, Mask, Patch

_DIRECTIONS = 8
_POINTS_A_SIDE = 6
_FULL = 40  # What a point on a true edge adds. A side's sum must fit in a byte.
_FAINTEST_EDGE = 0.03  # Of the letter's contrast, for each pixel across the edge.
_MARGIN_PX = 22  # The largest distance of an outline from its centre.
_GRADIENT_STEP = 1e-3  # In pitches.
_APART_PX = 12


class Superellipse(NamedTuple):
    """Half its width and height are in shorter pitches; a `power` of 2 makes it round, and 1 a diamond."""

    across: float
    down: float
    power: float

    def radius(self, xs: NDArray[np.floating], ys: NDArray[np.floating]) -> Floats:
        """For places measured from its middle: 1 on the outline, and less inside."""
        sums = abs(xs / self.across) ** self.power + abs(ys / self.down) ** self.power
        return np.asarray(sums ** (1 / self.power), np.float32)


class CornerFlag(NamedTuple):
    """An isosceles right triangle that fills the corner of a tile in the direction (`x_sign`, `y_sign`)."""

    inradius: float
    x_sign: int
    y_sign: int

    def radius(self, xs: NDArray[np.floating], ys: NDArray[np.floating]) -> Floats:
        """Return 1 on the outline and less inside, for points measured from the incentre."""
        outward_x, outward_y = xs * self.x_sign, ys * self.y_sign
        towards_hypotenuse = -(outward_x + outward_y) / np.sqrt(2)
        distances = np.maximum(np.maximum(outward_x, outward_y), towards_hypotenuse)
        return np.asarray(distances / self.inradius, np.float32)


type BadgeShape = Superellipse | CornerFlag

_SHAPES: tuple[BadgeShape, ...] = (
    *(Superellipse(half, half, 2) for half in (0.11, 0.13, 0.15, 0.17, 0.195, 0.22)),
    *(Superellipse(half, half, 5) for half in (0.11, 0.135, 0.16, 0.19)),
    *(Superellipse(half * ratio, half, 3.5) for half in (0.09, 0.115, 0.14) for ratio in (1.5, 1.75, 2)),
    *(Superellipse(half, half, 1) for half in (0.17, 0.2)),
    *(CornerFlag(inradius, x, y) for inradius in (0.11, 0.13, 0.15) for x in (-1, 1) for y in (-1, 1)),
)
_IS_FLAG = np.array([isinstance(shape, CornerFlag) for shape in _SHAPES])
_FLAG_WEIGHT = 0.8  # Any tile's corner supplies two sides of a flag, so its outline is weaker evidence.


class Outline(NamedTuple):
    """`closure` is the share of its weakest side along which there is an edge."""

    row: int
    col: int
    shape: BadgeShape
    closure: float


def find_outlines(patch: Patch, allowed: Mask, least: float) -> Iterator[Outline]:
    """Outlines whose middles are at `allowed` pixels of the patch, the most complete first."""
    left, top, width, height = cv2.boundingRect(allowed.view(np.uint8))
    if not width:
        return
    boxes = sliding_window_view(_edges(patch), (height, width), axis=(1, 2))
    rows, cols, directions = _points()
    sides = boxes[directions, rows + top, cols + left].sum(axis=0, dtype=np.uint8)
    closure = sides.min(axis=0) * allowed[top : top + height, left : left + width]
    closure[_IS_FLAG] = closure[_IS_FLAG] * _FLAG_WEIGHT
    while (most := int(closure.max()) / (_FULL * _POINTS_A_SIDE)) > least:
        number, row, col = map(int, np.unravel_index(closure.argmax(), closure.shape))
        yield Outline(top + row, left + col, _SHAPES[number], most)
        closure[:, max(0, row - _APART_PX) : row + _APART_PX, max(0, col - _APART_PX) : col + _APART_PX] = 0


def _edges(patch: Patch) -> NDArray[np.uint8]:
    """For each direction, how plainly each pixel is on an edge that faces that way. It has a margin."""
    dx, dy = (cv2.Sobel(patch.pixels, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    xx, yy, xy = (
        cv2.GaussianBlur(cv2.transform(product, np.ones((1, 3))), (3, 3), 0.6)
        for product in (dx * dx, dy * dy, dx * dy)
    )
    strength = xx + yy + 3 * max(2, _FAINTEST_EDGE * abs(patch.contrast)) ** 2
    angles = np.arange(_DIRECTIONS, dtype=np.float32)[:, None, None] * (2 * np.pi / _DIRECTIONS)
    facing = np.cos(angles) * ((xx - yy) / strength) + np.sin(angles) * (2 * xy / strength)
    margin = (_MARGIN_PX, _MARGIN_PX)
    return np.pad((facing.clip(0) ** 2 * _FULL).astype(np.uint8), ((0, 0), margin, margin))


@cache
def _points() -> NDArray[np.intp]:
    """The rows, columns and directions in `_edges` of the outlines' points, each by point, side and shape."""
    angles = ((np.arange(4) + (np.arange(_POINTS_A_SIDE)[:, None] + 0.5) / _POINTS_A_SIDE) - 0.5) * np.pi / 2
    points = []
    for shape in _SHAPES:
        width, height = (shape.across, shape.down) if isinstance(shape, Superellipse) else (1, 1)
        xs, ys = width * np.cos(angles), height * np.sin(angles)
        xs, ys = np.array([xs, ys]) / shape.radius(xs, ys)
        normal_x = shape.radius(xs + _GRADIENT_STEP, ys) - shape.radius(xs - _GRADIENT_STEP, ys)
        normal_y = shape.radius(xs, ys + _GRADIENT_STEP) - shape.radius(xs, ys - _GRADIENT_STEP)
        directions = np.round(np.arctan2(normal_y, normal_x) / np.pi * _DIRECTIONS) % _DIRECTIONS
        points.append([ys * PATCH_PITCH_PX + _MARGIN_PX, xs * PATCH_PITCH_PX + _MARGIN_PX, directions])
    return np.stack(points, axis=-1).round().astype(np.intp)
