"""Watches the screen in the background, so that the finger never waits for a frame."""

import threading
from collections.abc import Callable

from bot.clock import Clock, Signal
from bot.device.frame import Frame, Screen
from bot.device.video import Video

USUAL_WAIT_S = 0.25

# With captures end to end, a frame would be two captures old before the next replaced it. Starting
# each a little before the last has ended keeps the newest frame well inside that.
_OVERLAP = 0.3
_LANES = 2
_MIN_INTERVAL_S = 0.1
_PAUSE_AFTER_ERROR_S = 0.25
_FRESH_MARGIN_S = 0.05
_MIN_FRESH_S = 0.35
_STANDBY_S = 0.05


class FrameSource:
    """Keeps the newest `frame`, and shows each frame to an observer on the capturing thread.

    Frames come from `video` while that is live, and from captures at all other times.
    """

    def __init__(self, screen: Screen, clock: Clock, video: Video | None = None) -> None:
        self._screen = screen
        self.video = video
        self._clock = clock
        self._lock = threading.Lock()
        self._observing = threading.Lock()
        self._arrived = clock.signal()
        self._stopped = clock.signal()
        self._observer: Callable[[Frame], object] | None = None
        self.frame: Frame | None = None
        self._error: Exception | None = None
        self._errors_count_from_s = self._next_start_s = clock.now()
        self._lanes: list[Signal] = [clock.spawn(self._run_lane, "capture") for _ in range(_LANES)]
        if video:
            self._lanes.append(clock.spawn(lambda: video.run(self._publish_video), "video"))

    @property
    def is_video(self) -> bool:
        return self.video is not None and self.video.is_live

    @property
    def fresh_for_s(self) -> float:
        """How long after its capture began a frame still vouches for the screen."""
        if self.video and self.is_video:
            return self.video.fresh_for_s
        return max(2 * (self._screen.capture_s or 0) - _FRESH_MARGIN_S, _MIN_FRESH_S)

    @property
    def interval_s(self) -> float:
        """The usual time from one frame to the next."""
        if self.video and self.is_video:
            return self.video.interval_s
        capture_s = self._screen.capture_s
        interval_s = _PAUSE_AFTER_ERROR_S * 2 if capture_s is None else capture_s * (1 - _OVERLAP)
        return max(interval_s, _MIN_INTERVAL_S)

    def await_video(self, timeout_s: float) -> bool:
        """Whether video comes to serve in this time. If it never will, `video.why_not` says why."""
        deadline_s = self._clock.now() + timeout_s
        while self.video and not (self.is_video or self.video.why_not) and self._clock.now() < deadline_s:
            self._clock.sleep(_STANDBY_S)
        return self.is_video

    def observe(self, observer: Callable[[Frame], object] | None) -> None:
        with self._observing:
            self._observer = observer

    def wait(self, timeout_s: float = USUAL_WAIT_S) -> None:
        """Return when a frame or an error has come since the last call, or the time is up."""
        self._arrived.wait(max(0.0, timeout_s))
        self._arrived.clear()

    def wake(self) -> None:
        """End a `wait`, because more has been made of a frame."""
        self._arrived.set()

    def raise_any_error(self) -> None:
        """Raises, once, whatever went wrong in the background."""
        with self._lock:
            error, self._error = self._error, None
        if error:
            raise error

    def forget_errors(self) -> None:
        """After a mended link, failures of captures that began before it are no news."""
        with self._lock:
            self._error, self._errors_count_from_s = None, self._clock.now()

    def stop(self) -> None:
        self._stopped.set()
        if self.video:
            self.video.stop()
        self.observe(None)

    def join(self, timeout_s: float) -> None:
        deadline_s = self._clock.now() + timeout_s
        for lane in self._lanes:
            lane.wait(max(0.0, deadline_s - self._clock.now()))

    def _run_lane(self) -> None:
        while not self._stopped.wait(max(0.0, self._next_start_s - self._clock.now())):
            started_s = self._clock.now()
            if not self._claim_turn(started_s):
                continue
            try:
                capture = self._screen.capture()
                self._publish(capture)
                if self.video:
                    self.video.see(capture)
            except Exception as error:  # Carried to the thread that can act on it.
                with self._lock:
                    if started_s >= self._errors_count_from_s:
                        self._error = error
                    self._next_start_s = self._clock.now() + _PAUSE_AFTER_ERROR_S
            self._arrived.set()

    def _claim_turn(self, now_s: float) -> bool:
        with self._lock:
            if now_s < self._next_start_s - 1e-6:
                return False
            if self.is_video:
                self._next_start_s = now_s + _STANDBY_S
                return False
            self._next_start_s = now_s + self.interval_s
            return True

    def _publish_video(self, frame: Frame) -> None:
        try:
            self._publish(frame)
        except Exception as error:  # The observer's. Carried to the thread that can act on it.
            with self._lock:
                self._error = error
        self._arrived.set()

    def _publish(self, frame: Frame) -> None:
        with self._observing:
            if self.frame and frame.started_s < self.frame.started_s:
                return
            if self._observer:
                self._observer(frame)
            self.frame = frame
