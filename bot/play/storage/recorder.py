"""Writes a recording while a round is played."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from itertools import count
from pathlib import Path

import cv2
import msgspec
import numpy as np

from bot.board.json_format import board_to_json
from bot.board.word import Word
from bot.clock import Clock, Signal
from bot.device.frame import Frame
from bot.errors import StorageError
from bot.pixels import Pixels, Point
from bot.planning.steps import Move
from bot.play.result import RoundResult
from bot.play.storage.event_log import EventLog, write_event_log
from bot.play.storage.recording import (
    INDEX_NAME,
    Index,
    RecordedFrame,
    RecordedGesture,
    RecordedMove,
    RecordedPlan,
    RecordedRules,
)
from bot.storage import write_atomically
from bot.vision.hud.values import Hud
from bot.vision.reading import Reading
from bot.vision.redaction import redact_image, redact_planned_frame
from bot.vision.screen_text import Rect

_FRAME_LONG_SIDE_PX = 800
_JPEG_QUALITY = 70
_MIN_FRAME_INTERVAL_S = 0.09
_BLANK_FILE = "frames/no-board.jpg"
_BLANK_LEVEL = 40


def to_recorded_move(word: Word | None, points: Sequence[Point]) -> RecordedMove:
    return RecordedMove(list(points), word.text, word.score) if word else RecordedMove(list(points))


def create_round_directory(parent: Path) -> Path:
    """Create the first free `round-NNN`, so that no earlier recording is overwritten."""
    candidates: Iterator[Path] = (parent / f"round-{number:03}" for number in count(1))
    try:
        parent.mkdir(parents=True, exist_ok=True)
        directory = next(candidate for candidate in candidates if not candidate.exists())
        directory.mkdir()
    except OSError as error:
        raise StorageError(f"Can't record in {parent}: {error.strerror}. Choose another folder.") from error
    return directory


class Recorder:
    """Images are redacted, encoded and written in the background, so that recording delays no gesture."""

    def __init__(self, parent: Path, clock: Clock) -> None:
        self.directory = create_round_directory(parent)
        self._clock = clock
        self._plans: list[RecordedPlan] = []
        self._frames: list[RecordedFrame] = []
        self._pending_writes: list[Signal] = []
        self._has_blank_frame = False
        self._error: StorageError | None = None

    def add_plan(
        self,
        frame: Frame,
        reading: Reading,
        sought_texts: Sequence[str],
        moves: Sequence[tuple[Move, Sequence[Point]]],
    ) -> None:
        file = f"frames/board-{len(self._plans):03}.png"
        self._write_image(file, lambda: redact_planned_frame(frame.pixels, reading, sought_texts))
        recorded_moves = [to_recorded_move(move.word, points) for move, points in moves]
        self._plans.append(RecordedPlan(frame.started_s, file, board_to_json(reading.board), recorded_moves))

    def add_frame(self, frame: Frame, hud: Hud | None, kept_boxes: Sequence[Rect]) -> None:
        """`hud` is None for a frame without the board. That may show another app, so it is stored blank."""
        if self._frames and frame.started_s < self._frames[-1].at_s + _MIN_FRAME_INTERVAL_S:
            return
        file = f"frames/{len(self._frames):05}.jpg" if hud else _BLANK_FILE
        if hud:
            self._write_image(file, lambda: redact_image(frame.pixels, kept_boxes))
        elif not self._has_blank_frame:
            self._write_image(file, lambda: np.full_like(frame.pixels, _BLANK_LEVEL))
            self._has_blank_frame = True
        self._frames.append(
            RecordedFrame(
                frame.started_s,
                capture_ms=round((frame.ended_s - frame.started_s) * 1000, 1),
                file=file,
                shows_board=hud is not None,
                score=hud.score.value if hud and hud.score else None,
                seconds_left=hud.seconds_left if hud else None,
            )
        )

    def list_planned_words(self) -> list[str]:
        return sorted({move.word for plan in self._plans for move in plan.moves if move.word})

    def finish(
        self, result: RoundResult, rules: RecordedRules, started_s: float, log: EventLog | None
    ) -> None:
        self._wait_for_writes()
        if self._error:
            raise self._error
        replace = msgspec.structs.replace
        index = Index(
            release=version("wordswipe"),
            size=(result.pixels.shape[1], result.pixels.shape[0]),
            rules=rules,
            plans=[replace(plan, at_s=round(plan.at_s - started_s, 3)) for plan in self._plans],
            frames=[replace(frame, at_s=round(frame.at_s - started_s, 3)) for frame in self._frames],
            gestures=[
                RecordedGesture(
                    round(gesture.started_s, 3),
                    round(gesture.ended_s, 3),
                    gesture.dwell_ms,
                    to_recorded_move(gesture.word, gesture.points),
                    gesture.button,
                )
                for gesture in result.gestures
            ],
            touch=result.touch,
            ending=result.ending.value,
            is_redacted=True,
        )
        write_atomically(self.directory / INDEX_NAME, msgspec.json.encode(index) + b"\n")
        if log:
            write_event_log(self.directory, log)

    def discard(self) -> None:
        self._wait_for_writes()
        shutil.rmtree(self.directory, ignore_errors=True)

    def _wait_for_writes(self) -> None:
        for write in self._pending_writes:
            write.wait()

    def _write_image(self, file: str, get_image: Callable[[], Pixels]) -> None:
        def write() -> None:
            try:
                write_atomically(self.directory / file, _encode(file, get_image()))
            except StorageError as error:
                self._error = error

        self._pending_writes = [pending for pending in self._pending_writes if not pending.is_set()]
        self._pending_writes.append(self._clock.spawn(write, "record"))


def _encode(file: str, pixels: Pixels) -> bytes:
    if file.endswith(".png"):
        return cv2.imencode(".png", pixels, [cv2.IMWRITE_PNG_COMPRESSION, 6])[1].tobytes()
    shrink = max(1, round(max(pixels.shape) / _FRAME_LONG_SIDE_PX))
    small = cv2.resize(pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()
