"""Rounds on offset boards and wheels, against the mock."""

from functools import partial

import pytest

import bot
from bot.board.typed import parse_board
from bot.games.levels.used_tiles import UsedTiles
from bot.games.rules import Choices
from bot.mock.games import build_game, invented_game
from bot.testing import mock_game
from tests.support import trials
from tests.support.trials import game_on

pytestmark = pytest.mark.slow

Trial = partial(trials.Trial, video=None)

WORDS = ["education", "action", "note", "cat", "tide", "aide", "auto"]


def test_a_finger_on_a_wheel_crosses_no_third_tile(tmp_path):
    """The mock takes every tile that the finger passes over."""
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    trial = Trial(game_on(parse_board("wheel: EATODCIUN"), words=WORDS)).play(words=tmp_path / "words.txt")
    assert sorted(trial.game.accepted) == sorted(WORDS)


def test_a_listed_word_is_tried_on_each_of_its_paths():
    game = game_on(parse_board("CAXZ AT.K WZJK BQVM"), words=["tax"])
    trial = Trial(game).play(mission=("tax", "cat"))
    assert {each.path for each in game.gestures if each.text == "cat"} == {(0, 1, 5), (0, 4, 5)}
    assert trial.result.awarded == 1


def test_with_no_score_to_read_spare_time_goes_on_a_second_try():
    game = game_on(parse_board("wheel: EATODCIUN"), words=WORDS, show_score=False, drop_share=0.2, seed=1)
    Trial(game).play(choices=Choices("boggle"), mission=tuple(WORDS))
    assert len(game.gestures) >= 2 * len(WORDS)
    assert sorted(game.accepted) == sorted(WORDS)


def test_wordscapes_is_played_with_everyday_words_first():
    with mock_game("wheel: TEACIV", game="wordscapes") as game:
        bot.play_round(game.phone, game="wordscapes", seconds=30)
    assert game.accepted.index("ice") < game.accepted.index("civet")


@pytest.mark.parametrize("shape", ["odd-columns", "even-rows"])
def test_an_offset_board_is_won_whole_and_replayed(shape, tmp_path, wordswipe):
    trial = Trial(game_on(parse_board(f"{shape}: CATS OXEN WZJK BQVM"))).play(record=tmp_path)
    assert trial.won_everything
    assert wordswipe("replay", next(tmp_path.iterdir())).code == 0


def test_offset_tiles_that_fall_are_learned():
    board = parse_board("odd-columns: PERSA LATGO SINED TERSU MOLAT")
    trial = Trial(invented_game(1, plain=True, board=board, used_tiles="fall and refill", seconds=20)).play()
    assert UsedTiles.FALL_AND_REFILL in trial.result.learned
    assert trial.result.awarded == trial.game.score > 0
    assert len(trial.game.accepted) >= 8


def test_listed_words_run_along_a_hexagonal_boards_lines():
    board = parse_board("odd-rows: CXKDOG AXKBWP MTXWLB NSXKBP WFROGK")
    game = build_game("wordsearch", board=board, mission=["dog", "frog", "cat"])
    Trial(game).play(choices=Choices("wordsearch"), mission=("dog", "frog", "cat"))
    assert sorted(game.accepted) == ["cat", "dog", "frog"]
