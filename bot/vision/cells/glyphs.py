"""Separates a face from its tile, for glyph templates and the two OCR engines."""

import cv2
import numpy as np

from bot.board.grid import Cell
from bot.pixels import Ink, Pixels
from bot.vision.geometry import rectify_cells
from bot.vision.layout.hypothesis import BoardGeometry

_LETTER_HEIGHT_PX = 32
_HALF_CROP_IN_PITCHES = 0.57  # A face that fills its cell must not touch the border of its crop.
_MAX_HALF_CROP_PX = 2.6 * _LETTER_HEIGHT_PX, 1.4 * _LETTER_HEIGHT_PX
_MIN_CONTRAST = 14  # In grey levels.
_OVEREXPOSURE = 1.7  # A stroke thinner than a pixel is faint, and would otherwise break its letter.
_OTHER_POLARITY_RATIO = 1.4  # This much more foreground in the other polarity means a selected tile.


def extract_glyphs(image: Pixels, geometry: BoardGeometry, cell: Cell) -> list[Ink]:
    """Return the face of `cell`, bright on black: in the likelier polarity, then in the other one.

    A polarity in which nothing is found is left out, so a plain cell gives an empty list.
    """
    letter = geometry.letters.select([cell])
    scale = _LETTER_HEIGHT_PX / (2 * np.linalg.norm(letter.axes[0, :, 1]))
    pitch_px = np.multiply(geometry.layout.pitch, scale)
    half_size = np.minimum(_HALF_CROP_IN_PITCHES * pitch_px, _MAX_HALF_CROP_PX).round().clip(4)
    width, height = (2 * half_size).astype(int).tolist()
    (crop,) = rectify_cells(image, letter.expand(2 * half_size / _LETTER_HEIGHT_PX), (width, height))
    grey = np.asarray(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), np.uint8)

    around = grey[_get_centre_window(grey, min(0.75 * _LETTER_HEIGHT_PX, 0.37 * pitch_px[0]))]
    background = np.uint8(np.median(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])))
    lighter = np.maximum(grey, background) - background
    darker = background - np.minimum(grey, background)
    polarities = [lighter, darker] if geometry.is_light else [darker, lighter]
    core = _get_centre_window(grey, min(0.6 * _LETTER_HEIGHT_PX, 0.4 * pitch_px[0]))
    if polarities[1][core].sum() > _OTHER_POLARITY_RATIO * polarities[0][core].sum():
        polarities.reverse()
    glyphs = (
        _isolate_face(foreground, core)
        for foreground in polarities
        if foreground[core].max() >= _MIN_CONTRAST
    )
    return [glyph for glyph in glyphs if glyph.size]


def _get_centre_window(image: Ink, radius_px: float) -> tuple[slice, slice]:
    y, x = (side // 2 for side in image.shape)
    half_width, half_height = (max(1, min(half, round(radius_px))) for half in (x, y))
    return np.s_[y - half_height : y + half_height, x - half_width : x + half_width]


def _isolate_face(foreground: Ink, core: tuple[slice, slice]) -> Ink:
    """Keep the connected components that lie where letters and accents do, and crop to them."""
    levels = foreground[core]
    stroke_level = np.quantile(levels[levels >= levels.max() // 2], 2 / 3, method="higher")
    gain = _OVEREXPOSURE * 255 / max(int(stroke_level), _MIN_CONTRAST)
    bright = np.asarray(cv2.convertScaleAbs(foreground, alpha=gain), np.uint8)
    _, labels, statistics, _ = cv2.connectedComponentsWithStats((bright > 127).view(np.uint8))
    corners, sizes = statistics[:, :2], statistics[:, 2:4]
    crop_size = np.array(bright.shape[::-1])
    is_inside = ((corners > 0) & (corners + sizes < crop_size)).all(axis=1)
    has_letter_size = (sizes.max(axis=1) > 2) & (sizes[:, 1] < 1.8 * _LETTER_HEIGHT_PX)
    x_distance, y_distance = np.abs(corners + (sizes - crop_size) / 2).T / _LETTER_HEIGHT_PX
    is_letter = y_distance < 0.35
    is_accent = (x_distance < 0.4) & (y_distance < 0.85)
    strokes = (is_inside & has_letter_size & (is_letter | is_accent))[labels].view(np.uint8)
    left, top, width, height = cv2.boundingRect(strokes)
    face = bright * np.asarray(cv2.dilate(strokes, np.ones((3, 3), np.uint8)), np.uint8)
    return np.asarray(face[top : top + height, left : left + width])
