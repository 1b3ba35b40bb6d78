"""Reads Greek with the text recogniser, for when Tesseract's more accurate Greek data is not installed.

The recogniser gives most of a Greek letter's probability to Latin look-alikes or to no character, and has no
accented letters. So its output is pooled into the Greek alphabet, and words are decoded against the board.
"""

import string
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from bot.pixels import Floats, Pixels
from bot.vision.text import compute_step_probabilities, get_column

GREEK = "el"

# What the recogniser outputs for each letter, besides the letter itself in either case.
_LOOK_ALIKES = {
    "α": "AaáàÁÀ",
    "β": "Bß",
    "γ": "",
    "δ": "∆△",
    "ε": "EéÉè",
    "ζ": "Z",
    "η": "Hnń",
    "θ": "",
    "ι": "IilíÍì",
    "κ": "Kk",
    "λ": "∧",
    "μ": "Mµ",
    "ν": "Nv",
    "ξ": "",
    "ο": "OoóÓò",
    "π": "∏",
    "ρ": "Pp",
    "σ": "∑çÇcCsS",
    "τ": "Tt",
    "υ": "YuúU",
    "φ": "Øøϕ",
    "χ": "Xx",
    "ψ": "",
    "ω": "wW",
}
_SEPARATORS = string.digits + " .,-"
_BLANK = 0  # The column for a step between characters.
_BLANK_WEIGHT = 0.03  # The recogniser tends to skip a letter that it is unsure of.
_SEPARATOR_WEIGHT = 0.2  # It also writes a space in place of such a letter.
_LETTER_REWARD = 8  # Per letter. Without it, any part of a word outscores the whole if one letter is faint.
_BEAM_WIDTH = 12
_MIN_STEP_PROBABILITY = 1e-5  # A less probable letter does not extend a prefix.
_MIN_PROBABILITY_RATIO = 1e-5  # Of the most probable reading. Below it, the image shows another word.


def pool_into_greek(probabilities: Floats) -> Floats:
    """Return the recogniser's step × column `probabilities`, given that all letters are Greek."""
    pooled = np.zeros_like(probabilities)
    pooled[:, _BLANK] = _BLANK_WEIGHT * probabilities[:, _BLANK]
    for letter, look_alikes in _LOOK_ALIKES.items():
        columns = [get_column(character) for character in letter + letter.upper() + look_alikes]
        pooled[:, get_column(letter)] = probabilities[:, columns].sum(axis=1)
    for separator in _SEPARATORS:
        pooled[:, get_column(separator)] = _SEPARATOR_WEIGHT * probabilities[:, get_column(separator)]
    return np.asarray(pooled / pooled.sum(axis=1, keepdims=True), np.float32)


def decode_greek_word(image: Pixels, is_prefix: Callable[[str], bool]) -> str:
    """Return the most probable text of `image` that satisfies `is_prefix`, or "" if none is probable.

    This is a beam search over the recogniser's steps. `is_prefix` must also hold for the text's prefixes.
    """
    probabilities = pool_into_greek(compute_step_probabilities(image))
    letter_columns = [get_column(letter) for letter in _LOOK_ALIKES]
    # A state is the text so far, and whether the last step was within its last letter. Its score is its
    # probability over that of the best unconstrained path.
    beam: list[tuple[tuple[str, bool], float]] = [(("", False), 1.0)]
    for step in probabilities:
        relative = step / step.max()
        letters = dict(zip(_LOOK_ALIKES, relative[letter_columns].tolist(), strict=True))
        no_letter = float(relative.sum()) - sum(letters.values())
        scores: dict[tuple[str, bool], float] = defaultdict(float)
        for (text, is_within_letter), score in beam:
            scores[text, False] += score * no_letter
            for letter, probability in letters.items():
                if is_within_letter and text.endswith(letter):
                    scores[text, True] += score * probability
                elif probability > _MIN_STEP_PROBABILITY and is_prefix(text + letter):
                    scores[text + letter, True] += score * probability * _LETTER_REWARD
        beam = sorted(scores.items(), key=lambda item: -item[1])[:_BEAM_WIDTH]
    (text, _), score = beam[0]
    return text if score / _LETTER_REWARD ** len(text) > _MIN_PROBABILITY_RATIO else ""
