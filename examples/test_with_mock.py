"""Plays a round against the mock phone with the public API alone. Run it with pytest."""

import bot
from bot.testing import mock_game

BOARD = "CATS OXEN WZJK BQVM"


def test_the_bot_plays_every_word():
    with mock_game(BOARD, seconds=60) as game:
        result = bot.play_round(game.phone)

    assert result.reading.board.faces[0] == ["C", "A", "T", "S"]
    assert sorted(game.accepted) == sorted(word.text for word in bot.solve(BOARD))
    assert game.score == result.awarded == result.possible
