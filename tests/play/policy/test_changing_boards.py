"""Games whose used tiles are replaced or fall, of which the policy is told nothing."""

from itertools import pairwise
from statistics import median

import pytest

from bot.games.catalogue import Catalogue
from bot.games.controls import Entry
from bot.games.levels.used_tiles import UsedTiles, stated_by
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from bot.play.config import Handicap
from bot.play.result import Ending, Outcome
from bot.play.storage.learned_state import LearnedStateStore
from bot.words.wordlists import frequency_ranks
from tests.support.simulated_round import SimulatedRound

BEHAVIOURS = {
    "replaced": UsedTiles.REPLACED,
    "fall and refill": UsedTiles.FALL_AND_REFILL,
    "fall": UsedTiles.FALL,
}


def play(used_tiles, store=None, config=None, **traits):
    game = invented_game(1, plain=True, side=5, used_tiles=used_tiles, **traits)
    simulated = SimulatedRound(game).play(store, **{"seconds": 15} | (config or {}))
    missed = simulated.list_texts(Outcome.DROPPED) | simulated.list_texts(Outcome.REFUSED)
    assert simulated.list_texts() <= set(game.accepted)
    assert missed.isdisjoint(game.accepted)
    return simulated


@pytest.mark.parametrize("used_tiles", BEHAVIOURS)
def test_tile_behaviour_is_learned_and_stored(used_tiles):
    store = LearnedStateStore(print)
    simulated = play(used_tiles, store)
    assert len(simulated.game.accepted) >= (3 if used_tiles == "fall" else 8)
    assert len(simulated.list_texts()) >= len(simulated.game.accepted) / 2
    assert simulated.summary.awarded == simulated.game.score
    (file,) = store.list_profile_files(None)
    assert stated_by(Catalogue().get(str(file))) is BEHAVIOURS[used_tiles]


@pytest.mark.parametrize("entry", [Entry.SWIPE_SUBMIT, Entry.TAP_SUBMIT, Entry.TAP_TWICE])
def test_every_input_mode_works(entry):
    simulated = play("fall and refill", entry=entry)
    assert len(simulated.game.accepted) >= 5
    assert not [press for press in simulated.game.presses if press.astray]


def test_board_alone_shows_which_words_landed():
    simulated = play("fall and refill", score_display="none", word_list="share", word_share=0.6)
    assert min(len(simulated.list_texts(outcome)) for outcome in (Outcome.LANDED, Outcome.DROPPED)) >= 2


def test_refusal_costs_less_time_than_a_change():
    gestures = play("fall and refill", word_list="share", word_share=0.5, change_s=0.9).game.gestures
    pauses_s = {Verdict.ACCEPTED: [], Verdict.NOT_A_WORD: []}
    for gesture, following in pairwise(gestures):
        pauses_s[gesture.verdict].append(following.started_s - gesture.ended_s)
    assert median(pauses_s[Verdict.NOT_A_WORD]) < 1 < median(pauses_s[Verdict.ACCEPTED]) < 0.9 + 0.9


def test_input_lock_that_outlasts_the_change_is_learned():
    simulated = play("fall and refill", config={"seconds": 30}, lock_s=1.6, change_s=0.2)
    assert len(simulated.game.accepted) >= 11
    assert len(simulated.gestures) < 1.5 * len(simulated.game.accepted)


def test_common_words_go_first_once_rare_ones_are_refused():
    common_words = frozenset(frequency_ranks("en"))
    simulated = play("fall and refill", config={"seconds": 25}, words=common_words)
    assert 2 <= simulated.game.verdicts[Verdict.NOT_A_WORD] <= 3
    assert len(simulated.game.accepted) >= 12


def test_play_resumes_after_an_advertisement():
    simulated = play("replaced", interruptions=(Interruption(Screen.AD, at_s=4, seconds=6),))
    assert any(gesture.points and gesture.started_s > 10 for gesture in simulated.game.gestures)


def test_word_limit_holds():
    simulated = play("replaced", config={"handicap": Handicap(max_words=4)})
    assert (len(simulated.game.accepted), simulated.ending) == (4, Ending.HANDICAP)
