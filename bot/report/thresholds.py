"""Judges a round against what the user requires of it. A threshold that can't be judged is not met."""

from dataclasses import dataclass
from math import floor

from bot.play.result import Ending, Mispayment, Outcome, RoundResult
from bot.report.rounds import some_of, why_no_score
from bot.text import counted

_WORDS_NAMED = 200


@dataclass(frozen=True, slots=True)
class Thresholds:
    """`min_share` is of the points of the words that were to be played, from 0 to 1."""

    min_share: float | None = None
    none_refused: bool = False

    def __bool__(self) -> bool:
        return self.min_share is not None or self.none_refused


def failures_of(result: RoundResult, thresholds: Thresholds) -> list[str]:
    """Each way in which the round failed, as a sentence. A round cut short fails only by what it proved."""
    failures = []
    if result.ending is Ending.CRASHED:
        failures.append("The app crashed.")
    if result.ending is Ending.FAILED:
        failures.append("Play stopped on an error.")
    refused = sorted(word.text for word in result.words_that(Outcome.REFUSED))
    if thresholds.none_refused and refused:
        failures.append(
            f"The game refused {counted(len(refused), 'word')}: {some_of(refused, _WORDS_NAMED)}."
        )
    if result.mispayments:
        failures.append(_mispaid(*result.mispayments))
    if result.ending in (Ending.CRASHED, Ending.FAILED, Ending.INTERRUPTED):
        return failures
    if thresholds.none_refused and not refused and (doubt := _doubt_about_refusals(result)):
        failures.append(f"--fail-on-refused can't be judged: {doubt}")
    if thresholds.min_share is not None and (shortfall := _shortfall(result, thresholds.min_share)):
        failures.append(shortfall)
    return failures


def _mispaid(first: Mispayment, *others: Mispayment) -> str:
    paid = f"The game paid {counted(first.paid, 'point')} for {some_of(first.texts)}"
    more = f" {counted(len(others), 'other payment')} differed too." if others else ""
    return f"{paid}, where the profile gives {first.due:,}.{more}"


def _doubt_about_refusals(result: RoundResult) -> str | None:
    if not result.outcomes:
        return "no word was played."
    if doubtful := sorted(text for text, outcome in result.outcomes.items() if outcome is not Outcome.LANDED):
        return (
            f"the screen did not show whether the game takes {some_of(doubtful)}. "
            "Leave time to spare, with a longer round or --max-words."
        )
    return None


def _shortfall(result: RoundResult, least: float) -> str | None:
    possible, wanted = result.possible - result.spared, f"{100 * least:g}%"
    if not possible:
        return "--min-share can't be judged: the board offers no points."

    def is_enough(points: int) -> bool:
        return points / possible >= least - 1e-9

    def too_few(verb: str, points: int) -> str:
        percent = floor(1000 * points / possible) / 10
        return (
            f"{verb} {points:,} of {counted(possible, 'point')}: {percent:g}%, below the {wanted} required."
        )

    # A score above the prediction follows other rules than `possible` does, so the two can't be compared.
    if result.awarded is not None and result.awarded <= result.predicted:
        return None if is_enough(result.awarded) else too_few("Awarded", result.awarded)
    if is_enough(sum(word.score for word in result.words_that(Outcome.LANDED))):
        return None
    if not is_enough(result.predicted):
        return too_few("Played words worth", result.predicted)
    cause = why_no_score(result) if result.awarded is None else "the game's scoring is not known"
    return f"--min-share can't be judged: {cause}."
