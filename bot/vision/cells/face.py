"""Decides one cell's face and its confidence, from the probabilities of its class and of its state."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.pixels import Floats, Ink
from bot.vision.cells.alphabets import FACE_INDEX, FACES, LETTER_COUNT
from bot.vision.cells.classes import FOREIGN, MULTI_LETTER, NO_LETTER, OCCLUDED
from bot.vision.layout.occlusion import CellState
from bot.vision.text import read_ink

MIN_CONFIDENCE = 0.8
"""A tile of lower confidence is reported as unsure."""

_DISPUTED_FACTOR = 0.5
_TESSERACT_LIKELIHOOD_RATIO = 4  # How many times likelier a letter is when Tesseract reads it.
_MIN_PLAUSIBLE_PROBABILITY = 0.01
_CLEAR_VISIBILITY = 0.25  # A selected tile can look this unlike the others.
_MIN_GUESS_TILE_PROBABILITY = 0.75
_VACANCY_LIKELIHOOD_RATIO = 10  # How many times likelier "no letter" is in a vacant cell.
_MULTI_LETTER_FACE = re.compile(
    r"\w{1,3}/\w{1,3}|-\w{1,5}|\w{1,5}-|(?=\w{2,3}$)(.*[AEIOUY].*|.[HKLRSTZ]|[LNR][DG]|(.)\2|S[CP]H?)"
)


class Content(Enum):
    BLANK = auto()
    ILLEGIBLE = auto()
    LETTERS = auto()
    FOREIGN = auto()


@dataclass(frozen=True, slots=True)
class FaceReading:
    """`face` is "" for a hole or a blocker, and for a tile that can't be read, whose confidence is low."""

    face: str
    confidence: float
    content: Content = Content.LETTERS


ILLEGIBLE_FACE = FaceReading("", 0, Content.ILLEGIBLE)


def decide_face(
    face_probabilities: Floats, state_probabilities: Floats, tesseract_face: str = ""
) -> FaceReading:
    """The face is `MULTI_LETTER` if it is yet to be spelt by `spell_face`."""
    vacancy, tile_probability = state_probabilities[[CellState.VACANT, CellState.TILE]].tolist()
    probabilities = face_probabilities.copy()
    vacancy_ratio = _VACANCY_LIKELIHOOD_RATIO ** (2 * vacancy - 1)
    probabilities[FACE_INDEX[NO_LETTER]] *= vacancy_ratio
    probabilities[FACE_INDEX[OCCLUDED]] *= max(1, vacancy_ratio)
    probabilities /= probabilities.sum()
    # Tesseract tends to misread a damaged letter as the network does, so its agreement adds no confidence.
    weighted, dispute_factor = probabilities.copy(), 1.0
    opinion = FACE_INDEX.get(tesseract_face)
    if opinion not in (None, probabilities.argmax()) and probabilities[opinion] > _MIN_PLAUSIBLE_PROBABILITY:
        weighted[opinion] *= _TESSERACT_LIKELIHOOD_RATIO
        dispute_factor = _DISPUTED_FACTOR

    best = FACES[weighted.argmax()]
    # A clear letter can be an overlay's own, such as the initial on a chat bubble.
    visibility = min(1, (vacancy + tile_probability) / _CLEAR_VISIBILITY)
    if FACE_INDEX[best] < LETTER_COUNT:
        return FaceReading(best, float(probabilities[FACE_INDEX[best]]) * visibility * dispute_factor)
    if best == MULTI_LETTER:
        long_probability = float(probabilities[[FACE_INDEX[best], FACE_INDEX["Qu"]]].sum())
        return FaceReading(MULTI_LETTER, long_probability * visibility)
    if best == FOREIGN:
        return FaceReading("", 0, Content.FOREIGN)
    vacancy_lead = vacancy / (vacancy + float(state_probabilities[CellState.TILE :].max()))
    if vacancy_lead > 0.5:
        empty_probability = float(probabilities[[FACE_INDEX[NO_LETTER], FACE_INDEX[OCCLUDED]]].sum())
        return FaceReading("", empty_probability * (1 - (1 - vacancy_lead) ** 2), Content.BLANK)
    return guess_letter(probabilities) if tile_probability > _MIN_GUESS_TILE_PROBABILITY else ILLEGIBLE_FACE


def guess_letter(face_probabilities: Floats) -> FaceReading:
    """Return the likeliest letter of a tile that can't be read, if any is plausible."""
    index = face_probabilities[:LETTER_COUNT].argmax()
    probability = float(face_probabilities[index])
    is_plausible = probability > _MIN_PLAUSIBLE_PROBABILITY
    return FaceReading(FACES[index], probability, Content.ILLEGIBLE) if is_plausible else ILLEGIBLE_FACE


def spell_face(glyph: Ink) -> FaceReading:
    """Read a face of several letters with the text engine. Text that no tile would have is illegible."""
    line = read_ink(glyph)
    text = re.sub("[–—_−]", "-", line.text.replace(" ", "").replace("0", "O"))
    text = re.sub("[1|]|^l(?=[^l])|(?<=[A-Z]{2})l|l(?=[A-Z/])", "I", text)
    is_face = _MULTI_LETTER_FACE.fullmatch(text.upper()) and re.sub("[-/]", "", text).isalpha()
    if not is_face or text.upper() == "II":
        return ILLEGIBLE_FACE
    return FaceReading(text if text.istitle() and text.isalpha() else text.upper(), line.confidence)
