"""Reads letters that are not upright: a rotated image, or a photo of dice that lie any way up."""

import string
from math import log

import numpy as np

from bot.board.shape import Shape
from bot.pixels import Floats, Pixels
from bot.vision.cells.alphabets import compute_log_evidence, is_lower_case
from bot.vision.cells.classes import CLASS_INDEX, CLASSES, NO_LETTER, ROTATED, UNDERLINED
from bot.vision.cells.face import FaceReading
from bot.vision.cells.network import classify_cells
from bot.vision.layout.search import LocatedBoard

_MAX_ROTATED_FRACTION = 0.12  # Of an upright board's tiles. Three dice in four are rotated, and half show it.
_UPRIGHT_PRIOR_ODDS = 1000

_DICE_FACES = (*string.ascii_uppercase, *"ÄÖÜÅÑ", "Qu", *UNDERLINED)
_SMALL_TWINS = dict(zip("cosuvwxzl", "COSUVWXZI", strict=True))
_CLASS_TO_DICE_FACE = np.array(
    [[_SMALL_TWINS.get(name, name) == face for face in _DICE_FACES] for name in CLASSES]
)
_MAX_DICE_SIDE = 7
_DICE_ZOOMS = 0.9, 1, 1.1
_AMBIGUOUS_CONFIDENCE = 0.6
_N_PER_Z = 10  # On the dice of a set.


def find_quarter_turns(image: Pixels, board: LocatedBoard) -> int | None:
    """Return the anticlockwise quarter turns that make all of the board's letters upright, if any do.

    They must also be of one alphabet. Upside down, most lower-case letters resemble some letter of another.
    """
    if _measure_rotated_fraction(board.class_probabilities) <= _MAX_ROTATED_FRACTION:
        return 0
    letters = board.geometry.letters
    views = {turns: classify_cells(image, letters, turns) for turns in (1, 2, 3)}
    turns = min(views, key=lambda turns: _measure_rotated_fraction(views[turns]))
    log_odds = compute_log_evidence(views[turns]) - compute_log_evidence(board.class_probabilities)
    is_upright = _measure_rotated_fraction(views[turns]) <= _MAX_ROTATED_FRACTION
    return turns if is_upright and log_odds > log(_UPRIGHT_PRIOR_ODDS) else None


def _measure_rotated_fraction(class_probabilities: Floats) -> float:
    rotated = float(class_probabilities[:, CLASS_INDEX[ROTATED]].sum())
    tile_count = float((1 - class_probabilities[:, CLASS_INDEX[NO_LETTER]]).sum())
    return rotated / max(1, tile_count)


def may_be_dice(board: LocatedBoard) -> bool:
    """Dice have capitals. Lower-case n, u, p and q are rotations of other letters, and may seem rotated."""
    layout = board.geometry.layout
    has_dice_layout = layout.shape is Shape.SQUARE and max(layout.rows, layout.cols) <= _MAX_DICE_SIDE
    return has_dice_layout and not is_lower_case(board.class_probabilities)


def read_dice(image: Pixels, board: LocatedBoard) -> list[FaceReading]:
    """Without underlines M and W are ambiguous. So are N and Z, unless the set underlines one of them."""
    # A die is square, however the camera has foreshortened it.
    pitch = np.array(board.geometry.layout.pitch)
    letters = board.geometry.letters.expand(pitch / np.sqrt(pitch.prod()))
    views = [
        [classify_cells(image, letters.expand(zoom), turns) for zoom in _DICE_ZOOMS] for turns in range(4)
    ]
    # Each face counts in its best rotation only, or a symmetrical O would outvote an Ö.
    probabilities = (np.mean(views, axis=1) @ _CLASS_TO_DICE_FACE).max(axis=0)
    probabilities[:, _DICE_FACES.index("Z")] /= _N_PER_Z
    names = [_DICE_FACES[index] for index in probabilities.argmax(axis=1)]
    ambiguous = "MW" if {"N_", "Z_"} & set(names) else "MWNZ"
    readings = []
    for name, die_probabilities in zip(names, probabilities, strict=True):
        face = name.removesuffix("_")
        agreeing = {face, face[0]}
        if name in "NZ":
            agreeing = {"N", "Z"}
            if f"{name}_" in names:  # The set underlines this letter, so a plain one is the other.
                face = "Z" if name == "N" else "N"
        is_agreeing = [other.removesuffix("_") in agreeing for other in _DICE_FACES]
        confidence = float(die_probabilities[is_agreeing].sum() / max(1, die_probabilities.sum()))
        readings.append(
            FaceReading(face, min(confidence, _AMBIGUOUS_CONFIDENCE) if name in ambiguous else confidence)
        )
    return readings
