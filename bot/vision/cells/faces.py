"""Reads the faces of a located board: its alphabet, each cell, and second opinions on the uncertain ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from bot.board.grid import Cell
from bot.board.shape import Shape
from bot.games.look import script_of
from bot.pixels import Floats, Ink, Pixels
from bot.vision.cells.alphabets import (
    FACES,
    LETTER_COUNT,
    compute_alphabet_priors,
    compute_alphabet_probabilities,
    compute_face_probabilities,
    list_twin_scripts,
)
from bot.vision.cells.classes import CLASS_INDEX, CLASSES, MULTI_LETTER, OCCLUDED
from bot.vision.cells.face import (
    ILLEGIBLE_FACE,
    MIN_CONFIDENCE,
    Content,
    FaceReading,
    decide_face,
    guess_letter,
    spell_face,
)
from bot.vision.cells.foreign_colour import find_crossed_letters
from bot.vision.cells.glyphs import extract_glyphs
from bot.vision.cells.look_alike import find_look_alike
from bot.vision.cells.screen_script import detect_screen_script
from bot.vision.cells.templates import GlyphTemplates
from bot.vision.layout.occlusion import CellState
from bot.vision.layout.search import LocatedBoard
from bot.vision.tesseract import Tesseract
from bot.words.languages import alphabet

_CERTAIN_CONFIDENCE = 0.9  # Tesseract takes as long to start as all the rest of a reading.
_CROSSED_CONFIDENCE = 0.75
_GUESS_CONFIDENCE = 0.3
_MIN_GUESSED_TILE_PROBABILITY = 0.98  # A blocker with a picture can look much like a tile.
_MIN_GUESSED_OCCLUSION = 0.15
_MAX_TESSERACT_CELL_COUNT = 12
_MAX_TESSERACT_OCCLUSION = 0.05  # It misreads a letter that something crosses.


@dataclass(frozen=True, slots=True, eq=False)
class Script:
    """What is decided once for a whole board: the probability of each alphabet, and the templates to use."""

    alphabet_probabilities: Floats
    templates: GlyphTemplates


def read_faces(
    image: Pixels, board: LocatedBoard, cells: Sequence[Cell], script: Script, tesseract: Tesseract | None
) -> dict[Cell, FaceReading]:
    get_glyphs = cache(partial(extract_glyphs, image, board.geometry))
    probabilities = compute_face_probabilities(board.class_probabilities, script.alphabet_probabilities)
    readings = {cell: decide_face(probabilities[cell], board.state_probabilities[cell]) for cell in cells}
    if tesseract:
        uncertain = [cell for cell in _list_uncertain_cells(board, readings) if get_glyphs(cell)]
        opinions = tesseract.read([get_glyphs(cell)[0] for cell in uncertain])
        for cell, opinion in zip(uncertain, opinions, strict=True):
            readings[cell] = decide_face(probabilities[cell], board.state_probabilities[cell], opinion)
    is_crossed = find_crossed_letters(image, board.geometry.letters)
    for cell, reading in readings.items():
        if reading.face == MULTI_LETTER:
            reading = _spell_cell(reading, get_glyphs(cell), probabilities[cell])
        elif reading.face == "Qu" and CLASSES[board.class_probabilities[cell].argmax()] == "QU":
            reading = replace(reading, face="QU")
        elif reading.content is Content.BLANK and board.geometry.layout.shape is Shape.WHEEL:
            reading = ILLEGIBLE_FACE  # A wheel has no holes.
        if script.templates and get_glyphs(cell):
            reading = script.templates.correct(reading, get_glyphs(cell))
        if is_crossed[cell] and reading.face:
            reading = replace(reading, confidence=min(reading.confidence, _CROSSED_CONFIDENCE))
        readings[cell] = reading
    return readings | _guess_hidden_faces(image, board, readings)


def _guess_hidden_faces(
    image: Pixels, board: LocatedBoard, readings: dict[Cell, FaceReading]
) -> dict[Cell, FaceReading]:
    legible = [
        cell for cell, reading in readings.items() if reading.face and reading.confidence >= MIN_CONFIDENCE
    ]
    guesses = {}
    for cell, reading in readings.items():
        shows_tile = board.state_probabilities[cell, CellState.TILE] > _MIN_GUESSED_TILE_PROBABILITY
        if (
            shows_tile
            and reading == ILLEGIBLE_FACE
            and board.class_probabilities[cell, CLASS_INDEX[OCCLUDED]] > _MIN_GUESSED_OCCLUSION
        ):
            look_alike = find_look_alike(image, board.geometry.cells, cell, legible)
            if look_alike is not None:
                guesses[cell] = FaceReading(readings[look_alike].face, _GUESS_CONFIDENCE, Content.ILLEGIBLE)
    return guesses


def choose_script(
    image: Pixels, board: LocatedBoard, language: str | None, templates: GlyphTemplates
) -> Script:
    alphabet_probabilities = _estimate_alphabet(image, board.class_probabilities, language)
    if templates.has_other_scripts:
        probabilities = compute_face_probabilities(board.class_probabilities, alphabet_probabilities)
        readings = map(decide_face, probabilities, board.state_probabilities, strict=True)
        glyphs = (extract_glyphs(image, board.geometry, cell) for cell in range(len(probabilities)))
        templates = templates.select_script(zip(readings, glyphs, strict=True))
    return Script(alphabet_probabilities, templates)


def _estimate_alphabet(image: Pixels, class_probabilities: Floats, language: str | None) -> Floats:
    """Where all letters have twins in another script, `language` decides, or else the screen's other text."""
    priors = compute_alphabet_priors(script_of(alphabet(language or "")))
    probabilities = compute_alphabet_probabilities(class_probabilities, priors)
    best_faces = compute_face_probabilities(class_probabilities, probabilities).argmax(axis=1)
    has_only_twins = list_twin_scripts(FACES[index] for index in best_faces if index < LETTER_COUNT)
    if has_only_twins and not language and (script_name := detect_screen_script(image)):
        return compute_alphabet_probabilities(class_probabilities, compute_alphabet_priors(script_name))
    return probabilities


def _list_uncertain_cells(board: LocatedBoard, readings: dict[Cell, FaceReading]) -> list[Cell]:
    """Return the least confident cells that have a plain Latin letter, which is all that Tesseract reads."""
    cells = [
        cell
        for cell, reading in readings.items()
        if len(reading.face) == 1
        and reading.face.isascii()
        and reading.confidence < _CERTAIN_CONFIDENCE
        and board.class_probabilities[cell, CLASS_INDEX[OCCLUDED]] < _MAX_TESSERACT_OCCLUSION
    ]
    return sorted(cells, key=lambda cell: readings[cell].confidence)[:_MAX_TESSERACT_CELL_COUNT]


def _spell_cell(reading: FaceReading, glyphs: Sequence[Ink], face_probabilities: Floats) -> FaceReading:
    """What spells no face may be one broken letter."""
    spelling = spell_face(glyphs[0]) if glyphs else ILLEGIBLE_FACE
    if not spelling.face:
        return guess_letter(face_probabilities)
    return replace(spelling, confidence=spelling.confidence * reading.confidence)
