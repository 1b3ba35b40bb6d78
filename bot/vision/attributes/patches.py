"""The tiles of a board, cut out at one scale so that they can be compared with each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.pixels import Floats, Pixels
from bot.vision.attributes.colours import Levels, brightness, grey, median_colour
from bot.vision.attributes.glyph_reader import GlyphReader
from bot.vision.geometry import Regions, rectify_cells
from bot.vision.reading import Layout

Offset = tuple[float, float]
"""x and y in pitches. From a tile's centre, its cell reaches from -0.5 to 0.5."""

Mask = NDArray[np.bool_]

PATCH_PITCH_PX = 56
DETAIL_PITCH_PX = 2 * PATCH_PITCH_PX
PATCH_PITCHES = 1.25  # Badges hang over the edges of their cells.
_LOW_RESOLUTION_PITCH_PX = 50  # Below this, thin small print can fade into its background.
_MIN_LEGIBLE_PITCH_PX = 30  # Below this, small print is three pixels high, and most readings are wrong.
_SAMPLE = 16
_FACE_REACH = 0.3
_WAIST_REACH = 0.12  # Every letter crosses this band about the centre line, and no badge reaches it.


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """A tile and its surroundings, with the colours of its face and letter. `detail` is twice the size."""

    pixels: Pixels
    detail: Levels
    face: Pixels
    letter: Pixels

    @property
    def contrast(self) -> float:
        """The letter's grey less the face's: negative for a dark letter."""
        return brightness(self.letter) - brightness(self.face)


class Patches:
    """The `cells` of a frame that hold letters. Each is cut out when first asked for.

    `sample` is a spread of them, enough to tell what the board is like. `xs` and `ys` give the place of
    each pixel of a patch as an `Offset` does, and `reach` the larger of the two. All small print on these
    tiles goes through one `glyph_reader`.
    """

    def __init__(self, pixels: Pixels, layout: Layout, cells: Sequence[Cell]) -> None:
        self.layout = layout
        self.cells = cells
        count = min(_SAMPLE, len(cells))
        self.sample = [cells[number * len(cells) // count] for number in range(count)]
        self._pixels = pixels
        self._patches: dict[Cell, Patch] = {}
        self.glyph_reader = GlyphReader()
        width, height = (
            round(PATCH_PITCHES * PATCH_PITCH_PX * side / min(layout.pitch)) for side in layout.pitch
        )
        steps = (
            ((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5) * PATCH_PITCHES
            for side in (width, height)
        )
        self.xs, self.ys = np.meshgrid(*steps)
        self.reach: Floats = np.maximum(abs(self.xs), abs(self.ys))
        self._middle = np.flatnonzero(self.reach < _FACE_REACH)
        self._waist = np.flatnonzero((self.reach < _FACE_REACH) & (abs(self.ys) < _WAIST_REACH))

    def __getitem__(self, cell: Cell) -> Patch:
        if cell not in self._patches:
            height, width = self.reach.shape
            large = self.cut(cell, (0, 0), (width / PATCH_PITCH_PX, height / PATCH_PITCH_PX), DETAIL_PITCH_PX)
            pixels = np.asarray(cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
            face = median_colour(_sort_by_grey(pixels, self._middle)[::8])
            waist = _sort_by_grey(pixels, self._waist)
            extremes = waist[len(waist) // 50], waist[-1 - len(waist) // 50]
            letter = max(extremes, key=lambda colour: abs(brightness(colour) - brightness(face)))
            self._patches[cell] = Patch(pixels, grey(large), face, letter)
        return self._patches[cell]

    @cached_property
    def face(self) -> Pixels:
        """The colour of a typical tile."""
        return median_colour(np.array([self[cell].face for cell in self.sample]))

    @cached_property
    def contrast(self) -> float:
        """That of a typical tile."""
        return float(np.median([self[cell].contrast for cell in self.sample]))

    @property
    def is_low_resolution(self) -> bool:
        return min(self.layout.pitch) < _LOW_RESOLUTION_PITCH_PX

    @property
    def has_legible_print(self) -> bool:
        return min(self.layout.pitch) >= _MIN_LEGIBLE_PITCH_PX

    def make_disc(self, centre: Offset, radius: float) -> Mask:
        """Return the pixels of a patch that lie within `radius` pitches of `centre`."""
        disc: Mask = np.hypot(self.xs - centre[0], self.ys - centre[1]) < radius
        return disc

    def is_in_frame(self, cell: Cell, offset: Offset) -> bool:
        x, y = self.layout.centres[cell] + np.multiply(offset, self.layout.pitch)
        return bool(0 <= x < self._pixels.shape[1] and 0 <= y < self._pixels.shape[0])

    def cut(self, cell: Cell, centre: Offset, size: Offset, pitch_px: float) -> Pixels:
        """A part of a tile, scaled until the shorter pitch is `pitch_px`. `size` is in shorter pitches."""
        width_px, height_px = (max(1, round(side * pitch_px)) for side in size)
        step_px = min(self.layout.pitch) / pitch_px
        centre_px = self.layout.centres[cell] + np.multiply(centre, self.layout.pitch)
        region = Regions.from_rectangles(centre_px, width_px * step_px, height_px * step_px)
        return np.asarray(rectify_cells(self._pixels, region, (width_px, height_px))[0])


def _sort_by_grey(pixels: Pixels, indices: NDArray[np.intp]) -> Pixels:
    """Return the colours at the flat `indices` of `pixels`, darkest first."""
    order = grey(pixels).take(indices).argsort(kind="stable")
    return pixels.reshape(-1, 3).take(indices[order], axis=0)
