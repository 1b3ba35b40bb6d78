"""Opens the page in the browser of a phone, or of this computer."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from bot.clock import Clock, wait_until
from bot.device.apps import open_url
from bot.device.desktop.window import Window, WindowNotFoundError, open_window
from bot.device.phone import Phone
from bot.device.reverse import reverse_port
from bot.errors import CaptureError, DeviceError
from bot.touch_test.server import Page

_LOAD_TIMEOUT_S = 15.0
_TITLE_TIMEOUT_S = 3.0


@contextmanager
def open_on_phone(phone: Phone, page: Page) -> Iterator[Phone]:
    with reverse_port(phone.shell.link, page.port):
        open_url(phone.shell, page.url, phone.display.logical_id())
        if not wait_until(phone.clock, lambda: page.is_visible, _LOAD_TIMEOUT_S):
            if phone.screen.capture().is_black:
                raise CaptureError(phone.why_dark())
            raise DeviceError(
                f"The page did not load within {_LOAD_TIMEOUT_S:.0f} s. Unlock the phone, answer any "
                "question from Android or the browser, and run this again."
            )
        yield phone


@contextmanager
def open_on_computer(page: Page, clock: Clock, notify: Callable[[str], None]) -> Iterator[Window]:
    notify(f"Opening {page.url} in the default browser.")
    clock.spawn(lambda: _launch_browser(page.url), "browser")
    if not wait_until(clock, lambda: page.is_visible, _LOAD_TIMEOUT_S):
        raise DeviceError(
            f"The page did not load within {_LOAD_TIMEOUT_S:.0f} s. Start your browser, or set BROWSER to "
            "its command, and run this again."
        )

    def find_window() -> Window | None:
        with suppress(WindowNotFoundError):  # Its message lists the user's windows, which are private.
            return open_window(page.title, clock, notify)
        return None

    if not (window := wait_until(clock, find_window, _TITLE_TIMEOUT_S)):
        raise DeviceError("No window shows the page. Bring the browser to this desktop, and run this again.")
    with closing(window):
        yield window


def _launch_browser(url: str) -> None:
    """The browser outlives this process, so it must inherit neither its streams nor its Ctrl-C."""
    null = subprocess.DEVNULL
    command = [sys.executable, "-I", "-m", "webbrowser", "-n", url]
    subprocess.run(command, stdin=null, stdout=null, stderr=null, start_new_session=True, check=False)
