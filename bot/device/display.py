"""The display that is captured, as touches must address it: its id, its size and how it is turned."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.device.android import DisplaySize, parse_display_ids, parse_display_size
from bot.device.shell import Shell
from bot.errors import DeviceError, LinkError
from bot.pixels import Box, Point, Size

DEFAULT_DISPLAY = 0
_SEVERAL_DISPLAYS_API = 29
# Before Android 10 the ids are not listed: the panel, HDMI and a virtual display.
_OLD_DISPLAY_IDS = [0, 1, 2]
# A half turn leaves the frames' size as it was, so it is found only by asking.
_VIEWPORT_FRESH_S = 2.0
_VIEWPORT = re.compile(
    r"Viewport \w+: displayId=(\d+), uniqueId=(.*?), .*?orientation=\D*(\d+), .*?"
    r"physicalFrame=\[(\d+), (\d+), (\d+), (\d+)\], deviceSize=\[([1-9]\d*), ([1-9]\d*)\]"
    r"(?!, isActive=\[(?:0|false))"
)


@dataclass(frozen=True, slots=True)
class Viewport:
    """`box` is where the picture lies on the turned panel, in shares of its width and height."""

    quarter_turns: int
    box: Box

    def to_panel(self, point: Point, frame: Size) -> tuple[float, float]:
        """Shares of the unturned panel's width and height, which is how a touchscreen reports."""
        left, top, right, bottom = self.box
        x = left + (right - left) * (point[0] + 0.5) / frame[0]
        y = top + (bottom - top) * (point[1] + 0.5) / frame[1]
        return [(x, y), (1 - y, x), (1 - x, 1 - y), (y, 1 - x)][self.quarter_turns]


def parse_viewport(input_dump: str) -> Viewport | None:
    """The default display's."""
    for logical_id, _, *numbers in _VIEWPORT.findall(input_dump):
        turn, left, top, right, bottom, width, height = map(int, numbers)
        if int(logical_id) == DEFAULT_DISPLAY:
            box = left / width, top / height, right / width, bottom / height
            return Viewport((turn // 90 if turn >= 90 else turn) % 4, box)
    return None


def parse_logical_id(input_dump: str, physical_id: int) -> int | None:
    found = (
        int(number) for number, name, *_ in _VIEWPORT.findall(input_dump) if name == f"local:{physical_id}"
    )
    return next(found, None)


def upright_viewport(panel: Size, frame: Size) -> Viewport | None:
    """For a phone that reports no viewport. None if the screen is turned, since that may be either way."""
    if (panel[0] > panel[1]) != (frame[0] > frame[1]):
        return None
    scale = min(panel[0] / frame[0], panel[1] / frame[1])
    left, top = (1 - scale * frame[0] / panel[0]) / 2, (1 - scale * frame[1] / panel[1]) / 2
    return Viewport(0, (left, top, 1 - left, 1 - top))


def check_display_id(shell: Shell, api_level: int, physical_id: int) -> None:
    known = _physical_ids(shell) if api_level >= _SEVERAL_DISPLAYS_API else _OLD_DISPLAY_IDS
    if known and physical_id not in known:
        raise DeviceError(
            f"The phone has no display {physical_id}. Pass --display {' or '.join(map(str, known))}, "
            "or leave it out."
        )


def _physical_ids(shell: Shell) -> list[int]:
    return parse_display_ids(shell.run("dumpsys SurfaceFlinger --display-id"))


class Display:
    """`captured` gives the physical id that captures use at present, or None for the default one."""

    def __init__(self, shell: Shell, api_level: int, captured: Callable[[], int | None]) -> None:
        self._shell = shell
        self._api_level = api_level
        self._captured = captured
        self._logical_ids: dict[int, int] = {}
        self._sizes: dict[int, DisplaySize] = {}
        self._viewport: Viewport | None = None
        self._viewport_frame: Size | None = None
        self._viewport_s = 0.0
        self.has_external = False
        """Whether an external display was connected when the viewports were last read."""

    def logical_id(self) -> int:
        """The id that `input` and the window manager know it by."""
        physical_id = self._captured()
        if physical_id is None or self._api_level < _SEVERAL_DISPLAYS_API:
            return DEFAULT_DISPLAY
        if physical_id not in self._logical_ids:
            logical_id = parse_logical_id(self._shell.run("dumpsys input"), physical_id)
            if logical_id is None and physical_id in _physical_ids(self._shell)[1:]:
                raise DeviceError(
                    f"Display {physical_id} takes no touches. Move the game to another display."
                )
            self._logical_ids[physical_id] = logical_id or DEFAULT_DISPLAY
        return self._logical_ids[physical_id]

    def input_command(self) -> str:
        logical_id = self.logical_id()
        return "input" if logical_id == DEFAULT_DISPLAY else f"input -d {logical_id}"

    def size(self) -> DisplaySize:
        """Only the default display's is asked for. Touches on another use the pixels of its frames."""
        logical_id = self.logical_id()
        if logical_id not in self._sizes:
            output = self._shell.run("wm size") if logical_id == DEFAULT_DISPLAY else ""
            self._sizes[logical_id] = parse_display_size(output)
        return self._sizes[logical_id]

    def viewport(self, frame: Size) -> Viewport | None:
        """Waits for the phone only when the frames' size is new."""
        clock = self._shell.clock
        if frame != self._viewport_frame:
            self._read_viewport(frame)
            self._viewport_frame, self._viewport_s = frame, clock.now()
        elif clock.now() - self._viewport_s > _VIEWPORT_FRESH_S:
            self._viewport_s = clock.now()
            clock.spawn(lambda: self._refresh_viewport(frame), "viewport")
        return self._viewport

    def read_viewports(self) -> Viewport | None:
        """The default display's, if the phone reports it."""
        input_dump = self._shell.run("dumpsys input | grep Viewport")
        self.has_external = "Viewport EXTERNAL" in input_dump
        return parse_viewport(input_dump)

    def _refresh_viewport(self, frame: Size) -> None:
        with suppress(LinkError):  # The next gesture meets it too.
            self._read_viewport(frame)

    def _read_viewport(self, frame: Size) -> None:
        self._viewport = self.read_viewports() or upright_viewport(self.size().physical or frame, frame)
