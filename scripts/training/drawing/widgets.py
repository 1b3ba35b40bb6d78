"""Draws what is no board: text, buttons, statistics, racks and keyboards."""

import string
from collections.abc import Callable

import numpy as np

from bot.vision.cells.classes import NO_LETTER
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing.canvas import Annotation, Canvas, Position, Rect
from scripts.training.drawing.colours import Colour, choose_colour, choose_text_colour
from scripts.training.drawing.faces import Face, FaceSource
from scripts.training.drawing.tiles import PLATE_SHAPES, TileStyle
from scripts.training.drawing.wheels import draw_wheel
from scripts.training.drawing.words import choose_number, choose_phrase, choose_word

# Like O, l and З. The detector tells them apart by context, so the cell network is not trained on them.
_LETTER_LIKE_DIGITS = ("0", "1", "3")
_KEYBOARDS = (
    "QWERTYUIOP ASDFGHJKL ZXCVBNM",
    "QWERTYUIOP ASDFGHJKL ZXCVBNM",
    "QWERTZUIOP ASDFGHJKL YXCVBNM",
    "AZERTYUIOP QSDFGHJKLM WXCVBN",
    "ЙЦУКЕНГШЩЗХ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮ",
)


def fill_with_widgets(canvas: Canvas, area: Rect, density: float = 0.7) -> None:
    """Stack random widgets down `area`. `density` is the probability that a strip is not left empty."""
    top = area.top
    unit = min(area.width, canvas.image.width, canvas.image.height)
    while area.bottom - top > 12 and unit > 40:
        draw_widget, min_height, max_height = canvas.rng.choice(_WIDGETS)
        height = unit * canvas.rng.uniform(min_height, max_height)
        if top + height > area.bottom:
            height = unit * 0.03
        elif height > 10 and canvas.occurs(density):
            rect = Rect(area.left, top, area.right, top + height)
            if canvas.occurs(0.25):
                canvas.draw_panel(rect, choose_colour(canvas.rng), canvas.rng.choice((0, height / 4)))
            draw_widget(canvas, rect)
        top += height * canvas.rng.uniform(1, 1.3)


def choose_colour_for(canvas: Canvas, rect: Rect) -> Colour:
    return choose_text_colour(canvas.rng, canvas.get_colour_at(rect.centre))


def split_columns(rect: Rect, count: int) -> list[Rect]:
    return [
        Rect.around(rect.interpolate((index + 0.5) / count, 0.5), rect.width / count, rect.height)
        for index in range(count)
    ]


def _draw_title(canvas: Canvas, rect: Rect) -> None:
    rng = canvas.rng
    text = rng.choice(
        (choose_phrase(rng, rng.randint(1, 3)), " ".join(choose_word(rng, 3, 7).upper()), choose_number(rng))
    )
    text_rect = Rect.around(rect.centre, 0.9 * rect.width, rect.height * rng.uniform(0.3, 0.7))
    canvas.draw_text(
        text,
        canvas.typefaces.choose(rng),
        text_rect,
        choose_colour_for(canvas, rect),
        rng.choice((0, 0.5, 0.5)),
    )


def draw_statistics(canvas: Canvas, rect: Rect, count: int = 0) -> None:
    """Draw `count` evenly spaced numbers, each with a label or none."""
    rng = canvas.rng
    typeface, colour = canvas.typefaces.choose(rng), choose_colour_for(canvas, rect)
    number_height, label_y = rect.height * rng.uniform(0.2, 0.45), rng.choice((0.12, 0.88, None))
    panel_colour = choose_text_colour(rng, colour) if canvas.occurs(0.4) else None
    for column in split_columns(rect, count or rng.randint(2, 5)):
        if panel_colour:
            canvas.draw_panel(
                column.expand(-0.04 * min(column.width, column.height)), panel_colour, rect.height / 8
            )
        number = choose_number(rng)
        canvas.draw_text(
            number, typeface, Rect.around(column.centre, 0.9 * column.width, number_height), colour
        )
        if number not in _LETTER_LIKE_DIGITS:
            canvas.annotations.append(
                Annotation(Kind.BACKGROUND, column.centre, column.centre, number_height)
            )
        if label_y:
            label = Rect.around(column.interpolate(0.5, label_y), 0.9 * column.width, rect.height * 0.12)
            canvas.draw_text(choose_phrase(rng, 1), typeface, label, colour)


def draw_buttons(canvas: Canvas, rect: Rect, count: int = 0) -> None:
    """Draw `count` evenly spaced buttons with icons or words."""
    rng = canvas.rng
    typeface, has_words = canvas.typefaces.choose(rng), canvas.occurs(0.35)
    plate_colour = choose_colour(rng) if canvas.occurs(0.75) else None
    radius, size = rng.choice((0, 0.15, 0.5)), rng.uniform(0.6, 0.95)
    columns = split_columns(rect, count or rng.randint(1, 6))
    for column in rng.sample(columns, rng.choice((len(columns), rng.randint(1, len(columns))))):
        side = size * min(column.width, column.height)
        if plate_colour:
            plate_colour = choose_colour(rng) if canvas.occurs(0.3) else plate_colour
            canvas.draw_panel(
                Rect.around(column.centre, size * column.width if has_words else side, side),
                plate_colour,
                radius * side,
            )
        colour = choose_colour_for(canvas, column)
        if has_words:
            canvas.draw_text(
                choose_phrase(rng, 1),
                typeface,
                Rect.around(column.centre, 0.8 * size * column.width, 0.35 * side),
                colour,
            )
        else:
            if canvas.occurs(0.15):
                canvas.pen.circle(column.centre, side / 2, None, colour, max(1, round(side / 14)))
            canvas.draw_icon(column.centre, side * rng.uniform(0.4, 0.65), colour)
            canvas.annotations.append(
                Annotation(Kind.BACKGROUND, column.centre, column.centre, side * rng.uniform(0.35, 0.65))
            )


def draw_word_list(canvas: Canvas, rect: Rect) -> None:
    rng = canvas.rng
    typeface, colour = canvas.typefaces.choose(rng, plain_probability=0.4), choose_colour_for(canvas, rect)
    line_height = max(14, rect.width * rng.uniform(0.03, 0.09))
    text_height, alignment = line_height * rng.uniform(0.4, 0.75), rng.choice((0, 0, 0.5))
    case, max_length = rng.choice((str.upper, str.upper, str.title)), rng.choice((4, 9))
    has_scores = canvas.occurs(0.3)
    chip_colour = choose_text_colour(rng, colour) if canvas.occurs(0.25) else None
    for index, column in enumerate(split_columns(rect, rng.randint(2, 4))):
        for line in range(int(rect.height / line_height)):
            text = choose_number(rng) if has_scores and index % 2 else case(choose_word(rng, 3, max_length))
            centre = column.centre[0], rect.top + (line + 0.5) * line_height
            if chip_colour:
                chip = Rect.around(centre, 0.92 * column.width, 0.9 * line_height)
                canvas.draw_panel(chip, chip_colour, line_height / 6)
            canvas.draw_text(
                text, typeface, Rect.around(centre, 0.85 * column.width, text_height), colour, alignment
            )


def draw_prose(canvas: Canvas, rect: Rect) -> None:
    rng = canvas.rng
    typeface, colour = canvas.typefaces.choose(rng, plain_probability=0.4), choose_colour_for(canvas, rect)
    text_height = max(7, rect.width * canvas.sample_log_uniform(0.012, 0.05))
    line_height, case = (
        text_height * rng.uniform(1.5, 2.4),
        rng.choice((str.upper, str.capitalize, str.capitalize)),
    )
    for line in range(min(50, int(rect.height / line_height))):
        text = case(choose_phrase(rng, 1 + int(rect.width / text_height / 5.5)))
        centre = rect.centre[0], rect.top + (line + 0.5) * line_height
        canvas.draw_text(text, typeface, Rect.around(centre, 0.92 * rect.width, text_height), colour, 0)


def choose_tile_style(canvas: Canvas, rect: Rect, size: tuple[float, float], text: str = "") -> TileStyle:
    typeface = canvas.typefaces.choose(canvas.rng, text)
    return TileStyle(
        canvas, typeface, canvas.rng.choice(PLATE_SHAPES), size, canvas.get_colour_at(rect.centre)
    )


def draw_tile_row(canvas: Canvas, style: TileStyle, text: str, first_centre: Position, pitch: float) -> None:
    """Draw tiles that belong to no board. A space in `text` is a blank tile."""
    for index, character in enumerate(text):
        centre = first_centre[0] + index * pitch, first_centre[1]
        style.draw_plate(centre)
        if character != " ":
            annotation = style.draw_face(centre, Face(character, NO_LETTER))
            annotation.kind = Kind.BACKGROUND
            if not character.isalpha() and character not in _LETTER_LIKE_DIGITS:
                canvas.annotations.append(annotation)


def _draw_rack(canvas: Canvas, rect: Rect) -> None:
    rng = canvas.rng
    text = choose_word(rng, 3, 8).upper() + " " * rng.choice((0, 0, 2))
    pitch = min(rect.height, rect.width / len(text))
    first_centre = rect.centre[0] - pitch * (len(text) - 1) / 2, rect.centre[1]
    draw_tile_row(canvas, choose_tile_style(canvas, rect, (pitch, pitch)), text, first_centre, pitch)


def _draw_scattered_tiles(canvas: Canvas, rect: Rect) -> None:
    """The decoration of a title screen."""
    rng = canvas.rng
    side = rect.height * rng.uniform(0.2, 0.35)
    style = choose_tile_style(canvas, rect, (side, side))
    for letter in choose_word(rng, 4, 18).upper():
        centre = rect.expand(-side / 2).interpolate(rng.random(), rng.random())
        style.draw_plate(centre)
        style.draw_face(centre, Face(letter, NO_LETTER), degrees=rng.gauss(0, 10))


def _draw_logo(canvas: Canvas, rect: Rect) -> None:
    """An advert or an offer, whose icon is a small wheel."""
    rng = canvas.rng
    canvas.draw_panel(rect.expand(-0.04 * rect.height), choose_colour(rng), rect.height / 6)
    faces = FaceSource(rng, canvas.typefaces.choose(rng), string.ascii_uppercase)
    draw_wheel(canvas, (rect.left + 0.7 * rect.height, rect.centre[1]), 0.4 * rect.height, faces)
    _draw_title(
        canvas,
        Rect(
            rect.left + 1.3 * rect.height,
            rect.top + rect.height / 4,
            rect.right,
            rect.bottom - rect.height / 4,
        ),
    )


def _draw_halftone(canvas: Canvas, rect: Rect) -> None:
    """A fine regular pattern, like dithering or a printed tint. It must not look like a very small board."""
    period = canvas.rng.randint(3, 14)
    unit = canvas.noise.integers(0, 2, (period, period), np.uint8) * np.uint8(canvas.rng.randint(15, 200))
    mask = np.tile(unit, (int(rect.height / period) + 1, int(rect.width / period) + 1))
    canvas.paint_mask(mask, rect.centre, choose_colour(canvas.rng))


def draw_keyboard(canvas: Canvas, rect: Rect) -> None:
    rng = canvas.rng
    layout = rng.choice((str.upper, str.upper, str.lower))(rng.choice(_KEYBOARDS))
    rows = layout.split()
    pitch = rect.width / len(rows[0]) * rng.uniform(0.92, 1)
    row_height = min(rect.height / 3, pitch * rng.uniform(0.8, 1.7))
    style = choose_tile_style(canvas, rect, (pitch, row_height), layout.replace(" ", ""))
    indents = rng.choice(
        ([(len(rows[0]) - len(row)) / 2 for row in rows],) * 3 + ((0, 0, 1), (0, 0.25, 0.75))
    )
    for index, row in enumerate(rows):
        first_centre = rect.left + (indents[index] + 0.5) * pitch, rect.top + (index + 0.5) * row_height
        draw_tile_row(canvas, style, row, first_centre, pitch)


# Each widget with its range of heights, as fractions of the area's width.
_WIDGETS: tuple[tuple[Callable[[Canvas, Rect], None], float, float], ...] = (
    *[(_draw_title, 0.04, 0.2)] * 4,
    *[(draw_statistics, 0.06, 0.22)] * 3,
    *[(draw_buttons, 0.06, 0.22)] * 4,
    *[(draw_word_list, 0.12, 0.5)] * 2,
    (draw_prose, 0.06, 0.4),
    (_draw_rack, 0.06, 0.17),
    (_draw_scattered_tiles, 0.3, 0.5),
    (_draw_halftone, 0.2, 0.7),
    (_draw_logo, 0.1, 0.22),
    (draw_keyboard, 0.35, 0.5),
)
