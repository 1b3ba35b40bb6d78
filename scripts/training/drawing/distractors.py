"""Draws what resembles a board or a part of one: grids of other things, and rows in line with a board."""

import string

from bot.board.shape import Shape
from bot.vision.cells.classes import NO_LETTER
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing import colours
from scripts.training.drawing.canvas import Annotation, Canvas, Rect
from scripts.training.drawing.colours import choose_colour, choose_text_colour
from scripts.training.drawing.faces import Face
from scripts.training.drawing.grids import Grid
from scripts.training.drawing.tiles import TileStyle
from scripts.training.drawing.widgets import (
    choose_colour_for,
    choose_tile_style,
    draw_buttons,
    draw_statistics,
    draw_tile_row,
    split_columns,
)
from scripts.training.drawing.words import choose_word


def draw_other_grid(canvas: Canvas, rect: Rect) -> None:
    """Draw a sudoku, a keypad, a menu of levels, noughts and crosses, or rows of buttons."""
    rng = canvas.rng
    symbols, count = rng.choice(
        (("123456789    ", 9), ("1234567890+=", 4), ("123456789", 5), ("XO ", 3), ("XXOO ", 3), ("", 5))
    )
    side = min(rect.width, rect.height)
    grid = Grid(Shape.SQUARE, count, count, Rect.around(rect.centre, side, side))
    style = choose_tile_style(canvas, rect, grid.pitch)
    has_levels = bool(symbols) and count != 9 and canvas.occurs(0.3)
    for row in range(count):
        if not symbols:
            draw_buttons(
                canvas, Rect.around((rect.centre[0], grid.get_centre(row, 0)[1]), side, side / count), count
            )
        elif has_levels:
            for col in range(count):
                style.draw_plate(grid.get_centre(row, col))
                style.draw_face(grid.get_centre(row, col), Face(str(1 + row * count + col), NO_LETTER))
        else:
            draw_tile_row(
                canvas, style, "".join(rng.choices(symbols, k=count)), grid.get_centre(row, 0), side / count
            )


def draw_launcher(canvas: Canvas, rect: Rect) -> None:
    """Draw apps in rows. Each has a caption, and a coloured icon with a picture or an initial."""
    rng = canvas.rng
    count = rng.randint(3, 5)
    grid = Grid(Shape.SQUARE, rng.randint(3, count), count, rect)
    side = min(grid.pitch) * rng.uniform(0.5, 0.7)
    radius, initial_probability = side * rng.choice((0.2, 0.5)), rng.choice((0.2, 0.5, 1))
    typeface, caption_colour = canvas.typefaces.choose(rng), choose_colour_for(canvas, rect)
    for cell in grid.list_cells():
        x, y = grid.get_centre(*cell)
        name, colour = (
            choose_word(rng, 4, 9).title(),
            choose_colour(rng, colours.VIVID, colours.VIVID, colours.LIGHT),
        )
        canvas.draw_panel(Rect.around((x, y), side, side), colour, radius)
        if canvas.occurs(initial_probability):
            canvas.draw_text(
                name[0], typeface, Rect.around((x, y), side, side / 2), choose_text_colour(rng, colour)
            )
        else:
            canvas.draw_icon((x, y), side / 2, choose_text_colour(rng, colour))
        canvas.draw_text(
            name, typeface, Rect.around((x, y + 0.7 * side), 1.3 * side, side / 6), caption_colour
        )


def draw_honeycomb(canvas: Canvas, rect: Rect) -> None:
    """Seven hexagons belong to a game in which letters need not touch, and may repeat."""
    rng = canvas.rng
    pitch = min(rect.width, rect.height) / rng.uniform(3.2, 4.5)
    is_flat = canvas.occurs(0.7)
    size = (1.15 * pitch, pitch) if is_flat else (pitch, 1.15 * pitch)
    shape = "flat hexagon" if is_flat else "pointed hexagon"
    style = TileStyle(canvas, canvas.typefaces.choose(rng), shape, size, canvas.get_colour_at(rect.centre))
    for along, across in ((0, 0), (1, 0), (-1, 0), (0.5, 0.87), (-0.5, 0.87), (0.5, -0.87), (-0.5, -0.87)):
        x, y = (across, along) if is_flat else (along, across)
        centre = rect.centre[0] + x * pitch, rect.centre[1] + y * pitch
        colour = choose_colour(rng, colours.VIVID) if along == 0 and canvas.occurs(0.8) else None
        style.draw_plate(centre, colour)
        style.draw_face(centre, Face(rng.choice(string.ascii_uppercase), NO_LETTER), colour)


def draw_adjacent_bars(canvas: Canvas, screen: Rect, board: Rect, row_height: float) -> None:
    """Draw a header and a footer that touch `board`. They hide nothing, but one cell cannot show that."""
    rng = canvas.rng
    colour = choose_colour(rng)
    top, bottom = (
        board.top - row_height * rng.uniform(0.5, 4),
        board.bottom + row_height * rng.uniform(0.5, 4),
    )
    for bar in (
        screen._replace(top=max(min(screen.top, board.top), top), bottom=board.top),
        screen._replace(top=board.bottom, bottom=min(max(screen.bottom, board.bottom), bottom)),
    ):
        if canvas.occurs(0.8):
            canvas.draw_panel(bar, colour, occludes=True)


def draw_aligned_row(canvas: Canvas, grid: Grid, style: TileStyle, is_above: bool) -> float:
    """Draw something in line with the columns of `grid`, and return how far from the grid it extends."""
    rng = canvas.rng
    pitch_x, pitch_y = grid.pitch
    gap = pitch_y * rng.choice((0, 0.05, rng.uniform(0, 0.6), 1))
    kind = rng.choice(("buttons", "buttons", "statistics", "statistics", "labels", "rack", "boxes"))
    if kind == "rack":
        gap = pitch_y * rng.uniform(0.3, 1.1)  # With no gap, it would be a row of the board.
    row_count = 2 if kind == "statistics" and canvas.occurs(0.4) else 1
    for row in range(row_count):
        distance = gap + (row + 0.5) * pitch_y
        y = grid.rect.top - distance if is_above else grid.rect.bottom + distance
        rect = Rect.around((grid.rect.centre[0], y), grid.rect.width, pitch_y)
        if kind == "buttons":
            draw_buttons(canvas, rect, grid.col_count)
        elif kind == "statistics":
            draw_statistics(canvas, rect, grid.col_count)
        elif kind == "boxes":
            _draw_empty_boxes(canvas, rect, grid.col_count)
        elif kind == "rack":
            text = choose_word(rng, 1, grid.col_count).upper().ljust(rng.choice((0, grid.col_count)))
            x = rng.choice((rect.left + pitch_x / 2, rect.centre[0] - pitch_x * (len(text) - 1) / 2))
            draw_tile_row(canvas, style, text, (x, y), pitch_x)
        else:
            _draw_column_labels(canvas, rect, grid.col_count, style.lettering.height * rng.uniform(0.4, 0.75))
    return gap + row_count * pitch_y


def _draw_empty_boxes(canvas: Canvas, rect: Rect, count: int) -> None:
    """Outlines that wait for the letters of a word."""
    rng = canvas.rng
    side, colour = (
        min(rect.height, rect.width / count) * rng.uniform(0.4, 0.9),
        choose_colour_for(canvas, rect),
    )
    line_width = max(1, round(side * rng.uniform(0.03, 0.1)))
    for column in split_columns(rect, count):
        canvas.pen.rectangle(Rect.around(column.centre, side, side), None, colour, line_width)
        canvas.annotations.append(
            Annotation(Kind.BACKGROUND, column.centre, column.centre, side * rng.uniform(0.6, 1.1))
        )


def _draw_column_labels(canvas: Canvas, rect: Rect, count: int, height: float) -> None:
    typeface, colour = canvas.typefaces.choose(canvas.rng), choose_colour_for(canvas, rect)
    has_letters = count <= 26 and canvas.occurs(0.4)
    for index, column in enumerate(split_columns(rect, count)):
        label = string.ascii_uppercase[index] if has_letters else str(index + 1)
        canvas.draw_text(label, typeface, Rect.around(column.centre, column.width, height), colour)
