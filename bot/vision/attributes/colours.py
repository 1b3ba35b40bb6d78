"""Small sums on colours, which are blue, green and red in arrays and `#rrggbb` in profiles."""

import cmath
import math
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels

Levels = NDArray[np.uint8]
"""One number for each pixel."""

SAME_COLOUR = 12
"""The `colour_gap` within which two things in screenshots have one colour."""
_GREY = 10  # CIELAB chroma.
_MAX_SEED_COLOURS = 40  # Group centres to try; enough to hit any group of a useful size.
_DIMMEST = 0.2  # Of the true contrast.


def grey(pixels: Pixels) -> Levels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)


def brightness(colour: Pixels) -> float:
    blue, green, red = colour.tolist()
    return float(0.114 * blue + 0.587 * green + 0.299 * red)


def median_colour(colours: Pixels) -> Pixels:
    """The middle of a list of colours, channel by channel."""
    median: Pixels = np.sort(colours, axis=0, kind="stable")[len(colours) // 2]
    return median


def commonest_shade(colours: Pixels, within: int) -> Pixels:
    """The largest group in a list of colours that lie `within` some levels of one of them."""
    if not len(colours):
        return colours
    seeds = colours[:: len(colours) // _MAX_SEED_COLOURS + 1]
    differences = cv2.absdiff(
        np.tile(colours, (len(seeds), 1, 1)), seeds[:, None].repeat(len(colours), axis=1)
    )
    is_member = strongest_channel(differences) < within
    group: Pixels = colours[is_member[np.count_nonzero(is_member, axis=1).argmax()]]
    return group


def boldest_colour(colours: Pixels) -> Pixels:
    """The middle of the more colourful half: a badge's own colour, without the text blurred into it."""
    order = np.ptp(colours, axis=1).argsort(kind="stable")
    return median_colour(colours[order[len(order) // 2 :]])


def distance_from(pixels: Pixels, colour: Pixels) -> Levels:
    """Each pixel's difference from a colour, in the channel that differs most."""
    return strongest_channel(cv2.absdiff(pixels, np.array([*colour.tolist(), 0], float)))


def strongest_channel(pixels: cv2.typing.MatLike) -> Levels:
    blue, green, red = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)


def to_hex(colour: Pixels) -> str:
    return "#" + colour[::-1].tobytes().hex()


def from_hex(text: str) -> Pixels:
    return np.frombuffer(bytes.fromhex(text[1:]), np.uint8)[::-1].copy()


def colour_gap(one: str, other: str, lightness: float = 0.5) -> float:
    """How different two colours look: CIELAB's ΔE. Lightness weighs less by default, as blur changes it."""
    (light, *tint), (other_light, *other_tint) = _perceived(one), _perceived(other)
    return math.hypot(lightness * (light - other_light), math.dist(tint, other_tint))


def hue_gap(one: str, other: str) -> float:
    """The degrees between two colours' hues, which dimming and blur leave alone. A grey is far from all."""
    first, second = (complex(*_perceived(colour)[1:]) for colour in (one, other))
    return abs(math.degrees(cmath.phase(first / second))) if min(abs(first), abs(second)) > _GREY else 180


def relit(colour: str, seen: tuple[str, str], true: tuple[str, str]) -> str | None:
    """A colour with the cast taken off that made two `true` colours look as `seen`, if a cast could."""
    gains, restored = [], []
    channels = zip(*(bytes.fromhex(each[1:]) for each in (colour, *seen, *true)), strict=True)
    for level, seen_a, seen_b, true_a, true_b in channels:
        if true_a == true_b:
            return None
        gain = (seen_a - seen_b) / (true_a - true_b)
        if gain < _DIMMEST:
            return None
        gains.append(gain)
        restored.append(int(min(255, max(0, true_a + (level - seen_a) / gain))))
    return None if max(gains) > 1.5 * min(gains) else "#" + bytes(restored).hex()


@lru_cache(maxsize=256)
def _perceived(colour: str) -> tuple[float, float, float]:
    # Worked out here, since OpenCV spends 100 ms on tables before its first precise conversion.
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in bytes.fromhex(colour[1:]))
    x, y, z = (
        share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116
        for share in (
            0.4339 * red + 0.3762 * green + 0.1899 * blue,
            0.2126 * red + 0.7152 * green + 0.0722 * blue,
            0.0178 * red + 0.1095 * green + 0.8727 * blue,
        )
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
