"""The measurements of a layout hypothesis that its score weighs."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.board.shape import Shape
from bot.pixels import Floats
from bot.vision.cells.classes import CLASS_INDEX, FOREIGN, ROTATED
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.evidence import SiteEvidence
from bot.vision.layout.hypothesis import MAX_HEIGHT_RATIO, Hypothesis, Sites
from bot.vision.layout.occlusion import CellState
from bot.vision.layout.ring_fitting import SURROUNDINGS_IN_RADII

# From these values on, a feature saturates: more is no further evidence of a board.
_USUAL_DISTINCT_LETTER_COUNT = 5
_USUAL_TILE_COUNT = 16
_USUAL_GRID_SIZE = 0.4  # Of the image's shorter side.
_USUAL_WHEEL_SIZE = 0.3
_MAX_WHEEL_UNEXPLAINED_FRACTION = 0.33  # A triangle in the corner of a grid has this much.
_PROBABILITY_FLOOR = 0.01  # Bounds the logarithm.


class Features(NamedTuple):
    """Means are over the visible tiles, so holes count against a board only where a name says so."""

    # Priors.
    is_square: float
    is_offset: float
    is_wheel: float
    has_centre_letter: float
    has_equal_sides: float
    # Evidence for a board.
    log_tile_count: float
    log_size: float
    letter_variety: float
    # Evidence against it.
    log_background_probability: float  # Of the mean, by the detector.
    slot_probability: float  # Mean.
    squared_residual: float  # Of the mean distance from candidates to their sites, in half letter heights.
    grid_hole_fraction: float
    bridge_count: float  # Tiles with a hole above and below, as in the words across a crossword.
    wheel_gap_count: float  # The expected number of a wheel's cells that have no tile.
    grid_unexplained_fraction: float  # Tiles within the outline that are in no cell, per tile that is.
    wheel_unexplained_fraction: float  # The same, for tiles in or near a wheel.
    # Evidence that it is too large. Each is a sum over the edges.
    edges_without_tiles: float
    edges_without_letters: float
    edge_hole_fractions: float
    sparse_lower_edges: float  # Tiles fall, so only the top edge is often sparse.
    sparse_first_lines: float  # Offset lines can be paired in two ways. By convention, holes come last.
    # Evidence that it is too small. Each is a sum over the borders.
    borders_with_tiles: float
    borders_with_letters: float
    border_tile_fractions: float
    # A grid beside a wheel is its answers.
    other_wheel_probability: float = 0


def compute_features(
    hypotheses: Sequence[Hypothesis], evidence: Mapping[Sites, SiteEvidence], image_side_px: int
) -> list[Features]:
    """Return the features of each of one image's `hypotheses`. `image_side_px` is its shorter side."""
    features = [_compute_own_features(each, evidence[each.sites], image_side_px) for each in hypotheses]
    wheels = [
        (each.candidate_indices, _measure_wheel(each, evidence[each.sites], own))
        for each, own in zip(hypotheses, features, strict=True)
        if each.shape is Shape.WHEEL
    ]
    for index, hypothesis in enumerate(hypotheses):
        if wheels and hypothesis.shape is not Shape.WHEEL:
            tiles = hypothesis.candidate_indices
            other_wheel = max(probability * tiles.isdisjoint(members) for members, probability in wheels)
            features[index] = features[index]._replace(other_wheel_probability=other_wheel)
    return features


def _measure_wheel(wheel: Hypothesis, evidence: SiteEvidence, features: Features) -> float:
    """Return about 1 for a large, complete ring of letters that stands apart, and less for anything else."""
    cells = wheel.cells.ravel()
    completeness = np.mean(evidence.letter[cells] * evidence.sites.kind_probabilities[cells, Kind.TILE])
    isolation = max(0, 1 - features.wheel_unexplained_fraction / _MAX_WHEEL_UNEXPLAINED_FRACTION)
    return float(completeness * isolation * math.exp(features.log_size))


def _compute_own_features(hypothesis: Hypothesis, evidence: SiteEvidence, image_side_px: int) -> Features:
    sites, cells = hypothesis.sites, hypothesis.cells.ravel()
    edges, borders = hypothesis.edges, hypothesis.borders
    is_square, is_wheel = hypothesis.shape is Shape.SQUARE, hypothesis.shape is Shape.WHEEL
    is_offset = not (is_square or is_wheel)
    kinds = sites.kind_probabilities[cells].astype(np.float64)
    letter, occlusion = evidence.letter[cells], evidence.occlusion[cells]
    visibility = np.maximum(kinds[:, Kind.TILE], letter) + 1e-6
    occupancy = np.maximum(visibility, occlusion).reshape(hypothesis.cells.shape)
    mean_kinds = visibility @ kinds / visibility.sum()
    states = evidence.state_probabilities[cells]
    tile_count = letter @ states[:, CellState.TILE] + states[:, CellState.PARTLY_OCCLUDED].sum()
    size = (np.ptp(hypothesis.centres, axis=0) + sites.pitches[cells[0]]).max() / image_side_px
    residual = np.average(sites.residuals[cells], weights=1 - kinds[:, Kind.BACKGROUND] + 1e-6)
    unexplained_fraction = min(1, _count_unexplained_tiles(hypothesis) / visibility.sum())
    edge_hole_fractions = [1 - evidence.tile[edge].mean() for edge in edges]
    return Features(
        is_square=is_square,
        is_offset=is_offset,
        is_wheel=is_wheel,
        has_centre_letter=is_wheel and bool(edges),
        has_equal_sides=len(set(hypothesis.cells.shape)) == 1,
        log_tile_count=math.log1p(min(tile_count, _USUAL_TILE_COUNT)),
        log_size=math.log(min(size / (_USUAL_WHEEL_SIZE if is_wheel else _USUAL_GRID_SIZE), 1)),
        letter_variety=_measure_variety(evidence.class_probabilities[cells[letter > 0.5]]),
        log_background_probability=math.log1p(mean_kinds[Kind.BACKGROUND] / _PROBABILITY_FLOOR),
        slot_probability=mean_kinds[Kind.ANSWER_SLOT],
        squared_residual=(2 * residual) ** 2,
        grid_hole_fraction=0 if is_wheel else 1 - occupancy.mean(),
        bridge_count=_count_bridges(occupancy),
        wheel_gap_count=is_wheel * (1 - np.maximum(kinds[:, Kind.TILE], occlusion)).sum(),
        grid_unexplained_fraction=0 if is_wheel else unexplained_fraction,
        wheel_unexplained_fraction=unexplained_fraction if is_wheel else 0,
        edges_without_tiles=sum(1 - evidence.measure_line(edge) for edge in edges),
        edges_without_letters=sum(1 - evidence.detected_letter[edge].max() for edge in edges),
        edge_hole_fractions=sum(edge_hole_fractions),
        sparse_lower_edges=is_square * np.square(edge_hole_fractions[1:]).sum(),
        sparse_first_lines=is_offset * sum(edge_hole_fractions[::2]),
        borders_with_tiles=sum(evidence.measure_line(border) for border in borders),
        borders_with_letters=sum(evidence.detected_letter[border].max() for border in borders),
        border_tile_fractions=sum(evidence.tile[border].mean() for border in borders),
    )


def _count_bridges(occupancy: NDArray[np.float64]) -> float:
    """Return the expected number among the usual count of tiles. `occupancy` is by row and column."""
    has_none_above = 1 - np.pad(occupancy, ((1, 0), (0, 0)))[:-2]
    bridges = has_none_above * occupancy[:-1] * (1 - occupancy[1:])
    return float(_USUAL_TILE_COUNT * bridges.sum() / occupancy.sum())


def _measure_variety(class_probabilities: Floats) -> float:
    """Return 0 for as many distinct letters as a board has, and minus the shortfall for repeated shapes."""
    classes = class_probabilities.argmax(axis=1)
    is_unnamed = np.isin(classes, (CLASS_INDEX[FOREIGN], CLASS_INDEX[ROTATED]))
    distinct_count = len(np.unique(classes[~is_unnamed])) + int(is_unnamed.sum())
    return min(0, distinct_count - min(_USUAL_DISTINCT_LETTER_COUNT, len(classes) // 2 + 1))


def _count_unexplained_tiles(hypothesis: Hypothesis) -> float:
    """Return the expected number of tiles that are in no cell, within a grid's outline or near a wheel."""
    candidates = hypothesis.sites.candidates
    if hypothesis.shape is Shape.WHEEL:
        centre = hypothesis.centres.mean(axis=0)
        radius = np.linalg.norm(hypothesis.centres[0] - centre)
        is_near = np.linalg.norm(candidates.centres - centre, axis=1) < SURROUNDINGS_IN_RADII * radius
    else:
        margin = hypothesis.sites.pitches[hypothesis.cells[0, 0]] * 0.7
        start, end = hypothesis.centres.min(axis=0) - margin, hypothesis.centres.max(axis=0) + margin
        is_near = ((candidates.centres > start) & (candidates.centres < end)).all(axis=1)
    letter_height = 2 * float(np.linalg.norm(hypothesis.sites.letters.axes[hypothesis.cells[0, 0], :, 1]))
    # Smaller candidates are badges and values.
    is_near &= candidates.letter_heights > letter_height / MAX_HEIGHT_RATIO
    is_near[list(hypothesis.candidate_indices)] = False
    return float(candidates.tile_probabilities[is_near].sum())
