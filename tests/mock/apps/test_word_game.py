import math

import numpy as np
import pytest

from bot.board.typed import parse_board
from bot.mock.apps.on_demand import StartsOnDemand
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import GameOptions
from bot.mock.drawing.skins import ScreenshotSkin
from bot.mock.games import build_game
from tests.mock.bench import BOARD, PATHS, SIZE


def hud(frame):
    return frame[:62]


def tile_at(frame, geometry, cell):
    x, y = map(round, geometry.centre(cell))
    return frame[y - 20 : y + 20, x - 20 : x + 20]


@pytest.mark.parametrize("polled", [False, True])
@pytest.mark.parametrize(
    ("fps", "dwell_ms", "all_land"), [(60, 32, True), (60, 4, False), (30, 14, False), (120, 14, True)]
)
def test_swiping_faster_than_the_frames_loses_words(bench, fps, dwell_ms, all_land, polled):
    phone = bench(fps=fps, poll_finger=polled)
    phone.swipe_with_monkey(PATHS.values(), dwell_ms)
    if all_land:
        assert (phone.game.accepted, phone.game.score) == (list(PATHS), 14)
    else:
        assert len(phone.game.accepted) < len(PATHS) / 2


@pytest.mark.parametrize(("off_centre", "text"), [(0.3, "plate"), (0.37, "p")])
def test_swiping_off_centre_loses_every_tile_but_the_first(bench, off_centre, text):
    phone = bench()
    phone.swipe(PATHS["plate"], off_centre_cells=off_centre)
    assert phone.game.gestures[0].text == text


def test_each_gesture_is_logged_with_its_verdict(bench):
    phone = bench()
    for path in (PATHS["plate"], PATHS["plate"], (0, 1, 2), (0, 1), (0, 1, 0, 15, 6)):
        phone.swipe(path)
    assert [(each.text, each.verdict, each.points) for each in phone.game.gestures] == [
        ("plate", "accepted", 2),
        ("plate", "repeated", 0),
        ("per", "not a word", 0),
        ("pe", "too short", 0),
        ("pet", "accepted", 1),  # A used tile and a distant one are passed over.
    ]
    first = phone.game.gestures[0]
    assert first.ended_s - first.started_s == pytest.approx(5 * 0.05, abs=0.02)


def test_special_tiles_and_bonuses():
    board = parse_board("A/O=2 T=1:TW RE-=5; C=3 -ED=4 .")
    referee = build_game("ruzzle", board=board, words={"cat", "cot", "catre", "cated"}).referees[0]
    assert [referee.judge((3, 0, 1)) for _ in range(3)] == [
        ("cat", "accepted", 18),
        ("cot", "accepted", 18),
        ("cat", "repeated", 0),
    ]
    assert referee.judge((3, 0, 1, 2))[1] == "not a word"
    assert referee.judge((3, 0, 1, 4))[1] == "accepted"


def test_a_seeded_share_of_gestures_is_dropped(bench):
    def dropped(seed):
        phone = bench(GameOptions(drop_share=0.25, seed=seed))
        phone.swipe_with_monkey([PATHS["pet"]] * 60, 20)
        return [gesture.verdict is Verdict.DROPPED for gesture in phone.game.gestures]

    assert 8 <= sum(dropped(1)) <= 22
    assert dropped(1) == dropped(1) != dropped(2)


@pytest.mark.parametrize(("pauses_clock", "end_s"), [(False, 13), (True, 15)])
def test_rounds_and_interruptions_follow_the_timetable(pauses_clock, end_s):
    ad = Interruption(Screen.AD, 5, 2, pauses_clock)
    options = GameOptions(seconds=10, lobby_s=2, opening_s=1, results_s=4, interruptions=(ad,))
    game = build_game(words=(), rounds=2, options=options)
    assert game.board_spans == [(3, 5), (7, end_s), (end_s + 7, end_s + 17)]
    assert game.timeline.at(8).left_at(8) == end_s - 8
    assert game.timeline.at(1e6).end_s == math.inf
    assert game.referees[0].board != game.referees[1].board


@pytest.mark.parametrize("screen", [Screen.AD, Screen.DIALOG, Screen.OTHER_APP])
def test_an_interruption_cuts_the_gesture_and_touches_on_it_are_strays(bench, screen):
    phone = bench(GameOptions(show_clock=False, interruptions=(Interruption(screen, 0.1, 2),)))
    board = phone.game.render(0)
    phone.swipe(PATHS["plate"])
    phone.swipe(PATHS["pet"])
    assert (phone.capture() != board).mean() > 0.8
    assert ("org.wordswipe.mock" in phone.text("dumpsys window")) == (screen is not Screen.OTHER_APP)
    phone.clock.sleep(2)
    assert np.array_equal(phone.capture(), board)
    phone.swipe(PATHS["pear"])
    assert [gesture.verdict for gesture in phone.game.gestures] == ["interrupted", "accepted"]
    assert len(phone.game.stray_touches) == 1


def test_after_rotation_the_board_is_elsewhere(bench):
    phone = bench(GameOptions(interruptions=(Interruption(Screen.ROTATED, 1, 5),)))
    upright = phone.chain(PATHS["plate"])
    phone.clock.sleep(1)
    phone.run(upright)
    phone.swipe(PATHS["pet"])
    assert phone.capture().shape == (270, 600, 3)
    assert phone.game.accepted == ["pet"]


def test_the_board_moves_while_it_opens_and_cannot_be_played_before_or_after(bench):
    phone = bench(GameOptions(opening_s=1, seconds=1, show_clock=False))
    phone.swipe(PATHS["pet"])
    first, second = phone.capture(), phone.capture()
    assert not np.array_equal(first, second)
    phone.clock.sleep(2)
    phone.swipe(PATHS["pet"])
    assert (len(phone.game.stray_touches), phone.game.score) == (2, 0)


def test_the_score_counts_up(bench):
    def displays(count_up_s):
        phone = bench(GameOptions(show_clock=False, count_up_s=count_up_s))
        phone.swipe(PATHS["singer"])
        return [hud(phone.capture()).tobytes() for _ in range(5)]

    counting, at_once = displays(1), displays(0)
    assert (len(set(counting)), len(set(at_once))) == (4, 1)
    assert counting[-1] == at_once[-1]


@pytest.mark.parametrize("look", ["drawn", "screenshot"])
def test_tiles_react_to_the_finger_and_then_come_to_rest(bench, look):
    phone = bench(GameOptions(show_clock=False, show_score=False))
    if look == "screenshot":
        skin = ScreenshotSkin(phone.capture().copy(), phone.game.geometry().box)
        phone = bench(game=build_game(board=BOARD, words=set(PATHS), skin=skin), size=(540, 1300))
    still, geometry = phone.capture(), phone.game.geometry()

    def changed():
        frame = phone.capture()
        return [
            cell
            for cell in range(16)
            if (tile_at(frame, geometry, cell) != tile_at(still, geometry, cell)).any()
        ]

    held, lift = phone.chain(PATHS["lane"]).split("input motionevent UP")
    phone.run(held)
    assert changed() == [4, 5, 10, 11]
    phone.run(f"input motionevent UP {lift} sleep 0.15")
    assert changed() == [11]  # The pop-up.
    phone.clock.sleep(1)
    assert np.array_equal(phone.capture(), still)
    assert phone.game.accepted == ["lane"]


def test_values_are_dealt_only_where_the_game_scores_by_them():
    assert {tile.points for tile in build_game("boggle", words=()).board.tiles} == {None}
    assert {tile.points for tile in build_game("ruzzle", words=()).board.tiles} <= set(range(1, 11))


def test_a_game_can_wait_for_its_first_capture():
    game = build_game(words=(), options=GameOptions(seconds=10))
    waiting = StartsOnDemand(game)
    waiting.launch(SIZE)
    waiting.window(20)
    assert np.array_equal(waiting.render(50), game.render(0))
    assert np.array_equal(waiting.render(53), game.render(3))


def test_accents_on_tiles_are_folded_as_in_the_word_list():
    referee = build_game(board=parse_board("É T; É S"), words={"ete"}, language="fr").referees[0]
    assert referee.judge((0, 1, 2)) == ("ete", "accepted", 1)
