"""Tells the script of a screen's titles and labels, for a board whose own letters fit several scripts.

The text engine finds lines in any script, but reads no Cyrillic. So the cell network names their glyphs.
"""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from bot.games.look import LATIN
from bot.pixels import Box, Ink, Pixels
from bot.vision.cells.classes import GREEK, LETTERS
from bot.vision.cells.network import classify_cells
from bot.vision.geometry import Regions
from bot.vision.text import find_boxes

# The classes that only one script has, by the script's name in Unicode.
_DISTINCTIVE_CLASSES = {LATIN: "DFGJLQRSUVWdfghjstvw", "CYRILLIC": "БДЖЗИЙЛЦЧШЩЪЬЭЮЯ", "GREEK": GREEK}
_MIN_GLYPH_HEIGHT_PX = 7
_MIN_GLYPH_HEIGHT_IN_LINES = 0.3
_MAX_LINE_COUNT = 20
_MIN_LETTER_PROBABILITY = 0.6
_MIN_LINE_LETTER_COUNT = 4  # A line with fewer may be a number, in which 3 looks like З.
_MIN_VOTE_COUNT = 2
_MIN_VOTE_FRACTION = 2 / 3


def detect_screen_script(image: Pixels) -> str | None:
    """Return a script as `script_of` names it, or None if the text in `image` is too little or mixed."""
    widest_first = sorted(find_boxes(image), key=lambda box: (box[0] - box[2]) / (box[3] - box[1]))
    votes: Counter[str] = Counter()
    for box in widest_first[:_MAX_LINE_COUNT]:
        letters = [letter for glyph in _split_line(image, box) if (letter := _classify_glyph(glyph))]
        if len(letters) >= _MIN_LINE_LETTER_COUNT:
            for script, distinctive_classes in _DISTINCTIVE_CLASSES.items():
                votes[script] += sum(map(letters.count, distinctive_classes))
    min_vote_count = max(_MIN_VOTE_COUNT, _MIN_VOTE_FRACTION * votes.total())
    return next((script for script, count in votes.items() if count >= min_vote_count), None)


def _split_line(image: Pixels, box: Box) -> Iterator[Ink]:
    """Yield each connected component that may be a letter, bright on black."""
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    grey = cv2.cvtColor(image[top : bottom + 1, left : right + 1], cv2.COLOR_BGR2GRAY)
    _, mask = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    if mask[[0, -1]].mean() > 127:
        mask = cv2.bitwise_not(mask)
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(mask)
    min_height_px = max(_MIN_GLYPH_HEIGHT_PX, _MIN_GLYPH_HEIGHT_IN_LINES * len(mask))
    for label, (x, y, width, height, _) in enumerate(statistics.tolist()[1:], 1):
        if height >= min_height_px and width < 2 * height:
            yield np.where(labels[y : y + height, x : x + width] == label, np.uint8(255), np.uint8(0))


def _classify_glyph(glyph: Ink) -> str | None:
    """Return the glyph's class, or None unless it is probably a letter."""
    padded = np.asarray(cv2.cvtColor(np.pad(glyph, 2), cv2.COLOR_GRAY2BGR), np.uint8)
    centre = (np.array(padded.shape[1::-1]) - 1) / 2
    (probabilities,) = classify_cells(padded, Regions.from_rectangles(centre, len(glyph), len(glyph)))
    best = probabilities[: len(LETTERS)].argmax()
    return LETTERS[best] if probabilities[best] > _MIN_LETTER_PROBABILITY else None
