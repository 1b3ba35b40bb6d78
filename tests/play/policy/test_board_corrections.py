import pytest

from bot.games.controls import Entry
from bot.mock.apps.timeline import Interruption, Screen
from bot.play.result import Outcome
from tests.support.simulated_round import SimulatedRound, build_plain_game
from tests.support.trials import FEW_WORDS, SPARSE

A_CELL = 1
WORDS_WITH_A = {word for word in FEW_WORDS if "a" in word}


def list_played_texts(simulated):
    return list(dict.fromkeys(gesture.word.text for gesture in simulated.gestures if gesture.word))


@pytest.mark.parametrize("entry", [Entry.SWIPE, Entry.TAP_SUBMIT])
@pytest.mark.parametrize("likely_faces", [("H", "A"), ("H",)])
def test_uncertain_letter_is_settled_by_the_echo(entry, likely_faces):
    simulated = SimulatedRound(build_plain_game(entry=entry), misread={A_CELL: likely_faces})
    simulated.play(words=[*FEW_WORDS, "the"])
    assert simulated.context.state.tracking.snapshot.board == SPARSE
    assert simulated.list_texts() == set(simulated.summary.outcomes) == set(FEW_WORDS)


def test_without_echo_uncertain_words_go_last_under_each_likely_letter():
    game = build_plain_game(echoes_word=False)
    simulated = SimulatedRound(game, misread={A_CELL: ("H", "A")}).play(words=[*FEW_WORDS, "the"])
    uncertain_texts = WORDS_WITH_A | {"the"}
    assert set(list_played_texts(simulated)[-len(uncertain_texts) :]) == uncertain_texts
    assert set(game.accepted) == {*FEW_WORDS, "tae"}
    assert simulated.summary.outcomes["the"] is not Outcome.LANDED  # Its tiles were paid for TAE.


@pytest.mark.parametrize("entry", [Entry.SWIPE, Entry.TAP_SUBMIT])
def test_row_that_never_highlights_is_removed(entry):
    game = build_plain_game(SPARSE.from_faces(["WZJK", "CATS", "OXEN"]), entry=entry, seconds=120)
    simulated = SimulatedRound(game, extra_row="RIDE").play()
    assert simulated.context.state.tracking.snapshot.board == game.board
    assert simulated.has_notice("not part of the board")
    assert set(game.accepted) == set(game.rounds[0].solutions)


def test_real_rows_are_kept():
    simulated = SimulatedRound(build_plain_game()).play()
    assert simulated.context.state.tracking.snapshot.board == SPARSE


def test_interruption_just_after_a_crop_is_survived():
    def build_round(*interruptions):
        board = SPARSE.from_faces(["WZJK", "CATS", "OXEN"])
        return SimulatedRound(build_plain_game(board, interruptions=interruptions), extra_row="RIDE").play()

    steps = build_round().steps
    cropped_s = next(step.events[0].at_s for step in steps if getattr(step.command, "is_initial", False))
    game = build_round(Interruption(Screen.AD, cropped_s + 0.1, 1.5)).game
    assert set(game.accepted) == set(game.rounds[0].solutions)
