"""Whole rounds, with a fault injected part of the way through."""

import pytest

from bot.device.touch import TouchMethod
from bot.errors import CaptureError, LinkError, TouchError
from bot.play.result import Ending
from tests.support.trials import FEW_WORDS, Trial, game_on

pytestmark = pytest.mark.slow

METHODS = [TouchMethod.MONKEY, TouchMethod.INPUT]


def at_fifth_word(fault):
    return lambda trial, count: fault(trial) if count == 5 else None


@pytest.mark.parametrize(
    ("error", "ending"), [(KeyboardInterrupt, Ending.INTERRUPTED), (ZeroDivisionError, Ending.FAILED)]
)
def test_any_exception_leaves_the_phone_as_found_and_gives_the_summary(error, ending):
    def fail(_):
        raise error

    trial = Trial(game_on(), at_fifth_word(fail), rotation=1)
    with pytest.raises(error):
        trial.play(words=FEW_WORDS)
    assert (trial.result.ending, len(trial.result.gestures)) == (ending, 5)
    assert trial.left_clean
    assert trial.mock.android.system_settings == {"accelerometer_rotation": "0", "user_rotation": "1"}


@pytest.mark.parametrize("method", METHODS)
def test_a_link_lost_in_mid_word_is_mended_within_the_round(method):
    def cut(trial):
        trial.later(0.1, trial.mock.unplug)
        trial.later(3, trial.mock.plug_in)

    trial = Trial(game_on(), at_fifth_word(cut)).play(touch=method, words=FEW_WORDS)
    assert trial.said("Reconnected")
    assert trial.won_everything
    assert trial.left_clean
    assert trial.mock.android.system_settings["accelerometer_rotation"] == "0"


def test_a_link_that_stays_lost_fails_with_the_summary():
    trial = Trial(game_on(), at_fifth_word(lambda trial: trial.mock.unplug()), api=30)
    with pytest.raises(LinkError, match="did not come back"):
        trial.play(words=FEW_WORDS)
    assert trial.result.ending is Ending.FAILED
    assert trial.said("check your auto-rotate")


def test_truncated_frames_cost_no_words():
    def truncate(trial):
        trial.mock.faults.truncated_captures = 4

    assert Trial(game_on(), at_fifth_word(truncate), video=None).play(words=FEW_WORDS).won_everything


def test_swiping_stops_while_the_newest_frame_is_stale():
    def hang(trial):
        trial.mock.faults.hung_captures = 2
        trial.hung_s = trial.mock.now_s()

    trial = Trial(game_on(), at_fifth_word(hang), video=None).play(words=FEW_WORDS)
    assert trial.said("No fresh frame")
    assert not [gesture for gesture in trial.game.gestures if 0.7 < gesture.started_s - trial.hung_s < 7]
    assert trial.won_everything


def test_a_monkey_that_dies_is_started_again():
    def kill(trial):
        for process in list(trial.mock.android.processes.values()):
            process.kill()

    trial = Trial(game_on(), at_fifth_word(kill), api=30).play(words=FEW_WORDS)
    assert trial.result.touch == "monkey"
    assert trial.won_everything
    assert trial.left_clean


def test_refused_injection_names_the_setting():
    trial = Trial(game_on(), refuses_injection=True, api=30)
    with pytest.raises(TouchError, match="Security settings"):
        trial.play(words=FEW_WORDS)
    assert trial.left_clean


def test_a_slow_link_still_takes_every_word():
    assert (
        Trial(game_on(), size=(720, 1600), link_mb_per_s=7, poll_finger=True, video=None)
        .play(words=FEW_WORDS)
        .won_everything
    )


def test_switch_touch_method_when_nothing_registers():
    trial = Trial(game_on(), ignored_touch=("monkey", "uinput"), poll_finger=True, video=None).play(
        words=FEW_WORDS
    )
    assert trial.said("Nothing registers through uinput")
    assert (trial.result.touch, trial.won_everything, trial.left_clean) == ("input", True, True)


@pytest.mark.parametrize(
    ("phone", "message"),
    [
        ({"secure": "black"}, "FLAG_SECURE"),
        ({"secure": "refused"}, "FLAG_SECURE"),
        ({"asleep": True}, "screen is off"),
    ],
)
def test_screen_that_cannot_be_captured_is_explained(phone, message):
    with pytest.raises(CaptureError, match=message):
        Trial(game_on(), **phone).play(dry_run=True)
