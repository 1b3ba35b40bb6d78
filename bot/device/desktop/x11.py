"""The window system of X11, through the window manager's EWMH properties and the XTEST extension."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, wraps
from typing import Any, Concatenate

from Xlib import X, display, error, protocol
from Xlib.ext.composite import RedirectAutomatic
from Xlib.ext.xtest import fake_input

from bot.device.desktop.system import Area, WindowInfo
from bot.errors import DeviceError
from bot.pixels import Point

_SOURCE_PAGER = 2  # A window manager may ignore a request for the focus from an ordinary program.
_WAYLAND_MESSAGE = (
    "Wayland lets no program capture or click another's window. Start a nested X server with `Xephyr :9 "
    "-screen 1280x900`. Then, with DISPLAY=:9 and without WAYLAND_DISPLAY, run a window manager such as "
    "openbox, the game and wordswipe."
)
_NO_DISPLAY_MESSAGE = "No X11 display can be reached. Run this on the desktop, or set DISPLAY."


def _synchronize[**Arguments, Result](
    method: Callable[Concatenate[X11, Arguments], Result],
) -> Callable[Concatenate[X11, Arguments], Result]:
    """Run `method` under the connection's lock and off the main thread, where Ctrl-C would deadlock Xlib."""

    @wraps(method)
    def call(system: X11, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if threading.current_thread() is threading.main_thread():
            return system._executor.submit(call, system, *arguments, **keywords).result()
        with system._lock:
            return method(system, *arguments, **keywords)

    return call


class X11:
    hit_test_spacing_px = 32_768  # One point is enough, because the stack lists every window.

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._executor = ThreadPoolExecutor(1)
        try:
            self._display = display.Display()
        except (error.DisplayError, OSError) as cause:
            is_wayland = os.environ.get("XDG_SESSION_TYPE") == "wayland"
            raise DeviceError(_WAYLAND_MESSAGE if is_wayland else _NO_DISPLAY_MESSAGE) from cause
        self._root = self._display.screen().root
        if self._is_xwayland():
            self.close()
            raise DeviceError(_WAYLAND_MESSAGE)
        self._frames: dict[int, Any] = {}
        """The child of the root that holds each activated window: usually the window manager's frame."""

    @_synchronize
    def get_window_at(self, point: Point) -> int | None:
        top_level = window = self._root.translate_coords(self._root, *point).child
        with suppress(error.XError):
            while window and window.id not in self._frames:
                window = window.translate_coords(self._root, *point).child
        result = window or top_level
        return int(result.id) if result else None

    @_synchronize
    def list_windows(self) -> list[WindowInfo]:
        windows = []
        for window_id in self._get_property(self._root, "_NET_CLIENT_LIST"):
            window = self._get_window(window_id)
            with suppress(error.XError):
                title = self._get_property(window, "_NET_WM_NAME") or self._get_property(window, "WM_NAME")
                app = (window.get_wm_class() or ("", ""))[1]
                windows.append(WindowInfo(window_id, (title or b"").decode(errors="replace"), app))
        return windows

    @_synchronize
    def has_window(self, window_id: int) -> bool:
        return window_id in self._get_property(self._root, "_NET_CLIENT_LIST")

    @_synchronize
    def get_area(self, window_id: int) -> Area | None:
        window = self._get_window(window_id)
        with suppress(error.XError):
            if window.get_attributes().map_state == X.IsViewable:
                size, origin = window.get_geometry(), self._root.translate_coords(window, 0, 0)
                return Area(origin.x, origin.y, origin.x + size.width, origin.y + size.height)
        return None

    @_synchronize
    def list_areas_above(self, window_id: int) -> list[Area]:
        stack = self._root.query_tree().children
        if (frame := self._frames.get(window_id)) not in stack:
            frame = self._find_frame(window_id)
        others = stack[stack.index(frame) + 1 :] if frame in stack else []
        # Deferred requests share one round trip. Most of these windows are unmapped.
        requests = [
            protocol.request.GetWindowAttributes(display=other.display, window=other, defer=True)
            for other in others
        ]
        areas = []
        for other, attributes in zip(others, requests, strict=True):
            with suppress(error.XError):
                attributes.reply()
                is_drawn = attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput
                if is_drawn and not self._is_tooltip_of(other, window_id):
                    box = other.get_geometry()
                    width, height = box.width + 2 * box.border_width, box.height + 2 * box.border_width
                    areas.append(Area(box.x, box.y, box.x + width, box.y + height))
        return areas

    @_synchronize
    def is_active(self, window_id: int) -> bool:
        return window_id in self._get_property(self._root, "_NET_ACTIVE_WINDOW")

    @_synchronize
    def activate(self, window_id: int) -> None:
        self._find_frame(window_id)
        if self._display.has_extension("Composite"):
            # Without an off-screen copy, an uncovered region keeps foreign pixels until the game repaints it.
            self._get_window(window_id).composite_redirect_window(RedirectAutomatic, error.CatchError())
        message = protocol.event.ClientMessage(
            window=window_id,
            client_type=self._display.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_SOURCE_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        self._root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def check_mouse_permission(self) -> None:
        """X11 requires none."""

    @_synchronize
    def get_pointer(self) -> Point:
        reply = self._root.query_pointer()
        return reply.root_x, reply.root_y

    @_synchronize
    def move_pointer(self, point: Point) -> None:
        fake_input(self._display, X.MotionNotify, x=point[0], y=point[1])
        self._display.sync()

    @_synchronize
    def is_button_down(self) -> bool:
        return bool(self._root.query_pointer().mask & X.Button1Mask)

    @_synchronize
    def press_button(self, window_id: int, point: Point) -> None:
        x, y = point
        frame = self._frames[window_id]
        self._click_sink.configure(x=x, y=y, sibling=frame, stack_mode=X.Below, onerror=error.CatchError())
        fake_input(self._display, X.ButtonPress, self._primary_button)
        self._display.sync()

    @_synchronize
    def release_button(self) -> None:
        fake_input(self._display, X.ButtonRelease, self._primary_button)
        self._display.sync()

    def close(self) -> None:
        with self._lock, suppress(error.ConnectionClosedError):  # The server has exited first.
            self._display.close()

    @cached_property
    def _primary_button(self) -> int:
        """It is not button 1 if the buttons are swapped for the left hand."""
        return int(self._display.get_pointer_mapping().index(1) + 1)

    @cached_property
    def _click_sink(self) -> Any:
        """An invisible pixel, put directly below the window at each press.

        The window manager intercepts a press and replays it later. If the window has moved by then, the
        sink receives the press, in place of another program.
        """
        sink = self._root.create_window(
            *(-1, -1, 1, 1),
            border_width=0,
            depth=0,
            window_class=X.InputOnly,
            override_redirect=True,
            event_mask=X.ButtonPressMask,
        )
        sink.map()
        return sink

    def _is_xwayland(self) -> bool:
        """Older versions have no extension of that name, but their root window cannot be read."""
        try:
            self._root.get_image(0, 0, 1, 1, X.ZPixmap, 1)
        except error.BadMatch:
            return True
        return "XWAYLAND" in self._display.list_extensions()

    def _find_frame(self, window_id: int) -> Any:
        frame = self._get_window(window_id)
        with suppress(error.XError):
            while (parent := frame.query_tree().parent) != self._root:
                frame = parent
        self._frames[window_id] = frame
        return frame

    def _is_tooltip_of(self, window: Any, owner_id: int) -> bool:
        """The game's own tooltip stays until the pointer moves, so it must not pause play."""
        tooltip_type = self._display.get_atom("_NET_WM_WINDOW_TYPE_TOOLTIP")
        if tooltip_type not in self._get_property(window, "_NET_WM_WINDOW_TYPE"):
            return False
        pid = self._get_property(window, "_NET_WM_PID")
        return bool(pid and pid == self._get_property(self._get_window(owner_id), "_NET_WM_PID"))

    def _get_window(self, window_id: int) -> Any:
        return self._display.create_resource_object("window", window_id)

    def _get_property(self, window: Any, name: str) -> Any:
        reply = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return reply.value if reply else ()
