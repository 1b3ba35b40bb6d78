from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.errors import NoBoardError
from bot.vision.cells.classes import CLASS_INDEX, ROTATED
from bot.vision.cells.rotation import may_be_dice
from bot.vision.layout.search import find_boards
from bot.vision.reading import Layout
from tests.support.drawn_boards import PLAIN, draw, faces_of, rows_of
from tests.support.invented.paint import FONTS, font, to_pixels
from tests.support.invented.scenes import scene

pytestmark = pytest.mark.slow

OBLONG = "PERS LATG BINE TYRK DOFA"


@pytest.mark.parametrize("font_path", FONTS, ids=lambda path: path.stem)
def test_lower_case_letters_that_sit_high_are_not_taken_for_upside_down(by_shape, font_path):
    assert by_shape.read(draw("taqu uisw nuop emhe", font=font_path, drop=-0.15, letter=0.6)).turns == 0


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_picture_is_read_upright_with_centres_in_its_own_pixels(by_shape, turns):
    pixels = draw(OBLONG)
    turned = np.rot90(pixels, turns).copy()
    reading = by_shape.read(turned)
    assert (faces_of(reading), reading.unsure, reading.turns) == (rows_of(OBLONG), set(), 4 - turns)
    first = np.zeros(pixels.shape[:2])
    first[285, 85] = 1
    assert reading.layout.centres[0] == pytest.approx(np.argwhere(np.rot90(first, turns))[0][::-1], abs=5)
    upright, same = reading.upright(turned)
    assert np.array_equal(upright, pixels)
    assert same.layout.centres[0] == pytest.approx((85, 285), abs=5)


def test_four_turns_bring_a_layout_back():
    layout = Layout.in_box((10, 20, 310, 120), 2, 3)
    once = layout.turned(1, (400, 200))
    assert once.pitch == (50, 100)
    assert once.turned(3, (200, 400)) == layout


def tray(text, underlined=""):
    """Dice that lie every way up, each a little out of place."""
    picture, rng = Image.new("RGB", (560, 560), (30, 60, 150)), np.random.default_rng(1)
    for number, face in enumerate(face for row in rows_of(text) for face in row):
        die = Image.new("RGBA", (110, 110))
        pen = ImageDraw.Draw(die)
        pen.rounded_rectangle((4, 4, 105, 105), 28, (235, 228, 210))
        pen.text((55, 76), face, (20, 30, 90), font(PLAIN.font, 44 if len(face) == 1 else 36), "ms")
        if face in underlined:
            pen.rectangle((35, 81, 75, 85), (20, 30, 90))
        die = die.rotate(90 * ((number + number // 4) % 4) + rng.uniform(-4, 4), Image.Resampling.BICUBIC)
        picture.paste(die, tuple(45 + 120 * np.array(divmod(number, 4)[::-1]) + rng.integers(-4, 5, 2)), die)
    return to_pixels(picture)


def test_underlines_tell_which_way_up_dice_lie(by_shape):
    text = "T,M,A,E R,Qu,W,D N,G,Z,K B,E,Y,L"
    reading = by_shape.read(tray(text, underlined="MWZ"))
    assert (faces_of(reading), reading.unsure) == (rows_of(text), set())


def test_dice_that_could_be_either_of_two_letters_are_unsure(by_shape):
    text = "TMAE RUSD NGIK BEYL"
    reading = by_shape.read(tray(text))
    assert (faces_of(reading)[1:], reading.unsure) == (rows_of(text)[1:], {1, 8})


def test_a_die_with_an_umlaut_is_read_any_way_up(by_shape):
    text = "TÄAE RUÄD ÖGIK BÄYL"
    assert faces_of(by_shape.read(tray(text))) == rows_of(text)


def test_another_script_is_not_read_as_turned_latin(by_shape):
    with pytest.raises(NoBoardError, match="not of the Latin"):
        by_shape.read(scene("hebrew", seed=2).pixels)


@pytest.mark.parametrize(
    ("text", "expected"), [("tanu qise upon emhd", False), ("TANU QISE UPON EMHD", True)]
)
def test_only_capitals_that_seem_rotated_may_be_dice(text, expected):
    (board,) = find_boards(draw(text))
    probabilities = board.class_probabilities.copy()
    probabilities[::3] *= 0.2
    probabilities[::3, CLASS_INDEX[ROTATED]] += 0.8
    assert may_be_dice(replace(board, class_probabilities=probabilities)) is expected
