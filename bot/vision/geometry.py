"""Plane transforms, and crops of cells at a given size and without aliasing."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.pixels import Pixels, Size

type Points = NDArray[np.float64]
"""One row of x and y for each point."""

# Interpolation skips source pixels above this step, and would lose thin strokes.
_MAX_SAMPLING_STEP_PX = 1.6
# Below this step the image is enlarged enough for cubic interpolation to be visibly sharper.
_MAX_CUBIC_STEP_PX = 0.6
_TO_HALF_SIZE = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])  # Coordinates name pixel centres.

_MIN_PROJECTIVE_POINT_COUNT = 8  # Twice the four that determine a homography.
_COMPLEXITY_PENALTY = 1.3  # Each freer model must divide the residual by this.
_RESIDUAL_FLOOR_PX = 0.1  # Of two exact fits, the simpler wins.


@dataclass(frozen=True, slots=True, eq=False)
class Homography:
    """A projective transform of the plane."""

    matrix: NDArray[np.float64]

    def apply(self, points: ArrayLike) -> Points:
        mapped = np.asarray(points) @ self.matrix[:, :2].T + self.matrix[:, 2]
        return np.asarray(mapped[:, :2] / mapped[:, 2:])

    def invert(self) -> Self:
        return type(self)(np.asarray(np.linalg.inv(self.matrix), np.float64))

    def compute_jacobians(self, points: ArrayLike) -> NDArray[np.float64]:
        """Return a 2×2 matrix for each point, whose columns are the images of unit steps in x and in y."""
        points = np.asarray(points)
        steps = [self.apply(points + step) - self.apply(points - step) for step in np.eye(2) / 2]
        return np.stack(steps, axis=2)


def fit_homography(sources: Points, targets: Points) -> Homography:
    """Return the simplest transform from `sources` to `targets`: axis-aligned, affine or projective."""
    source_mean, target_mean = sources.mean(axis=0), targets.mean(axis=0)
    centred_sources, centred_targets = sources - source_mean, targets - target_mean
    scales = (centred_sources * centred_targets).sum(axis=0) / (np.square(centred_sources).sum(axis=0) + 1e-9)
    models = [
        Homography(np.vstack([np.column_stack([linear, target_mean - linear @ source_mean]), (0, 0, 1)]))
        for linear in (np.diag(scales), np.linalg.lstsq(centred_sources, centred_targets)[0].T)
    ]
    if len(sources) >= _MIN_PROJECTIVE_POINT_COUNT and np.ptp(sources, axis=0).min() >= 2:
        matrix, _ = cv2.findHomography(sources, targets)
        if matrix is not None:
            models.append(Homography(np.asarray(matrix, np.float64)))
    residuals = [np.linalg.norm(model.apply(sources) - targets) + _RESIDUAL_FLOOR_PX for model in models]
    return models[np.argmin(residuals * _COMPLEXITY_PENALTY ** np.arange(len(models)))]


@dataclass(frozen=True, slots=True, eq=False)
class Regions:
    """Parallelograms in an image.

    The columns of `axes[index]` lead from `centres[index]` to the middles of the right and bottom edges.
    """

    centres: NDArray[np.float64]
    axes: NDArray[np.float64]

    @classmethod
    def from_rectangles(cls, centres: ArrayLike, width_px: float, height_px: float) -> Self:
        points = np.asarray(centres, np.float64).reshape(-1, 2)
        return cls(points, np.tile(np.diag([width_px / 2, height_px / 2]), (len(points), 1, 1)))

    def select(self, indices: ArrayLike) -> Self:
        selected = np.asarray(indices, np.intp)
        return type(self)(self.centres[selected], self.axes[selected])

    def translate(self, offset: ArrayLike) -> Self:
        return type(self)(self.centres + np.asarray(offset), self.axes)

    def expand(self, factors: ArrayLike) -> Self:
        """Multiply the sizes by one factor, or the widths and heights by a pair of factors."""
        return type(self)(self.centres, self.axes * np.asarray(factors))


def are_in_image(points: Points, image: Pixels) -> NDArray[np.bool_]:
    return np.asarray(((points >= 0) & (points < image.shape[1::-1])).all(axis=1))


def rectify_cells(image: Pixels, regions: Regions, size_px: Size) -> Pixels:
    """Return region × height × width × 3: each region warped to a rectangle of `size_px`.

    Beyond the border of `image`, its edge pixels are repeated.
    """
    width, height = size_px
    crops = np.empty((len(regions.centres), height, width, 3), np.uint8)
    last_pixel = np.array(image.shape[1::-1]) - 1
    extents = np.abs(regions.axes).sum(axis=2) + 3
    starts = (regions.centres - extents).clip(0, last_pixel).astype(int)
    ends = (regions.centres + extents).clip(0, last_pixel).astype(int) + 1
    steps = regions.axes * (2 / width, 2 / height)
    origins = regions.centres - starts - steps @ ((width - 1) / 2, (height - 1) / 2)
    matrices = np.concatenate([steps, origins[..., None]], axis=2)
    step_lengths = np.linalg.norm(steps, axis=1).min(axis=1).tolist()
    for index, ((left, top), (right, bottom)) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
        crops[index] = warp_image(
            image[top:bottom, left:right], matrices[index], step_lengths[index], size_px
        )
    return crops


def warp_image(source: Pixels, matrix: NDArray[np.float64], step_px: float, size_px: Size) -> Pixels:
    """`matrix` maps output pixels to `source`, where neighbours are `step_px` apart.

    It is 2×3 for an affine transform, or 3×3 for a projective one.
    """
    is_affine = len(matrix) == 2
    if is_affine:
        matrix = np.vstack([matrix, (0, 0, 1)])
    while step_px > _MAX_SAMPLING_STEP_PX and min(source.shape[:2]) >= 2:
        source = _halve(source)
        matrix = _TO_HALF_SIZE @ matrix
        step_px /= 2
    interpolation = cv2.INTER_CUBIC if step_px < _MAX_CUBIC_STEP_PX else cv2.INTER_LINEAR
    flags = cv2.WARP_INVERSE_MAP | interpolation
    if is_affine:
        warped = cv2.warpAffine(source, matrix[:2], size_px, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    else:
        warped = cv2.warpPerspective(source, matrix, size_px, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(warped, np.uint8)


def resize_image(image: Pixels, size_px: Size) -> Pixels:
    """Resize without aliasing. Repeated halving is several times faster than `INTER_AREA` at other ratios."""
    width, height = size_px
    while min(image.shape[1] / width, len(image) / height) > _MAX_SAMPLING_STEP_PX:
        image = _halve(image)
    return np.asarray(cv2.resize(image, size_px), np.uint8)


def _halve(image: Pixels) -> Pixels:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    half = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(half, np.uint8)
