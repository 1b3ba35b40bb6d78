"""One window as a device: its frames, and the mouse inside it."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from bot.clock import Clock
from bot.device.desktop.mouse import Mouse
from bot.device.desktop.screen import WindowScreen
from bot.device.desktop.system import WindowInfo, WindowSystem
from bot.device.frames import FrameSource
from bot.device.touch import TouchMethod
from bot.device.touch_memory import TouchMemory
from bot.errors import DeviceError, UsageError
from bot.text import excerpt

if TYPE_CHECKING:
    import mss


class WindowNotFoundError(DeviceError):
    """No window has the title, or several do. The message lists the titles of other windows."""


def open_window(
    title: str, clock: Clock, notify: Callable[[str], None], platform: str = sys.platform
) -> Window:
    """Return the window whose title is or contains `title`, brought to the front. The caller closes it."""
    with ExitStack() as on_failure:
        try:
            import mss

            if platform == "win32":
                # mss sets the process's DPI mode, which can be set only once.
                grabber = on_failure.enter_context(mss.MSS())
                system = on_failure.enter_context(closing(_open_system(platform)))
            else:
                # The window system explains a missing display better than mss does.
                system = on_failure.enter_context(closing(_open_system(platform)))
                grabber = on_failure.enter_context(mss.MSS())
        except ImportError as error:
            raise DeviceError(
                "--window needs more packages. Run: pip install 'wordswipe[desktop]'"
            ) from error
        window = Window(system, title, grabber, clock, notify)
        on_failure.pop_all()
    return window


def _open_system(platform: str) -> WindowSystem:
    if platform == "win32":
        from bot.device.desktop.win32 import Win32

        return Win32()
    if platform == "darwin":
        from bot.device.desktop.macos import MacOS

        return MacOS()
    from bot.device.desktop.x11 import X11

    return X11()


def _choose_window(windows: list[WindowInfo], title: str) -> WindowInfo:
    """A terminal's title may quote the command that it runs, and so contain any title."""
    query = title.casefold()
    windows = [window for window in windows if window.title and "--window" not in window.title]
    matches = [window for window in windows if window.title.casefold() == query]
    matches = matches or [window for window in windows if query in window.title.casefold()]
    if len(matches) == 1:
        return matches[0]
    listed = "".join(f"\n  {excerpt(window.title, 70)}" for window in matches or windows) or " none."
    problem = "Several windows have" if matches else "No window has"
    raise WindowNotFoundError(f"{problem} {excerpt(title)} in the title. Give --window one of these:{listed}")


class Window:
    """Any thread may call it. Once it has a mouse, it also counts as hidden while another has the focus."""

    serial = "desktop"

    def __init__(
        self,
        system: WindowSystem,
        title: str,
        grabber: mss.MSS,
        clock: Clock,
        notify: Callable[[str], None],
    ) -> None:
        self._system, self.clock = system, clock
        self._info = _choose_window(system.list_windows(), title)
        self.screen = WindowScreen(system, self._info, grabber, clock, notify)
        self.screen.activate()

    @property
    def title(self) -> str:
        return self._info.title

    def close(self) -> None:
        """Close the connections to the window system. The window itself stays open."""
        self.screen.close()

    def check_mouse_permission(self) -> None:
        self._system.check_mouse_permission()

    def frames(self, notify: Callable[[str], None], *, video_latency_ms: int | None = None) -> FrameSource:
        return FrameSource(self.screen, self.clock)

    def why_dark(self) -> str:
        return "The window captures as black. Its program may forbid captures, as some video players do."

    def density(self) -> None:
        return None

    def touch(self, method: TouchMethod, notify: Callable[[str], None], remember: bool = True) -> Mouse:
        self.screen.requires_focus = True
        return Mouse(self._system, self._info.id, self.screen.get_clickable_area, self.clock, notify)

    def touch_memory(self, notify: Callable[[str], None]) -> TouchMemory:
        return TouchMemory(self.serial, notify)

    def press_back(self) -> None:
        raise UsageError("A window has no Back key. Give --press the text of a button.")

    def foreground_package(self) -> str | None:
        return (self._info.app.lower() or "window") if self.screen.is_visible() else None

    def is_running(self, package: str) -> bool:
        return package == self._info.app.lower()

    def launch(self, package: str, notify: Callable[[str], None]) -> None:
        raise UsageError("--launch starts an app on a phone. With --window, start the game yourself.")

    def stop_app(self, package: str) -> None:
        raise UsageError("--launch restarts an app on a phone. With --window, restart the game yourself.")

    def watch(self, package: str) -> Callable[[], bool]:
        """A window that has gone ends play with an error of its own."""
        return lambda: False

    def reconnect(self, timeout_s: float) -> None:
        """There is no link that could break."""
