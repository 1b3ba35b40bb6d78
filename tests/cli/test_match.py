"""A match against the mock, on simulated time: from the settings file to the history."""

import json

import pytest

from bot.device.phone import Phone
from tests.support.trials import Trial, game_on

pytestmark = pytest.mark.slow


def test_a_match_set_up_only_by_the_settings_ends_near_its_target_and_is_remembered(
    wordswipe, home, monkeypatch
):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text('game = "ruzzle"\n[play]\nrounds = 3\ntarget-score = 300\n')
    game = game_on(None, "ruzzle", rounds=3, seconds=10, results_s=1)
    trial = Trial(game)
    with trial.mock as mock:
        monkeypatch.setattr("bot.device.phone.connect", lambda *_: Phone(mock.link(), trial.clock))
        outcome = wordswipe("play")
    scores = [referee.score for referee in game.referees]
    assert (outcome.code, scores) == (0, [pytest.approx(300, rel=0.03)] * 3)
    assert "Round 3 of 3 over" in outcome.out
    assert [each["awarded"] for each in json.loads(wordswipe("history", "--json").out)["rounds"]] == scores
