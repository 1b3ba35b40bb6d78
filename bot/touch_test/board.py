"""The board of `page.html`, and where an image shows it. It is found by colour, without the reader."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.pixels import Pixels, Point

SIDE = 5
LETTERS = "TRAINSOLEDCUMPHBGYWKFVJXZ"

type Position = tuple[float, float]
"""A column and a row, in tiles from the centre of the first tile."""

_INDICATOR_POSITION: Position = (2, 5)
# Magenta in OpenCV's HSV, with a margin for video and for wide-gamut displays.
_MIN_HSV, _MAX_HSV = (138, 130, 150), (162, 255, 255)
_MIN_TILE_SIDE_PX = 12  # Video compression leaves thinner holes along edges.
_MAX_TILE_AREA_RATIO = 1.25


@dataclass(frozen=True, slots=True)
class BoardGeometry:
    """`origin` is the centre of the first tile, in pixels."""

    origin: tuple[float, float]
    pitch_px: float

    def to_point(self, position: Position) -> Point:
        (x, y), (column, row) = self.origin, position
        return round(x + column * self.pitch_px), round(y + row * self.pitch_px)

    def is_indicator_on(self, image: Pixels) -> bool:
        x, y = self.to_point(_INDICATOR_POSITION)
        return bool(image[min(y, len(image) - 1), x].max() < 128)


def locate_board(image: Pixels) -> BoardGeometry | None:
    """Return None unless the board is whole: a magenta region with one equal hole for each tile."""
    mask = cv2.inRange(cv2.cvtColor(image, cv2.COLOR_BGR2HSV), np.array(_MIN_HSV), np.array(_MAX_HSV))
    contours, hierarchy = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes_by_parent: dict[int, list[cv2.typing.Rect]] = {}
    for index, contour in enumerate(contours):
        parent, box = hierarchy[0, index, 3], cv2.boundingRect(contour)
        if parent >= 0 and min(box[2:]) >= _MIN_TILE_SIDE_PX:
            holes_by_parent.setdefault(parent, []).append(box)
    for holes in holes_by_parent.values():
        corners, sizes = np.hsplit(np.array(holes), 2)
        areas = sizes.prod(axis=1)
        if len(holes) == SIDE * SIDE and areas.max() <= _MAX_TILE_AREA_RATIO * areas.min():
            centres = corners + sizes / 2
            pitch_px = float(np.ptp(centres, axis=0).mean()) / (SIDE - 1)
            x, y = centres.mean(axis=0) - pitch_px * (SIDE - 1) / 2
            return BoardGeometry((float(x), float(y)), pitch_px)
    return None
