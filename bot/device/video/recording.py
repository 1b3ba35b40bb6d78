"""One run of `screenrecord`: receives it, decodes it, and says when each picture was on the screen."""

from collections import deque
from collections.abc import Callable
from enum import StrEnum
from math import inf
from statistics import median
from typing import TYPE_CHECKING

from bot.device.frame import Frame
from bot.device.link import Stream
from bot.device.shell import Shell
from bot.device.video.matching import Colouring, Grid, Match, Samples, Span, compare, is_cut
from bot.errors import CaptureError, LinkError
from bot.pixels import Pixels, Size

if TYPE_CHECKING:
    from bot.device.video.decoder import Decoder, Picture

# The stream has no timestamps. Unless the touch test measured it, the latency is twice what scrcpy reports.
DEFAULT_LATENCY_S = 0.15
# Every picture must be decoded, but only those this far apart are converted and looked at.
INTERVAL_S = 0.05
PING_INTERVAL_S = 0.08
_LONGEST_BACKLOG_S = 1.0
_PING_TIMEOUT_S = 2.0
_LONGEST_SILENCE_S = 86_400.0


class Fault(StrEnum):
    """Why a recording ended."""

    NO_PICTURE = "the phone has no screenrecord, or it gives no picture"
    ENDED = "screenrecord keeps stopping"
    DAMAGED = "the video arrives damaged"
    TOO_SLOW = "this computer can't decode the video as fast as it comes"
    DIFFERENT = "the video doesn't match a capture of the screen"
    RESIZED = "the screen has turned or changed size"
    CLOSED = "it was stopped"


class VideoRun:
    """Gives `show` frames of `screen_size` while it is trusted, which takes a `check` against a capture.

    Nothing marks the end of a picture, so it is taken to be whole after `gap_s` without more bytes.
    `changed` is called when there is news for whoever does the checking.
    """

    def __init__(
        self,
        shell: Shell,
        stream: Stream,
        screen_size: Size,
        gap_s: float,
        latency_s: float,
        show: Callable[[Frame], None],
        changed: Callable[[], None],
    ) -> None:
        self._shell, self._clock, self._stream = shell, shell.clock, stream
        self.screen_size, self._gap_s, self._latency_s = screen_size, gap_s, latency_s
        self._show, self._changed = show, changed
        self.started_s = self.arrived_s = self._clock.now()
        self.fault: Fault | None = None
        self.cut_s = -inf
        """When the frames begin that show the last complete change of the screen."""
        self._is_matched = self._may_have_turned = False
        self._colouring = Colouring()
        # Bytes, with when they arrived; or none, with when a ping that has been answered was sent.
        self._received: deque[tuple[float, bytes]] = deque()
        self._has_work, self._ended = self._clock.signal(), self._clock.signal()
        self._ping_sent_s = inf
        self._pings_s: deque[float] = deque([0.0] * 5, maxlen=5)
        self._decoder: Decoder | None = None
        self._newest: tuple[Picture, Grid, Samples] | None = None
        self._span: Span | None = None
        self._pixels: Pixels | None = None
        self._unfinished_s: float | None = None
        self._current_s = self._shown_s = self._next_show_s = -inf
        self._was_cut = False
        for work in (self._receive, self._decode, self._ping):
            self._clock.spawn(work, "video")

    @property
    def has_picture(self) -> bool:
        return self._span is not None

    @property
    def is_trusted(self) -> bool:
        return self._is_matched and not self._may_have_turned and not self.fault

    @property
    def ping_s(self) -> float:
        return median(tuple(self._pings_s))

    def begin_check(self) -> None:
        """Call this before the capture for `check` begins."""
        if self._may_have_turned:
            self.distrust()
        self._may_have_turned = False
        if self._newest:
            self._span = Span(self._newest[2], self._newest[2])

    def check(self, capture: Frame) -> Match:
        """Compare a capture with the pictures since `begin_check`, and trust the video if they agree."""
        if not (self._newest and self._span) or capture.size != self.screen_size:
            return Match.UNDECIDED
        match, colouring = compare(capture.pixels, self._newest[1], self._span, self._colouring)
        if colouring != self._colouring:
            self._colouring, self._pixels = colouring, None
        if match is Match.SAME:
            self._is_matched = True
            self._has_work.set()
        return match

    def distrust(self) -> None:
        self._is_matched = False

    def end(self, fault: Fault) -> None:
        """Hanging up stops `screenrecord`."""
        self.fault = self.fault or fault
        self._stream.close()
        self._ended.set()
        self._has_work.set()
        self._changed()

    def _receive(self) -> None:
        try:
            while data := self._stream.receive(_LONGEST_SILENCE_S):
                self.arrived_s = self._clock.now()
                # An unanswered ping may mean that the link had stalled, and that these bytes are old.
                self._received.append((min(self.arrived_s, self._ping_sent_s), data))
                self._has_work.set()
        except LinkError:
            self.end(Fault.ENDED)
        self.end(Fault.ENDED if self.has_picture else Fault.NO_PICTURE)

    def _ping(self) -> None:
        """A still screen sends nothing, and nor does a stalled link. An answer tells them apart."""
        sent_s = -inf
        while not self.fault:
            due_s = max(sent_s + PING_INTERVAL_S, self.arrived_s + INTERVAL_S)
            if (wait_s := due_s - self._clock.now()) > 1e-6:
                self._ended.wait(wait_s)
                continue
            sent_s = self._clock.now()
            try:
                if self.is_trusted:
                    self._await_link()
            except LinkError:
                self.end(Fault.ENDED)

    def _await_link(self) -> None:
        """A late answer may overtake video that was held up, so only a prompt one ends the doubt."""
        self._ping_sent_s = self._clock.now()
        while not self.fault:
            sent_s, prompt_s = self._clock.now(), 2 * self.ping_s + INTERVAL_S
            self._shell.run("echo", _PING_TIMEOUT_S)
            self._pings_s.append(self._clock.now() - sent_s)
            if self._pings_s[-1] < prompt_s:
                self._ping_sent_s = inf
                self._received.append((sent_s, b""))
                self._has_work.set()
                return
            self._ended.wait(INTERVAL_S)

    def _decode(self) -> None:
        try:
            while not self.fault:
                self._has_work.clear()
                due_s = min(self._take_received(), self._show_newest())
                if not self.fault:
                    self._has_work.wait(None if due_s == inf else max(1e-6, due_s - self._clock.now()))
        except CaptureError:
            self.end(Fault.DAMAGED)
        finally:
            self.end(Fault.ENDED)
            self._decoder = self._newest = self._pixels = None

    def _take_received(self) -> float:
        """Returns when to be called again, if nothing more arrives."""
        began_s = self._clock.now()
        while self._received and not self.fault:
            at_s, data = self._received.popleft()
            if data:
                self._take(self._decoding().feed(data), at_s)
                self._unfinished_s = at_s
            elif self._unfinished_s is None:
                self._current_s = max(self._current_s, at_s)
            if self._received and self._clock.now() - began_s > _LONGEST_BACKLOG_S and self.is_trusted:
                self.end(Fault.TOO_SLOW)
        if self._unfinished_s is None:
            return inf
        if self._clock.now() < (due_s := self.arrived_s + self._gap_s) or self._received:
            return due_s
        self._take(self._decoding().end_frame(), self._unfinished_s)
        self._unfinished_s = None
        return inf

    def _decoding(self) -> Decoder:
        from bot.device.video.decoder import Decoder

        self._decoder = self._decoder or Decoder()
        return self._decoder

    def _take(self, pictures: list[Picture], at_s: float) -> None:
        from bot.device.video.decoder import sample

        for picture in pictures:
            size = picture.width, picture.height
            _, grid, before = self._newest or (None, Grid(self.screen_size, size), None)
            if size != grid.video_size:
                raise CaptureError("the video changed its size")
            samples = sample(picture, grid)
            self._newest, self._pixels = (picture, grid, samples), None
            self._current_s = max(self._current_s, at_s)
            if self._span is None or before is None:
                self._span = Span(samples, samples)
                self._changed()
                continue
            self._span.add(samples)
            self._notice_change(grid, before, samples)

    def _notice_change(self, grid: Grid, before: Samples, samples: Samples) -> None:
        was_cut, self._was_cut = self._was_cut, is_cut(before, samples)
        if self._was_cut and not was_cut:
            self.cut_s = self._current_s - self._latency_s
            self._shown_s = self._next_show_s = -inf
        if grid.may_be_turned(samples) and not grid.may_be_turned(before):
            # This one picture tells play that the board has gone. It takes two to find a board.
            self._shown_s = self._next_show_s = -inf
            self._show_newest()
            self._may_have_turned = True
            self._changed()

    def _show_newest(self) -> float:
        """The newest picture was on the screen at some time since `_current_s` less the latency.

        Had it gone before that, its successor would have arrived. Returns when to be called again.
        """
        if not (self.is_trusted and self._newest and self._current_s > self._shown_s):
            return inf
        now_s = self._clock.now()
        if now_s < self._next_show_s:
            return self._next_show_s
        self._shown_s, self._next_show_s = self._current_s, now_s + INTERVAL_S
        if (pixels := self._pixels) is None:
            pixels = self._pixels = self._decoding().pixels(*self._newest[:2], self._colouring)
        self._show(Frame(pixels, self._current_s - self._latency_s, now_s, is_exact=False))
        return inf
