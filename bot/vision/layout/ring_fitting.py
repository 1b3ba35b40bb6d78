"""Proposes wheels: candidates at the corners of a regular polygon, with or without one at its centre."""

import heapq
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.shape import Shape
from bot.vision.layout.candidates import Candidates
from bot.vision.layout.hypothesis import UNMATCHED, Hypothesis, Sites, are_similar_heights, match_candidates

type ComplexPoints = NDArray[np.complex128]

SURROUNDINGS_IN_RADII = 2.4  # Reaches the neighbours of four tiles that are a part of a grid.

_CORNER_COUNTS = range(3, 10)
_MIN_CORNER_COUNT_WITH_GAP = 4  # A polygon this large may have one corner with no candidate.
_MIN_PROBABILITY = 0.1
_MAX_CANDIDATE_COUNT = 40
_NEIGHBOUR_COUNT = 4  # The nearest ones may be the centre letter, a button, and the previous corner.
_TOLERANCES = 0.45, 0.3, 0.22  # From a corner to its candidate, in sides, at each refit.
_MAX_RADIUS_IN_LETTER_HEIGHTS = 8
_GAP_PENALTY = 0.5
_OTHER_TILE_PENALTY = 0.7  # For each in the surroundings. Many make the polygon a part of a grid.
_MAX_POLYGON_COUNT = 4
CELL_SIZE_IN_LETTER_HEIGHTS = 1.4  # A larger cell would take in the background round a small tile.


class _Polygon(NamedTuple):
    """`support` only limits how many polygons are worth classifying. The score decides among those."""

    corners: ComplexPoints
    letter_height: float
    support: float


def propose_rings(candidates: Candidates) -> Iterator[Hypothesis]:
    probabilities = candidates.tile_probabilities
    order = np.argsort(-probabilities * candidates.letter_heights)
    likely = candidates.select(order[probabilities[order] > _MIN_PROBABILITY][:_MAX_CANDIDATE_COUNT])
    if len(likely) < min(_CORNER_COUNTS):
        return
    points = likely.centres @ np.array([1, 1j])
    neighbours = np.abs(points - points[:, None]).argsort(axis=1)[:, 1 : 1 + _NEIGHBOUR_COUNT]
    sides = np.column_stack([np.repeat(np.arange(len(points)), neighbours.shape[1]), neighbours.ravel()])
    polygons = [each for count in _CORNER_COUNTS for each in _fit_polygons(candidates, likely, sides, count)]
    for polygon in heapq.nlargest(_MAX_POLYGON_COUNT, polygons, key=attrgetter("support")):
        yield from _make_hypotheses(candidates, polygon.corners, polygon.letter_height)


def _fit_polygons(
    candidates: Candidates, likely: Candidates, sides: NDArray[np.intp], corner_count: int
) -> Iterator[_Polygon]:
    """Yield each distinct polygon that has one of `sides`, going clockwise."""
    points = likely.centres @ np.array([1, 1j])
    heights = likely.letter_heights[sides[:, 0]]
    is_peer = are_similar_heights(likely.letter_heights, heights[:, None])
    unit_corners = np.exp(2j * np.pi * np.arange(corner_count) / corner_count)
    radii = (points[sides[:, 1]] - points[sides[:, 0]]) / (unit_corners[1] - 1)
    centres = points[sides[:, 0]] - radii
    for tolerance in _TOLERANCES:
        corners = centres[:, None] + radii[:, None] * unit_corners
        distances = np.where(is_peer[:, None], np.abs(corners[..., None] - points), np.inf)
        is_found = distances.min(axis=2) < tolerance * np.abs(corners[:, :1] - corners[:, 1:2])
        members = np.where(is_found, distances.argmin(axis=2), UNMATCHED)
        targets = np.where(is_found, points[members], corners)
        centres = targets.mean(axis=1)
        radii = (targets / unit_corners).mean(axis=1)

    has_enough = is_found.sum(axis=1) >= corner_count - (corner_count >= _MIN_CORNER_COUNT_WITH_GAP)
    is_compact = np.abs(radii) < _MAX_RADIUS_IN_LETTER_HEIGHTS * heights
    distinct = {
        frozenset(members[index].tolist()): index for index in np.flatnonzero(has_enough & is_compact)
    }
    indices = np.array(list(distinct.values()), np.intp)
    centre_distances = np.abs(candidates.centres @ np.array([1, 1j]) - centres[indices, None])
    is_near = centre_distances < SURROUNDINGS_IN_RADII * np.abs(radii[indices, None])
    is_near &= are_similar_heights(candidates.letter_heights, heights[indices, None])
    tile_counts = (likely.tile_probabilities[members] * is_found)[indices].sum(axis=1)
    other_tile_counts = is_near @ candidates.tile_probabilities - tile_counts
    supports = (
        tile_counts - _GAP_PENALTY * (corner_count - tile_counts) - _OTHER_TILE_PENALTY * other_tile_counts
    )
    for index, support in zip(indices, supports.tolist(), strict=True):
        if support > 0:
            yield _Polygon(centres[index] + radii[index] * unit_corners, float(heights[index]), support)


def _make_hypotheses(
    candidates: Candidates, corners: ComplexPoints, letter_height: float
) -> Iterator[Hypothesis]:
    """The cells go clockwise from the top, and a letter at the centre comes last."""
    count, centre = len(corners), corners.mean()
    angles = (np.angle((corners - centre) * 1j) + np.pi / count / 2) % (2 * np.pi)
    points = np.concatenate([corners[angles.argsort()], [centre]])
    centres = np.column_stack([points.real, points.imag])
    spacing = min(abs(corners[1] - corners[0]), abs(corners[0] - centre))
    matches = match_candidates(candidates, centres, _TOLERANCES[0] * spacing)
    cell_size = min(spacing, CELL_SIZE_IN_LETTER_HEIGHTS * letter_height)
    sites = Sites(candidates, centres, np.tile(np.eye(2) * cell_size, (count + 1, 1, 1)), matches)
    cells = np.arange(count + 1)[np.newaxis]
    yield Hypothesis(sites, Shape.WHEEL, cells[:, :-1], borders=(cells[0, -1:],))
    if matches[-1] != UNMATCHED:
        yield Hypothesis(sites, Shape.WHEEL, cells, edges=(cells[0, -1:],))
