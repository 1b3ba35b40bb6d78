"""What a board's tiles have in common, and so what each one has of its own."""

import cv2
import numpy as np

from bot.board.grid import Cell
from bot.pixels import Pixels
from bot.vision.attributes.colours import commonest_shade, distance_from, median_colour, strongest_channel
from bot.vision.attributes.patches import Mask, Offset, Patches

NOVEL = 24
"""Levels of difference that count. JPEG's ripples stay under it."""
BADGE_RADIUS = 0.16
"""In pitches: the part of a badge that holds its text."""
_RIM_START = 0.27  # Letters seldom reach further from the centre.
_CORNER_START = 0.15  # In pitches from the centre, along both axes.
_THICKER_THAN_A_STROKE = np.ones((9, 9), np.uint8)  # 0.16 pitches.
_PLAY = np.ones((3, 3), np.uint8)  # Tiles are never cut out at quite the same place.


class PlainTile:
    """The patch of a typical tile: the median of those most like each other, around `typical_cell`."""

    def __init__(self, patches: Patches) -> None:
        self.patches = patches
        stack = np.stack([patches[cell].pixels for cell in patches.sample])
        rim = ((patches.reach > _RIM_START) & (patches.reach < 0.5))[::2, ::2]
        rims = stack[:, ::2, ::2][:, rim].reshape(len(stack), -1)
        unlike = np.array([[cv2.norm(one, other, cv2.NORM_L1) for other in rims] for one in rims])
        count = min(len(stack), len(stack) // 3 | 1)
        typical = np.sort(unlike)[:, :count].sum(axis=1).argmin()
        self.typical_cell = patches.sample[typical]
        self.pixels: Pixels = np.sort(stack[unlike[typical].argsort()[:count]], axis=0)[count // 2]
        self._lowest, self._highest = cv2.erode(self.pixels, _PLAY), cv2.dilate(self.pixels, _PLAY)
        self._waist = (abs(patches.ys) < 0.08) & (patches.reach < 0.36)
        self._corners = np.minimum(abs(patches.xs), abs(patches.ys)) > _CORNER_START
        self.backdrop = _backdrop(patches)

    def find_foreground(self, cell: Cell) -> Mask:
        """Return the pixels of a patch that are neither its face, its letter nor the backdrop."""
        patch = self.patches[cell]
        distance = np.minimum(
            distance_from(patch.pixels, patch.face), distance_from(patch.pixels, self.backdrop)
        )
        foreground: Mask = (distance > NOVEL) & ~self._letter(cell)
        return foreground

    def novelty(self, cell: Cell, shared_badge_centre: Offset | None = None) -> Mask:
        """Return the pixels of a patch that neither the typical tile nor the patch's letter accounts for.

        If the typical tile has a badge at `shared_badge_centre`, it accounts for nothing there.
        """
        pixels = self.patches[cell].pixels
        beyond = cv2.max(cv2.subtract(self._lowest, pixels), cv2.subtract(pixels, self._highest))
        novel: Mask = (strongest_channel(beyond) > NOVEL) & ~self._letter(cell)
        if shared_badge_centre:
            novel |= self.patches.make_disc(shared_badge_centre, BADGE_RADIUS) & self.find_foreground(cell)
        return novel

    def _letter(self, cell: Cell) -> Mask:
        """Return the ink that is connected to the tile's waist, without a touching badge of that colour."""
        patch = self.patches[cell]
        ink = distance_from(patch.pixels, patch.letter) < 0.3 * abs(patch.contrast)
        # Closing fills a badge's text, and opening then keeps only what is thicker than a stroke.
        filled = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, _PLAY)
        is_thick = cv2.morphologyEx(filled, cv2.MORPH_OPEN, _THICKER_THAN_A_STROKE) > 0
        strokes = ink & ~(is_thick & self._corners) & (self.patches.reach < 0.46)
        count, labels = cv2.connectedComponents(strokes.view(np.uint8))
        is_letter = np.bincount(labels[self._waist].astype(np.intp), minlength=count) > 0
        is_letter[0] = False
        return cv2.dilate(is_letter.take(np.asarray(labels, np.intp)).view(np.uint8), _PLAY) > 0


def _backdrop(patches: Patches) -> Pixels:
    """The colour where four tiles meet. With no gaps, that is the tiles' own."""
    layout = patches.layout
    inner = [
        cell
        for cell in patches.sample
        if cell % layout.cols < layout.cols - 1 and cell < len(layout.centres) - layout.cols
    ]
    corner = np.hypot(patches.xs - 0.5, patches.ys - 0.5) < 0.06
    colours = np.concatenate([patches[cell].pixels[corner] for cell in inner or patches.sample])
    return main_colour(colours)


def main_colour(colours: Pixels) -> Pixels:
    """The colour of most, whatever glow or frame the rest belong to."""
    return median_colour(commonest_shade(colours, NOVEL))
