from dataclasses import replace
from itertools import product

import pytest

from bot.errors import NoReactionError, TouchError, UsageError
from bot.games.controls import Controls, Entry
from bot.mock.apps.timeline import Interruption, Screen
from bot.play.config import Handicap
from bot.play.result import Outcome
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import DENSEST, FEW_WORDS

FEEDBACK = {
    "highlight and score": {"echoes_word": False},
    "highlight only": {"echoes_word": False, "score_display": "none"},
    "echo only": {"lights_tiles": False, "score_display": "none"},
    "slow score only": {"lights_tiles": False, "echoes_word": False, "lag_s": 1.2},
}


def list_stray_presses(simulated):
    return [press for press in simulated.game.presses if press.astray]


# Submit is pressed after a swipe only if the game has shown the selection.
@pytest.mark.parametrize(
    ("entry", "feedback"),
    [case for case in product(Entry, FEEDBACK) if case != (Entry.SWIPE_SUBMIT, "slow score only")],
)
def test_detect_input_mode(entry, feedback):
    game = build_plain_game(entry=entry, scrolls=True, **FEEDBACK[feedback])
    simulated = SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS)
    assert simulated.context.input_mode.entry is entry
    assert simulated.list_texts() <= set(game.accepted)
    assert not list_stray_presses(simulated)


def test_swipe_is_preferred_where_taps_work_too():
    simulated = SimulatedRound(build_plain_game(taps_too=True, score_display="none")).play(words=FEW_WORDS)
    assert simulated.context.input_mode.entry is Entry.SWIPE
    assert not any(gesture.button for gesture in simulated.gestures)


@pytest.mark.parametrize("entry", [Entry.TAP_TWICE, Entry.TAP_SUBMIT])
def test_detect_input_mode_with_min_length_5(entry):
    simulated = SimulatedRound(build_plain_game(DENSEST, entry=entry, min_length=5)).play(seconds=15)
    assert simulated.context.input_mode.entry is entry
    assert len(simulated.game.accepted) > 3


def test_detect_input_mode_across_an_advertisement():
    game = build_plain_game(entry=Entry.TAP_SUBMIT, interruptions=(Interruption(Screen.AD, 1.3, 3),))
    SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS)


@pytest.mark.parametrize("at_s", [0.1, 0.25, 0.4])
def test_swipe_that_a_dialog_interrupts_is_repeated_before_any_tap(at_s):
    game = build_plain_game(interruptions=(Interruption(Screen.DIALOG, at_s, 1.5),))
    simulated = SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS)
    assert all(len(gesture.points) > 1 for gesture in simulated.gestures)


@pytest.mark.parametrize(
    "traits",
    [
        {"entry": Entry.TAP_SUBMIT, "keeps_refused": True},
        {"entry": Entry.TAP_SUBMIT, "keeps_refused": True, "clear_label": "Reset"},
        {"entry": Entry.TAP_TWICE, "keeps_refused": True},
        {"entry": Entry.TAP_TWICE, "keeps_refused": True, "clear_label": "Reset"},
    ],
    ids=str,
)
def test_residual_selection_costs_no_word(traits):
    missing_words = ("coat", "next", "taxes")
    game = build_plain_game(lacks=missing_words, seconds=90, **traits)
    SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS) - set(missing_words)


@pytest.mark.parametrize("entry", [Entry.TAP_SUBMIT, Entry.TAP_TWICE])
def test_input_lock_after_each_word_costs_no_word(entry):
    game = build_plain_game(entry=entry, lock_s=0.5, seconds=90, words=FEW_WORDS)
    SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS)


@pytest.mark.parametrize("entry", [Entry.TAP_SUBMIT, Entry.TAP_TWICE])
def test_reset_button_is_not_pressed_while_words_land(entry):
    game = build_plain_game(entry=entry, keeps_refused=True, clear_label="Reset")
    simulated = SimulatedRound(game).play(words=FEW_WORDS)
    assert set(game.accepted) == set(FEW_WORDS)
    assert not any(gesture.button == "clear" for gesture in simulated.gestures)


@pytest.mark.parametrize("score_display", ["labelled", "none"])
@pytest.mark.parametrize("entry", [Entry.SWIPE_SUBMIT, Entry.TAP_SUBMIT])
def test_selection_that_stays_without_known_button_fails_within_15_s(entry, score_display):
    game = build_plain_game(
        entry=entry, submit_label="Bingo", clear_label="Oops", score_display=score_display
    )
    simulated = SimulatedRound(game)
    with pytest.raises(TouchError, match=r"(?s)--submit.*'Bingo' at 247,4\d\d"):
        simulated.play()
    assert simulated.now_s < 14
    assert all(press.target == "tile" for press in game.presses)


def test_named_submit_button_is_used():
    game = build_plain_game(entry=Entry.TAP_SUBMIT, submit_label="Bingo")
    SimulatedRound(game).play(words=FEW_WORDS, controls=Controls(submit="Bingo"))
    assert set(game.accepted) == set(FEW_WORDS)


def test_missing_named_button_is_a_usage_error():
    with pytest.raises(UsageError, match="No 'Bingo' button"):
        SimulatedRound(build_plain_game()).play(controls=Controls(submit="Bingo"))


def test_next_touch_method_is_tried_when_nothing_registers():
    simulated = SimulatedRound(build_plain_game(), broken_method_count=2).play(words=FEW_WORDS)
    assert simulated.has_notice("Nothing registers through monkey: trying input")
    assert set(simulated.game.accepted) == set(FEW_WORDS)
    assert not simulated.list_texts(Outcome.REFUSED)


@pytest.mark.parametrize("traits", [{}, {"score_display": "none"}, {"entry": Entry.TAP_SUBMIT}], ids=str)
def test_inert_board_gets_at_most_30_touches(traits):
    simulated = SimulatedRound(build_plain_game(reacts=False, **traits))
    with pytest.raises(NoReactionError, match="Nothing registers"):
        simulated.play()
    assert len(simulated.gestures) <= 30
    assert simulated.now_s < 30


def test_open_loop_plays_an_inert_board():
    simulated = SimulatedRound(build_plain_game(reacts=False)).play(words=FEW_WORDS, open_loop=True)
    assert set(simulated.summary.outcomes) == set(FEW_WORDS)


@pytest.mark.parametrize("traits", [{}, {"used_tiles": "replaced"}, {"entry": Entry.TAP_SUBMIT}], ids=str)
def test_game_that_takes_nothing_fails_and_names_the_language(traits):
    with pytest.raises(TouchError, match="language 'en'"):
        SimulatedRound(build_plain_game(words=("zzz",), **traits)).play(seconds=15)


def test_refused_probe_that_stays_selected_is_not_taken_for_a_scrolling_page():
    game = build_plain_game(entry=Entry.SWIPE_SUBMIT, keeps_refused=True, lacks=("cats",))
    simulated = SimulatedRound(game).play(words=FEW_WORDS)
    assert game.gestures[0].text == "cats"
    assert simulated.context.input_mode.entry is Entry.SWIPE_SUBMIT


@pytest.mark.parametrize("config", [{"handicap": Handicap(max_words=1)}, {"seconds": 3}], ids=str)
def test_inert_board_fails_under_a_handicap_or_a_short_round(config):
    with pytest.raises(NoReactionError):
        SimulatedRound(build_plain_game(reacts=False)).play(**config)


def test_tap_game_is_detected_with_a_limit_of_one_word():
    game = build_plain_game(entry=Entry.TAP_SUBMIT)
    SimulatedRound(game).play(handicap=Handicap(max_words=1))
    assert len(game.accepted) == 1


def test_board_that_disappears_before_any_reaction_is_no_round():
    traits = {"reacts": False, "show_clock": False, "score_display": "none"}
    simulated = SimulatedRound(build_plain_game(interruptions=(Interruption(Screen.AD, 0.5, 99),), **traits))
    with pytest.raises(NoReactionError):
        simulated.play()
    assert simulated.now_s < 6


def test_probe_that_landed_unobserved_stays_in_the_timeline():
    def enable_highlights(simulated, attempt_count):
        if attempt_count == 1:
            simulated.game.traits = replace(simulated.game.traits, lights_tiles=True)

    game = build_plain_game(lights_tiles=False, echoes_word=False, score_display="none")
    simulated = SimulatedRound(game, after_word=enable_highlights).play(game="boggle", words=FEW_WORDS)
    assert [move.word.text for move in simulated.summary.moves] == [each.text for each in game.gestures]
