"""The window system of macOS, through Quartz. It has run only against a fake of this API."""

from collections import deque
from typing import Any

import AppKit
import Quartz

from bot.device.desktop.system import Area, WindowInfo
from bot.errors import DeviceError
from bot.pixels import Point

_CURSOR_LAYER = 2_147_483_630  # The pointer may be listed as a window, but is not captured.
_MIN_WINDOW_SIDE_PX = 50  # A shared window has a 66×20 indicator in front, in the layer of ordinary windows.
# iPhone Mirroring is reported to take a drag without intermediate moves for a tap. These fractions of a
# move are inside its first and last tile, so they select no other.
_DRAG_FRACTIONS = (0.1, 0.2, 0.8, 0.9, 1.0)


class MacOS:
    hit_test_spacing_px = 64  # A notification is drawn inside a transparent window that spans the screen.

    def __init__(self) -> None:
        if not Quartz.CGPreflightScreenCaptureAccess():
            raise _explain_missing_permission("Screen Recording")
        # Hit tests require a connection to the window server. The policy keeps Python out of the Dock.
        application = AppKit.NSApplication.sharedApplication()
        application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyProhibited)
        self._posted_points: deque[Point] = deque(maxlen=2 * len(_DRAG_FRACTIONS))
        self._is_dragging = False

    def get_window_at(self, point: Point) -> int | None:
        """AppKit measures y upwards from the bottom of the main display, and Quartz downwards."""
        height = Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size.height
        flipped = point[0], height - point[1]
        return int(AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_(flipped, 0)) or None

    def list_windows(self) -> list[WindowInfo]:
        windows = []
        for window in filter(_is_ordinary, _list_drawn_windows()):
            app = window.get("kCGWindowOwnerName", "")
            windows.append(WindowInfo(window["kCGWindowNumber"], window.get("kCGWindowName") or app, app))
        return windows

    def has_window(self, window_id: int) -> bool:
        return _find_window(window_id, Quartz.kCGWindowListOptionAll) is not None

    def get_area(self, window_id: int) -> Area | None:
        window = _find_window(window_id, Quartz.kCGWindowListOptionOnScreenOnly)
        return _get_bounds(window) if window else None

    def list_areas_above(self, window_id: int) -> list[Area]:
        areas = []
        for window in _list_drawn_windows():
            if window["kCGWindowNumber"] == window_id:
                break
            areas.append(_get_bounds(window))
        return areas

    def is_active(self, window_id: int) -> bool:
        """`NSWorkspace` would report a stale app, because this process has no run loop."""
        front_window = next(filter(_is_ordinary, _list_drawn_windows()), None)
        return front_window is not None and front_window["kCGWindowNumber"] == window_id

    def activate(self, window_id: int) -> None:
        if window := _find_window(window_id, Quartz.kCGWindowListOptionAll):
            pid = window["kCGWindowOwnerPID"]
            if app := AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(pid):
                app.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def check_mouse_permission(self) -> None:
        if not Quartz.CGPreflightPostEventAccess():
            raise _explain_missing_permission("Accessibility")

    def get_pointer(self) -> Point:
        """Posting is asynchronous, so a pointer at a recently posted point is on its way to the last one."""
        location = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        point = round(location.x), round(location.y)
        return self._posted_points[-1] if point in self._posted_points else point

    def move_pointer(self, point: Point) -> None:
        if not self._is_dragging:
            self._posted_points.append(self.get_pointer())
            self._post_event(Quartz.kCGEventMouseMoved, point)
            return
        start_x, start_y = self._posted_points[-1]
        for fraction in _DRAG_FRACTIONS:
            x, y = start_x + fraction * (point[0] - start_x), start_y + fraction * (point[1] - start_y)
            self._post_event(Quartz.kCGEventLeftMouseDragged, (round(x), round(y)))

    def is_button_down(self) -> bool:
        state = Quartz.kCGEventSourceStateCombinedSessionState
        return bool(Quartz.CGEventSourceButtonState(state, Quartz.kCGMouseButtonLeft))

    def press_button(self, window_id: int, point: Point) -> None:
        self._is_dragging = True
        self._post_event(Quartz.kCGEventLeftMouseDown, point)

    def release_button(self) -> None:
        self._post_event(Quartz.kCGEventLeftMouseUp, self.get_pointer())
        self._is_dragging = False

    def close(self) -> None:
        """There is no connection to close."""

    def _post_event(self, event_type: int, point: Point) -> None:
        """Each event has explicit coordinates, because the pointer's position may still be the old one."""
        previous_x, previous_y = self._posted_points[-1] if self._posted_points else point
        event = Quartz.CGEventCreateMouseEvent(None, event_type, point, Quartz.kCGMouseButtonLeft)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaX, point[0] - previous_x)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaY, point[1] - previous_y)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, int(self._is_dragging))
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
        self._posted_points.append(point)


def _list_drawn_windows() -> list[Any]:
    """Return the windows on the screen, from front to back."""
    windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, 0) or ()
    return [
        window for window in windows if window["kCGWindowAlpha"] and window["kCGWindowLayer"] < _CURSOR_LAYER
    ]


def _find_window(window_id: int, list_option: int) -> Any:
    windows = Quartz.CGWindowListCopyWindowInfo(list_option, 0) or ()
    return next((window for window in windows if window["kCGWindowNumber"] == window_id), None)


def _is_ordinary(window: Any) -> bool:
    return window["kCGWindowLayer"] == 0 and min(_get_bounds(window).size) >= _MIN_WINDOW_SIDE_PX


def _get_bounds(window: Any) -> Area:
    x, y, width, height = (round(window["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height"))
    return Area(x, y, x + width, y + height)


def _explain_missing_permission(permission: str) -> DeviceError:
    return DeviceError(
        f"macOS has not allowed {permission}. Switch it on for your terminal under "
        "System Settings, Privacy & Security, and then start the terminal again."
    )
