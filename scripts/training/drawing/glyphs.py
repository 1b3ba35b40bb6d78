"""Renders text and icons as masks of a given capital height."""

import io
import string
from collections import defaultdict
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.pixels import Ink
from scripts.training.fonts import CAPITALS_ONLY_FAMILIES, ICON_FAMILIES, OTHER_SCRIPT_FAMILIES, Font

CAPITAL_PX = 44
# A mask is two capitals high, and the middle of a capital is half-way down.
_MASK_HEIGHT_PX = 2 * CAPITAL_PX
_BASELINE_PX = (_MASK_HEIGHT_PX + CAPITAL_PX) // 2
_PLAIN_SANS_FAMILIES = {"arimo", "inter", "roboto", "archivo", "public-sans", "open-sans", "jost", "chivo"}
_BITMAP_THRESHOLD = 0.4  # Under a half, so that a thin stroke across two pixels is kept.
_ASCII = frozenset(string.ascii_letters + string.digits + "/-+?*:")


class Typeface:
    """One weight of a family, whose scripts come in separate files."""

    def __init__(self, fonts: list[Font]) -> None:
        self.family = fonts[0].family
        self._fonts = {character: font for font in fonts for character in font.characters}
        self.characters = frozenset(self._fonts)
        self._size_px = round(1.2 * CAPITAL_PX)
        if self.family not in (*ICON_FAMILIES, *OTHER_SCRIPT_FAMILIES):
            capital_px = -_open_font(self._fonts["H"], 200).getbbox("H", anchor="ls")[1]
            self._size_px = round(200 * CAPITAL_PX / capital_px)
        self._open_fonts: dict[int, ImageFont.FreeTypeFont] = {}
        self._glyphs: dict[str, Ink] = {}

    def render_text(self, text: str, spacing: float = 0) -> Ink:
        """`spacing` is added between characters, in capital heights."""
        gap = np.zeros((_MASK_HEIGHT_PX, round(spacing * CAPITAL_PX)), np.uint8)
        parts = [part for character in text for part in (self._get_glyph(character), gap)]
        return np.hstack(parts[:-1])

    def _get_glyph(self, character: str) -> Ink:
        if character not in self._glyphs:
            self._glyphs[character] = self._draw_glyph(character if character in self.characters else "H")
        return self._glyphs[character]

    def _draw_glyph(self, character: str) -> Ink:
        font = self._fonts[character]
        if id(font) not in self._open_fonts:
            self._open_fonts[id(font)] = _open_font(font, self._size_px)
        pillow_font = self._open_fonts[id(font)]
        left, top, right, bottom = pillow_font.getbbox(character, anchor="ls")
        is_latin_design = self.family not in (*ICON_FAMILIES, *OTHER_SCRIPT_FAMILIES)
        baseline_px = _BASELINE_PX if is_latin_design else (_MASK_HEIGHT_PX - top - bottom) / 2
        mask = Image.new("L", (max(1, round(right - left)), _MASK_HEIGHT_PX))
        ImageDraw.Draw(mask).text((-left, baseline_px), character, 255, pillow_font, anchor="ls")
        return np.array(mask)


class Typefaces:
    """All typefaces, by purpose."""

    def __init__(self, fonts: list[Font]) -> None:
        files: dict[tuple[str, int], list[Font]] = defaultdict(list)
        for font in fonts:
            files[font.family, font.weight].append(font)
        self._text: list[Typeface] = []
        self._other_scripts: list[Typeface] = []
        self._icons: list[tuple[Typeface, str]] = []
        for (family, _), family_fonts in files.items():
            if family in ICON_FAMILIES:
                typeface = Typeface(family_fonts)
                self._icons += [(typeface, icon) for icon in sorted(typeface.characters) if icon >= "\ue000"]
            elif family in OTHER_SCRIPT_FAMILIES:
                self._other_scripts.append(Typeface(family_fonts))
            elif any(font.characters >= _ASCII for font in family_fonts):
                self._text.append(Typeface(family_fonts))

    def choose(self, rng: Random, text: str = "", plain_probability: float = 0.25) -> Typeface:
        """Return a typeface that can draw `text`. Plain sans-serif faces are the most common in games."""
        characters = set(text)
        usable = [typeface for typeface in self._text if characters <= typeface.characters]
        if any(character.islower() for character in characters):
            usable = [typeface for typeface in usable if typeface.family not in CAPITALS_ONLY_FAMILIES]
        plain = [typeface for typeface in usable if typeface.family in _PLAIN_SANS_FAMILIES]
        return rng.choice(plain if plain and rng.random() < plain_probability else usable)

    def choose_for_script(self, rng: Random, script: str) -> Typeface:
        """Return a typeface that has the first character of `script`."""
        typefaces = [*self._other_scripts, *self._text]
        return rng.choice([typeface for typeface in typefaces if script[0] in typeface.characters])

    def render_icon(self, rng: Random) -> Ink:
        typeface, icon = rng.choice(self._icons)
        return typeface.render_text(icon)


def scale_mask(mask: Ink, capital_px: float, stretch: float = 1) -> Ink:
    """Resize a mask so that its capitals are `capital_px` high, and `stretch` times their usual width."""
    scale = capital_px / CAPITAL_PX
    size = max(1, round(mask.shape[1] * scale * stretch)), max(1, round(len(mask) * scale))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR)


def pixelate_mask(mask: Ink, capital_px: int) -> Ink:
    """Return `mask` at its own size, as a bitmap font with capitals `capital_px` high would show it."""
    coverage = scale_mask(mask, capital_px)
    _, bitmap = cv2.threshold(coverage, _BITMAP_THRESHOLD * int(coverage.max()), 255, cv2.THRESH_BINARY)
    return cv2.resize(bitmap, mask.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def rotate_mask(mask: Ink, degrees: float, slant: float = 0) -> Ink:
    """Shear a mask, then rotate it anticlockwise about its centre."""
    side = int(np.hypot(*mask.shape))
    rotation = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] @ np.array([[1, slant], [0, 1]])
    shift = (side - 1) / 2 - rotation @ (np.array(mask.shape[::-1]) - 1) / 2
    return cv2.warpAffine(mask, np.column_stack([rotation, shift]), (side, side))


def dilate_mask(mask: Ink, radius_px: float) -> Ink:
    radius = max(1, round(radius_px))
    padded = cv2.copyMakeBorder(mask, radius, radius, radius, radius, cv2.BORDER_CONSTANT)
    return cv2.dilate(padded, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))


def _open_font(font: Font, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(font.data), size_px, layout_engine=ImageFont.Layout.BASIC)
