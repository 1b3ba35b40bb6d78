import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.json_format import board_from_json, board_to_json
from bot.board.typed import parse_board
from bot.errors import BoardError
from tests.board.boards import boards

ROWS = [["A", "B"], ["C", ""]]


def test_the_published_form():
    board = parse_board("T=1 Qu:DW=10; U/M=20 .")
    data = {"rows": [["T", "Qu"], ["U/M", ""]], "bonuses": {"0,1": "DW"}, "points": [[1, 10], [20, 0]]}
    assert board_to_json(board) == data
    assert board_from_json(data) == board


def test_rocks_and_walls_have_keys_of_their_own():
    assert board_to_json(parse_board("A:WR B:EX / C #")) == {
        "rows": ROWS,
        "bonuses": {"0,1": "EX"},
        "points": None,
        "rocks": [[1, 1]],
        "walls": [[[0, 0], [0, 1]]],
    }


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        ["ab", "c."],
        {"rows": [["a", " b "], ["c", None]], "bonuses": None, "points": None, "file": "a.png"},
        {"rows": ["A B", "C ."]},
        {"rows": "AB C."},
        {"board": {"rows": ROWS}, "total": 0, "words": []},
    ],
)
def test_looser_forms(data):
    assert board_from_json(data) == parse_board("AB C.")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (7, "not a board"),
        ({}, 'needs "rows"'),
        ({"rows": []}, "empty"),
        ({"rows": None, "error": "No board here."}, "No board here"),
        ({"rows": [["A", "B"], ["C"]]}, "Row 2 has 1 tile,"),
        ({"rows": [["A", 1]]}, "'1' is not a tile"),
        ({"rows": [["A", "-B-"]]}, "not a tile"),
        ({"rows": [["A"] * 101]}, "too large"),
        ({"rows": ROWS, "bonuses": {"2,0": "DW"}}, "not on this 2×2 board"),
        ({"rows": ROWS, "bonuses": {"-1,0": "DW"}}, "not on this 2×2 board"),
        ({"rows": ROWS, "bonuses": {"0,0": "XL"}}, "not a bonus"),
        ({"rows": ROWS, "bonuses": ["DW"]}, "must be an object"),
        ({"rows": ROWS, "points": [[1, 2]]}, "2 lists of 2 values"),
        ({"rows": ROWS, "points": [[1, 2], [True, 0]]}, "whole numbers"),
        ({"rows": ROWS, "points": [[1, 2], [float("nan"), 0]]}, "whole numbers"),
        ({"rows": ROWS, "rocks": [[0, 0]]}, "holds a letter"),
        ({"rows": ROWS, "walls": [[[0, 1], [1, 0]]]}, "share a side"),
    ],
)
def test_a_bad_board_is_told_why(data, message):
    with pytest.raises(BoardError, match=message):
        board_from_json(data)


@settings(max_examples=50)
@given(boards())
def test_every_board_survives_the_round_trip(board):
    assert board_from_json(json.loads(json.dumps(board_to_json(board)))) == board


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "A", "DW", "0,1", "#"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["0,1", "rows"]), inner),
    max_leaves=5,
)


@given(st.sampled_from(["rows", "bonuses", "points", "rocks", "walls", "board"]), anything)
def test_any_json_gives_a_sound_board_or_a_message(key, value):
    with suppress(BoardError):
        board = board_from_json({"rows": ROWS, key: value})
        assert board_from_json(board_to_json(board)) == board


@pytest.mark.parametrize(
    ("key", "expected_key"),
    [("Layout", "layout"), ("shape", "layout"), ("layuot", "layout"), (" layout", "layout"), ("GAME", "game"),
     ("gmae", "game"), ("bonus", "bonuses"), ("wall", "walls"), ("lang", "language"), ("point", "points")],
)  # fmt: skip
def test_near_miss_of_key_is_refused(key, expected_key):
    for data in {"rows": ROWS, key: "odd-rows"}, {"board": {"rows": ROWS, key: "odd-rows"}}:
        with pytest.raises(BoardError, match=f"'{key}' is not a key .* \"{expected_key}\""):
            board_from_json(data)


def test_unrelated_keys_are_ignored():
    extra_fields = dict.fromkeys(["name", "id", "notes", "words", "score", "frame", "rounds", "total"], 1)
    assert board_from_json({"rows": ROWS, **extra_fields}) == parse_board("AB C.")
