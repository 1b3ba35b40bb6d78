"""Colours, fonts and backdrops, and what saving or photographing does to a picture."""

import colorsys
import io
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.pixels import Pixels

Colour = tuple[int, ...]

FONT_FOLDER = Path(__file__).parents[1] / "fonts"
FONTS = tuple(sorted(FONT_FOLDER.glob("*.woff")))


@lru_cache(maxsize=256)
def font(file: Path, capital_px: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, max(4, round(capital_px / 0.7)))


def colour(rng: Random, saturation: tuple[float, float], value: tuple[float, float]) -> Colour:
    shares = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return tuple(round(255 * share) for share in shares)


def brightness(shade: Colour) -> float:
    return 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2]


def ink_for(rng: Random, paper: Colour) -> Colour:
    """A colour that a designer might write with on this paper."""
    if brightness(paper) > rng.uniform(110, 185):
        return colour(rng, (0, 0.9), (0, 0.3))
    return colour(rng, (0, 0.12), (0.93, 1))


def blend(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(one + (other - one) * share) for one, other in zip(first, second, strict=True))


def backdrop(rng: Random, size: tuple[int, int], shade: Colour) -> Image.Image:
    """Plain, softly shaded, or strewn with faint shapes."""
    kind = rng.choice(("plain", "shaded", "strewn"))
    if kind == "shaded":
        corners = bytes(level for _ in range(9) for level in blend(shade, colour(rng, (0, 1), (0, 1)), 0.2))
        return Image.frombytes("RGB", (3, 3), corners).resize(size, Image.Resampling.BILINEAR)
    picture = Image.new("RGB", size, shade)
    pen = ImageDraw.Draw(picture)
    for _ in range(60 if kind == "strewn" else 0):
        circle = rng.randrange(size[0]), rng.randrange(size[1]), rng.uniform(0.01, 0.06) * min(size) + 1
        tint = blend(shade, colour(rng, (0, 1), (0, 1)), 0.15)
        pen.regular_polygon(circle, rng.choice((3, 4, 6, 24)), rng.randrange(90), tint)
    return picture


def icon(rng: Random, pen: ImageDraw.ImageDraw, x: float, y: float, radius: float, ink: Colour) -> None:
    """A button's symbol: a polygon, a turning arrow, a star, a lens or a menu."""
    box, stroke = (x - radius, y - radius, x + radius, y + radius), max(1, round(radius / 4))
    match rng.randrange(5):
        case 0:
            pen.regular_polygon((x, y, radius), rng.randint(3, 6), rng.randrange(90), ink)
        case 1:
            pen.arc(box, 20, 320, ink, stroke)
            pen.regular_polygon((x + 0.7 * radius, y - 0.5 * radius, radius / 2), 3, 20, ink)
        case 2:
            tips = [(0.4 + 0.6 * (n % 2)) * radius * np.exp(1j * np.pi * (n / 5 + 0.5)) for n in range(10)]
            pen.polygon([(x + tip.real, y + tip.imag) for tip in tips], ink)
        case 3:
            pen.ellipse((x - radius, y - radius, x + radius / 2, y + radius / 2), None, ink, stroke)
            pen.line((x + radius / 4, y + radius / 4, *box[2:]), ink, stroke)
        case _:
            for line in (-0.7, 0, 0.7):
                pen.line((x - radius, y + line * radius, x + radius, y + line * radius), ink, stroke)


def to_pixels(picture: Image.Image) -> Pixels:
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)


def rescaled(pixels: Pixels, scale: float) -> Pixels:
    size = round(pixels.shape[1] * scale), round(pixels.shape[0] * scale)
    return np.array(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS))


def turned(pixels: Pixels, turns: int) -> Pixels:
    return np.ascontiguousarray(np.rot90(pixels, turns))


def as_jpeg(pixels: Pixels, quality: int) -> Pixels:
    content = io.BytesIO()
    Image.fromarray(pixels[..., ::-1]).save(content, "JPEG", quality=quality)
    return to_pixels(Image.open(content))


def through_chat_app(pixels: Pixels) -> Pixels:
    return as_jpeg(rescaled(pixels, min(1, 800 / max(pixels.shape))), 55)


def photographed(rng: Random, pixels: Pixels) -> tuple[Pixels, np.ndarray]:
    """The picture as a hand-held camera sees it, and the matrix that says where its pixels went."""
    height, width = pixels.shape[:2]
    scale, side = rng.uniform(750, 950) / max(height, width), 1100
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) * np.float32(scale)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-14, 14), 1)[:, :2]
    skew = np.array([[rng.uniform(-0.06, 0.06) * extent for extent in corners[2]] for _ in corners])
    seen = (corners - corners.mean(axis=0) + skew) @ turn + side / 2
    matrix = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    photo = cv2.warpPerspective(pixels, matrix, (side, side), borderValue=colour(rng, (0, 0.5), (0.1, 0.7)))
    photo = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.6, 1.4))
    noise = np.random.default_rng(rng.getrandbits(32))
    light = cv2.resize(noise.uniform(0.55, 1.1, (2, 2)).astype(np.float32), (side, side))
    grain = noise.standard_normal((side, side), np.float32) * 4
    photo = (photo * light[..., None] + grain[..., None] + 10).clip(0, 255).astype(np.uint8)
    return as_jpeg(photo, 75), matrix @ np.diag([scale, scale, 1])
