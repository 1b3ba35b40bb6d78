"""Images made after public bug reports, and drawn kinds that once gave a wrong board with no warning."""

import json
from pathlib import Path

import numpy as np
import pytest

from bot.board.typed import parse_board
from bot.errors import NoBoardError
from bot.vision.pictures import load_picture
from tests.support.drawn_boards import CLASSIC, PLAIN, draw, faces_of, rows_of
from tests.support.invented.paint import font

pytestmark = pytest.mark.slow

REPORTS = Path(__file__).parent / "reports"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("answer-rows-1", "wheel: LTNEAP"),
        ("slots-1", "wheel: LTNEAP"),
        ("full-crossword-1", "wheel: DRAGNE"),
        ("three-letters-1", "wheel: EHM"),
        ("centre-letter-1", "wheel: TRASM"),
        ("mid-swipe-1", "wheel: LTNEAP"),
        ("twin-wheel-1", "wheel: РМОАКСТ"),
        ("linked-discs-1", "STAR ELIN DOPE MUCH"),
        ("linked-discs-none-1", "STAR ELIN DOPE MUCH"),
    ],
)
def test_image_has_exactly_one_board(by_shape, name, expected):
    readings = by_shape.read_boards(load_picture(REPORTS / f"{name}.png"))
    assert [(reading.board, reading.unsure) for reading in readings] == [(parse_board(expected), set())]


def test_game_beside_a_copy_of_its_board_is_found(by_shape):
    readings = by_shape.read_boards(load_picture(REPORTS / "beside-copy-1.png"))
    assert parse_board("STAR ELIN DOPE MUCH") in [reading.board for reading in readings]


def test_hidden_wheel_letter_is_unsure(by_shape):
    reading = by_shape.read(load_picture(REPORTS / "covered-letter-1.png"))
    assert (faces_of(reading), reading.unsure) == ([["T", "R", "", "S", "M"]], {2})


def test_letter_under_a_pointer_is_read_or_unsure(by_shape):
    reading = by_shape.read(load_picture(REPORTS / "pointer-1.png"))
    assert (faces_of(reading)[1], reading.unsure) in [
        (list("TLOUE"), set()),
        (list("TLOUE"), {7}),
        (list("TLQUE"), {7}),
    ]


def test_logo_is_no_wheel(by_shape):
    with pytest.raises(NoBoardError):
        by_shape.read(load_picture(REPORTS / "logo-wheel-1.png"))


def test_route_round_a_centre_letter_touches_no_third_tile(by_shape):
    layout = by_shape.read(load_picture(REPORTS / "centre-letter-1.png")).layout
    waypoints = np.array(layout.route([0, 2]))
    points = np.linspace(waypoints[:-1], waypoints[1:], 20).reshape(-1, 1, 2)
    others = np.array(layout.centres)[[1, 3, 4]]
    radius = np.linalg.norm(np.subtract(layout.centres[0], layout.centres[4]))
    assert np.linalg.norm(points - others, axis=2).min() > 0.45 * radius


@pytest.mark.parametrize("text", ["Qu,A,T,E R,O,S,-Y L,I,N,D -S,C,W,A-", "-Y,A,T,E R,O,S,Q L,I,Qu,Y N,C,W,T"])
def test_qu_and_one_letter_affixes_keep_all_their_characters(by_shape, text):
    assert faces_of(by_shape.read(draw(text))) == rows_of(text)


def test_rows_of_statistics_are_not_tiles(by_shape):
    def draw_statistics(painter):
        for y, numbers in ((1290, "0 8 3 5"), (1470, "1 0 6 0")):
            for x, number in zip(range(170, 800, 180), numbers.split(), strict=True):
                painter.pen.text((x, y), number, "white", font(PLAIN.font, 70), "mm")
                painter.pen.text((x, y + 65), "words", "white", font(PLAIN.font, 22), "mm")

    reading = by_shape.read(draw(CLASSIC, after=draw_statistics))
    assert (faces_of(reading), reading.unsure) == (rows_of(CLASSIC), set())


@pytest.mark.parametrize("shape", ["rounded", "bare"])
@pytest.mark.parametrize("colour", [(255, 255, 255), (60, 60, 65)])
def test_banner_over_two_rows_that_leaves_a_square_is_reported(by_shape, shape, colour):
    def draw_banner(painter):
        painter.pen.rounded_rectangle((30, 250, 1050, 300 + 2 * 160), 20, colour)

    text = "PERSON LATGUM SINEAD TERSOB WOLDEN BUMPER HICKOT FAVYSL"
    reading = by_shape.read(draw(text, corner=(30, 150), pitch=80, shape=shape, after=draw_banner))
    assert faces_of(reading)[-6:] == rows_of(text)[-6:]
    assert reading.may_continue
    assert reading.unsure >= set(range(6))


@pytest.mark.parametrize("colour", [(120, 120, 125), (200, 30, 40), (20, 20, 20)])
def test_plain_panel_within_one_tile_is_unsure(by_shape, colour):
    image = draw(CLASSIC, after=lambda painter: painter.pen.rectangle((290, 690, 410, 810), colour))
    assert by_shape.read(image).unsure_letters == {5}


def test_bars_that_touch_both_ends_of_a_board_are_its_frame(by_shape):
    def draw_bars(painter):
        painter.pen.rectangle((0, 280, 1080, 480), (250, 180, 60))
        painter.pen.rectangle((0, 1200, 1080, 1400), (250, 180, 60))

    reading = by_shape.read(draw(CLASSIC, after=draw_bars))
    assert (faces_of(reading), reading.may_continue) == (rows_of(CLASSIC), False)


def test_english_title_keeps_letters_with_twins_latin(by_shape):
    def draw_title(painter):
        painter.pen.text((80, 200), "LEVEL 3: FIND WORDS", "white", font(PLAIN.font, 80))

    text = "POTA KEMA TOPE"
    assert faces_of(by_shape.read(draw(text, after=draw_title))) == rows_of(text)


def test_dithered_panel_beside_a_board_is_no_second_board(by_shape):
    image = draw(CLASSIC)
    image[640:900:2, ::2] = 0
    assert [faces_of(reading) for reading in by_shape.read_boards(image)] == [rows_of(CLASSIC)]


def test_solve_json_names_the_hidden_letter(wordswipe):
    assert json.loads(wordswipe("solve", REPORTS / "covered-letter-1.png", "--json").out)["unsure"] == [
        [0, 2]
    ]
