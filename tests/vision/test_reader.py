from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from bot.board.typed import parse_board
from bot.errors import NoBoardError
from bot.games.catalogue import Catalogue
from bot.vision.incremental import IncrementalReader
from bot.vision.labelled import load_labels
from bot.vision.pictures import load_picture
from bot.vision.reader import Reader
from bot.vision.reading import Layout
from tests.support.drawn_boards import CLASSIC, PLAIN, draw, draw_ambiguous_board, faces_of, rows_of
from tests.support.invented import games as invented_games
from tests.support.invented.paint import FONT_FOLDER, font, rescaled, to_pixels
from tests.support.reading_checks import judge

pytestmark = pytest.mark.slow

SCREENSHOTS = Path(__file__).parents[2] / "fixtures" / "screenshots"
CLEAN = [label for label in load_labels(SCREENSHOTS / "labels.jsonl") if label.tier == "clean"]


@pytest.mark.parametrize("label", CLEAN, ids=lambda label: label.file)
def test_reads_the_mock_games_by_shape_alone(by_shape, label):
    reading = by_shape.read(load_picture(SCREENSHOTS / label.file))
    assert faces_of(reading) == label.rows
    assert not reading.unsure


@pytest.mark.parametrize(
    "text",
    [
        "Qu,A,Th,E R,U/M,S,O DE-,L,I,-ER N,CH,W,T",
        "ÄÖÜS ÅÑÉT AOUN EGRL",
        ".AB. CDEF GH.K .LM.",
        "...T ...E A..R NOSD",
        "CAT ORE DNS",
    ],
)
def test_reads_special_tiles_accents_and_holes(by_shape, text):
    reading = by_shape.read(draw(text))
    assert faces_of(reading) == rows_of(text)
    assert not reading.unsure


def test_a_value_above_a_long_face_is_no_accent(by_shape):
    text = "U/G,A,T,E R,O,S,N DE-,L,I,M N,C,W,T"
    assert faces_of(by_shape.read(draw(text, value_corner=(-1, -1)))) == rows_of(text)


def test_small_letters_are_given_as_capitals(by_shape):
    assert faces_of(by_shape.read(draw("bald jerk quit ghyn"))) == rows_of("BALD JERK QUIT GHYN")


@pytest.mark.parametrize("shape", ["rounded", "disc", "die", "ruled", "bare"])
def test_centres_are_those_of_the_tiles(by_shape, shape):
    drop = 0 if shape == "bare" else 0.1
    layout = by_shape.read(draw(CLASSIC, shape=shape, drop=drop, letter=0.36)).layout
    assert np.abs(np.array(layout.centres) - Layout.in_box((40, 240, 400, 600), 4, 4).centres).max() < 6


def test_a_selected_row_under_a_trail_is_still_read(by_shape):
    def trail(painter):
        painter.pen.line((170, 570, 710, 570), (255, 255, 255, 200), 24)

    pixels = draw(CLASSIC, lit=[(0, col) for col in range(4)], after=trail)
    assert faces_of(by_shape.read(pixels)) == rows_of(CLASSIC)


@pytest.mark.parametrize("text", [CLASSIC, CLASSIC.replace("PE", "PF")])
def test_a_letter_that_a_patch_turns_into_another_is_unsure(by_shape, text):
    def patch(painter):
        painter.pen.rectangle((345, 590, 400, 620), (230, 40, 40))

    assert by_shape.read(draw(text, after=patch)).unsure == {1}


def test_a_letter_with_another_value_than_its_twins_is_unsure(by_shape):
    board = parse_board("E=1 T=2 E=1 A=3; S=4 E=1 R=5 N=6; E=7 O=8 L=9 E=1; D=2 G=3 M=4 S=4")
    reading = by_shape.read(invented_games.draw(board, invented_games.Style())[0])
    assert (reading.unsure, reading.unsure_letters) == ({8}, set())


def test_a_row_of_buttons_below_is_no_part_of_the_board(by_shape):
    def buttons(painter):
        for x in range(170, 800, 180):
            painter.pen.circle((x, 1290), 70, (200, 60, 90))
            painter.pen.regular_polygon((x, 1290, 40), 3 + x % 3, fill="white")

    assert faces_of(by_shape.read(draw(CLASSIC, after=buttons))) == rows_of(CLASSIC)


def test_the_gaps_between_tiles_are_no_column_of_letters(by_shape):
    def gaps(painter):
        for x in (260, 440, 620):
            for y in (570, 750, 930):
                painter.pen.rectangle((x - 5, y - 38, x + 5, y + 38), (60, 80, 60))

    assert faces_of(by_shape.read(draw(CLASSIC, shape="bare", after=gaps))) == rows_of(CLASSIC)


def test_wide_and_uneven_columns_have_their_own_centres(by_shape):
    picture, columns = Image.new("RGB", (900, 400), "white"), (90, 280, 480, 650, 810)
    rows = ["DUQZP", "HCAFK", "PEZAS", "DMCTR"]
    for row, letters in enumerate(rows):
        for x, letter in zip(columns, letters, strict=True):
            ImageDraw.Draw(picture).text((x, 100 + 55 * row), letter, "black", font(PLAIN.font, 26), "mm")
    reading = by_shape.read(to_pixels(picture))
    assert faces_of(reading) == rows_of(" ".join(rows))
    assert [x for x, _ in reading.layout.centres[:5]] == pytest.approx(columns, abs=7)


def test_gems_beside_the_letters_do_not_hide_the_grid(by_shape):
    def gems(painter):
        for x, y in product(range(110, 800, 180), range(615, 1200, 180)):
            painter.pen.ellipse((x - 14, y - 25, x + 14, y + 25), None, (120, 20, 120), 7)

    assert faces_of(by_shape.read(draw(CLASSIC, letter=0.32, after=gems))) == rows_of(CLASSIC)


@pytest.mark.parametrize(
    ("hidden", "at_top"), [(0.5, True), (0.65, False), (0.8, True), (0.9, False), (1, True)]
)
def test_a_row_under_a_banner_is_warned_of_until_the_banner_goes(by_shape, hidden, at_top):
    def banner(painter):
        top = 180 + 180 * hidden if at_top else 1200 - 180 * hidden
        painter.pen.rounded_rectangle((30, top, 1050, top + 300), 20, (120, 120, 125))

    reader = IncrementalReader(by_shape)
    reading = reader.read(draw(CLASSIC, after=banner))
    edge = set(range(4) if at_top else range(len(reading.board.tiles))[-4:])
    assert reading.unsure == edge
    assert reading.may_continue or reading.board.rows == 4
    assert reading.unsure_letters == (edge if reading.board.rows == 4 else set())
    assert reading.board.rows == 4 or hidden > 0.7
    later = reader.read(draw(CLASSIC), previous=reading)
    assert (faces_of(later), later.may_continue, later.unsure) == (rows_of(CLASSIC), False, set())


def test_an_oblong_board_in_the_open_does_not_continue(by_shape):
    assert not by_shape.read(draw("LATG SINE TERS")).may_continue


def test_the_initial_of_a_chat_bubble_is_unsure(by_shape):
    def bubble(painter):
        painter.pen.circle((710, 750), 80, (130, 60, 200))
        painter.pen.text((710, 750), "M", "white", font(PLAIN.font, 60), "mm")

    assert by_shape.read(draw(CLASSIC, after=bubble)).unsure_letters == {7}


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("ДОМИ КАТЛ РЕБЯ СНПГ", "cyrillic"),
        ("ЇЖАК ҐРІМ ЄНОТ СВІТ", "cyrillic"),
        ("ΛΟΓΟ ΣΤΑΡ ΠΗΝΙ ΘΕΜΑ", "greek"),
    ],
)
def test_letters_that_look_latin_are_read_in_the_boards_alphabet(by_shape, text, script):
    reading = by_shape.read(draw(text, font=FONT_FOLDER / "scripts" / f"m-plus-rounded-1c-{script}.woff"))
    assert (faces_of(reading), reading.unsure) == (rows_of(text), set())


@pytest.mark.parametrize("colour", [(255, 255, 255), (120, 120, 125), (200, 30, 40)])
@pytest.mark.parametrize(("box", "hidden"), [((259, 659, 441, 841), {5}), ((250, 650, 630, 850), {5, 6})])
def test_a_tile_under_a_plain_panel_is_unsure_and_no_hole(by_shape, box, hidden, colour):
    pixels = draw("PERS LATG SINE TER.", after=lambda painter: painter.pen.rectangle(box, colour))
    assert by_shape.read(pixels).unsure_letters == hidden


@pytest.mark.parametrize("blocker", ["hole", "blank", "block"])
@pytest.mark.parametrize("shape", ["rounded", "ruled"])
def test_a_blocker_is_no_panel(by_shape, blocker, shape):
    reading = by_shape.read(draw("PERS L.TG SI.E TERS", blocker=blocker, shape=shape))
    assert (faces_of(reading), reading.unsure) == (rows_of("PERS L.TG SI.E TERS"), set())


@pytest.mark.parametrize("seed", range(3))
def test_specks_and_wear_make_no_letter_wrong_without_a_warning(by_shape, seed):
    def dust(painter):
        rng = Random(seed)
        for colour in (PLAIN.ink, PLAIN.paper) * 250:
            painter.pen.circle((rng.uniform(80, 800), rng.uniform(480, 1200)), rng.uniform(2, 5), colour)

    text = "SEAC EHOZ AINE CUSO"
    tally = judge(by_shape, draw(text, shape="bare", backdrop=PLAIN.paper, after=dust), rows_of(text))
    assert tally["tiles_right"] >= 14
    assert not tally["silent"]


def test_a_crossword_is_refused(by_shape):
    with pytest.raises(NoBoardError):
        by_shape.read(draw("S.... TRAIN O...E N...S E...T"))


def test_a_camera_sized_picture_gives_centres_in_its_own_pixels(by_shape):
    reading = by_shape.read(rescaled(draw(CLASSIC), 5))
    assert faces_of(reading) == rows_of(CLASSIC)
    assert reading.layout.centres[0] == pytest.approx((425, 1425), abs=25)


def test_pictures_of_noise_in_any_shape_are_refused(by_shape):
    @settings(max_examples=25)
    @given(st.sampled_from((1, 2, 5, 40, 300)), st.sampled_from((1, 3, 17, 300, 2000)), st.integers(1, 255))
    def refuse(height, width, levels):
        with pytest.raises(NoBoardError, match="No board"):
            by_shape.read(np.random.default_rng(levels).integers(0, levels, (height, width, 3), np.uint8))

    refuse()


def test_missing_tesseract_is_reported_once(monkeypatch):
    monkeypatch.setenv("WORDSWIPE_TESSERACT", "no-such-program")
    notices = []
    reader = Reader(Catalogue(), notify=notices.append)
    for _ in range(2):
        assert faces_of(reader.read(draw_ambiguous_board()))[1:] == rows_of(CLASSIC)[1:]
    assert len(notices) == 1
    assert "Tesseract is not installed" in notices[0]


@pytest.fixture
def ruled_reading():
    """The m in cell 13 runs into the line on its right."""
    image = Image.new("RGB", (560, 560), "black")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(96)
    for cell, letter in enumerate("taquuiswnuopemhe"):
        left, top = 40 + 120 * (cell % 4), 40 + 120 * (cell // 4)
        pen.rectangle((left, top, left + 120, top + 120), outline="green", width=4)
        pen.text((left + 44, top + 84), letter, "lime", font, anchor="ls")
    return Reader(Catalogue()).read(np.array(image))


def test_a_wide_letter_that_runs_into_a_ruled_line_is_read(ruled_reading):
    assert "".join(tile.face for tile in ruled_reading.board.tiles) == "TAQUUISWNUOPEMHE"


@pytest.mark.xfail(
    reason="The cell network gives the m a confidence of 0.42.", raises=AssertionError, strict=True
)
def test_a_wide_letter_that_runs_into_a_ruled_line_is_not_doubted(ruled_reading):
    assert 13 not in ruled_reading.unsure
