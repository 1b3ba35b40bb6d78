"""The pace, the clock, the score and interruptions, on a static board."""

import logging
from itertools import pairwise

import pytest

from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from bot.play.config import Handicap
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.result import Ending, Outcome
from bot.play.storage.event_replay import compare_replay
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import DENSEST, FEW_WORDS

TWO_CAPTURES_S = 0.6


def test_every_word_is_entered_once_and_lands():
    simulated = SimulatedRound(build_plain_game(), poll_finger=True).play(game="boggle")
    assert simulated.list_texts() == set(simulated.game.rounds[0].solutions)
    assert set(simulated.game.verdicts) == {Verdict.ACCEPTED}
    assert (simulated.ending, simulated.summary.awarded) == (Ending.FINISHED, 109)


def test_dwell_shrinks_when_time_is_short_and_no_word_starts_too_late():
    game = build_plain_game(DENSEST, seconds=15)
    simulated = SimulatedRound(game, poll_finger=True).play(game="boggle")
    assert simulated.gestures[0].word.score == 11
    assert simulated.gestures[-1].dwell_ms < 25
    assert game.verdicts[Verdict.ACCEPTED] > 0.9 * len(game.gestures)
    assert (simulated.ending, game.stray_touches) == (Ending.TIME_UP, [])
    assert game.gestures[-1].ended_s > 13.5


def test_seconds_overrides_the_game_clock():
    simulated = SimulatedRound(build_plain_game(DENSEST)).play(seconds=3)
    assert 2.4 < simulated.gestures[-1].ended_s <= 3.05


@pytest.mark.parametrize("fps", [30, 15])
def test_dwell_grows_for_a_slow_game(fps):
    simulated = SimulatedRound(build_plain_game(), fps=fps, poll_finger=True).play()
    assert set(simulated.game.accepted) == set(simulated.game.rounds[0].solutions)
    assert simulated.gestures[-1].dwell_ms > 1000 / fps


def test_fixed_dwell_is_kept_even_when_it_loses_words():
    simulated = SimulatedRound(build_plain_game(seconds=10), poll_finger=True).play(
        dwell_ms=8, open_loop=True
    )
    assert {gesture.dwell_ms for gesture in simulated.gestures} == {8}
    assert simulated.game.score < 109 / 2


def test_dropped_word_is_retried_and_the_log_says_why(caplog):
    caplog.set_level(logging.DEBUG, "bot")
    simulated = SimulatedRound(build_plain_game(drop_share=0.15)).play(game="boggle")
    assert simulated.game.verdicts[Verdict.DROPPED] >= 3
    assert simulated.has_won_everything
    assert not simulated.list_texts(Outcome.REFUSED)
    assert "try 2, because the last try earned nothing, and may have been lost" in caplog.text


def test_wrong_profile_is_corrected():
    simulated = SimulatedRound(build_plain_game(DENSEST, seconds=12)).play(game="wordhunt")
    assert simulated.gestures[-1].dwell_ms < SAFE_DWELL_MS
    assert simulated.has_notice("Learned: points by length")
    assert {word.score for word in simulated.summary.words if len(word.text) == 8} == {11}


@pytest.mark.parametrize(("traits", "config"), [({"score_display": "none"}, {}), ({}, {"open_loop": True})])
def test_without_score_words_after_the_probe_use_the_safe_dwell(traits, config):
    simulated = SimulatedRound(build_plain_game(DENSEST, seconds=8, **traits)).play(**config)
    assert {gesture.dwell_ms for gesture in simulated.gestures[1:]} == {SAFE_DWELL_MS}
    assert set(simulated.game.verdicts) == {Verdict.ACCEPTED}
    assert simulated.has_notice("without checking that words land")


def test_score_that_counts_up_delays_no_late_gesture():
    gestures = (
        SimulatedRound(build_plain_game(DENSEST, count_up_s=1.5)).play(game="boggle", seconds=14).gestures
    )
    assert sum(later.started_s - earlier.ended_s for earlier, later in pairwise(gestures[-15:])) < 0.3


def test_score_that_is_still_counting_is_neither_reported_nor_awaited():
    simulated = SimulatedRound(build_plain_game(scoring="hundreds", points_per_s=60)).play(seconds=20)
    assert simulated.game.score > 2000
    assert simulated.summary.awarded is None
    assert simulated.now_s < 22.2


def test_round_ends_when_the_counter_is_full():
    simulated = SimulatedRound(build_plain_game(words=FEW_WORDS, counter="total")).play()
    assert (simulated.ending, set(simulated.game.accepted)) == (Ending.FINISHED, set(FEW_WORDS))
    assert len(simulated.summary.outcomes) < len(simulated.summary.words)


def test_words_are_judged_when_the_counter_omits_later_ones():
    game = build_plain_game(counter="plain")
    get_displayed = game.shown
    game.shown = lambda at_s: (get_displayed(at_s)[0], min(get_displayed(at_s)[1], 8))
    simulated = SimulatedRound(game).play()
    assert simulated.list_texts() == set(game.accepted)
    assert simulated.summary.awarded == game.score


@pytest.mark.parametrize("open_loop", [False, True])
@pytest.mark.parametrize("screen", [Screen.AD, Screen.OTHER_APP])
def test_play_stops_for_an_interruption_and_resumes(screen, open_loop):
    game = build_plain_game(interruptions=(Interruption(screen, 4.13, 3),))
    simulated = SimulatedRound(game).play(game="boggle", open_loop=open_loop)
    assert all(touch.at_s - 4.13 < TWO_CAPTURES_S for touch in game.stray_touches)
    assert simulated.has_won_everything
    assert game.verdicts[Verdict.REPEATED] <= 3


def test_advertisement_that_pauses_the_clock_is_waited_out():
    game = build_plain_game(seconds=23, interruptions=(Interruption(Screen.AD, 3, 25, pauses_clock=True),))
    assert SimulatedRound(game).play(game="boggle").has_won_everything


def test_results_screen_ends_a_round_without_a_clock():
    simulated = SimulatedRound(build_plain_game(DENSEST, seconds=4, show_clock=False)).play(seconds=20)
    assert (simulated.ending, simulated.summary.awarded) == (Ending.BOARD_GONE, simulated.game.score)
    assert simulated.now_s < 6


def test_dialog_after_the_last_listed_word_ends_the_round_at_once():
    game = build_plain_game(score_display="none", interruptions=(Interruption(Screen.DIALOG, 1.9, 99),))
    simulated = SimulatedRound(game).play(mission=["cats", "oxen"])
    assert (simulated.ending, sorted(game.accepted)) == (Ending.FINISHED, ["cats", "oxen"])
    assert simulated.now_s < 3.5


@pytest.mark.parametrize(
    "traits", [{"shifts": ((3, 0.6), (6, 1.3))}, {"banner_rows": 1.2, "lacks": ("coaxes", "oat")}], ids=str
)
def test_moving_board_is_played_whole(traits):
    simulated = SimulatedRound(build_plain_game(seconds=120, **traits)).play()
    assert simulated.list_texts() <= set(simulated.game.accepted) == set(simulated.game.rounds[0].solutions)


@pytest.mark.parametrize("traits", [{}, {"lag_s": 0.6}, {"count_up_s": 0.8}, {"min_length": 4}], ids=str)
def test_target_score_is_approached_from_below_while_scoring_is_unknown(traits):
    game = build_plain_game(DENSEST, scoring="hundreds", **traits)
    simulated = SimulatedRound(game).play(handicap=Handicap(target_score=1000))
    assert abs(game.score - 1000) <= (200 if "min_length" in traits else 0)
    assert min(gesture.dwell_ms for gesture in simulated.gestures) >= SAFE_DWELL_MS


@pytest.mark.parametrize("seed", range(6))
def test_any_game_replays_to_the_same_commands_and_verdicts(seed):
    used_tiles = ("stay", "stay", "replaced", "stay", "fall and refill", "stay")[seed]
    game = invented_game(seed, any_controls=True, notification_s=0, drop_share=0.1, used_tiles=used_tiles)
    simulated = SimulatedRound(game).play(seconds=12)
    assert simulated.list_texts() <= set(game.accepted)
    assert game.accepted
    assert compare_replay(simulated.log) == []
