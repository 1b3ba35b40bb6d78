from dataclasses import replace

import cv2
import pytest

from bot.board.tile import HOLE
from bot.vision.pictures import load_picture
from bot.vision.playable import Results, is_illustration, is_occluded, read_results
from tests.support.invented.screens import FACES, Screen, on_phone, reading_in_box, real_screens

pytestmark = pytest.mark.slow

CLOCK = [("1:30", 500, 250, 70, "mm")]


def is_playable(pixels, reading):
    return not (is_occluded(pixels, reading) or is_illustration(pixels, reading.layout))


def heading(text):
    return [(text, 500, 400, 70, "mm")]


def listing(text):
    return [(text, 300, 1320 + 55 * row, 40, "lm") for row in range(12)]


@pytest.mark.parametrize(
    ("size", "texts", "playable"),
    [
        (0.92, [], True),
        (0.65, [], True),
        (0.65, heading("Game over"), False),
        (0.65, heading("How to play") + CLOCK, True),
        (0.52, CLOCK, True),
        (0.52, [], True),
        (0.52, [("0:00", 500, 250, 70, "mm")], False),
        (0.52, heading("Next game in") + CLOCK, False),
        (0.52, CLOCK + listing("SPOILED    24"), False),
        (0.52, CLOCK + listing("SPARKED"), True),
        (0.35, [], True),
        (0.2, CLOCK, False),
    ],
)
def test_board_is_judged_by_the_text_round_it(size, texts, playable):
    screen = Screen("none", board_share=size)
    assert is_playable(screen.draw(texts=texts), screen.reading) == playable


def test_evenly_dim_board_is_left_to_the_touch_test():
    assert is_playable(cv2.convertScaleAbs(Screen().draw(), alpha=0.5), Screen().reading)


@pytest.mark.parametrize(("unsure", "playable"), [({5, 6, 7, 11}, False), ({0}, True), (set(), True)])
def test_holes_ringed_by_doubtful_tiles_are_a_dialog(unsure, playable):
    screen = Screen()
    board = screen.reading.board.with_tiles(dict.fromkeys((5, 6, 9, 10), HOLE))
    assert is_playable(screen.draw(), replace(screen.reading, board=board, unsure=unsure)) == playable


def test_board_with_uncertain_values_is_playable():
    screen = Screen()
    cells = frozenset(range(16))
    assert is_playable(screen.draw(), replace(screen.reading, unsure=cells, unsure_marks=cells))


def test_the_bars_of_a_letterbox_are_not_counted_as_screen():
    screen = Screen("none", board_share=0.65)
    assert is_playable(*on_phone(screen.draw(), screen.reading, (900, 1000)))


def test_real_game_screens_are_playable(shared):
    screens = [on_phone(pixels, reading, (720, 1280)) for _, pixels, reading in real_screens(shared, "clean")]
    assert not any(is_occluded(*screen) for screen in screens)
    assert sum(is_playable(*screen) for screen in screens) >= 0.95 * len(screens)


def test_no_real_decoy_is_playable(shared):
    # Wordle's grid is told from a board only by touching it.
    decoys = [rest for label, *rest in real_screens(shared, "decoy") if "wordle" not in label["file"]]
    how_to_play = load_picture(shared / "screenshots" / "wordhunt-25.png")
    for decoy in [*decoys, (how_to_play, reading_in_box(FACES, (235, 515, 515, 795)))]:
        assert not is_playable(*decoy)
        assert not is_playable(*on_phone(*decoy, (1280, 720)))


@pytest.mark.parametrize(
    ("lines", "results"),
    [
        (["Time's up!", "Score: 33", "Best score: 90"], Results(33)),
        (["Time! Final score 23 of 58."], Results(23)),
        (["Game over", "You found 9 words for 14 points."], Results(14)),
        (["Time 0:00   Points 29"], Results(29)),
        (["Game over", "Score 12", "Score 40"], Results(None)),
        (["Time 0:42   Points 29"], None),
        (["Paused", "Play again"], None),
    ],
)
def test_results_are_told_from_other_screens(lines, results):
    texts = [(line, 500, 200 + 100 * row, 44, "mm") for row, line in enumerate(lines)]
    assert read_results(Screen("none").draw(texts=texts)) == results
