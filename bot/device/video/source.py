"""Keeps a recording going that matches the screen, and gives up on a phone where none does."""

from collections.abc import Callable
from math import inf

from bot.device.frame import Frame
from bot.device.link import Stream
from bot.device.screen import PhoneScreen
from bot.device.shell import Shell
from bot.device.video.matching import Match
from bot.device.video.recording import DEFAULT_LATENCY_S, INTERVAL_S, PING_INTERVAL_S, Fault, VideoRun
from bot.errors import CaptureError, LinkError
from bot.pixels import Size

_FIRST_API_WITHOUT_LIMIT, _FIRST_API_WITH_DISPLAY_ID = 34, 30
_RENEW_AFTER_S = 170.0  # Older versions stop at 180 s.
# The longest that the video's shorter side may be, in the order tried. None leaves it to the phone.
_SHORTER_SIDES_PX = (1080, 720, None)
_BITS_PER_S = 12_000_000
_START_TIMEOUT_S = 5.0
_GAPS_S = (0.012, 0.04, 0.1)
_MOST_FAULTS = 3
_FAULTS_FORGOTTEN_AFTER_S = 60.0
_PASSING_FAULTS, _RETRY_AFTER_S = (Fault.ENDED, Fault.DAMAGED, Fault.TOO_SLOW), 300.0
_CHECK_AFTER_SILENCE_S = 0.25
_SHORTEST_BETWEEN_CHECKS_S, _LONGEST_BETWEEN_CHECKS_S = 2.0, 10.0
_BUSY_AFTER_CUT_S = 1.0  # A new board may be being read, and a capture would slow that.
_LEAST_FRESH_S = 0.35
_MIN_LATENCY_S = 0.1  # A game takes longer to encode than the touch test's static page.


class Video:
    """Gives frames to the `show` of `run` while `is_live`. At other times, it needs to `see` captures.

    `why_not` is set while it has given up, which for a fault that may pass is five minutes.
    """

    interval_s = INTERVAL_S

    def __init__(
        self, shell: Shell, screen: PhoneScreen, api_level: int, measured_latency_ms: int | None
    ) -> None:
        self._shell, self._clock, self._screen, self._api_level = shell, shell.clock, screen, api_level
        self._latency_s = DEFAULT_LATENCY_S
        if measured_latency_ms is not None:
            self._latency_s = max(measured_latency_ms / 1000, _MIN_LATENCY_S)
        self.why_not: Fault | None = None
        self._is_over = False
        self._recordings: list[VideoRun] = []  # Two, while one takes over from another.
        self._capture: Frame | None = None  # The newest, kept only until a recording is trusted.
        self._size: Size = (0, 0)
        self._captured_s = -inf
        self._changed = self._clock.signal()
        self._sides_px, self._gaps_s = list(_SHORTER_SIDES_PX), list(_GAPS_S)
        self._faults = 0
        self._display = screen.display

    @property
    def is_live(self) -> bool:
        return any(recording.is_trusted for recording in self._recordings)

    @property
    def fresh_for_s(self) -> float:
        """On a still screen, each frame waits for the answer to a ping.

        Once a picture shows a complete change, earlier frames are stale, even before it has been looked at.
        """
        trusted = [recording for recording in self._recordings if recording.is_trusted]
        ping_s = max((recording.ping_s for recording in trusted), default=0)
        since_cut_s = self._clock.now() - max((recording.cut_s for recording in trusted), default=-inf)
        return min(self._latency_s + max(_LEAST_FRESH_S, 2 * (ping_s + PING_INTERVAL_S)), since_cut_s + 1e-6)

    def see(self, capture: Frame) -> None:
        """A black capture is no use: anything dark matches it, and a sleeping phone may record nothing."""
        if not (self._is_over or capture.is_black) and capture.started_s >= self._captured_s:
            self._capture, self._size, self._captured_s = capture, capture.size, capture.started_s
            self._changed.set()

    def stop(self) -> None:
        self._is_over = True
        self._end_recordings()
        self._changed.set()

    def run(self, show: Callable[[Frame], None]) -> None:
        """Returns after `stop`, or on giving up for good."""
        after_s = -inf
        try:
            while size := self._await_size(after_s):
                try:
                    self._record(size, show)
                except LinkError:  # Captures take over, meet the same fault and report it.
                    self._end_recordings()
                    after_s = self._clock.now()
        finally:
            self._end_recordings()
            self._capture = None

    def _record(self, size: Size, show: Callable[[Frame], None]) -> None:
        is_renewal, stream = self.is_live, self._open(size)
        recording = VideoRun(
            self._shell, stream, size, self._gaps_s[0], self._latency_s, show, self._changed.set
        )
        self._recordings = [*self._recordings, recording]
        self._wait_until(lambda: recording.has_picture or recording.fault, _START_TIMEOUT_S)
        if not recording.has_picture:
            recording.end(Fault.NO_PICTURE)
        elif self._capture:
            recording.check(self._capture)  # The screen may have changed since, so only a match counts.
        self._follow(recording)
        if recording.fault:
            self._end_recordings()
            if not (self._is_over or (is_renewal and not recording.has_picture)):  # Some can't run two.
                self._shell.run("echo")  # A broken link is no fault of the video's.
                self._learn_from(recording.fault, self._clock.now() - recording.started_s)

    def _open(self, size: Size) -> Stream:
        options = ["--output-format=h264", f"--bit-rate {_BITS_PER_S}"]
        if side_px := self._sides_px[0]:
            width, height = (round(side * min(1, side_px / min(size)) / 2) * 2 for side in size)
            options.append(f"--size {width}x{height}")
        if self._api_level >= _FIRST_API_WITHOUT_LIMIT:
            options.append("--time-limit 0")
        self._display = self._screen.display
        if self._display is not None and self._api_level >= _FIRST_API_WITH_DISPLAY_ID:
            options.append(f"--display-id {self._display}")
        return self._shell.start(f"screenrecord {' '.join(options)} - 2>/dev/null", prefer_v2=True)

    def _follow(self, recording: VideoRun) -> None:
        """Returns when the recording has ended, or is due to be renewed."""
        has_limit = self._api_level < _FIRST_API_WITHOUT_LIMIT
        checked_s = self._clock.now()
        while not (recording.fault or self._is_over):
            if recording.is_trusted:
                self._end_recordings(but=recording)
                self._capture = None
                if has_limit and self._clock.now() > recording.started_s + _RENEW_AFTER_S:
                    return
                if not self._is_check_due(recording, checked_s):
                    self._wait_until(lambda: not recording.is_trusted, _CHECK_AFTER_SILENCE_S / 2)
                    continue
            self._check(recording)
            checked_s = self._clock.now()

    def _is_check_due(self, recording: VideoRun, checked_s: float) -> bool:
        """Silence may be a dead encoder, or one that holds the last picture back."""
        now_s = self._clock.now()
        has_cut = recording.cut_s + self._latency_s > self._captured_s
        is_in_doubt = has_cut or now_s - recording.arrived_s > _CHECK_AFTER_SILENCE_S
        is_in_doubt &= now_s > recording.cut_s + _BUSY_AFTER_CUT_S
        return now_s - checked_s > (_SHORTEST_BETWEEN_CHECKS_S if is_in_doubt else _LONGEST_BETWEEN_CHECKS_S)

    def _check(self, recording: VideoRun) -> None:
        recording.begin_check()
        try:
            capture = self._next_capture()
        except CaptureError:
            self._distrust()
            return
        if capture is None:
            return
        self.see(capture)
        if capture.size != recording.screen_size or self._display != self._screen.display:
            recording.end(Fault.RESIZED)
            return
        self._wait_until(lambda: recording.fault, capture.ended_s + self._latency_s - self._clock.now())
        if capture.is_black:  # Captures take over, as they lead to the cause.
            self._distrust()
        elif recording.check(capture) is Match.DIFFERENT:
            recording.end(Fault.DIFFERENT)

    def _distrust(self) -> None:
        for recording in self._recordings:
            recording.distrust()

    def _learn_from(self, fault: Fault, lasted_s: float) -> None:
        if fault is Fault.RESIZED:
            return
        self._faults = 1 if lasted_s > _FAULTS_FORGOTTEN_AFTER_S else self._faults + 1
        if fault is Fault.DAMAGED:
            self._gaps_s = self._gaps_s[1:] or self._gaps_s
        elif fault is Fault.NO_PICTURE:
            self._sides_px = self._sides_px[1:] or self._sides_px
        elif fault is Fault.TOO_SLOW and self._sides_px[0] == _SHORTER_SIDES_PX[0]:
            del self._sides_px[0]
        if self._faults >= _MOST_FAULTS:
            self.why_not, self._is_over = fault, self._is_over or fault not in _PASSING_FAULTS
            self._wait_until(lambda: False, _RETRY_AFTER_S)
            if not self._is_over:
                self.why_not, self._faults = None, 0

    def _await_size(self, after_s: float) -> Size | None:
        """The screen's, by a capture begun after this time. None once stopped."""
        self._wait_until(lambda: self._captured_s > after_s, inf)
        return None if self._is_over else self._size

    def _next_capture(self) -> Frame | None:
        if self.is_live:
            return self._screen.capture()
        return self._capture if self._await_size(self._clock.now()) else None

    def _wait_until(self, condition: Callable[[], object], timeout_s: float) -> None:
        deadline_s = self._clock.now() + timeout_s
        while True:
            self._changed.clear()
            left_s = deadline_s - self._clock.now()
            if condition() or self._is_over or left_s <= 1e-6:
                return
            self._changed.wait(None if left_s == inf else left_s)

    def _end_recordings(self, but: VideoRun | None = None) -> None:
        others = [recording for recording in self._recordings if recording is not but]
        self._recordings = [but] if but else []
        for recording in others:
            recording.end(Fault.CLOSED)
