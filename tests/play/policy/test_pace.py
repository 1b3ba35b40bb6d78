"""The dwell and the pause that rounds arrive at."""

import random

import pytest

import bot
from bot.mock.games import invented_game
from bot.play.inference.pace import SAFE
from bot.words.wordlists import common_words
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import DENSEST, FEW_WORDS


def play(fps=60, traits=(), **config):
    return SimulatedRound(build_plain_game(**dict(traits)), fps, poll_finger=True).play(
        game="boggle", **config
    )


def test_pace_stays_safe_with_time_to_spare():
    assert {gesture.dwell_ms for gesture in play(words=FEW_WORDS).gestures[1:]} == {SAFE.dwell_ms}


def test_pace_stays_safe_without_evidence():
    simulated = play(traits={"board": DENSEST, "seconds": 8, "score_display": "none"})
    assert simulated.context.pace.timing == SAFE


def test_pace_is_not_hurried_while_a_counting_score_hides_each_result():
    simulated = play(traits={"board": DENSEST, "seconds": 15, "scoring": "hundreds", "count_up_s": 1.5})
    assert min(gesture.dwell_ms for gesture in simulated.gestures[-20:]) == SAFE.dwell_ms


def test_refusals_do_not_slow_the_pace():
    simulated = play(traits={"word_list": "share", "word_share": 0.7, "counter": "plain"})
    assert simulated.context.pace.timing == SAFE


@pytest.mark.parametrize(("fps", "min_dwell_ms"), [(20, 52), (12, 105)])
def test_dwell_grows_to_one_frame_of_a_slow_game(fps, min_dwell_ms):
    simulated = play(fps, words=FEW_WORDS)
    assert simulated.context.pace.timing.dwell_ms >= min_dwell_ms
    assert set(simulated.game.accepted) >= set(FEW_WORDS)


def test_input_lock_is_met_with_a_pause():
    simulated = play(traits={"board": DENSEST, "lock_s": 0.45, "seconds": 20})
    assert simulated.context.pace.timing.pause_s == 0.5


def test_given_dwell_is_kept():
    assert {gesture.dwell_ms for gesture in play(20, words=FEW_WORDS, dwell_ms=25).gestures} == {25}


def test_refused_first_word_does_not_use_up_the_time_to_calibrate():
    game = invented_game(90, seconds=20, used_tiles="stay", notification_s=0)
    simulated = SimulatedRound(game).play()
    assert simulated.context.attempts[0].word.text not in game.accepted
    assert len(simulated.list_texts()) > len(game.accepted) / 2


@pytest.mark.parametrize("seed", range(3))
def test_tiny_word_list_is_not_mistaken_for_lost_gestures(seed):
    common_texts = sorted({word.text for word in bot.solve(DENSEST)} & set(common_words()))
    answers = random.Random(seed).sample(common_texts, 10)
    game = build_plain_game(DENSEST, words=answers, counter="plain", score_display="none", seconds=30)
    attempts = SimulatedRound(game).play().context.attempts
    assert max(attempt.timing for attempt in attempts[20:]) <= SAFE  # The first ones include probes.
