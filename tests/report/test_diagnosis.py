import pytest

from bot.play.result import Ending, Outcome, PlayedMove, TimeUsage
from bot.report.diagnosis import find_chief_cause
from bot.report.rounds import format_round, round_to_json
from tests.support.results import BOARD, WORDS, all_words, result

ONE_WORD = {"outcomes": {"rain": Outcome.LANDED}, "awarded": 1}
SIXTH_TRY = PlayedMove(WORDS[3], BOARD, 1, 2, try_number=6, evidence="")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"time_usage": TimeUsage(entering=9, waiting=1)}, "the time was too short at 33 ms a tile"),
        ({"time_usage": TimeUsage(1, waiting=9), "capture_s": 1.8}, "a capture took 1.8 s"),
        ({"time_usage": TimeUsage(1, waiting=9), "capture_s": 0.3}, "9.0 s went in waiting"),
        ({"time_usage": TimeUsage(1, interruptions=9)}, "the board was hidden for 9.0 s"),
        ({"time_usage": TimeUsage(1, retries=9), "moves": (SIXTH_TRY,)}, "retries took 9.0 s, with up to 6"),
        ({"time_usage": TimeUsage(9), "ending": Ending.BOARD_GONE}, "the board disappeared"),
    ],
)
def test_unplayed_words_are_explained_by_the_largest_use_of_time(changes, expected):
    assert find_chief_cause(result(**ONE_WORD, **changes)).startswith(
        f"3 words went unplayed, because {expected}"
    )


@pytest.mark.parametrize(
    ("outcome", "awarded", "expected"),
    [
        (Outcome.REFUSED, 0, "The game refused 4 of 4 played words."),
        (Outcome.DROPPED, None, "The played words earned at most 0 of 11 predicted points."),
        (Outcome.UNCONFIRMED, 2, "The played words earned 2 of 11 predicted points."),
    ],
)
def test_played_words_that_earn_little_are_explained(outcome, awarded, expected):
    assert find_chief_cause(all_words(outcome, awarded=awarded)).startswith(expected)


@pytest.mark.parametrize(
    "round_result",
    [
        result(awarded=6),
        all_words(Outcome.LANDED, awarded=2),
        all_words(Outcome.UNCONFIRMED, awarded=None),
        result(**ONE_WORD, spared=10, ending=Ending.HANDICAP),
        result(**ONE_WORD, ending=Ending.INTERRUPTED),
    ],
    ids=["over half", "another scoring", "nothing known", "handicap", "interrupted"],
)
def test_round_that_is_not_known_to_have_gone_badly_has_no_cause(round_result):
    assert find_chief_cause(round_result) is None


def test_summary_and_json_have_the_time_the_cause_and_the_missing_words():
    round_result = result(**ONE_WORD, time_usage=TimeUsage(1.24, 0.01, 0, 9), missing_texts=("train",))
    text, table = format_round(round_result), round_to_json(round_result)
    assert "\nTime     entering 1.2 s, interruptions 9.0 s\nLevel    Unfinished. Not found: train\n" in text
    assert table["time"] == {"entering": 1.24, "waiting": 0.01, "retries": 0, "interruptions": 9}
    assert table["missing"] == ["train"]
    assert text.endswith(f"Cause    {table['cause']}")
