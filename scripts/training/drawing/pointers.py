"""Draws the mouse pointers of desktop systems, which screenshots and screen recordings often include."""

from typing import NamedTuple

import cv2
import numpy as np

from bot.pixels import Ink
from scripts.training.drawing import colours
from scripts.training.drawing.canvas import Annotation, Canvas, Position
from scripts.training.drawing.colours import BLACK, WHITE, Colour, choose_colour
from scripts.training.drawing.glyphs import dilate_mask

_HEIGHT_RANGE_IN_LETTER_HEIGHTS = 0.35, 1.6
# The minimum, maximum and mode of the hotspot's offset from the letter's centre, along each axis.
# A pointer at the lower right is the hardest case: it resembles the tail of a Q, or the leg of an R.
_OFFSET_IN_LETTER_HEIGHTS = -0.55, 0.55, 0.25
_SUBPIXEL_BITS = 4


class _PointerShape(NamedTuple):
    """Vertices are in pointer heights from the hotspot. `inner_lines` have the outline's colour."""

    vertices: tuple[Position, ...]
    inner_lines: tuple[tuple[Position, Position], ...] = ()


_ARROW = _PointerShape(((0, 0), (0, 0.85), (0.2, 0.67), (0.35, 1), (0.48, 0.94), (0.34, 0.62), (0.6, 0.62)))
_NARROW_ARROW = _PointerShape(
    ((0, 0), (0, 0.78), (0.17, 0.62), (0.33, 1), (0.44, 0.95), (0.28, 0.56), (0.53, 0.56))
)
_TAILLESS_ARROW = _PointerShape(((0, 0), (0, 1), (0.28, 0.72), (0.7, 0.7)))
_HAND = _PointerShape(
    (
        *((-0.06, 0.03), (0, 0), (0.06, 0.03), (0.07, 0.27), (0.32, 0.3), (0.5, 0.4), (0.5, 0.7)),
        *((0.4, 1), (0, 1), (-0.3, 0.55), (-0.28, 0.45), (-0.18, 0.45), (-0.07, 0.58)),
    ),
    inner_lines=(((0.08, 0.27), (0.08, 0.5)), ((0.22, 0.3), (0.22, 0.5)), ((0.36, 0.33), (0.36, 0.52))),
)
_SHAPE_WEIGHTS = {_ARROW: 3, _NARROW_ARROW: 3, _TAILLESS_ARROW: 1, _HAND: 3}


def draw_pointer(canvas: Canvas, tile: Annotation, _tile_size: float) -> None:
    """Draw an outlined pointer whose hotspot is on or near the letter of `tile`."""
    rng = canvas.rng
    (shape,) = rng.choices(list(_SHAPE_WEIGHTS), list(_SHAPE_WEIGHTS.values()))
    height_px = tile.letter_height * canvas.sample_log_uniform(*_HEIGHT_RANGE_IN_LETTER_HEIGHTS)
    x, y = (
        coordinate + tile.letter_height * rng.triangular(*_OFFSET_IN_LETTER_HEIGHTS)
        for coordinate in tile.letter_centre
    )
    fill_colour, outline_colour = _choose_pointer_colours(canvas)
    outline_width_px = height_px * rng.uniform(0.04, 0.09)
    fill_mask = _render_fill(shape, height_px, outline_width_px)
    outline_mask = dilate_mask(fill_mask, outline_width_px)
    if canvas.occurs(0.3):
        shadow_mask = cv2.GaussianBlur(outline_mask // 3, (0, 0), outline_width_px)
        canvas.paint_mask(shadow_mask, (x + outline_width_px, y + outline_width_px), BLACK)
    canvas.paint_mask(outline_mask, (x, y), outline_colour, occludes=True)
    canvas.paint_mask(fill_mask, (x, y), fill_colour)


def _choose_pointer_colours(canvas: Canvas) -> tuple[Colour, Colour]:
    """Return the colours of the fill and of the outline."""
    if canvas.occurs(0.1):
        return choose_colour(canvas.rng, colours.VIVID), canvas.rng.choice((BLACK, WHITE))
    return canvas.rng.choice(((BLACK, WHITE), (WHITE, BLACK)))


def _render_fill(shape: _PointerShape, height_px: float, line_width_px: float) -> Ink:
    """Return a square mask with the hotspot at its centre."""
    side_px = round(2.4 * height_px) + 2
    mask = np.zeros((side_px, side_px), np.uint8)

    def to_fixed_point(vertices: tuple[Position, ...]) -> np.ndarray:
        return ((np.array(vertices) * height_px + side_px / 2) * 2**_SUBPIXEL_BITS).astype(np.int32)

    cv2.fillPoly(mask, [to_fixed_point(shape.vertices)], 255, cv2.LINE_8, _SUBPIXEL_BITS)
    lines = [to_fixed_point(line) for line in shape.inner_lines]
    cv2.polylines(mask, lines, False, 0, max(1, round(line_width_px / 2)), cv2.LINE_8, _SUBPIXEL_BITS)
    return mask
