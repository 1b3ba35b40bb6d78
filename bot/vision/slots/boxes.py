"""Finds the boxes of a crossword or of answer rows.

The tile detector proposes them. It also responds to gaps between boxes, and misses some empty ones.
So the sites beside its proposals are examined too, and `evidence.py` adds to the log odds of each.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.geometry import Points, Regions, are_in_image
from bot.vision.layout.candidates import Candidates
from bot.vision.layout.detector_format import Kind
from bot.vision.reading import Layout
from bot.vision.slots.evidence import LogOdds, measure_outlines, score_appearance, score_outlines
from bot.vision.slots.runs import is_crossword

_MIN_SEED_PROBABILITY = 0.6
_MIN_SEED_SLOT_PROBABILITY = 0.3  # For at least one seed. Letters alone may be a title or a logo.
_UNDETECTED_PROBABILITY = 0.03  # For a site at which the detector has no candidate.
_MAX_DETECTOR_PROBABILITY = 0.995
_BLOCK_LOG_ODDS = -3.0  # For a site that would complete a 2×2 block, which crosswords rarely have.

_MAX_ALIGNMENT_ERROR = 0.2  # In pitches, between a box and where its neighbour predicts it.
_MIN_SITE_DISTANCE = 0.7  # In pitches. Boxes do not overlap.
_MIN_PITCH_IN_LETTER_HEIGHTS = 1.1
_MAX_PITCH_IN_LETTER_HEIGHTS = 4
_MAX_SITE_COUNT = 500  # Bounds the pairwise comparisons on a textured image.
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # Clockwise.


class Boxes(NamedTuple):
    """Sites that may hold a box. Each array has one entry per site, and `log_odds` are of there being one."""

    centres: Points
    log_odds: LogOdds
    letters: Regions
    pitch_px: float


def find_boxes(image: Pixels, wheel: Layout, all_candidates: Candidates) -> Boxes | None:
    """Return the sites outside `wheel`, or None if `image` has no two adjacent boxes."""
    candidates = _select_outside_wheel(all_candidates, wheel)
    pitch_px = _estimate_pitch(candidates)
    if pitch_px is None:
        return None
    candidates = _select_aligned(candidates, pitch_px)
    seeds = candidates.select(candidates.tile_or_slot_probabilities >= _MIN_SEED_PROBABILITY)
    if len(seeds) < 2 or seeds.kind_probabilities[:, Kind.ANSWER_SLOT].max() < _MIN_SEED_SLOT_PROBABILITY:
        return None

    centres, outline_log_odds = _grow_sites(image, candidates, pitch_px)
    undetected_count = len(centres) - len(candidates)
    probabilities = np.append(
        candidates.tile_or_slot_probabilities, [_UNDETECTED_PROBABILITY] * undetected_count
    )
    probabilities = probabilities.clip(max=_MAX_DETECTOR_PROBABILITY)
    log_odds = np.log(probabilities / (1 - probabilities)).astype(np.float64)

    has_neighbour = _find_neighbours(centres, seeds.centres, pitch_px, _STEPS)
    is_enclosed = has_neighbour.sum(axis=1) >= 3  # The neighbours' outlines would surround a gap too.
    log_odds += np.where(is_enclosed, np.minimum(outline_log_odds, 0), outline_log_odds)
    if is_crossword(seeds.centres, pitch_px):
        log_odds += _BLOCK_LOG_ODDS * _completes_block(centres, seeds.centres, pitch_px)
    log_odds += score_appearance(image, centres, log_odds, pitch_px)

    heights_px = np.append(candidates.letter_heights, [np.median(seeds.letter_heights)] * undetected_count)
    letter_centres = np.vstack([candidates.letter_centres, centres[len(candidates) :]])
    return Boxes(
        centres, log_odds, Regions(letter_centres, heights_px[:, None, None] * np.eye(2) / 2), pitch_px
    )


def _select_outside_wheel(candidates: Candidates, wheel: Layout) -> Candidates:
    """Return the most probable candidates beyond the wheel's tiles, by descending probability."""
    left, top, right, bottom = wheel.box
    is_outside = ((candidates.centres < (left, top)) | (candidates.centres > (right, bottom))).any(axis=1)
    outside = candidates.select(is_outside)
    return outside.select(np.argsort(-outside.tile_or_slot_probabilities)[:_MAX_SITE_COUNT])


def _estimate_pitch(candidates: Candidates) -> float | None:
    """Return the typical distance from a probable candidate to the nearest one in its row or column."""
    seeds = candidates.select(candidates.tile_or_slot_probabilities >= _MIN_SEED_PROBABILITY)
    offsets = np.abs(seeds.centres[:, None] - seeds.centres)
    distances = offsets.max(axis=2)
    relative_distances = distances / seeds.letter_heights[:, None]
    is_neighbour = (
        (offsets.min(axis=2) < _MAX_ALIGNMENT_ERROR * distances)
        & (relative_distances > _MIN_PITCH_IN_LETTER_HEIGHTS)
        & (relative_distances < _MAX_PITCH_IN_LETTER_HEIGHTS)
    )
    if not is_neighbour.any():
        return None
    nearest_distances = np.where(is_neighbour, distances, np.inf).min(axis=1)[is_neighbour.any(axis=1)]
    # The nearer of two neighbours underestimates the pitch, so all at about that distance count.
    typical_distance = np.quantile(nearest_distances, 0.5, method="lower")
    is_adjacent = np.abs(distances / typical_distance - 1) < _MAX_ALIGNMENT_ERROR
    return float(np.median(distances[is_neighbour & is_adjacent]))


def _select_aligned(candidates: Candidates, pitch_px: float) -> Candidates:
    """Keep the candidates that are one pitch from another, and overlap no more probable one."""
    centres = candidates.centres
    kept_indices: list[int] = []
    for index in np.flatnonzero(_find_neighbours(centres, centres, pitch_px, _STEPS).any(axis=1)).tolist():
        if not _overlaps_any(centres[index], centres[kept_indices], pitch_px):
            kept_indices.append(index)
    return candidates.select(np.array(kept_indices, np.intp))


def _grow_sites(image: Pixels, candidates: Candidates, pitch_px: float) -> tuple[Points, LogOdds]:
    """Return the candidates' centres followed by further sites, with the log odds that each outline gives.

    Sites are added beside each probable candidate, and then beside each site that has an outline.
    """
    centres, candidate_count = candidates.centres, len(candidates)
    seed_centres = centres[candidates.tile_or_slot_probabilities >= _MIN_SEED_PROBABILITY]
    centres = _add_adjacent_sites(image, centres, seed_centres, pitch_px)
    contrasts = measure_outlines(image, centres, pitch_px)
    background_contrasts = contrasts[candidate_count:]
    while True:
        log_odds = score_outlines(contrasts, background_contrasts)
        centres = _add_adjacent_sites(image, centres, centres[log_odds > 0], pitch_px)
        if len(centres) == len(contrasts):
            return centres, log_odds
        contrasts = np.append(contrasts, measure_outlines(image, centres[len(contrasts) :], pitch_px))


def _add_adjacent_sites(image: Pixels, centres: Points, origins: Points, pitch_px: float) -> Points:
    """Return `centres` followed by each point one pitch from `origins` that overlaps no other site."""
    points = (origins[:, None] + _STEPS * pitch_px).reshape(-1, 2)
    for point in points[are_in_image(points, image)]:
        if len(centres) < _MAX_SITE_COUNT and not _overlaps_any(point, centres, pitch_px):
            centres = np.vstack([centres, point])
    return centres


def _overlaps_any(point: Points, centres: Points, pitch_px: float) -> bool:
    return bool((np.abs(centres - point).max(axis=1) < _MIN_SITE_DISTANCE * pitch_px).any())


def _find_neighbours(
    centres: Points, other_centres: Points, pitch_px: float, steps: NDArray[np.int_]
) -> NDArray[np.bool_]:
    """Return centre × step: whether one of `other_centres` lies at that step, which is in pitches."""
    offsets = (other_centres - centres[:, None]) / pitch_px
    return np.asarray((np.abs(offsets[:, :, None] - steps).max(axis=3) < _MAX_ALIGNMENT_ERROR).any(axis=1))


def _completes_block(centres: Points, box_centres: Points, pitch_px: float) -> NDArray[np.bool_]:
    """Return for each centre whether it forms a 2×2 block with three of `box_centres`."""
    next_steps = np.roll(_STEPS, 1, axis=0)
    corners = [
        _find_neighbours(centres, box_centres, pitch_px, steps)
        for steps in (_STEPS, next_steps, _STEPS + next_steps)
    ]
    return np.asarray(np.all(corners, axis=0).any(axis=1))
