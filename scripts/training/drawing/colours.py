"""Random RGB colours, distributed like those of games."""

import colorsys
from random import Random

type Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

# Ranges of saturation and of value.
LIGHT = (0, 0.12), (0.85, 1)
PASTEL = (0.1, 0.45), (0.7, 1)
VIVID = (0.5, 1), (0.55, 1)
DARK = (0, 0.9), (0, 0.35)
GREY = (0, 0.15), (0.2, 0.85)


def choose_colour(rng: Random, *families: tuple[tuple[float, float], tuple[float, float]]) -> Colour:
    saturation, value = rng.choice(families or (LIGHT, PASTEL, VIVID, DARK, GREY))
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return round(255 * red), round(255 * green), round(255 * blue)


def choose_text_colour(rng: Random, background: Colour) -> Colour:
    """Return a colour that is legible on `background`, in one case in six only barely."""
    min_contrast = rng.choice((35, 70, 100, 110, 110, 110))
    while True:
        colour = choose_colour(rng, LIGHT, LIGHT, DARK, DARK, DARK, VIVID, PASTEL, GREY)
        if abs(compute_luminance(colour) - compute_luminance(background)) > min_contrast:
            return colour


def compute_luminance(colour: Colour) -> float:
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue


def blend_colours(first: Colour, second: Colour, second_weight: float) -> Colour:
    red, green, blue = (round(a + (b - a) * second_weight) for a, b in zip(first, second, strict=True))
    return red, green, blue
