"""Says where a board's extent is uncertain: a rival scores nearly as well, or an edge is occluded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.board.shape import Shape
from bot.pixels import Pixels
from bot.vision.geometry import are_in_image
from bot.vision.layout.evidence import SiteEvidence
from bot.vision.layout.hypothesis import Indices
from bot.vision.layout.occlusion import CellState, classify_cell_states, compute_typical_crop
from bot.vision.layout.scoring import ScoredHypothesis
from bot.vision.probability import softmax

_MIN_REPORTED_PROBABILITY = 0.25
_MIN_EDGE_OCCLUSION = 0.4
_MIN_BORDER_OCCLUSION = 0.25
_MIN_OPPOSITE_RATIO = 4
_OPPOSITE_EDGES = [1, 0, 3, 2]
_MIN_RIVAL_PROBABILITY = 0.01
_SAME_CELL_DISTANCE = 0.35  # In distances between neighbouring cells.
_ADJACENT_CELL_DISTANCE = 1.25


@dataclass(frozen=True, slots=True)
class ExtentUncertainty:
    """`disputed_cells` may be no part of the board. Beside `open_cells`, the board may continue."""

    disputed_cells: frozenset[Cell] = frozenset()
    open_cells: frozenset[Cell] = frozenset()


def measure_uncertainty(
    image: Pixels, best: ScoredHypothesis, rivals: Sequence[ScoredHypothesis]
) -> ExtentUncertainty:
    disputed, is_open = np.zeros((2, best.hypothesis.cells.size))
    probabilities = softmax([best.score, *(rival.score for rival in rivals)])[1:]
    for rival, probability in zip(rivals, probabilities, strict=True):
        if probability > _MIN_RIVAL_PROBABILITY:
            is_dropped, is_extended = _compare_extents(best, rival)
            disputed += probability * is_dropped
            is_open += probability * is_extended
    is_open = np.maximum(is_open, _find_occluded_edges(image, best))
    return ExtentUncertainty(
        frozenset(np.flatnonzero(disputed > _MIN_REPORTED_PROBABILITY).tolist()),
        frozenset(np.flatnonzero(is_open > _MIN_REPORTED_PROBABILITY).tolist()),
    )


def _compare_extents(
    best: ScoredHypothesis, rival: ScoredHypothesis
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Return which cells `rival` lacks, and which are next to an occupied cell that only `rival` has."""
    centres = best.hypothesis.centres
    spacing = np.linalg.norm(centres[1] - centres[0])
    distances = np.linalg.norm(centres[:, None] - rival.hypothesis.centres, axis=2) / spacing
    is_dropped = (distances.min(axis=1) > _SAME_CELL_DISTANCE) & _find_occupied_cells(best)
    is_added = (distances.min(axis=0) > _SAME_CELL_DISTANCE) & _find_occupied_cells(rival)
    return is_dropped, np.asarray((distances[:, is_added] < _ADJACENT_CELL_DISTANCE).any(axis=1))


def _find_occupied_cells(scored: ScoredHypothesis) -> NDArray[np.bool_]:
    occupancy = np.maximum(scored.evidence.tile, scored.evidence.detected_letter)[
        scored.hypothesis.cells.ravel()
    ]
    return np.asarray((occupancy > 0.5) | (scored.hypothesis.shape is Shape.WHEEL))


def _find_occluded_edges(image: Pixels, scored: ScoredHypothesis) -> NDArray[np.bool_]:
    """Return which cells are on an edge of the grid beyond which further tiles may be hidden."""
    hypothesis, evidence = scored.hypothesis, scored.evidence
    is_open = np.zeros(len(evidence.occlusion), bool)
    if hypothesis.shape is not Shape.WHEEL:
        sides = list(zip(hypothesis.edges, hypothesis.borders, strict=True))
        for (edge, border), opposite in zip(sides, _OPPOSITE_EDGES, strict=True):
            # What also touches the opposite edge is a frame.
            opposite_occlusion = np.median(evidence.occlusion[sides[opposite][1]])
            threshold = max(_MIN_BORDER_OCCLUSION, _MIN_OPPOSITE_RATIO * float(opposite_occlusion))
            is_hidden = evidence.occlusion[edge].min() > _MIN_EDGE_OCCLUSION
            is_open[edge] |= is_hidden or _has_overlay(image, evidence, edge, border, threshold)
    return is_open[hypothesis.cells.ravel()]


def _has_overlay(
    image: Pixels, evidence: SiteEvidence, edge: Indices, border: Indices, threshold: float
) -> bool:
    """Whether most of `border` is occluded where it touches a tile. A finger or a pop-up hides less."""
    centres = evidence.sites.centres[border]
    is_in_image = are_in_image(centres, image)
    is_tile = (evidence.tile[edge] > 0.5) & is_in_image
    if not is_tile.any() or np.median(evidence.occlusion[border[is_tile]]) <= threshold:
        return False
    # Light may fade across a page, so the border must also differ from the tiles next to it.
    cells = evidence.sites.cells
    nearby_crop = compute_typical_crop(image, cells.select(edge[is_tile]))
    states = classify_cell_states(image, cells.select(border[is_tile]), nearby_crop)
    return bool(np.median(1 - states[:, CellState.VACANT]) > _MIN_BORDER_OCCLUSION / 2)
