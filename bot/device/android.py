"""Interprets what Android's commands print."""

import re
from dataclasses import dataclass

from bot.errors import TouchError
from bot.pixels import Point, Size

_FOCUS = re.compile(r"mCurrentFocus=Window\{\S+ u\d+ (.*)\}")


@dataclass(frozen=True, slots=True)
class DisplaySize:
    """What `wm size` reports. Both sizes are for the unrotated screen."""

    physical: Size | None
    override: Size | None

    def to_touch(self, point: Point, frame: Size) -> Point:
        """Touches use the override's pixels, but before Android 11 a frame may have the panel's."""
        if not self.override or not self.physical or sorted(frame) != sorted(self.physical):
            return point
        width, height = self.override if frame == self.physical else self.override[::-1]
        return round(point[0] * width / frame[0]), round(point[1] * height / frame[1])


def parse_display_size(output: str) -> DisplaySize:
    sizes = {
        kind: (int(width), int(height))
        for kind, width, height in re.findall(r"(\w+) size: (\d+)x(\d+)", output)
    }
    return DisplaySize(sizes.get("Physical"), sizes.get("Override"))


def parse_api_level(output: str) -> int | None:
    """Some phones print linker warnings before any command's own output."""
    found = re.search(r"^\d{1,3}$", output, re.MULTILINE)
    return int(found[0]) if found else None


def parse_density(output: str) -> float | None:
    """Pixels per dp."""
    dpi = dict(re.findall(r"(\w+) density: ([1-9]\d*)", output))
    found = dpi.get("Override") or dpi.get("Physical")
    return int(found) / 160 if found else None


def parse_foreground_package(window_dump: str, display: int | None = None) -> str | None:
    """The app whose window has the focus on this logical display, or else on any.

    None under the notification shade, an error dialog or any other window whose owner is unknown.
    """
    own = re.search(rf"(?s)Display: mDisplayId={display}\b(.*?)(?=Display: mDisplayId=|\Z)", window_dump)
    if not (focus := (own and _FOCUS.search(own[1])) or _FOCUS.search(window_dump)):
        return None
    if named := re.match(r"(?:\w+:)?([\w.]+)/", focus[1]):  # An activity, or its dialog or panel.
        return named[1]
    app = re.search(r"mFocusedApp=(?:.* u\d+ ([\w.]+)/)?", focus.string[focus.end() :])
    # A window with no title of its own is listed under its package's name.
    return app[1] if app and (focus[1].startswith("PopupWindow:") or focus[1] == app[1]) else None


def shows_error_dialog(window_dump: str, package: str) -> bool:
    """Whether Android says that the app has crashed, or is not responding."""
    title = re.compile(rf"Application (Error|Not Responding): {re.escape(package)}(:\S+)?")
    return any(map(title.fullmatch, _FOCUS.findall(window_dump)))


def parse_display_ids(output: str) -> list[int]:
    """Return the physical displays. Android 16 also lists virtual ones, such as that of `screenrecord`."""
    numbers = re.findall(r"^Display (\d+)\b(?! \(Virtual display\))", output, re.MULTILINE)
    return [int(number) for number in numbers]


def is_asleep(power_dump: str) -> bool:
    return re.search(r"mWakefulness=(Asleep|Dozing|Dreaming)", power_dump) is not None


def is_locked(policy_dump: str) -> bool:
    return "mIsShowing=true" in policy_dump


def check_touch_permission(output: str) -> None:
    if "INJECT_EVENTS" in output:
        raise TouchError(
            "The phone refuses injected touches (INJECT_EVENTS). In Developer options, turn on "
            '"USB debugging (Security settings)" on Xiaomi, or "Disable permission monitoring" on '
            "Oppo and Realme, then reboot."
        )
