"""Draws tiles in one random style: the plate, the face, and values and badges."""

import math
from random import Random

import cv2
import numpy as np
from PIL import Image

from bot.pixels import Floats, Ink
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing import colours
from scripts.training.drawing.canvas import Annotation, Canvas, Position, Rect
from scripts.training.drawing.colours import (
    BLACK,
    WHITE,
    Colour,
    blend_colours,
    choose_colour,
    choose_text_colour,
)
from scripts.training.drawing.faces import Face
from scripts.training.drawing.glyphs import (
    CAPITAL_PX,
    Typeface,
    dilate_mask,
    pixelate_mask,
    rotate_mask,
    scale_mask,
)

PLATE_SHAPES = ("rounded",) * 5 + ("square", "disc", "disc", "die", "ruled", "ruled", "bare", "bare")
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_BADGE_TEXTS = ("DL", "TL", "DW", "TW", "2X", "3W", "2L", "x2", "x3", "+5")
_MAX_SPRITE_PX = 96  # Larger plates are computed at this size, and enlarged.


class Plate:
    """The shape under a face. `shape` is one of `PLATE_SHAPES`, "flat hexagon" or "pointed hexagon"."""

    def __init__(self, canvas: Canvas, shape: str, width: float, height: float) -> None:
        rng = canvas.rng
        self.shape = shape
        gap = (
            0
            if shape in ("ruled", "bare")
            else min(width, height) * rng.choice((0.02, 0.1, 0.2, 0.3)) * rng.random()
        )
        self.width, self.height = width - gap, height - gap
        self._canvas = canvas
        self._corner_radius = {"square": 0, "ruled": 0, "bare": 0, "disc": 1}.get(
            shape, rng.uniform(0.08, 0.6)
        )
        has_border = shape == "ruled" or (shape != "bare" and canvas.occurs(0.45))
        self._border_width = canvas.sample_log_uniform(0.015, 0.06 if shape == "ruled" else 0.14) * has_border
        self._border_colour = choose_colour(rng) if shape == "ruled" or canvas.occurs(0.5) else None
        self._is_flat = shape in ("ruled", "bare") or (shape != "die" and canvas.occurs(0.45))
        self._gradient = rng.uniform(-0.2, 0.1) * canvas.occurs(0.6)
        self._vignette = (
            rng.uniform(0.15, 0.6) if shape == "die" else rng.uniform(-0.1, 0.3) * canvas.occurs(0.3)
        )
        self._bevel = rng.uniform(0.05, 0.22) * canvas.occurs(0.45)
        self._texture = rng.uniform(0.05, 0.3) * canvas.occurs(0.3)
        self._texture_knots = rng.choice(((2, 24), (24, 2), (6, 6), (20, 20)))
        self._opacity = rng.uniform(0.3, 0.8) if canvas.occurs(0.05) else 1
        self._sprites: dict[Colour, Image.Image] = {}

    def draw(self, centre: Position, colour: Colour) -> None:
        if colour not in self._sprites:
            self._sprites[colour] = self._render(colour)
        self._canvas.paste_sprite(self._sprites[colour], centre)

    def _render(self, colour: Colour) -> Image.Image:
        size = max(2, math.ceil(self.width)), max(2, math.ceil(self.height))
        scale = min(1, _MAX_SPRITE_PX / min(size))
        width, height = (round(side * scale) for side in size)
        unit_px = min(width, height) / 2
        xs, ys = np.meshgrid(
            *((np.arange(side, dtype=np.float32) + 0.5 - side / 2) / unit_px for side in (width, height))
        )
        depth = self._compute_depth(xs, ys, width / 2 / unit_px, height / 2 / unit_px)
        pixels = np.full((height, width, 3), colour, np.float32)
        if not self._is_flat:
            brightness = 1 + self._gradient * ys - self._vignette * (np.hypot(xs, ys) ** 4).clip(0, 1.3)
            brightness += self._texture * (
                self._canvas.sample_smooth_noise(self._texture_knots, (width, height)) - 0.5
            )
            if self._bevel:
                raised = self._compute_depth(xs, ys + self._bevel, width / 2 / unit_px, height / 2 / unit_px)
                brightness *= np.where((raised < 0) & (ys > 0), 0.65, 1)
            pixels *= brightness[..., None]
        if self._border_width:
            border = ((self._border_width - depth) * unit_px + 0.7).clip(0, 1)[..., None]
            pixels += (np.array(self._border_colour or blend_colours(colour, BLACK, 0.4)) - pixels) * border
        alpha = 255 * self._opacity * (depth * unit_px + 0.5).clip(0, 1)
        sprite = np.dstack([pixels, alpha]).clip(0, 255).astype(np.uint8)
        return Image.fromarray(cv2.resize(sprite, size))

    def _compute_depth(self, xs: Floats, ys: Floats, half_width: float, half_height: float) -> Floats:
        """Return the signed distance to the outline, positive inside."""
        if "hexagon" in self.shape:
            toward_corner, toward_side = np.abs(xs / half_width), np.abs(ys / half_height)
            if self.shape == "pointed hexagon":
                toward_corner, toward_side = toward_side, toward_corner
            return 1 - np.maximum(toward_side, toward_corner + toward_side / 2)
        radius = self._corner_radius
        beyond_x, beyond_y = np.abs(xs) - half_width + radius, np.abs(ys) - half_height + radius
        outside = np.hypot(beyond_x.clip(0), beyond_y.clip(0))
        return radius - outside - np.maximum(beyond_x, beyond_y).clip(max=0)


class Lettering:
    """How faces are printed: typeface, size, weight, and a shadow, an outline or wear."""

    def __init__(self, canvas: Canvas, typeface: Typeface, height: float, max_width: float) -> None:
        rng = canvas.rng
        self.typeface, self.height = typeface, height
        self._canvas, self._max_width = canvas, max_width
        self._stretch = math.exp(rng.gauss(0, 0.12)) if canvas.occurs(0.4) else 1
        self._slant = rng.uniform(-0.25, -0.08) * canvas.occurs(0.03)
        self._extra_weight_px = rng.choice((0,) * 8 + (1, 1, 2))
        self._bitmap_capital_px = rng.randint(10, 20) if canvas.occurs(0.04) else None
        self._effect = rng.choice(
            ("",) * 12 + ("shadow", "shadow", "outline", "outline", "hollow", "worn", "shaded")
        )
        self._edge_px = height * rng.uniform(0.03, 0.12)
        self._edge_contrast = rng.uniform(0.3, 1)

    def render_face(self, face: Face, scale: float = 1) -> Ink:
        mask = self._render_unscaled(face)
        if self._extra_weight_px and len(face.text) == 1:
            mask = dilate_mask(mask, self._extra_weight_px)
        if self._bitmap_capital_px:
            mask = pixelate_mask(mask, self._bitmap_capital_px)
        natural_width = mask.shape[1] * self.height / CAPITAL_PX * self._stretch
        fit = min(1, self._max_width / natural_width)
        if len(face.text) == 1:
            mask = scale_mask(mask, self.height * scale, self._stretch * fit)
        else:
            mask = scale_mask(
                mask, self.height * scale * min(fit, self._canvas.rng.uniform(0.7, 1.3)), self._stretch
            )
        return rotate_mask(mask, 0, self._slant) if self._slant else mask

    def _render_unscaled(self, face: Face) -> Ink:
        rng = self._canvas.rng
        if face.text == "Qu" and self._canvas.occurs(0.35):
            return _render_qu_with_subscript(self.typeface, rng)
        mask = self.typeface.render_text(face.text)
        if face.cell_class.endswith("_"):
            top = round(1.5 * CAPITAL_PX) + rng.randint(2, 7)
            inset = rng.choice((2, 2, rng.randint(2, 9)))
            mask[top : top + rng.randint(3, 7), inset:-inset] = rng.randint(170, 255)
        return mask

    def paint_face(self, mask: Ink, centre: Position, colour: Colour, tile_colour: Colour) -> None:
        canvas = self._canvas
        opposite = BLACK if colours.compute_luminance(colour) > 110 else WHITE
        edge_colour = blend_colours(tile_colour, opposite, self._edge_contrast)
        match self._effect:
            case "shadow":
                canvas.paint_mask(
                    mask, (centre[0] + self._edge_px / 2, centre[1] + self._edge_px), edge_colour
                )
            case "outline":
                canvas.paint_mask(dilate_mask(mask, self._edge_px), centre, edge_colour)
            case "hollow":
                canvas.paint_mask(dilate_mask(mask, self._edge_px), centre, colour)
                colour = blend_colours(tile_colour, colour, self._edge_contrast / 3)
            case "worn":
                noise = canvas.sample_smooth_noise((canvas.rng.randint(5, 20), 24), mask.shape[::-1])
                mask = (mask * (8 * (noise - 0.25 * self._edge_contrast)).clip(0, 1)).astype(np.uint8)
            case "shaded":
                mask = (mask * (0.45 + 0.55 * canvas.sample_smooth_noise((2, 4), mask.shape[::-1]))).astype(
                    np.uint8
                )
        canvas.paint_mask(mask, centre, colour)


def _render_qu_with_subscript(typeface: Typeface, rng: Random) -> Ink:
    """A full-size Q, often centred by itself, with a smaller u beside it."""
    capital = typeface.render_text("Q")
    scale = rng.uniform(0.5, 0.9)
    small = scale_mask(typeface.render_text(rng.choice("uuU")), CAPITAL_PX * scale)
    top = min(len(capital) - len(small), round(1.5 * CAPITAL_PX * (1 - scale)) + rng.choice((0, 0, 6)))
    subscript = np.pad(small, ((top, len(capital) - len(small) - top), (0, 0)))
    return np.hstack([np.zeros_like(subscript)[:, : rng.choice((0, subscript.shape[1]))], capital, subscript])


class TileStyle:
    """One game's tiles, for cells of `width` × `height` on a background of `background_colour`."""

    def __init__(
        self,
        canvas: Canvas,
        typeface: Typeface,
        shape: str,
        size: tuple[float, float],
        background_colour: Colour,
        letter_fraction: float | None = None,
    ) -> None:
        rng = canvas.rng
        self._canvas = canvas
        self.plate = Plate(canvas, shape, *size)
        side = min(self.plate.width, self.plate.height)
        is_round = shape in ("disc", "die") or "hexagon" in shape
        is_large = side > 45 and shape != "bare"
        self._value_corner, self._badge_corner = (
            corner if is_large and canvas.occurs(0.2 if is_round else 0.5) else None
            for corner in rng.sample(_CORNERS, 2)
        )
        self._badge_probability = rng.choice((0.1, 0.25, 0.4, 1))
        self._badge_shape = rng.choice(("disc", "disc", "tab", "flag", "icon"))
        self._badge_size = side * rng.uniform(0.2, 0.42)
        self._badge_inset = side * rng.uniform(0.02, 0.22)
        self._value_height = side * rng.uniform(0.09, 0.2)
        max_fraction = 0.62 if is_round or self._value_corner else 0.8
        height = side * (letter_fraction or rng.triangular(0.13, max_fraction, 0.45))
        self.lettering = Lettering(canvas, typeface, height, self.plate.width * rng.uniform(0.8, 0.97))
        slack = max(0, side - 1.15 * height) / 2
        is_off_centre = shape != "bare" and canvas.occurs(0.5)
        self._letter_offset = (
            rng.gauss(0, 0.3) * slack * (is_off_centre and canvas.occurs(0.3)),
            max(-0.7, min(0.7, rng.gauss(0.03, 0.25))) * slack * is_off_centre,
        )
        self._is_left_aligned = shape == "ruled" and canvas.occurs(0.15)
        is_transparent = shape == "bare" or (shape == "ruled" and canvas.occurs(0.5)) or canvas.occurs(0.06)
        self.colour = background_colour if is_transparent else _choose_tile_colour(rng)
        self._letter_colours = {self.colour: choose_text_colour(rng, self.colour)}

    def set_letter_colour(self, letter_colour: Colour) -> None:
        self._letter_colours[self.colour] = letter_colour

    def get_letter_colour(self, tile_colour: Colour) -> Colour:
        """Tiles of other colours keep the usual letter colour more often than not, if it is legible."""
        if tile_colour not in self._letter_colours:
            usual = self._letter_colours[self.colour]
            contrast = abs(colours.compute_luminance(usual) - colours.compute_luminance(tile_colour))
            is_kept = contrast > 50 and self._canvas.occurs(0.6)
            self._letter_colours[tile_colour] = (
                usual if is_kept else choose_text_colour(self._canvas.rng, tile_colour)
            )
        return self._letter_colours[tile_colour]

    def draw_plate(self, centre: Position, colour: Colour | None = None) -> None:
        if self.plate.shape != "bare" or colour not in (None, self.colour):
            self.plate.draw(centre, colour or self.colour)

    def draw_face(
        self, centre: Position, face: Face, colour: Colour | None = None, degrees: float = 0, scale: float = 1
    ) -> Annotation:
        """Draw `face` on a plate of `colour`. The caller decides whether to keep the annotation."""
        colour = colour or self.colour
        letter_colour = self.get_letter_colour(colour)
        letter_centre = centre[0] + self._letter_offset[0], centre[1] + self._letter_offset[1]
        mask = self.lettering.render_face(face, scale)
        if self._is_left_aligned:  # A wide letter may run into the tile's edge.
            letter_centre = centre[0] - 0.25 * self.lettering.height + mask.shape[1] / 2, letter_centre[1]
        if degrees:
            mask = rotate_mask(mask, degrees)
        self.lettering.paint_face(mask, letter_centre, letter_colour, colour)
        return Annotation(
            Kind.TILE,
            centre,
            letter_centre,
            self.lettering.height,
            face.cell_class,
            is_light=colours.compute_luminance(letter_colour) > colours.compute_luminance(colour),
            quarter_turns=round(degrees / 90) % 4,
            letter_mask=mask,
            board_index=len(self._canvas.boards),
            tile_size=min(self.plate.width, self.plate.height),
        )

    def draw_attributes(self, centre: Position, colour: Colour | None = None) -> None:
        canvas = self._canvas
        if self._value_corner:
            position = self._find_corner(centre, self._value_corner, 1.15 * self._value_height)
            rect = Rect.around(position, 2 * self._value_height, self._value_height)
            value = str(canvas.rng.choice((1, 1, 1, 2, 3, 4, 5, 8, 10)))
            canvas.draw_text(
                value, self.lettering.typeface, rect, self.get_letter_colour(colour or self.colour)
            )
        if self._badge_corner and canvas.occurs(self._badge_probability):
            self._draw_badge(centre, self._badge_corner)

    def _draw_badge(self, tile_centre: Position, corner: tuple[int, int]) -> None:
        canvas, size = self._canvas, self._badge_size
        colour = choose_colour(canvas.rng, colours.VIVID, colours.VIVID, colours.VIVID, colours.DARK)
        # Some games centre the badge on the tile's edge, where an accent would be.
        corner = (0, corner[1]) if self._badge_shape == "tab" and self._badge_inset < 0.3 * size else corner
        centre = self._find_corner(tile_centre, corner, self._badge_inset)
        match self._badge_shape:
            case "icon":
                canvas.draw_icon(centre, 0.8 * size, colour)
                return
            case "flag":
                x, y = self._find_corner(tile_centre, corner, 0)
                canvas.pen.polygon(
                    [(x, y), (x - 1.5 * size * corner[0], y), (x, y - 1.5 * size * corner[1])], colour
                )
                centre = self._find_corner(tile_centre, corner, 0.42 * size)
            case "tab":
                canvas.draw_panel(Rect.around(centre, 1.2 * size, 0.7 * size), colour, 0.15 * size)
            case _:
                canvas.pen.circle(centre, size / 2, colour)
        text_rect = Rect.around(centre, 0.85 * size, 0.38 * size)
        canvas.draw_text(
            canvas.rng.choice(_BADGE_TEXTS),
            self.lettering.typeface,
            text_rect,
            choose_text_colour(canvas.rng, colour),
        )

    def _find_corner(self, centre: Position, corner: tuple[int, int], inset: float) -> Position:
        return (
            centre[0] + corner[0] * (self.plate.width / 2 - inset),
            centre[1] + corner[1] * (self.plate.height / 2 - inset),
        )


def _choose_tile_colour(rng: Random) -> Colour:
    return choose_colour(
        rng, colours.LIGHT, colours.LIGHT, colours.PASTEL, colours.VIVID, colours.DARK, colours.DARK
    )
