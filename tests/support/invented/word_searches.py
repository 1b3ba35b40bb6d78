"""Word searches with their lists, drawn unlike the mock's: other typefaces, cases, colours and places."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.games.puzzles.generator import Design, blank_frame, generate
from bot.vision.reading import Layout, Reading
from bot.words.wordlists import common_words
from tests.support.invented.paint import as_jpeg, icon, photographed, to_pixels

CASES = (str.upper, str.lower, str.title)
PLACES = ("beside", "columns", "running", "split", "chips")
WEAR = ("clean", "turned", "photographed", "specked", "shaded", "small")
_COLOURS = (("#ffffff", "#222222"), ("#1b2340", "#f0f0ff"), ("#f4e2b0", "#7a3010"))
# The page's top and bottom, its text, and its buttons.
_APP_COLOURS = (
    ("#2f9be0", "#2d6fd0", "#ffffff", "#1d4f9a"),
    ("#f5a623", "#ef6c35", "#ffffff", "#c4501c"),
    ("#7ed957", "#1f9d8a", "#16204a", "#d8f5e0"),
    ("#b04ad0", "#34186a", "#ffe45c", "#25104a"),
    ("#101014", "#101014", "#e8e8f0", "#1e1e2a"),
)
_CAPTIONS = (
    "Find all 12 words",
    "Drag over the letters to mark a word",
    "Theme: things at sea",
    "0 of 12 found",
)
_INSTRUCTIONS = (
    "Can you find all the words that are hidden in the grid?",
    "They run NE, SE, NW, N, S, E or W:",
    "Words can go up, down and across.",
    "Find and circle each one",
    "Word bank",
)
_BUTTONS = ("New Puzzle", "Hint", "Give Up", "Restart", "Show Answers")


def search_screen(rng, font, case=str.upper, place="beside", labels=None, struck=()):
    """The pixels, the true reading and the words. `labels` are the list's entries; by default, drawn."""
    labels = labels or rng.sample([word for word in common_words() if 3 <= len(word) <= 9], 12)
    words = ["".join(filter(str.isalpha, label)) for label in labels]
    board = generate(words, Design(blank_frame(11, 11)), rng).board
    if place in ("split", "chips"):
        return *_app_screen(rng, font, case, place, labels, board), words
    paper, ink = rng.choice(_COLOURS)
    image = Image.new("RGB", (900, 640) if place == "beside" else (640, 1100), paper)
    pen, size_px = ImageDraw.Draw(image), rng.randint(19, 27)
    layout = Layout.in_box((50, 90, 590, 630), 11, 11)
    for centre, tile in zip(layout.centres, board.tiles, strict=True):
        pen.text(centre, tile.face, ink, ImageFont.truetype(font, 30), "mm")
    pen.text((320, 40), "Daily Puzzle 14", ink, ImageFont.truetype(font, 42), "mm")
    pen.text((image.width - 20, image.height - 15), "Menu  Hint", ink, ImageFont.truetype(font, 22), "rs")
    face = ImageFont.truetype(font, size_px)
    x, y = 30, 700
    for index, label in enumerate(map(case, labels)):
        if place == "beside":
            x, y = 650, 110 + 1.4 * size_px * index
        elif place == "columns":
            x, y = 25 + 205 * (index % 3), 700 + 1.7 * size_px * (index // 3)
        elif x + face.getlength(label) > 610:
            x, y = 30, y + 1.6 * size_px
        pen.text((x, y), label + "," * (place == "running"), ink, face, "ls")
        if words[index] in struck:
            pen.line((x, y - 0.3 * size_px, x + face.getlength(label), y - 0.3 * size_px), ink, 2)
        x += face.getlength(f"{label}, ")
    return np.array(image)[..., ::-1].copy(), Reading(board, layout, (1.0,) * 121), words


def _app_screen(rng, font, case, place, labels, board):
    """A coloured page with a caption and buttons. The list is under the grid, or `split` round it."""
    top, bottom, ink, chip = rng.choice(_APP_COLOURS)
    shades = np.linspace(ImageColor.getrgb(top), ImageColor.getrgb(bottom), 1200).astype(np.uint8)
    image = Image.fromarray(np.repeat(shades[:, None], 640, axis=1))
    pen, size_px = ImageDraw.Draw(image), rng.randint(19, 24)
    layout = Layout.in_box((50, 260, 590, 800), 11, 11)
    pen.rounded_rectangle((40, 250, 600, 810), 12, "white")
    for centre, tile in zip(layout.centres, board.tiles, strict=True):
        pen.text(centre, tile.face, "#222222", ImageFont.truetype(font, 30), "mm")
    pen.text((320, 50), "Word Search", ink, ImageFont.truetype(font, 36), "mm")
    face, step = ImageFont.truetype(font, size_px), 1.9 * size_px
    rows = [list(map(case, labels[start : start + 3])) for start in range(0, len(labels), 3)]
    above = rng.choice((1, 2)) if place == "split" else 0
    for number, row in enumerate(rows):
        y = (225 if number < above else 840) + (number - above + (number < above)) * step
        x = 320 - sum(face.getlength(label) + 44 for label in row) / 2
        for label in row:
            if place == "chips":
                pen.rounded_rectangle((x + 6, y - 16, x + face.getlength(label) + 38, y + 16), 15, chip)
            pen.text((x + 22, y), label, ink, face, "lm")
            x += face.getlength(label) + 44
    pen.text((320, y + step), rng.choice(_CAPTIONS), ink, face, "mm")
    pen.rounded_rectangle((210, y + 2.4 * step - 24, 430, y + 2.4 * step + 24), 8, chip)
    pen.text((320, y + 2.4 * step), rng.choice((case, str))(rng.choice(_BUTTONS)), ink, face, "mm")
    return np.array(image)[..., ::-1].copy(), Reading(board, layout, (1.0,) * 121)


def printed_page(rng, font, side=None):
    """A worksheet with a title, instructions and a drawing: its image, its board and its words."""
    side = side or rng.randint(9, 15)
    words = rng.sample([word for word in common_words() if 3 <= len(word) <= min(side, 9)], side)
    board = generate(words, Design(blank_frame(side, side)), rng).board
    place, pitch, size_px = rng.choice(("below", "above", "beside")), 720 // side, rng.randint(21, 27)
    gap = rng.randint(35, 120)
    image = Image.new("RGB", (1200, 1000) if place == "beside" else (860, 1240), "white")
    pen, face = ImageDraw.Draw(image), ImageFont.truetype(font, size_px)
    columns, step = 1 if place == "beside" else rng.choice((3, 4)), rng.uniform(1.35, 1.7) * size_px
    grid_top = 210 + -(-side // columns) * step if place == "above" else 180
    layout, is_ruled = (
        Layout.in_box((70, grid_top, 70 + side * pitch, grid_top + side * pitch), side, side),
        rng.random() < 0.4,
    )
    for (x, y), tile in zip(layout.centres, board.tiles, strict=True):
        pen.text((x, y), tile.face, "black", ImageFont.truetype(font, round(0.58 * pitch)), "mm")
        if is_ruled:
            pen.rectangle((x - pitch / 2, y - pitch / 2, x + pitch / 2, y + pitch / 2), None, "grey")
    pen.text((430, 60), "Puzzle 14", "black", ImageFont.truetype(font, 44), "mm")
    left, top = {"below": (70, layout.box[3] + gap), "above": (70, 195), "beside": (790 + gap, 220)}[place]
    pen.text(
        (430, top - 55 if place == "below" and gap > 80 else 130),
        rng.choice(_INSTRUCTIONS),
        "black",
        face,
        "mm",
    )
    case, mark = rng.choice(CASES), rng.choice(("{}", "{}", "{number}. {}", "• {}"))
    for index, word in enumerate(words):
        x, y = left + 760 / columns * (index % columns), top + step * (index // columns)
        label = mark.format(case(word), number=index + 1) if columns < 4 else case(word)
        pen.text((x, y), label, "black", face, "ls")
    for number in range(rng.randint(1, 3)):
        icon(rng, pen, x + face.getlength(label) + 40 + 30 * number, y - 8, 12, (0, 0, 0))
    return image, board, words


def worn(rng, image, wear):
    """A page's pixels after one kind of `WEAR`."""
    if wear == "turned":
        angle = rng.choice((-1, 1)) * rng.uniform(3, 15)
        image = image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    elif wear == "specked":
        image = image.copy()
        for _ in range(700):
            place = rng.randrange(image.width), rng.randrange(image.height)
            ImageDraw.Draw(image).circle(place, rng.uniform(0.5, 2), "black")
    elif wear == "small":
        return as_jpeg(to_pixels(image.reduce(2)), 60)
    pixels = to_pixels(image)
    if wear == "shaded":
        light = np.linspace(1, rng.uniform(0.45, 0.7), len(pixels))[:: rng.choice((-1, 1)), None, None]
        return as_jpeg((pixels * light * (0.75, 0.88, 1)).astype(np.uint8), 80)
    return photographed(rng, pixels)[0] if wear == "photographed" else pixels
