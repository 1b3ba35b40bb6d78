import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.levels.cascade import Cascade, Status
from bot.games.levels.dealing import Level, make_level
from bot.games.missions import Tool
from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules
from bot.words.wordlists import common_words

CASCADE, CLEAR = (Rules(Catalogue().get(name)) for name in ("cascade", "cascade-clear"))
# DOG stands on CAT's last letter and on the X, so playing CAT first breaks it.
STACKED = "Q Q D O\nQ Q Q G\nC A T X"


def start(typed, mission, rules=CASCADE):
    return Cascade(Level(parse_board(typed), tuple(mission.split())), rules, random.Random(0))


def test_tiles_vanish_fall_and_are_refilled():
    game = start("D O G\nX Y Z\nC A T", "cat dog")
    assert game.play((6, 7, 8)) == 5
    assert game.board.faces[1:] == [list("DOG"), list("XYZ")]
    assert all(game.board.faces[0])
    assert game.play((3, 4, 5))
    assert game.status is Status.WON


@pytest.mark.parametrize("path", [(0, 1), (0, 4, 2), (0, 1, 0), (2, 1, 0), (3, 4, 5)])
def test_short_diagonal_doubled_unknown_and_walled_words_are_refused(path):
    board = replace(parse_board("CAT DAB"), walls=frozenset({(4, 5)}))
    game = Cascade(Level(board, ("cat",)), CASCADE, random.Random(0), {"ca", "cac", "dab"})
    assert game.play(path) is None
    assert game.board == game.level.board


def test_a_double_cell_and_the_double_tool_multiply():
    game = start("C:DW A T\nD O G", "cat dog")
    assert game.use(Tool.DOUBLE)
    assert not game.use(Tool.DOUBLE)
    assert [game.play((0, 1, 2)), game.play((3, 4, 5))] == [20, 5]


def test_the_board_is_renewed_when_no_mission_word_is_left_whole():
    game = start(STACKED, "cat dog")
    game.play((8, 9, 10))
    assert (game.renewals_left, game.status) == (0, Status.PLAYING)
    assert Finder(game.board, CASCADE.adjacency).find(game.board, ["dog"])


def test_without_refill_a_broken_level_is_lost():
    game = start("D . .\nC O .\nA X G\nT X X", "cat dog", CLEAR)
    game.play((3, 6, 9))
    assert game.status is Status.LOST


def test_tools_act_and_run_out():
    game = start(STACKED, "cat dog")
    assert game.use(Tool.HINT)
    assert game.hinted == 8
    assert game.use(Tool.DESTROY, 4)
    assert game.board.tiles[4].face == "Q"
    before = game.board
    assert game.use(Tool.RESHUFFLE)
    assert game.board != before
    assert Counter(game.board.tiles) == Counter(before.tiles)
    assert not game.use(Tool.RESHUFFLE)


@pytest.mark.parametrize("seed", range(4))
def test_levels_hold_their_missions(seed):
    level = make_level(CASCADE, common_words(), random.Random(seed))
    assert 1 <= len(level.mission) <= 10
    assert tuple(Finder(level.board, CASCADE.adjacency).find(level.board, level.mission)) == level.mission
    assert sum(tile.rock for tile in level.board.tiles) == 3
    assert not level.board.walls or len(level.board.regions(CASCADE.adjacency)) >= 2


@pytest.mark.parametrize("seed", range(4))
def test_a_level_to_clear_has_just_its_missions_letters(seed):
    level = make_level(CLEAR, common_words(), random.Random(seed))
    assert Counter(tile.face.lower() for tile in level.board.tiles) == Counter("".join(level.mission))
