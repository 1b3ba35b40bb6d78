"""Bonuses and printed values, given the true layout and letters."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.board.tile import Bonus, Tile
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.look import Look, Place
from bot.games.profile import Profile
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.themes import THEMES
from bot.vision.attributes.reader import read_marks
from bot.vision.reader import Reader
from bot.vision.reading import Layout
from tests.support.invented.games import (
    BONUSES,
    SHAPES,
    SPELLINGS,
    Style,
    draw,
    random_board,
    random_style,
    worn,
)
from tests.support.invented.paint import FONT_FOLDER

pytestmark = pytest.mark.slow

BOARD = parse_board("S=1:TL T=1 A=1 M=3:QW; E=1 R=1:DW I=1 K=5:DL; N=1 O=1:QL L=1 E=1; D=2:TW G=3 Qu=10 W=24")


def marks_of(board, pixels, layout, *known, **earlier):
    return read_marks(pixels, layout, [tile.face for tile in board.tiles], *known, **earlier)


def on_the_mock(board, theme, path=()):
    skin, size = DrawnSkin(THEMES[theme]), (540, 1200)
    geometry = skin.geometry(board, size)
    layout = Layout(4, 4, tuple(geometry.centre(cell) for cell in range(16)), geometry.pitch)
    return skin.render(Scene(board=board, score=0, left_s=9, path=path), size), layout


def bonuses(board):
    return tuple(tile.bonus for tile in board.tiles)


def points(board):
    return tuple(tile.points for tile in board.tiles)


def is_right(marks, board):
    return (marks.bonuses, marks.points) == (bonuses(board), points(board))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_badges_of_one_colour_are_told_by_their_text(spelling):
    marks = marks_of(BOARD, *draw(BOARD, Style(spelling=spelling, badge_colours=((200, 30, 30),) * 6)))
    assert is_right(marks, BOARD)
    assert not marks.unsure


@pytest.mark.parametrize("badge", SHAPES)
def test_a_badge_may_have_any_shape_or_none(badge):
    assert is_right(marks_of(BOARD, *draw(BOARD, Style(badge=badge, ring=True, border=True))), BOARD)


def test_invented_games_read_fresh_and_recompressed():
    rng, right = random.Random(4), []
    for _ in range(20):
        style = random_style(rng)
        board = random_board(rng, bonuses=rng.choice((0, 1, 5)), values=rng.random() < 0.75)
        fresh = draw(board, style, lit=rng.sample(range(16), rng.choice((0, 4))))
        for picture in fresh, worn(*fresh, 100 / style.pitch, quality=55):
            marks = marks_of(board, *picture)
            assert all(tile.bonus for tile, bonus in zip(board.tiles, marks.bonuses, strict=True) if bonus)
            right.append(is_right(marks, board))
    assert sum(right) >= 38


@pytest.mark.parametrize("theme", THEMES)
def test_the_mocks_games_read(theme):
    board = BOARD.with_tiles({1: Tile("T", Bonus.EX, 1)})
    assert is_right(marks_of(board, *on_the_mock(board, theme)), board)


def test_an_ornament_in_a_badges_colour_is_no_bonus():
    assert is_right(marks_of(BOARD, *draw(BOARD, Style(), starred=(1, 2, 6, 10, 14))), BOARD)


def test_a_plain_board_has_no_marks_though_tiles_are_selected():
    board = parse_board("PERS LATG S.NE TERS")
    marks = marks_of(board, *draw(board, Style(), lit=(0, 5, 6)))
    assert is_right(marks, board)
    assert not marks.unsure


@pytest.mark.parametrize("theme", THEMES)
def test_a_trail_across_the_corners_is_no_badge(theme):
    board = parse_board("PERS LATG SINE TERS")
    pixels, layout = on_the_mock(board, theme, path=(12, 9, 6, 3))
    assert is_right(marks_of(board, pixels, layout, (), Catalogue().get("ruzzle")), board)


def test_a_listed_colour_settles_a_badge_too_small_to_read():
    style = Style()
    colours = {"#" + bytes(rgb).hex(): bonus for rgb, bonus in zip(style.badge_colours, BONUSES, strict=True)}
    profile = Profile(name="x", look=Look(badges=(Place.TOP_LEFT,), badge_colours=colours))
    tiny = worn(*draw(BOARD, style), 34 / style.pitch)
    assert marks_of(BOARD, *tiny).bonuses != bonuses(BOARD)
    assert marks_of(BOARD, *tiny, (), profile).bonuses == bonuses(BOARD)


def test_clear_text_outranks_a_listed_colour():
    ruzzle = Catalogue().get("ruzzle")
    green = Style(badge_colours=((21, 158, 12),) * 6)
    assert marks_of(BOARD, *draw(BOARD, green), (), ruzzle).bonuses == bonuses(BOARD)


def test_a_letter_that_does_not_fit_its_value_is_a_misfit():
    board = parse_board("S=1 T=1 A=1 M=3; E=1 R=1 I=1 K=5; N=1 O=1 L=1 E=1; D=2 G=3 Q=10 B=4")
    pixels, layout = draw(board, Style())
    misread = board.with_tiles({14: Tile("O")})
    ruzzle = Catalogue().get("ruzzle")
    assert not marks_of(board, pixels, layout, (), ruzzle).misfits
    marks = marks_of(misread, pixels, layout, (), ruzzle, "en")
    assert 14 in marks.misfits
    assert marks.points == points(board)


def test_only_changed_tiles_are_looked_at_again():
    earlier = marks_of(BOARD, *draw(BOARD, Style()))
    later = BOARD.with_tiles({0: Tile("X", None, 8), 1: Tile("B", Bonus.TW, 4), 2: Tile("C", Bonus.DL, 6)})
    marks = marks_of(later, *draw(later, Style()), earlier=earlier, changed=[0, 1])
    assert is_right(marks, later.with_tiles({2: replace(BOARD.tiles[2], face="C")}))


def test_every_tile_may_be_worth_one():
    board = replace(BOARD, tiles=tuple(replace(tile, points=1) for tile in BOARD.tiles))
    assert is_right(marks_of(board, *draw(board, Style())), board)


def test_a_bare_multiplier_is_a_word_bonus_that_only_a_profile_makes_sure():
    style = Style(badge="hollow", spelling="DL TL QL 2X 3X X4")
    unknown = marks_of(BOARD, *draw(BOARD, style))
    known = marks_of(BOARD, *draw(BOARD, style), (), Catalogue().get("spellcast"))
    assert unknown.bonuses == known.bonuses == bonuses(BOARD)
    assert (unknown.unsure, known.unsure) == ({3, 5, 12}, set())


def test_badges_may_sit_in_two_places_on_one_board():
    left, layout = draw(BOARD, Style())
    right, _ = draw(BOARD, Style(badge_corner=(1, -1)))
    middle = (layout.centres[4][1] + layout.centres[8][1]) // 2 - 10
    assert is_right(marks_of(BOARD, np.vstack([left[:middle], right[middle:]]), layout), BOARD)


def test_a_badge_with_unknown_text_is_flagged():
    board = parse_board("P E:DL R S; L A T G; S I N:TW E; T E R S")
    marks = marks_of(board, *draw(board, Style(spelling="50 TL QL DW 25 QW")))
    assert (marks.unsure, any(marks.bonuses)) == ({1, 10}, False)


def test_badges_too_blurred_to_read_are_flagged_in_an_unknown_game():
    board = parse_board("P E:DL R S; L A T G; S I N:TW E; T E R S")
    pixels, layout = draw(board, Style())
    assert marks_of(board, *worn(cv2.GaussianBlur(pixels, (0, 0), 4), layout, 0.6)).unsure == {1, 10}


def test_colours_settle_blurred_badges_under_a_cameras_cast():
    board = parse_board("P E:DL R S:DW; L:TL A T G; S I N:TW E; T:DW E R S")
    colours = (21, 158, 12), (9, 104, 174), None, (254, 194, 13), (213, 10, 10), None
    pixels, layout = draw(board, Style(badge_colours=colours, ring=True))
    light = np.linspace(0.65, 0.9, len(pixels))[:, None, None]
    photo = (cv2.GaussianBlur(pixels, (0, 0), 4) * light + (110, 10, 0)).clip(0, 255).astype(np.uint8)
    assert marks_of(board, photo, layout, (), Catalogue().get("ruzzle")).bonuses == bonuses(board)


@pytest.mark.parametrize(
    "counts", ["12 7 3 9 0 21 5 14 2 8 30 6 11 4 17 1", "6 - 4 9 - 3 - 3 6 6 - 6 1 2 2 1", "8 " * 16]
)
def test_numbers_that_do_not_follow_the_letters_are_no_values(counts):
    plain = parse_board("PERS LATG SINE TERS")
    numbered = [
        Tile(tile.face, points=None if count == "-" else int(count))
        for tile, count in zip(plain.tiles, counts.split(), strict=True)
    ]
    marks = marks_of(plain, *draw(replace(plain, tiles=tuple(numbered)), Style(value_corner=(-1, 1))))
    assert is_right(marks, plain)
    assert not marks.unsure | marks.misfits


def test_a_profile_says_which_numbers_are_counts_and_which_are_values():
    board = parse_board("S=1 T=1 A=1 M=3; E=1 R=1 I=1 K=5; N=1 O=1 L=1 E=1; D=2 G=2 Q=10 B=3")
    lexica = Catalogue().get("lexica")
    assert not any(marks_of(board, *draw(board, Style(value_corner=(-1, 1))), (), lexica).points)
    varied = parse_board("S=1 S=2 S=3 S=5; E=1 E=4 E=7 E=5; N=1 O=1 L=1 T=1; D=2 G=2 Q=10 B=3")
    assert marks_of(varied, *draw(varied, Style()), (), lexica).points == points(varied)


@pytest.mark.parametrize("side", [4, 5, 6])
def test_a_gapless_board_has_its_values_read_beside_the_next_tiles_counts(side):
    board, pitch = random_board(random.Random(side), side, bonuses=0), 1080 // side
    values = Catalogue().get("lexica").values_in("en")
    image = Image.new("RGB", (1080, 1400), "#f9f8d7")
    pen = ImageDraw.Draw(image)
    large, small = (ImageFont.truetype(FONT_FOLDER / "cabin-400.woff", pitch * size) for size in (0.7, 0.2))
    for cell, tile in enumerate(board.tiles):
        left, top = cell % side * pitch, 160 + cell // side * pitch
        pen.rectangle((left, top, left + pitch, top + pitch), outline="#d8d7b8")
        pen.text((left + pitch / 2, top + pitch / 2), tile.face, "#3d3c3b", large, "mm")
        pen.text((left + 6, top + pitch - 6), str(cell * 7 % 23), "#3d3c3b", small, "ls")
        pen.text((left + pitch - 6, top + pitch - 6), str(values[tile.face.lower()]), "#3d3c3b", small, "rs")
    reading = Reader(Catalogue()).read(np.array(image)[..., ::-1].copy())
    assert points(reading.board) == tuple(values[tile.face.lower()] for tile in board.tiles)
