"""Everything that has been read of one board in one image, and the public `Reading` that summarizes it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.board.grid import Board, Cell
from bot.board.tile import Tile
from bot.pixels import Size
from bot.vision.attributes.reader import Marks
from bot.vision.cells.alphabets import FACES, LETTER_COUNT, compute_face_probabilities
from bot.vision.cells.face import MIN_CONFIDENCE, Content, FaceReading
from bot.vision.cells.faces import Script
from bot.vision.layout.search import LocatedBoard
from bot.vision.reading import Reading

_CONTRADICTED_FACTOR = 0.5
_UNCERTAIN_CONFIDENCE = 0.75
_MIN_LEGIBLE_TILE_COUNT = 6
_MIN_LEGIBLE_FRACTION = 0.6
_MAX_LIKELY_FACE_COUNT = 3
_MIN_RIVAL_PROBABILITY = 0.03


class Rotation(NamedTuple):
    """The anticlockwise quarter turns that made an image upright, and its size after them."""

    quarter_turns: int
    upright_size: Size


@dataclass(frozen=True, slots=True, eq=False)
class Analysis:
    """`faces` are by cell. With a `rotation`, the geometry is that of the upright image."""

    board: LocatedBoard
    script: Script
    faces: list[FaceReading]
    marks: Marks
    rotation: Rotation | None = None

    @property
    def is_foreign(self) -> bool:
        """Whether most letters are of a script that is neither built in nor taught."""
        contents = [face.content for face in self.faces]
        return contents.count(Content.FOREIGN) > contents.count(Content.LETTERS)

    @property
    def is_legible(self) -> bool:
        """Whether most tiles are read with confidence. A layout that is given has no score to go by."""
        tiles = [face for face in self.faces if face.content is not Content.BLANK]
        legible_count = sum(face.confidence >= MIN_CONFIDENCE for face in tiles)
        return legible_count >= max(_MIN_LEGIBLE_TILE_COUNT, _MIN_LEGIBLE_FRACTION * len(tiles))

    def to_reading(self) -> Reading:
        layout, uncertainty, marks = self.board.geometry.layout, self.board.uncertainty, self.marks
        letter_confidences = [face.confidence for face in self.faces]
        for cell in uncertainty.disputed_cells:
            letter_confidences[cell] *= _CONTRADICTED_FACTOR
        confidences = list(letter_confidences)
        for cell in marks.misfits:
            confidences[cell] *= _CONTRADICTED_FACTOR
        for cell in marks.unsure | uncertainty.open_cells:
            confidences[cell] = min(confidences[cell], _UNCERTAIN_CONFIDENCE)
        unsure = frozenset(cell for cell, confidence in enumerate(confidences) if confidence < MIN_CONFIDENCE)
        unsure_marks = frozenset(cell for cell in unsure if letter_confidences[cell] >= MIN_CONFIDENCE)
        tiles = map(Tile, (face.face for face in self.faces), marks.bonuses, marks.points, strict=True)
        turns, upright_size = self.rotation or (0, (0, 0))
        return Reading(
            board=Board(layout.rows, layout.cols, tuple(tiles), shape=layout.shape),
            layout=layout.turned(-turns, upright_size),
            confidence=tuple(confidences),
            unsure=unsure,
            game=marks.game,
            language=marks.language,
            unsure_marks=unsure_marks,
            likely_faces={cell: self._list_likely_faces(cell) for cell in sorted(unsure - unsure_marks)},
            may_continue=bool(uncertainty.open_cells),
            turns=turns,
        )

    def _list_likely_faces(self, cell: Cell) -> tuple[str, ...]:
        """Return the face as read, followed by its plausible rivals. A hidden tile has none."""
        face = self.faces[cell].face
        if not face:
            return ()
        class_probabilities = self.board.class_probabilities[[cell]]
        probabilities = compute_face_probabilities(class_probabilities, self.script.alphabet_probabilities)[0]
        indices = np.argsort(-probabilities[:LETTER_COUNT])[:_MAX_LIKELY_FACE_COUNT]
        rivals = [FACES[index] for index in indices if probabilities[index] >= _MIN_RIVAL_PROBABILITY]
        return tuple(dict.fromkeys([face, *rivals]))[:_MAX_LIKELY_FACE_COUNT]
