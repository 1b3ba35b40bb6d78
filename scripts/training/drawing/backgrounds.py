"""Backgrounds: plain, gradient, patterned, or cluttered like a photograph."""

import cv2
import numpy as np
from PIL import Image

from bot.pixels import Floats
from scripts.training.drawing.canvas import Canvas, Rect
from scripts.training.drawing.colours import DARK, LIGHT, PASTEL, VIVID, blend_colours, choose_colour

_DOWNSCALE = 3  # Backgrounds are soft, and drawing them small saves time.


def draw_background(canvas: Canvas, rect: Rect, scenery_probability: float = 0.25) -> None:
    rng = canvas.rng
    size = max(1, round(rect.width)), max(1, round(rect.height))
    colour = choose_colour(rng, LIGHT, LIGHT, DARK, DARK, VIVID, VIVID, PASTEL)
    if canvas.occurs(scenery_probability):
        small = _draw_scenery(canvas, size[0] // _DOWNSCALE + 1, size[1] // _DOWNSCALE + 1)
    elif canvas.occurs(0.5):
        canvas.draw_panel(rect, colour)
        return
    else:
        knot_rows, knot_cols = rng.choice(((2, 1), (3, 1), (2, 2), (4, 3), (14, 8), (3, 60), (90, 4)))
        knots = canvas.noise.normal(colour, rng.uniform(4, 35), (knot_rows, knot_cols, 3))
        small = knots.clip(0, 255).astype(np.uint8)
    canvas.image.paste(Image.fromarray(cv2.resize(small, size)), (round(rect.left), round(rect.top)))
    if canvas.occurs(0.12):
        _draw_pattern(canvas, rect)


def _draw_scenery(canvas: Canvas, width: int, height: int) -> np.ndarray:
    """Overlapping shapes with power-law sizes have about the statistics of a natural image."""
    rng = canvas.rng
    palette = [choose_colour(rng) for _ in range(rng.randint(2, 6))]
    image = np.full((height, width, 3), palette[0], np.uint8)
    sizes = sorted(min(width, 2 / rng.uniform(0.01, 1) ** 1.1) for _ in range(rng.randint(30, 400)))
    for size in reversed(sizes):
        centre = canvas.noise.uniform(0, (width, height))
        colour = blend_colours(rng.choice(palette), rng.choice(palette), rng.random())
        outline = (centre + canvas.noise.normal(0, size * canvas.noise.uniform(0.2, 1, 2), (7, 2))).astype(
            np.int32
        )
        if canvas.occurs(0.15):
            cv2.polylines(image, [outline], False, colour, 1, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(image, cv2.convexHull(outline), colour, cv2.LINE_AA)
    blurred = cv2.GaussianBlur(image, (0, 0), canvas.sample_log_uniform(0.3, 3))
    return (blurred + _sample_texture(canvas, width, height)[..., None]).clip(0, 255).astype(np.uint8)


def _sample_texture(canvas: Canvas, width: int, height: int) -> Floats:
    """Return fractal noise in grey levels, like foliage or rock. Its strength varies over the image."""
    size = width, height
    octaves = sum(
        canvas.sample_smooth_noise((width // step + 2, height // step + 2), size) - 0.5 for step in (1, 3, 9)
    )
    return octaves * canvas.sample_smooth_noise((4, 4), size) ** 2 * canvas.rng.uniform(0, 200)


def _draw_pattern(canvas: Canvas, rect: Rect) -> None:
    """Faint icons or letters, repeated over `rect`."""
    rng = canvas.rng
    step = min(rect.width, rect.height) * rng.uniform(0.12, 0.3)
    colour = blend_colours(canvas.get_colour_at(rect.centre), choose_colour(rng), rng.uniform(0.08, 0.3))
    for y in np.arange(rect.top + step / 2, rect.bottom - step / 3, step):
        for x in np.arange(rect.left + step / 2, rect.right - step / 3, step):
            canvas.draw_icon((x, y), step * rng.uniform(0.3, 0.6), colour)
