"""What one round teaches the next."""

import pytest

import bot
from bot.games.catalogue import Catalogue
from bot.games.controls import Controls, Entry
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Interruption, Screen
from bot.play.inference.learned_parameters import LearnedParameters
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.storage.learned_state import LearnedStateStore
from tests.support.simulated_round import SERIAL, SimulatedRound, build_plain_game
from tests.support.trials import DENSEST, SPARSE

SAMPLE_WORDS = ["ast", "nest", "set", "sex", "taxen", "jet", "jets", "net", "cat", "eat", "sea"]


@pytest.fixture
def store():
    return LearnedStateStore(print)


@pytest.fixture(scope="module")
def rare_words():
    return {word.text for index, word in enumerate(bot.solve(SPARSE)) if word.is_doubtful and index % 4}


def list_stored_refusals(store):
    return {word for languages in store.load().refused.values() for word in languages["en"]}


def test_refused_words_are_stored_and_played_last(store, rare_words):
    SimulatedRound(build_plain_game(lacks=rare_words)).play(store, "boggle")
    stored = list_stored_refusals(store)
    assert stored <= rare_words
    assert len(stored) >= len(rare_words) / 2
    second = SimulatedRound(build_plain_game(lacks=rare_words)).play(store, "boggle")
    order = list(dict.fromkeys(gesture.word.text for gesture in second.gestures))
    assert set(order[-len(stored) :]) == stored
    assert set(second.game.accepted) == set(second.game.rounds[0].solutions)


def stop_accepting_words(simulated, attempt_count):
    if attempt_count == 8:
        simulated.game.referees[0].judge = lambda path: ("", Verdict.DROPPED, 0)


@pytest.mark.parametrize(
    ("traits", "after_word"), [({}, stop_accepting_words), ({"words": SAMPLE_WORDS[:8]}, None)]
)
def test_faulty_round_costs_the_next_nothing(store, traits, after_word):
    SimulatedRound(build_plain_game(counter="plain", **traits), after_word=after_word).play(
        store, words=SAMPLE_WORDS
    )
    assert len(list_stored_refusals(store)) >= 3
    second = SimulatedRound(build_plain_game()).play(store, min_length=3)
    assert second.game.score == 109
    assert list_stored_refusals(store).isdisjoint(second.game.accepted)


@pytest.mark.parametrize(
    ("setting", "game"),
    [
        ("min_length = 4", "boggle"),
        ("min_length = 4", None),
        ("controls = {pause_ms = 1300}", "boggle"),
        ('controls = {entry = "tap-twice"}', None),
    ],
)
def test_wrong_learned_profile_costs_nothing_and_is_corrected(store, setting, game):
    file = store.get_profile_file(game or "app")
    file.parent.mkdir()
    file.write_text(f'extends = "boggle"\n{setting}')
    assert SimulatedRound(build_plain_game(seconds=30)).play(store, game).game.score == 109
    corrected = Catalogue().get(str(file))
    assert (corrected.min_length, corrected.controls) == (3, Controls(Entry.SWIPE))


def test_stored_rules_are_checked_again(store):
    SimulatedRound(build_plain_game(scoring="hundreds", min_length=4)).play(store, seconds=15)
    second = SimulatedRound(build_plain_game(scoring="length", min_length=2)).play(store)
    assert second.list_texts() == set(second.game.accepted) == set(second.game.rounds[0].solutions)
    assert second.result.predicted == second.summary.awarded == second.game.score
    assert second.has_notice("words of 2 letters and more")


@pytest.mark.parametrize(
    ("traits", "fps"),
    [
        ({"drop_share": 0.3}, 60),
        ({"count_up_s": 1.5}, 60),
        ({"interruptions": (Interruption(Screen.DIALOG, 9, 2), Interruption(Screen.AD, 14, 2))}, 60),
        ({}, 25),
    ],
    ids=str,
)
def test_no_accepted_word_is_stored_as_refused(store, rare_words, traits, fps):
    simulated = SimulatedRound(build_plain_game(lacks=rare_words, **traits), fps, poll_finger=True).play(
        store
    )
    assert simulated.game.verdicts[Verdict.NOT_A_WORD] >= len(rare_words)
    assert list_stored_refusals(store) <= rare_words


def test_words_found_before_a_late_start_are_not_stored_as_refused(store):
    game = build_plain_game()
    for word in bot.solve(SPARSE)[::4]:
        game.referees[0].judge(word.path)
    game.shown = lambda at_s: (game.score, 0)
    assert SimulatedRound(game).play(store, "boggle").has_won_everything
    assert not list_stored_refusals(store)


def test_next_round_goes_straight_to_the_stored_dwell(store):
    first = SimulatedRound(build_plain_game(DENSEST, seconds=12)).play(store, "boggle")
    second = SimulatedRound(build_plain_game(DENSEST, seconds=8)).play(store, "boggle")
    stored_dwell_ms = first.summary.learned.dwell_ms
    assert {gesture.dwell_ms for gesture in second.gestures[1:]} == {SAFE_DWELL_MS, stored_dwell_ms}
    assert stored_dwell_ms < 25


def test_stored_dwell_that_is_too_slow_is_not_used(store):
    store.remember(SERIAL, "app", "en", LearnedParameters(dwell_ms=136))
    simulated = SimulatedRound(build_plain_game(DENSEST, seconds=12)).play(store)
    assert max(gesture.dwell_ms for gesture in simulated.gestures[1:]) == SAFE_DWELL_MS
    assert store.load().paces[SERIAL]["app"] <= SAFE_DWELL_MS
