"""Composes whole screens. When the reader misreads a new kind of image, draw that kind here."""

import math
import string
from dataclasses import dataclass
from random import Random

import numpy as np

from bot.board.shape import Shape
from bot.pixels import Ink, Pixels
from bot.vision.geometry import Homography
from bot.vision.layout.detector_format import Kind
from scripts.training.drawing import colours, distractors, grids, overlays, wheels, widgets
from scripts.training.drawing.backgrounds import draw_background
from scripts.training.drawing.camera import capture_image
from scripts.training.drawing.canvas import Annotation, Canvas, DrawnBoard, Rect
from scripts.training.drawing.faces import FaceSource
from scripts.training.drawing.glyphs import Typefaces
from scripts.training.drawing.pointers import draw_pointer

# The detector's input sizes in training. Screens are drawn at twice the size, for anti-aliasing.
SCREEN_SIZES = ((352, 704), (512, 512), (672, 384))
_SUPERSAMPLING = 2
_MIN_PITCH = 14
_OCCLUDED_SCREEN_SIZE = 400, 560
_OCCLUDED_SCREEN_MIN_PITCH = 52
_POINTER_SCREEN_SIZE = 400, 400
# The short ones have the letters that a pointer can turn into each other, by adding a stroke or hiding one.
_POINTER_ALPHABET_WEIGHTS = {
    string.ascii_uppercase: 2,
    string.ascii_lowercase: 1,
    "OOOOOOQQCCGDPPRRBFEEEILTU": 6,
    "ooaqcebdpgnhrilj": 1,
}
_POINTER_PROBABILITY = 0.65  # Per tile.


@dataclass(frozen=True, slots=True)
class Screen:
    """`transform` maps the annotations and `occlusion_mask` to `image`."""

    image: Pixels
    transform: Homography
    annotations: list[Annotation]
    boards: list[DrawnBoard]
    occlusion_mask: Ink

    def list_tiles(self, board_index: int) -> list[Annotation]:
        return [
            each for each in self.annotations if each.kind is Kind.TILE and each.board_index == board_index
        ]


def draw_screen(seed: int, size: tuple[int, int], typefaces: Typefaces) -> Screen:
    canvas = Canvas((size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING), Random(seed), typefaces, _MIN_PITCH)
    rng = canvas.rng
    (content,) = rng.choices(list(_CONTENT_WEIGHTS), list(_CONTENT_WEIGHTS.values()))
    whole = Rect(0, 0, *canvas.image.size)
    desktop_probability = 0.45 if whole.width > whole.height else 0.15
    content(canvas, _draw_desktop(canvas, whole) if canvas.occurs(desktop_probability) else whole)
    return _capture_screen(canvas, {_draw_dice_photo: 0.9, _draw_printed_page: 0.6}.get(content, 0.12))


def draw_occluded_screen(seed: int, typefaces: Typefaces) -> Screen:
    """Draw one small board with many overlays. That is quick, and is what the occlusion network needs."""
    canvas = Canvas(_OCCLUDED_SCREEN_SIZE, Random(seed), typefaces, _OCCLUDED_SCREEN_MIN_PITCH)
    content = canvas.rng.choice((*[_draw_grid_game] * 8, _draw_offset_game, _draw_wheel_game))
    content(canvas, Rect(0, 0, *canvas.image.size))
    tiles = [annotation for annotation in canvas.annotations if annotation.kind is Kind.TILE]
    for _ in range(len(tiles) // 7):
        overlays.draw_obstruction(canvas, canvas.rng.choice(tiles), tiles[0].tile_size)
    return _capture_screen(canvas, photo_probability=0.1)


def draw_pointer_screen(seed: int, typefaces: Typefaces) -> Screen:
    """Draw a board with a mouse pointer on most tiles, since other screens have too few to learn from."""
    canvas = Canvas(_POINTER_SCREEN_SIZE, Random(seed), typefaces, _OCCLUDED_SCREEN_MIN_PITCH)
    screen = Rect(0, 0, *canvas.image.size)
    draw_background(canvas, screen)
    grid = grids.choose_grid(canvas, screen, Shape.SQUARE, fills_area=True)
    (alphabet,) = canvas.rng.choices(
        list(_POINTER_ALPHABET_WEIGHTS), list(_POINTER_ALPHABET_WEIGHTS.values())
    )
    faces = FaceSource(canvas.rng, typefaces.choose(canvas.rng, alphabet), alphabet)
    grids.draw_grid(canvas, grid, grids.choose_tile_style(canvas, grid, faces, is_printed=False), faces)
    for annotation in canvas.annotations:
        if annotation.kind is Kind.TILE and canvas.occurs(_POINTER_PROBABILITY):
            draw_pointer(canvas, annotation, annotation.tile_size)
    return _capture_screen(canvas, photo_probability=0.03)


def _capture_screen(canvas: Canvas, photo_probability: float) -> Screen:
    tiles = [annotation for annotation in canvas.annotations if annotation.kind is Kind.TILE]
    min_letter_height = min((tile.letter_height for tile in tiles), default=20)
    image, transform = capture_image(canvas, canvas.occurs(photo_probability), min_letter_height)
    for tile in tiles:
        plate_mask = np.ones((math.ceil(tile.tile_size),) * 2, np.uint8)
        tile.letter_occlusion = canvas.measure_occlusion(tile.letter_mask, tile.letter_centre)
        tile.tile_occlusion = canvas.measure_occlusion(plate_mask, tile.centre)
    return Screen(image, transform, canvas.annotations, canvas.boards, np.asarray(canvas.occlusion))


def _draw_desktop(canvas: Canvas, whole: Rect) -> Rect:
    """Draw a desktop or a phone's bezel, and return the window that is left for the game."""
    rng = canvas.rng
    draw_background(canvas, whole, scenery_probability=0.35)
    height = whole.height * rng.uniform(0.55, 0.98)
    width = min(0.95 * whole.width, height * rng.choice((0.48, 0.56, 0.56, 0.75, 1, 1.4)))
    left = (whole.width - width) * rng.choice((0.5, rng.random(), rng.choice((0.02, 0.98))))
    top = (whole.height - height) * rng.random()
    window = Rect(left, top, left + width, top + height)
    for side in (Rect(0, 0, window.left, whole.bottom), Rect(window.right, 0, whole.right, whole.bottom)):
        if side.width > 0.3 * whole.width and canvas.occurs(0.25):
            _draw_grid_game(canvas, side.expand(-0.1 * side.width))  # A solver's copy, or a second game.
        elif canvas.occurs(0.6):
            widgets.fill_with_widgets(canvas, side)
    canvas.draw_panel(
        window.expand(width * rng.uniform(0, 0.05)), colours.choose_colour(rng), width * rng.uniform(0, 0.1)
    )
    return window


def _choose_board_area(canvas: Canvas, screen: Rect) -> Rect:
    rng = canvas.rng
    width = screen.width * rng.choice(
        (1, rng.uniform(0.85, 1), rng.uniform(0.85, 1), rng.uniform(0.6, 1), rng.uniform(0.3, 0.9))
    )
    height = screen.height * rng.uniform(0.6, 0.97)
    return Rect.around(screen.interpolate(0.5, 0.5), width, height)


def _fill_around(canvas: Canvas, screen: Rect, board: Rect) -> None:
    density = canvas.rng.choice((0.2, 0.6, 0.9))
    for area in (
        screen._replace(bottom=board.top),
        screen._replace(top=board.bottom),
        Rect(screen.left, board.top, board.left, board.bottom),
        Rect(board.right, board.top, screen.right, board.bottom),
    ):
        widgets.fill_with_widgets(canvas, area, density)


def _draw_grid_game(canvas: Canvas, screen: Rect, shape: Shape = Shape.SQUARE) -> None:
    rng = canvas.rng
    draw_background(canvas, screen)
    is_crop = canvas.occurs(0.45 if screen.width == screen.height else 0.05)
    area = (
        screen.expand(screen.width * rng.uniform(-0.06, 0.01))
        if is_crop
        else _choose_board_area(canvas, screen)
    )
    grid = grids.choose_grid(canvas, area, shape, fills_area=is_crop)
    faces = FaceSource.choose(rng, canvas.typefaces, allows_special=grid.col_count < 8)
    style = grids.choose_tile_style(canvas, grid, faces, is_printed=False)
    occupied = grid.rect.expand(grid.pitch[1] * rng.choice((0, 0.2, 0.35, 0.5)))
    if canvas.occurs(0.15):
        occupied = occupied._replace(
            top=grid.rect.top - distractors.draw_aligned_row(canvas, grid, style, is_above=True)
        )
    if canvas.occurs(0.2):
        occupied = occupied._replace(
            bottom=grid.rect.bottom + distractors.draw_aligned_row(canvas, grid, style, is_above=False)
        )
    elif canvas.occurs(0.3):
        distractors.draw_adjacent_bars(canvas, screen, occupied, grid.pitch[1])
    _fill_around(canvas, screen, occupied)
    grids.draw_grid(canvas, grid, style, faces)
    if grid.row_count > 3 and not is_crop and canvas.occurs(0.2):
        overlays.draw_banner(canvas, grid.rect, grid.row_count, screen)
    elif canvas.occurs(0.02):
        overlays.draw_dialog(canvas, grid.rect, screen)


def _draw_offset_game(canvas: Canvas, screen: Rect) -> None:
    _draw_grid_game(canvas, screen, canvas.rng.choice(grids.OFFSET_SHAPES))


def _draw_wheel_game(canvas: Canvas, screen: Rect) -> None:
    rng = canvas.rng
    draw_background(canvas, screen, scenery_probability=0.5)
    faces = FaceSource.choose(rng, canvas.typefaces, allows_special=False)
    if screen.width == screen.height and canvas.occurs(0.4):
        wheels.draw_playable_wheel(canvas, screen.centre, screen.width * rng.uniform(0.35, 0.52), faces)
        return
    if screen.width > 1.2 * screen.height and canvas.occurs(0.5):
        radius = min(0.22 * screen.width, screen.height * rng.uniform(0.2, 0.38))
        centre = screen.interpolate(0.75, rng.uniform(0.45, 0.6))
        answers = Rect(*screen.interpolate(0.03, 0.15), *screen.interpolate(0.5, 0.92))
    else:
        radius = min(screen.width * rng.uniform(0.2, 0.42), screen.height * rng.uniform(0.15, 0.22))
        centre = screen.centre[0], screen.bottom - radius - screen.height * rng.uniform(0.02, 0.15)
        answers = Rect(
            *screen.interpolate(0.04, 0.12),
            screen.right - 0.04 * screen.width,
            centre[1] - radius * rng.uniform(1.15, 1.5),
        )
        widgets.fill_with_widgets(
            canvas, Rect(screen.left, answers.bottom, screen.right, centre[1] - 1.05 * radius)
        )
        widgets.fill_with_widgets(canvas, screen._replace(top=centre[1] + 1.05 * radius))
        for x in (0.07, 0.93):
            for y in rng.sample((-0.9, -0.3, 0.3, 0.9), rng.randint(0, 3)):
                button_centre = screen.interpolate(x, 0)[0], centre[1] + y * radius
                widgets.draw_buttons(
                    canvas, Rect.around(button_centre, 0.13 * screen.width, 0.13 * screen.width), 1
                )
    widgets.fill_with_widgets(canvas, screen._replace(bottom=answers.top))
    if canvas.occurs(0.92):
        wheels.draw_answer_slots(canvas, answers, faces, is_crossword=canvas.occurs(0.55))
    wheels.draw_playable_wheel(canvas, centre, radius, faces)


def _draw_dice_photo(canvas: Canvas, screen: Rect) -> None:
    draw_background(canvas, screen, scenery_probability=0.5)
    side = min(screen.width, screen.height) * canvas.rng.triangular(0.3, 1, 0.9)
    x, y = (
        canvas.noise.uniform(-0.3, 0.3, 2) * (np.array([screen.width, screen.height]) - side) + screen.centre
    )
    tray = Rect.around((x, y), side, side)
    if canvas.occurs(0.3):
        _fill_around(canvas, screen, tray)
    grids.draw_dice(canvas, tray)


def _draw_printed_page(canvas: Canvas, screen: Rect) -> None:
    """One word search with its list, or two side by side."""
    rng = canvas.rng
    canvas.draw_panel(screen, colours.choose_colour(rng, colours.LIGHT, colours.LIGHT, colours.PASTEL))
    has_two_pages = screen.width > screen.height and canvas.occurs(0.4)
    middle = screen.centre[0]
    for page in [screen._replace(right=middle), screen._replace(left=middle)] if has_two_pages else [screen]:
        grid = grids.choose_grid(
            canvas, page.expand(-min(page.width, page.height) * rng.uniform(0.03, 0.2)), Shape.SQUARE
        )
        if grid.col_count < 8:
            added_count = rng.randint(5, 14)
            grid = grids.Grid(
                Shape.SQUARE, grid.row_count + added_count, grid.col_count + added_count, grid.rect
            )
        faces = FaceSource.choose(rng, canvas.typefaces, allows_special=False)
        style = grids.choose_tile_style(canvas, grid, faces, is_printed=True)
        style.set_letter_colour(colours.choose_colour(rng, colours.DARK))
        margin = grid.pitch[1] * rng.uniform(0.1, 1.2)
        widgets.fill_with_widgets(canvas, page._replace(bottom=grid.rect.top - margin))
        widgets.draw_word_list(canvas, page._replace(top=min(page.bottom, grid.rect.bottom + margin)))
        grids.draw_grid(canvas, grid, style, faces)


def _draw_screen_without_board(canvas: Canvas, screen: Rect) -> None:
    rng = canvas.rng
    draw_background(canvas, screen)
    area = _choose_board_area(canvas, screen)
    side = min(area.width, area.height)
    area = Rect.around(area.centre, side, side)
    kinds = "widgets prose prose list keyboard grid grid grid launcher honeycomb honeycomb crossword"
    match rng.choice(kinds.split()):
        case "widgets":
            widgets.fill_with_widgets(canvas, screen, 0.9)
            return
        case "prose":
            widgets.draw_prose(canvas, screen)
            return
        case "list":
            widgets.draw_word_list(canvas, area)
        case "keyboard":
            widgets.draw_keyboard(canvas, area)
        case "grid":
            distractors.draw_other_grid(canvas, area)
        case "launcher":
            distractors.draw_launcher(canvas, area)
        case "honeycomb":
            distractors.draw_honeycomb(canvas, area)
        case _:
            wheels.draw_answer_slots(
                canvas, area, FaceSource.choose(rng, canvas.typefaces, False), is_crossword=True
            )
    _fill_around(canvas, screen, area)


_CONTENT_WEIGHTS = {
    _draw_grid_game: 46,
    _draw_offset_game: 8,
    _draw_wheel_game: 19,
    _draw_dice_photo: 8,
    _draw_printed_page: 6,
    _draw_screen_without_board: 16,
}
