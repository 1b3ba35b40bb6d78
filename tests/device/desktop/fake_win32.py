"""The parts of pywin32 and of dwmapi that are used, with their documented behaviour."""

from types import SimpleNamespace

from tests.device.desktop.fake_desktop import FakeDesktop

_CHILD_OFFSET = 1_000_000
_CONSTANTS = SimpleNamespace(
    GA_ROOT=2,
    SM_SWAPBUTTON=23,
    SW_RESTORE=9,
    VK_LBUTTON=1,
    VK_RBUTTON=2,
    MOUSEEVENTF_LEFTDOWN=2,
    MOUSEEVENTF_LEFTUP=4,
    MOUSEEVENTF_RIGHTDOWN=8,
    MOUSEEVENTF_RIGHTUP=16,
)


class Win32Error(Exception):
    pass


class FakeWin32(FakeDesktop):
    """A hit test returns a child window. A call that precedes mss, which sets the DPI mode, fails."""

    platform = "win32"
    app = "game.exe"

    def __init__(self):
        super().__init__()
        self.are_buttons_swapped = False
        self.is_dpi_aware = False

    def open_grabber(self):
        self.is_dpi_aware = True
        return super().open_grabber()

    def build_modules(self):
        gui = SimpleNamespace(
            EnumWindows=lambda visit, extra: [visit(w.id, extra) for w in self.stack if w.is_listed],
            IsWindow=lambda handle: self.find_window(handle) is not None,
            IsWindowVisible=lambda handle: self.find_window(handle) is not None,
            IsIconic=lambda handle: self._get_window(handle).is_minimised,
            GetWindowText=lambda handle: self._get_window(handle).title,
            GetClientRect=lambda handle: (0, 0, *self._get_window(handle).bounds.size),
            ClientToScreen=lambda handle, _: self._get_window(handle).bounds[:2],
            WindowFromPoint=lambda point: hit.id + _CHILD_OFFSET if (hit := self.hit_test(point)) else 0,
            GetAncestor=lambda handle, _: handle % _CHILD_OFFSET,
            GetForegroundWindow=lambda: self.active.id if self.active else 0,
            SetForegroundWindow=lambda handle: self.activate(self._get_window(handle)),
            ShowWindow=lambda handle, _: setattr(self._get_window(handle), "is_minimised", False),
        )
        api = SimpleNamespace(
            GetSystemMetrics=self._get_system_metric,
            GetCursorPos=lambda: self.pointer,
            SetCursorPos=lambda point: setattr(self, "pointer", point),
            GetAsyncKeyState=self._get_key_state,
            OpenProcess=lambda access, inherits, pid: pid,
            mouse_event=self._send_mouse_event,
        )
        process = SimpleNamespace(
            GetWindowThreadProcessId=lambda handle: (1, handle),
            GetModuleFileNameEx=lambda process, module: r"C:\Games\Game.exe",
        )
        return {
            "pywintypes": SimpleNamespace(error=Win32Error),
            "win32api": api,
            "win32con": _CONSTANTS,
            "win32gui": gui,
            "win32process": process,
        }

    def build_windll(self):
        return SimpleNamespace(dwmapi=SimpleNamespace(DwmGetWindowAttribute=self._read_attribute))

    def _get_window(self, handle):
        if not (window := self.find_window(handle)):
            raise Win32Error(1400, "Invalid window handle.")
        return window

    def _get_system_metric(self, index):
        assert self.is_dpi_aware, "mss must set the DPI mode before any other call."
        return index == _CONSTANTS.SM_SWAPBUTTON and self.are_buttons_swapped

    def _get_key_state(self, key):
        primary_key = _CONSTANTS.VK_RBUTTON if self.are_buttons_swapped else _CONSTANTS.VK_LBUTTON
        return -0x8000 if self.is_button_down and key == primary_key else 0

    def _send_mouse_event(self, flags, x, y):
        side = "RIGHT" if self.are_buttons_swapped else "LEFT"
        down_flag, up_flag = (getattr(_CONSTANTS, f"MOUSEEVENTF_{side}{name}") for name in ("DOWN", "UP"))
        assert flags in (down_flag, up_flag), "The secondary button was used."
        self.set_button(flags == down_flag, self.pointer)

    def _read_attribute(self, handle, attribute, pointer, size):
        window, output = self._get_window(handle.value), pointer.contents
        if attribute == 14:
            output.value = 2 * window.is_cloaked
        elif attribute == 9:
            output.left, output.top, output.right, output.bottom = window.bounds
