"""Draws letter wheels, and the crosswords and rows of answer slots that go with them."""

import math
from itertools import combinations, pairwise

from bot.board.shape import Shape
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.ring_fitting import CELL_SIZE_IN_LETTER_HEIGHTS
from scripts.training.drawing import colours, overlays
from scripts.training.drawing.canvas import Annotation, Canvas, DrawnBoard, Position, Rect
from scripts.training.drawing.colours import blend_colours, choose_colour, choose_text_colour
from scripts.training.drawing.faces import FaceSource
from scripts.training.drawing.tiles import TileStyle

type Word = list[tuple[int, int]]
"""The row and column of each slot of one answer."""


def draw_wheel(canvas: Canvas, centre: Position, radius: float, faces: FaceSource) -> list[Annotation]:
    """Draw a wheel whose rim has `radius`. The caller decides whether to keep the annotations."""
    rng = canvas.rng
    count = rng.choice((3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9))
    has_centre_letter = count > 3 and canvas.occurs(0.14)
    ring_radius = radius * rng.uniform(0.55, 0.8)
    spacing = 2 * ring_radius * math.sin(math.pi / count)
    tile_size = min(0.95 * spacing, radius * rng.uniform(0.4, 0.62), 2.2 * (radius - ring_radius))
    first_angle = rng.choice((0, 0, 0, 0.5, 0.25, rng.random())) * 2 * math.pi / count
    angles = [first_angle + 2 * math.pi * index / count for index in range(count)]
    centres = [
        (centre[0] + ring_radius * math.sin(angle), centre[1] - ring_radius * math.cos(angle))
        for angle in angles
    ]
    centres += [centre] * has_centre_letter
    has_disc = canvas.occurs(0.85)
    if has_disc:
        _draw_disc(canvas, centre, radius)
    shape = rng.choice(("disc", "disc", "rounded", *["bare"] * (7 if has_disc else 1)))
    letter_fraction = rng.uniform(0.35, 0.9) if shape == "bare" else None
    style = TileStyle(
        canvas, faces.typeface, shape, (tile_size, tile_size), canvas.get_colour_at(centre), letter_fraction
    )
    if not has_centre_letter and canvas.occurs(0.35):
        icon_colour = blend_colours(
            canvas.get_colour_at(centre), style.get_letter_colour(style.colour), rng.uniform(0.2, 1)
        )
        canvas.draw_icon(centre, tile_size * rng.uniform(0.3, 0.7), icon_colour)
        canvas.annotations.append(Annotation(Kind.BACKGROUND, centre, centre, style.lettering.height))
    path = rng.sample(centres, rng.randint(1, count)) if canvas.occurs(0.3) else []
    selected_colour = choose_colour(rng, colours.VIVID)
    is_trail_below = canvas.occurs(0.65)
    if is_trail_below and len(path) > 1:
        canvas.draw_stroke(path, tile_size * rng.uniform(0.08, 0.3), selected_colour)
    annotations = []
    for position in centres:
        is_selected = position in path and is_trail_below
        if is_selected and shape == "bare":
            canvas.pen.circle(position, max(0.55 * tile_size, 0.8 * style.lettering.height), selected_colour)
        else:
            style.draw_plate(position, selected_colour if is_selected else None)
        degrees = rng.gauss(0, 5) * canvas.occurs(0.1)
        annotations.append(
            style.draw_face(position, faces.choose_face(), selected_colour if is_selected else None, degrees)
        )
    if canvas.occurs(0.04):
        _draw_bounding_boxes(canvas, annotations)
    if not is_trail_below:
        overlays.draw_trail(canvas, path, style.lettering.height)
    return annotations


def draw_playable_wheel(canvas: Canvas, centre: Position, radius: float, faces: FaceSource) -> None:
    annotations = draw_wheel(canvas, centre, radius, faces)
    if len(annotations) > 3:
        overlays.draw_obstructions(
            canvas, annotations, min(0.55 * radius, 1.8 * annotations[0].letter_height)
        )
    canvas.annotations += annotations
    centres = [annotation.centre for annotation in annotations]
    spacing = min(math.dist(first, second) for first, second in combinations(centres, 2))
    cell_size = min(spacing, CELL_SIZE_IN_LETTER_HEIGHTS * annotations[0].letter_height)
    between = [Rect(*first, *second).centre for first, second in pairwise(centres)]
    vacant_centres = [
        position
        for position in (centre, *between)
        if min(math.dist(position, each) for each in centres) > 0.7 * cell_size
    ]
    canvas.boards.append(DrawnBoard(Shape.WHEEL, (cell_size, cell_size), [], vacant_centres))


def _draw_disc(canvas: Canvas, centre: Position, radius: float) -> None:
    rng = canvas.rng
    colour = choose_colour(rng, colours.LIGHT, colours.LIGHT, colours.DARK, colours.VIVID, colours.PASTEL)
    for _ in range(rng.choice((0, 0, 1, 3))):
        canvas.pen.circle(
            centre, radius * 1.08, None, choose_colour(rng), max(1, round(radius * rng.uniform(0.02, 0.1)))
        )
    canvas.pen.circle(centre, radius, (*colour, rng.choice((255, 255, rng.randint(110, 240)))))


def _draw_bounding_boxes(canvas: Canvas, annotations: list[Annotation]) -> None:
    """Outlines that another program or a person has drawn round the letters."""
    colour = choose_colour(canvas.rng, colours.VIVID)
    for annotation in annotations:
        side = annotation.letter_height * canvas.rng.uniform(1.05, 1.4)
        canvas.pen.rectangle(
            Rect.around(annotation.letter_centre, side, side), None, colour, max(1, round(side / 18))
        )


def draw_answer_slots(canvas: Canvas, area: Rect, faces: FaceSource, is_crossword: bool) -> None:
    """Draw a crossword or rows of answers within `area`, with none, some or all of the words filled in."""
    rng = canvas.rng
    words = _choose_crossword(canvas) if is_crossword else _choose_answer_rows(canvas)
    slots = sorted({slot for word in words for slot in word})
    rows, cols = zip(*slots, strict=True)
    row_count, col_count = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
    pitch = min(area.width / col_count, area.height / row_count, area.width * rng.uniform(0.09, 0.2))
    extent = Rect.around(area.centre, pitch * col_count, pitch * row_count)
    if canvas.occurs(0.25):
        canvas.draw_panel(area, choose_colour(rng), pitch / 2)
    style = TileStyle(
        canvas,
        faces.typeface,
        rng.choice(("rounded", "rounded", "square")),
        (pitch, pitch),
        canvas.get_colour_at(area.centre),
        rng.uniform(0.4, 0.7),
    )
    filled_colour = rng.choice((style.colour, choose_colour(rng), choose_colour(rng, colours.VIVID)))
    filled_probability = rng.choice((0, 0.3, 0.6, 0.9, 1))
    filled = {slot for word in words if canvas.occurs(filled_probability) for slot in word}
    is_centred = not is_crossword and max(cols) < 7 and canvas.occurs(0.4)
    for row, col in slots:
        indent = (col_count - sum(slot[0] == row for slot in slots)) / 2 * is_centred
        centre = (
            extent.left + (col - min(cols) + indent + 0.5) * pitch,
            extent.top + (row - min(rows) + 0.5) * pitch,
        )
        colour = filled_colour if (row, col) in filled else style.colour
        style.draw_plate(centre, colour)
        if (row, col) in filled or canvas.occurs(0.04):
            annotation = style.draw_face(centre, faces.choose_face(), colour)
            annotation.kind = Kind.ANSWER_SLOT
        else:
            annotation = Annotation(Kind.ANSWER_SLOT, centre, centre, style.lettering.height)
            if canvas.occurs(0.04):
                canvas.draw_icon(centre, pitch / 2, choose_text_colour(rng, colour))
        canvas.annotations.append(annotation)


def _choose_crossword(canvas: Canvas) -> list[Word]:
    rng = canvas.rng
    words: list[Word] = [[(0, col) for col in range(rng.randint(3, 7))]]
    for _ in range(rng.choice((6, 20, 60, 120))):
        crossed = rng.choice(words)
        row, col = rng.choice(crossed)
        row_step, col_step = (1, 0) if crossed[0][0] == crossed[1][0] else (0, 1)
        length = rng.randint(3, 6)
        first = -rng.randrange(length)
        line = [
            (row + row_step * step, col + col_step * step) for step in range(first - 1, first + length + 1)
        ]
        used = {slot for word in words for slot in word}
        new = [slot for slot in line[1:-1] if slot not in used]
        beside = {(r + side * col_step, c + side * row_step) for r, c in new for side in (-1, 1)}
        fits = all(abs(r) < 7 and -4 < c < 9 for r, c in new)
        if new and fits and used.isdisjoint([line[0], line[-1], *beside]):
            words.append(line[1:-1])
    return words


def _choose_answer_rows(canvas: Canvas) -> list[Word]:
    rng = canvas.rng
    row_count, column_count = rng.randint(1, 6), rng.choice((1, 1, 2, 2, 3))
    min_length = rng.randint(2, 4)
    lengths = sorted(rng.randint(min_length, min_length + 2) for _ in range(row_count * column_count))
    words: list[Word] = []
    first_col = 0
    for start in range(0, len(lengths), row_count):
        column = lengths[start : start + row_count]
        words += [[(row, first_col + col) for col in range(length)] for row, length in enumerate(column)]
        first_col += max(column) + 1
    return words
