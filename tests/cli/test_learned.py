from bot.device.touch_memory import TouchMemory
from bot.play.inference.learned_parameters import LearnedParameters
from bot.play.storage.learned_state import LearnedStateStore


def test_words_and_paces_are_listed_and_cleared_by_game_and_language(wordswipe):
    assert wordswipe("learned").out == "Nothing is remembered.\n"
    memory = LearnedStateStore(print)
    memory.remember("R58M", "ruzzle", "en", LearnedParameters(dwell_ms=21, refused=["tae", "ens"]))
    memory.remember("R58M", "ruzzle", "de", LearnedParameters(refused=["aar"]))
    memory.remember("R58M", "wordhunt", "en", LearnedParameters(dwell_ms=34, refused=["qis"]))
    assert "ruzzle (en) refuses 2 words: ens tae" in wordswipe("learned").out

    assert "aar" in wordswipe("learned", "--clear", "--game", "Ruzzle", "--language", "German").out
    assert memory.load().refused["ruzzle"] == {"en": ["ens", "tae"]}
    wordswipe("learned", "--clear", "--game", "ruzzle")
    assert wordswipe("learned").out == "wordhunt on R58M: 34 ms a tile\nwordhunt (en) refuses 1 word: qis\n"


def test_touch_methods_that_failed_are_listed_and_cleared(wordswipe):
    memory = TouchMemory("R58M API 35", print)
    memory.record("uinput", has_failed=True)
    assert wordswipe("learned").out == "Touch through uinput failed on R58M API 35\n"
    wordswipe("learned", "--clear", "--game", "ruzzle")
    assert memory.failed() == {"uinput"}
    assert "uinput" in wordswipe("learned", "--clear").out
    assert not memory.failed()


def test_no_control_character_is_printed(wordswipe):
    LearnedStateStore(print).remember(
        "R\x1b[2J", "ga\x9bme", "e\an", LearnedParameters(dwell_ms=21, refused=["\u202etae"])
    )
    TouchMemory("R\x1b[2J", print).record("ui\x1bnput", has_failed=True)
    assert [line.isprintable() for line in wordswipe("learned").out.split("\n")] == [True] * 4
