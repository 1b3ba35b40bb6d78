"""Tesseract: a second opinion on a board's faces, and the reader of lines in Cyrillic and Greek.

Its line model needs a baseline and a height of capitals, which a lone letter doesn't give. So each
face is set on a line of its own, between two anchor letters.
"""

import os
import subprocess
from collections.abc import Callable, Sequence
from itertools import groupby

import cv2
import numpy as np

from bot.pixels import Box, Ink, Pixels
from bot.programs import find_program
from bot.vision.greek_text import GREEK
from bot.vision.text import Line

TESSERACT_DATA = {"ru": "rus", "uk": "ukr", "bg": "bul", "el": "ell"}
"""The languages whose text Tesseract reads, and the name of its data for each."""

_WITHOUT_CYRILLIC = "the list of words can't be read, and any word counts."
_WITHOUT_GREEK = "some words of the list may be missed or misread."
_TIMEOUT_S = 15
# Without its dictionary, Tesseract starts sooner, and doesn't correct what it reads into words.
_OPTIONS = (
    "--psm 6 --dpi 150 -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
    " -c load_system_dawg=0 -c load_freq_dawg=0"
)
_CAPITAL_PX = 24
_LINE_PX = 2 * _CAPITAL_PX
_ANCHOR_PX = 18
_GAP_PX = 12
_LOOK_ALIKES = str.maketrans("01l|![]$", "OIIIIIIS")


class Tesseract:
    """If the program is missing or fails, that is said once and no more opinions are given."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._usable = True

    def read(self, faces: Sequence[Ink]) -> list[str]:
        """Each face in capitals, or "" where Tesseract has no opinion."""
        opinions = [""] * len(faces)
        if faces and self._usable:
            for row in self._table(
                _page(faces), "eng", "letters are read by their shape alone."
            ).splitlines()[1:]:
                *_, top, _, height, _, text = row.split("\t")
                if 0 <= (line := (int(top) + int(height) // 2) // _LINE_PX - 1) < len(faces):
                    opinions[line] += text.strip()
        return [_between_anchors(text) for text in opinions]

    def read_lines(self, pixels: Pixels, boxes: Sequence[Box], language: str) -> list[Line]:
        """Lines in one of the languages of `TESSERACT_DATA`. All go on one page, for one call."""
        data, greys = TESSERACT_DATA[language], cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
        boxes = [
            box
            for box in np.array(boxes, int).clip(0).tolist()
            if greys[box[1] : box[3], box[0] : box[2]].size
        ]
        crops = [_dark_on_white(greys[top:bottom, left:right]) for left, top, right, bottom in boxes]
        if not crops:
            return []
        width = max(crop.shape[1] for crop in crops)
        rows = [
            np.pad(c, ((_GAP_PX,) * 2, (_GAP_PX, _GAP_PX + width - c.shape[1])), constant_values=255)
            for c in crops
        ]
        without = _WITHOUT_GREEK if language == GREEK else _WITHOUT_CYRILLIC
        lines = []
        for row in self._table(np.vstack(rows), data, without).splitlines()[1:]:
            *_, x, y, across, down, confidence, text = row.split("\t")
            if text := text.strip():
                left, top, _, bottom = boxes[(int(y) + int(down) // 2) // len(rows[0])]
                start, end = (
                    left + (at - _GAP_PX) * (bottom - top) / _LINE_PX for at in (int(x), int(x) + int(across))
                )
                places = np.linspace(start, end, 2 * len(text) + 1)[1::2].tolist()
                lines.append(Line((left, top, end, bottom), text, float(confidence) / 100, tuple(places)))
        return [_joined(list(words)) for _, words in groupby(lines, lambda word: word.box[:2])]

    def _table(self, page: Ink, data: str, without: str) -> str:
        """Tesseract's table of the words on a page, or "" if it is missing or fails. That means `without`."""
        problem = "is not installed"
        if program := find_program("tesseract"):
            try:
                return run_tesseract(program, page, data)
            except (OSError, RuntimeError, subprocess.SubprocessError) as error:
                problem = f"failed ({_describe_error(error, data)})"
        self._usable = False
        self._notify(f"Tesseract {problem}, so {without} `wordswipe doctor` says more.")
        return ""


def run_tesseract(program: str, page: Ink, data: str) -> str:
    """Return the TSV table for `page`.

    It is piped, because pytesseract's own functions would write part of the user's image to a file.
    """
    from pytesseract import pytesseract  # It imports pandas where that is installed, which is slow.

    options = pytesseract.subprocess_args()
    del options["stdin"]
    # Its threads spin, and take longer over a page this small than one thread does.
    options["env"] = {"OMP_THREAD_LIMIT": "1", **os.environ}
    command = [program, "stdin", "stdout", "-l", data, *_OPTIONS.split()]
    png = cv2.imencode(".png", page)[1].tobytes()
    process = subprocess.run(command, input=png, timeout=_TIMEOUT_S, check=False, **options)
    if process.returncode:
        message = pytesseract.get_errors(process.stderr) or f"exit status {process.returncode}"
        raise pytesseract.TesseractError(process.returncode, message)
    return str(process.stdout.decode(errors="replace"))


def _describe_error(error: Exception, data: str) -> str:
    """Return Tesseract's message, or a summary of the several lines that it prints when `data` is missing."""
    if isinstance(error, subprocess.TimeoutExpired):
        return f"it did not finish within {_TIMEOUT_S} s"
    message = str(getattr(error, "message", error))
    return f"its `{data}` data is not installed" if "Failed loading language" in message else message


def _dark_on_white(grey: cv2.typing.MatLike) -> Ink:
    size = max(1, round(grey.shape[1] * _LINE_PX / len(grey))), _LINE_PX
    ink = cv2.absdiff(cv2.resize(grey, size, interpolation=cv2.INTER_CUBIC), np.median(grey))
    return ~np.asarray(cv2.convertScaleAbs(ink, alpha=255 / max(int(ink.max()), 1)), np.uint8)


def _joined(words: Sequence[Line]) -> Line:
    left, top, right, bottom = words[-1].box
    places = [place for word in words for place in (*word.places, word.box[2])]
    odds = [word.confidence for word in words for _ in f"{word.text} "]
    text = " ".join(word.text for word in words)
    return Line(
        (left, top, right + (bottom - top) / 3, bottom), text, min(odds), tuple(places[:-1]), tuple(odds[:-1])
    )


def _between_anchors(text: str) -> str:
    if len(text) < 3 or text[0] != "H" or text[-1] != "H":
        return ""
    face = text[1:-1].translate(_LOOK_ALIKES)
    # Unsure of a letter's case, it writes both: "Cc".
    return face[0].upper() if len(face) == 2 and text[1].swapcase() == text[2] else face.upper()


def _page(faces: Sequence[Ink]) -> Ink:
    """Black on white, one face to a line, with a blank line above and below."""
    fitted = [
        cv2.resize(
            face,
            (max(2, round(face.shape[1] * _CAPITAL_PX / len(face))), _CAPITAL_PX),
            None,
            0,
            0,
            cv2.INTER_AREA,
        )
        for face in faces
    ]
    anchor = np.zeros((_CAPITAL_PX, _ANCHOR_PX), np.uint8)
    anchor[:, :3] = anchor[:, -3:] = anchor[10:13] = 255
    gap = np.zeros((_CAPITAL_PX, _GAP_PX), np.uint8)
    lines = [np.hstack([gap, anchor, gap, face, gap, anchor, gap]) for face in fitted]
    page = np.zeros(((len(lines) + 2) * _LINE_PX, max(line.shape[1] for line in lines)), np.uint8)
    for number, line in enumerate(lines, start=1):
        top = number * _LINE_PX + (_LINE_PX - _CAPITAL_PX) // 2
        page[top : top + _CAPITAL_PX, : line.shape[1]] = line
    return ~page
