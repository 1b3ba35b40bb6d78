import json
import pickle

import pytest

import bot

BOARD = "PERS LATG SINE TERS"
WORDS = ["pal", "plane", "plate", "plates", "plaster", "rat", "rate", "integral"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"pattern": "p?a?e"}, "plane plate"),
        ({"pattern": "*at*", "length": "4-5"}, "plate rate"),
        ({"length": 3, "sort": "alpha"}, "pal rat"),
        ({"sort": "family"}, "integral plane plaster plate plates pal rat rate"),
    ],
)
def test_command_and_library_select_same_words(wordswipe, options, expected):
    flags = [f"--{name}={value}" for name, value in options.items()]
    outcome = wordswipe("solve", BOARD, "--words", ",".join(WORDS), "--json", *flags)
    assert [word["word"] for word in json.loads(outcome.out)["words"]] == expected.split()
    assert [word.text for word in bot.solve(BOARD, words=WORDS, **options)] == expected.split()


@pytest.mark.parametrize("length", ["6-7", (6, 7), [6, 7], range(6, 8)])
def test_library_length_forms(length):
    assert [word.text for word in bot.solve(BOARD, words=WORDS, length=length)] == ["plaster", "plates"]


@pytest.mark.parametrize("options", [{"length": True}, {"length": 2.5}, {"pattern": 5}, {"sort": "best"}])
def test_library_rejects_invalid_selection(options):
    with pytest.raises(bot.WordswipeError, match=next(iter(options))):
        bot.solve(BOARD, **options)


@pytest.mark.parametrize(("flag", "value"), [("--pattern", "p#e"), ("--length", "7-5"), ("--sort", "best")])
def test_invalid_option_is_usage_error(wordswipe, flag, value):
    outcome = wordswipe("solve", BOARD, flag, value)
    assert outcome.code == 2
    assert value in outcome.err


def test_summary_names_filters(wordswipe):
    assert "2 words of 5 letters matching p*, 4 points" in (
        wordswipe("solve", BOARD, "--words", ",".join(WORDS), "--pattern", "p*", "--length", 5).out
    )
    assert "No word of 2 letters is among those of 3 or more" in wordswipe("solve", BOARD, "--length", 2).out


def test_filter_leaves_review_total_unchanged(wordswipe):
    outcome = wordswipe("solve", BOARD, "--words", ",".join(WORDS), "--found", "rat", "--length", 8, "--json")
    solution = json.loads(outcome.out)
    assert (solution["score"], solution["total"], len(solution["words"])) == (1, 26, 1)


def test_hint_respects_pattern(wordswipe):
    outcome = wordswipe("solve", BOARD, "--pattern", "plat?", "--step", 6, "--json")
    assert json.loads(outcome.out)["word"] == "plate"


def test_missing_words_are_named_in_every_output(wordswipe, tmp_path):
    page = tmp_path / "page.html"
    arguments = "solve", BOARD, "--game", "wordsearch", "--mission", "sine,zebra,pet", "--pattern", "x*"
    outcome = wordswipe(*arguments, "--html", page)
    expected = "Not on the board: zebra, pet."
    assert "1 of 3 listed words" in outcome.out
    assert expected in outcome.out
    assert expected in page.read_text("utf-8")
    assert expected in wordswipe(*arguments, "--hint").err
    solution = bot.solve(BOARD, game="wordsearch", mission="sine,zebra,pet")
    assert pickle.loads(pickle.dumps(solution)).missing == ("zebra", "pet")
