"""Runs the text recogniser once for each distinct glyph on a board.

One call costs about 5 ms, and most of a board's values and badges are repeats of a few glyphs.
"""

import math
from collections import defaultdict

import cv2
import numpy as np

from bot.pixels import Floats, Ink
from bot.vision.text import spelling_odds

_THUMBNAIL_HEIGHT_PX = 20
_THUMBNAIL_WIDTH_PX = 48  # Fits two wide characters.
_HEIGHT_IN_DEVIATIONS = 4.4  # A character spans about 3.5 standard deviations of its pixels' rows.
_BLUR_SIGMA_PX = 1.0  # Absorbs the subpixel differences between two prints of one glyph.
# The largest difference at any pixel, as a share of full contrast. From 0.35, a small 3 can match an 8.
_MAX_DIFFERENCE = 0.25


class GlyphReader:
    """Reads one or two characters, and reuses the result for a later glyph that looks the same."""

    def __init__(self) -> None:
        self._results: defaultdict[str, list[tuple[Floats, tuple[Floats, Floats]]]] = defaultdict(list)

    def read_glyph(self, ink: Ink, alphabet: str) -> tuple[Floats, Floats]:
        """Return the probabilities of each character of `alphabet` and of each pair: see `spelling_odds`."""
        thumbnail = _make_thumbnail(ink)
        for known_thumbnail, result in self._results[alphabet]:
            if cv2.norm(thumbnail, known_thumbnail, cv2.NORM_INF) < _MAX_DIFFERENCE:
                return result
        result = spelling_odds(ink, alphabet)
        self._results[alphabet].append((thumbnail, result))
        return result


def _make_thumbnail(ink: Ink) -> Floats:
    """Normalise position, height and contrast by the image moments, which have subpixel precision."""
    moments = cv2.moments(ink)
    centre_x = moments["m10"] / moments["m00"]
    centre_y = moments["m01"] / moments["m00"]
    step_px = math.sqrt(moments["mu02"] / moments["m00"]) * _HEIGHT_IN_DEVIATIONS / _THUMBNAIL_HEIGHT_PX
    left = centre_x - step_px * _THUMBNAIL_WIDTH_PX / 2
    top = centre_y - step_px * _THUMBNAIL_HEIGHT_PX / 2
    thumbnail = cv2.warpAffine(
        ink.astype(np.float32),
        np.array([[step_px, 0, left], [0, step_px, top]]),
        (_THUMBNAIL_WIDTH_PX, _THUMBNAIL_HEIGHT_PX),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
    )
    blurred = cv2.GaussianBlur(thumbnail, (0, 0), _BLUR_SIGMA_PX)
    return np.asarray(blurred / max(float(blurred.max()), 1), np.float32)
