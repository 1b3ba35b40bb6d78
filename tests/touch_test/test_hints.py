"""How `play` uses the stored result of a touch test."""

import pytest

from bot.device.touch_memory import TouchHints, TouchMemory
from bot.mock.settings import VideoSettings
from bot.play.driver.connection import DeviceConnection
from bot.play.storage.event_log import read_event_log
from bot.play.storage.learned_state import LearnedStateStore
from tests.device.handset import Handset
from tests.support.trials import FEW_WORDS, Trial, game_on


def store_hints(api, *fields, **named_fields):
    TouchMemory(f"mock-phone API {api}", print).store_hints(TouchHints(*fields, **named_fields))


@pytest.mark.parametrize(("is_monkey_untested", "expected"), [(False, "input"), (True, "monkey")])
def test_hinted_method_goes_first(is_monkey_untested, expected):
    store_hints(30, "input", 34, is_monkey_untested=is_monkey_untested)
    handset = Handset(api=30)
    with handset.mock:
        assert handset.touch().method == expected


@pytest.mark.parametrize(("is_remembered", "expected_s"), [(True, 0.4), (False, 0.15)])
def test_video_frames_are_dated_by_the_hinted_latency(is_remembered, expected_s):
    store_hints(34, "uinput", 34, video_latency_ms=400)
    handset = Handset(api=34, video=VideoSettings(latency_ms=100))
    with handset.mock:
        connection = DeviceConnection(handset.phone, None, print, is_remembered)
        assert connection.frames.await_video(5)
        handset.clock.sleep(1)
        frame = connection.frames.frame
        connection.close()
    assert frame.ended_s - frame.started_s == pytest.approx(expected_s, abs=0.07)


@pytest.mark.slow
def test_round_starts_with_the_hinted_method_and_dwell(tmp_path):
    store_hints(34, "monkey", 68)
    trial = Trial(game_on(words=set(FEW_WORDS)), api=34)
    trial.play(LearnedStateStore(print), words=FEW_WORDS, record=tmp_path)
    assert (trial.won_everything, trial.result.touch) == (True, "monkey")
    assert read_event_log(tmp_path / "round-001").config.priors.dwell_ms == 68
