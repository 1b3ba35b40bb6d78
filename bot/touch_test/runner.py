"""The steps of the touch test, and its report."""

import platform
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib.metadata import version
from statistics import median

from bot.clock import Clock
from bot.device.frame import Frame
from bot.device.frames import FrameSource
from bot.device.interfaces import Device
from bot.device.phone import Phone
from bot.device.touch import TouchMethod
from bot.device.touch_memory import TouchHints
from bot.errors import DeviceError, NoBoardError
from bot.play.checkup import Finding, Health, check_video
from bot.touch_test.board import LETTERS
from bot.touch_test.browsers import open_on_computer, open_on_phone
from bot.touch_test.conclusions import choose_best_method, describe_method, summarise_methods
from bot.touch_test.methods import MethodResult, MethodTest, Status
from bot.touch_test.page_monitor import PageMonitor, capture_board
from bot.touch_test.server import Page, serve_page
from bot.vision.reader import Reader

# No further dwell is tried after this. A last trial and the clean-up must also fit in 40 s.
_TIME_BUDGET_S = 30.0
_CAPTURE_COUNT = 3
_VIDEO_TIMEOUT_S = 4.0
_JOIN_TIMEOUT_S = 1.0


@dataclass(slots=True)
class TouchReport:
    """It has no serial, path or window title, so it may be published. A value not measured is None."""

    ok: bool = False
    release: str = field(default_factory=lambda: version("wordswipe"))
    system: str = field(default_factory=platform.system)
    api_level: int | None = None
    screen_size: tuple[int, int] | None = None
    capture_latency_ms: int | None = None
    video_latency_ms: int | None = None
    letters_correct: bool | None = None
    best_method: str | None = None
    methods: list[MethodResult] = field(default_factory=list)
    checks: list[Finding] = field(default_factory=list)


class TouchTest:
    """`on_finding` receives each finding as it is made."""

    def __init__(
        self,
        clock: Clock,
        reader: Reader,
        notify: Callable[[str], None],
        on_finding: Callable[[Finding], None],
    ) -> None:
        self._clock, self._reader, self._notify, self._on_finding = clock, reader, notify, on_finding
        self.report = TouchReport()
        self._serial: str | None = None
        self._started_s = self._step_started_s = clock.now()

    def run_on_phone(self, connect: Callable[[], Phone]) -> None:
        try:
            phone = connect()
        except DeviceError as error:
            self._notify(str(error))  # It may list serials, so it is not part of the report.
            self._add_finding("phone", Health.FAILED, "No phone could be reached.")
            return
        self.report.api_level, self._serial = phone.api_level, phone.serial
        self._run(lambda page: open_on_phone(phone, page))

    def run_on_computer(self) -> None:
        self._run(lambda page: open_on_computer(page, self._clock, self._notify))

    def _run(self, open_page: Callable[[Page], AbstractContextManager[Device]]) -> None:
        try:
            with serve_page(self._clock) as page, open_page(page) as device:
                self._test_device(device, page)
        except DeviceError as error:
            self._add_finding("page", Health.FAILED, self._redact_serial(str(error)))
        self.report.ok = all(finding.verdict is not Health.FAILED for finding in self.report.checks)

    def _redact_serial(self, message: str) -> str:
        return message.replace(self._serial, "SERIAL") if self._serial else message

    def _add_finding(self, check: str, verdict: Health, detail: str) -> None:
        elapsed_ms = round((self._clock.now() - self._step_started_s) * 1000, 1)
        self._step_started_s = self._clock.now()
        self.report.checks.append(Finding(check, verdict, detail, elapsed_ms))
        self._on_finding(self.report.checks[-1])

    def _test_device(self, device: Device, page: Page) -> None:
        is_phone = isinstance(device, Phone)
        frame = capture_board(device)
        self.report.screen_size = frame.size
        self._add_finding("page", Health.OK, "in front, at {}×{}".format(*frame.size))
        self._measure_captures(device)
        frames = device.frames(self._notify)
        try:
            monitor = PageMonitor(device, frames, page)
            self._check_letters(capture_board(device))
            if is_phone:
                self._measure_video(frames, monitor)
            self._test_methods(device, monitor, page)
        finally:
            frames.stop()
            frames.join(_JOIN_TIMEOUT_S)
        self._add_finding("touch", *summarise_methods(self.report.methods, is_phone))
        self._store_hints(device)

    def _measure_captures(self, device: Device) -> None:
        frames = (device.screen.capture() for _ in range(_CAPTURE_COUNT))
        latency_ms = round(1000 * median(frame.ended_s - frame.started_s for frame in frames))
        self.report.capture_latency_ms = latency_ms
        self._add_finding("capture", Health.OK, f"latency {latency_ms} ms")

    def _check_letters(self, frame: Frame) -> None:
        try:
            letters = "".join(tile.face or "." for tile in self._reader.read(frame.pixels).board.tiles)
        except NoBoardError:
            letters = "no board"
        self.report.letters_correct = letters == LETTERS
        if letters == LETTERS:
            self._add_finding("letters", Health.OK, f"all {len(LETTERS)} read correctly")
        else:
            # The reader may have found another grid on the screen, so its letters are not shown.
            self._add_finding("letters", Health.WARNING, "Misread. Try `wordswipe calibrate` on your game.")

    def _measure_video(self, frames: FrameSource, monitor: PageMonitor) -> None:
        verdict, detail = check_video(frames, _VIDEO_TIMEOUT_S)
        if verdict is Health.OK:
            if latency_s := monitor.measure_video_latency_s():
                self.report.video_latency_ms = round(latency_s * 1000)
                detail = f"latency {self.report.video_latency_ms} ms"
            else:
                verdict, detail = Health.WARNING, "It missed a change of the page, so its latency is unknown."
        self._add_finding("video", verdict, detail)

    def _test_methods(self, device: Device, monitor: PageMonitor, page: Page) -> None:
        methods = device.list_touch_methods() if isinstance(device, Phone) else [TouchMethod.AUTO]
        for index, method in enumerate(methods):
            remaining_s = self._started_s + _TIME_BUDGET_S - self._clock.now()
            deadline_s = self._clock.now() + remaining_s / (len(methods) - index)
            touch = device.touch(method, self._notify, remember=False)
            result = MethodTest(touch, monitor, page, self._clock, deadline_s).run()
            result.error = result.error and self._redact_serial(result.error)
            self.report.methods.append(result)
            self._add_finding(result.method, *describe_method(result))

    def _store_hints(self, device: Device) -> None:
        best = choose_best_method(self.report.methods)
        if not (best and best.dwell_ms):
            return
        self.report.best_method = best.method
        # A browser may ignore monkey's events, which have no tool type, although games accept them.
        is_monkey_untested = any(
            (result.method, result.status) == (TouchMethod.MONKEY, Status.NO_TOUCHES)
            for result in self.report.methods
        )
        hints = TouchHints(best.method, best.dwell_ms, self.report.video_latency_ms, is_monkey_untested)
        device.touch_memory(self._notify).store_hints(hints)
