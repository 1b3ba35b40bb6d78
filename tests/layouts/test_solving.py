"""Offset boards and wheels, from typed letters to printed answers."""

import json
import math
from collections import Counter
from itertools import pairwise, permutations
from random import Random

import pytest

import bot
from bot.board.grid import Board
from bot.board.json_format import board_from_json, board_to_json
from bot.board.shape import Shape
from bot.board.tile import Tile
from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.games.levels.gravity import fall
from bot.words.wordlists import common_words

OFFSET = [shape for shape in Shape if "-" in shape]


def centre(shape, row, col):
    """In half tiles, from the layout's name alone."""
    which, lines = shape.split("-") if "-" in shape else ("", "")
    is_shifted = (col if lines == "columns" else row) % 2 == (which == "odd")
    return 2 * col + (is_shifted and lines == "rows"), 2 * row + (is_shifted and lines == "columns")


def spelt_by_brute_force(board, adjacency, longest=4):
    places = {
        cell: centre(board.shape, *board.position(cell)) for cell, t in enumerate(board.tiles) if t.face
    }
    reach = 3 if board.shape is Shape.SQUARE else 2.5
    for length in range(1, longest + 1):
        for path in permutations(places, length):
            steps = [(places[b][0] - places[a][0], places[b][1] - places[a][1]) for a, b in pairwise(path)]
            touch = all(math.hypot(*step) < reach for step in steps)
            if (
                adjacency == "any"
                or board.shape is Shape.WHEEL
                or (touch and (adjacency == "king" or len(set(steps)) < 2))
            ):
                yield "".join(board.tiles[cell].face for cell in path).lower()


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize("seed", range(6))
def test_the_solver_agrees_with_brute_force(shape, seed):
    rng = Random(seed)
    rows, cols = (1, rng.randint(3, 9)) if shape is Shape.WHEEL else rng.choice([(3, 4), (4, 3), (2, 5)])
    board = Board(
        rows, cols, tuple(Tile(rng.choice([*"ABCDE", ""])) for _ in range(rows * cols)), shape=shape
    )
    words = {"".join(rng.choices("abcde", k=rng.randint(1, 4))) for _ in range(900)}
    for adjacency in ("king", "any") if shape is Shape.WHEEL else ("king", "straight", "any"):
        found = bot.solve(board, words=words, min_length=1, adjacency=adjacency)
        assert {word.text for word in found} == words.intersection(spelt_by_brute_force(board, adjacency))


@pytest.mark.parametrize(
    "arguments",
    [
        ("TEACIV", "--adjacency", "any"),
        ("t", "e", "a", "c", "i", "v", "--game", "wordscapes"),
        ("wheel:", "TEACIV"),
        ("Wheel: t,e,a,c,i,v",),
        ("TEA/CIV", "--adjacency", "ANY"),
    ],
)
def test_a_wheel_is_typed_as_its_letters(wordswipe, arguments):
    answer = json.loads(wordswipe("solve", *arguments, "--json").out)
    assert (answer["board"]["rows"], answer["board"]["layout"]) == ([list("TEACIV")], "wheel")
    assert answer["words"][0]["word"] == "active"


@pytest.mark.parametrize("letters", ["QUIT", "EDUCATION"])
def test_a_wheel_is_not_folded_into_a_square(letters):
    assert bot.solve(letters, adjacency="any", words=[letters])[0].path == tuple(range(len(letters)))


@pytest.mark.parametrize("letters", ["PERSA LATGO SINED TERSU CMHIB", "PERS LA?G SINE TERS", "TEACIV???"])
def test_any_adjacency_finds_each_word_that_letter_counts_allow(letters):
    words = common_words()
    stock = Counter(letters.lower())
    expected = {word for word in words if len(word) > 2 and (Counter(word) - stock).total() <= stock["?"]}
    assert {word.text for word in bot.solve(letters, adjacency="any", words=words)} == expected


def test_check_and_mission_trace_long_word_among_wildcards(wordswipe):
    board = "wheel: ?????? SSSS EEEE NNNN IIII LLTT"
    assert wordswipe("check", "senselessnesses", board).code == 0
    assert wordswipe("solve", board, "--mission", "senselessnessbox").code == 0
    assert wordswipe("check", "senselessnessboxcar", board).code == 1


def test_everyday_words_go_first_in_wordscapes():
    words = bot.solve("TEACIV", game="wordscapes", words=["vatic", "cat", "active"])
    assert [word.text for word in words] == ["active", "cat", "vatic"]


@pytest.mark.parametrize("shape", [*OFFSET, Shape.WHEEL])
def test_a_layout_survives_json(shape):
    board = parse_board(f"{shape}: ABC DEF GH.")
    assert board.shape is shape
    assert board_from_json(json.loads(json.dumps(board_to_json(board)))) == board


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"layout": "round"}, '"layout" must be one of'),
        ({"layout": []}, None),
        ({"layout": "wheel"}, "one row"),
    ],
)
def test_a_wrong_layout_is_named(fields, cause):
    data = {"rows": [["A", "B"], ["C", "D"]], **fields}
    if cause:
        with pytest.raises(BoardError, match=cause):
            board_from_json(data)
    else:
        assert board_from_json(data).shape is Shape.SQUARE


def test_boards_are_shown_in_their_shape():
    assert str(parse_board("odd-rows: ABC DEF")) == "A   B   C\n  D   E   F"
    assert str(parse_board("odd-columns: ABC DEF")) == "A     C\n   B\nD     F\n   E"
    assert str(parse_board("wheel: ABCD")) == "   A\nD     B\n\n   C"


def test_a_path_on_an_offset_board_is_told_by_where_its_tiles_are(wordswipe):
    assert "at 0,0 SE SE S," in wordswipe("check", "cats", "odd-columns: CAX XXT XXS").out


def test_tiles_fall_within_their_offset_column():
    assert fall(parse_board("odd-columns: AB CD EF"), {3}) == parse_board("odd-columns: A. CB EF")
