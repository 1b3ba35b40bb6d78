from bot.board.word import Word
from bot.play.result import Ending, MissedRound, Outcome
from bot.report.rounds import format_round, missed_to_json, round_to_json
from tests.support.results import WORDS, result

RELEASED_KEYS = {
    *("game", "language", "board", "unsure", "ending", "seconds", "touch", "dwell_ms", "gestures"),
    *("total", "predicted", "awarded", "words"),
}


def test_played_and_missed_rounds_have_the_same_keys_and_all_the_released_ones():
    missed = missed_to_json(MissedRound("No board.", 3, None))
    assert (
        set(round_to_json(result()))
        == set(missed)
        == RELEASED_KEYS | {"entry", "learned", "time", "cause", "missing"}
    )
    assert (missed["ending"], missed["words"], missed["awarded"]) == ("no_board", [], None)


def test_the_best_word_is_not_one_that_earned_nothing():
    outcomes = {"train": Outcome.REFUSED, "pain": Outcome.UNCONFIRMED, "rain": Outcome.LANDED}
    assert "Best     pain, 3 points (unconfirmed)\n" in format_round(result(outcomes=outcomes))
    assert "Best" not in format_round(result(outcomes={"train": Outcome.DROPPED}))


def test_a_score_that_never_settled_is_not_called_unread():
    assert "the score never settled (last 5)" in format_round(result(awarded=None))
    assert "the score was not read" in format_round(result(awarded=None, scores=()))


def test_a_dry_run_fits_a_screen_and_starts_with_the_best():
    words = (*[WORDS[3]] * 100, WORDS[0])
    lines = format_round(result(words=words, ending=Ending.DRY_RUN)).splitlines()
    assert lines[3].split()[:2] == ["5", "train"]
    assert (len(lines), lines[-1]) == (19, "and 86 more, which --html and --json list.")


def test_a_dry_run_of_falling_tiles_keeps_the_order_of_play():
    words = (WORDS[3], Word("fell", 9, (0, 1, 2, 3)))
    lines = format_round(result(words=words, ending=Ending.DRY_RUN)).splitlines()
    assert [line.split()[1] for line in lines[3:]] == ["rain", "fell"]
