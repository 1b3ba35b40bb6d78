"""Finds the cells that have changed since a board was read, so that only those are read again."""

from copy import copy
from typing import Self

import numpy as np

from bot.board.grid import Cell
from bot.pixels import Pixels
from bot.vision.reading import Layout
from bot.vision.sampling import (
    SAME_COLOUR,
    TILE_RADIUS,
    Points,
    build_cell_points,
    difference,
    lattice,
    sample,
)

_SCENE_SAMPLES_PER_SIDE = 48


class ReferenceFrame:
    """Samples of each cell as it was when last read, so that a slow fade adds up, and of the scene."""

    def __init__(self, image: Pixels, layout: Layout) -> None:
        self._shape = image.shape
        screen = lattice((0, 0, image.shape[1], len(image)), _SCENE_SAMPLES_PER_SIDE)
        is_outside = ((screen < layout.box[:2]) | (screen > layout.box[2:])).any(axis=1)
        self._scene_points = (
            screen[is_outside] if is_outside.mean() > 0.1 else screen
        )  # A crop has no outside.
        self._border_points = _list_border_points(layout)
        points, radius = build_cell_points(layout)
        self._cell_points = points[:, radius < TILE_RADIUS]  # Further out, a neighbour's change would count.
        self._scene, self._border, self._cells = (
            sample(image, points) for points in (self._scene_points, self._border_points, self._cell_points)
        )

    def list_changed_cells(self, image: Pixels) -> list[Cell]:
        differences = difference(sample(image, self._cell_points), self._cells)
        return np.flatnonzero((differences >= SAME_COLOUR).any(axis=1)).tolist()

    def has_changed_border(self, image: Pixels) -> bool:
        """Whether anything has changed next to the board, where a new line of tiles would appear."""
        return bool((difference(sample(image, self._border_points), self._border) >= SAME_COLOUR).any())

    def has_size_of(self, image: Pixels) -> bool:
        return image.shape == self._shape

    def is_same_scene(self, image: Pixels) -> bool:
        """Whether no more has changed round the board than a clock, a score and a word in progress do."""
        if not self.has_size_of(image):
            return False
        return bool(
            (difference(sample(image, self._scene_points), self._scene) >= SAME_COLOUR).mean() <= 0.15
        )

    def update_cells(self, image: Pixels, cells: list[Cell]) -> Self:
        """Return a copy that has `cells` and the border as they are in `image`."""
        updated = copy(self)
        updated._border = sample(image, self._border_points)
        updated._cells = self._cells.copy()
        updated._cells[cells] = sample(image, self._cell_points[cells])
        return updated


def _list_border_points(layout: Layout) -> Points:
    """Return points in the middle of each cell that one more row or column on any side would have."""
    centres = np.reshape(layout.centres, (layout.rows, layout.cols, 2))
    across, down = np.diag(layout.pitch)
    border = np.concatenate(
        [centres[0] - down, centres[-1] + down, centres[:, 0] - across, centres[:, -1] + across]
    )
    return np.asarray(border[:, None] + lattice((-0.2, -0.2, 0.2, 0.2), 8) * layout.pitch, np.float32)
