"""Draws what lies over a board: trails, pointers, fingers, pop-ups, panels and banners."""

import math

import cv2
import numpy as np

from scripts.training.drawing import colours
from scripts.training.drawing.canvas import Annotation, Canvas, Position, Rect, render_stroke
from scripts.training.drawing.colours import BLACK, WHITE, Colour, choose_colour, choose_text_colour
from scripts.training.drawing.glyphs import dilate_mask, scale_mask
from scripts.training.drawing.pointers import draw_pointer
from scripts.training.drawing.words import choose_phrase


def draw_trail(
    canvas: Canvas, points: list[Position], letter_height: float, letter_colour: Colour | None = None
) -> None:
    """Draw a finger's trail over the letters, or below letters of `letter_colour` not yet drawn."""
    if len(points) < 2 or canvas.occurs(0.25):
        return
    rng = canvas.rng
    if letter_colour:
        canvas.draw_stroke(
            points,
            letter_height * rng.uniform(0.1, 0.9),
            choose_text_colour(rng, letter_colour),
            rng.uniform(0.4, 1),
        )
        return
    opacity = min(1, rng.uniform(0.3, 1.15))
    width = letter_height * rng.uniform(0.05, 0.3 if opacity > 0.85 else 0.6)
    colour = choose_colour(rng, colours.LIGHT, colours.LIGHT, colours.VIVID, colours.VIVID, colours.DARK)
    canvas.draw_stroke(points, width, colour, opacity, occludes=True)


def draw_found_word(canvas: Canvas, ends: list[Position], pitch: float, letter_colour: Colour) -> None:
    """Draw the band, the loop or the pen stroke that marks a word in a word search."""
    rng = canvas.rng
    width = pitch * rng.uniform(0.65, 0.95)
    match rng.choice(("band", "band", "loop", "stroke")):
        case "band":
            canvas.draw_stroke(ends, width, choose_text_colour(rng, letter_colour), rng.uniform(0.3, 0.9))
        case "loop":
            mask, centre = render_stroke(ends, width)
            kernel = np.ones((max(2, round(pitch * rng.uniform(0.03, 0.09))),) * 2, np.uint8)
            canvas.paint_mask(cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, kernel), centre, choose_colour(rng))
        case _:
            canvas.draw_stroke(ends, width / 12, choose_colour(rng, colours.VIVID), rng.uniform(0.5, 1))


def draw_obstructions(canvas: Canvas, tiles: list[Annotation], tile_size: float) -> None:
    """Draw a few things that hide parts of `tiles`, or none, and sometimes specks."""
    rng = canvas.rng
    for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 2, 3, 4)) if len(tiles) > 8 else canvas.occurs(0.3)):
        draw_obstruction(canvas, rng.choice(tiles), tile_size)
    for _ in range(rng.randint(2, 40) * min(len(tiles), 30) if canvas.occurs(0.08) else 0):
        tile = rng.choice(tiles)
        x, y = canvas.noise.normal(tile.centre, tile_size / 2)
        colour = canvas.get_colour_at(tuple(canvas.noise.normal(tile.letter_centre, tile.letter_height / 3)))
        canvas.pen.circle((x, y), tile.letter_height * rng.uniform(0.02, 0.075), colour)


def draw_obstruction(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    weights = {
        draw_pointer: 4,
        _draw_finger: 1,
        _draw_popup: 2,
        _draw_panel: 4,
        _draw_bubble: 2,
        _draw_patch: 1,
    }
    (draw,) = canvas.rng.choices(list(weights), list(weights.values()))
    draw(canvas, tile, tile_size)


def _draw_finger(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    rng = canvas.rng
    x, y = canvas.noise.normal(tile.centre, tile_size / 6)
    colour = colours.blend_colours((245, 205, 175), (110, 65, 45), rng.random())
    angle = rng.uniform(0.1, 0.9) * math.pi
    length = tile_size * rng.uniform(1, 4)
    end = x + length * math.cos(angle), y + length * math.sin(angle)
    canvas.draw_stroke([(x, y), end], tile_size * rng.uniform(0.5, 1.1), colour, occludes=True)


def _draw_popup(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    rng = canvas.rng
    text = rng.choice((f"+{rng.randint(1, 400)}", f"+{rng.randint(1, 20)}", choose_phrase(rng, 1).upper()))
    mask = scale_mask(
        canvas.typefaces.choose(rng).render_text(text), tile.letter_height * rng.uniform(0.4, 1.1)
    )
    x, y = canvas.noise.normal(tile.centre, tile_size / 3)
    colour = choose_colour(rng, colours.LIGHT, colours.VIVID)
    if canvas.occurs(0.3):
        canvas.draw_panel(
            Rect.around((x, y), mask.shape[1] + len(mask) / 2, len(mask)),
            choose_text_colour(rng, colour),
            len(mask) / 4,
            occludes=True,
        )
    elif canvas.occurs(0.7):
        canvas.paint_mask(
            dilate_mask(mask, len(mask) / 25), (x, y), choose_text_colour(rng, colour), occludes=True
        )
    canvas.paint_mask(mask, (x, y), colour, occludes=True)


def _draw_panel(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    """A plain rectangle within one tile, or over the edges of one or two. A blocker has a tile's size."""
    rng = canvas.rng
    if canvas.occurs(0.5):
        rect = Rect.around(
            tile.letter_centre, tile_size * rng.uniform(0.55, 0.9), tile_size * rng.uniform(0.55, 0.9)
        )
    else:
        x, y = canvas.noise.normal(tile.centre, tile_size * rng.choice((0.01, 0.15)))
        side = tile_size * rng.triangular(1.06, 1.45, 1.1)
        rect = Rect.around((x, y), side, side)
        rect = rect._replace(right=rect.right + tile_size * rng.choice((0, 0, 1.1)))
    canvas.draw_panel(rect, choose_colour(rng), tile_size * rng.choice((0, 0, 0.1)), occludes=True)


def _draw_bubble(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    """A chat app's floating disc, with an initial or an icon."""
    rng = canvas.rng
    x, y = canvas.noise.normal(tile.centre, tile_size * rng.choice((0.02, 0.25)))
    diameter = tile_size * rng.uniform(0.75, 1.3)
    colour = choose_colour(rng, colours.VIVID, colours.GREY)
    canvas.draw_panel(Rect.around((x, y), diameter, diameter), colour, diameter, occludes=True)
    if canvas.occurs(0.4):
        canvas.draw_icon((x, y), diameter / 2, WHITE)
    else:
        rect = Rect.around((x, y), diameter, diameter * rng.uniform(0.28, 0.45))
        canvas.draw_text(choose_phrase(rng, 1)[0].upper(), canvas.typefaces.choose(rng), rect, WHITE)


def _draw_patch(canvas: Canvas, tile: Annotation, tile_size: float) -> None:
    rng, height = canvas.rng, tile.letter_height
    x, y = canvas.noise.normal(tile.letter_centre, height / 2.5)
    rect = Rect.around((x, y), height * rng.uniform(0.3, 1.3), height * rng.uniform(0.3, 0.9))
    canvas.draw_panel(rect, choose_colour(rng), occludes=True)


def draw_dialog(canvas: Canvas, board: Rect, screen: Rect) -> None:
    """Dim the screen, and cover the middle of the board with a message."""
    rng = canvas.rng
    canvas.pen.rectangle(screen, (*BLACK, rng.choice((0, rng.randint(80, 190)))))
    centre = board.interpolate(0.5, rng.uniform(0.3, 0.7))
    rect = Rect.around(centre, board.width * rng.uniform(0.5, 1.05), board.height * rng.uniform(0.2, 0.6))
    _draw_message(canvas, rect, rect.width * rng.uniform(0, 0.06))


def draw_banner(canvas: Canvas, board: Rect, row_count: int, screen: Rect) -> None:
    """Hide up to three of the board's top or bottom rows under a notification, an advert or a keyboard."""
    rng = canvas.rng
    row_height = board.height / row_count
    max_row_count = max(1, min(3, row_count - 3))
    hidden_row_count = (
        rng.randint(1, max_row_count) if canvas.occurs(0.5) else rng.uniform(0.35, max_row_count)
    )
    depth = row_height * (hidden_row_count + rng.gauss(-0.03, 0.07))
    overhang = row_height * rng.choice((rng.uniform(0, 0.3), rng.uniform(0, 2)))
    margin = screen.width * rng.uniform(0.01, 0.05) * canvas.occurs(0.75)
    left, right = (
        (screen.left + margin, screen.right - margin) if canvas.occurs(0.8) else board.expand(margin)[::2]
    )
    if canvas.occurs(0.6):
        rect = Rect(left, board.top - overhang, right, board.top + depth)
    else:
        rect = Rect(left, board.bottom - depth, right, board.bottom + overhang)
    _draw_message(canvas, rect, margin * rng.uniform(0, 1.5))


def _draw_message(canvas: Canvas, rect: Rect, corner_radius: float) -> None:
    rng = canvas.rng
    colour = choose_colour(rng)
    canvas.draw_panel(rect, colour, corner_radius, occludes=True)
    typeface, text_colour = canvas.typefaces.choose(rng), choose_text_colour(rng, colour)
    line_height = min(rect.height / 5, rect.width / 25)
    for line in range(rng.randint(0, 2)):
        line_rect = Rect.around(rect.interpolate(0.5, 0.35 + 0.3 * line), 0.8 * rect.width, line_height)
        canvas.draw_text(choose_phrase(rng, rng.randint(1, 5)), typeface, line_rect, text_colour, 0)
