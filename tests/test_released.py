"""Files as earlier releases wrote or documented them."""

import json
import shutil
from pathlib import Path

import pytest

from bot.device.touch_memory import TouchHints, TouchMemory, touch_file
from bot.play.storage.learned_state import LearnedStateStore
from tests.support.trials import Trial, game_on

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parent / "released"


def test_the_history_opens_whole(home, wordswipe):
    stored = Path(shutil.copy(RELEASED / "history.jsonl", home)).read_text("utf-8")
    assert json.loads(wordswipe("history", "--json").out)["rounds"] == [json.loads(stored)]


def test_the_touch_methods_that_failed_open_whole(home):
    shutil.copy(RELEASED / "touch.json", home)
    assert touch_file(print).load().failed_at == {"mock-phone API 35": {"uinput": 1798615442}}
    memory = TouchMemory("mock-phone API 35", print)
    assert memory.load_hints() is None
    memory.store_hints(TouchHints("input", 34))
    assert touch_file(print).load().failed_at == {"mock-phone API 35": {"uinput": 1798615442}}


def test_the_settings_apply(home, wordswipe):
    shutil.copy(RELEASED / "config.toml", home)
    for game, language in (("boggle", "de"), ("ruzzle", "sv")):
        assert json.loads(wordswipe("solve", "ha us", "--game", game, "--json").out)["language"] == language


def test_a_learned_profile_prices_the_next_round():
    memory = LearnedStateStore(print)
    file = memory.get_profile_file("org.wordswipe.mock")
    file.parent.mkdir()
    shutil.copy(RELEASED / "learned-profile.toml", file)
    words = Trial(game_on()).play(memory, dry_run=True).result.words
    assert {word.score for word in words if len(word.text) == 6} == {1400}
