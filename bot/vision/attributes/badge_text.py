"""Reads the two characters on a bonus badge."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from bot.board.grid import Cell
from bot.board.tile import Bonus
from bot.pixels import Floats, Ink
from bot.vision.attributes.colours import grey
from bot.vision.attributes.outlines import BadgeShape, Superellipse
from bot.vision.attributes.patches import Offset, Patches
from bot.vision.attributes.small_print import (
    Glyph,
    inner_blobs,
    merge,
    restore_faint_strokes,
    stretch,
    strokes,
)

# L is also lettre, letra and lettera; B is Buchstabe and bokstav. M is mot; P is palabra and parola.
# C is the Cyrillic С of слово (word). A bare multiplier, as in 2X, most often applies to the word.
SPELLINGS = {
    Bonus.DL: ("DL", "2L", "DB", "2B", "LD"),
    Bonus.TL: ("TL", "3L", "TB", "3B", "LT"),
    Bonus.QL: ("QL", "4L", "4B"),
    Bonus.DW: ("DW", "2W", "DM", "2M", "DP", "2P", "MD", "PD", "C2", "2X", "X2"),
    Bonus.TW: ("TW", "3W", "TM", "3M", "TP", "3P", "MT", "PT", "C3", "3X", "X3"),
    Bonus.QW: ("QW", "4W", "4M", "4P", "C4", "4X", "X4"),
    Bonus.EX: ("EX",),
}
BONUSES = tuple(SPELLINGS)
"""The order of a text's odds."""
CLEAR = 0.85
"""The legibility from which a badge's text is trusted on its own."""

_PROBABLE = 0.5
_MIN_ASPECT = 1.4  # Width over height of two characters in a regular typeface.
# Other digits and a few letters compete, so that a value or a word isn't forced into a spelling.
_ALPHABET = "DTQLBWMP0123456789ACEHNRSX"
_WINDOW_PITCHES = (0.66, 0.46)
_WINDOW_PITCH_PX = 170
_SHORTEST, _TALLEST = 0.05, 0.24  # The text's height, in pitches.
_FURTHEST_PX = 0.12 * _WINDOW_PITCH_PX  # Of the text's middle from the badge's.
_LEVELS = (0.9, 1.2, 1.5, 0.6)
_MIN_DARK_CONTRAST = 0.7  # Of the light ink's. Weaker dark ink is the gaps between light strokes.
_BLURRED_D_WEIGHT = 0.4  # Blur turns D into O, which no badge spells. That is weak evidence of a D.
_LINE_MARGIN_PX = 3  # Room for the faint ends of strokes.
_PRINT = 0.3
_INSIDE = 0.92  # Of an outline. Beyond lies the badge's ring, which may touch the text.
_CORE = Superellipse(0.13, 0.13, 2)
_FAINTEST = 10  # Grey levels between text and badge.


class BadgeText(NamedTuple):
    """`odds` has the probability of each of `BONUSES`; all are low if the text is illegible or no bonus.

    `is_print` says that there are two characters, whatever they may mean.
    """

    odds: Floats
    spelling: str = ""
    is_print: bool = False

    @property
    def is_bare_multiplier(self) -> bool:
        """Whether it says how much, as 2X does, but not of what."""
        return "X" in self.spelling and self.bonus is not Bonus.EX

    @property
    def legibility(self) -> float:
        return float(self.odds.max())

    @property
    def is_clear(self) -> bool:
        return self.legibility > CLEAR

    @property
    def is_probable(self) -> bool:
        return self.legibility > _PROBABLE

    @property
    def bonus(self) -> Bonus:
        """The likeliest reading."""
        return BONUSES[self.odds.argmax()]


def read_badge(patches: Patches, cell: Cell, centre: Offset, shape: BadgeShape | None = None) -> BadgeText:
    """The text at a place on a tile, inside an outline of this `shape` if there is one."""
    best = BadgeText(np.zeros(len(BONUSES), np.float32))
    if not patches.has_legible_print:
        return best
    window = grey(patches.cut(cell, centre, _WINDOW_PITCHES, _WINDOW_PITCH_PX))
    is_print = False
    for line, thresholded_line in _lines(window, shape):
        text = _read_line(patches, line)
        if text.is_print and not text.is_clear:
            # Thresholded text is the more legible where bloom joins the strokes.
            text = max(text, _read_line(patches, thresholded_line), key=lambda each: each.legibility)
            is_print = True
        if text.legibility > best.legibility:
            best = text
        if best.is_clear:
            return best
    return best._replace(is_print=is_print)


def _read_line(patches: Patches, line: Ink) -> BadgeText:
    pairs = patches.glyph_reader.read_glyph(_widen(line), _ALPHABET)[1].copy()
    is_print = bool(pairs.sum() > _PRINT)
    pairs[_ALPHABET.index("D")] += _BLURRED_D_WEIGHT * pairs[_ALPHABET.index("0")]
    probabilities = {
        spelling: float(pairs[_ALPHABET.index(spelling[0]), _ALPHABET.index(spelling[1])])
        for spellings in SPELLINGS.values()
        for spelling in spellings
    }
    odds = [sum(probabilities[spelling] for spelling in spellings) for spellings in SPELLINGS.values()]
    return BadgeText(np.array(odds, np.float32), max(probabilities, key=probabilities.__getitem__), is_print)


def _widen(line: Ink) -> Ink:
    """Stretch condensed text, whose two characters the recogniser would take for one."""
    height_px, width_px = line.shape
    return np.asarray(cv2.resize(line, (max(width_px, round(_MIN_ASPECT * height_px)), height_px)), np.uint8)


def _lines(window: Ink, shape: BadgeShape | None) -> Iterator[tuple[Ink, Ink]]:
    """Yield crops of the text at the middle of `window`, each in grey levels and thresholded.

    Light text comes first, as most badges have it.
    """
    down, across = ((np.arange(side) - (side - 1) / 2) / _WINDOW_PITCH_PX for side in window.shape)
    xs, ys = np.meshgrid(across, down, sparse=True)
    radius = (shape or _CORE).radius(xs, ys)
    paper = float(np.median(window[radius < 0.85]))
    middle = np.maximum(abs(xs), abs(ys)) < _FURTHEST_PX / _WINDOW_PITCH_PX / 2
    min_contrast = float(_FAINTEST)
    for light in (True, False):
        ink = _extract_ink(window, paper, light)
        contrast = float(ink[middle].max())
        if contrast <= min_contrast:
            continue
        min_contrast = max(min_contrast, _MIN_DARK_CONTRAST * contrast)
        inside = ink * (radius < _INSIDE) if shape else ink
        for level in _LEVELS:
            if line := _central_line(stretch(inside, contrast * level)):
                yield restore_faint_strokes(line, inside, _LINE_MARGIN_PX), line.ink


def _extract_ink(window: Ink, background: float, light: bool) -> Ink:
    """Return the strokes that are lighter than the grey level `background` if `light`, or else darker."""
    beyond_background = (window - background if light else background - window).clip(0, 255)
    return np.minimum(strokes(window, light, 0.13 * _WINDOW_PITCH_PX), beyond_background.astype(np.uint8))


def _central_line(ink: Ink) -> Glyph | None:
    rows, cols = ink.shape
    shortest = _SHORTEST * _WINDOW_PITCH_PX
    blobs = inner_blobs(ink, shortest / 2, _TALLEST * _WINDOW_PITCH_PX)

    def off_centre(blob: Glyph) -> float:
        return float(np.hypot(blob.left + blob.right - cols, blob.top + blob.bottom - rows)) / 2

    first = min((blob for blob in blobs if blob.height > shortest), key=off_centre, default=None)
    if first is None:
        return None
    # In ×2 the sign is lower than the digit, which sets the height of the line.
    first = max((blob for blob in blobs if _is_taller_neighbour(blob, first)), key=off_centre, default=first)
    top, bottom = first.top - 0.22 * first.height, first.bottom + 0.4 * first.height  # Q has a tail.
    level = [blob for blob in blobs if blob.top > top and blob.bottom < bottom]
    line = first
    for _ in range(2):
        line = merge([b for b in level if max(b.left - line.right, line.left - b.right) < 0.4 * first.height])
    min_aspect = 0.8 if line.width > first.width else 1.0  # One blob must be as wide as two characters.
    fits = min_aspect < line.width / line.height < 3.2 and off_centre(line) < _FURTHEST_PX
    return line if fits else None


def _is_taller_neighbour(blob: Glyph, sign: Glyph) -> bool:
    gap_px = max(blob.left - sign.right, sign.left - blob.right)
    spans_sign = blob.top < sign.top and blob.bottom >= sign.bottom - 1
    return spans_sign and 1.2 < blob.height / sign.height < 2 and 0 <= gap_px < 0.4 * blob.height
