"""The states of an alignment of attempts with display changes, and how one attempt moves between them.

Accepted attempts are displayed in order, so each change is the sum of some consecutive ones. A state says
which change is being accounted for, and how much of its gain the attempts so far have contributed.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bot.play.inference.display.changes import DisplayChange
from bot.play.inference.display.hypotheses import Coverage

MAX_SKIP_COUNT = 1
"""The number of changes that an attempt may pass over, besides those that it is too late for."""


class Payout(IntEnum):
    """What an attempt added to the display."""

    NONE = 0
    OWN = 1  # The points of its word.
    OTHER = 2  # The points of another word.


class Subtotal(NamedTuple):
    """`points` is a lower bound unless it `is_exact`."""

    words: int = 0
    points: int = 0
    is_exact: bool = True


EMPTY = Subtotal()

type State = tuple[int, Subtotal]
"""The index of a change, and what has been contributed to it."""


class Contribution(NamedTuple):
    """One way for an attempt to add to a change. `subtotal` is None if that completes the change.

    `weight` is the likelihood of the gain in points, relative to that of an unpredicted gain.
    """

    payout: Payout
    coverage: Coverage
    subtotal: Subtotal | None
    anomaly_count: int = 0
    weight: float = 1.0


def list_reachable_changes(
    state: State, changes: Sequence[DisplayChange], earliest_index: int
) -> Iterator[tuple[int, int]]:
    """Yield each change that the next attempt may add to, with the number of changes left unexplained.

    Changes before `earliest_index` were seen before the attempt began.
    """
    index, subtotal = state
    if subtotal != EMPTY:
        if index >= earliest_index:
            yield index, 0
        return
    unexplained_count = count_observed(changes[index:earliest_index])
    first_index = max(index, earliest_index)
    for offset, change in enumerate(changes[first_index : first_index + MAX_SKIP_COUNT + 1]):
        yield first_index + offset, unexplained_count
        unexplained_count += not change.is_unobserved


def count_observed(changes: Sequence[DisplayChange]) -> int:
    return len([change for change in changes if not change.is_unobserved])


@lru_cache(maxsize=16_384)
def list_contributions(
    subtotal: Subtotal,
    gain: tuple[int | None, int | None],
    word_points: int | None,
    point_unit: int,
    has_both_numbers: bool,
) -> tuple[Contribution, ...]:
    """`gain` has the change's words and points. `word_points` is None if it is unknown."""
    contributions = []
    for payout, points in ((Payout.OWN, word_points), (Payout.OTHER, None)):
        for coverage in Coverage if has_both_numbers else (Coverage.BOTH,):
            total = _add_word(subtotal, gain, points, coverage)
            if total is None:
                continue
            contributions.append(Contribution(payout, coverage, total))
            if total != EMPTY:
                anomaly_count, weight = _compare_with_gain(total, gain, point_unit)
                contributions.append(Contribution(payout, coverage, None, anomaly_count, weight))
    return tuple(contributions)


def _add_word(
    subtotal: Subtotal, gain: tuple[int | None, int | None], word_points: int | None, coverage: Coverage
) -> Subtotal | None:
    """Return None if a number that the word raises has no room for it. An unknown gain is not tracked."""
    (words, points, is_exact), (gained_words, gained_points) = subtotal, gain
    if gained_words is not None and coverage is not Coverage.SCORE_ONLY:
        words += 1
        if words > gained_words:
            return None
    if gained_points is not None and coverage is not Coverage.COUNTER_ONLY:
        if not gained_points:
            return None
        points = min(points + (word_points or 1), gained_points + 1)  # All excesses are one state.
        is_exact = is_exact and word_points is not None
    return Subtotal(words, points, is_exact or points > (gained_points or 0))


def _compare_with_gain(total: Subtotal, gain: tuple[int | None, int | None], unit: int) -> tuple[int, float]:
    """Return the number of anomalies, and the weight. A larger gain is less likely to match by chance."""
    gained_words, gained_points = gain
    anomaly_count = int(gained_words is not None and total.words != gained_words)
    if not gained_points or not total.is_exact:
        return anomaly_count, 1.0
    if total.points != gained_points:
        return anomaly_count + 1, 1.0
    return anomaly_count, 1 + gained_points / unit
