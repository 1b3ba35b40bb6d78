import json
import re
from itertools import pairwise

import pytest

from bot.words.wordlists import load_word_list

pytestmark = pytest.mark.slow

SEARCH = "SANDAL XXXXXB XXXXXA XXXXXR DNASXC"
FALLING = "Q Q D O\nQ Q Q G\nC A T X"
BEACH = "umbrella seashore dolphin tanning seagull sandal cooler castle shell shark crab sand"


def solve(wordswipe, *arguments):
    return json.loads(wordswipe("solve", *arguments, "--json").out)


@pytest.mark.parametrize("mission", ["sand,sandal,crab", "Sand Sandal CRAB", "sand; san-dal; crab;"])
def test_a_mission_in_straight_lines_makes_a_word_search(wordswipe, mission):
    solution = solve(wordswipe, SEARCH, "--mission", mission)
    assert (solution["game"], solution["missing"]) == ("wordsearch", [])
    starts = {word["word"]: word["path"][0] for word in solution["words"]}
    assert starts == {"sandal": [0, 0], "sand": [4, 3], "crab": [4, 5]}


def test_a_missions_file_may_hold_phrases(wordswipe, tmp_path):
    (tmp_path / "list.txt").write_text("1. Sand al\n2. Crab\n", "utf-8-sig")
    solution = solve(wordswipe, SEARCH, "--game", "wordsearch", "--mission", tmp_path / "list.txt")
    assert solution["mission"] == ["sandal", "crab"]


def test_a_word_that_is_not_there_is_named(wordswipe):
    outcome = wordswipe("solve", SEARCH, "--game", "wordsearch", "--mission", "crab,shark")
    assert (outcome.code, outcome.err) == (1, "Not on the board: shark.\n")
    assert "1 of 2 listed words" in outcome.out


@pytest.mark.parametrize(
    ("mission", "code", "message"),
    [
        ("lost.txt", 1, "Can't read the word list lost.txt"),
        (",", 2, "neither"),
        ("r2d2", 2, "'r2d2'"),
        ("a" * 101, 2, "100 letters"),
    ],
)
def test_a_bad_mission_is_refused(wordswipe, mission, code, message):
    outcome = wordswipe("solve", SEARCH, "--mission", mission)
    assert outcome.code == code
    assert message in outcome.err


def test_moves_are_listed_in_playing_order(wordswipe):
    out = wordswipe("solve", FALLING, "--game", "cascade", "--mission", "cat,dog").out
    assert re.findall(r"(?m)^ +(\d) +\d+ +(\w+)", out) == [("1", "dog"), ("2", "cat")]


def test_a_hint_gives_the_start_and_no_word(wordswipe):
    arguments = (FALLING, "--game", "cascade", "--mission", "cat,dog", "--hint")
    out = wordswipe("solve", *arguments).out
    assert "D at 0,2" in out
    assert "dog" not in out.lower()
    assert {key: value for key, value in solve(wordswipe, *arguments).items() if key != "board"} == {
        "hint": [0, 2]
    }
    assert wordswipe("solve", "XXX XXX", "--hint").code == 1


def test_the_page_never_replaces_an_input(wordswipe, tmp_path):
    (board := tmp_path / "board.txt").write_text("CAT\nDOG")
    assert wordswipe("solve", board, "--html", board).code == 2
    assert board.read_text() == "CAT\nDOG"


@pytest.mark.parametrize("options", [(), ("--game", "wordsearch")])
def test_the_list_beside_a_real_word_search_is_read(wordswipe, shared, options):
    solution = solve(wordswipe, shared / "screenshots/other-coolmathwordsearch-01.jpg", *options)
    assert solution["mission"] == BEACH.split()
    rows = solution["board"]["rows"]
    assert {"".join(rows[r][c] for r, c in word["path"]).lower() for word in solution["words"]} == set(
        BEACH.split()
    )


def test_every_move_on_a_real_falling_board_replays(wordswipe, shared):
    picture = shared / "screenshots/spelltower-01.png"
    solution = solve(wordswipe, picture, "--game", "cascade", "--adjacency", "king")
    columns = [
        "".join(face or "#" for face in column) for column in zip(*solution["board"]["rows"], strict=True)
    ]
    dictionary = load_word_list()
    assert len(solution["words"]) >= 10
    for move in solution["words"]:
        path = move["path"]
        assert "".join(columns[col][row] for row, col in path).lower() == move["word"]
        assert move["word"] in dictionary
        assert len(set(map(tuple, path))) == len(path)
        assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(path))
        for row, col in path:
            columns[col] = f"{columns[col][:row]} {columns[col][row + 1 :]}"
        columns = [
            "#".join(run.replace(" ", "").rjust(len(run)) for run in column.split("#")) for column in columns
        ]
        assert [[face.strip(" #") for face in row] for row in zip(*columns, strict=True)] == move["leaves"]
