"""Wheel games with answer slots, against the mock."""

import pytest

from bot.play.result import Ending, Outcome
from bot.words.wordlists import common_words
from tests.support.wheel_levels import count_false_outcomes, play_wheel_levels

pytestmark = pytest.mark.slow

WORDS = tuple(common_words())


def test_levels_are_won_with_all_bonus_words_despite_lost_gestures():
    trial = play_wheel_levels(2, seed=2, words=WORDS, drop_share=0.1)
    for level, result in zip(trial.game.levels, trial.results, strict=True):
        assert result.ending is Ending.FINISHED
        assert level.found.keys() == {word.text for word in result.words}
        assert {result.outcomes[text] for text in level.slots} == {Outcome.LANDED}
    assert (
        max(level.bonus_count for level in trial.game.levels) > 5
    )  # The counter shows "5 / 5" from the fifth on.
    assert (count_false_outcomes(trial), trial.game.stray_touches) == (0, [])


def test_slots_precede_bonus_words_when_time_is_short(tmp_path, wordswipe):
    trial = play_wheel_levels(1, seed=2, seconds=14, record=tmp_path)
    (level,) = trial.game.levels
    assert level.is_complete
    assert len(level.found) < len(trial.result.words)
    assert wordswipe("replay", next(tmp_path.iterdir())).code == 0
