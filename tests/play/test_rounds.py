"""Whole rounds through pixels and touch. `policy/` has the cases that need neither."""

import gc
import logging
from itertools import pairwise

import pytest

import bot
from bot.board.word import Word
from bot.errors import NoBoardError, NoReactionError, TouchError
from bot.games.controls import Entry
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from bot.play.policy.context import RoundContext
from bot.play.result import Ending, Outcome
from bot.play.storage.learned_state import LearnedStateStore
from bot.vision.hud.reader import HudReader
from bot.words.trie import Node
from tests.support.simulated_round import build_plain_game
from tests.support.trials import DENSEST, FEW_WORDS, SPARSE, Trial, game_on, game_on_screenshot, labels

pytestmark = pytest.mark.slow

TWO_CAPTURES_S = 0.6


def list_landed(trial):
    return {word.text for word in trial.result.words_that(Outcome.LANDED)}


@pytest.mark.parametrize(
    "phone", [{"api": 23}, {"api": 30, "override_size": (300, 600)}, {"rotation": 1}], ids=str
)
def test_every_word_is_entered_once(phone):
    trial = Trial(game_on(), poll_finger=True, **phone).play(words=FEW_WORDS)
    assert list_landed(trial) == set(trial.game.accepted) == set(FEW_WORDS)
    assert set(trial.game.verdicts) == {Verdict.ACCEPTED}
    assert (trial.result.ending, trial.result.awarded) == (Ending.FINISHED, trial.game.score)
    assert trial.left_clean


def test_learned_rules_are_reported_and_can_be_installed(wordswipe):
    store = LearnedStateStore(print)
    trial = Trial(build_plain_game(scoring="hundreds", min_length=4, counter="plain"), video=None).play(store)
    assert list_landed(trial) == set(trial.game.accepted) == set(trial.game.rounds[0].solutions)
    assert trial.said("words of 4 letters and more")
    (file,) = store.list_profile_files(None)
    assert trial.said(f"games --install {file}")
    assert wordswipe("games", "--install", file).code == 0
    assert sum(word.score for word in bot.solve(SPARSE, game=file.stem)) == trial.game.score


@pytest.mark.parametrize(
    "traits",
    [
        {"entry": Entry.TAP_SUBMIT, "scrolls": True, "greys_buttons": True, "score_display": "none"},
        {"entry": Entry.TAP_SUBMIT, "lights_tiles": False, "score_display": "none", "submit_label": "✓"},
        {"entry": Entry.TAP_SUBMIT, "instructions": True, "show_clock": False},
        {"entry": Entry.SWIPE_SUBMIT, "submit_label": "Valider", "lists_words": True},
        {
            "show_score": False,
            "counter": "left",
            "score_display": "bare",
            "lights_tiles": False,
            "echoes_word": False,
        },
    ],
    ids=str,
)
def test_input_mode_is_detected_and_nothing_else_is_pressed(traits):
    trial = Trial(build_plain_game(words=FEW_WORDS, **traits), video=None).play(words=FEW_WORDS, seconds=16)
    assert trial.result.entry is traits.get("entry", Entry.SWIPE)
    assert set(trial.game.accepted) == set(FEW_WORDS) >= list_landed(trial)
    assert not [press for press in trial.game.presses if press.astray]


def test_unknown_submit_button_is_listed_with_its_position():
    game = build_plain_game(entry=Entry.SWIPE_SUBMIT, submit_label="Bingo", has_clear=False)
    trial = Trial(game, video=None)
    with pytest.raises(TouchError, match=r"first:\n  'Bingo' at 24\d,4\d\d"):
        trial.play()
    assert trial.result.seconds < 15
    assert all(gesture.button is None for gesture in trial.result.gestures)


def test_inert_board_without_a_running_game_is_no_round():
    trial = Trial(build_plain_game(reacts=False, show_clock=False, score_display="none"), video=None)
    with pytest.raises(NoReactionError):
        trial.play(wait_s=30)
    assert not trial.results
    assert trial.said("does not react to touches. Waiting")
    assert len(trial.game.presses) <= 30


def test_hidden_row_is_played_once_uncovered():
    trial = Trial(build_plain_game(notification_s=4, shifts=((8, 1.3),)), video=None).play(words=FEW_WORDS)
    assert trial.said("More of the board")
    assert set(trial.game.accepted) == set(FEW_WORDS) >= list_landed(trial)
    assert trial.result.reading.board.faces == SPARSE.faces


@pytest.mark.parametrize("used_tiles", ["replaced", "fall and refill"])
def test_changing_board_is_followed_and_its_recording_replays(wordswipe, tmp_path, used_tiles):
    game = invented_game(1, plain=True, side=5, used_tiles=used_tiles)
    trial = Trial(game, video=None).play(seconds=9, record=tmp_path)
    assert len(game.accepted) >= 5
    assert list_landed(trial) <= set(game.accepted)
    assert trial.result.awarded == game.score
    assert wordswipe("replay", tmp_path).code == 0


def test_play_starts_and_stops_with_the_board_on_video():
    screens = (Screen.AD, Screen.DIALOG, Screen.OTHER_APP)
    breaks = tuple(Interruption(screen, 6 + 1.57 * index, 0.7) for index, screen in enumerate(screens))
    game = game_on(lobby_s=2, opening_s=0.5, interruptions=breaks)
    trial = Trial(game, capture_ms=800, poll_finger=True).play(seconds=8)
    hidden_times_s = [end_s for _, end_s in game.board_spans]
    assert 0 < game.gestures[0].started_s - 2.5 < 1.2
    assert all(any(0 <= touch.at_s - at_s < 0.15 for at_s in hidden_times_s) for touch in game.stray_touches)
    assert game.gestures[-1].started_s > breaks[-1].at_s
    assert trial.left_clean


@pytest.mark.parametrize("screen", [Screen.DIALOG, Screen.ROTATED])
def test_play_resumes_after_an_interruption_on_captures(screen):
    breaks = (Interruption(Screen.DIALOG, 0, 1), Interruption(screen, 5, 2))
    trial = Trial(game_on(interruptions=breaks), video=None).play(words=FEW_WORDS)
    assert all(5 < touch.at_s < 5 + TWO_CAPTURES_S for touch in trial.game.stray_touches)
    assert trial.won_everything


def test_slow_search_for_the_score_delays_no_gesture(monkeypatch):
    trial, read = Trial(game_on(DENSEST), video=None), HudReader.read
    monkeypatch.setattr(HudReader, "read", lambda *arguments: trial.clock.sleep(1.5) or read(*arguments))
    _, *gestures = trial.play(seconds=5, open_loop=True).result.gestures
    assert max(later.started_s - earlier.ended_s for earlier, later in pairwise(gestures)) < 0.1


def test_dry_run_touches_nothing():
    trial = Trial(game_on()).play(dry_run=True)
    assert trial.result.words
    assert not trial.game.presses


def test_round_leaves_nothing_in_memory_but_its_result(caplog):
    def list_live_objects():
        return [each for each in gc.get_objects() if type(each) in (RoundContext, Word, Node)]

    caplog.set_level(logging.WARNING)
    trial = Trial(build_plain_game(seconds=3), video=None)
    gc.collect()
    gc.disable()
    try:
        before = list_live_objects()
        trial.play().results.clear()
        assert not set(map(id, list_live_objects())) - set(map(id, before))
    finally:
        gc.enable()


def test_real_decoys_of_known_games_are_not_touched(shared):
    names = [
        name
        for name, label in labels(shared).items()
        if label["tier"] == "decoy" and label["game"] != "other"
    ]
    assert names
    for name in names:
        trial = Trial(game_on_screenshot(shared, name), size=(1080, 1920), video=None)
        with pytest.raises(NoBoardError, match="No playable board"):
            trial.play(wait_s=2)
        assert trial.said("Waiting for a board"), name
        assert not trial.game.presses, name
