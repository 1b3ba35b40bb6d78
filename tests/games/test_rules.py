import pytest

from bot.board.grid import Adjacency
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices, choose_rules

BOARD = parse_board("abcd")


def test_the_users_choices_win_over_what_was_recognised():
    choices = Choices("scramble", "fr", 5, Adjacency.ORTHOGONAL)
    rules = choose_rules(Catalogue(), choices, BOARD, game="ruzzle", language="de", notify=pytest.fail)
    assert (rules.profile.name, rules.language, rules.min_length(BOARD), rules.adjacency) == (
        "scramble", "fr", 5, "orthogonal",
    )  # fmt: skip


def test_what_was_recognised_fills_the_gaps():
    rules = choose_rules(Catalogue(), Choices(), BOARD, game="ruzzle", language="de", notify=pytest.fail)
    assert (rules.profile.name, rules.language, rules.min_length(BOARD)) == ("ruzzle", "de", 2)


@pytest.mark.parametrize("game", ["lexica", "lexica-letters"])
def test_lexicas_word_lengths_follow_its_modes_and_lists(game):
    boards = [parse_board("a" * side**2) for side in (4, 5, 6)]
    rules = choose_rules(Catalogue(), Choices(game), BOARD)
    assert (list(map(rules.min_length, boards)), rules.max_length) == ([3, 4, 5], 9)


@pytest.mark.parametrize("game", [None, "other"])
def test_an_unknown_game_is_played_as_boggle_and_says_so(game):
    messages = []
    rules = choose_rules(Catalogue(), Choices(), parse_board("a:dwbcd"), game=game, notify=messages.append)
    assert (rules.profile.name, rules.language) == ("boggle", "en")
    assert "Boggle's rules apply, which ignore bonuses" in messages[0]


@pytest.mark.parametrize(("board", "by_letters"), [("a=1b=3c=3d", True), ("a=1bcd", False)])
def test_printed_values_switch_the_scoring_and_keep_the_rest(tmp_path, board, by_letters):
    (tmp_path / "mine.toml").write_text('extends = "lexica"\nmin_length = 4')
    rules = choose_rules(Catalogue(), Choices(str(tmp_path / "mine.toml")), parse_board(board))
    assert (rules.profile.scoring.tile_values, rules.profile.min_length) == (by_letters, 4)
