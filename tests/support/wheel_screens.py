"""Seeded wheel screens with known answer slots, drawn by code that the tile detector was not trained on."""

from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from bot.board.typed import parse_board
from bot.mock.apps.wheel_levels import deal_wheel_level
from bot.words.wordlists import common_words
from tests.support.lettering import FONTS, font

SCREEN_SIZES = ((540, 1170), (720, 1280), (400, 800), (1080, 2340), (768, 1024))
_SUPERSAMPLING = 2


class WheelScreen(NamedTuple):
    """`image` is RGB. `patterns` has what each answer's slot shows, by answer."""

    image: np.ndarray
    letters: str
    patterns: dict[str, str]


def draw_wheel_screen(seed):
    rng = Random(seed)
    vocabulary = [text for text in common_words() if 3 <= len(text) <= 7]
    base_word = rng.choice([text for text in vocabulary if len(text) >= 5])
    letters = "".join(rng.sample(base_word, len(base_word))).upper()
    is_crossword = rng.random() < 0.65
    slots = deal_wheel_level(parse_board(f"wheel: {letters}"), vocabulary, rng, is_crossword).slots
    filled_probability = rng.choice((0, 0.3, 0.6))
    boxes = {position: "" for positions in slots.values() for position in positions}
    for text, positions in slots.items():
        if rng.random() < filled_probability:
            boxes |= zip(positions, text.upper(), strict=True)

    size = tuple(_SUPERSAMPLING * side for side in rng.choice(SCREEN_SIZES))
    image, font_name = _draw_background(rng, size), rng.choice(FONTS)
    _draw_boxes(rng, image, boxes, font_name, is_crossword)
    _draw_wheel(image, letters, font_name)
    patterns = {text: "".join(boxes[each] or "?" for each in positions) for text, positions in slots.items()}
    return WheelScreen(np.asarray(image.reduce(_SUPERSAMPLING)), letters, patterns)


def _draw_background(rng, size):
    """Return a landscape of overlapping shapes, which is dark enough for pale boxes to show."""
    small_size = size[0] // 4, size[1] // 4
    image = Image.new("RGB", small_size, tuple(rng.randint(10, 150) for _ in range(3)))
    pen = ImageDraw.Draw(image, "RGBA")
    for _ in range(rng.choice((0, 10, 60))):
        corners = [(rng.uniform(0, small_size[0]), rng.uniform(0, small_size[1])) for _ in range(3)]
        pen.polygon(corners, (*(rng.randint(0, 170) for _ in range(3)), 140))
    return image.filter(ImageFilter.GaussianBlur(rng.choice((0, 1, 4)))).resize(size)


def _draw_boxes(rng, image, boxes, font_name, is_crossword):
    width, height = image.size
    positions = np.array(list(boxes), float)
    positions -= (positions.min(axis=0) + positions.max(axis=0)) / 2
    if not is_crossword:
        positions[:, 1] *= rng.choice((1, 1.15, 1.4))
        if rng.random() < 0.5:  # Each row is centred.
            for y in set(positions[:, 1]):
                positions[positions[:, 1] == y, 0] -= positions[positions[:, 1] == y, 0].mean()
    extent = np.ptp(positions, axis=0) + 1
    pitch = min(0.92 * width / extent[0], 0.44 * height / extent[1], rng.uniform(0.07, 0.14) * width)
    half_side, corner_radius = pitch * rng.uniform(0.41, 0.48), pitch * rng.uniform(0, 0.2)
    empty_fill, outline = rng.choice(
        (((250, 250, 245, 255), None), ((255, 255, 255, 140), None), ((0, 0, 0, 110), (230, 230, 230, 255)))
    )
    filled_fill, letter_colour = rng.choice(
        (((200, 40, 90), "white"), ((255, 210, 90), "black"), ((250, 250, 245), (20, 20, 60)))
    )
    pen, box_font = ImageDraw.Draw(image, "RGBA"), font(font_name, round(pitch * rng.uniform(0.55, 0.75)))
    pen.text((width / 2, 0.04 * height), "LEVEL 128", "white", font(font_name, width // 18), "mm")
    for (x, y), letter in zip(positions * pitch + (width / 2, 0.31 * height), boxes.values(), strict=True):
        box = x - half_side, y - half_side, x + half_side, y + half_side
        pen.rounded_rectangle(
            box, corner_radius, filled_fill if letter else empty_fill, outline, width // 300
        )
        pen.text((x, y), letter, letter_colour, box_font, "mm")


def _draw_wheel(image, letters, font_name):
    width, height = image.size
    centre, radius = complex(width / 2, 0.77 * height), min(0.32 * width, 0.19 * height)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.circle((centre.real, centre.imag), radius, (255, 255, 255, 215))
    for index, letter in enumerate(letters):
        point = centre - 0.7j * radius * np.exp(2j * np.pi * index / len(letters))
        pen.text((point.real, point.imag), letter, "black", font(font_name, round(0.42 * radius)), "mm")
