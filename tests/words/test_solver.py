import json
from dataclasses import replace
from functools import cache
from itertools import permutations, product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from bot.board.grid import Adjacency
from bot.board.json_format import board_from_json
from bot.board.tile import Bonus, Tile
from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.words import solver
from bot.words.solver import solve
from bot.words.tracing import trace
from bot.words.trie import WordList
from bot.words.wordlists import load_word_list
from tests.board.boards import boards

# Every other string of up to five letters, so that prefixes both are and aren't words.
WORDS = ["".join(letters) for length in range(1, 6) for letters in product("aqu", repeat=length)][::2]


def rules(game="boggle", **overrides):
    return Rules(Catalogue().get(game), **overrides)


def texts(board, words, **overrides):
    return sorted(
        word.text for word in solve(parse_board(board), WordList(words.split()), rules(**overrides))
    )


def brute_force(board, adjacency):
    """Every (text, path) of up to five tiles, straight from the rules: no trie and no move graph."""
    paths = [(cell,) for cell, tile in enumerate(board.tiles) if tile.face]
    for path in paths:
        for down, right in product((-1, 0, 1), repeat=2) if len(path) < 5 else ():
            cell = board.step(path[-1], down, right)
            if cell is None or cell in path or (adjacency == "orthogonal" and down and right):
                continue
            if adjacency == "straight" and len(path) > 1 and board.step(path[-2], down, right) != path[-1]:
                continue
            if not board.tiles[cell].face.endswith("-") and not board.tiles[path[-1]].face.startswith("-"):
                paths.append((*path, cell))
    for path in paths:
        faces = (board.tiles[cell].face.lower().replace("á", "a").strip("-").split("/") for cell in path)
        for letters in product(*faces):
            yield "".join(letters), path


@settings(max_examples=150)
@given(
    boards(),
    st.sampled_from([Adjacency.KING, Adjacency.ORTHOGONAL, Adjacency.STRAIGHT]),
    st.sampled_from(["boggle", "scramble", "wordblitz", "wordament"]),
    st.integers(1, 3),
)
def test_the_solver_and_the_tracer_agree_with_brute_force(board, adjacency, game, shortest):
    chosen = rules(game, min_length_override=shortest, adjacency_override=adjacency)
    score, listed = chosen.scorer(board).score, set(WORDS)
    paths = {}
    for text, path in brute_force(board, adjacency):
        if text in listed and len(text) >= shortest:
            paths.setdefault(text, set()).add(path)
    best = {text: max((score(text, path), -len(path)) for path in paths[text]) for text in paths}

    found = solve(board, WordList(WORDS), chosen)

    assert {word.text: (word.score, -len(word.path)) for word in found} == best
    assert [word.score for word in found] == sorted((points for points, _ in best.values()), reverse=True)
    assert all(word.path in paths[word.text] and word.score == score(word.text, word.path) for word in found)
    for word in found[:3]:
        assert trace(word.text, board, chosen).score == word.score


@settings(max_examples=60)
@given(boards())
def test_best_scores_agree_with_word_blitzs_rule_worked_out_afresh(board):
    """The test above trusts the scorer. This one doesn't, so each tile prints a base value."""
    board = board.with_tiles(
        {cell: replace(tile, points=tile.points or 1) for cell, tile in enumerate(board.tiles)}
    )
    blitz = Catalogue().get("wordblitz")
    chosen = Rules(structs.replace(blitz, scoring=structs.replace(blitz.scoring, printed_values="base")))
    best, listed = {}, set(WORDS)
    for text, path in brute_force(board, Adjacency.KING):
        if text in listed and len(text) >= 2:
            tiles = [board.tiles[cell] for cell in path]
            total = sum(tile.points * {"DL": 2, "TL": 3, "QL": 4}.get(tile.bonus, 1) for tile in tiles)
            total *= prod({"DW": 2, "TW": 3, "QW": 4}.get(tile.bonus, 1) for tile in tiles)
            best[text] = max(best.get(text, 0), total + {2: 3, 3: 4, 4: 6, 5: 9}[len(text)])

    assert {word.text: word.score for word in solve(board, WordList(WORDS), chosen)} == best


def compute_best_scores_in_any_order(board, score, listed):
    """Return the best (score, -tile count) by word, over every permutation of up to four tiles."""
    best = {}
    cells = [cell for cell, tile in enumerate(board.tiles) if tile.face]
    for path in (path for length in range(1, 5) for path in permutations(cells, length)):
        faces = [board.tiles[cell].face.lower().replace("á", "a").replace("?", "a/q/u") for cell in path]
        if any(face.endswith("-") for face in faces[1:]) or any(face.startswith("-") for face in faces[:-1]):
            continue
        for text in listed.intersection(map("".join, product(*(f.strip("-").split("/") for f in faces)))):
            best[text] = max(best.get(text, (-1, 0)), (score(text, path), -len(path)))
    return best


@settings(max_examples=120)
@given(
    boards(),
    st.lists(st.builds(Tile, st.just("?"), st.none() | st.sampled_from(Bonus)), max_size=2),
    st.sampled_from(["boggle", "scramble", "wordblitz", "wordament"]),
)
def test_any_adjacency_matches_all_permutations(board, wildcards, game):
    tiles = (*board.tiles[:5], *wildcards)
    board = replace(board, rows=1, cols=len(tiles), tiles=tiles, walls=frozenset())
    chosen = rules(game, min_length_override=1, adjacency_override=Adjacency.ANY)
    listed = {word for word in WORDS if len(word) < 5}
    score = chosen.scorer(board).score
    expected = compute_best_scores_in_any_order(board, score, listed)

    found = solve(board, WordList(listed), chosen)

    assert {word.text: (word.score, -len(word.path)) for word in found} == expected
    assert all(len(set(word.path)) == len(word.path) for word in found)
    assert all(trace(word.text, board, chosen).score == word.score for word in found)


def test_published_cases(shared):
    word_list = cache(lambda name: load_word_list(path=shared / "solver" / name))
    cases = [json.loads(line) for line in (shared / "solver/cases.jsonl").read_text("utf-8").splitlines()]
    assert len(cases) >= 35
    for case in cases:
        chosen = rules(
            min_length_override=case["min_length"], adjacency_override=Adjacency(case["adjacency"])
        )
        found = solve(board_from_json(case), word_list(case["words"]), chosen)
        assert case["score"] in (None, sum(word.score for word in found)), case["id"]
        assert case["count"] in (None, len(found)), case["id"]


def test_the_best_path_is_kept():
    [word] = solve(parse_board("CAT / ..T:TW"), WordList(["cat"]), rules("ruzzle"))
    assert (word.score, word.path) == (18, (0, 1, 5))


def test_words_do_not_cross_between_regions():
    assert texts("CAT.DOG/", "cat dog catdog tdo") == ["cat", "dog"]


def test_straight_words_run_in_all_eight_directions_and_never_turn():
    assert texts("ABC DEF GHI", "abc cba aei gec ifc abf", adjacency_override=Adjacency.STRAIGHT) == [
        "abc", "aei", "cba", "gec", "ifc",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("language", "expected"), [("en", ["bar"]), ("de", ["baer"]), ("sv", ["bär"]), ("und", ["bär"])]
)
def test_faces_fold_as_the_language_does(language, expected):
    assert texts("BÄR/", "bar baer bär", language=language) == expected


def test_big_boggle_needs_four_letters():
    assert texts("CATSX" + "X" * 20, "cat cats") == ["cats"]


def test_the_longest_length_is_honoured():
    limited = Rules(structs.replace(Catalogue().get("boggle"), max_length=4))
    found = solve(parse_board("CAT[ER]/"), WordList(["cat", "cater"]), limited)
    assert [word.text for word in found] == ["cat"]


def test_among_equal_scores_the_likelier_word_comes_first():
    found = solve(parse_board("perslatgsineters"), load_word_list(), rules())
    likelihoods = [word.likelihood for word in found if word.score == 11]
    assert likelihoods == sorted(likelihoods, reverse=True)
    assert likelihoods[0] > likelihoods[-1]


def test_an_explosive_board_is_refused():
    with pytest.raises(BoardError, match="too many paths"):
        solve(parse_board("a" * 900), WordList("a" * length for length in range(1, 200)), rules())


def test_many_small_explosions_add_up_to_a_refusal(monkeypatch):
    monkeypatch.setattr(solver, "MAX_STEPS", 10_000)
    with pytest.raises(BoardError, match="too many paths"):
        solve(parse_board("a" * 900), WordList(["aaa"]), rules())
