"""Text in fonts that the cell network never saw."""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FONTS = sorted(file.stem for file in Path(__file__).with_name("fonts").glob("*.woff"))


@cache
def font(name, size_px):
    return ImageFont.truetype(Path(__file__).with_name("fonts") / f"{name}.woff", size_px)


def draw_text(text, font_name="lato-700", size_px=32, squeeze_px=0):
    """White on black. `squeeze_px` pushes the characters together."""
    face = font(font_name, size_px)
    picture = Image.new("L", (size_px * (len(text) + 1), 2 * size_px))
    left = size_px / 2
    for character in text:
        ImageDraw.Draw(picture).text((left, size_px * 1.4), character, 255, face, anchor="ls")
        left += face.getlength(character) - squeeze_px
    return np.array(picture)
