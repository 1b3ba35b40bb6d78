import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.grid import Adjacency
from bot.board.tile import HOLE
from bot.errors import PuzzleError
from bot.games.puzzles.dice import roll_puzzle
from bot.games.puzzles.drafting import draw_words
from bot.games.puzzles.finder import Finder
from bot.games.puzzles.generator import Design, blank_frame, fill, generate, lay_out
from bot.words.wordlists import obscenities
from tests.support.puzzle_checks import CLASS_LISTS, faults, places


def assert_traceable(board, text, path, adjacency):
    """Checked by coordinates, with none of the product's tables of neighbours."""
    assert "".join(board.tiles[cell].face for cell in path).lower() == text
    assert len(set(path)) == len(path)
    places = [divmod(cell, board.cols) for cell in path]
    steps = {(to[0] - at[0], to[1] - at[1]) for at, to in pairwise(places)}
    assert all(max(abs(down), abs(right)) == 1 for down, right in steps)
    assert adjacency is not Adjacency.ORTHOGONAL or all(0 in step for step in steps)
    assert adjacency is not Adjacency.STRAIGHT or len(steps) <= 1


@st.composite
def designs(draw):
    frame = blank_frame(draw(st.integers(1, 8)), draw(st.integers(2, 8)))
    empty = draw(st.sets(st.integers(1, len(frame.tiles) - 1), max_size=5))
    frame = frame.with_tiles(dict.fromkeys(empty, HOLE))
    return Design(frame, draw(st.sampled_from(Adjacency)), draw(st.booleans()), draw(st.booleans()))


@settings(max_examples=150)
@given(designs(), st.lists(st.text("abcdeß", min_size=1, max_size=7), max_size=8), st.integers(0, 99))
def test_every_placed_word_is_traceable_under_its_rule(design, words, seed):
    rng = random.Random(seed)
    puzzle = fill(lay_out(words, design, rng, steps=5000), design, rng)
    for word in puzzle.words:
        assert_traceable(puzzle.board, word.text, word.path, design.adjacency)
        if design.adjacency is Adjacency.STRAIGHT and not design.backwards and len(word.path) > 1:
            (row, col), (to_row, to_col) = map(puzzle.board.position, word.path[:2])
            assert to_col > col or (to_col == col and to_row > row)
    assert [bool(tile.face) for tile in puzzle.board.tiles] == [bool(t.face) for t in design.frame.tiles]
    cells = [cell for word in puzzle.words for cell in word.path]
    assert design.overlap or len(set(cells)) == len(cells)


@pytest.mark.parametrize(
    ("words", "size", "adjacency", "overlap"),
    [
        ("stone plant river cloud beach", (5, 5), Adjacency.STRAIGHT, False),
        ("ball area lead lady", (4, 4), Adjacency.STRAIGHT, True),
        ("bit ice ten bat ace tee", (3, 5), Adjacency.STRAIGHT, True),
        ("comet planet asteroid nebula", (5, 5), Adjacency.ORTHOGONAL, False),
        ("characterisation", (4, 4), Adjacency.ORTHOGONAL, True),
        ("plaster singer liners tears plate retina", (4, 4), Adjacency.KING, True),
    ],
)
def test_words_that_only_just_fit_are_all_placed(words, size, adjacency, overlap):
    for seed in range(3):
        puzzle = generate(words.split(), Design(blank_frame(*size), adjacency, overlap), random.Random(seed))
        assert [word.text for word in puzzle.words] == words.split()
        for word in puzzle.words:
            assert_traceable(puzzle.board, word.text, word.path, adjacency)


def test_the_words_that_find_no_room_are_named():
    with pytest.raises(PuzzleError, match=r"1 of the 3 words: elephant\."):
        generate(["cat", "elephant", "dog"], Design(blank_frame(5, 5)), random.Random(0))


def test_fillers_follow_the_language():
    def faces(language):
        board = generate([], Design(blank_frame(40, 40), language=language), random.Random(0)).board
        return [tile.face for tile in board.tiles]

    assert "Ñ" in faces("es")
    assert faces("en").count("E") > 10 * faces("en").count("Z")


def test_drawn_words_suit_the_board():
    vocabulary = ["a", "ox", "cat", "lion", "tiger", "zebra", "elephant"]
    design = Design(blank_frame(5, 5))
    assert draw_words(vocabulary, design, 3, None, random.Random(0)) == ["lion", "tiger", "zebra"]
    with pytest.raises(PuzzleError, match="the list has 2 of a length"):
        draw_words(vocabulary, design, 3, 5, random.Random(0))


def test_fillers_spell_no_second_answer():
    puzzle = generate(["tea", "ten", "net"], Design(blank_frame(20, 20)), random.Random(0))
    found = Finder(puzzle.board, Adjacency.STRAIGHT).find(puzzle.board, ["tea"])
    assert found == {"tea": [puzzle.words[0].path]}


@pytest.mark.parametrize("words", CLASS_LISTS.values(), ids=CLASS_LISTS)
@pytest.mark.parametrize("side", [9, 15])
def test_a_class_puzzle_is_clean_and_has_one_answer_for_each_word(words, side):
    design = Design(blank_frame(side, side), obscenities=obscenities("en"))
    for seed in range(20):
        puzzle = generate(words, design, random.Random(seed))
        assert (faults(puzzle, design.obscenities), puzzle.flaws) == (set(), ())


def test_words_side_by_side_spell_no_obscenity_either():
    design = Design(blank_frame(1, 6), overlap=False, backwards=False, obscenities=frozenset({"tdo"}))
    for seed in range(10):
        assert generate(["cat", "dog"], design, random.Random(seed)).board.faces == [list("DOGCAT")]
    with pytest.raises(PuzzleError, match="spells an obscenity"):
        generate(["cat", "dog"], replace(design, obscenities=frozenset({"tdo", "acg"})), random.Random(0))


def test_what_the_user_listed_is_hidden_but_what_we_draw_is_harmless():
    design = Design(blank_frame(8, 8), obscenities=obscenities("en"))
    assert generate(["ass", "grape"], design, random.Random(0)).flaws == ()
    for seed in range(5):
        drawn = draw_words(["grape", "class", "melon", "stop", "pots"], design, 2, None, random.Random(seed))
        assert drawn in (["melon", "stop"], ["melon", "pots"])


def test_a_language_adds_its_obscenities_as_its_tiles_spell_them():
    assert {"scheisse", "shit"} <= obscenities("de")
    assert "scheisse" not in obscenities("en")
    assert {"scheiße", "merde"} <= obscenities("und")


@pytest.mark.parametrize("side", [5, 9])
def test_dice_are_rolled_again_until_they_are_clean(side):
    design = Design(blank_frame(side, side), obscenities=frozenset({"ee"}))
    assert not any(places(roll_puzzle(design, random.Random(seed)).board, "ee") for seed in range(20))


def test_a_winding_word_has_one_set_of_cells():
    words, design = ["tea", "rose", "note"], Design(blank_frame(8, 8), Adjacency.KING)
    for seed in range(5):
        found = Finder(design.frame, Adjacency.KING).find(
            generate(words, design, random.Random(seed)).board, words
        )
        assert [len(set(map(frozenset, found[word]))) for word in words] == [1, 1, 1]


def test_fillers_hide_the_letters_that_only_the_words_have():
    def faces(word):
        return [
            tile.face for tile in generate([word], Design(blank_frame(20, 20)), random.Random(0)).board.tiles
        ]

    assert faces("äpfel").count("Ä") > 1
    assert set("ЕАН") < set(faces("крот")) < set(map(chr, range(ord("А"), ord("а"))))
