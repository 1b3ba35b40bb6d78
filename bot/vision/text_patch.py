"""A piece of text that is found again by its looks, when its colour has changed or the page has moved it."""

import cv2
import numpy as np

from bot.pixels import Pixels, Point
from bot.vision.screen_text import Rect, contrast_in
from bot.vision.template import template_fits

_NOISE_SHARE = 0.25  # Of the text's contrast.
_TEXT_PX = 14  # Larger text is compared at about this height.
_MARGIN = 0.1  # In heights of the text, as are the next two.
_NEAR_ACROSS, _NEAR_DOWN = 4.0, 0.4
_LEAST_FIT = 0.8
_TIE = 0.05


def noise_level(pixels: Pixels, text: Rect) -> float:
    """How far video may make a pixel of some text waver: far less than a changed stroke would."""
    return _NOISE_SHARE * contrast_in(pixels, text)


def is_unchanged(new: Pixels, old: Pixels, noise: float) -> bool:
    return new.shape == old.shape and (not new.size or cv2.norm(new, old, cv2.NORM_INF) <= noise)


class TextPatch:
    def __init__(self, pixels: Pixels, box: Rect) -> None:
        self._height = box.height
        self._scale = min(1.0, _TEXT_PX / box.height)
        margin = _MARGIN * box.height + 1
        left, top = max(0, round(box.left - margin)), max(0, round(box.top - margin))
        self._seen = pixels[top : round(box.bottom + margin), left : round(box.right + margin)].copy()
        self._noise = noise_level(pixels, box)
        self._template = self._shrunk(self._seen)
        self._origin = self._corner = left, top
        self._misses = 0

    def find(self, pixels: Pixels) -> Point | None:
        """How far the text is from where it first was. It is looked for nearby, then up and down the page."""
        (left, top), (height, width) = self._corner, self._seen.shape[:2]
        if not is_unchanged(pixels[top : top + height, left : left + width], self._seen, self._noise):
            near = round(_NEAR_DOWN * self._height) + 1
            is_due = (
                self._misses < 3 or self._misses % 8 == 0
            )  # Text that has left the screen is slow to miss.
            corner = self._search(pixels, near) or (self._search(pixels, len(pixels)) if is_due else None)
            self._misses = 0 if corner else self._misses + 1
            if corner is None:
                return None
            left, top = self._corner = corner
            self._seen = pixels[top : top + height, left : left + width].copy()
        return left - self._origin[0], top - self._origin[1]

    def _search(self, pixels: Pixels, down: int) -> Point | None:
        (x, y), (height, width) = self._corner, self._seen.shape[:2]
        across = round(_NEAR_ACROSS * self._height)
        left, top = max(0, x - across), max(0, y - down)
        area = pixels[top : y + height + down, left : x + width + across]
        if area.shape[0] < height or area.shape[1] < width:
            return None
        # By its size, since a button's label may turn from dark to light.
        fits = np.abs(template_fits(self._shrunk(area), self._template))
        peaks = fits == cv2.dilate(fits, np.ones((5, 5), np.uint8))
        rows, cols = np.nonzero(peaks & (fits >= max(_LEAST_FIT, fits.max() - _TIE)))
        if not len(rows):
            return None
        xs = np.minimum(cols / self._scale, area.shape[1] - width) + left
        ys = np.minimum(rows / self._scale, area.shape[0] - height) + top
        nearest = np.hypot(xs - x, ys - y).argmin()
        return round(xs[nearest]), round(ys[nearest])

    def _shrunk(self, pixels: Pixels) -> Pixels:
        greys = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(greys, None, None, self._scale, self._scale, cv2.INTER_AREA)
        # Blurred, so that a move by a fraction of a pixel hardly matters.
        return np.asarray(cv2.GaussianBlur(small, (3, 3), 0), np.uint8)
