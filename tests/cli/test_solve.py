import json
import re
import subprocess
import sys

import pytest

BOARD = "PERS LATG SINE TERS"


@pytest.fixture
def words(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("pa\npal\nplaster\npet\nzebra\n")
    return file


def test_json_has_every_word_best_first(wordswipe, words):
    outcome = wordswipe("solve", BOARD, "--words", words, "--json")
    solution = json.loads(outcome.out)
    assert (outcome.code, solution["total"], solution["board"]["rows"][1]) == (0, 7, ["L", "A", "T", "G"])
    assert [(word["word"], word["score"]) for word in solution["words"]] == [
        ("plaster", 5),
        ("pal", 1),
        ("pet", 1),
    ]
    assert solution["words"][1]["path"] == [[0, 0], [1, 1], [1, 0]]
    assert "Boggle's rules apply" in outcome.err


def test_options_override_the_game(wordswipe, words):
    options = ("--game", "Word Hunt", "--min-length", 2, "--adjacency", "straight")
    outcome = wordswipe("solve", BOARD, "--words", words, "--json", *options)
    assert [word["word"] for word in json.loads(outcome.out)["words"]] == ["pa"]
    assert outcome.err == ""


def test_piped_output_is_plain_and_complete(wordswipe):
    out = wordswipe("solve", BOARD).out
    assert "1,316 words of 3 or more letters" in out
    assert len(out.splitlines()) > 1316
    assert out.isascii()
    assert "\x1b" not in out


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_the_best_words_in_colour_unless_told_not_to(wordswipe, monkeypatch, no_colour):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "80")
    _, out, err = wordswipe("solve", BOARD)
    lines = re.sub(r"\x1b\[[\d;]+m", "", err + out).splitlines()
    assert lines[1:3] == ["   0  1  2  3", "0  P  E  R  S"]
    assert lines[-1] == "1,307 more words; --top 0 lists all."
    assert len(lines) <= 22  # With the command and the next prompt, 24.
    assert max(map(len, lines)) <= 80
    assert ("\x1b[" in out) == (not no_colour)


def test_a_terminal_gets_notices_broken_between_words(wordswipe, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    assert wordswipe("solve", "abcd").err.startswith("The game is unknown, so Boggle's rules\napply.")


def test_a_board_with_no_words_is_still_an_answer(wordswipe):
    outcome = wordswipe("solve", "xxxx")
    assert outcome.code == 0
    assert "0 words" in outcome.out


@pytest.mark.parametrize(
    ("board", "options", "word"),
    [("NIÑO", (), "niño"), ("BÄRE", (), "baer"), ("ÉTÉS", ("--language", "French"), "ete")],
)
def test_other_languages(wordswipe, board, options, word):
    solution = json.loads(wordswipe("solve", board, "--json", *options).out)
    assert word in [found["word"] for found in solution["words"]]


def test_a_users_list_keeps_the_letters_that_the_board_shows(wordswipe, words):
    words.write_text("bär\nbar\nbaer\n", "utf-8")
    solution = json.loads(wordswipe("solve", "BÄRX", "--words", words, "--json").out)
    assert [found["word"] for found in solution["words"]] == ["bär"]


def test_a_language_with_no_list_says_how_to_get_one(wordswipe):
    outcome = wordswipe("solve", BOARD, "--language", "cs")
    assert outcome.code == 1
    assert "no word list for Czech. Pass --words" in outcome.err


def test_a_typed_board_loads_no_heavy_library():
    program = (
        "import atexit, sys; from bot.cli.main import main;"
        "atexit.register(lambda: print({'cv2', 'numpy', 'PIL', 'rich'} & set(sys.modules)));"
        "main(['solve', 'cats'])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "scat" in done.stdout
    assert done.stdout.splitlines()[-1] == "set()"
