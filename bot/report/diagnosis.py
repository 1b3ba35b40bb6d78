"""Says where a round's time went, and why a round earned much less than it could have."""

from bot.play.result import Ending, Outcome, RoundResult, TimeUsage
from bot.text import counted

_MIN_GOOD_SHARE = 0.5  # Of the points that were to be played.
_MIN_SLOW_CAPTURE_S = 1.0
_MIN_SHOWN_DURATION_S = 0.05


def format_time_usage(usage: TimeUsage) -> str:
    durations_s = usage._asdict().items()
    return ", ".join(
        f"{name} {seconds:.1f} s" for name, seconds in durations_s if seconds >= _MIN_SHOWN_DURATION_S
    )


def find_chief_cause(result: RoundResult) -> str | None:
    """Return a sentence on the largest loss of a round that went badly, and None for any other round.

    A round that the user or an error stopped needs no other explanation.
    """
    if result.ending in (Ending.DRY_RUN, Ending.INTERRUPTED, Ending.FAILED, Ending.CRASHED):
        return None
    available_points, earned_points = result.possible - result.spared, _estimate_earned_points(result)
    if earned_points >= _MIN_GOOD_SHARE * available_points:
        return None
    if result.predicted - earned_points >= available_points - result.predicted:
        return _explain_unpaid_words(result, earned_points)
    return _explain_unplayed_words(result)


def _estimate_earned_points(result: RoundResult) -> int:
    """Without a final score, only the words that are known to have earned nothing count as lost."""
    if result.awarded is not None:
        return result.awarded
    unpaid_words = result.words_that(Outcome.DROPPED) + result.words_that(Outcome.REFUSED)
    return result.predicted - sum(word.score for word in unpaid_words)


def _explain_unpaid_words(result: RoundResult, earned_points: int) -> str | None:
    """Return None if every word landed: then only the prediction was too high."""
    if len(result.words_that(Outcome.LANDED)) == len(result.outcomes):
        return None
    refused_words = result.words_that(Outcome.REFUSED)
    if 2 * sum(word.score for word in refused_words) > result.predicted - earned_points:
        refused = f"{len(refused_words):,} of {counted(len(result.outcomes), 'played word')}"
        return f"The game refused {refused}. Check --language, or give its list as --words."
    earned = f"at most {earned_points:,}" if result.awarded is None else f"{earned_points:,}"
    return (
        f"The played words earned {earned} of {counted(result.predicted, 'predicted point')}. The game may "
        "lose fast gestures (--dwell), or have other words (--words, --language) or other scoring."
    )


def _explain_unplayed_words(result: RoundResult) -> str:
    usage = result.time_usage
    unplayed = f"{counted(len(result.words) - len(result.outcomes), 'word')} went unplayed"
    if result.ending is Ending.BOARD_GONE:
        return f"{unplayed}, because the board disappeared and did not return."
    if max(usage) == usage.entering:
        return f"{unplayed}, because the time was too short at {result.dwell_ms:g} ms a tile."
    if result.capture_s >= _MIN_SLOW_CAPTURE_S:
        return (
            f"{unplayed}, because a capture took {result.capture_s:.1f} s. "
            "The computer or the phone is busy, or the link is slow."
        )
    if max(usage) == usage.interruptions:
        return f"{unplayed}, because the board was hidden for {usage.interruptions:.1f} s."
    if max(usage) == usage.retries:
        try_count = max(move.try_number for move in result.moves)
        return f"{unplayed}, because retries took {usage.retries:.1f} s, with up to {try_count} tries a word."
    return f"{unplayed}, because {usage.waiting:.1f} s went in waiting for the game's display or its board."
