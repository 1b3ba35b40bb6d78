"""Small pictures with transparency, and how to put them on a frame."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.mock.drawing.themes import Colour
from bot.pixels import Box, Pixels, Size

XY = tuple[float, float]

FONT_FILE = Path(__file__).with_name("roboto-medium-latin.ttf")


@dataclass(frozen=True, slots=True)
class Sprite:
    """`colour` is premultiplied by opacity, and `clear` is how much of the frame shows through."""

    colour: Pixels
    clear: Pixels


def to_sprite(image: Image.Image) -> Sprite:
    rgba = np.asarray(image.convert("RGBa"))
    return Sprite(np.ascontiguousarray(rgba[..., 2::-1]), np.repeat(255 - rgba[..., 3:], 3, axis=2))


def paste(frame: Pixels, sprite: Sprite, centre: XY) -> None:
    """Whatever falls outside the frame is cut off."""
    height, width = sprite.colour.shape[:2]
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    under = frame[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if under.size:
        row, col = max(-top, 0), max(-left, 0)
        part = np.s_[row : row + under.shape[0], col : col + under.shape[1]]
        cv2.add(cv2.multiply(under, sprite.clear[part], scale=1 / 255), sprite.colour[part], dst=under)


@lru_cache(maxsize=64)
def font(size_px: int) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so text looks the same everywhere.
    return ImageFont.truetype(FONT_FILE, max(1, size_px), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def _text_sprite(text: str, size_px: int, colour: Colour, outline: Colour | None) -> Sprite:
    stroke = max(1, size_px // 14) if outline else 0
    size = (round(font(size_px).getlength(text)) + size_px // 2 + 2, size_px * 3 // 2 + 2)
    image = Image.new("RGBA", size, (*(outline or colour), 0))
    ImageDraw.Draw(image).text(
        (size[0] / 2, size[1] / 2),
        text,
        colour,
        font(size_px),
        "mm",
        stroke_width=stroke,
        stroke_fill=outline,
    )
    return to_sprite(image)


def draw_text(
    frame: Pixels, text: str, centre: XY, size_px: float, colour: Colour, outline: Colour | None = None
) -> None:
    paste(frame, _text_sprite(text, round(size_px), colour, outline), centre)


def draw_box(frame: Pixels, box: Box, colour: Colour) -> None:
    left, top, right, bottom = map(round, box)
    cv2.rectangle(frame, (left, top), (right, bottom), colour[::-1], cv2.FILLED)


def gradient(size: Size, top: Colour, bottom: Colour) -> Pixels:
    """A new frame, shaded from top to bottom."""
    column = np.linspace(top[::-1], bottom[::-1], size[1]).astype(np.uint8)[:, np.newaxis]
    return np.asarray(cv2.resize(column, size, interpolation=cv2.INTER_NEAREST), np.uint8)
