"""Decides a board's alphabet over all its cells, and turns the network's classes into that alphabet's faces.

A bare stroke is an I among capitals and an L among small letters, and P is a different letter in Russian.
"""

import string
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bot.pixels import Floats
from bot.vision.cells import classes
from bot.vision.cells.classes import CLASS_INDEX, CLASSES, FOREIGN, MULTI_LETTER, NO_LETTER, OCCLUDED, ROTATED
from bot.vision.probability import softmax

_TWINS = {"Cyrillic": "ABCEHIKMOPTXY", "Greek": "ABEZHIKMNOPTYX"}
_EXPECTED_SCRIPT_PRIOR = 1000
_ALPHABET_CHANGE_PROBABILITY = 0.02  # From one frame to the next.
_MIN_LOWER_CASE_PROBABILITY = 0.99
# Weights of a class, relative to that of an ordinary letter of the alphabet.
_OTHER_CASE_WEIGHT = 0.05
_RARE_ACCENT_WEIGHT = 0.12  # Most boards have fewer accents than the network's training data.
_COMMON_ACCENT_WEIGHT = 0.8  # A board with several accents may well have another.
_Q_WEIGHT = 0.4  # Boards have far fewer than the training data, and any mark on an O resembles its tail.
_MISSING_LETTER_WEIGHT = 0.02
_ROTATED_WEIGHT = 0.04
_LOOK_ALIKE_WEIGHT = 0.2  # A letter of an unknown script that resembles a known one.

type FaceWeights = dict[str, tuple[str, float]]
"""For each class, the face that it shows and its weight."""


class _Alphabet(NamedTuple):
    """`prior` is its relative probability before a board is seen. `script` is set unless that is Latin."""

    prior: float
    face_weights: FaceWeights
    script: str | None = None
    is_lower_case: bool = False


def _map_faces(class_names: str, faces: str, weight: float = 1) -> FaceWeights:
    return {name: (face, weight) for name, face in zip(class_names, faces, strict=True)}


def _map_latin_faces(is_lower_case: bool, accent_weight: float = _RARE_ACCENT_WEIGHT) -> FaceWeights:
    capitals, small_letters = string.ascii_uppercase, string.ascii_lowercase
    own_case, other_case = (small_letters, capitals) if is_lower_case else (capitals, small_letters)
    bare_stroke = "L" if is_lower_case else "I"
    return (
        _map_faces(other_case, capitals, _OTHER_CASE_WEIGHT)
        | _map_faces(own_case, capitals)
        | _map_faces("COSUVWXZcosuvwxzIl", 2 * "COSUVWXZ" + 2 * bare_stroke)
        | _map_faces("Q", "Q", _Q_WEIGHT * (_OTHER_CASE_WEIGHT if is_lower_case else 1))
        | _map_faces(classes.ACCENTED, classes.ACCENTED, accent_weight)
        | {name: (name[0], _OTHER_CASE_WEIGHT) for name in classes.UNDERLINED}
        | {"Qu": ("Qu", 1), "QU": ("Qu", 1), "У": ("Y", _OTHER_CASE_WEIGHT)}
    )


_ALPHABETS = (
    _Alphabet(1, _map_latin_faces(is_lower_case=False)),
    _Alphabet(0.02, _map_latin_faces(is_lower_case=False, accent_weight=_COMMON_ACCENT_WEIGHT)),
    _Alphabet(0.3, _map_latin_faces(is_lower_case=True) | _map_faces("İ", "I"), is_lower_case=True),
    _Alphabet(
        0.02,
        _map_faces(classes.CYRILLIC + "ABCEHKMOPTXYaceopxyË", classes.CYRILLIC + "АВСЕНКМОРТХУАСЕОРХУЁ")
        | _map_faces("IilÏΛΔbk", "ІІІЇЛДЬК", 0.3),
        "CYRILLIC",
    ),
    _Alphabet(
        0.02,
        _map_faces(classes.GREEK + "ABEZHIKMNOPTYXГПФloxz", classes.GREEK + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧΓΠΦΙΟΧΖ"),
        "GREEK",
    ),
    _Alphabet(0.02, dict.fromkeys(classes.LETTERS, (FOREIGN, _LOOK_ALIKE_WEIGHT)) | {FOREIGN: (FOREIGN, 1)}),
)
_PRIORS = np.array([alphabet.prior for alphabet in _ALPHABETS], np.float32)

_STATES = [FOREIGN, MULTI_LETTER, OCCLUDED, NO_LETTER]
_LETTERS = sorted({face for alphabet in _ALPHABETS for face, _ in alphabet.face_weights.values()} - {FOREIGN})
FACES = (*_LETTERS, *_STATES)
"""The columns of a face's odds. `OCCLUDED` also stands for any shape that is no letter of the alphabet."""

FACE_INDEX = {face: index for index, face in enumerate(FACES)}
LETTER_COUNT = len(_LETTERS)


def _build_matrix(face_weights: FaceWeights) -> Floats:
    """Return class × face weights."""
    matrix = np.zeros((len(CLASSES), len(FACES)), np.float32)
    states = {name: (name, 1.0) for name in (MULTI_LETTER, OCCLUDED, NO_LETTER)} | {
        ROTATED: (OCCLUDED, _ROTATED_WEIGHT)
    }
    for name, (face, weight) in (
        dict.fromkeys(CLASSES, (OCCLUDED, _MISSING_LETTER_WEIGHT)) | states | face_weights
    ).items():
        matrix[CLASS_INDEX[name], FACE_INDEX[face]] = weight
    return matrix


_MATRICES = np.array([_build_matrix(alphabet.face_weights) for alphabet in _ALPHABETS])


def compute_alphabet_priors(script: str) -> Floats:
    """Return the priors for a board that is expected to be in `script`. Its letters may still differ."""
    is_expected = np.array([alphabet.script == script for alphabet in _ALPHABETS])
    return np.where(is_expected, np.float32(_EXPECTED_SCRIPT_PRIOR), _PRIORS)


def list_twin_scripts(faces: Iterable[str]) -> list[str]:
    """Return the other scripts in which these Latin faces would look the same."""
    letters = set("".join(faces))
    return [name for name, twins in _TWINS.items() if len(letters) > 2 and letters <= set(twins)]


def compute_alphabet_probabilities(class_probabilities: Floats, priors: Floats) -> Floats:
    """Return the probability of each alphabet, given the network's output for every cell of a board."""
    return softmax(_compute_log_likelihoods(class_probabilities) + np.log(priors))


def compute_log_evidence(class_probabilities: Floats) -> float:
    """Return the log-likelihood that all cells have upright letters of one alphabet, whichever it is."""
    return float(np.logaddexp.reduce(_compute_log_likelihoods(class_probabilities) + np.log(_PRIORS)))


def _compute_log_likelihoods(class_probabilities: Floats) -> Floats:
    """Return an element for each alphabet."""
    return np.asarray(np.log(class_probabilities @ _MATRICES.sum(axis=2).T).sum(axis=0))


def is_lower_case(class_probabilities: Floats) -> bool:
    probabilities = compute_alphabet_probabilities(class_probabilities, _PRIORS)
    return bool(
        probabilities @ [alphabet.is_lower_case for alphabet in _ALPHABETS] > _MIN_LOWER_CASE_PROBABILITY
    )


def has_other_alphabet(class_probabilities: Floats, earlier_probabilities: Floats) -> bool:
    """Whether the cells now favour another alphabet than they did. A few remaining twins do not."""
    priors = earlier_probabilities + _PRIORS * np.float32(_ALPHABET_CHANGE_PROBABILITY)
    return bool(
        compute_alphabet_probabilities(class_probabilities, priors).argmax() != earlier_probabilities.argmax()
    )


def compute_face_probabilities(class_probabilities: Floats, alphabet_probabilities: Floats) -> Floats:
    """Return cell × face, averaged over the alphabets."""
    faces = class_probabilities @ _MATRICES
    faces /= faces.sum(axis=2, keepdims=True)
    return np.asarray(np.tensordot(alphabet_probabilities, faces, 1), np.float32)
