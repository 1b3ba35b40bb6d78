"""Finds the boards in an image: candidates, then hypotheses, then the best of those by score."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.board.shape import Shape
from bot.pixels import Floats, Pixels
from bot.vision.cells.network import classify_cells, refine_classes
from bot.vision.geometry import fit_homography
from bot.vision.layout.candidates import Candidates, detect_candidates
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.evidence import SiteEvidence, collect_evidence
from bot.vision.layout.grid_fitting import propose_grids, to_coordinates
from bot.vision.layout.hypothesis import BoardGeometry, Hypothesis, Sites, match_candidates
from bot.vision.layout.occlusion import classify_cell_states
from bot.vision.layout.ring_fitting import propose_rings
from bot.vision.layout.scoring import score_hypotheses
from bot.vision.layout.uncertainty import ExtentUncertainty, measure_uncertainty
from bot.vision.reading import Layout

_MAX_MATCH_DISTANCE = 0.35  # From a given cell's centre to its candidate, in pitches.


@dataclass(frozen=True, slots=True, eq=False)
class LocatedBoard:
    """A board's geometry, with what the cell network and the occlusion network say of each cell."""

    geometry: BoardGeometry
    class_probabilities: Floats
    state_probabilities: Floats
    typical_crop: Pixels
    uncertainty: ExtentUncertainty
    candidates: Candidates  # All that the search found, on the board or not.


def propose_hypotheses(candidates: Candidates) -> list[Hypothesis]:
    return [*propose_grids(candidates), *propose_rings(candidates)]


def find_boards(image: Pixels, min_score: float = 0) -> list[LocatedBoard]:
    """Return the boards that share no tile, best first. At a score of 0, a board is as likely as none."""
    hypotheses = _prune_answer_grids(image, propose_hypotheses(detect_candidates(image)))
    remaining = score_hypotheses(image, hypotheses)
    remaining.sort(key=lambda scored: -scored.score)
    boards = []
    while remaining and remaining[0].score > min_score:
        best = remaining[0]
        taken = best.hypothesis.candidate_indices
        rivals = [scored for scored in remaining[1:] if scored.hypothesis.candidate_indices & taken]
        remaining = [scored for scored in remaining[1:] if not scored.hypothesis.candidate_indices & taken]
        boards.append(
            _make_board(image, best.hypothesis, best.evidence, measure_uncertainty(image, best, rivals))
        )
    return boards


def _prune_answer_grids(image: Pixels, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Omit the grids of answer slots beside a wheel. Their scores would be negative, and slow to compute."""
    slot_grids = [each for each in hypotheses if each.shape is not Shape.WHEEL and _is_mostly_slots(each)]
    if not slot_grids:
        return hypotheses
    rings = score_hypotheses(image, [each for each in hypotheses if each.shape is Shape.WHEEL])
    wheels = [ring.hypothesis.candidate_indices for ring in rings if ring.score > 0]
    pruned = {grid for grid in slot_grids if any(map(grid.candidate_indices.isdisjoint, wheels))}
    return [each for each in hypotheses if each not in pruned]


def _is_mostly_slots(grid: Hypothesis) -> bool:
    expected_counts = grid.sites.kind_probabilities[grid.cells.ravel()].sum(axis=0)
    return bool(expected_counts[Kind.ANSWER_SLOT] > expected_counts[Kind.TILE])


def _make_board(
    image: Pixels, hypothesis: Hypothesis, evidence: SiteEvidence, uncertainty: ExtentUncertainty
) -> LocatedBoard:
    cells, geometry = hypothesis.cells.ravel(), hypothesis.compute_geometry()
    classes = refine_classes(image, geometry.letters, evidence.class_probabilities[cells])
    return LocatedBoard(
        geometry,
        classes,
        evidence.state_probabilities[cells],
        evidence.typical_crop,
        uncertainty,
        hypothesis.sites.candidates,
    )


def locate_letters(image: Pixels, layout: Layout) -> LocatedBoard:
    """Find and classify the letters in a given layout, whatever it holds."""
    left, top, right, bottom = layout.box
    margin = round(max(layout.pitch) / 2)
    start = np.clip((left - margin, top - margin), 0, np.array(image.shape[1::-1]) - 1)
    end = np.maximum((right + margin, bottom + margin), start + 1)
    candidates = detect_candidates(image[start[1] : end[1], start[0] : end[0]]).translate(start)

    centres = np.array(layout.centres, np.float64)
    matches = match_candidates(candidates, centres, _MAX_MATCH_DISTANCE * min(layout.pitch))
    sites = Sites(candidates, centres, _compute_steps(layout), matches)
    hypothesis = Hypothesis(sites, layout.shape, np.arange(len(centres)).reshape(layout.rows, layout.cols))
    board = _make_board(image, hypothesis, collect_evidence(image, sites, [hypothesis]), ExtentUncertainty())
    return replace(board, geometry=replace(board.geometry, layout=layout))


def update_cells(image: Pixels, board: LocatedBoard, cells: list[Cell]) -> LocatedBoard:
    """Return `board` with the probabilities of `cells` from a later `image`."""
    classes, states = board.class_probabilities.copy(), board.state_probabilities.copy()
    letters = board.geometry.letters.select(cells)
    classes[cells] = refine_classes(image, letters, classify_cells(image, letters))
    states[cells] = classify_cell_states(image, board.geometry.cells.select(cells), board.typical_crop)
    return replace(board, class_probabilities=classes, state_probabilities=states)


def _compute_steps(layout: Layout) -> NDArray[np.float64]:
    if layout.shape is Shape.WHEEL or min(layout.rows, layout.cols) < 2:
        return np.tile(np.diag(layout.pitch), (len(layout.centres), 1, 1))
    cells = np.indices((layout.rows, layout.cols)).reshape(2, -1).T[:, ::-1]
    coordinates = to_coordinates(cells, layout.shape)
    return fit_homography(coordinates, np.array(layout.centres, np.float64)).compute_jacobians(coordinates)
