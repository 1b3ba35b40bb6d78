"""Rectifies the page round a board, and tells a printed page from a game's screen."""

import math

import cv2
import numpy as np

from bot.board.shape import Shape
from bot.pixels import Pixels
from bot.vision.geometry import Homography, fit_homography
from bot.vision.reading import Layout, Reading

_REACH = 1.5  # How far from the board its list may be, in lengths of its longer side.
_LARGEST_VIEW = 6_000_000  # Pixels.
_MAX_BACKGROUND_DIFFERENCE = 16


def is_printed(pixels: Pixels, layout: Layout) -> bool:
    """Whether dark letters stand on paper that goes on beyond the grid, as a game's tiles don't."""
    if layout.shape is Shape.WHEEL:
        return False
    centres, reach = (
        np.reshape(layout.centres, (layout.rows, layout.cols, 2)),
        math.ceil(0.4 * min(layout.pitch)),
    )

    def patch(x: int, y: int) -> Pixels:
        return pixels[max(0, y - reach) : max(0, y + reach) : 2, max(0, x - reach) : max(0, x + reach) : 2]

    sides = [np.rot90(centres, turns)[:2] for turns in range(4)]
    pairs = [
        (patch(*edge), patch(*2 * edge - inner))
        for side in sides
        for edge, inner in zip(side[0], side[-1], strict=True)
    ]
    inked = [cell.mean() < np.median(cell.mean(axis=2)) for cell, _ in pairs if cell.size]
    papers = [
        [np.percentile(each, 85, axis=(0, 1)) for each in pair] for pair in pairs if all(map(np.size, pair))
    ]
    alike = [np.abs(inside - outside).max() < _MAX_BACKGROUND_DIFFERENCE for inside, outside in papers]
    return bool(2 * sum(inked) > len(inked) and 2 * sum(alike) >= len(alike))


def rectify_page(pixels: Pixels, reading: Reading) -> tuple[Pixels, float]:
    """The page round the board with its rows level and all boards painted over, and a cell's height there."""
    layout, (height, width) = reading.layout, pixels.shape[:2]
    sides, pitch = np.array([layout.cols, layout.rows]), np.array(layout.pitch)
    places = np.array(reading.board.places) * pitch
    to_picture = fit_homography(places, np.array(layout.centres, np.float64))
    reach = _REACH * (sides * pitch).max()
    # The picture's corners may lie beyond the page's horizon, so points are tried in the other direction.
    tried = np.linspace(-reach, sides * pitch + reach, 80)
    points = np.stack(np.meshgrid(*tried.T), axis=-1).reshape(-1, 2)
    seen = to_picture.apply(points)
    points = points[((seen >= 0) & (seen < (width, height))).all(axis=1)]
    first, last = points.min(axis=0) - (tried[1] - tried[0]), points.max(axis=0) + (tried[1] - tried[0])
    scale = min(1.0, math.sqrt(_LARGEST_VIEW / (last - first).prod()))
    matrix = to_picture.matrix @ np.array([[1 / scale, 0, first[0]], [0, 1 / scale, first[1]], [0, 0, 1]])
    view = cv2.warpPerspective(
        pixels,
        matrix,
        ((last - first) * scale).astype(int).tolist(),
        flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    for each in (reading, *reading.others):
        tiles = [
            centre for centre, tile in zip(each.layout.centres, each.board.tiles, strict=True) if tile.face
        ]
        half = np.array(each.layout.pitch) * scale * 0.52
        centres = Homography(matrix).invert().apply(np.reshape(tiles, (-1, 2)))
        boxes = np.hstack([centres - half, centres + half]).clip(0).astype(int)
        cells = [cell for left, top, right, bottom in boxes if (cell := view[top:bottom, left:right]).size]
        # One colour for all, since the detector misses words on a page with bold patches.
        paper = np.median([np.median(cell[::4, ::4], axis=(0, 1)) for cell in cells[::5]] or [0], axis=0)
        for cell in cells:
            cell[:] = paper
    return np.asarray(view, np.uint8), float(pitch[1] * scale)
