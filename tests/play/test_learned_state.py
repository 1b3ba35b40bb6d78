"""The files in which learned state is stored."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.mock.apps.word_game import OWN_PACKAGE
from bot.play.inference.learned_parameters import LearnedParameters
from bot.play.storage.learned_state import LearnedStateStore
from tests.support.trials import Trial, game_on


@pytest.fixture
def notices():
    return []


@pytest.fixture
def memory(notices):
    return LearnedStateStore(notices.append)


def test_two_bots_at_once_lose_nothing():
    def learn(number):
        LearnedStateStore(print).remember(
            f"phone{number}",
            "ruzzle",
            "en",
            LearnedParameters(dwell_ms=20 + number, refused=[f"word{number}"]),
        )

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(learn, range(16)))
    learned = LearnedStateStore(print).load()
    assert len(learned.paces) == len(learned.refused["ruzzle"]["en"]) == 16


@pytest.mark.parametrize(
    "content", [b"", b'{"format": 1, "paces"', b"[]", b"\xff\xfe\x00", b'{"paces": {"a": {"b": -1}}}']
)
def test_a_damaged_file_is_set_aside(memory, notices, content):
    memory.file.write_bytes(content)
    assert not memory.load().paces
    assert "set aside as learned.json.damaged-1" in notices[0]
    assert memory.file.with_name("learned.json.damaged-1").read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_however_an_editor_saved_it(memory, encoding):
    stored = {"format": 1, "paces": {"R58M": {"ruzzle": 21.0}}, "refused": {"ruzzle": {"es": ["año"]}}}
    memory.file.write_text(json.dumps(stored, ensure_ascii=False), encoding=encoding)
    assert (memory.load().paces, memory.load().refused) == (stored["paces"], stored["refused"])


def test_a_file_of_the_first_release_opens_whole_and_is_added_to(memory):
    released = Path(__file__).parents[1] / "released" / "learned.json"
    shutil.copy(released, memory.file)
    memory.remember("new phone", "new game", "en", LearnedParameters(dwell_ms=25, refused=["tae"]))
    memory.forget("new game", None)
    assert json.loads(memory.file.read_text("utf-8")) == json.loads(released.read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "content"), [("learned.json", '{"format": 2}'), (f"learned/{OWN_PACKAGE}.toml", "format = 2")]
)
def test_a_newer_format_is_left_alone_and_play_goes_on(memory, home, name, content):
    (home / "learned").mkdir()
    (home / name).write_text(content)
    trial = Trial(game_on(), video=None).play(memory, seconds=2)
    assert trial.said("from a newer wordswipe")
    assert trial.said("Learned:")
    assert (home / name).read_text() == content
