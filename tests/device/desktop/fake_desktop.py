"""A stack of windows and a pointer, on which the fakes of Windows and macOS are built."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from bot.device.desktop.system import Area

SCREEN = Area(0, 0, 1440, 900)
_WINDOW_IDS = count(100)


@dataclass(eq=False)
class FakeWindow:
    """It is drawn in the grey `level`, and takes clicks, in `opaque_area`. That defaults to `bounds`."""

    title: str
    bounds: Area
    level: int = 0
    opaque_area: Area | None = None
    is_transparent: bool = False
    takes_clicks: bool = True
    is_minimised: bool = False
    is_cloaked: bool = False
    is_listed: bool = True
    layer: int = 0
    id: int = field(default_factory=lambda: next(_WINDOW_IDS))

    @property
    def drawn_area(self):
        is_hidden = self.is_transparent or self.is_minimised or self.is_cloaked
        return Area(0, 0, 0, 0) if is_hidden else self.opaque_area or self.bounds


class FakeDesktop:
    """`stack` is ordered from front to back. `presses` has the window and the point of each press."""

    def __init__(self):
        self.stack = []
        self.active = None
        self.pointer = (0, 0)
        self.is_button_down = False
        self.presses = []
        self.scale = 1

    def add_window(self, title, bounds, level=0, **attributes):
        self.stack.insert(0, FakeWindow(title, Area(*bounds), level, **attributes))
        return self.stack[0]

    def find_window(self, window_id):
        return next((window for window in self.stack if window.id == window_id), None)

    def activate(self, window):
        self.stack.remove(window)
        self.stack.insert(0, window)
        self.active = window

    def hit_test(self, point):
        hits = (window for window in self.stack if window.takes_clicks and window.drawn_area.contains(point))
        return next(hits, None)

    def set_button(self, is_down, point):
        self.is_button_down = is_down
        if is_down:
            self.presses.append((self.hit_test(point), point))

    def open_grabber(self):
        return FakeGrabber(self)


class FakeGrabber(AbstractContextManager):
    """The part of `mss.MSS` that is used."""

    def __init__(self, desktop):
        self._desktop = desktop
        self.monitors = [{"left": 0, "top": 0, "width": SCREEN.right, "height": SCREEN.bottom}]

    def __exit__(self, *_):
        self.close()

    def close(self):
        pass

    def grab(self, area):
        image = np.zeros((SCREEN.bottom, SCREEN.right, 4), np.uint8)
        for window in reversed(self._desktop.stack):
            left, top, right, bottom = window.drawn_area
            image[top:bottom, left:right] = window.level
        scale = self._desktop.scale
        return image[area.top : area.bottom, area.left : area.right].repeat(scale, 0).repeat(scale, 1)
