"""Letters under a mouse pointer. The pointer is a bitmap, unlike the polygons that the networks train on."""

from random import Random

import cv2
import numpy as np
import pytest

from bot.vision.pictures import load_picture
from tests.support.drawn_boards import draw, faces_of, rows_of
from tests.support.invented.paint import FONTS

pytestmark = pytest.mark.slow

# "#" is the outline, "o" is the fill and "." is transparent.
ARROW_BITMAP = """
#..........
##.........
#o#........
#oo#.......
#ooo#......
#oooo#.....
#ooooo#....
#oooooo#...
#ooooooo#..
#oooooooo#.
#ooooo#####
#oo#oo#....
#o#.#oo#...
##..#oo#...
#....#oo#..
.....#oo#..
......##...
"""
BOARD_TEXT = "OPEC FOLT ROID CUGO"
BOARD_CORNER_PX, PITCH_PX, LETTER_HEIGHT_PX = (40, 240), 90, 38
POINTER_CELLS = 0, 1, 3, 4, 6, 9, 10, 12, 15
CONFIDENT_Q = pytest.mark.xfail(
    reason="The cell network reads one O as a Q, at a confidence of 0.87.", raises=AssertionError, strict=True
)


def draw_arrow(image, hotspot, height_px, fill_level):
    """Draw a pointer with a grey level of `fill_level`, and an outline of the inverse level."""
    symbols = np.array([list(row) for row in ARROW_BITMAP.split()])
    opacities = symbols != "."
    levels = np.where(symbols == "o", fill_level, 255 - fill_level) * opacities
    scale = height_px / len(symbols)
    sprite = np.dstack([levels, opacities]).astype(np.float32)
    sprite = cv2.resize(sprite, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    x, y = hotspot
    window = image[y : y + sprite.shape[0], x : x + sprite.shape[1]]
    window[:] = (sprite[..., :1] + window * (1 - sprite[..., 1:])).round()


def draw_board_with_pointers(seed):
    """Each hotspot is in the lower right of its letter, where a pointer resembles the tail of a Q or an R."""
    rng = Random(seed)
    tile_colour = rng.choice([(245, 240, 230), (185, 145, 85), (150, 200, 230)])
    image = draw(
        BOARD_TEXT, corner=BOARD_CORNER_PX, pitch=PITCH_PX, font=rng.choice(FONTS), paper=tile_colour
    )
    for cell in POINTER_CELLS:
        row, col = divmod(cell, 4)
        centre = np.add(BOARD_CORNER_PX, PITCH_PX * np.array([col + 0.5, row + 0.5]))
        offset = LETTER_HEIGHT_PX * np.array([rng.uniform(0, 0.35), rng.uniform(0, 0.35)])
        height_px = LETTER_HEIGHT_PX * rng.uniform(0.45, 0.9)
        draw_arrow(image, (centre + offset).astype(int), height_px, fill_level=rng.choice((0, 255)))
    return image


@pytest.mark.parametrize("seed", [0, 1, 2, pytest.param(3, marks=CONFIDENT_Q), 4, 5, 6, 7])
def test_letter_under_a_pointer_is_correct_or_uncertain(by_shape, seed):
    reading = by_shape.read(draw_board_with_pointers(seed))
    is_correct = np.equal(faces_of(reading), rows_of(BOARD_TEXT)).ravel()
    assert set(np.flatnonzero(~is_correct)) <= reading.unsure
    assert is_correct.sum() >= 14


def test_small_tiles_on_a_patterned_backdrop_are_not_taken_for_crossed_letters(by_shape):
    backdrop, patch_colour = (10, 10, 10), (230, 210, 0)
    image = draw("MARW WAMB HEMA BNAW", backdrop=backdrop, fill=0.72, letter=0.56, shape="square")
    patch = image[:, :220]
    patch[(patch == backdrop).all(axis=2)] = patch_colour
    assert by_shape.read(image).unsure == frozenset()


def test_o_under_a_black_pointer_in_a_dithered_recording(by_shape, shared):
    reading = by_shape.read(load_picture(shared / "more-screenshots" / "booksnek-01.gif"))
    row, col = 6, 3
    assert faces_of(reading)[row][col] == "O" or row * reading.board.cols + col in reading.unsure
