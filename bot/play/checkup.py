"""Tries each thing that play depends on, without changing what is on the phone's screen."""

import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from bot.clock import Clock
from bot.device import uinput_finger
from bot.device.adb import NO_ADB
from bot.device.desktop.window import Window
from bot.device.frames import FrameSource
from bot.device.input_finger import press_key
from bot.device.interfaces import Device
from bot.device.phone import Phone
from bot.device.touch import TouchMethod, methods_for
from bot.errors import CaptureError, DeviceError, NoBoardError, TouchError
from bot.programs import find_program
from bot.vision.reader import Reader
from bot.vision.tesseract import TESSERACT_DATA
from bot.words.languages import language_name

_CAPTURES = 3
_KEYCODE_UNKNOWN = 0
_VIDEO_TIMEOUT_S = 8
_PROGRAM_TIMEOUT_S = 10
NO_TESSERACT = (
    "Tesseract is not installed, so letters are read by shape alone. Install it (`apt install "
    "tesseract-ocr`, `brew install tesseract` or `winget install UB-Mannheim.TesseractOCR`), or set "
    "WORDSWIPE_TESSERACT to its path."
)
_NO_ENGLISH = (
    "Tesseract has no English data, so letters are read by shape alone. Install it (`apt install "
    "tesseract-ocr-eng`), or set TESSDATA_PREFIX to the folder that holds eng.traineddata."
)


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    """`detail` says what was found; unless all is well, it also gives the fix."""

    check: str
    verdict: Health
    detail: str
    ms: float


class Checkup:
    def __init__(self, clock: Clock, reader: Reader, connect: Callable[[], Device]) -> None:
        self._clock, self._reader, self._connect = clock, reader, connect
        self._device: Device | None = None

    def run(self, is_window: bool = False) -> Iterator[Finding]:
        yield self._time("tesseract", _tesseract)
        if not is_window:
            # A server on another machine needs no adb here, so the phone has the last word.
            yield self._time("adb", _adb)
        yield self._time("window" if is_window else "phone", self._reach)
        if isinstance(phone := self._device, Phone):
            yield self._time("capture", lambda: _capture(phone))
            yield self._time("video", lambda: _video(phone))
            yield self._time("touch", lambda: _touch(phone))
            if phone.api_level >= uinput_finger.FIRST_API:
                yield self._time("uinput", lambda: _uinput(phone))
        if isinstance(window := self._device, Window):
            yield self._time("mouse", lambda: _check_mouse(window))
        if device := self._device:
            yield self._time("board", lambda: self._board(device))

    def _time(self, name: str, check: Callable[[], tuple[Health, str]]) -> Finding:
        started_s = self._clock.now()
        try:
            verdict, detail = check()
        except DeviceError as error:
            verdict, detail = Health.FAILED, str(error)
        return Finding(name, verdict, detail, round((self._clock.now() - started_s) * 1000, 1))

    def _reach(self) -> tuple[Health, str]:
        device = self._connect()
        showing = device.foreground_package()
        self._device = device
        if isinstance(device, Phone):
            return Health.OK, f"{device.serial}, API {device.api_level}, showing {showing or 'no known app'}"
        if not showing:
            return Health.WARNING, "Something covers it. Move that aside."
        return Health.OK, "{}, {}×{}".format(showing, *device.screen.capture().size)

    def _board(self, device: Device) -> tuple[Health, str]:
        try:
            reading = self._reader.read(device.screen.capture().pixels)
        except NoBoardError, CaptureError:
            return Health.OK, "none is showing; start a round and run this again to check the reader too"
        rows = " ".join("".join(face or "." for face in row) for row in reading.board.faces)
        if reading.unsure:
            return Health.WARNING, f"{rows}, with {len(reading.unsure)} in doubt. Try `wordswipe calibrate`."
        return Health.OK, rows


def _adb() -> tuple[Health, str]:
    return _version(path, "version") if (path := find_program("adb")) else (Health.WARNING, NO_ADB)


def _tesseract() -> tuple[Health, str]:
    if not (path := find_program("tesseract")):
        return Health.WARNING, NO_TESSERACT
    verdict, detail = _version(path, "--version")
    installed = _output(path, "--list-langs").split()
    if verdict is Health.OK and "eng" not in installed:
        return Health.WARNING, _NO_ENGLISH
    if missing := {
        language_name(code): data for code, data in TESSERACT_DATA.items() if data not in installed
    }:
        packages = ", ".join(f"tesseract-ocr-{data} for {name}" for name, data in missing.items())
        detail += f". To read a game's list of words in another alphabet, install its data: {packages}."
    return verdict, detail


def _version(path: str, argument: str) -> tuple[Health, str]:
    if not (lines := _output(path, argument).splitlines()):
        return Health.WARNING, f"{path} does not run. Install it again."
    return Health.OK, f"{lines[0].strip()}, at {path}"


def _output(path: str, argument: str) -> str:
    """Empty if the program fails."""
    try:
        run = subprocess.run([path, argument], capture_output=True, timeout=_PROGRAM_TIMEOUT_S, check=True)
    except OSError, subprocess.SubprocessError:
        return ""
    return (run.stdout or run.stderr).decode(errors="replace")


def _capture(phone: Phone) -> tuple[Health, str]:
    for _ in range(_CAPTURES):  # Enough for a slow link to try each method.
        frame = phone.screen.capture()
    if frame.is_black:
        raise CaptureError(phone.why_dark())
    capture_ms = (phone.screen.capture_s or 0) * 1000
    return Health.OK, "{}×{}".format(*frame.size) + f", {phone.screen.method}, {capture_ms:.0f} ms a frame"


def _video(phone: Phone) -> tuple[Health, str]:
    frames = phone.frames(lambda _: None)
    try:
        return check_video(frames, _VIDEO_TIMEOUT_S)
    finally:
        frames.stop()
        frames.join(1)


def check_video(frames: FrameSource, timeout_s: float) -> tuple[Health, str]:
    if frames.await_video(timeout_s):
        return Health.OK, "screenrecord's picture matches a capture"
    cause = (frames.video and frames.video.why_not) or "it could not be matched with a capture"
    return Health.WARNING, f"Not used: {cause}. Captures serve, and show changes later."


def _touch(phone: Phone) -> tuple[Health, str]:
    """Monkey needs the same permission as `input`. It isn't started: that wakes and may turn the screen.

    The probe is a key that no app acts on. Android 10 to 12 drop a stray touch before they check it.
    """
    started_s = phone.clock.now()
    press_key(phone.shell, phone.display, _KEYCODE_UNKNOWN)
    event_ms = (phone.clock.now() - started_s) * 1000
    methods = phone.list_touch_methods()
    detail = f"permitted; play tries {', then '.join(methods)}"
    if TouchMethod.INPUT in methods:
        detail += f"; `input` takes {event_ms:.0f} ms an event"
    if failed := sorted(phone.touch_memory(lambda _: None).failed()):
        return (
            Health.WARNING,
            f"{detail}. But {failed[0]} failed here before: try it with --touch {failed[0]}.",
        )
    return Health.OK, detail


def _check_mouse(window: Window) -> tuple[Health, str]:
    window.check_mouse_permission()
    return Health.OK, "permitted"


def _uinput(phone: Phone) -> tuple[Health, str]:
    """Adds the virtual touchscreen and removes it, with no touch."""
    finger = uinput_finger.UinputFinger(phone.shell, phone.api_level, phone.display)
    started_s = phone.clock.now()
    try:
        finger.start()
        return Health.OK, f"a virtual touchscreen is ready in {(phone.clock.now() - started_s) * 1000:.0f} ms"
    except TouchError as error:
        if TouchMethod.MONKEY in methods_for(phone.api_level):
            return Health.OK, "not available, so `play` turns to monkey"
        return Health.WARNING, f"{error} That is slower, and `play` turns to it by itself."
    finally:
        finger.stop()
