"""A phone: its screen, its touch input, and what it says of itself."""

from collections.abc import Callable

from bot.clock import Clock
from bot.device import android, apps
from bot.device.adb import open_link
from bot.device.crashes import CrashWatch
from bot.device.display import DEFAULT_DISPLAY, Display, check_display_id
from bot.device.frames import FrameSource
from bot.device.input_finger import press_key
from bot.device.link import Link
from bot.device.processes import find_pids
from bot.device.screen import PhoneScreen
from bot.device.shell import Shell
from bot.device.touch import PhoneTouch, TouchMethod, methods_for
from bot.device.touch_memory import TouchMemory
from bot.device.video import Video
from bot.errors import DeviceError, LinkError, RefusedError

_KEYCODE_BACK = 4
_RECONNECT_PAUSE_S = 0.25


class Phone:
    def __init__(self, link: Link, clock: Clock, display: int | None = None) -> None:
        self.serial = link.serial
        self.clock = clock
        self.shell = Shell(link, clock)
        self.screen = screen = PhoneScreen(self.shell, display)
        try:
            api_level = android.parse_api_level(self.shell.run("getprop ro.build.version.sdk"))
        except RefusedError as error:
            raise DeviceError(
                f"{link.serial} is connected but runs no commands (adb says: closed). On BlueStacks, turn on "
                "Android Debug Bridge under Settings, Advanced; elsewhere, turn USB debugging off and on."
            ) from error
        if api_level is None:
            raise DeviceError(f"{link.serial} doesn't give its Android version. Let it finish starting up.")
        self.api_level = api_level
        if display is not None:
            check_display_id(self.shell, api_level, display)
        self.display = Display(self.shell, api_level, lambda: screen.display)

    def foreground_package(self) -> str | None:
        """None under the notification shade or an error dialog, and whenever it is unknown."""
        return android.parse_foreground_package(self._window_dump(), self.display.logical_id())

    def watch(self, package: str) -> Callable[[], bool]:
        """A function that says whether the app has crashed since this call."""
        apps.check_package(package)
        return CrashWatch(
            self.shell, self.api_level, package, lambda: self._shows_error_dialog(package)
        ).has_crashed

    def density(self) -> float | None:
        """Pixels per dp, if the phone says."""
        return android.parse_density(self.shell.run("wm density"))

    def is_running(self, package: str) -> bool:
        """An app may give its process another name, so one in the foreground counts too."""
        apps.check_package(package)
        return bool(find_pids(self.shell, self.api_level, package)) or self.foreground_package() == package

    def launch(self, package: str, notify: Callable[[str], None] = lambda _: None) -> None:
        """Start the app, or bring it to the front. Raises `DeviceError` if it can't be."""
        apps.check_package(package)
        if self._shows_error_dialog(package):  # Its process stays, and would start nothing.
            self.stop_app(package)
        apps.launch(self.shell, self.api_level, package, notify)

    def stop_app(self, package: str) -> None:
        apps.check_package(package)
        self.shell.run(f"am force-stop {package}")

    def press_back(self) -> None:
        press_key(self.shell, self.display, _KEYCODE_BACK)

    def why_dark(self) -> str:
        """The cause and the remedy for a screen that captures as black."""
        if android.is_asleep(self.shell.run("dumpsys power")):
            return "The phone's screen is off. Wake it and open the game."
        if android.is_locked(self.shell.run("dumpsys window policy")):
            return "The phone is locked. Unlock it and open the game."
        return (
            "The screen captures as black. The app in front is probably a secure one (FLAG_SECURE), "
            "which can't be played: open the game."
        )

    def frames(
        self, notify: Callable[[str], None], use_video: bool = True, video_latency_ms: int | None = None
    ) -> FrameSource:
        video = Video(self.shell, self.screen, self.api_level, video_latency_ms) if use_video else None
        return FrameSource(self.screen, self.clock, video)

    def touch(self, method: TouchMethod, notify: Callable[[str], None], remember: bool = True) -> PhoneTouch:
        """With `remember`, a method that fails here goes to the back of the queue in later runs."""
        memory = self.touch_memory(notify) if remember else None
        return PhoneTouch(self.shell, self.api_level, self.display, method, memory, notify)

    def list_touch_methods(self) -> list[TouchMethod]:
        """Return the methods that can reach the captured display, in their usual order."""
        is_default_display = self.display.logical_id() == DEFAULT_DISPLAY
        return methods_for(self.api_level) if is_default_display else [TouchMethod.INPUT]

    def touch_memory(self, notify: Callable[[str], None]) -> TouchMemory:
        return TouchMemory(f"{self.serial} API {self.api_level}", notify)

    def reconnect(self, timeout_s: float) -> None:
        """Mend a broken link, or raise the last `LinkError` once the time is up."""
        deadline_s = self.clock.now() + timeout_s
        while True:
            self.clock.sleep(_RECONNECT_PAUSE_S)
            try:
                self.shell.link.reconnect()
                self.shell.run("echo")
            except LinkError:
                if self.clock.now() >= deadline_s:
                    raise
            else:
                return

    def _window_dump(self) -> str:
        """Plain `dumpsys window` would begin with a snapshot of the last app that hung."""
        return self.shell.run(f"dumpsys window {'displays' if self.api_level >= 29 else 'windows'}")

    def _shows_error_dialog(self, package: str) -> bool:
        return android.shows_error_dialog(self._window_dump(), package)


def connect(
    serial: str | None, clock: Clock, notify: Callable[[str], None], display: int | None = None
) -> Phone:
    """The phone with this serial, or the only one, through the adb server."""
    return Phone(open_link(serial, notify), clock, display)
