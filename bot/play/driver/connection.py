"""Owns the device's frame source and touch method, knows the game's app, and restores the device."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from bot.device.frame import Frame
from bot.device.interfaces import Device, Touch
from bot.device.touch import TouchMethod
from bot.errors import CaptureError, LinkError

_RECONNECT_TIMEOUT_S = 30.0
_FINAL_RECONNECT_TIMEOUT_S = 2.0
_JOIN_TIMEOUT_S = 1.0
_CRASH_POLL_INTERVAL_S = 1.0


class DeviceConnection:
    """With no `touch_method`, it only watches. `package` is the game's, once that is known.

    With `remembers_touch`, a touch method that fails is stored for later runs, and the touch test's
    `hints` are used.
    """

    def __init__(
        self,
        device: Device,
        touch_method: TouchMethod | None,
        notify: Callable[[str], None],
        remembers_touch: bool = False,
    ) -> None:
        self.device, self.clock, self.notify = device, device.clock, notify
        self._touch_method, self._remembers_touch = touch_method, remembers_touch
        self.package: str | None = None
        self._poll_crash: Callable[[], bool] | None = None
        self._crash_polled_s = -inf
        self._is_closed = False
        self.touch = self._start_touch()
        self.hints = device.touch_memory(notify).load_hints() if remembers_touch else None
        self.frames = device.frames(
            notify, video_latency_ms=self.hints.video_latency_ms if self.hints else None
        )

    def call[Result](self, function: Callable[[], Result]) -> Result:
        """Call `function`, and if the link breaks, call it once more after reconnecting."""
        try:
            return function()
        except LinkError as error:
            self.reconnect(error)
            return function()

    def reconnect(self, error: LinkError) -> None:
        self.notify(f"{error} Reconnecting.")
        try:
            self.device.reconnect(_RECONNECT_TIMEOUT_S)
        except LinkError as last_error:
            raise LinkError(
                f"The link to the phone was lost and did not come back. {last_error}"
            ) from last_error
        self.frames.forget_errors()
        if self.touch:
            self.touch.restart()
        self.notify("Reconnected.")

    def reset_touch(self) -> None:
        """Go back to the preferred touch method, when the others were tried on a board that is inert."""
        if self.touch:
            self.call(self.touch.stop)
        self.touch = self._start_touch()

    def get_foreground_package(self) -> str | None:
        return self.call(self.device.foreground_package)

    def is_game_in_front(self) -> bool:
        """Return True also while the game's app is not known."""
        return self.package is None or self.get_foreground_package() == self.package

    def set_game_package(self, package: str | None) -> None:
        """The crashes of `package` count from now on."""
        if package and not (self._poll_crash and package == self.package):
            self._poll_crash = self.call(lambda: self.device.watch(package))
        self.package = package

    def check_crash(self, force: bool = False) -> bool:
        """Return True once for each crash. Without `force`, the device is polled at most once a second."""
        if not self.package or (
            not force and self.clock.now() < self._crash_polled_s + _CRASH_POLL_INTERVAL_S
        ):
            return False
        self._crash_polled_s = self.clock.now()
        if not self._poll_crash:
            if self.get_foreground_package() == self.package:
                self.set_game_package(self.package)
            return False
        if not self.call(self._poll_crash):
            return False
        self._poll_crash = None
        self.notify(f"{self.package} has crashed.")
        return True

    def stop_app(self, package: str) -> None:
        self.call(lambda: self.device.stop_app(package))
        self._poll_crash = None  # The exit is no crash.

    def capture_app(self, package: str | None) -> Frame | None:
        """Return the screen, if `package` is in front both before and after the capture."""
        with suppress(CaptureError, LinkError):
            if package and self.device.foreground_package() == package:
                frame = self.device.screen.capture()
                return frame if self.device.foreground_package() == package else None
        return None

    def close(self) -> None:
        """Lift the finger and restore the device's settings, even if that takes a reconnection."""
        if self._is_closed:
            return
        self._is_closed = True
        self.frames.stop()
        if self.touch and not self._stop_touch(self.touch):
            self.notify(
                "The phone could not be reached to restore it. If monkey was in use, it may still be "
                "running: the next run ends it, but check your auto-rotate setting."
            )
        self.frames.join(_JOIN_TIMEOUT_S)

    def _start_touch(self) -> Touch | None:
        if not self._touch_method:
            return None
        return self.device.touch(self._touch_method, self.notify, self._remembers_touch)

    def _stop_touch(self, touch: Touch) -> bool:
        with suppress(LinkError):
            touch.stop()
            return True
        with suppress(LinkError):
            self.device.reconnect(_FINAL_RECONNECT_TIMEOUT_S)
            touch.stop()
            return True
        return False
