"""Lists and boards as people write them, after bug reports on similar tools."""

import json
from pathlib import Path

import pytest

INPUTS = Path(__file__).parent / "inputs"
CASES = [json.loads(line) for line in (INPUTS / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def solve(wordswipe):
    """The scores by word, and what standard error said."""

    def run(*arguments):
        outcome = wordswipe("solve", *arguments, "--json")
        assert outcome.code == 0, outcome.err
        return {word["word"]: word["score"] for word in json.loads(outcome.out)["words"]}, outcome.err

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_gives_its_words(wordswipe, monkeypatch, case):
    monkeypatch.chdir(INPUTS)
    outcome = wordswipe(*case["args"], "--json")
    assert outcome.code == 0, outcome.err
    words = {word["word"] for word in json.loads(outcome.out)["words"]}
    assert words >= set(case["expect_words"]), case["expect"]
    assert words.isdisjoint(case.get("reject_words", ())), case["expect"]


def test_a_wildcard_is_any_letter_and_worth_nothing(solve):
    words, _ = solve("C?T/XAX", "--game", "ruzzle", "--words", "cat,cut,cot,coat,coot")
    assert words == {"cat": 6, "coat": 6, "cot": 5, "cut": 5}


@pytest.mark.parametrize("game", ["wordsearch", "cascade"])
def test_a_wildcard_serves_a_mission(solve, game):
    assert set(solve("C?T/D?G", "--game", game, "--mission", "cut,dig")[0]) == {"cut", "dig"}


@pytest.mark.parametrize("language", [(), ("--language", "tr")])
def test_a_turkish_mission_keeps_its_two_letters_i_apart(solve, language):
    words, _ = solve("KIŞ/İKİ", "--game", "wordsearch", "--mission", "KIŞ,İKİ", *language)
    assert set(words) == {"kış", "iki"}


def test_greek_is_printed_with_a_final_sigma(wordswipe):
    assert " φως " in wordswipe("solve", "ΦΩ/ΣΑ", "--words", "φως,σοφός").out


def test_a_board_file_is_read_in_its_languages_code_page(solve, tmp_path):
    (tmp_path / "board.txt").write_text("КОТ\nРАБ\n", "cp1251")
    assert set(solve(tmp_path / "board.txt", "--language", "ru", "--words", "кот,ёрш")[0]) == {"кот"}
