"""A round's moves and its use of time, against what the mock game recorded."""

from collections import Counter

import pytest

from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from bot.report.diagnosis import find_chief_cause
from tests.support.simulated_round import SimulatedRound, build_plain_game


@pytest.mark.parametrize("seed", range(4))
def test_moves_match_the_games_record_and_time_adds_up(seed):
    game = invented_game(seed, plain=True, drop_share=0.1, seconds=120)
    simulated = SimulatedRound(game).play()
    moves, usage = simulated.summary.moves, simulated.summary.time_usage
    assert sum(usage) == pytest.approx(simulated.context.state.now_s)
    assert min(usage.entering, usage.waiting, usage.retries) > 0 == usage.interruptions
    assert [move.started_s for move in moves] == sorted(move.started_s for move in moves)
    assert {move.word.text: move.try_number for move in moves} == Counter(move.word.text for move in moves)
    paid_texts = {move.word.text for move in moves if move.evidence.startswith("The score rose by")}
    assert set() < paid_texts <= set(game.accepted)


def test_each_move_has_the_board_that_it_was_made_on():
    game = invented_game(1, plain=True, side=5, used_tiles="fall and refill")
    summary = SimulatedRound(game).play(seconds=15).summary
    assert len({move.board for move in summary.moves}) >= 5
    for move in summary.moves:
        assert "".join(move.board.tiles[cell].face for cell in move.word.path).lower() == move.word.text
    assert summary.time_usage.interruptions == 0


def test_long_advertisement_is_the_chief_cause():
    game = invented_game(1, plain=True, side=5, seconds=24, interruptions=(Interruption(Screen.AD, 3, 20),))
    result = SimulatedRound(game).play().result
    assert result.time_usage.interruptions == pytest.approx(20, abs=1)
    assert "because the board was hidden for" in find_chief_cause(result)


def test_listed_words_that_were_not_found_are_missing():
    game = build_plain_game(lacks=["oat"])
    summary = SimulatedRound(game).play(mission=["cats", "oat", "oxen", "horse"]).summary
    assert summary.missing_texts == ("oat", "horse")
