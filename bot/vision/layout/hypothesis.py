"""Layout hypotheses: sites that were fitted to candidates, and a choice of those sites as a board."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.board.shape import Shape
from bot.pixels import Floats
from bot.vision.geometry import Points, Regions
from bot.vision.layout.candidates import Candidates
from bot.vision.layout.detector_format import Kind
from bot.vision.reading import Layout

type Indices = NDArray[np.intp]

UNMATCHED = -1
MAX_HEIGHT_RATIO = 1.6  # Between letters of one board. Selected tiles grow, and perspective shrinks far ones.

_DEFAULT_LETTER_HEIGHT = 0.45  # In rows, for a given layout in which nothing is detected.


@dataclass(frozen=True, eq=False)
class Sites:
    """The positions at which a fitted grid or ring expects cells, and the candidate found at each.

    The columns of `steps[index]` are the pixel vectors of one cell across and one cell down.
    `matches` are indices into `candidates`, or `UNMATCHED`.
    """

    candidates: Candidates
    centres: Points
    steps: NDArray[np.float64]
    matches: Indices

    @cached_property
    def is_matched(self) -> NDArray[np.bool_]:
        return np.asarray(self.matches != UNMATCHED)

    @cached_property
    def matched(self) -> Candidates:
        return self.candidates.select(self.matches[self.is_matched])

    @cached_property
    def kind_probabilities(self) -> Floats:
        """Site × `Kind`. A site with no candidate is background."""
        probabilities = np.zeros((len(self.centres), len(Kind)), np.float32)
        probabilities[:, Kind.BACKGROUND] = 1
        probabilities[self.is_matched] = self.matched.kind_probabilities
        return probabilities

    @cached_property
    def residuals(self) -> NDArray[np.float64]:
        """From each site to its candidate, in letter heights. It is 0 where there is no candidate."""
        residuals = np.zeros(len(self.centres))
        distances = np.linalg.norm(self.matched.centres - self.centres[self.is_matched], axis=1)
        residuals[self.is_matched] = distances / self.matched.letter_heights
        return residuals

    @cached_property
    def cells(self) -> Regions:
        return Regions(self.centres, self.steps / 2)

    @cached_property
    def pitches(self) -> Points:
        """The length of each site's steps, across and down."""
        return np.asarray(np.linalg.norm(self.steps, axis=1))

    @cached_property
    def visible(self) -> Candidates:
        """The matched candidates whose measurements can be trusted, because their letters are visible."""
        weights = self.matched.tile_or_slot_probabilities
        return self.matched.select(weights >= weights.max(initial=0) / 2)

    @cached_property
    def letters(self) -> Regions:
        """A square as high as a capital, round each site's letter."""
        typical_pitches = np.median(self.pitches, axis=0)
        height, offset = _DEFAULT_LETTER_HEIGHT * typical_pitches[1], np.zeros(2)
        if len(self.visible):
            height = np.median(self.visible.letter_heights)
            offset = np.median(self.visible.letter_centres - self.visible.centres, axis=0)
        centres = self.centres + offset
        # Paper curls and dice lie loose, so a letter is read where it was detected.
        is_visible = self.kind_probabilities[:, Kind.BACKGROUND] < 0.5
        centres[is_visible] = self.candidates.letter_centres[self.matches[is_visible]]
        return Regions(centres, self.steps / typical_pitches * height / 2)


@dataclass(frozen=True, slots=True, eq=False)
class BoardGeometry:
    """Where a board's cells and letters are. `is_light` says that letters are lighter than tiles."""

    layout: Layout
    cells: Regions
    letters: Regions
    is_light: bool


@dataclass(frozen=True, slots=True, eq=False)
class Hypothesis:
    """A board. `cells` is row × column, and like the other arrays it holds indices into `sites`.

    `edges` are the groups of cells that a smaller hypothesis would drop: a grid's top, bottom, left and
    right lines, or a wheel's centre. `borders` are the groups of sites that a larger one would add.
    """

    sites: Sites
    shape: Shape
    cells: Indices
    edges: tuple[Indices, ...] = ()
    borders: tuple[Indices, ...] = ()

    @property
    def centres(self) -> Points:
        return self.sites.centres[self.cells.ravel()]

    @property
    def candidate_indices(self) -> set[int]:
        return set(self.sites.matches[self.cells.ravel()].tolist()) - {UNMATCHED}

    def compute_geometry(self) -> BoardGeometry:
        cells = self.cells.ravel()
        row_count, col_count = self.cells.shape
        centres = tuple((x, y) for x, y in self.centres.round().astype(int).tolist())
        pitch_x, pitch_y = np.median(self.sites.pitches[cells], axis=0).tolist()
        is_light = self.sites.visible.is_light
        return BoardGeometry(
            Layout(row_count, col_count, centres, (pitch_x, pitch_y), self.shape),
            self.sites.cells.select(cells),
            self.sites.letters.select(cells),
            bool(2 * is_light.sum() > len(is_light)),
        )


def match_candidates(candidates: Candidates, centres: Points, max_distance_px: float) -> Indices:
    """Return the index of the nearest candidate to each centre, or `UNMATCHED` if it is too far."""
    if not len(candidates):
        return np.full(len(centres), UNMATCHED, np.intp)
    distances = np.linalg.norm(centres[:, None] - candidates.centres, axis=2)
    return np.where(distances.min(axis=1) < max_distance_px, distances.argmin(axis=1), UNMATCHED)


def are_similar_heights(
    heights: NDArray[np.float64], reference: NDArray[np.float64] | float
) -> NDArray[np.bool_]:
    return np.asarray((heights < reference * MAX_HEIGHT_RATIO) & (heights > reference / MAX_HEIGHT_RATIO))
