"""Joins adjacent boxes into runs, each of which holds one word."""

from collections import Counter
from itertools import pairwise

import numpy as np

from bot.vision.geometry import Points

type Run = tuple[int, ...]
"""Indices of boxes, from left to right or from top to bottom."""

_ACROSS, _DOWN = 0, 1  # The coordinate that grows along a run.
_MAX_ALIGNMENT_ERROR = 0.25  # In pitches.
_MAX_STEP = 1.25  # In pitches. Beyond it lies the gap between two words.
_MIN_GAP_RATIO = 1.1  # Of the median step, for a narrower gap within a run that is too long.


def find_runs(centres: Points, pitch_px: float, max_length: int) -> list[Run]:
    """Return the runs of two or more boxes: those across, then those down if the boxes are a crossword."""
    across = _trace_runs(centres / pitch_px, _ACROSS)
    if is_crossword(centres, pitch_px):
        runs = [*across, *_trace_runs(centres / pitch_px, _DOWN)]
        run_counts = Counter(index for run in runs for index in run)
        # Two boxes that cross nothing are more likely to be a pair of icons.
        return [run for run in runs if len(run) > 2 or any(run_counts[index] > 1 for index in run)]
    return [part for run in across for part in _split_run(run, centres, max_length)]


def _trace_runs(positions: Points, axis: int) -> list[Run]:
    runs: list[list[int]] = []
    for index in np.argsort(positions[:, axis]).tolist():
        for run in runs:
            offset = positions[index] - positions[run[-1]]
            if offset[axis] < _MAX_STEP and abs(offset[1 - axis]) < _MAX_ALIGNMENT_ERROR:
                run.append(index)
                break
        else:
            runs.append([index])
    return [tuple(run) for run in runs if len(run) > 1]


def is_crossword(centres: Points, pitch_px: float) -> bool:
    """In stacked rows, vertical neighbours both belong to rows. In a crossword, they rarely do."""
    across, down = (_trace_runs(centres / pitch_px, axis) for axis in (_ACROSS, _DOWN))
    row_boxes = {index for run in across for index in run}
    is_stacked = [upper in row_boxes and lower in row_boxes for run in down for upper, lower in pairwise(run)]
    return 2 * sum(is_stacked) < len(is_stacked)


def _split_run(run: Run, centres: Points, max_length: int) -> list[Run]:
    """Split a row that is longer than any word at its widest step, since two columns of rows may touch."""
    if len(run) <= max(max_length, 3):
        return [run]
    steps = np.diff(centres[list(run), _ACROSS])
    split_index = int(steps[1:-1].argmax()) + 2
    if steps[split_index - 1] < _MIN_GAP_RATIO * np.median(steps):
        return [run]
    return [
        *_split_run(run[:split_index], centres, max_length),
        *_split_run(run[split_index:], centres, max_length),
    ]
