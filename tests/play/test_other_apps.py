"""Only the game is touched or recorded."""

import json
from importlib.metadata import version

import cv2
import numpy as np
import pytest

from bot.games.rules import Choices
from bot.mock.apps.presses import Target
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import OTHER_GRID_PACKAGE
from bot.mock.drawing.screens import results_button
from bot.mock.games import invented_game, lexica_game
from tests.support.trials import SMALL_SCREEN, SPARSE, Trial, game_on
from tests.support.unattended import play

pytestmark = pytest.mark.slow


def game_with(*interruptions, **traits):
    return invented_game(0, plain=True, **{"board": SPARSE, "interruptions": interruptions, **traits})


def test_profile_buttons_are_pressed_only_in_its_app():
    game = lexica_game("sprint", menu=True, rounds=2, interruptions=(Interruption(Screen.OTHER_GRID, 0, 3),))
    trial = Trial(game, video=None).play(choices=Choices("lexica"), rounds=2, seconds=2)
    assert not trial.mock.outside_game
    assert [referee.score > 0 for referee in game.rounds] == [True, True]


def test_grid_in_another_app_is_not_the_next_round():
    game = game_with(Interruption(Screen.OTHER_GRID, 4, 5), seconds=3, results_s=7, rounds=2)
    trial = Trial(game, video=None).play(rounds=2)
    assert not trial.mock.outside_game
    assert [result.reading.board.faces for result in trial.results] == [SPARSE.faces] * 2


def test_position_is_pressed_once_on_an_ad_and_never_after_it_has_worked():
    left, top, right, bottom = results_button(SMALL_SCREEN)
    game = game_with(seconds=4, rounds=3, ad_s=7, again_button="Again")
    Trial(game, video=None).play(rounds=3, wait_s=30, press=(f"{(left + right) // 2},{(top + bottom) // 2}",))
    ads = [phase for phase in game.timeline.phases if phase.screen is Screen.AD]
    taps = [sum(ad.start_s + 1 < press.at_s < ad.end_s for press in game.presses) for ad in ads[:2]]
    assert taps == [1, 0]
    assert sum(press.target is Target.AGAIN for press in game.presses) == 2


def shows(file, game, at_s):
    """Whether the parts of a saved image that are not blanked are of the screen at that time."""
    image = cv2.imread(str(file))
    screen = cv2.resize(game.render(at_s), image.shape[1::-1], interpolation=cv2.INTER_AREA)
    is_kept = np.abs(image.astype(int) - image[0, 0]).max(axis=2) > 8
    return is_kept.any() and np.mean(cv2.absdiff(image, screen)[is_kept]) < 5


@pytest.mark.parametrize("screen", [Screen.OTHER_GRID, Screen.DIALOG])
def test_only_the_game_is_in_a_recording_or_a_failed_rounds_picture(tmp_path, screen):
    game = game_on(interruptions=(Interruption(screen, 3, 99, pauses_clock=True),))
    run = play(game, "--rounds", 2, "--seconds", 4, "--wait", 2, "--min-share", "90%", "--record", tmp_path)
    assert [each["ending"] for each in run.rounds] == ["time_up", "no_board"]
    pictures = [*tmp_path.rglob("*.png"), *tmp_path.rglob("*.jpg")]
    showing = {file.name for file in pictures if shows(file, game, 4)}
    assert showing == ({"failed-round-1.png", "failed-round-2.png"} if screen is Screen.DIALOG else set())
    assert run.rounds[0]["last_frame"]
    index = json.loads((tmp_path / "round-001" / "recording.json").read_text())
    assert {frame["shows_board"] for frame in index["frames"]} == {True, False}
    log_text = (tmp_path / "round-001" / "events.json").read_text()
    assert OTHER_GRID_PACKAGE not in log_text
    assert '"face":"L"' not in log_text  # Only the other app's grid has an L.
    assert index["release"] == version("wordswipe")
