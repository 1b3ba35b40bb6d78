"""The state of the running system, which the shell's programs read and change."""

import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

import numpy as np

from bot.clock import Clock
from bot.mock.app import POPUP_TITLE, SHADE_TITLE, Action, App, Exit, Touch, Window
from bot.mock.connection import Service
from bot.mock.drawing.screens import lock_screen
from bot.mock.panel import Panel
from bot.mock.settings import Faults, PhoneSettings, TouchMethod
from bot.mock.touchscreen import BackGesture, Frames, Touchscreen
from bot.pixels import Pixels

_FIRST_DISPLAY_ID = 4619827259835644672
_FIRST_VIRTUAL_DISPLAY_ID = 11529215046068469760
_VIRTUAL_DISPLAYS_API = 36
_APP_PID = 3900

InputKind = Literal["touch", "back"]


class InjectionRefusedError(Exception):
    """Its text is the Java exception that Android prints."""


@dataclass(frozen=True, slots=True)
class Process:
    name: str
    kill: Callable[[], None]


class OutsideInput(NamedTuple):
    """A finger-down or the Back key that reached something other than the game."""

    at_s: float
    kind: InputKind
    receiver: str
    """A package, a window's title or a display."""


class Android:
    def __init__(self, app: App, clock: Clock, settings: PhoneSettings) -> None:
        self.clock = clock
        self.settings = settings
        self.faults = Faults()
        self.plugged_in = True
        self.boot_id = uuid.uuid4()
        self.switched_off = clock.signal()
        self.asleep = settings.asleep
        self.locked = settings.locked
        self.system_settings = {"accelerometer_rotation": "0", "user_rotation": str(settings.rotation)}
        self.processes: dict[int, Process] = {}
        self.pids = count(4100)
        self.input_devices: dict[int, tuple[str, float]] = {}
        """Each virtual device's name and the clock's time from which it works, by its process."""
        self.listeners: dict[int, Callable[[], Service | None]] = {}
        self.reverse_ports: dict[int, int] = {}
        """The computer's port for each of the phone's that `adb reverse` forwards."""
        self.open_url: Callable[[str], None] | None = None
        """The default browser, if there is one."""
        self.outside_game: list[OutsideInput] = []
        self.frames = Frames(settings.fps, settings.jitter_ms, settings.seed)
        self.touchscreen = Touchscreen(self.frames, settings.poll_finger)
        self._app = app
        self._back_gesture = BackGesture() if settings.gesture_navigation else None
        # Two locks, so that a touch is never kept waiting while a frame is drawn.
        self._app_lock = threading.Lock()
        self._touch_lock = threading.Lock()
        self._settled_s = 0.0  # What the app has been told of cannot be changed.
        app.launch(settings.logical_size)
        self._size = app.window(0).size
        self._switched_on_at = clock.now()

    def uptime_s(self) -> float:
        return self.clock.now() - self._switched_on_at

    @property
    def package(self) -> str:
        return self._app.package

    @property
    def display_ids(self) -> list[str]:
        """What `screencap -d` takes: 64-bit numbers from Android 10, small ones before."""
        first = _FIRST_DISPLAY_ID if self.settings.api >= 29 else 0
        return [str(first + index) for index in range(self.settings.displays)]

    @property
    def logical_display_ids(self) -> list[int]:
        """What `input -d` takes, for the same displays."""
        return [0, *range(2, self.settings.displays + 1)]

    def list_virtual_display_ids(self) -> list[str]:
        """From Android 16, each `screenrecord` process has a listed display, which mirrors the first one."""
        if self.settings.api < _VIRTUAL_DISPLAYS_API:
            return []
        pids = [pid for pid, process in self.processes.copy().items() if process.name == "screenrecord"]
        return [str(_FIRST_VIRTUAL_DISPLAY_ID + pid) for pid in pids]

    def shows_game(self, display_id: str | None) -> bool:
        if display_id in self.list_virtual_display_ids():
            display_id = None
        return (display_id or self.display_ids[0]) == self.display_ids[self.settings.game_display]

    def panel(self) -> Panel:
        """As of the last look at the app, so that a touch never waits while a frame is drawn."""
        return Panel(self.settings, self._size)

    def process_names(self) -> dict[int, str]:
        names = {pid: process.name for pid, process in self.processes.copy().items()}
        with self._app_lock:
            at_s = self._deliver()
            pid = _APP_PID + sum(each.has_ended for each in self._app.exits(at_s))
            return names | ({pid: self.package} if self._app.is_running(at_s) else {})

    def app_exits(self) -> dict[int, Exit]:
        """By process id, oldest first."""
        with self._app_lock:
            return dict(enumerate(self._app.exits(self._deliver()), _APP_PID))

    def start_app(self) -> None:
        with self._app_lock:
            self._app.start(self._deliver())

    def stop_app(self) -> None:
        with self._app_lock:
            self._app.stop(self._deliver())

    def press_back(self, display: int) -> None:
        if self._reaches_app("back", display):
            with self._app_lock:
                self._back(self._deliver())

    def check_permission(self) -> None:
        if self.settings.refuses_injection:
            raise InjectionRefusedError(_refusal(self.settings.api))

    def inject(
        self, method: TouchMethod, action: Action, x: float, y: float, late_s: float = 0.0, display: int = 0
    ) -> None:
        """`late_s` back-dates a touch that our own computer, being busy, got round to late."""
        # Android 10 to 12 drop an event outside a gesture before they check the permission.
        is_dropped = 29 <= self.settings.api <= 32 and not (
            action is Action.DOWN or self.touchscreen.finger_down
        )
        if not (method == "uinput" or is_dropped):  # A touchscreen needs no permission.
            self.check_permission()
        if method == "uinput" and self.settings.displays > 1:  # A USB touchscreen is the external display's.
            display = self.logical_display_ids[1]
        kind: InputKind | None = "touch" if action is Action.DOWN else None
        if method not in self.settings.ignored_touch and self._reaches_app(kind, display):
            with self._touch_lock:
                self._settled_s = max(self._settled_s, self.uptime_s() - late_s)
                self.touchscreen.inject(Touch(self._settled_s, action, x, y))

    def deliver_touches(self, ahead_s: float = 0.0) -> None:
        with self._app_lock:
            self._deliver(ahead_s)

    def window(self) -> Window:
        with self._app_lock:
            return self._app.window(self._deliver())

    def screen(self) -> Pixels:
        with self._app_lock:
            at_s = self._deliver()
            width, height = self._app.window(at_s).size
            if self.asleep or self.faults.is_screen_black:
                return np.zeros((height, width, 3), np.uint8)
            return lock_screen((width, height)) if self.locked else self._app.render(at_s)

    def _reaches_app(self, kind: InputKind | None, display: int) -> bool:
        """Input of a `kind` is logged if another display or the lock screen takes it."""
        is_elsewhere = display != self.logical_display_ids[self.settings.game_display]
        if kind and (is_elsewhere or self.locked):
            receiver = f"display {display}" if is_elsewhere else SHADE_TITLE
            self.outside_game.append(OutsideInput(self.uptime_s(), kind, receiver))
        return not (is_elsewhere or self.asleep or self.locked)

    def _log_if_outside(self, kind: InputKind, at_s: float) -> None:
        package, _, title = self._app.window(at_s)
        if package != self.package or title not in (None, POPUP_TITLE):
            self.outside_game.append(OutsideInput(at_s, kind, title or package))

    def _back(self, at_s: float) -> None:
        self._log_if_outside("back", at_s)
        self._app.back(at_s)

    def _deliver(self, ahead_s: float = 0.0) -> float:
        with self._touch_lock:
            at_s = self._settled_s = self.uptime_s()
            touches = list(self.touchscreen.deliver(at_s + ahead_s))
        for touch in touches:
            self._pass_on(touch)
        self._size = self._app.window(at_s).size
        return at_s

    def _pass_on(self, touch: Touch) -> None:
        for_app, is_back = (
            self._back_gesture.filter(touch, self._size) if self._back_gesture else (touch, False)
        )
        if touch.action is Action.DOWN:
            self._log_if_outside("touch", touch.at_s)
        if for_app:
            self._app.touch(for_app)
        if is_back:
            self._back(touch.at_s)


def _refusal(api: int) -> str:
    if api < 33:
        reason = "Injecting to another application requires INJECT_EVENTS permission"
    else:
        reason = (
            "Injecting input events requires the caller (or the source of the instrumentation, if any) "
            "to have the INJECT_EVENTS permission."
        )
    return f"java.lang.SecurityException: {reason}\n\tat android.os.Parcel.readException(Parcel.java)"
