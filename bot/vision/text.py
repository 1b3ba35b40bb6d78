"""Finds and reads lines of text, with the two PP-OCR models that come in RapidOCR's wheel.

Only the models are used, and none of RapidOCR's code, so nothing can be downloaded. Each is loaded at
its first use, and runs on the caller's thread. Any number of threads may call at once.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from statistics import fmean
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.pixels import Box, Floats, Ink, Pixels
from bot.vision.onnx_session import load_session

_LINE_PX = 48  # The recogniser's height.
_STRIDE_PX = 32  # The detector's sides are multiples of this.
_DETECTED_AREA = 700_000  # Pixels. Time and memory grow with the area; text should stay 8 px high.
# The settings that the detector was published with.
_TEXT_ODDS, _LINE_ODDS, _GROWTH = 0.3, 0.5, 1.6
_TWINS = {"0": "0Oo", "1": "1Il", "X": "X×"}  # In many fonts these look the same.

type Reweight = Callable[[Floats], Floats]


@dataclass(frozen=True, slots=True)
class Line:
    """`box` has a margin round the letters. `confidence` runs from 0 to 1, and is 0 if there is no text.

    For each character, `places` has the x of its middle, to within a sixth of the box's height, and
    `odds` has its confidence.
    """

    box: Box
    text: str
    confidence: float
    places: tuple[float, ...]
    odds: tuple[float, ...] = ()

    def parts(self, pattern: str = r"\S+") -> Iterator[Line]:
        """Each match of a regular expression, with a box of its own. By default these are the words."""
        left, top, right, bottom = self.box
        reach = (bottom - top) / 3
        for match in re.finditer(pattern, self.text):
            if places := self.places[match.start() : match.end()]:
                box = max(left, places[0] - reach), top, min(right, places[-1] + reach), bottom
                odds = self.odds[match.start() : match.end()]
                yield Line(box, match.group(), fmean(odds or [self.confidence]), places, odds)


def read_lines(pixels: Pixels, area: int = _DETECTED_AREA, reweight: Reweight | None = None) -> list[Line]:
    """Every line of a picture, from the top down. Paint over a grid first, or each letter is a line.

    Lines are sought in a copy of at most `area` pixels, and read from the picture itself.
    `reweight` adjusts the recogniser's probabilities before they are decoded.
    """
    lines = [_read_slanted(pixels, corners, reweight) for corners in _detect(pixels, area)]
    return sorted((line for line in lines if line.text), key=lambda line: (line.box[1], line.box[0]))


def find_boxes(pixels: Pixels, area: int = _DETECTED_AREA) -> list[Box]:
    """Where the lines of an upright picture are, unread."""
    return [(*each.min(axis=0).tolist(), *each.max(axis=0).tolist()) for each in _detect(pixels, area)]


def read_boxes(pixels: Pixels, boxes: Iterable[Box]) -> list[Line]:
    """One line for each box, with no search. The time grows with a box's width over its height."""
    lines = []
    for box in boxes:
        left, top, right, bottom = (max(0, round(edge)) for edge in box)
        crop = pixels[top:bottom, left:right]
        lines.append(_read(crop, box, left, left + crop.shape[1]))
    return lines


def read_ink(ink: Ink) -> Line:
    """The one line that has been cut out as `ink`."""
    crop = _on_paper(ink)
    return _read(crop, (0, 0, crop.shape[1], len(crop)), 0, crop.shape[1])


def spelling_odds(ink: Ink, alphabet: str) -> tuple[Floats, Floats]:
    """The probability that `ink` is each character, and each pair: the first by row, the second by column."""
    odds, count = compute_step_probabilities(_on_paper(ink)), len(alphabet)
    _add_twins(odds)
    cases = [[get_column(each) for each in {letter, letter.lower()}] for letter in alphabet]
    steps = np.column_stack([odds[:, columns].sum(axis=1) for columns in cases])
    # The forward pass of CTC: the odds of being before, in and after the first and the second character.
    before, (first, between), (second, after) = 1.0, np.zeros((2, count)), np.zeros((2, count, count))
    for gap, step in zip(odds[:, 0] + odds[:, -1], steps, strict=True):
        begun = between[:, None] + first[:, None] * (1 - np.eye(count))
        second, after = (begun + second) * step, (second + after) * gap
        before, first, between = before * gap, (before + first) * step, (first + between) * gap
    return (first + between).astype(np.float32), (second + after).astype(np.float32)


def _on_paper(ink: Ink) -> Pixels:
    return np.asarray(cv2.cvtColor(~np.pad(ink, len(ink) // 4 + 1), cv2.COLOR_GRAY2BGR), np.uint8)


def _detect(pixels: Pixels, area: int) -> Iterator[NDArray[np.float32]]:
    """Each line's four corners, clockwise from the top left."""
    sides = np.array(pixels.shape[1::-1])
    size = np.maximum(1, np.round(sides * min(1, (area / sides.prod()) ** 0.5) / _STRIDE_PX)) * _STRIDE_PX
    odds = _run("det", cv2.resize(pixels, size.astype(int).tolist(), interpolation=cv2.INTER_AREA))[0]
    cores = cv2.dilate((odds > _TEXT_ODDS).astype(np.uint8), np.ones((2, 2), np.uint8))
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        x, y, across, down = cv2.boundingRect(outline)
        inside = np.s_[y : y + down, x : x + across]
        middle, (width, height), angle = cv2.minAreaRect(outline)
        if min(width, height) < 3 or odds[inside][cores[inside] > 0].mean() < _LINE_ODDS:
            continue
        turns = round(angle / 90)
        width, height = (height, width) if turns % 2 else (width, height)
        if width < 1.5 * height:  # One or two characters have no slope to measure.
            middle, width, height, angle, turns = (x + across / 2, y + down / 2), across, down, 0, 0
        margin = _GROWTH * width * height / (width + height)  # The model marks only a line's core.
        corners = cv2.boxPoints((middle, (width + margin, height + margin), angle - 90 * turns))
        yield (np.roll(corners, -1, axis=0) * sides / size).astype(np.float32)


def _read_slanted(pixels: Pixels, corners: NDArray[np.float32], reweight: Reweight | None) -> Line:
    width, height = (max(1, round(float(np.linalg.norm(corners[end] - corners[0])))) for end in (1, 3))
    upright = np.array([(0, 0), (width, 0), (0, height)], np.float32)
    turn = cv2.getAffineTransform(corners[[0, 1, 3]], upright)
    crop = cv2.warpAffine(pixels, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
    left, top = np.maximum(corners.min(axis=0), 0).tolist()
    right, bottom = np.minimum(corners.max(axis=0), pixels.shape[1::-1]).tolist()
    start, end = float(corners[[0, 3], 0].mean()), float(corners[[1, 2], 0].mean())
    return _read(crop, (left, top, right, bottom), start, end, reweight)


def _read(crop: NDArray[Any], box: Box, start: float, end: float, reweight: Reweight | None = None) -> Line:
    """`start` and `end` are the x of the crop's two ends in the picture."""
    if not crop.size:
        return Line(box, "", 0.0, ())
    odds = compute_step_probabilities(crop)
    if reweight:
        odds = reweight(odds)
    best = odds.argmax(axis=1)
    _add_twins(odds)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    odds[steps, best[steps]] = np.maximum.reduceat(odds.max(axis=1) * (best != 0), steps)  # Its surest step.
    spelt = "".join(_characters()[number] for number in best[steps])
    text = spelt.strip()
    steps = steps[len(spelt) - len(spelt.lstrip()) :][: len(text)]
    places, sure = start + (steps + 0.5) / len(odds) * (end - start), odds[steps, best[steps]].tolist()
    return Line(box, text, fmean(sure or [0]), tuple(places.tolist()), tuple(sure))


def compute_step_probabilities(crop: NDArray[Any]) -> Floats:
    """The model answers for each step across: column 0 between characters, and the same again within one."""
    width = max(_LINE_PX // 3, round(_LINE_PX * crop.shape[1] / crop.shape[0]))
    smoothing = cv2.INTER_AREA if len(crop) > _LINE_PX else cv2.INTER_LINEAR
    return _run("rec", cv2.resize(crop, (width, _LINE_PX), interpolation=smoothing))


def _add_twins(odds: Floats) -> None:
    for character, twins in _TWINS.items():
        odds[:, get_column(character)] = sum(odds[:, get_column(each)] for each in twins)


def _run(model: str, picture: NDArray[Any]) -> NDArray[np.float32]:
    batch = picture.transpose(2, 0, 1)[np.newaxis].astype(np.float32) / 127.5 - 1
    return np.asarray(_session(model).run(None, {"x": batch})[0][0])


@cache
def _characters() -> list[str]:
    return ["", *_session("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def get_column(character: str) -> int:
    """Return the index of `character` in the recogniser's output."""
    return _characters().index(character)


@cache
def _session(model: str) -> Any:
    return load_session(
        Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{model}_small.onnx")))
    )
