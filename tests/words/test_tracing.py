import pytest

from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.words import tracing
from bot.words.tracing import Trace, trace


@pytest.fixture
def rules():
    return Rules(Catalogue().get("boggle"))


def test_a_broken_trace_goes_as_far_as_it_can(rules):
    board = parse_board("CXX XXX CAT")
    assert trace("Catch", board, rules) == Trace("catch", 3, (6, 7, 8))


def test_half_a_tile_spells_nothing(rules):
    assert trace("iq", parse_board("I Qu/"), rules) == Trace("iq", 1, (0,))


def test_no_word_is_not_found(rules):
    assert not trace("", parse_board("abcd"), rules).found


def test_one_path_is_enough_when_all_score_alike(rules):
    assert trace("a" * 16, parse_board("a" * 16), rules).score == 11


def test_an_explosive_trace_is_refused(rules, monkeypatch):
    monkeypatch.setattr(tracing, "MAX_STEPS_FROM_ONE_TILE", 1000)
    with pytest.raises(BoardError, match="too many paths"):
        trace("a" * 9 + "b", parse_board("aaa.b aaa.. aaa.."), rules)


def test_a_word_that_needs_more_letters_than_the_board_has_is_not_searched_for_long(rules):
    assert trace("a" * 14 + "b", parse_board("a" * 36), rules).reached == 14


def test_the_best_path_is_sought_only_where_paths_differ():
    ruzzle = Rules(Catalogue().get("ruzzle"))
    assert trace("a" * 12, parse_board("a" * 36), ruzzle).score == 12 + 40
    assert trace("aa", parse_board("a a a a:dw/"), ruzzle).score == 4
    assert trace("aa", parse_board("a=1 a=1 a=1 a=3/"), ruzzle).score == 4
