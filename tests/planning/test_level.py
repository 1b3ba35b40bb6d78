import pytest

from bot.board.typed import parse_board
from bot.board.word import Word
from bot.errors import UsageError
from bot.games.levels.cascade import Status
from bot.games.levels.gravity import after
from bot.games.missions import Tool
from bot.planning.falling import next_steps
from bot.planning.free_play import free_words
from bot.planning.lookahead import plan_mission
from bot.planning.steps import ToolUse
from bot.words.trie import WordList
from bot.words.wordlists import common_words
from tests.games.levels.test_cascade import CASCADE, CLEAR, STACKED
from tests.support.levels import first_found, play_level


def texts(steps):
    return [step.text if isinstance(step, Word) else step.tool for step in steps]


def test_a_word_is_played_before_the_one_that_would_break_it():
    assert texts(plan_mission(parse_board(STACKED), ["cat", "dog"], CASCADE).steps) == ["dog", "cat"]


def test_a_blast_is_foreseen():
    board = parse_board("Z A:EX P\nD O G")
    assert texts(plan_mission(board, ["zap", "dog"], CASCADE).steps) == ["dog", "zap"]


def test_a_word_that_lines_up_only_after_a_fall_is_reached():
    board = parse_board("D . .\nC . .\nA . .\nT O G")
    assert texts(plan_mission(board, ["dog", "cat"], CASCADE).steps) == ["cat", "dog"]


def test_a_cell_is_destroyed_where_that_finishes_the_level():
    board = parse_board("D . .\nX O G")
    assert next_steps(board, ["dog"], {Tool.DESTROY: 1, Tool.RESHUFFLE: 1}, CASCADE) == [
        ToolUse(Tool.DESTROY, 3)
    ]


def test_tiles_are_reshuffled_only_when_stuck():
    uses = {Tool.RESHUFFLE: 1, Tool.HINT: 3}
    assert texts(next_steps(parse_board("O D G\nX X X"), ["dog"], uses, CASCADE)) == [Tool.RESHUFFLE]
    assert texts(next_steps(parse_board("D O G\nX X X"), ["dog"], uses, CASCADE)) == ["dog"]


def test_the_double_is_kept_for_the_best_word():
    board, uses = parse_board("Z . .\nA . .\nT . .\nE . .\nA P S"), {Tool.DOUBLE: 1}
    first = next_steps(board, ["zap", "tea"], uses, CASCADE)
    assert texts(first) == ["tea"]
    assert texts(next_steps(after(board, first[0]), ["zap"], uses, CASCADE)) == [Tool.DOUBLE, "zap"]


def test_with_no_mission_clearing_the_board_comes_before_points():
    words = WordList(["cat", "dog", "coat"])
    assert sorted(texts(free_words(parse_board("C A T\nD O G"), words, CLEAR))) == ["cat", "dog"]


@pytest.mark.parametrize(("rules", "levels"), [(CASCADE, 3), (CLEAR, 12)], ids=["refill", "clear"])
def test_the_planner_wins_levels_that_the_first_word_found_loses(rules, levels):
    def wins(player):
        games = [play_level(player, rules, common_words(), seed) for seed in range(levels)]
        return sum(game.status is Status.WON for game in games)

    assert wins(first_found) < wins(next_steps) == levels


def test_a_mission_past_the_limit_is_refused():
    with pytest.raises(UsageError, match="at most 50 words"):
        plan_mission(parse_board(STACKED), ["cat"] * 51, CASCADE)
