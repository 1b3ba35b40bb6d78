"""Runs the cell network and the occlusion network on the sites of a fit, beside what the detector found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Floats, Pixels
from bot.vision.cells.classes import CLASS_INDEX, CLASSES, MULTI_LETTER, NO_LETTER, OCCLUDED
from bot.vision.cells.network import classify_cells
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.hypothesis import Hypothesis, Indices, Sites
from bot.vision.layout.occlusion import CellState, classify_cell_states, compute_typical_crop

_RESIDUAL_SCALE = 0.35  # In letter heights.


@dataclass(frozen=True, eq=False)
class SiteEvidence:
    """The networks' outputs, with one row per site. Each property has one probability per site."""

    sites: Sites
    class_probabilities: Floats
    state_probabilities: Floats
    typical_crop: Pixels

    @cached_property
    def letter(self) -> NDArray[np.float64]:
        """That the cell network sees a face of any script."""
        non_letters = self.class_probabilities[:, [CLASS_INDEX[NO_LETTER], CLASS_INDEX[OCCLUDED]]]
        return np.maximum(0, 1 - non_letters.sum(axis=1, dtype=np.float64))

    @cached_property
    def detected_letter(self) -> NDArray[np.float64]:
        """That the detector finds a tile or a slot there too. Several letters may be text, so count half."""
        agreement = np.exp(-np.square(self.sites.residuals / _RESIDUAL_SCALE))
        single_letter = self.letter - self.class_probabilities[:, CLASS_INDEX[MULTI_LETTER]] / 2
        return single_letter.clip(0) * agreement * (1 - self.sites.kind_probabilities[:, Kind.BACKGROUND])

    @cached_property
    def whole_tile(self) -> NDArray[np.float64]:
        """That the occlusion network sees a tile too. The root softens the doubt of any one network."""
        return np.sqrt(self.letter * self.detected_letter * self.state_probabilities[:, CellState.TILE])

    @cached_property
    def tile(self) -> NDArray[np.float64]:
        """That a tile shows, whole or in part."""
        return self.whole_tile + self.state_probabilities[:, CellState.PARTLY_OCCLUDED]

    def measure_line(self, line: Indices) -> float:
        """Return the probability that a board has `line`: one whole tile shows, or a part of each."""
        return float(max(self.whole_tile[line].max(), self.tile[line].mean()))

    @cached_property
    def occlusion(self) -> NDArray[np.float64]:
        return self.state_probabilities[:, [CellState.PARTLY_OCCLUDED, CellState.OCCLUDED]].sum(
            axis=1, dtype=np.float64
        )


def collect_evidence(image: Pixels, sites: Sites, hypotheses: Sequence[Hypothesis]) -> SiteEvidence:
    """Classify the sites that any of `hypotheses` has or borders on. The others count as vacant."""
    cells = np.unique(np.concatenate([hypothesis.cells.ravel() for hypothesis in hypotheses]))
    borders = [border for hypothesis in hypotheses for border in hypothesis.borders]
    cells_and_borders = np.unique(np.concatenate([cells, *borders]))

    class_probabilities = np.zeros((len(sites.centres), len(CLASSES)), np.float32)
    class_probabilities[:, CLASS_INDEX[NO_LETTER]] = 1
    class_probabilities[cells] = classify_cells(image, sites.letters.select(cells))

    tile_probabilities = sites.kind_probabilities[cells, Kind.TILE]
    likely_tiles = cells[tile_probabilities >= tile_probabilities.max() / 2]
    typical_crop = compute_typical_crop(image, sites.cells.select(likely_tiles))
    state_probabilities = np.zeros((len(sites.centres), len(CellState)), np.float32)
    state_probabilities[:, CellState.VACANT] = 1
    state_probabilities[cells_and_borders] = classify_cell_states(
        image, sites.cells.select(cells_and_borders), typical_crop
    )
    return SiteEvidence(sites, class_probabilities, state_probabilities, typical_crop)
