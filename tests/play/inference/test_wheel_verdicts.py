"""Verdicts in a wheel game whose only number counts bonus words, or answers."""

from dataclasses import replace

import pytest

from bot.board.grid import Board
from bot.board.shape import Shape
from bot.board.slot import Slot
from bot.board.word import Word
from bot.games.catalogue import WHEEL_GAME, Catalogue
from bot.games.rules import Rules
from bot.play.config import RoundConfig
from bot.play.driver.board_reader import to_snapshot
from bot.play.events import HudSampled, Plan, SlotsObserved
from bot.play.inference.attempt import Attempt, Effect, Timing
from bot.play.inference.display.model import Revision
from bot.play.policy.context import RoundContext
from bot.play.result import Outcome
from bot.vision.hud.values import Hud, Number
from bot.vision.reading import Layout, Reading

LETTERS = "plante"
ANSWERS = ("plant", "planet")
BONUS_WORDS = ("pan", "pen", "pet", "tan", "tap", "ten", "ant", "ape", "let", "net")
RARE_WORD = "ept"
FRAME_INTERVAL_S = 0.1
LATENCY_S = 0.15


def build_word(text):
    return Word(text, 1, tuple(map(LETTERS.index, text)), likelihood=0.5 if text == RARE_WORD else 0.99)


def judge_level(counted_texts, total=None, **plan):
    """Play a word each second, the rare one last. Only `counted_texts` raise the counter."""
    board = replace(Board.from_faces([LETTERS.upper()]), shape=Shape.WHEEL)
    layout = Layout(1, 6, tuple((50 * cell, 0) for cell in range(6)), (50, 50), Shape.WHEEL)
    snapshot = to_snapshot(Reading(board, layout, (), frozenset()))
    context = RoundContext(RoundConfig(snapshot=snapshot, rules=Rules(Catalogue().get(WHEEL_GAME))))
    words = tuple(map(build_word, (*ANSWERS, *BONUS_WORDS, RARE_WORD)))
    slots = tuple(Slot(((0, 0),) * len(text), ("",) * len(text), 40) for text in ANSWERS)
    context.estimator.set_plan(Plan(words=words, open_slots=slots, **plan), board)
    for ended_s, word in enumerate(words, 1):
        attempt = Attempt(word, ended_s - 0.2, ended_s, Timing(34), 0.8, word.likelihood)
        context.estimator.add_attempt(attempt.having(Effect.WHOLE) if word.text in ANSWERS else attempt)
    counted_times_s = [
        each.ended_s + LATENCY_S for each in context.attempts if each.word.text in counted_texts
    ]
    for tick in range(round((len(words) + 4) / FRAME_INTERVAL_S)):
        at_s = tick * FRAME_INTERVAL_S
        counter = Number(0, sum(each < at_s for each in counted_times_s), total, is_labelled=True)
        context.state.apply(HudSampled(at_s + 0.02, at_s, Hud((counter,), words=counter)))
    context.state.apply(SlotsObserved(at_s, at_s, filling_texts=frozenset(ANSWERS)))
    for _ in range(4):
        context.update_estimate(Revision.EVERYTHING)
    return {text: verdict.outcome for text, verdict in context.estimator.estimate.verdicts.items()}


def test_word_that_raises_no_counter_of_bonus_words_is_dropped():
    outcomes = judge_level(BONUS_WORDS)
    assert [text for text, outcome in outcomes.items() if outcome is Outcome.DROPPED] == [RARE_WORD]


def test_word_that_may_have_filled_an_uncertain_slot_is_unconfirmed():
    assert judge_level(BONUS_WORDS, has_uncertain_slots=True)[RARE_WORD] is Outcome.UNCONFIRMED


@pytest.mark.parametrize(
    ("counted_texts", "total"), [(ANSWERS, None), (BONUS_WORDS[:8], 8)], ids=["answers", "full counter"]
)
def test_word_that_the_counter_could_not_show_is_unconfirmed(counted_texts, total):
    outcomes = judge_level(counted_texts, total)
    assert {outcomes[text] for text in (*BONUS_WORDS[8:], RARE_WORD)} == {Outcome.UNCONFIRMED}
