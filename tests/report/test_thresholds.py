import pytest

from bot.play.result import Ending, Outcome
from bot.report.thresholds import Thresholds, failures_of
from tests.support.results import all_words, result

LANDED, UNCONFIRMED = Outcome.LANDED, Outcome.UNCONFIRMED


@pytest.mark.parametrize(
    ("played", "share", "failure"),
    [
        (result(), 5 / 11, None),
        (result(), 0.46, "Awarded 5 of 11 points: 45.4%, below the 46% required."),
        (all_words(LANDED), 1, None),
        (all_words(LANDED, awarded=None), 1, None),
        (all_words(UNCONFIRMED, awarded=None, scores=()), 0.1, "can't be judged: the score was not read"),
        (all_words(UNCONFIRMED, awarded=None), 0.1, "can't be judged: the score never settled"),
        (all_words(UNCONFIRMED, awarded=500), 0.1, "can't be judged: the game's scoring is not known"),
        (result(awarded=500), 0.95, "Played words worth 10 of 11 points: 90.9%"),
        (result(words=(), outcomes={}, awarded=0), 0.5, "can't be judged: the board offers no points"),
        (result(ending=Ending.INTERRUPTED), 1, None),
        (all_words(LANDED, ending=Ending.CRASHED), 0.1, "The app crashed."),
    ],
)
def test_the_share_must_be_shown_to_be_reached(played, share, failure):
    failures = failures_of(played, Thresholds(min_share=share))
    assert [failure in each for each in failures] == [True] * bool(failure)


@pytest.mark.parametrize(
    ("played", "failure"),
    [
        (all_words(LANDED), None),
        (result(), "The game refused 1 word: löwe."),
        (result(ending=Ending.INTERRUPTED), "The game refused 1 word: löwe."),
        (result(outcomes={"train": LANDED, "pain": UNCONFIRMED}), "whether the game takes pain."),
        (result(outcomes={"pain": Outcome.DROPPED}), "can't be judged"),
        (result(outcomes={}), "can't be judged: no word was played"),
    ],
)
def test_each_word_must_be_shown_to_be_taken(played, failure):
    failures = failures_of(played, Thresholds(none_refused=True))
    assert [failure in each for each in failures] == [True] * bool(failure)


def test_with_no_threshold_a_poor_round_passes():
    assert failures_of(result(awarded=None), Thresholds()) == []
