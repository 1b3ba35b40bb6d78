"""Turns each frame of a round into events: where the board is, and what the numbers say."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.clock import Clock
from bot.device.frame import Frame
from bot.device.frames import FrameSource
from bot.pixels import Point
from bot.play.driver.event_queue import EventQueue
from bot.play.events import BoardLost, BoardSeen, HudSampled
from bot.vision.frame_difference import ScreenChange
from bot.vision.hud.reader import HudReader
from bot.vision.hud.values import Hud
from bot.vision.reading import Layout, Reading
from bot.vision.redaction import exclude_status_bar, get_board_box
from bot.vision.screen_text import Rect
from bot.vision.track import BoardView, Tracker

_MAX_BACKLOG = 4
_ACTIVITY_INTERVAL_S = 1.0

type FrameSink = Callable[[Frame, Hud | None, Sequence[Rect]], None]
"""Receives a frame, its numbers or None if it does not show the board, and the boxes of both."""


class _HudJob(NamedTuple):
    frame: Frame
    view: BoardView | None
    reader: HudReader
    layout: Layout


class FrameMonitor:
    """The board is tracked on the capturing thread, at once.

    The numbers are read on another thread, because a search for them can outlast a frame's freshness.
    `last_board_frame` is the last that showed the board, and `last_active_frame` the last that differed.
    """

    def __init__(self, frames: FrameSource, clock: Clock, events: EventQueue, sink: FrameSink | None) -> None:
        self._frames, self._events, self._sink = frames, events, sink
        self.offset: Point = (0, 0)
        self.last_board_frame: Frame | None = None
        self.last_active_frame: Frame | None = None
        self._hud_readers: dict[tuple[int, ...], HudReader] = {}
        # A reference frame has the initial values, so unlike the others it is never dropped.
        self._reference_jobs: deque[_HudJob] = deque()
        self._jobs: deque[_HudJob] = deque(maxlen=_MAX_BACKLOG)
        self._has_jobs = clock.signal()
        self._is_stopping = False
        self._stopped = clock.spawn(self._run_hud_jobs, "hud")

    def pause(self) -> None:
        self._frames.observe(None)

    def track(self, reference: Frame, reading: Reading) -> None:
        """Track the board of `reading`. A new screen size or board size gets a new `HudReader`."""
        key = (*reference.size, reading.layout.rows, reading.layout.cols)
        if key not in self._hud_readers:
            self._hud_readers = {key: HudReader(reading.layout)}
        tracker, hud_reader = Tracker(reference.pixels, reading), self._hud_readers[key]
        is_new_frame = not self.last_board_frame or reference.started_s > self.last_board_frame.started_s
        self.offset = (0, 0)

        def observe(frame: Frame) -> None:
            view = tracker.look(frame.pixels)
            if view:
                self.offset = view.offset
                self._events.put(BoardSeen(frame.ended_s, frame.started_s, view.offset, view.touched))
            else:
                self._events.put(BoardLost(frame.ended_s))
            self._jobs.append(_HudJob(frame, view, hud_reader, reading.layout))
            self._has_jobs.set()

        if is_new_frame:  # The numbers must be read in order.
            self.last_board_frame = self.last_active_frame = reference
            self._reference_jobs.append(
                _HudJob(reference, BoardView((0, 0), frozenset()), hud_reader, reading.layout)
            )
            self._has_jobs.set()
        if (newest := self._frames.frame) and newest.started_s > reference.started_s:
            observe(newest)
        self._frames.observe(observe)

    def stop(self) -> None:
        self.pause()
        self._is_stopping = True
        self._has_jobs.set()
        self._stopped.wait()

    def _run_hud_jobs(self) -> None:
        while not self._is_stopping:
            self._has_jobs.wait()
            self._has_jobs.clear()
            while jobs := self._reference_jobs or self._jobs:
                try:
                    self._read_hud(*jobs.popleft())
                except Exception as error:  # The driver raises it on the policy's thread.
                    self._events.put_error(error)

    def _read_hud(self, frame: Frame, view: BoardView | None, reader: HudReader, layout: Layout) -> None:
        hud, boxes = None, []
        if view:
            hud = reader.read(frame.pixels, frame.started_s, view.offset)
            self._events.put(HudSampled(frame.ended_s, frame.started_s, hud))
            boxes = [
                get_board_box(layout).moved(*view.offset),
                *exclude_status_bar(frame.pixels, reader.list_boxes()),
            ]
            self.last_board_frame, active = frame, self.last_active_frame or frame
            is_due = frame.started_s > active.started_s + _ACTIVITY_INTERVAL_S
            if is_due and ScreenChange(active.pixels, frame.pixels).is_evident:
                self.last_active_frame = frame
        if self._sink:
            self._sink(frame, hud, boxes)
