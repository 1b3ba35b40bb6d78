"""Badges on many tiles, corner flags, badges that touch a letter, and low-resolution images."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.board.tile import Bonus
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.look import Look, Theme
from bot.games.profile import Profile
from bot.vision.attributes.reader import read_marks
from tests.support.invented.games import BONUSES, CORNERS, Style, draw, random_board, random_style, worn
from tests.vision.test_marks import bonuses, is_right, marks_of, points

pytestmark = pytest.mark.slow

PLAIN_BOARD = parse_board("PERS LATG SINE TERS")
FOUR_BONUSES = parse_board("P E:DL R S; L A T:DW G; S:TL I N E; T E R S:TW")
RUZZLE_BOARD = parse_board("S=1:TL T=1 A=1 M=3; E=1 R=1:DW I=1 K=5:DL; N=1 O=1 L=1 E=1; D=2:TW G=3 U=2 B=4")
RUZZLE_STYLE = Style(
    backdrop=(75, 153, 204),
    tile=(236, 236, 236),
    ink=(56, 56, 56),
    fill=0.86,
    letter=0.5,
    value_corner=(1, -1),
    badge_colours=((21, 158, 12), (9, 104, 174), None, (254, 194, 13), (213, 10, 10), None),
    ring=True,
)
FLAG_STYLE = Style(badge="flag", spelling="×2 ×3 ×4 c2 c3 c4")


def add_bonuses(board, cells, bonus):
    return board.with_tiles({cell: replace(board.tiles[cell], bonus=bonus) for cell in cells})


def shrink_to_pitch(image, layout, pitch_px):
    return worn(image, layout, pitch_px / min(layout.pitch))


@pytest.mark.parametrize("badge_count", [7, 12, 16])
@pytest.mark.parametrize("shape", ["disc", "square", "bare", "flag"])
def test_read_marks_with_one_badge_on_many_tiles(shape, badge_count):
    board = add_bonuses(PLAIN_BOARD, range(badge_count), Bonus.DL)
    marks = marks_of(board, *draw(board, Style(badge=shape, spelling="2L 3L 4L 2W 3W 4W")))
    assert is_right(marks, board)
    assert not marks.unsure


@pytest.mark.parametrize("seed", range(8))
def test_read_marks_with_badges_on_every_tile_in_random_styles(seed):
    rng = random.Random(seed)
    style = replace(random_style(rng), tinted=rng.random() < 0.5)
    board = random_board(rng, bonuses=16, bonus_choices=rng.sample(BONUSES, rng.randint(1, 4)))
    assert is_right(marks_of(board, *draw(board, style)), board)


def test_read_marks_again_where_every_tile_has_a_badge():
    board = add_bonuses(PLAIN_BOARD, range(16), Bonus.TL)
    earlier = marks_of(board, *draw(board, Style()))
    later = add_bonuses(board, [5], None)
    marks = marks_of(later, *draw(later, Style()), earlier=earlier, changed=[4, 5])
    assert marks.bonuses == bonuses(later)


def test_ornament_on_every_tile_is_no_badge():
    marks = marks_of(PLAIN_BOARD, *draw(PLAIN_BOARD, Style(), starred=range(16)))
    assert (any(marks.bonuses), marks.unsure) == (False, set())


@pytest.mark.parametrize("marker", ["dot", "tint"])
def test_read_calibrated_colour_on_most_tiles(marker):
    style = Style(badge=marker)
    board = add_bonuses(PLAIN_BOARD, range(13), Bonus.DL)
    colour = {"dot": "#0082c8", "tint": "#a6cbd8"}[marker]
    theme = Theme(tile="#faf0e1", letter="#281e1e", backdrop="#285a46")
    profile = Profile(name="x", look=Look(themes=(theme,), bonus_colours={colour: Bonus.DL}))
    assert marks_of(board, *draw(board, style), (), profile).bonuses == bonuses(board)


@pytest.mark.parametrize("corner", CORNERS)
def test_bare_multiplier_is_a_letter_bonus_beside_spelt_word_bonuses(corner):
    marks = marks_of(FOUR_BONUSES, *draw(FOUR_BONUSES, replace(FLAG_STYLE, badge_corner=corner)))
    assert marks.bonuses == bonuses(FOUR_BONUSES)
    assert not marks.unsure


def test_blurred_bare_multiplier_means_the_same_as_its_clear_twin():
    board = add_bonuses(FOUR_BONUSES, [3], Bonus.TL)
    image, layout = draw(board, FLAG_STYLE)
    x, y = layout.centres[3]
    corner = np.s_[y - 57 : y - 20, x - 57 : x - 20]
    image[corner] = cv2.GaussianBlur(image[corner], (0, 0), 2)
    assert marks_of(board, image, layout).bonuses == bonuses(board)


def test_bare_multiplier_alone_is_uncertain():
    board = add_bonuses(PLAIN_BOARD, [6], Bonus.DL)
    assert marks_of(board, *draw(board, FLAG_STYLE)).unsure == {6}


@pytest.mark.parametrize("colour", [(0, 130, 200), (10, 0, 190), Style().ink])
@pytest.mark.parametrize("shape", ["disc", "flag"])
def test_read_badge_that_touches_its_letter(shape, colour):
    style = Style(badge=shape, badge_colours=(colour,) * 6, badge_inset=0.18, letter=0.68)
    assert marks_of(FOUR_BONUSES, *draw(FOUR_BONUSES, style)).bonuses == bonuses(FOUR_BONUSES)


@pytest.mark.parametrize("pitch_px", [22, 28, 34, 42])
def test_small_ruzzle_has_right_bonuses_and_no_confident_wrong_value(pitch_px):
    image, layout = shrink_to_pitch(*draw(RUZZLE_BOARD, RUZZLE_STYLE), pitch_px)
    faces = [tile.face for tile in RUZZLE_BOARD.tiles]
    marks = read_marks(image, layout, faces, Catalogue().profiles())
    assert (marks.game, marks.bonuses) == ("ruzzle", bonuses(RUZZLE_BOARD))
    assert {cell for cell in range(16) if marks.points[cell] != points(RUZZLE_BOARD)[cell]} <= marks.unsure


@pytest.mark.parametrize("seed", range(10))
def test_small_unknown_game_has_no_confident_wrong_tile(seed):
    rng = random.Random(seed)
    style = random_style(rng, ("disc", "square", "pill", "flag"))
    board = random_board(rng, bonuses=rng.choice((3, 16)), values=seed % 2)
    marks = marks_of(board, *shrink_to_pitch(*draw(board, style), rng.uniform(26, 48)))
    for cell, tile in enumerate(board.tiles):
        assert cell in marks.unsure or (marks.bonuses[cell], marks.points[cell]) == (tile.bonus, tile.points)


@pytest.mark.parametrize("pitch_px", [20, 28, 40])
def test_small_plain_board_has_no_uncertain_tile(pitch_px):
    marks = marks_of(PLAIN_BOARD, *shrink_to_pitch(*draw(PLAIN_BOARD, Style()), pitch_px))
    assert is_right(marks, PLAIN_BOARD)
    assert not marks.unsure


def test_blurred_badges_mostly_keep_their_bonuses():
    correct_count = 0
    for seed in range(10):
        rng = random.Random(seed)
        style, board = replace(random_style(rng), badge="disc"), random_board(rng, bonuses=4)
        image, layout = shrink_to_pitch(*draw(board, style), pitch_px=60)
        marks = marks_of(board, cv2.GaussianBlur(image, (0, 0), 0.9), layout)
        for cell, (actual, expected) in enumerate(zip(marks.bonuses, bonuses(board), strict=True)):
            assert actual == expected or cell in marks.unsure
            correct_count += expected is not None and actual == expected
    assert correct_count >= 30  # Of 40.
