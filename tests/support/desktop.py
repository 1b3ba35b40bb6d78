"""A private X server with a window manager, and Debian's Boggle game, Tanglet, in it."""

import configparser
import gzip
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.adb_server import PATIENCE_S, wait_until

X = pytest.importorskip("Xlib.X", reason="python-xlib is not installed")
display = pytest.importorskip("Xlib.display")
protocol = pytest.importorskip("Xlib.protocol")

_TANGLET_WORDS = Path("/usr/share/tanglet/gamedata/en/words")
_UNLIMITED = 7


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/games") or pytest.skip(
        f"{name} is not installed"
    )


class Desktop(ExitStack):
    """`environment` points programs at it, and `x` is a connection of our own."""

    def __init__(self, home):
        super().__init__()
        self.home = home

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            inherited = {
                name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND"))
            }
            self.environment = inherited | {"HOME": str(self.home)}
            options = "-displayfd 1 -screen 0 1280x1024x24 -nolisten tcp -noreset"
            server = self.start(program("Xvfb"), *options.split(), stdout=subprocess.PIPE)
            self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
            self.x = display.Display(self.environment["DISPLAY"])
            self.callback(self.x.close)
            self.root = self.x.screen().root
            self.start(program("openbox"))
            wait_until(lambda: self.property(self.root, "_NET_CLIENT_LIST") is not None, "the window manager")
            on_failure.pop_all()
        return self

    def start(self, *command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(
            command, env=self.environment, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, text=True
        )
        self.callback(lambda: (process.terminate(), process.communicate(timeout=PATIENCE_S)))
        return process

    def wordswipe(self, *arguments):
        return self.start(
            sys.executable, "-m", "bot", *map(str, arguments), stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

    def property(self, window, name):
        found = window.get_full_property(self.x.get_atom(name), X.AnyPropertyType)
        return found and found.value

    def active(self):
        number, *_ = self.property(self.root, "_NET_ACTIVE_WINDOW") or [0]
        return self.x.create_resource_object("window", number) if number else None

    def window(self, title, area, colour=0xFFFFFF, is_popup=False):
        """A plain window of our own, whose clicks come to `clicks`."""
        window = self.root.create_window(
            *area,
            0,
            X.CopyFromParent,
            background_pixel=colour,
            override_redirect=is_popup,
            event_mask=X.ButtonPressMask,
        )
        window.set_wm_name(title)
        # A window manager that is still starting may miss the first request.
        wait_until(lambda: window.map() or window.get_attributes().map_state == X.IsViewable, title)
        wait_until(lambda: is_popup or self.active() == window, f"{title} to have the focus")
        return window

    def show_tooltip(self, area, colour):
        tooltip = self.window("", area, colour, is_popup=True)
        tooltip_type = self.x.get_atom("_NET_WM_WINDOW_TYPE_TOOLTIP")
        tooltip.change_property(
            self.x.get_atom("_NET_WM_WINDOW_TYPE"), self.x.get_atom("ATOM"), 32, [tooltip_type]
        )
        self.x.sync()
        return tooltip

    def clicks(self):
        """Each window that was clicked since the last call, and where in it."""
        self.x.sync()
        events = [self.x.next_event() for _ in range(self.x.pending_events())]
        return [(each.window, each.event_x, each.event_y) for each in events if each.type == X.ButtonPress]

    def is_button_down(self):
        return bool(self.root.query_pointer().mask & X.Button1Mask)

    @contextmanager
    def tanglet(self, letters):
        """An untimed game on these tiles. Yields a set, which on exit gets the words that Tanglet took."""
        file, size = self.home / ".config/GottCode/Tanglet.conf", round(len(letters) ** 0.5)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            "[Current]\nVersion=3\nDensity=1\nDice=tanglet:en/dice\nWords=tanglet:en/words\nLocale=en\n"
            f"Size={size}\nMinimum={size - 1}\nTimerMode={_UNLIMITED}\nLetters={', '.join(letters)}\n"
        )
        game, taken = self.start(program("tanglet")), set()
        wait_until(
            lambda: (window := self.active()) and self.property(window, "_NET_WM_NAME") == b"Tanglet",
            "Tanglet",
        )
        window = self.active()
        yield taken
        close = protocol.event.ClientMessage(
            window=window, client_type=self.x.get_atom("_NET_CLOSE_WINDOW"), data=(32, [0] * 5)
        )
        self.root.send_event(close, X.SubstructureRedirectMask)
        self.x.sync()
        game.wait(PATIENCE_S)
        saved = configparser.RawConfigParser()
        saved.read(file)
        taken.update(
            saved.get("Current", "Found", fallback="")
            .lower()
            .removeprefix("@invalid()")
            .replace(",", " ")
            .split()
        )


def tanglet_words():
    return {
        line.split()[0].lower() for line in gzip.decompress(_TANGLET_WORDS.read_bytes()).decode().splitlines()
    }
