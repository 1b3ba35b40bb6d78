"""Tells a board in play from a picture of one, and a round's results from whatever else may interrupt it."""

import math
import re
from dataclasses import dataclass

import numpy as np

from bot.board.shape import Shape
from bot.pixels import Pixels
from bot.vision.hud.rating import RatedNumber, classify_numbers
from bot.vision.reading import Layout, Reading
from bot.vision.sampling import disc, in_each_cell, sample
from bot.vision.screen_text import Rect, read_screen, screen_box
from bot.vision.text import Line
from bot.vision.wording import (
    BETWEEN_ROUNDS,
    INSTRUCTIONS,
    NOT_OVER,
    OWN_SCORE,
    ROUND_OVER,
    Meaning,
    announces,
    says,
)

# A board's longer side, as a fraction of the screen's shorter side.
_FULL_WIDTH_FRACTION = 0.8  # Neither a results screen nor instructions show a board this large.
_THUMBNAIL_FRACTION = 0.25
_WHEEL_FACTOR = 1.7  # A wheel shares its screen with the answers.
_MIN_SCORE_LIST_LENGTH = 8
_MAX_HIDDEN_FRACTION = 0.34
_MIN_UNCERTAIN_NEIGHBOUR_COUNT = 2
_DIM_LEVEL = 145  # White under a half-black overlay is 128.
_BRIGHT_LEVEL = 200


@dataclass(frozen=True, slots=True)
class Results:
    """The round is said to be over, or its clock has run out. `score` is None unless it is the player's."""

    score: int | None


def is_occluded(image: Pixels, reading: Reading) -> bool:
    """Return whether a dialog lies over the board, or too many of its tiles are illegible."""
    peak_levels = sample(image, in_each_cell(reading.layout, disc(0.33, side=24))).max(axis=(1, 2))
    unsure_letters = reading.unsure_letters
    legible = [
        cell for cell, tile in enumerate(reading.board.tiles) if tile.face and cell not in unsure_letters
    ]
    is_dimmed = bool(legible) and np.quantile(peak_levels[legible], 0.3) < _DIM_LEVEL
    has_bright_overlay = (peak_levels > _BRIGHT_LEVEL).mean() > 0.1
    return bool(is_dimmed and has_bright_overlay) or _is_mostly_hidden(reading)


def is_illustration(image: Pixels, layout: Layout) -> bool:
    """Return whether the board is a thumbnail, or the text round it is that of results or instructions."""
    screen, board = screen_box(image), Rect(*layout.box)
    size_fraction = max(board.width, board.height) / min(screen.width, screen.height)
    if layout.shape is Shape.WHEEL:
        size_fraction *= _WHEEL_FACTOR
    if not _THUMBNAIL_FRACTION <= size_fraction < _FULL_WIDTH_FRACTION:
        return size_fraction < _THUMBNAIL_FRACTION
    lines = read_screen(image, layout)
    numbers = classify_numbers(image, lines)
    clock_values = {number.figure.value for number in numbers if number.as_clock > 0}
    if clock_values == {0} or _lists_scores(lines, numbers):
        return True
    phrases = ROUND_OVER + BETWEEN_ROUNDS + (() if clock_values else INSTRUCTIONS)
    return any(announces(line.text, phrases) for line in lines)


def read_results(pixels: Pixels) -> Results | None:
    """For a frame with no board in play. None for an ad, a pause dialog or another app."""
    lines = read_screen(pixels)
    if any(announces(line.text, NOT_OVER) for line in lines):
        return None
    numbers = classify_numbers(pixels, lines)
    scores = [each for each in numbers if each.figure.meaning in (Meaning.SCORE, Meaning.POINTS)]
    clocks = {each.figure.value for each in numbers if each.as_clock > 0}
    has_run_out = clocks == {0} and any(each.figure.value for each in scores)
    if not (has_run_out or any(announces(line.text, ROUND_OVER) for line in lines)):
        return None
    scores = [each for each in scores if not says(each.figure.before, Meaning.OTHER.words)]
    own = [each for each in scores if says(each.figure.context, OWN_SCORE)]
    named = [each for each in scores if each.figure.meaning is Meaning.SCORE]
    values = {each.figure.value for each in own or named or scores}
    return Results(values.pop() if len(values) == 1 else None)


def _lists_scores(lines: list[Line], numbers: list[RatedNumber]) -> bool:
    """A results screen lists words with their points. A list of words to find has no numbers."""
    word_boxes = [Rect(*line.box) for line in lines if re.search(r"[^\W\d_]{3}", line.text)]
    number_ys = [number.figure.box.middle[1] for number in numbers]
    scored_count = sum(any(box.top < y < box.bottom for y in number_ys) for box in word_boxes)
    return scored_count >= _MIN_SCORE_LIST_LENGTH


def _is_mostly_hidden(reading: Reading) -> bool:
    """Under a dialog, tiles read as holes, and those at its edge are in doubt. Real holes cast no doubt."""
    board = reading.board
    unsure_letters = reading.unsure_letters
    hidden = set(unsure_letters)
    for cell, tile in enumerate(board.tiles):
        steps = (math.dist(board.position(cell), board.position(other)) for other in unsure_letters)
        if not tile.face and sum(step < 2 for step in steps) >= _MIN_UNCERTAIN_NEIGHBOUR_COUNT:
            hidden.add(cell)
    return len(hidden) > _MAX_HIDDEN_FRACTION * len(board.tiles)
