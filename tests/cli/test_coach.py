import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.planning.coaching import review_words
from bot.words.solver import solve
from bot.words.trie import WordList

BOARD = "PERS LATG SINE TERS"
CLASSIC = Path(__file__).parents[2] / "fixtures" / "screenshots" / "classic.png"


@pytest.fixture
def solved(wordswipe, tmp_path):
    """Solves BOARD with a short list. Its best word, PLAINTS, is no everyday one."""
    (tmp_path / "list.txt").write_text("plaints\nplane\npet\nlate\nzebra\n")
    arguments = ("solve", BOARD, "--words", tmp_path / "list.txt", "--json")
    return lambda *more: json.loads(wordswipe(*arguments, *more).out)


def texts(words):
    return [word["word"] for word in words]


def test_common_keeps_to_everyday_words(solved):
    assert texts(solved()["words"]) == ["plaints", "plane", "late", "pet"]
    assert texts(solved("--common")["words"]) == ["plane", "late", "pet"]


def test_found_words_are_scored_or_explained_and_the_rest_are_missed(solved):
    review = solved("--found", "Pet,PLANE,pet,at,zebra,tine,p3t")
    assert (texts(review["found"]), review["score"], review["total"]) == (["plane", "pet"], 3, 9)
    assert texts(review["words"]) == ["plaints", "late"]
    assert {each["word"]: each["reason"] for each in review["invalid"]} == {
        "at": "too short: the game needs 3 letters",
        "zebra": "not on the board: the board has no Z",
        "tine": "not in the word list",
        "p3t": "not a word: it has more than letters",
    }


def test_a_rare_word_that_was_found_counts_even_with_common(solved):
    review = solved("--found", "plaints", "--common")
    assert (review["score"], review["total"]) == (5, 9)


@pytest.mark.parametrize(
    "text",
    [
        "pet late\r\nPlane\r\n",
        "My words:\n1. pet (1)\n2. late (1)\n- plane",
        'Round one\nScore; Word;Note\n1;"pet";easy\n1;late;\n2;plane;',
        '{"words": ["pet", "late", "plane"]}',
    ],
)
def test_found_words_in_a_file(solved, tmp_path, text):
    (tmp_path / "mine.txt").write_text(text, "utf-16")
    review = solved("--found", tmp_path / "mine.txt")
    assert (texts(review["found"]), review["invalid"]) == (["plane", "late", "pet"], [])


def test_the_terminal_and_the_page_show_the_review(wordswipe, tmp_path):
    out = wordswipe("solve", "cats", "--found", "cat,dog", "--top", 1, "--html", tmp_path / "page.html").out
    assert "You found 1 of 10 words, for 1 of 10 points" in out
    assert "DOG is not on the board: the board has no D." in out
    assert "the board has no D" in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("cats", "--found", "mine.txt"), "Can't read the word list mine.txt"),
        (("cats", "--found", CLASSIC), "is not text"),
        (("cats", "--found", "cat", "--game", "cascade-clear"), "where tiles fall"),
        ((CLASSIC, CLASSIC, "--found", "cat"), "applies to one board"),
        ((), "Give a SOURCE"),
    ],
)
def test_misuse_is_explained(wordswipe, arguments, message):
    code, out, err = wordswipe("solve", *arguments)
    assert (bool(code), out) == (True, "")
    assert message in err


@given(st.lists(st.text("catsCx1", min_size=1, max_size=4), max_size=8))
def test_each_given_word_is_either_found_or_invalid(typed):
    board, rules = parse_board("cats"), Rules(Catalogue().get("boggle"))
    review = review_words(typed, solve(board, WordList(["cat", "act", "at", "tact"]), rules), board, rules)
    given = {text.lower() for text in typed}
    assert {word.text for word in review.found} == given & {"cat", "act"}
    assert sorted(each.text for each in review.invalid) == sorted(given - {"cat", "act"})


def test_hints_tell_the_start_then_the_length_then_each_tile_of_an_everyday_word(solved):
    def hint(*more):
        return {key: value for key, value in solved(*more).items() if key != "board"}

    assert hint("--hint") == hint("--step", 1) == {"hint": [0, 0]}
    assert hint("--step", 2) == {"hint": [0, 0], "length": 5, "path": [[0, 0]]}
    assert hint("--step", 3) == {"hint": [0, 0], "length": 5, "path": [[0, 0], [1, 0]]}
    assert hint("--step", 6)["word"] == "plane"
    assert hint("--step", 7) == hint("--hint", "--found", "plane") == {"hint": [1, 0]}
    assert hint("--step", 99) == {"hint": None}


def test_several_files_are_each_solved_and_a_bad_one_spoils_only_itself(wordswipe, tmp_path):
    (tmp_path / "board.txt").write_text("CA\nTS")
    files = [CLASSIC, tmp_path / "missing.png", tmp_path / "board.txt"]
    code, out, err = wordswipe("solve", *files, "--json", "--html", tmp_path / "page.html")
    answers = [json.loads(line) for line in out.splitlines()]
    assert [(each["file"], len(each["words"])) for each in answers] == [
        *zip(map(str, files), (1316, 0, 10), strict=True)
    ]
    assert (code, "missing.png" in err) == (1, True)
    assert sorted(page.name for page in tmp_path.glob("*.html")) == ["page-2.html", "page.html"]
