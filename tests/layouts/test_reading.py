"""Drawn hexagons, offset squares and wheels, and boards in other alphabets."""

import math
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import bot
from bot.board.shape import Shape
from bot.board.typed import parse_board
from bot.errors import NoBoardError
from bot.games.catalogue import Catalogue
from bot.programs import find_program
from bot.vision.reader import Reader
from tests.support.lettering import font

pytestmark = pytest.mark.slow

FONTS = ["lato-700", "bitter-700", "figtree-800", "cabin-400"]
CYRILLIC, GREEK = "scripts/m-plus-rounded-1c-cyrillic", "scripts/m-plus-rounded-1c-greek"


def screen(seed=0):
    """A mottled backdrop."""
    blots = np.random.default_rng(seed).integers(20, 140, (14, 8, 3), np.uint8)
    return Image.fromarray(blots).resize((540, 960), Image.Resampling.BICUBIC)


def write(picture, letters, centres, name, size_px, ink="black"):
    for letter, centre in zip(letters, centres, strict=True):
        ImageDraw.Draw(picture).text(centre, letter, ink, font(name, size_px), "mm")
    return picture


def tiled(text, name="lato-700", sides=4, picture=None, corner=(90, 300), pitch=76):
    board, picture = parse_board(text), picture or screen()
    squeeze = [0.87 if sides == 6 and lines in board.shape else 1 for lines in ("columns", "rows")]
    tiles = {
        (corner[0] + x * pitch * squeeze[0], corner[1] + y * pitch * squeeze[1]): tile.face
        for (x, y), tile in zip(board.places, board.tiles, strict=True)
        if tile.face
    }
    for centre in tiles:
        turn, radius = 30 * ("rows" in board.shape and sides == 6), pitch * (0.55 if sides == 6 else 0.66)
        ImageDraw.Draw(picture).regular_polygon((*centre, radius), sides, turn, "wheat")
    return write(picture, tiles.values(), tiles, name, pitch // 2)


def wheel(letters, name="lato-700", picture=None, turn=0.0, has_disc=True):
    picture = picture or screen()
    if has_disc:
        ImageDraw.Draw(picture).circle((270, 720), 190, "ivory")
    angles = (2 * math.pi * (n + turn) / len(letters) for n in range(len(letters)))
    centres = [(270 + 135 * math.sin(angle), 720 - 135 * math.cos(angle)) for angle in angles]
    return write(picture, letters, centres, name, 62, "black" if has_disc else "white")


@pytest.mark.parametrize("sides", [4, 6])
@pytest.mark.parametrize("shape", [shape for shape in Shape if "-" in shape])
def test_offset_boards_are_read_with_their_layout(shape, sides):
    rng = Random(f"{shape}{sides}")
    text = f"{shape}: " + " ".join("".join(rng.choices("ABCDEGHKMNPRSTUY", k=5)) for _ in range(4))
    reading = bot.read_board(tiled(text, rng.choice(FONTS), sides))
    assert (reading.board, reading.unsure) == (parse_board(text), frozenset())


@pytest.mark.parametrize("seed", range(6))
def test_an_offset_board_with_uneven_letters_is_not_taken_for_a_slanted_grid(seed):
    rng = Random(seed)
    rows = ("".join(rng.choices("ABCDEGHKMNPRSTUY", k=3)) for _ in range(12))
    board = parse_board(f"odd-columns: {' '.join(rows)}")
    centres = [(60 + 70 * x, 100 + 60 * y + rng.uniform(-6, 6)) for x, y in board.places]
    letters = [tile.face for tile in board.tiles]
    picture = write(Image.new("RGB", (540, 960), "white"), letters, centres, "lato-700", 34)
    assert bot.read_board(picture).board == board


def test_a_hexagon_of_hexagons_has_holes_at_its_corners():
    text = "odd-rows: .ABC. DEFG. HKMNP RSTU. .WEY."
    assert bot.read_board(tiled(text, sides=6)).board == parse_board(text)


@pytest.mark.parametrize("count", range(3, 10))
@pytest.mark.parametrize("has_disc", [True, False])
def test_wheels_are_read_clockwise_from_the_top(count, has_disc):
    rng = Random(count)
    letters = "".join(rng.sample("ABCDEFGHKLMNPRSTUWY", count))
    picture = wheel(letters, rng.choice(FONTS), screen(count), 0.5 * has_disc, has_disc)
    assert bot.read_board(picture).board == parse_board(f"wheel: {letters}")


def test_a_filled_crossword_is_not_taken_for_the_board():
    crossword = tiled("STARE ART.A TEAR. .AS..", corner=(120, 120))
    assert [each.board for each in bot.read_boards(wheel("STARE", picture=crossword))] == [
        parse_board("wheel: STARE")
    ]


def test_a_honeycomb_of_seven_is_refused():
    with pytest.raises(NoBoardError):
        bot.read_board(tiled("even-columns: BDE RNL .G.", sides=6, corner=(160, 300), pitch=120))


@pytest.mark.parametrize(
    ("text", "name", "language"),
    [
        ("РЫБА ЁЖИК СОВЭ ДУХЯ", CYRILLIC, "ru"),
        ("РІКА ЇЖАЄ ҐРУН СОВИ", CYRILLIC, "uk"),
        ("ΡΟΔΑ ΨΑΡΙ ΘΕΜΣ ΛΥΚΩ", GREEK, "el"),
    ],
)
def test_other_alphabets_are_read_with_no_teaching(text, name, language):
    reading = bot.read_board(tiled(text, name, pitch=110))
    assert reading.board == parse_board(text)
    assert reading.language == language


@pytest.mark.parametrize(
    ("language", "expected"), [(None, "POTA KEMA TOPE"), ("ru", "РОТА КЕМА ТОРЕ"), ("el", "ΡΟΤΑ ΚΕΜΑ ΤΟΡΕ")]
)
def test_letters_with_latin_twins_follow_the_language(language, expected):
    notices, pixels = [], np.array(tiled("POTA KEMA TOPE", pitch=110))
    assert Reader(Catalogue(), None, language, notices.append).read(pixels).board == parse_board(expected)
    assert any("taken as Latin" in notice for notice in notices) == (language is None)


@pytest.fixture
def fillword(tmp_path):
    picture = tiled(
        "КНИЖЛ ЦАГЩО ШКОФД ЮАЛАК ПОЕЗД", CYRILLIC, picture=Image.new("RGB", (540, 960), "white"), pitch=90
    )
    write(
        picture, ["книга", "школа", "лодка", "поезд"], [(90 + 120 * n, 150) for n in range(4)], CYRILLIC, 26
    )
    picture.save(tmp_path / "fillword.png")
    return tmp_path / "fillword.png"


def test_a_cyrillic_list_of_bent_words_is_read(wordswipe, fillword):
    if not find_program("tesseract") or "`rus` data" in wordswipe("solve", fillword, "--language", "ru").err:
        pytest.skip("Tesseract's data for Russian is not installed")
    assert {word.text for word in bot.solve(fillword, language="ru")} == {"книга", "школа", "лодка", "поезд"}


def test_without_tesseracts_data_any_word_counts_and_that_is_said(wordswipe, fillword, monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    (tmp_path / "own.txt").write_text("кола\n", encoding="utf-8")
    wordswipe("games", "--install", tmp_path / "own.txt", "--language", "ru")
    run = wordswipe("solve", fillword, "--language", "ru")
    assert "`rus` data" in run.err
    assert "кола " in run.out
