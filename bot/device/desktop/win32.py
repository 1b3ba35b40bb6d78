"""The window system of Microsoft Windows. It has run only against a fake of this API.

It uses no COM, so any thread may call it. Coordinates are physical pixels once mss has set the DPI mode.
"""

import ctypes
from contextlib import suppress
from ctypes import wintypes
from pathlib import PureWindowsPath

import pywintypes
import win32api
import win32con
import win32gui
import win32process

from bot.device.desktop.system import Area, WindowInfo
from bot.errors import DeviceError
from bot.pixels import Point

_DWMWA_EXTENDED_FRAME_BOUNDS = 9
_DWMWA_CLOAKED = 14
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_KEY_DOWN_BIT = 0x8000


class Win32:
    hit_test_spacing_px = 48  # `EnumWindows` omits the Start menu and notifications.

    def __init__(self) -> None:
        self._dwm = ctypes.windll.dwmapi  # type: ignore[attr-defined, unused-ignore]
        # Mouse events name the physical buttons, which are swapped for the left hand.
        if win32api.GetSystemMetrics(win32con.SM_SWAPBUTTON):
            self._button_key = win32con.VK_RBUTTON
            self._down_flag, self._up_flag = win32con.MOUSEEVENTF_RIGHTDOWN, win32con.MOUSEEVENTF_RIGHTUP
        else:
            self._button_key = win32con.VK_LBUTTON
            self._down_flag, self._up_flag = win32con.MOUSEEVENTF_LEFTDOWN, win32con.MOUSEEVENTF_LEFTUP

    def get_window_at(self, point: Point) -> int | None:
        with suppress(pywintypes.error):
            return int(win32gui.GetAncestor(win32gui.WindowFromPoint(point), win32con.GA_ROOT)) or None
        return None

    def list_windows(self) -> list[WindowInfo]:
        return [
            WindowInfo(handle, title, _get_app_name(handle))
            for handle in _list_handles()
            if self._is_shown(handle) and (title := win32gui.GetWindowText(handle))
        ]

    def has_window(self, window_id: int) -> bool:
        return bool(win32gui.IsWindow(window_id))

    def get_area(self, window_id: int) -> Area | None:
        with suppress(pywintypes.error):
            if self._is_shown(window_id) and not win32gui.IsIconic(window_id):
                _, _, width, height = win32gui.GetClientRect(window_id)
                left, top = win32gui.ClientToScreen(window_id, (0, 0))
                return Area(left, top, left + width, top + height)
        return None

    def list_areas_above(self, window_id: int) -> list[Area]:
        handles = _list_handles()
        handles_above = handles[: handles.index(window_id)] if window_id in handles else []
        return [self._get_bounds(handle) for handle in handles_above if self._is_shown(handle)]

    def is_active(self, window_id: int) -> bool:
        return bool(win32gui.GetForegroundWindow() == window_id)

    def activate(self, window_id: int) -> None:
        with suppress(pywintypes.error):  # Windows may refuse. Play then pauses until the user raises it.
            if win32gui.IsIconic(window_id):
                win32gui.ShowWindow(window_id, win32con.SW_RESTORE)
            win32gui.SetForegroundWindow(window_id)

    def check_mouse_permission(self) -> None:
        """Windows requires none."""

    def get_pointer(self) -> Point:
        try:
            x, y = win32api.GetCursorPos()
        except pywintypes.error as error:
            raise _explain_pointer_error(error) from error
        return x, y

    def move_pointer(self, point: Point) -> None:
        try:
            win32api.SetCursorPos(point)
        except pywintypes.error as error:
            raise _explain_pointer_error(error) from error

    def is_button_down(self) -> bool:
        return bool(win32api.GetAsyncKeyState(self._button_key) & _KEY_DOWN_BIT)

    def press_button(self, window_id: int, point: Point) -> None:
        win32api.mouse_event(self._down_flag, 0, 0)

    def release_button(self) -> None:
        win32api.mouse_event(self._up_flag, 0, 0)

    def close(self) -> None:
        """There is no connection to close."""

    def _is_shown(self, handle: int) -> bool:
        """A cloaked window, such as one on another virtual desktop, counts as visible but is not drawn."""
        if not win32gui.IsWindowVisible(handle):
            return False
        cloaked = wintypes.DWORD()
        self._read_attribute(handle, _DWMWA_CLOAKED, cloaked)
        return not cloaked.value

    def _get_bounds(self, handle: int) -> Area:
        """Unlike `GetWindowRect`, this excludes the invisible resize borders."""
        bounds = wintypes.RECT()
        self._read_attribute(handle, _DWMWA_EXTENDED_FRAME_BOUNDS, bounds)
        return Area(bounds.left, bounds.top, bounds.right, bounds.bottom)

    def _read_attribute(self, handle: int, attribute: int, output: wintypes.DWORD | wintypes.RECT) -> None:
        """`output` is unchanged if the window has closed."""
        self._dwm.DwmGetWindowAttribute(
            wintypes.HWND(handle), attribute, ctypes.pointer(output), ctypes.sizeof(output)
        )


def _list_handles() -> list[int]:
    """Return the top-level windows, from front to back."""
    handles: list[int] = []
    win32gui.EnumWindows(lambda handle, _: handles.append(handle), None)
    return handles


def _get_app_name(handle: int) -> str:
    with suppress(pywintypes.error):  # A protected process cannot be opened.
        _, pid = win32process.GetWindowThreadProcessId(handle)
        process = win32api.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
        return PureWindowsPath(win32process.GetModuleFileNameEx(process, 0)).name
    return ""


def _explain_pointer_error(error: Exception) -> DeviceError:
    return DeviceError(
        f"Windows denied access to the pointer ({error}). Unlock the screen, and do not run the game "
        "as an administrator."
    )
