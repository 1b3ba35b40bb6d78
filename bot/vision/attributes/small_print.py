"""Cuts out the one or two characters of a value or a badge, which are often 5 to 10 pixels high."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Floats, Ink
from bot.vision.attributes.patches import DETAIL_PITCH_PX, PATCH_PITCHES, Mask, Patch

FAINTEST = 0.27
"""Of the letter's contrast: thin strokes lose most of theirs in a small picture."""
_SHORTEST, _TALLEST = 0.06, 0.27  # In pitches.
_NEAREST_TO_CENTRE, _FURTHEST_FROM_CENTRE = 0.2, 0.53


@dataclass(frozen=True, slots=True, eq=False)
class Glyph:
    """One character's ink, without its neighbours, and where that lies in the line."""

    ink: Ink
    left: int
    top: int

    @property
    def width(self) -> int:
        return int(self.ink.shape[1])

    @property
    def height(self) -> int:
        return int(self.ink.shape[0])

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


def strokes(greys: Ink, light: bool, thickest_px: float) -> Ink:
    """How far each pixel stands out from the paper around it. Shading and broad shapes don't."""
    side = int(thickest_px) | 1
    operation = cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT
    return np.asarray(cv2.morphologyEx(greys, operation, np.ones((side, side), np.uint8)), np.uint8)


def stretch(ink: Ink, full: float) -> Ink:
    """The ink with `full` as its full strength."""
    return np.asarray(cv2.convertScaleAbs(ink, alpha=255 / max(full, 1)), np.uint8)


def inner_blobs(ink: Ink, shortest_px: float, tallest_px: float) -> list[Glyph]:
    """The patches of ink that have the height of a character and lie wholly inside the window."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 127).view(np.uint8))
    blobs = []
    for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), start=1):
        is_inside = min(left, top, ink.shape[1] - left - width, len(ink) - top - height) > 0
        if is_inside and shortest_px < height < tallest_px:
            window = np.s_[top : top + height, left : left + width]
            with_soft_edge = cv2.dilate((labels[window] == label).view(np.uint8), np.ones((3, 3), np.uint8))
            blobs.append(Glyph(ink[window] * with_soft_edge.astype(np.uint8), left, top))
    return blobs


def merge(parts: Sequence[Glyph]) -> Glyph:
    """The parts as one glyph."""
    if len(parts) == 1:
        return parts[0]
    left, top = min(part.left for part in parts), min(part.top for part in parts)
    right, bottom = max(part.right for part in parts), max(part.bottom for part in parts)
    ink = np.zeros((bottom - top, right - left), np.uint8)
    for part in parts:
        place = ink[part.top - top : part.bottom - top, part.left - left : part.right - left]
        np.maximum(place, part.ink, out=place)
    return Glyph(ink, left, top)


def restore_faint_strokes(glyph: Glyph, ink: Ink, margin_px: int) -> Ink:
    """Return the unthresholded `ink` in the box of `glyph`, and within `margin_px` to its left and right.

    Thresholding locates small print, but removes its thin strokes: a 4 becomes a 1, and a 3 becomes a 5.
    """
    box = np.s_[
        max(0, glyph.top - 1) : glyph.bottom + 1, max(0, glyph.left - margin_px) : glyph.right + margin_px
    ]
    peak = float(ink[glyph.top : glyph.bottom, glyph.left : glyph.right].max())
    # Other shapes that reach into the margin, such as the letter or the tile's edge, are erased.
    others = (ink > peak / 2).view(np.uint8)
    others[glyph.top : glyph.bottom, glyph.left : glyph.right] &= glyph.ink == 0
    is_other = cv2.dilate(others, np.ones((3, 3), np.uint8)) > 0
    is_other[glyph.top : glyph.bottom, glyph.left : glyph.right] &= glyph.ink == 0
    return stretch(np.where(is_other, 0, ink)[box], peak)


def find_specks(patch: Patch, light: bool) -> Floats:
    """The x, y and height of each mark that has the size of a digit and is clear of the letter."""
    ink = strokes(patch.detail, light, DETAIL_PITCH_PX * 0.08) > max(8, abs(patch.contrast) * FAINTEST)
    left, top, width, height = _find_component_boxes(ink).T
    rows, cols = ink.shape
    xs, ys = (
        ((start + side / 2) / whole - 0.5) * PATCH_PITCHES
        for start, side, whole in ((left, width, cols), (top, height, rows))
    )
    heights = height / DETAIL_PITCH_PX
    inside = np.maximum(abs(xs), abs(ys)) + heights / 2 < _FURTHEST_FROM_CENTRE
    sized = (heights > _SHORTEST) & (heights < _TALLEST) & (width < 2.6 * height)
    specks: Floats = np.column_stack([xs, ys, heights])
    keep: Mask = inside & sized & (np.maximum(abs(xs), abs(ys)) > _NEAREST_TO_CENTRE)
    return specks[keep]


def _find_component_boxes(mask: Mask) -> NDArray[np.int64]:
    """Return left, top, width and height of each connected component. Tracing is faster than labelling."""
    contours, hierarchy = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    # A contour with a parent is the border of a hole.
    outer_contours = (contour for index, contour in enumerate(contours) if hierarchy[0, index, 3] < 0)
    return np.array([cv2.boundingRect(contour) for contour in outer_contours], np.int64).reshape(-1, 4)
