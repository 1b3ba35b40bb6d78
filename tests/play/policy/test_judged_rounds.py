"""Rounds in which the rules and the word list are a specification of the game."""

import re

import pytest

import bot
from bot.mock.apps.own_rules import OwnReferee
from bot.play.config import Handicap
from bot.report.thresholds import Thresholds, failures_of
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import DENSEST

WORDS = [
    "plate",
    "pear",
    "tears",
    "stare",
    "liner",
    "singer",
    "pet",
    "lane",
    "late",
    "rate",
    "nest",
    "sister",
]


def list_failures(thresholds, game=None, profile="boggle", **config):
    game = game or build_plain_game(DENSEST, words=WORDS)
    simulated = SimulatedRound(game).play(game=profile, is_judged=True, **{"words": WORDS} | config)
    return failures_of(simulated.result, thresholds)


def test_game_with_every_word_passes():
    assert list_failures(Thresholds(1.0, none_refused=True)) == []


def test_word_limit_leaves_no_missed_word_unjudged():
    best = bot.solve(DENSEST, words=WORDS)[0].text
    game = build_plain_game(DENSEST, words=WORDS, lacks=[best])
    failures = list_failures(Thresholds(none_refused=True), game, None, handicap=Handicap(max_words=6))
    assert failures == [f"The game refused 1 word: {best}."]
    assert len(game.accepted) == 6


def test_game_is_held_to_the_minimum_length_of_the_profile():
    failures = list_failures(Thresholds(0.9), build_plain_game(min_length=4), words=None, seconds=25)
    assert failures == ["Awarded 71 of 109 points: 65.1%, below the 90% required."]


def test_other_scoring_than_the_profile_fails():
    first_failure = list_failures(Thresholds(0.9), profile="wordhunt")[0]
    assert re.match(
        r"The game paid 3 points for (singer|sister), where the profile gives 1,400\.", first_failure
    )


@pytest.mark.parametrize("points", [1, 7])
def test_one_mispaid_word_is_named(monkeypatch, points):
    get_points = OwnReferee._points
    monkeypatch.setattr(
        OwnReferee,
        "_points",
        lambda self, word, path: points if word == "liner" else get_points(self, word, path),
    )
    (failure,) = list_failures(Thresholds(0.5))
    assert re.fullmatch(f"The game paid {points} points? for liner, where the profile gives 2.", failure)


@pytest.mark.parametrize(
    "handicap", [Handicap(max_words=4), Handicap(target_score=7), Handicap(share=0.5)], ids=str
)
def test_share_under_a_handicap_is_of_the_words_that_were_to_be_played(handicap):
    assert list_failures(Thresholds(1.0), handicap=handicap) == []
    (failure,) = list_failures(Thresholds(1.0), handicap=handicap, seconds=0.3)
    assert "below the 100% required" in failure
