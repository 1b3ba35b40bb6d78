"""Reads the frames of a round, rereading only the cells that differ from an earlier reading's frame."""

from collections import OrderedDict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.errors import NoBoardError
from bot.pixels import Pixels
from bot.vision.analysis import Analysis
from bot.vision.cells.alphabets import has_other_alphabet
from bot.vision.cells.face import MIN_CONFIDENCE
from bot.vision.layout.candidates import Candidates, detect_candidates
from bot.vision.layout.hypothesis import are_similar_heights
from bot.vision.layout.search import update_cells
from bot.vision.reader import Reader
from bot.vision.reading import Reading
from bot.vision.reference_frame import ReferenceFrame

_CACHE_SIZE = 16
# In pitches from the centre of a cell.
_MAX_ON_CELL_DISTANCE = 0.25
_MAX_NEARBY_DISTANCE = 1.3
_MAX_NEWLY_UNSURE_FRACTION = 0.25  # Of the tiles. With more, the board has probably moved or gone.


@dataclass(frozen=True, slots=True, eq=False)
class _CacheEntry:
    """`is_quick` says that Tesseract has not been asked about all of the cells."""

    analysis: Analysis
    reference: ReferenceFrame
    is_quick: bool


class IncrementalReader:
    """Keeps the evidence behind its latest readings, to compare a later frame with one of them."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._cache: OrderedDict[Reading, _CacheEntry] = OrderedDict()

    def read(self, image: Pixels, *, previous: Reading | None = None, quick: bool = False) -> Reading:
        """Return the main board, or raise `NoBoardError`. A `quick` reading does without Tesseract.

        In the scene of `previous`, the board keeps its layout even when whole rows vanish.
        """
        if (entry := self._find_entry(image, previous)) and (
            updated := self._update_entry(image, entry, quick)
        ):
            return self._store(updated)
        analysis = self._reader.analyse_boards(image, quick)[0]
        if analysis.rotation:
            return analysis.to_reading()
        return self._store(
            _CacheEntry(analysis, ReferenceFrame(image, analysis.board.geometry.layout), quick)
        )

    def follow(self, image: Pixels, previous: Reading) -> Reading:
        """Read a board in play whose tiles change. Unless it has moved, only the changed cells are read.

        This works down to the last few tiles, which make no grid to find.
        """
        entry = self._cache.get(previous)
        if not entry or not entry.reference.has_size_of(image):
            return self.read(image)
        changed = entry.reference.list_changed_cells(image)
        updated = self._reread_cells(image, entry, changed, quick=True)
        may_have_moved = 2 * len(changed) > len(entry.analysis.faces)
        has_moved = may_have_moved and _has_moved(entry.analysis, detect_candidates(image))
        if not has_moved and _is_legible(updated.analysis, changed):
            return self._store(updated)
        try:
            return self.read(image)
        except NoBoardError:
            reading = self._store(updated)
            if not entry.reference.is_same_scene(image) or len(reading.unsure_letters) > 1:
                raise
            return reading

    def _find_entry(self, image: Pixels, previous: Reading | None) -> _CacheEntry | None:
        if (
            previous is None
            or previous not in self._cache
            or not self._cache[previous].reference.is_same_scene(image)
        ):
            return None
        self._cache.move_to_end(previous)
        return self._cache[previous]

    def _store(self, entry: _CacheEntry) -> Reading:
        reading = entry.analysis.to_reading()
        self._cache[reading] = entry
        self._cache.move_to_end(reading)
        if len(self._cache) > _CACHE_SIZE:
            self._cache.popitem(last=False)
        return reading

    def _update_entry(self, image: Pixels, entry: _CacheEntry, quick: bool) -> _CacheEntry | None:
        """Return `entry` brought up to date, or None if the layout may no longer hold."""
        changed = entry.reference.list_changed_cells(image)
        has_changed_border = entry.reference.has_changed_border(image)
        needs_tesseract = entry.is_quick and not quick
        if not (changed or has_changed_border or needs_tesseract):
            return entry
        if entry.analysis.board.uncertainty.open_cells and has_changed_border:
            return None
        may_have_moved = has_changed_border or 2 * len(changed) > len(entry.analysis.faces)
        if may_have_moved and _has_tiles_beside(entry.analysis, detect_candidates(image)):
            return None
        cells = list(range(len(entry.analysis.faces))) if needs_tesseract else changed
        updated = self._reread_cells(image, entry, cells, quick)
        return updated if _is_legible(updated.analysis, changed) else None

    def _reread_cells(self, image: Pixels, entry: _CacheEntry, cells: list[Cell], quick: bool) -> _CacheEntry:
        analysis = entry.analysis
        if cells:
            board = update_cells(image, analysis.board, cells)
            analysis = self._reader.reanalyse_cells(image, analysis, board, cells, quick)
        return _CacheEntry(analysis, entry.reference.update_cells(image, cells), quick)


def _is_legible(analysis: Analysis, changed: list[Cell]) -> bool:
    """Return whether the `changed` cells still hold tiles of the same alphabet."""
    tile_count = sum(bool(face.face) for face in analysis.faces)
    unsure_count = sum(analysis.faces[cell].confidence < MIN_CONFIDENCE for cell in changed)
    if not tile_count or unsure_count > _MAX_NEWLY_UNSURE_FRACTION * tile_count:
        return False
    return not has_other_alphabet(analysis.board.class_probabilities, analysis.script.alphabet_probabilities)


def _has_tiles_beside(analysis: Analysis, candidates: Candidates) -> bool:
    """Return whether any tile lies near the board and off its cells, as when it has grown or moved."""
    return bool((_measure_tile_distances(analysis, candidates) > _MAX_ON_CELL_DISTANCE).any())


def _has_moved(analysis: Analysis, candidates: Candidates) -> bool:
    """Return whether a whole line of tiles, or more, lies off the board's cells."""
    layout = analysis.board.geometry.layout
    off_cell_count = (_measure_tile_distances(analysis, candidates) > _MAX_ON_CELL_DISTANCE).sum()
    return bool(off_cell_count >= min(layout.rows, layout.cols))


def _measure_tile_distances(analysis: Analysis, candidates: Candidates) -> NDArray[np.float64]:
    """Return the distance in pitches to the nearest cell, for each nearby tile candidate of like size."""
    geometry = analysis.board.geometry
    letter_height = 2 * float(np.median(np.linalg.norm(geometry.letters.axes[:, :, 1], axis=1)))
    is_tile = (candidates.tile_probabilities > 0.5) & are_similar_heights(
        candidates.letter_heights, letter_height
    )
    offsets = (candidates.centres[is_tile, None] - geometry.layout.centres) / geometry.layout.pitch
    distances = np.abs(offsets).max(axis=2).min(axis=1)
    return np.asarray(distances[distances < _MAX_NEARBY_DISTANCE])
