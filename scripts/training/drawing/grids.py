"""Draws square and offset boards, and trays of dice."""

import string
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bot.board.shape import Shape
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing import colours, overlays
from scripts.training.drawing.canvas import Annotation, Canvas, DrawnBoard, Position, Rect
from scripts.training.drawing.colours import Colour, blend_colours, choose_colour, choose_text_colour
from scripts.training.drawing.faces import Face, FaceSource
from scripts.training.drawing.glyphs import rotate_mask, scale_mask
from scripts.training.drawing.tiles import PLATE_SHAPES, TileStyle

OFFSET_SHAPES = (Shape.ODD_COLUMNS, Shape.EVEN_COLUMNS, Shape.ODD_ROWS, Shape.EVEN_ROWS)


@dataclass(frozen=True, slots=True)
class Grid:
    """The geometry of a board. `rect` encloses its cells."""

    shape: Shape
    row_count: int
    col_count: int
    rect: Rect

    @property
    def pitch(self) -> tuple[float, float]:
        row_offsets, col_offsets = self.shape.offsets
        return (
            self.rect.width / (self.col_count + max(row_offsets)),
            self.rect.height / (self.row_count + max(col_offsets)),
        )

    def get_centre(self, row: int, col: int) -> Position:
        x, y = self.shape.place(row, col, self.col_count)
        return self.rect.left + (x + 0.5) * self.pitch[0], self.rect.top + (y + 0.5) * self.pitch[1]

    def list_cells(self) -> list[tuple[int, int]]:
        return [(row, col) for row in range(self.row_count) for col in range(self.col_count)]

    def describe(self, holes: set[tuple[int, int]]) -> DrawnBoard:
        hole_centres = [self.get_centre(*cell) for cell in sorted(holes)]
        above_and_below = [(row, col) for row in (-1, self.row_count) for col in range(self.col_count)]
        beside = [(row, col) for row in range(self.row_count) for col in (-1, self.col_count)]
        border_centres = [self.get_centre(*cell) for cell in above_and_below + beside]
        return DrawnBoard(self.shape, self.pitch, hole_centres, border_centres)


def choose_grid(canvas: Canvas, area: Rect, shape: Shape, fills_area: bool = False) -> Grid:
    """Return a random grid that spans the width or the height of `area`, or both if it `fills_area`."""
    rng = canvas.rng
    min_count, max_count = rng.choice(((4, 4),) * 4 + ((3, 6),) * 4 + ((6, 10), (6, 10), (9, 16), (12, 24)))
    col_count = rng.randint(min_count, max_count) if canvas.occurs(0.99) else rng.randint(24, 32)
    col_count = min(col_count, max(4, int(area.width / canvas.min_pitch)))
    aspect = rng.choice((1,) * 7 + (rng.uniform(0.75, 1.35), rng.uniform(0.6, 1.7)))
    if shape is not Shape.SQUARE:
        col_count = max(4, min(col_count, 11))
        aspect = rng.choice((1, 0.87 if "columns" in shape else 1.15))
    row_count = max(3, col_count + rng.choice((0, 0, 0, 0, -1, -2, 1, 1, 2, 2, 4)))
    if fills_area:
        row_count = max(3, round(col_count * aspect * area.height / area.width))
        return Grid(shape, row_count, col_count, area)
    if shape is Shape.SQUARE and col_count < 7 and canvas.occurs(0.06):
        aspect = rng.uniform(1.7, 4)  # A table.
    row_offsets, col_offsets = shape.offsets
    width_in_rows = (col_count + max(row_offsets)) * aspect
    height_in_rows = row_count + max(col_offsets)
    row_height = min(area.width / width_in_rows, area.height / height_in_rows)
    width, height = row_height * width_in_rows, row_height * height_in_rows
    left = area.left + (area.width - width) * rng.choice((0.5, 0.5, rng.random()))
    top = area.top + (area.height - height) * rng.random()
    return Grid(shape, row_count, col_count, Rect(left, top, left + width, top + height))


def choose_tile_style(canvas: Canvas, grid: Grid, faces: FaceSource, is_printed: bool) -> TileStyle:
    """Choose a style for `grid`, and draw the frame that the tiles lie in, if any."""
    rng = canvas.rng
    width, height = grid.pitch
    is_dense = grid.col_count > 8 or is_printed
    plate_shape = rng.choice(
        ("bare", "bare", "ruled") if is_dense and (is_printed or canvas.occurs(0.7)) else PLATE_SHAPES
    )
    if grid.shape is not Shape.SQUARE and canvas.occurs(0.6):
        has_offset_columns = "columns" in grid.shape
        plate_shape = "flat hexagon" if has_offset_columns else "pointed hexagon"
        width, height = (width * 4 / 3, height) if has_offset_columns else (width, height * 4 / 3)
    if plate_shape in ("disc", "die"):
        width = height = min(width, height) * rng.choice((1, rng.uniform(0.65, 1)))
    background_colour = canvas.get_colour_at(grid.rect.centre)
    if not is_printed and canvas.occurs(0.85 if plate_shape == "bare" else 0.45):
        is_same_colour = canvas.occurs(0.3)
        background_colour = background_colour if is_same_colour else choose_colour(rng)
        frame = grid.rect.expand(min(width, height) * rng.uniform(0, 0.35))
        radius = height * rng.uniform(0, 0.4)
        if canvas.occurs(0.5):
            canvas.draw_panel(frame.expand(height * rng.uniform(0.02, 0.15)), choose_colour(rng), radius)
        canvas.draw_panel(frame, background_colour, radius)
    letter_fraction = rng.uniform(0.35, 0.75) if is_dense else None
    return TileStyle(canvas, faces.typeface, plate_shape, (width, height), background_colour, letter_fraction)


def draw_grid(canvas: Canvas, grid: Grid, style: TileStyle, faces: FaceSource) -> None:
    """Draw a board at some moment of play."""
    rng = canvas.rng
    holes = _choose_holes(canvas, grid)
    cells = [cell for cell in grid.list_cells() if cell not in holes]
    path = _choose_path(canvas, cells) if canvas.occurs(0.4) else []
    tile_colours = _choose_tile_colours(canvas, style, cells, path)
    trail = [grid.get_centre(*cell) for cell in path]
    if style.plate.shape in ("disc", "rounded", "die") and canvas.occurs(
        0.4 if style.plate.shape == "disc" else 0.04
    ):
        _draw_links(canvas, grid)
    _draw_holes(canvas, style, [grid.get_centre(*cell) for cell in sorted(holes)])
    for cell in cells:
        style.draw_plate(grid.get_centre(*cell), tile_colours[cell])
    if canvas.occurs(0.06):
        _draw_ornaments(canvas, grid, style.lettering.height)
    is_trail_below = canvas.occurs(0.3)
    if is_trail_below:
        overlays.draw_trail(canvas, trail, style.lettering.height, style.get_letter_colour(style.colour))
    if style.plate.shape in ("bare", "ruled") and canvas.occurs(0.4):
        for ends in _choose_found_words(canvas, grid):
            overlays.draw_found_word(canvas, ends, min(grid.pitch), style.get_letter_colour(style.colour))
    selected_scale = rng.choice((1, 1, rng.uniform(0.85, 1.25)))
    max_degrees = rng.uniform(2, 10) * canvas.occurs(0.05)
    annotations = [
        style.draw_face(
            grid.get_centre(*cell),
            faces.choose_face(),
            tile_colours[cell],
            rng.uniform(-max_degrees, max_degrees),
            selected_scale if cell in path else 1,
        )
        for cell in cells
    ]
    for cell in cells:
        style.draw_attributes(grid.get_centre(*cell), tile_colours[cell])
    if not is_trail_below:
        overlays.draw_trail(canvas, trail, style.lettering.height)
    overlays.draw_obstructions(canvas, annotations, min(style.plate.width, style.plate.height))
    canvas.annotations += annotations
    canvas.boards.append(grid.describe(holes))


def _choose_holes(canvas: Canvas, grid: Grid) -> set[tuple[int, int]]:
    rng, cells = canvas.rng, grid.list_cells()
    rows, cols = grid.row_count, grid.col_count
    if grid.shape is not Shape.SQUARE and canvas.occurs(0.5):
        row_offsets, col_offsets = grid.shape.offsets
        return {
            (row, col)
            for row, col in cells
            if (row == rows - 1 and col_offsets[col % 2]) or (col == cols - 1 and row_offsets[row % 2])
        }
    if min(rows, cols) < 4 or cols > 14 or canvas.occurs(0.58):
        return set()
    match rng.choice(("scattered", "scattered", "symmetrical", "round", "fallen", "fallen")):
        case "scattered":
            return set(rng.sample(cells, rng.randint(1, len(cells) // 4)))
        case "symmetrical":
            seeds = rng.sample(cells, rng.randint(1, 1 + len(cells) // 14))
            return {
                (r, c) for row, col in seeds for r in (row, rows - 1 - row) for c in (col, cols - 1 - col)
            }
        case "round":
            max_radius = rng.uniform(0.46, 0.54)
            return {
                (row, col)
                for row, col in cells
                if np.hypot((row + 0.5) / rows - 0.5, (col + 0.5) / cols - 0.5) > max_radius
            }
    empty_counts = [rng.randrange(rows) for _ in range(cols)]
    if canvas.occurs(0.6):
        empty_counts[rng.randrange(cols)] = 0
    else:
        min_count = rng.randint(1, rows - 3)
        empty_counts = [max(count, min_count) for count in empty_counts]
    return {(row, col) for row, col in cells if row < empty_counts[col]}


def _choose_path(canvas: Canvas, cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    rng = canvas.rng
    path = [rng.choice(cells)]
    if canvas.occurs(0.2):
        return [cell for cell in cells if cell[0] == path[0][0]][:8]
    for _ in range(rng.randint(0, 12)):
        cell = path[-1][0] + rng.randint(-1, 1), path[-1][1] + rng.randint(-1, 1)
        if cell in cells and cell not in path:
            path.append(cell)
    return path


def _choose_tile_colours(
    canvas: Canvas, style: TileStyle, cells: list[tuple[int, int]], path: list[tuple[int, int]]
) -> dict[tuple[int, int], Colour]:
    rng = canvas.rng
    palette = [
        choose_colour(rng, colours.PASTEL, colours.VIVID, colours.VIVID, colours.DARK, colours.GREY)
        for _ in range(4)
    ]
    coloured_probability = rng.choice((0, 0, 0, 0, 0.1, 0.3, 0.9)) * (style.plate.shape != "bare")
    tile_colours = {
        cell: rng.choice(palette[1:]) if canvas.occurs(coloured_probability) else style.colour
        for cell in cells
    }
    return tile_colours | dict.fromkeys(path if canvas.occurs(0.8) else (), palette[0])


def _choose_found_words(canvas: Canvas, grid: Grid) -> Iterator[list[Position]]:
    rng = canvas.rng
    for _ in range(rng.randint(1, grid.col_count)):
        row, col = rng.randrange(grid.row_count), rng.randrange(grid.col_count)
        row_step, col_step = rng.choice(((0, 1), (1, 0), (1, 1), (1, -1)))
        length = rng.randint(2, 7)
        end_row, end_col = row + row_step * length, col + col_step * length
        if end_row < grid.row_count and 0 <= end_col < grid.col_count:
            yield [grid.get_centre(row, col), grid.get_centre(end_row, end_col)]


def _draw_links(canvas: Canvas, grid: Grid) -> None:
    colour = choose_colour(canvas.rng, colours.LIGHT, colours.LIGHT, colours.DARK, colours.VIVID)
    width = max(1, round(min(grid.pitch) * canvas.rng.uniform(0.01, 0.09)))
    cells = set(grid.list_cells())
    for row, col in sorted(cells):
        for neighbour in sorted(
            cells & {(row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1)}
        ):
            canvas.pen.line([grid.get_centre(row, col), grid.get_centre(*neighbour)], colour, width)


def _draw_ornaments(canvas: Canvas, grid: Grid, letter_height: float) -> None:
    """Draw one small icon or dash at the same position on the edge of each cell."""
    rng = canvas.rng
    x_offset, y_offset = np.multiply(grid.pitch, rng.choice(((0.5, 0), (0.5, 0.5), (0, 0.5))))
    size, colour, is_dash = letter_height * rng.uniform(0.3, 1), choose_colour(rng), canvas.occurs(0.5)
    for cell in grid.list_cells():
        x, y = grid.get_centre(*cell)
        if is_dash:
            canvas.draw_panel(Rect.around((x + x_offset, y + y_offset), size / 6, size), colour)
        else:
            canvas.draw_icon((x + x_offset, y + y_offset), 0.6 * size, colour)


def _draw_holes(canvas: Canvas, style: TileStyle, centres: list[Position]) -> None:
    """A hole shows the background, a blank tile, a plain block, or a block with a picture."""
    rng, height = canvas.rng, style.lettering.height
    look = rng.choice(
        ("background", "background", "background", "blank", "block", "block", "picture", "rock")
    )
    block_colour = choose_colour(rng, colours.DARK, colours.GREY, colours.VIVID)
    for centre in centres:
        if look != "background":
            style.draw_plate(centre, None if look == "blank" else block_colour)
        if look == "picture":
            canvas.draw_icon(centre, height * rng.uniform(0.7, 1.3), choose_text_colour(rng, block_colour))
        for _ in range(8 if look == "rock" else 0):
            x, y = canvas.noise.normal(centre, style.plate.height / 8)
            colour = blend_colours(block_colour, choose_colour(rng), 0.4)
            canvas.pen.regular_polygon(
                (x, y, style.plate.height * rng.uniform(0.1, 0.3)),
                rng.randint(3, 7),
                rng.randrange(90),
                colour,
            )
        canvas.annotations.append(Annotation(Kind.BACKGROUND, centre, centre, height))


def draw_dice(canvas: Canvas, rect: Rect) -> None:
    """Draw a square tray of loose dice, each lying any way up."""
    rng = canvas.rng
    count = rng.choice((4, 4, 4, 5, 5, 6))
    grid = Grid(Shape.SQUARE, count, count, rect)
    pitch = grid.pitch[0]
    tray_colour = choose_colour(rng, colours.VIVID, colours.DARK)
    canvas.draw_panel(rect.expand(pitch * rng.uniform(0.2, 0.6)), tray_colour, pitch / 2)
    canvas.draw_panel(
        rect.expand(pitch * 0.08), blend_colours(tray_colour, colours.BLACK, rng.random()), pitch / 4
    )
    typeface = canvas.typefaces.choose(rng, "ÄÖÜÅÑu", plain_probability=0.8)
    style = TileStyle(canvas, typeface, "die", (pitch, pitch), tray_colour, rng.uniform(0.36, 0.62))
    style.colour = choose_colour(rng, colours.LIGHT, colours.LIGHT, colours.PASTEL)
    style.set_letter_colour(choose_colour(rng, colours.DARK, ((0.6, 1), (0.3, 0.7))))
    underlined = rng.choice(("", "MW", "MWZ", "MWN", "MWNZ", "Z"))
    side_direction = rng.choice((None, (0, 1), (0, 1), (1, 0), (-1, 0), (0, -1)))
    looseness = pitch * rng.uniform(0.01, 0.05)
    for cell in grid.list_cells():
        x, y = canvas.noise.normal(grid.get_centre(*cell), looseness).tolist()
        style.draw_plate((x, y))
        if side_direction:
            _draw_side_letter(canvas, style, (x, y), side_direction)
        text = rng.choice((*string.ascii_uppercase, *"MWNZEA", "Qu", rng.choice("ÄÖÜÅÑ")))
        face = Face(text, f"{text}_" if text in underlined else text)
        degrees = 90 * rng.randrange(4) + rng.gauss(0, 4)
        canvas.annotations.append(style.draw_face((x, y), face, degrees=degrees, scale=rng.uniform(0.9, 1.1)))
    canvas.boards.append(grid.describe(holes=set()))


def _draw_side_letter(canvas: Canvas, style: TileStyle, centre: Position, direction: tuple[int, int]) -> None:
    """The foreshortened letter on the side of a die that faces the camera."""
    rng = canvas.rng
    mask = style.lettering.typeface.render_text(rng.choice(string.ascii_uppercase))
    mask = scale_mask(mask, style.lettering.height, rng.uniform(0.15, 0.4))
    distance = style.plate.height * 0.47
    position = centre[0] + direction[0] * distance, centre[1] + direction[1] * distance
    canvas.paint_mask(rotate_mask(mask, 90 * direction[1]), position, style.get_letter_colour(style.colour))
