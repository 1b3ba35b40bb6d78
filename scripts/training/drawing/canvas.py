"""An image being drawn, with the annotations that training needs."""

import math
from dataclasses import dataclass
from random import Random
from typing import Self

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.board.shape import Shape
from bot.pixels import Floats, Ink
from bot.vision import screen_text
from bot.vision.cells.classes import NO_LETTER
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing.colours import Colour
from scripts.training.drawing.glyphs import Typeface, Typefaces, scale_mask

type Position = tuple[float, float]

OCCLUDED_FRACTION = 0.5  # A tile with more of its letter hidden is occluded.


class Rect(screen_text.Rect):
    """The reader's rectangle, with the operations that only drawing needs."""

    __slots__ = ()

    @classmethod
    def around(cls, centre: Position, width: float, height: float) -> Self:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Position:
        return self.middle

    def interpolate(self, x_fraction: float, y_fraction: float) -> Position:
        return self.left + x_fraction * self.width, self.top + y_fraction * self.height

    def expand(self, margin: float) -> Self:
        return type(self)(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


@dataclass(slots=True)
class Annotation:
    """A tile or a slot, or with kind `BACKGROUND`, a shape that the cell network must not call a letter.

    `letter_mask` is the face as drawn at `letter_centre`, after `quarter_turns` anticlockwise.
    The two occlusions are hidden fractions, and are set once the screen is complete.
    """

    kind: Kind
    centre: Position
    letter_centre: Position
    letter_height: float
    cell_class: str = NO_LETTER
    is_light: bool = False
    quarter_turns: int = 0
    letter_mask: Ink | None = None
    board_index: int = 0
    tile_size: float = 0
    letter_occlusion: float = 0
    tile_occlusion: float = 0


@dataclass(frozen=True, slots=True)
class DrawnBoard:
    """Holes and the border round the board are where a tile could be, and is not."""

    shape: Shape
    pitch: tuple[float, float]
    hole_centres: list[Position]
    border_centres: list[Position]


class Canvas:
    """`occlusion` marks the pixels at which something opaque has been drawn over the tiles."""

    def __init__(self, size: tuple[int, int], rng: Random, typefaces: Typefaces, min_pitch: float) -> None:
        self.min_pitch = min_pitch
        self.rng = rng
        self.noise = np.random.default_rng(rng.getrandbits(32))
        self.typefaces = typefaces
        self.image = Image.new("RGB", size)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.occlusion = Image.new("L", size)
        self.annotations: list[Annotation] = []
        self.boards: list[DrawnBoard] = []

    def occurs(self, probability: float) -> bool:
        return self.rng.random() < probability

    def sample_log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.rng.uniform(math.log(low), math.log(high)))

    def sample_smooth_noise(self, knot_counts: tuple[int, int], size: tuple[int, int]) -> Floats:
        """Return values from 0 to 1, interpolated between random knots. Both pairs are across and down."""
        return cv2.resize(self.noise.random(knot_counts[::-1], np.float32), size)

    def get_colour_at(self, position: Position) -> Colour:
        x, y = np.clip(position, 0, np.array(self.image.size) - 1).tolist()
        return self.image.getpixel((int(x), int(y)))

    def paint_mask(self, mask: Ink, centre: Position, colour: Colour, occludes: bool = False) -> None:
        stencil, corner = Image.fromarray(mask), _find_corner(mask, centre)
        self.image.paste(colour, corner, stencil)
        if occludes:
            self.occlusion.paste(255, corner, stencil)

    def paste_sprite(self, sprite: Image.Image, centre: Position) -> None:
        corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
        self.image.paste(sprite, corner, sprite)

    def draw_text(
        self, text: str, typeface: Typeface, rect: Rect, colour: Colour, alignment: float = 0.5
    ) -> None:
        """Draw capitals as high as `rect`, or smaller if needed. `alignment` is 0 (left) to 1 (right)."""
        mask = scale_mask(typeface.render_text(text), rect.height)
        if mask.shape[1] > rect.width:
            mask = scale_mask(typeface.render_text(text), rect.height * rect.width / mask.shape[1])
        x = rect.left + mask.shape[1] / 2 + alignment * (rect.width - mask.shape[1])
        self.paint_mask(mask, (x, rect.centre[1]), colour)

    def draw_icon(self, centre: Position, height: float, colour: Colour) -> None:
        self.paint_mask(scale_mask(self.typefaces.render_icon(self.rng), height), centre, colour)

    def draw_panel(self, rect: Rect, colour: Colour, radius: float = 0, occludes: bool = False) -> None:
        box = [round(edge) for edge in rect]
        radius = max(0, int(min(radius, rect.width / 2 - 2, rect.height / 2 - 2)))
        self.pen.rounded_rectangle(box, radius, colour)
        if occludes:
            ImageDraw.Draw(self.occlusion).rounded_rectangle(box, radius, 255)

    def draw_stroke(
        self, points: list[Position], width: float, colour: Colour, opacity: float = 1, occludes: bool = False
    ) -> None:
        """Draw a polyline with round ends. If it `occludes`, it does so only where it is nearly opaque."""
        mask, centre = render_stroke(points, width)
        self.paint_mask(cv2.convertScaleAbs(mask, alpha=opacity), centre, colour, occludes and opacity > 0.88)

    def measure_occlusion(self, mask: Ink, centre: Position) -> float:
        """Return the fraction of `mask`, placed at `centre`, that is occluded or outside the image."""
        left, top = _find_corner(mask, centre)
        is_visible = np.asarray(self.occlusion.crop((left, top, left + mask.shape[1], top + len(mask)))) < 128
        is_visible[: max(0, -top)] = is_visible[max(0, self.image.height - top) :] = False
        is_visible[:, : max(0, -left)] = is_visible[:, max(0, self.image.width - left) :] = False
        return 1 - float(mask[is_visible].sum()) / max(1, float(mask.sum()))


def render_stroke(points: list[Position], width: float) -> tuple[Ink, Position]:
    """Return the mask of a polyline with round ends, and the position of the mask's centre."""
    vertices = np.array(points)
    corner = vertices.min(axis=0) - width
    mask = np.zeros((np.ptp(vertices, axis=0) + 2 * width + 1).astype(int)[::-1], np.uint8)
    cv2.polylines(mask, [(vertices - corner).astype(np.int32)], False, 255, max(1, round(width)))
    return mask, (corner[0] + mask.shape[1] / 2, corner[1] + len(mask) / 2)


def _find_corner(mask: Ink, centre: Position) -> tuple[int, int]:
    return round(centre[0] - mask.shape[1] / 2), round(centre[1] - len(mask) / 2)
