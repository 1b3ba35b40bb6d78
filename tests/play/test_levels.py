"""Levels played on the mock through pixels and touch alone."""

import pytest

from bot.board.typed import parse_board
from bot.games.missions import Tool
from bot.games.rules import Choices
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import GameOptions
from bot.mock.games import build_game
from bot.planning.lookahead import plan_mission
from bot.play.result import Ending, Outcome
from tests.support.trials import Trial

pytestmark = pytest.mark.slow

SCREEN = (480, 960)


def play(game, name, **options):
    return Trial(game, size=SCREEN, video=None).play(choices=Choices(name), wait_s=5, **options)


def test_a_word_search_is_recognised_and_its_list_read():
    game = build_game("wordsearch", seed=2)
    trial = play(game, None)
    assert trial.result.game == "wordsearch"
    assert sorted(game.accepted) == sorted(game.levels[0].mission)
    assert len(game.gestures) == 12


def test_a_cascade_level_with_rocks_walls_and_bonuses_is_won(wordswipe, tmp_path):
    game = build_game("cascade", seed=2)
    assert game.board.walls
    assert any(tile.bonus for tile in game.board.tiles)
    result = play(game, "cascade", record=tmp_path).result
    assert game.outcome.startswith("The level is complete")
    assert Tool.DOUBLE in game.tools_used
    assert (result.ending, result.predicted, game.stray_touches) == (Ending.FINISHED, game.score, [])
    assert result.outcomes == dict.fromkeys(game.accepted, Outcome.LANDED)
    assert result.missing_texts == ()
    assert wordswipe("replay", tmp_path).code == 0


def test_level_that_runs_out_of_time_is_unfinished():
    game = build_game("cascade", seed=2)
    result = play(game, "cascade", seconds=4).result
    assert game.accepted
    assert set(result.missing_texts) == set(game.levels[0].mission) - set(game.accepted) != set()


def test_a_board_is_cleared_despite_lost_swipes_and_an_advertisement():
    options = GameOptions(drop_share=0.3, seed=1, interruptions=(Interruption(Screen.AD, at_s=3, seconds=7),))
    game = build_game("cascade-clear", seed=0, options=options)
    play(game, "cascade-clear")
    assert game.verdicts["dropped"]
    assert not any(tile.face for tile in game.levels[0].board.tiles)


def test_a_cell_is_destroyed_to_line_up_a_given_word():
    game = build_game("cascade", board=parse_board("DJKV XOGW FCAT"), mission=["dog", "cat"], words=())
    play(game, "cascade", mission=("dog", "cat"))
    assert Tool.DESTROY in game.tools_used
    assert game.accepted == ["dog", "cat"]


def test_with_no_list_dictionary_words_are_played_and_a_refused_one_is_passed_over(tmp_path):
    profile, words = tmp_path / "free.toml", tmp_path / "words.txt"
    profile.write_text('adjacency = "king"\n[gravity]\nrefill = false\n')
    words.write_text("zebra\ncat\ndog\n")
    game = build_game(
        str(profile), board=parse_board("ZEBR XXXA CATX DOGX"), mission=["cat", "dog"], words=()
    )
    result = play(game, str(profile), words=words).result
    assert sorted(game.accepted) == ["cat", "dog"]
    assert result.outcomes["zebra"] is Outcome.DROPPED


def test_a_level_begun_by_hand_is_finished():
    game = build_game("cascade-clear", seed=2)
    level = game.levels[0]
    level.judge(plan_mission(level.board, level.mission, game.rules).words[0].path)
    trial = play(game, "cascade-clear")
    assert game.outcome.startswith("The level is complete")
    assert trial.result.ending is Ending.FINISHED
    assert len(game.gestures) == len(level.mission) - 1
