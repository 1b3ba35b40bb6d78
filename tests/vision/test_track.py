import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.vision.frame_difference import is_still
from bot.vision.reference_frame import ReferenceFrame
from bot.vision.track import Tracker
from tests.support.invented import overlays
from tests.support.invented.paint import FONTS
from tests.support.invented.screens import Screen, reading_in_box, real_screens

pytestmark = pytest.mark.slow

SCREENS = [Screen(font=FONTS[1], width=360), Screen("duel", FONTS[5], 400, "#fafafa", "#202020", 0.7)]
SCREEN = Screen(board_share=0.6)
LAYOUT = SCREEN.reading.layout
(ACROSS, DOWN), (LEFT, TOP) = LAYOUT.pitch, LAYOUT.centres[0]


def verdicts(screen, effect, trials=8):
    first, reading, rng = screen.draw(), screen.reading, random.Random(0)
    watch = Tracker(first, reading)
    return {bool(watch.look(effect(first, reading.layout, rng))) for _ in range(trials)}


@pytest.mark.parametrize("effect", overlays.PLAY)
@pytest.mark.parametrize("screen", SCREENS)
def test_play_is_no_reason_to_stop(screen, effect):
    assert verdicts(screen, effect) == {True}


@pytest.mark.parametrize("effect", overlays.INTERRUPTIONS)
def test_an_interruption_is_seen_in_its_first_frame(effect):
    assert verdicts(SCREENS[0], effect) == {False}


def test_the_score_and_clock_may_change():
    screen = SCREENS[0]
    assert Tracker(screen.draw(), screen.reading).look(screen.draw(score=1234, seconds=3))


@pytest.mark.parametrize("faces", [["TRAP", "EXIS", "LOVD", "GUEM"], ["HUNT", "ABCD", "WAYS", "OPQR"]])
def test_new_letters_are_a_new_board_until_the_old_ones_return(faces):
    screen = SCREENS[0]
    watch = Tracker(screen.draw(), screen.reading)
    assert not watch.look(screen.draw(faces=faces))
    assert watch.look(screen.draw())


def test_tiles_that_vanish_are_seen_though_none_falls():
    frame = SCREEN.draw()
    left, top, _, _ = LAYOUT.box
    frame[top : top + round(DOWN), left : left + round(3 * ACROSS)] = frame[top, left]
    assert not Tracker(SCREEN.draw(), SCREEN.reading).look(frame)


def test_tiles_that_a_game_dims_as_out_of_reach_are_no_veil():
    frame = SCREEN.draw()
    for x, y in LAYOUT.centres[3:]:
        reach = round(0.42 * ACROSS)
        frame[y - reach : y + reach, x - reach : x + reach] //= 2
    assert Tracker(SCREEN.draw(), SCREEN.reading).look(frame)


def test_a_new_board_is_seen_under_a_swipe():
    screen, rng = SCREENS[0], random.Random(0)
    other = screen.draw(faces=["HUNT", "ABCD", "WAYS", "OPQR"])
    frame = overlays.highlight(other, screen.reading.layout, rng, [0, 1, 5, 6, 10])
    assert not Tracker(screen.draw(), screen.reading).look(frame)


def test_dimming_is_seen_on_a_black_screen_with_a_dialog_as_white_as_the_tiles():
    screen = replace(SCREENS[0], paper="black")
    first = screen.draw()
    frame = (first * 0.7).astype(np.uint8)
    overlays.panel(frame, (180, 360), (200, 100), (234, 241, 244))
    assert not Tracker(first, screen.reading).look(frame)


def test_a_dialog_of_nearly_the_colour_of_the_tiles_is_seen():
    screen = SCREENS[0]
    frame = screen.draw()
    overlays.panel(frame, (180, 330), (300, 170), (250, 250, 250))
    assert not Tracker(screen.draw(), screen.reading).look(frame)


def test_a_board_with_no_visible_letters_is_followed_by_its_colours():
    grey = np.full((200, 100, 3), 120, np.uint8)
    watch = Tracker(grey, reading_in_box(["AB", "CD"], (-5, 50, 105, 150)))
    assert watch.look(grey)
    assert not watch.look(grey // 2)


def test_real_boards_are_kept_through_swipes_and_lost_under_dialogs(shared):
    games = {label["game"]: (pixels, reading) for label, pixels, reading in real_screens(shared, "clean")}
    rng = random.Random(0)
    for game, (pixels, reading) in games.items():
        watch = Tracker(pixels, reading)
        for effect in (overlays.swipe, overlays.pop_ups, overlays.dialog, overlays.other_board):
            assert bool(watch.look(effect(pixels, reading.layout, rng))) == (effect in overlays.PLAY), game


@pytest.mark.parametrize("rows", [0.2, 1.0, -1.4])
def test_a_board_is_followed_when_the_page_moves_it(rows):
    screen = SCREENS[0]
    watch, down = Tracker(screen.draw(), screen.reading), round(rows * screen.reading.layout.pitch[1])
    view = watch.look(np.roll(screen.draw(), down, axis=0))
    assert (view.offset, view.touched) == ((0, down), frozenset())


def test_a_plain_part_of_the_page_is_never_taken_for_the_board():
    first, reading = SCREENS[1].draw(), SCREENS[1].reading
    for down in range(-250, 251, 20):
        assert Tracker(first, reading).look(np.roll(first, down, axis=0)).offset == (0, down)


def test_lit_tiles_are_named():
    screen = SCREENS[0]
    frame = overlays.highlight(screen.draw(), screen.reading.layout, random.Random(0), [0, 1, 5])
    assert Tracker(screen.draw(), screen.reading).look(frame).touched == {0, 1, 5}


def one_tile_falling(frame):
    window = overlays.tile_window(LAYOUT, 6, 0.45)
    frame[window] = np.roll(frame[window], 12, axis=0)
    return frame


@pytest.mark.parametrize(
    "move",
    [
        one_tile_falling,
        lambda frame: np.roll(frame, 2, axis=1),
        lambda frame: cv2.convertScaleAbs(frame, alpha=0.96),
        lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
    ],
)
def test_a_board_that_moves_or_fades_is_not_still(move):
    assert not is_still(SCREEN.draw(), move(SCREEN.draw()), LAYOUT)


def test_a_ticking_clock_and_a_sparkle_leave_it_still():
    later = SCREEN.draw(seconds=118)
    cv2.circle(later, LAYOUT.centres[3], 5, (0, 220, 255), cv2.FILLED)
    assert is_still(SCREEN.draw(), later, LAYOUT)


def test_reference_frame_lists_a_changed_cell_until_it_is_updated():
    reference = ReferenceFrame(SCREEN.draw(), LAYOUT)
    frame = SCREEN.draw(score=40, faces=["TRAP", "EXIS", "LOWD", "GUEM"])
    assert reference.is_same_scene(frame)
    assert reference.list_changed_cells(frame) == [5]
    assert reference.update_cells(frame, [5]).list_changed_cells(frame) == []
    assert reference.list_changed_cells(frame) == [5]


def test_reference_frame_detects_a_new_tile_beside_the_board():
    reference, frame = ReferenceFrame(SCREEN.draw(), LAYOUT), SCREEN.draw()
    assert not reference.has_changed_border(frame)
    cv2.circle(frame, (round(LEFT + 2 * ACROSS), round(TOP - DOWN)), 20, (255, 255, 255), cv2.FILLED)
    assert reference.has_changed_border(frame)


def test_dimmed_or_rotated_screen_is_another_scene():
    reference = ReferenceFrame(SCREEN.draw(), LAYOUT)
    assert not reference.is_same_scene(SCREEN.draw() // 2)
    assert not reference.is_same_scene(cv2.rotate(SCREEN.draw(), cv2.ROTATE_90_CLOCKWISE))
