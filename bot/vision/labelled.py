"""Checks a reader against a folder of screenshots and the `labels.jsonl` that says what they show."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from bot.board.grid import Board
from bot.board.json_format import board_from_json
from bot.errors import BoardError, NoBoardError, PictureError, RecordingError
from bot.text import decode_text
from bot.vision.pictures import load_picture
from bot.vision.reader import Reader
from bot.vision.reading import Reading

LABELS_FILE = "labels.jsonl"
UNKNOWN_GAME = "other"
MAX_LABELS_BYTES = 50_000_000
_OFF_CENTRE = 0.2  # Of a cell: a touch any further out may miss its tile.


class Label(msgspec.Struct, frozen=True):
    """One line. Other keys are ignored, and what a line leaves out is not checked.

    `rows` is null where there is no board, `bonuses` where they are illegible, and `points` where the
    game prints none. A `script` picture may be refused, and a `decoy` may be read or refused.
    """

    file: str
    rows: list[Any] | None
    tier: str = "clean"
    kind: str = "screen"
    game: str | None = None
    bonuses: dict[str, str] | None = None
    points: list[Any] | msgspec.UnsetType | None = msgspec.UNSET
    box: tuple[float, float, float, float] | None = None

    def board(self) -> Board | None:
        points = None if self.points is msgspec.UNSET else self.points
        fields = {"rows": self.rows, "bonuses": self.bonuses, "points": points}
        return None if self.rows is None else board_from_json(fields)


@dataclass(frozen=True, slots=True)
class PictureCheck:
    """`differences` says in words how the reading departs from the label."""

    file: Path
    differences: tuple[str, ...]


def check_labelled(path: Path, reader: Reader) -> Iterator[PictureCheck]:
    """A check for each picture that a folder's labels, or a labels file, list. Bad labels raise at once."""
    file = path / LABELS_FILE if path.is_dir() else path
    return (_check(file.parent / label.file, label, reader) for label in load_labels(file))


def load_labels(file: Path) -> list[Label]:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_LABELS_BYTES + 1)
    except OSError as error:
        raise RecordingError(f"Can't read {file}: {error.strerror}. Name a folder with labels.") from error
    if len(data) > MAX_LABELS_BYTES:
        raise RecordingError(f"{file} is over {MAX_LABELS_BYTES // 10**6} MB. Split it into several folders.")
    lines = enumerate(decode_text(data).split("\n"), 1)
    labels = [_parse(line, f"Line {number} of {file}") for number, line in lines if line.strip()]
    if not labels:
        raise RecordingError(f"{file} lists no pictures. Add a line for each.")
    return labels


def _parse(line: str, where: str) -> Label:
    try:
        label = msgspec.convert(json.loads(line), Label)
        label.board()
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise RecordingError(
            f"{where} is not a label: {error}. "
            'Write each on one line, as in {"file": "a.png", "rows": [["A", "B"], ["C", "D"]]}.'
        ) from error
    except BoardError as error:
        raise RecordingError(f"{where} is not a label. {error}") from error
    if label.box and not (label.box[0] < label.box[2] and label.box[1] < label.box[3]):
        raise RecordingError(f'{where} has an empty "box". Give its left, top, right and bottom.')
    return label


def _check(file: Path, label: Label, reader: Reader) -> PictureCheck:
    expected = label.board()
    try:
        reading = reader.read(load_picture(file))
    except PictureError as error:
        return PictureCheck(file, (str(error),))
    except NoBoardError:
        may_refuse = expected is None or label.tier in ("script", "decoy")
        return PictureCheck(file, () if may_refuse else ("no board was found",))
    if label.tier == "decoy":
        return PictureCheck(file, ())
    if expected is None:
        return PictureCheck(file, ("a board was read where there is none",))
    return PictureCheck(file, tuple(_differences(label, expected, reading)))


def _differences(label: Label, expected: Board, reading: Reading) -> Iterator[str]:
    board = reading.board
    if (board.rows, board.cols) != (expected.rows, expected.cols):
        yield f"the board is {expected.rows}×{expected.cols}, but was read as {board.rows}×{board.cols}"
        return
    if label.game and label.game != (reading.game or UNKNOWN_GAME):
        yield f"the game is {label.game}, but was named {reading.game or UNKNOWN_GAME}"
    for cell, (wanted, got) in enumerate(zip(expected.tiles, board.tiles, strict=True)):
        tile = "tile {},{}".format(*board.position(cell))
        if wanted.face.upper() != got.face.upper():
            warned = "" if cell in reading.unsure else ", with no warning"
            yield f"{tile} is {wanted.face or 'a hole'}, but was read as {got.face or 'a hole'}{warned}"
        if label.bonuses is not None and wanted.bonus != got.bonus:
            yield f"{tile} has {wanted.bonus or 'no bonus'}, but was read with {got.bonus or 'none'}"
        if label.points is not msgspec.UNSET and wanted.points != got.points:
            yield f"{tile} prints {_value(wanted.points)}, but was read with {_value(got.points)}"
    # In a tilted photo, a box says too little of where each tile is.
    if label.box and label.kind != "photo" and (off := _off_centre(label.box, reading)) > _OFF_CENTRE:
        yield f"a tile's centre is {off:.2f} of a cell from where the label's box puts it"


def _value(points: int | None) -> str:
    return "no value" if points is None else f"the value {points}"


def _off_centre(box: tuple[float, float, float, float], reading: Reading) -> float:
    left, top, right, bottom = box
    board = reading.board
    width, height = (right - left) / board.cols, (bottom - top) / board.rows
    return max(
        math.dist(((y - top) / height - 0.5, (x - left) / width - 0.5), board.position(cell))
        for cell, (x, y) in enumerate(reading.layout.centres)
    )
