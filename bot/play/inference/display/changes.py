"""Turns the numbers of each frame into changes: a time interval, with a gain in words and in points."""

from collections.abc import Sequence
from itertools import compress, groupby, pairwise, takewhile
from math import gcd, inf, lgamma, log
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from bot.play.inference.scoreboard import Totals

_MIN_RELATIVE_AVAILABILITY = 0.5  # A number in fewer frames than this, relative to the other, is not used.
_MIN_JUMP_PROBABILITY = 0.02


class DisplayChange(NamedTuple):
    """The numbers changed between the frames captured at `after_s` and `before_s`.

    A gain is None if it is unknown. The second frame had arrived by `received_s`.
    """

    after_s: float
    before_s: float
    received_s: float
    words: int | None = None
    points: int | None = None

    @property
    def is_unobserved(self) -> bool:
        return self.words is None and self.points is None


class ChangeSeries(NamedTuple):
    """`changes` begin and end with the unobserved times before the first frame and after the last.

    `point_unit` divides every gain in points. `counting_log_likelihood` is that of the frames which were
    left out because the score was counting up, and `counting_s` the shortest duration of a count.
    """

    changes: list[DisplayChange]
    point_unit: int = 1
    counting_log_likelihood: float = 0.0
    counting_s: float = 0.0


class _Plateau(NamedTuple):
    """Frames between two changes. The score rests at `score`, and has `final_score` unless it moves again."""

    first_frame: Totals
    last_frame: Totals
    score: int | None
    final_score: int | None


def select_reliable_frames(totals: Sequence[Totals]) -> list[Totals]:
    """Return the frames that have every usable number, less those with a transient misreading.

    A number that has never risen may be neither the score nor the counter, so it is replaced with None.
    """
    counts = [total.words for total in totals if total.words is not None]
    scores = [total.points for total in totals if total.points is not None]
    counts, scores = (values if values and max(values) > values[0] else [] for values in (counts, scores))
    min_frame_count = max(1, _MIN_RELATIVE_AVAILABILITY * max(len(counts), len(scores)))
    has_counter, has_score = len(counts) >= min_frame_count, len(scores) >= min_frame_count
    frames = [
        Totals(started_s, ended_s, words if has_counter else None, points if has_score else None)
        for started_s, ended_s, words, points in totals
        if (has_counter or has_score)
        and not (has_counter and words is None)
        and not (has_score and points is None)
    ]
    runs = _group_runs(frames)
    return [frame for index, run in enumerate(runs) if not _is_transient(runs, index) for frame in run]


def list_changes(frames: Sequence[Totals], min_rest_s: float) -> ChangeSeries:
    """A score that is displayed for less than `min_rest_s` is taken to be counting up, and is ignored."""
    score_runs = [list(run) for _, run in groupby(frames, key=attrgetter("points"))]
    is_at_rest = [run[-1].started_s - run[0].started_s >= min_rest_s for run in score_runs]
    is_at_rest[0] = True
    if frames[0].words is None:
        resting_runs = compress(score_runs, is_at_rest)
        plateaus = [_Plateau(run[0], run[-1], run[0].points, run[0].points) for run in resting_runs]
    else:
        counter_runs = (list(run) for _, run in groupby(frames, key=attrgetter("words")))
        plateaus = [each for run in counter_runs for each in _split_at_rests(run, min_rest_s, frames[0])]

    median_capture_s = compute_median_capture_s(frames)
    changes = [DisplayChange(-inf, frames[0].started_s, frames[0].ended_s)]
    for earlier, later in pairwise(plateaus):
        old, new = earlier.last_frame, later.first_frame
        before_s = max(new.started_s, new.ended_s - median_capture_s)  # A slow capture may have been late.
        gains = _compute_gain(old.words, new.words), _compute_gain(earlier.final_score, later.score)
        changes.append(DisplayChange(old.started_s, before_s, new.ended_s, *gains if any(gains) else ()))
    changes.append(DisplayChange(plateaus[-1].last_frame.started_s, inf, inf))

    point_unit = gcd(*(change.points or 0 for change in changes)) or 1
    if not min_rest_s:
        return ChangeSeries(changes, point_unit)
    resting_indices = [index for index, is_kept in enumerate(is_at_rest) if is_kept]
    counting_durations_s = [
        score_runs[later][0].started_s - score_runs[earlier][-1].started_s
        for earlier, later in pairwise(resting_indices)
        if later > earlier + 1
    ]
    log_likelihood = _compute_counting_log_likelihood(score_runs, is_at_rest, min_rest_s)
    return ChangeSeries(changes, point_unit, log_likelihood, min(counting_durations_s, default=0.0))


def compute_median_capture_s(frames: Sequence[Totals]) -> float:
    return median(frame.ended_s - frame.started_s for frame in frames)


def compute_steady_s(frames: Sequence[Totals]) -> float:
    """Return for how long the frames have ended with the same numbers."""
    newest = frames[-1]
    *_, oldest = takewhile(lambda frame: frame[2:] == newest[2:], reversed(frames))
    return newest.started_s - oldest.started_s


def _group_runs(frames: Sequence[Totals]) -> list[list[Totals]]:
    return [list(run) for _, run in groupby(frames, key=attrgetter("words", "points"))]


def _split_at_rests(frames: Sequence[Totals], min_rest_s: float, initial_frame: Totals) -> list[_Plateau]:
    """Return a plateau for each score that rests within `frames`, all of which have the same counter."""
    rests = [
        run
        for run in _group_runs(frames)
        if run[-1].started_s - run[0].started_s >= min_rest_s or run[0] is initial_frame
    ]
    plateaus = [_Plateau(run[0], run[-1], run[0].points, run[0].points) for run in rests]
    plateaus = plateaus or [_Plateau(frames[0], frames[-1], None, None)]
    plateaus[0] = plateaus[0]._replace(first_frame=frames[0])
    if plateaus[-1].last_frame is not frames[-1]:
        plateaus[-1] = plateaus[-1]._replace(last_frame=frames[-1], final_score=None)
    return plateaus


def _is_transient(runs: Sequence[Sequence[Totals]], index: int) -> bool:
    """Return whether a number of the run lies outside the range between its neighbours' values."""
    if not 0 < index < len(runs) - 1:
        return False
    previous, current, following = (runs[index + offset][0] for offset in (-1, 0, 1))
    return any(
        old is not None and value is not None and new is not None and old <= new and not old <= value <= new
        for old, value, new in (
            (previous.words, current.words, following.words),
            (previous.points, current.points, following.points),
        )
    )


def _compute_gain(old: int | None, new: int | None) -> int | None:
    return None if old is None or new is None or new < old else new - old


def _compute_counting_log_likelihood(
    score_runs: Sequence[Sequence[Totals]], is_at_rest: Sequence[bool], min_rest_s: float
) -> float:
    """During a count, each frame has a new value with one unknown probability, which is integrated out.

    A jump from one rest straight to the next is unlikely, unless the frames are too far apart to catch it.
    """
    counting_runs = [run for run, is_kept in zip(score_runs, is_at_rest, strict=True) if not is_kept]
    changed_count = len(counting_runs)
    repeated_count = sum(len(run) - 1 for run in counting_runs)
    log_likelihood = (
        lgamma(changed_count + 1) + lgamma(repeated_count + 1) - lgamma(changed_count + repeated_count + 2)
    )
    for (earlier, later), are_at_rest in zip(pairwise(score_runs), pairwise(is_at_rest), strict=True):
        old, new = earlier[-1], later[0]
        if all(are_at_rest) and (new.points or 0) - (old.points or 0) > 1:
            jump_probability = (new.started_s - old.started_s) / (2 * min_rest_s)
            log_likelihood += log(min(1.0, max(jump_probability, _MIN_JUMP_PROBABILITY)))
    return log_likelihood
