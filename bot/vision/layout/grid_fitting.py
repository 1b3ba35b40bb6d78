"""Proposes square and offset grids: a lattice grows from three candidates, then is cut to size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from bot.board.shape import Shape
from bot.pixels import Floats
from bot.vision.geometry import Homography, Points, fit_homography
from bot.vision.layout.candidates import Candidates
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.hypothesis import UNMATCHED, Hypothesis, Indices, Sites, are_similar_heights

MIN_SIDE = 3
MAX_SIDE = 32

_MIN_SQUARE_TILE_COUNT = 6
_MIN_OFFSET_TILE_COUNT = 8  # Seven make the honeycomb of a game in which letters need not touch.
_MIN_SEED_PROBABILITY = 0.25
_MIN_NEIGHBOUR_PROBABILITY_RATIO = 0.4
_MIN_GROWTH_PROBABILITY = 0.05
_MAX_RETRY_COUNT = 14  # Seeds that give no new, complete lattice. This bounds the time on a cluttered image.
_COMPLETE_FILL = 0.85
_RETRY_PRIORITY_FACTOR = 0.6  # A false candidate beside the seed gives a wrong lattice, which has gaps.
_MIN_FILL = 0.3  # A lattice this sparse is a chance selection, and stops growing.
_MAX_TILT = math.radians(29)  # At 30°, rows of hexagons look like columns.
_MAX_SKEW = math.radians(20)
_MAX_PITCH_IN_LETTER_HEIGHTS = 14  # A table's columns can be this far apart.
_MAX_RESIDUAL = 0.28  # In cells.
_MAX_GAP = 2  # A lattice grows across one empty line.
_MIN_LINE_SHIFT = 0.04  # In cells. Smaller shifts are the detector's noise.
_MIN_SUPPORT_STEP = 0.2  # Between neighbouring lines, for a board to be proposed that ends there.
_MAX_BOUNDARY_COUNT = 3  # For each side.
# Added to the start and the stop of the lattice's whole extent.
_COLUMN_CHANGES = (-1, 0), (1, 0), (0, -1), (0, 1)
_ROW_CHANGES = *_COLUMN_CHANGES, (2, 0), (0, -2), (1, -1)

# For each shape, the lattice coordinates of the next cell across and the next cell down.
_SEED_STEPS = (
    (Shape.SQUARE, (1, 0), (0, 1)),
    (Shape.ODD_ROWS, (1, 0), (0.5, 1)),
    (Shape.ODD_ROWS, (1, 0), (-0.5, 1)),
    (Shape.ODD_COLUMNS, (1, 0.5), (0, 1)),
    (Shape.ODD_COLUMNS, (1, -0.5), (0, 1)),
)


@dataclass(frozen=True, slots=True, eq=False)
class _Lattice:
    """`transform` maps lattice coordinates to pixels. `cells` has the column and row of each of `members`."""

    shape: Shape
    transform: Homography
    members: Indices
    cells: Indices

    @property
    def fill(self) -> float:
        """The fraction of the cells in the members' bounding box that have a member."""
        return len(self.members) / float(np.prod(np.ptp(self.cells, axis=0) + 1))


def propose_grids(candidates: Candidates) -> Iterator[Hypothesis]:
    for lattice in _grow_lattices(candidates):
        yield from _propose_extents(candidates, lattice)


def _grow_lattices(candidates: Candidates) -> Iterator[_Lattice]:
    """Yield distinct lattices, starting from the likeliest candidates that no complete lattice has taken."""
    probabilities = candidates.tile_or_slot_probabilities
    priorities = (probabilities + candidates.tile_probabilities) / 2  # Tiles come before slots.
    known: set[tuple[Shape, frozenset[int]]] = set()
    retry_count = 0
    while priorities.max(initial=0) > _MIN_SEED_PROBABILITY and retry_count < _MAX_RETRY_COUNT:
        seed = int(priorities.argmax())
        priorities[seed] = 0
        retry_count += 1
        for shape, transform in _propose_seed_transforms(candidates, seed):
            lattice = _grow_lattice(candidates, seed, shape, transform)
            min_count = _MIN_SQUARE_TILE_COUNT if shape is Shape.SQUARE else _MIN_OFFSET_TILE_COUNT
            if len(lattice.members) < min_count:
                continue
            key = shape, frozenset(lattice.members.tolist())
            is_complete = min(lattice.fill, _measure_coverage(candidates, lattice)) > _COMPLETE_FILL
            if is_complete and priorities[lattice.members].mean() > _MIN_SEED_PROBABILITY:
                retry_count -= 1  # A long image may have any number of boards.
            priorities[lattice.members] *= 0 if is_complete or key in known else _RETRY_PRIORITY_FACTOR
            if key not in known:
                known.add(key)
                yield lattice


def _measure_coverage(candidates: Candidates, lattice: _Lattice) -> float:
    """Return the members' share of the tiles within the lattice. A seed beside a hole may skip lines."""
    coordinates = lattice.transform.invert().apply(candidates.centres)
    start, end = lattice.cells.min(axis=0) - 0.25, lattice.cells.max(axis=0) + 0.25
    is_within = ((coordinates > start) & (coordinates < end)).all(axis=1)
    is_within[lattice.members] = True
    probabilities = candidates.tile_or_slot_probabilities
    return float(probabilities[lattice.members].sum() / probabilities[is_within].sum())


def _propose_seed_transforms(candidates: Candidates, seed: int) -> Iterator[tuple[Shape, Homography]]:
    """Yield each upright lattice in which the seed's neighbours are the next cells across and down."""
    height = candidates.letter_heights[seed]
    probabilities = candidates.tile_or_slot_probabilities
    is_peer = probabilities > _MIN_NEIGHBOUR_PROBABILITY_RATIO * probabilities[seed]
    is_peer &= are_similar_heights(candidates.letter_heights, height)
    vectors = candidates.centres[is_peer] - candidates.centres[seed]
    lengths = np.linalg.norm(vectors, axis=1)
    vectors = vectors[(lengths > 0) & (lengths < _MAX_PITCH_IN_LETTER_HEIGHTS * height)]
    across, down = (_find_shortest_along(vectors, axis) for axis in (0, 1))
    if across is None or down is None:
        return
    for shape, *lattice_steps in _SEED_STEPS:
        steps = np.column_stack([across, down]) @ np.linalg.inv(np.transpose(lattice_steps))
        (across_x, down_x), (across_y, down_y) = steps.tolist()
        row_tilt, col_tilt = math.atan2(across_y, across_x), math.atan2(-down_x, down_y)
        if abs(row_tilt + col_tilt) / 2 < _MAX_TILT and abs(row_tilt - col_tilt) < _MAX_SKEW:
            yield (
                shape,
                Homography(np.vstack([np.column_stack([steps, candidates.centres[seed]]), (0, 0, 1)])),
            )


def _find_shortest_along(vectors: Points, axis: int) -> Points | None:
    """Return the shortest of `vectors` that is within about 40° of `axis`, with its sign made positive."""
    along, aside = np.abs(vectors[:, axis]), np.abs(vectors[:, 1 - axis])
    in_cone = vectors[aside < 0.85 * along]
    if not len(in_cone):
        return None
    shortest = in_cone[np.linalg.norm(in_cone, axis=1).argmin()]
    return np.asarray(shortest * np.sign(shortest[axis]))


def _grow_lattice(candidates: Candidates, seed: int, shape: Shape, transform: Homography) -> _Lattice:
    """Alternately match the candidates next to the lattice, and refit it to all of its members."""
    lattice = _Lattice(shape, transform, np.array([seed]), np.zeros((1, 2), np.intp))
    is_eligible = candidates.tile_or_slot_probabilities > _MIN_GROWTH_PROBABILITY
    is_visible = candidates.tile_or_slot_probabilities > _MIN_SEED_PROBABILITY
    margin = 1
    while margin <= _MAX_GAP and lattice.fill > _MIN_FILL and np.ptp(lattice.cells) < 2 * MAX_SIDE:
        members, cells = _match_cells(candidates, is_eligible, lattice, margin)
        if len(members) <= len(lattice.members):
            margin += 1
            continue
        # Improbable candidates are placed coarsely, so they do not move the lattice.
        fitted = is_visible[members]
        if fitted.sum() >= 3 and np.ptp(cells[fitted], axis=0).all():
            transform = fit_homography(
                to_coordinates(cells[fitted], shape), candidates.centres[members[fitted]]
            )
        if np.linalg.det(transform.matrix) <= 1:
            break
        lattice = _Lattice(shape, transform, members, cells)
        margin = 1
    return lattice


def _match_cells(
    candidates: Candidates, is_eligible: NDArray[np.bool_], lattice: _Lattice, margin: int
) -> tuple[Indices, Indices]:
    """Return the best candidate at each cell within `margin` of the lattice's members, and those cells."""
    height = float(np.median(candidates.letter_heights[lattice.members]))
    indices = np.flatnonzero(is_eligible & are_similar_heights(candidates.letter_heights, height))
    coordinates = lattice.transform.invert().apply(candidates.centres[indices]).clip(-1000, 1000)
    rounded = coordinates.round().astype(np.intp)
    line_offsets = to_coordinates(rounded, lattice.shape) - rounded
    cells = (coordinates - line_offsets).round().astype(np.intp)
    residuals = np.abs(coordinates - to_coordinates(cells, lattice.shape)).max(axis=1)
    is_near = (
        (cells >= lattice.cells.min(axis=0) - margin) & (cells <= lattice.cells.max(axis=0) + margin)
    ).all(axis=1)
    fitting = np.flatnonzero(is_near & (residuals < _MAX_RESIDUAL))
    best_first = fitting[np.argsort((residuals - candidates.tile_or_slot_probabilities[indices])[fitting])]
    _, first_at_each_cell = np.unique(cells[best_first] @ (1, 1j), return_index=True)
    chosen = best_first[first_at_each_cell]
    return indices[chosen], cells[chosen]


def to_coordinates(cells: Indices, shape: Shape) -> Points:
    """Return the lattice coordinates of cells that are given by column and row."""
    row_offsets, col_offsets = np.array(shape.offsets)
    offsets = np.column_stack([row_offsets[cells[:, 1] % 2], col_offsets[cells[:, 0] % 2]])
    return np.asarray(cells + offsets, np.float64)


def _propose_extents(candidates: Candidates, lattice: _Lattice) -> Iterator[Hypothesis]:
    """Yield rectangles of the lattice. Buttons, statistics or a second board may have joined it."""
    # In offset lattices the two ways to pair lines give different rectangles: ▀▄ and ▄▀.
    for shape, cells in _list_indexings(lattice):
        first = cells.min(axis=0) - _MAX_GAP
        col_count, row_count = (np.ptp(cells, axis=0) + 1 + 2 * _MAX_GAP).tolist()
        all_cells = np.indices((row_count, col_count)).reshape(2, -1).T[:, ::-1] + first
        origin = to_coordinates(lattice.cells[:1], lattice.shape) - to_coordinates(cells[:1], shape)
        site_indices = np.arange(len(all_cells)).reshape(row_count, col_count)
        matches = np.full(len(all_cells), UNMATCHED, np.intp)
        matches[site_indices[tuple((cells - first).T[::-1])]] = lattice.members
        sites = _place_sites(
            candidates, lattice.transform, to_coordinates(all_cells, shape) + origin, matches
        )
        support = 1 - sites.kind_probabilities[site_indices, Kind.BACKGROUND]
        for rows, cols in _propose_rectangles(support):
            outer = site_indices[rows.start - 1 : rows.stop + 1, cols.start - 1 : cols.stop + 1]
            inner = outer[1:-1, 1:-1]
            yield Hypothesis(
                sites,
                shape.starting_at(first[1] + rows.start, first[0] + cols.start),
                inner,
                edges=(inner[0], inner[-1], inner[:, 0], inner[:, -1]),
                borders=(outer[0, 1:-1], outer[-1, 1:-1], outer[1:-1, 0], outer[1:-1, -1]),
            )


def _list_indexings(lattice: _Lattice) -> Iterator[tuple[Shape, Indices]]:
    """Yield each way to number the members' cells.

    A tile in an offset line lies between two tiles of the next line, and can share an index with either.
    """
    yield lattice.shape, lattice.cells
    if lattice.shape is Shape.ODD_ROWS:
        yield Shape.EVEN_ROWS, lattice.cells + lattice.cells[:, 1:] % 2 * (1, 0)
    if lattice.shape is Shape.ODD_COLUMNS:
        yield Shape.EVEN_COLUMNS, lattice.cells + lattice.cells[:, :1] % 2 * (0, 1)


def _place_sites(
    candidates: Candidates, transform: Homography, coordinates: Points, matches: Indices
) -> Sites:
    """Return sites at `coordinates`, with each unevenly spaced line moved to where its tiles are."""
    is_visible = (matches != UNMATCHED) & (candidates.tile_or_slot_probabilities[matches] > 0.5)
    residuals = transform.invert().apply(candidates.centres[matches]) - coordinates
    shifted = coordinates.copy()
    for axis in (0, 1):
        for line in np.unique(coordinates[is_visible, axis]):
            is_in_line = coordinates[:, axis] == line
            line_residuals = residuals[is_in_line & is_visible, axis]
            shift = np.median(line_residuals)
            if len(line_residuals) >= MIN_SIDE and abs(shift) > _MIN_LINE_SHIFT:
                shifted[is_in_line, axis] += shift
    return Sites(candidates, transform.apply(shifted), transform.compute_jacobians(coordinates), matches)


def _propose_rectangles(support: Floats) -> Iterator[tuple[range, range]]:
    """Yield ranges of rows and of columns. `support` has `_MAX_GAP` empty lines on each side."""
    rectangles = list(product(_propose_ranges(support), _propose_ranges(support.T)))
    # The detector may take buttons for an outer line, or miss a line whose letters a banner hides.
    rows, cols = (range(_MAX_GAP, count - _MAX_GAP) for count in support.shape)
    rectangles += [(range(rows.start + start, rows.stop + stop), cols) for start, stop in _ROW_CHANGES]
    rectangles += [(rows, range(cols.start + start, cols.stop + stop)) for start, stop in _COLUMN_CHANGES]
    for rows, cols in dict.fromkeys(rectangles):
        has_board_size = all(MIN_SIDE <= len(lines) <= MAX_SIDE for lines in (rows, cols))
        if has_board_size and support[np.ix_(rows, cols)].mean() > _MIN_FILL:
            yield rows, cols


def _propose_ranges(support: Floats) -> list[range]:
    """Return ranges of the rows of `support` that begin where it rises and end where it falls."""
    line_support = (support.max(axis=1) + support.sum(axis=1) / max(1, support.sum(axis=1).max())) / 2
    rises = np.diff(line_support, prepend=0)
    starts = {_MAX_GAP, *_find_largest(rises)}
    stops = {len(support) - _MAX_GAP, *_find_largest(-rises)}
    return [range(start, stop) for start, stop in product(sorted(starts), sorted(stops))]


def _find_largest(steps: Floats) -> list[int]:
    largest = np.argsort(-steps)[:_MAX_BOUNDARY_COUNT]
    return [index for index in largest.tolist() if steps[index] > _MIN_SUPPORT_STEP]
