"""Reads the board in a frame, and checks against a later frame that it has stopped moving."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.device.frame import Frame
from bot.errors import CaptureError, LinkError, NoBoardError
from bot.play.commands import ReadBoard
from bot.play.driver.connection import DeviceConnection
from bot.play.events import BoardRead, ReadStatus
from bot.play.snapshot import BoardSnapshot
from bot.vision.frame_difference import ScreenChange, is_still
from bot.vision.incremental import IncrementalReader
from bot.vision.playable import is_illustration, is_occluded
from bot.vision.reading import Layout, Reading

_STABILITY_INTERVAL_S = 0.12  # Frames that are closer together could miss a slow animation.
_MIN_FRAME_TIMEOUT_S = 1.0
# Fractions of the screen. A clock changes less than the first, and an animated background than the second.
_MAX_RESTING_FRACTION = 0.003
_MIN_MOVING_FRACTION = 0.03
_REST_TIMEOUT_S = 0.25
_MOTION_TIMEOUT_S = 1.0


@dataclass(frozen=True, slots=True)
class StableBoard:
    """`reading` is of `frame`, and the later frame `reference` shows the board unmoved."""

    frame: Frame
    reading: Reading
    reference: Frame


@dataclass(frozen=True, slots=True)
class _Analysis:
    frame: Frame
    status: ReadStatus
    reading: Reading | None = None
    is_illustration: bool = False


class BoardReader:
    """`stable_board` is that of the last `STABLE` read."""

    def __init__(self, connection: DeviceConnection, reader: IncrementalReader) -> None:
        self._connection, self._frames, self._clock = connection, connection.frames, connection.clock
        self._reader = reader
        self.stable_board: StableBoard | None = None
        self._last: _Analysis | None = None

    def read(self, command: ReadBoard, tracked: Reading | None) -> BoardRead:
        """`tracked` is the reading of the board in play, if there is one."""
        started_s = self._clock.now()
        frame = self.wait_for_frame(command.after_s)
        if not frame:
            return BoardRead(self._clock.now(), ReadStatus.NO_FRAME, started_s)
        if frame.is_black:
            self.wait_for_frame(frame.started_s)
            return self._build_event(_Analysis(frame, ReadStatus.BLACK))
        if tracked and command.is_changing:
            return self._read_changing_board(frame, tracked)
        frame = self._skip_moving_video(frame)
        # The next capture is under way meanwhile, so reading first costs no time if the board is stable.
        analysis = self._analyse_frame(frame, lambda: self._read_with_fallbacks(frame))
        later = self.wait_for_frame(analysis.frame.started_s + _STABILITY_INTERVAL_S)
        return self._confirm_stability(analysis, frame, later)

    def peek_board(self) -> BoardRead:
        frame = self._frames.frame
        assert frame, "PeekBoard requires an earlier read."
        try:
            reading = self._reader.read(frame.pixels, quick=True)
        except NoBoardError:
            return self._build_event(_Analysis(frame, ReadStatus.NO_BOARD))
        return self._build_event(_Analysis(frame, ReadStatus.MOVING, reading))

    def wait_for_frame(self, after_s: float) -> Frame | None:
        """Return the newest frame once it was captured after `after_s`, or None if none arrives."""
        timeout_s = max(_MIN_FRAME_TIMEOUT_S, 2 * self._frames.fresh_for_s)
        deadline_s = max(self._clock.now(), after_s) + timeout_s
        while not ((frame := self._frames.frame) and frame.started_s > after_s):
            if self._clock.now() >= deadline_s:
                return None
            self._frames.wait()
        return frame

    def _read_changing_board(self, frame: Frame, tracked: Reading) -> BoardRead:
        """Reading tiles in motion would be slow and could lose the grid, so stability is checked first."""
        later = self.wait_for_frame(frame.started_s + _STABILITY_INTERVAL_S)
        if not (later and is_still(frame.pixels, later.pixels, tracked.layout)):
            return self._build_event(_Analysis(frame, ReadStatus.MOVING))
        analysis = self._analyse_frame(
            later, lambda: (later, self._reader.follow(later.pixels, tracked)), tracked.layout
        )
        return self._confirm_stability(analysis, frame, later)

    def _skip_moving_video(self, frame: Frame) -> Frame:
        """Video's next frame comes sooner than a reading ends, so frames in motion are not worth reading."""
        first_s = moved_s = frame.started_s
        while not frame.is_exact and frame.started_s < min(
            moved_s + _REST_TIMEOUT_S, first_s + _MOTION_TIMEOUT_S
        ):
            later = self.wait_for_frame(frame.started_s)
            if (
                not later
                or (fraction := ScreenChange(frame.pixels, later.pixels).share) < _MAX_RESTING_FRACTION
            ):
                break
            frame = later
            if fraction > _MIN_MOVING_FRACTION:
                moved_s = later.started_s
        return frame

    def _analyse_frame(
        self,
        frame: Frame,
        read: Callable[[], tuple[Frame, Reading] | None],
        layout_in_play: Layout | None = None,
    ) -> _Analysis:
        """`read` returns a reading with the frame that it is of, or None if the board is moving."""
        if self._last and not ScreenChange(self._last.frame.pixels, frame.pixels):
            return replace(self._last, frame=frame)
        try:
            result = read()
        except NoBoardError:
            self._last = _Analysis(frame, ReadStatus.NO_BOARD)
            return self._last
        if not result:
            return _Analysis(frame, ReadStatus.MOVING)
        frame, reading = result
        if is_occluded(frame.pixels, reading):
            self._last = _Analysis(frame, ReadStatus.OCCLUDED)
        else:
            is_inactive = reading.layout != layout_in_play and is_illustration(frame.pixels, reading.layout)
            self._last = _Analysis(frame, ReadStatus.MOVING, reading, is_inactive)
        return self._last

    def _read_with_fallbacks(self, frame: Frame) -> tuple[Frame, Reading] | None:
        """Tesseract, and an exact capture in place of video, are used only if a tile is uncertain."""
        previous = self._last.reading if self._last else None
        reading = self._reader.read(frame.pixels, previous=previous, quick=True)
        if reading.unsure and not frame.is_exact:
            later = self.wait_for_frame(frame.started_s + _STABILITY_INTERVAL_S)
            if not (later and is_still(frame.pixels, later.pixels, reading.layout)):
                return None
            with suppress(CaptureError, LinkError):  # The frame source meets the same error, and reports it.
                frame = self._connection.device.screen.capture()
                reading = self._reader.read(frame.pixels, quick=True)
        return frame, self._reader.read(frame.pixels, previous=reading) if reading.unsure_letters else reading

    def _confirm_stability(self, analysis: _Analysis, earlier: Frame, later: Frame | None) -> BoardRead:
        """Video's colours differ from a capture's, so `earlier` is the frame from before any capture."""
        reading = analysis.reading
        if reading and later and is_still(earlier.pixels, later.pixels, reading.layout):
            self.stable_board = StableBoard(analysis.frame, reading, later)
            analysis = replace(analysis, status=ReadStatus.STABLE)
        return self._build_event(analysis)

    def _build_event(self, analysis: _Analysis) -> BoardRead:
        frame, snapshot = analysis.frame, to_snapshot(analysis.reading) if analysis.reading else None
        now_s = self._clock.now()
        return BoardRead(
            now_s, analysis.status, frame.started_s, frame.size, snapshot, analysis.is_illustration
        )


def to_snapshot(reading: Reading) -> BoardSnapshot:
    pitch_x, pitch_y = reading.layout.pitch
    layout = replace(reading.layout, pitch=(float(pitch_x), float(pitch_y)))
    uncertain_faces = {cell: reading.likely_faces.get(cell, ()) for cell in sorted(reading.unsure_letters)}
    return BoardSnapshot(reading.board, layout, uncertain_faces, reading.may_continue)


def apply_snapshot(reading: Reading, snapshot: BoardSnapshot) -> Reading:
    """Return `reading` with the corrections that the policy made in `snapshot`: settled faces, or a crop."""
    if snapshot == to_snapshot(reading):
        return reading
    cells_by_centre = {centre: cell for cell, centre in enumerate(reading.layout.centres)}
    old_cells = [cells_by_centre.get(centre) for centre in snapshot.layout.centres]
    unsure_marks = frozenset(cell for cell, old in enumerate(old_cells) if old in reading.unsure_marks)
    unsure = unsure_marks.union(snapshot.uncertain_faces)

    def get_confidence(cell: int, old_cell: int | None) -> float:
        is_settled = old_cell in reading.unsure and cell not in unsure
        return 1.0 if old_cell is None or is_settled else reading.confidence[old_cell]

    return replace(
        reading,
        board=snapshot.board,
        layout=snapshot.layout,
        confidence=tuple(get_confidence(cell, old_cell) for cell, old_cell in enumerate(old_cells)),
        unsure=unsure,
        unsure_marks=unsure_marks,
        likely_faces=snapshot.uncertain_faces,
    )
