"""From an image and its wheel to the answer slots."""

from collections import Counter
from dataclasses import replace

import numpy as np

from bot.board.grid import Board
from bot.board.shape import Shape
from bot.board.slot import Slot
from bot.games.look import script_of
from bot.pixels import Pixels
from bot.vision.cells.alphabets import (
    FACES,
    LETTER_COUNT,
    compute_alphabet_priors,
    compute_alphabet_probabilities,
    compute_face_probabilities,
)
from bot.vision.cells.network import classify_cells, refine_classes
from bot.vision.geometry import Regions, are_in_image, rectify_cells
from bot.vision.layout.candidates import Candidates, detect_candidates
from bot.vision.reading import Reading
from bot.vision.slots.boxes import Boxes, find_boxes
from bot.vision.slots.runs import Run, find_runs

_CONFIDENT_LOG_ODDS = 1.5
_MIN_END_MARGIN = 0.65  # In pitches, from the centre of a run's outermost box to the image's border.
_MIN_LETTER_PROBABILITY = 0.8
_OFF_WHEEL_LETTER_WEIGHT = 0.1  # Not 0, or an icon would be read as the wheel's most similar letter.
_FLATNESS_CROP_SIZE_PX = 12, 12
_MIN_LETTER_CONTRAST = 25  # In grey levels. A flatter box is empty, and is not classified.


def add_slots(reading: Reading, image: Pixels, candidates: Candidates | None = None) -> Reading:
    """Return `reading` with the slots in `image`, if it is of a wheel.

    `candidates` are those of the upright image. They are detected if None.
    """
    if reading.board.shape is not Shape.WHEEL:
        return reading
    image, upright = reading.upright(image)
    candidates = detect_candidates(image) if candidates is None else candidates
    return replace(reading, slots=_read_slots(image, upright, candidates))


def _read_slots(image: Pixels, wheel: Reading, candidates: Candidates) -> tuple[Slot, ...]:
    boxes = find_boxes(image, wheel.layout, candidates)
    if not boxes:
        return ()
    max_length = sum(len(tile.face) or 1 for tile in wheel.board.tiles)
    runs = _find_runs_above(boxes, 0, max_length)
    strict_runs = _find_runs_above(boxes, _CONFIDENT_LOG_ODDS, max_length)
    lenient_runs = _find_runs_above(boxes, -_CONFIDENT_LOG_ODDS, max_length)
    likely_indices = {index for run in runs for index in run}
    runs += [run for run in lenient_runs if likely_indices.isdisjoint(run)]
    run_counts = Counter(index for run in runs for index in run)
    indices = sorted(run_counts)
    faces = read_box_letters(image, boxes.letters.select(indices), wheel.board)
    letters = dict(zip(indices, faces, strict=True))

    def is_confident(run: Run) -> bool:
        """A run must be the same whichever way the uncertain sites are decided, and of a plausible length."""
        # One false box beside a crossword makes a crossing run of two.
        is_stub = len(run) == 2 and any(run_counts[index] > 1 for index in run)
        is_plausible = len(run) <= max_length and not is_stub and not _ends_at_border(run, boxes, image)
        return is_plausible and run in strict_runs and run in lenient_runs

    slots = [
        Slot(
            centres=tuple((round(x), round(y)) for x, y in boxes.centres[list(run)].tolist()),
            letters=tuple(letters[index] for index in run),
            pitch_px=boxes.pitch_px,
            is_confident=is_confident(run),
        )
        for run in runs
    ]
    return _sort_slots(slots)


def read_box_letters(image: Pixels, regions: Regions, wheel: Board) -> list[str]:
    """Return the letter in each of `regions`, or "" unless it is clearly on the `wheel`."""
    wheel_letters = "".join(tile.face for tile in wheel.tiles).upper()
    crops = rectify_cells(image, regions, _FLATNESS_CROP_SIZE_PX)
    indices = np.flatnonzero(np.ptp(crops, axis=(1, 2)).max(axis=1) >= _MIN_LETTER_CONTRAST)
    regions = regions.select(indices)
    class_probabilities = refine_classes(image, regions, classify_cells(image, regions))
    priors = compute_alphabet_priors(script_of(wheel_letters))
    alphabet_probabilities = compute_alphabet_probabilities(class_probabilities, priors)
    probabilities = compute_face_probabilities(class_probabilities, alphabet_probabilities)
    is_off_wheel = [face not in wheel_letters for face in FACES[:LETTER_COUNT]]
    probabilities[:, np.flatnonzero(is_off_wheel)] *= _OFF_WHEEL_LETTER_WEIGHT
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    letters = [""] * len(crops)
    for index, face_probabilities in zip(indices, probabilities, strict=True):
        face = FACES[face_probabilities.argmax()]
        if face in wheel_letters and face_probabilities.max() >= _MIN_LETTER_PROBABILITY:
            letters[index] = face
    return letters


def _find_runs_above(boxes: Boxes, min_log_odds: float, max_length: int) -> list[Run]:
    indices = np.flatnonzero(boxes.log_odds > min_log_odds)
    runs = find_runs(boxes.centres[indices], boxes.pitch_px, max_length)
    return [tuple(indices[list(run)].tolist()) for run in runs]


def _ends_at_border(run: Run, boxes: Boxes, image: Pixels) -> bool:
    """Return whether the border of `image` may have cut off further boxes of `run`."""
    first, last = boxes.centres[[run[0], run[-1]]]
    margin = _MIN_END_MARGIN * (last - first) / (len(run) - 1)
    return not are_in_image(np.array([first - margin, last + margin]), image).all()


def _sort_slots(slots: list[Slot]) -> tuple[Slot, ...]:
    """Sort by the row of the first box, then by its x. Centres of one row differ by a few pixels."""
    start_ys = [slot.centres[0][1] for slot in slots]

    def get_sort_key(slot: Slot) -> tuple[int, int, bool]:
        x, y = slot.centres[0]
        row_y = min(start_y for start_y in start_ys if abs(start_y - y) < slot.pitch_px / 2)
        return row_y, x, slot.is_down

    return tuple(sorted(slots, key=get_sort_key))
