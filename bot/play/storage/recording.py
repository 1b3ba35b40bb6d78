"""A round on disk: `recording.json` beside a folder of frames."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from bot.board.grid import Adjacency
from bot.errors import DamagedError, RecordingError
from bot.pixels import Pixels, Point
from bot.versioned import parse_json
from bot.vision.pictures import load_picture

FORMAT = 1
INDEX_NAME = "recording.json"
MAX_INDEX_BYTES = 64_000_000

Seconds = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Extent = Annotated[int, Meta(ge=1, le=100_000)]
# A recording may come from a stranger's bug report, so its frames can't point outside it.
_FrameFile = Annotated[str, Meta(pattern=r"^frames/[\w-]+\.(png|jpg)\Z")]


class RecordedRules(Struct, frozen=True, kw_only=True):
    """All that the plan depends on, apart from the frames.

    `profile` is set when the game is not a bundled one. `words` is set when the user gave a list,
    and holds those of its words that were planned. `skipped` are words that the plan left out.
    """

    game: str
    recognised: bool = False
    language: str = "en"
    min_length: Annotated[int, Meta(ge=1)] | None = None
    adjacency: Adjacency | None = None
    profile: dict[str, Any] | None = None
    words: list[str] | None = None
    mission: list[str] | None = None
    skipped: list[str] = []


class RecordedMove(Struct, frozen=True, omit_defaults=True):
    points: list[Point]
    word: str | None = None
    score: int = 0


class RecordedPlan(Struct, frozen=True):
    """A frame that was read, kept without loss; the board read in it; and the moves planned."""

    at_s: Seconds
    file: _FrameFile
    board: dict[str, Any]
    moves: list[RecordedMove]


class RecordedFrame(Struct, frozen=True):
    """A frame seen during play, shrunk to save room, and what was made of it."""

    at_s: Seconds
    capture_ms: float
    file: _FrameFile
    shows_board: bool
    score: int | None = None
    seconds_left: int | None = None


class RecordedGesture(Struct, frozen=True):
    started_s: Seconds
    ended_s: Seconds
    dwell_ms: float
    move: RecordedMove
    button: str | None = None


class Index(Struct, frozen=True, kw_only=True):
    """`recording.json`. Times count from the round's start; points are pixels of a `size` frame."""

    format: Literal[1] = 1
    release: str | None = None
    size: tuple[_Extent, _Extent]
    rules: RecordedRules
    plans: Annotated[list[RecordedPlan], Meta(min_length=1)]
    frames: list[RecordedFrame]
    gestures: list[RecordedGesture]
    touch: str | None
    ending: str
    is_redacted: bool = False  # Whether the frames are blank outside the board and its text.


@dataclass(frozen=True, slots=True)
class Recording:
    folder: Path
    index: Index

    def picture(self, frame: RecordedPlan | RecordedFrame) -> Pixels:
        return load_picture(self.folder / frame.file)


def open_recording(folder: Path) -> Recording:
    file = folder / INDEX_NAME
    try:
        if file.stat().st_size > MAX_INDEX_BYTES:
            raise RecordingError(f"{file} is over {MAX_INDEX_BYTES // 1_000_000} MB: not a recording.")
        return Recording(folder, parse_json(file.read_bytes(), Index, FORMAT, file))
    except OSError as error:
        raise RecordingError(f"Can't read {file}: {error.strerror}.") from error
    except DamagedError as error:
        raise RecordingError(f"{error} Record the round again.") from error
