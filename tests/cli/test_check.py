import json

import pytest

BOARD = "PERS LATG SINE TERS"


def test_a_word_that_is_there(wordswipe):
    outcome = wordswipe("check", "Pal", BOARD, "--game", "ruzzle")
    assert outcome.code == 0
    assert "L(3)  A(2)" in outcome.out
    assert "PAL is on the board, at 0,0 SE W, for 6 points." in outcome.out
    assert "not in the word list" not in outcome.out


def test_an_unlisted_word_can_be_traced_too(wordswipe):
    outcome = wordswipe("check", "plst", BOARD, "--json")
    assert outcome.code == 0
    assert json.loads(outcome.out) == {
        "word": "plst", "found": True, "listed": False, "score": 1, "path": [[0, 0], [1, 0], [2, 0], [3, 0]],
    }  # fmt: skip


def test_a_word_too_short_to_score(wordswipe):
    outcome = wordswipe("check", "pa", BOARD)
    assert outcome.code == 0
    assert "for 0 points.\nIt is too short: the game needs 3 letters." in outcome.out


def test_a_word_that_is_not_there(wordswipe):
    outcome = wordswipe("check", "plant", "PL XA", "--json")
    answer = json.loads(outcome.out)
    assert (outcome.code, answer["found"], answer["path"], answer["traced"]) == (1, False, None, "pla")
    assert answer["traced_path"] == [[0, 0], [0, 1], [1, 1]]
    assert "breaks after PLA" in wordswipe("check", "plant", "PL XA").out


def test_tracing_needs_no_word_list(wordswipe):
    outcome = wordswipe("check", "yö", "YÖ AB", "--language", "cs", "--json")
    assert (outcome.code, json.loads(outcome.out)["listed"]) == (0, None)


def test_a_word_list_that_was_asked_for_must_exist(wordswipe, tmp_path):
    assert "Can't read the word list" in wordswipe("check", "pal", BOARD, "--words", tmp_path / "none").err


@pytest.mark.parametrize("word", ["", "board.png", BOARD, "a" * 101])
def test_what_is_not_a_word_is_bad_usage(wordswipe, word):
    assert wordswipe("check", word, BOARD).code == 2
