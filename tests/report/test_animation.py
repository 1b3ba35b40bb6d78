import cv2
import numpy as np
import pytest
from PIL import Image, ImageSequence

from bot.errors import WordswipeError
from bot.play.storage.recording import (
    Index,
    RecordedFrame,
    RecordedGesture,
    RecordedMove,
    RecordedPlan,
    RecordedRules,
    Recording,
)
from bot.report.animation import save_gif
from tests.support.invented.screens import Screen

pytestmark = pytest.mark.slow

SCREEN = Screen(width=280)
CENTRES = SCREEN.reading.layout.centres
TOP_ROW, BOTTOM_ROW = list(CENTRES[:4]), list(CENTRES[12:])


def swipe(at_s, points, word="löwe"):
    return RecordedGesture(at_s, at_s + 0.2, 33, RecordedMove(points, word, 1))


@pytest.fixture
def animate(tmp_path):
    """Gives the pictures of the GIF, and its length in seconds."""
    (tmp_path / "frames").mkdir()
    cv2.imwrite(str(tmp_path / "frames" / "board.png"), SCREEN.draw())

    def run(gestures, frame_times_s=(), file="frames/board.png"):
        index = Index(
            size=(280, 560),
            rules=RecordedRules(game="boggle"),
            plans=[RecordedPlan(-0.5, file, {}, [])],
            frames=[RecordedFrame(at_s, 100, file, True) for at_s in frame_times_s],
            gestures=gestures,
            touch="monkey",
            ending="no words left",
        )
        save_gif(Recording(tmp_path, index), tmp_path / "round.gif")
        with Image.open(tmp_path / "round.gif") as gif:
            shown = [
                (np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(gif)
            ]
        return [picture for picture, _ in shown], sum(ms for _, ms in shown) / 1000

    return run


def shows_path(picture, points):
    return all(picture[y, x, 0] > 200 and picture[y, x, 1] < 100 for x, y in points)


@pytest.mark.parametrize("frame_times_s", [(), (0.1, 0.6, 1.1)])
def test_each_path_is_drawn_in_turn_between_a_clear_start_and_end(animate, frame_times_s):
    pictures, _ = animate([swipe(0, TOP_ROW), swipe(1, BOTTOM_ROW)], frame_times_s)
    tops, bottoms = ([shows_path(picture, row) for picture in pictures] for row in (TOP_ROW, BOTTOM_ROW))
    assert 0 < tops.index(True) < bottoms.index(True)
    assert (tops[-1], bottoms[-1]) == (False, False)


def test_of_quick_words_the_one_that_a_frame_caught_is_drawn(animate):
    pictures, _ = animate([swipe(0, TOP_ROW), swipe(0.2, BOTTOM_ROW), swipe(0.4, TOP_ROW)], (0.1, 0.5))
    assert any(shows_path(picture, TOP_ROW) for picture in pictures)
    assert not any(shows_path(picture, BOTTOM_ROW[:1]) for picture in pictures)


def test_a_long_round_is_hurried(animate):
    _, length_s = animate([swipe(at_s, TOP_ROW) for at_s in range(0, 600, 3)])
    assert 8 < length_s <= 12


@pytest.mark.parametrize("gestures", [[], [swipe(0, [], None)], [swipe(0, [(-5, 10**400)], "じ")] * 2])
def test_a_round_with_nothing_to_draw_still_shows_its_board(animate, gestures):
    pictures, _ = animate(gestures)
    assert abs(pictures[0][300, 2].astype(int) - (27, 94, 158)).max() < 16


def test_a_missing_frame_is_named_and_no_gif_is_left(animate, tmp_path):
    with pytest.raises(WordswipeError, match=r"lost\.png"):
        animate([], file="frames/lost.png")
    assert not (tmp_path / "round.gif").exists()


def test_a_tapped_word_is_drawn_as_rings_and_then_its_button(animate):
    taps = [swipe(at / 4, [point]) for at, point in enumerate(TOP_ROW)]
    submit = RecordedGesture(1, 1.2, 33, RecordedMove([(140, 520)], "löwe", 1), "submit")
    pictures, _ = animate([*taps, submit])
    rings = [(x + 15, y) for x, y in (*TOP_ROW, (140, 520))]
    drawn = [[shows_path(picture, [ring]) for ring in rings] for picture in pictures]
    assert [True] * 4 + [False] in drawn
    assert [True] * 5 in drawn
    assert not any(shows_path(picture, TOP_ROW[:1]) for picture in pictures)


def test_a_press_of_clear_is_drawn_with_the_word_that_it_makes_way_for(animate):
    clear = RecordedGesture(1, 1.1, 33, RecordedMove([(140, 520)], "next", 1), "clear")
    pictures, _ = animate([swipe(0, TOP_ROW), clear, swipe(1.2, BOTTOM_ROW, "next")])
    cleared = [picture for picture in pictures if shows_path(picture, [(155, 520)])]
    assert any(shows_path(picture, BOTTOM_ROW) for picture in cleared)
    assert not any(shows_path(picture, TOP_ROW[:1]) for picture in cleared)
