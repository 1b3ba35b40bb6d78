"""A mock phone's browser. It draws the touch test's board, and reports to the server as `page.html` does."""

import json
from contextlib import suppress
from functools import cache
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import numpy as np

from bot.mock.app import Action, Window
from bot.touch_test.board import LETTERS, SIDE

PITCH_PX = 54
ORIGIN = 72, 250
_POLL_INTERVAL_S = 0.05
_EVENT_TYPES = {
    Action.DOWN: "pointerdown",
    Action.MOVE: "pointermove",
    Action.UP: "pointerup",
    Action.CANCEL: "pointercancel",
}


@cache
def draw_page(size, is_indicator_on=False):
    image = np.full((size[1], size[0], 3), 255, np.uint8)

    def fill_square(column, row, side_tiles, colour):
        x, y, radius = (
            ORIGIN[0] + column * PITCH_PX,
            ORIGIN[1] + row * PITCH_PX,
            round(side_tiles * PITCH_PX / 2),
        )
        image[y - radius : y + radius, x - radius : x + radius] = colour
        return x, y

    fill_square(2, 2, SIDE + 0.2, (208, 0, 208))
    fill_square(2, 5, 0.5, 0 if is_indicator_on else 255)
    for index, letter in enumerate(LETTERS):
        x, y = fill_square(index % SIDE, index // SIDE, 0.84, 255)
        (width, height), _ = cv2.getTextSize(letter, cv2.FONT_HERSHEY_SIMPLEX, 1, 2)
        cv2.putText(image, letter, (x - width // 2, y + height // 3), cv2.FONT_HERSHEY_SIMPLEX, 1, 0, 2)
    return image


class FakeBrowser:
    """An `App`. Touches reach the page `offset_px` from where they were sent. `cover` hides it."""

    package = "com.android.chrome"

    def __init__(self, offset_px=(0, 0)):
        self.offset_px = offset_px
        self.cover = None
        self.touches = []
        self._pending_events = []
        self._is_loaded = self._is_indicator_on = False

    def install(self, android):
        android.open_url = lambda url: android.clock.spawn(lambda: self._run_page(android, url), "page")

    def launch(self, size):
        self._size = size

    def window(self, at_s):
        return Window(self.package, self._size, "NotificationShade" if self.cover == "shade" else None)

    def touch(self, touch):
        self.touches.append(touch)
        column, row = (np.add((touch.x, touch.y), self.offset_px) - ORIGIN) / PITCH_PX
        self._pending_events.append({"type": _EVENT_TYPES[touch.action], "column": column, "row": row})

    def render(self, at_s):
        if not self._is_loaded:
            return np.full((*self._size[::-1], 3), 255, np.uint8)
        image = draw_page(self._size, self._is_indicator_on)
        if self.cover == "dialog":
            image = cv2.rectangle(image.copy(), (120, 330), (240, 380), (250, 250, 250), cv2.FILLED)
        return image

    def is_running(self, at_s):
        return True

    def exits(self, at_s):
        return []

    def _run_page(self, android, url):
        address = urlsplit(url)
        while not android.switched_off.wait(_POLL_INTERVAL_S) and address.port in android.reverse_ports:
            android.deliver_touches()
            events, self._pending_events = self._pending_events, []
            connection = HTTPConnection(address.hostname, android.reverse_ports[address.port])
            with suppress(ConnectionError):
                report = {"is_visible": self.cover != "tab", "events": events}
                connection.request("POST", f"{address.path}report", json.dumps(report).encode())
                self._is_indicator_on = json.load(connection.getresponse())["is_indicator_on"]
                self._is_loaded = True
            connection.close()
