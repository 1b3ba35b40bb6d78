"""Captures one window, and no pixel of any other."""

import threading
from collections.abc import Callable
from math import ceil, inf
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np

from bot.clock import Clock, wait_until
from bot.device.desktop.system import Area, WindowInfo, WindowSystem
from bot.device.frame import Frame
from bot.errors import DeviceError
from bot.pixels import Pixels, Point, Size
from bot.text import excerpt

if TYPE_CHECKING:
    import mss

_BLANK_LEVEL = 40  # Not black, which would be taken for a screen that cannot be captured.
_MAX_MASKED_FRACTION = 0.03  # Enough for a tooltip. A larger mask could hide a row of the board.
_MIN_OVERLAY_FRACTION = 0.9  # Of the window's pixel count. Some overlays are a pixel smaller than the screen.
_REPAINT_S = 0.3  # The time allowed for a resized window to be repainted, or another window to fade out.
_ACTIVATION_TIMEOUT_S = 2.0
_MAX_GRAB_COUNT = 3


class _View(NamedTuple):
    """The on-screen part of the window, and the parts of that which other windows occlude."""

    area: Area
    occlusions: list[Area]


class WindowScreen:
    """Small occlusions are masked. A frame is blank while more is occluded, or the window is not shown.

    With `requires_focus`, it is also blank while another window has the focus. Any thread may call it.
    """

    capture_s = 0.0

    def __init__(
        self,
        system: WindowSystem,
        window: WindowInfo,
        grabber: mss.MSS,
        clock: Clock,
        notify: Callable[[str], None],
    ) -> None:
        self._system, self._window, self._grabber = system, window, grabber
        self._clock, self._notify = clock, notify
        self._lock = threading.Lock()
        self.requires_focus = False
        self._is_paused = False
        self._area_size: Size | None = None
        self._repainted_s = -inf
        self._occlusions_seen_s: dict[Area, float] = {}
        self._area_sizes_by_frame_size: dict[Size, Size] = {}
        self._frame_shape = 600, 600

    def activate(self) -> None:
        """Bring the window to the front, and wait until it can be captured or the timeout has passed."""
        self._get_view()  # If it is occluded now, it will need time to repaint.
        self._system.activate(self._window.id)
        wait_until(
            self._clock,
            lambda: self._get_view() and self._is_repainted and self._system.is_active(self._window.id),
            _ACTIVATION_TIMEOUT_S,
        )

    def is_visible(self) -> bool:
        with self._lock:
            return self._get_view() is not None

    def get_clickable_area(self, frame_size: Size) -> Area | None:
        """Return the window's area, unless it is hidden or was resized since a frame of `frame_size`.

        It takes no lock, so that a capture never delays a gesture.
        """
        area = self._get_area()
        # On a scaled display, a frame has more pixels than its area.
        expected_size = self._area_sizes_by_frame_size.get(frame_size, frame_size)
        return area if area and area.size == expected_size and self._is_repainted else None

    def capture(self) -> Frame:
        with self._lock:
            started_s = self._clock.now()
            image = self._grab_image()
            if image is None:
                image = np.full((*self._frame_shape, 3), _BLANK_LEVEL, np.uint8)
            return Frame(image, started_s, self._clock.now())

    def close(self) -> None:
        """Close the connections, once any capture in progress has ended."""
        with self._lock:
            self._system.close()
            self._grabber.close()

    def try_next_display(self) -> bool:
        return False

    @property
    def _is_repainted(self) -> bool:
        return self._clock.now() >= self._repainted_s

    def _grab_image(self) -> Pixels | None:
        """An image is valid only if the window had the same area before and after the grab."""
        for _ in range(_MAX_GRAB_COUNT):
            before = self._get_view()
            if not (before and self._is_repainted):
                self._set_paused(before is None)
                return None
            screenshot = self._grabber.grab(before.area)
            after = self._get_view()
            is_exposed = after is not None and self._passes_hit_tests(after)
            if not after or not before.area == after.area == self._get_area():
                continue
            self._set_paused(not is_exposed)
            if not is_exposed:
                self._delay_until_repainted()
                return None
            image = np.asarray(cv2.cvtColor(np.asarray(screenshot), cv2.COLOR_BGRA2BGR), np.uint8)
            self._frame_shape = image.shape[:2]
            self._area_sizes_by_frame_size[image.shape[1], image.shape[0]] = after.area.size
            _mask_occlusions(image, after.area, before.occlusions + after.occlusions)
            return image
        return None

    def _get_area(self) -> Area | None:
        area = self._system.get_area(self._window.id)
        if not area and not self._system.has_window(self._window.id):
            raise DeviceError(f"The window {excerpt(self._window.title, 70)} was closed.")
        if not area or (self.requires_focus and not self._system.is_active(self._window.id)):
            return None
        screen = self._grabber.monitors[0]
        left, top = screen["left"], screen["top"]
        return area.intersect(Area(left, top, left + screen["width"], top + screen["height"]))

    def _get_view(self) -> _View | None:
        area = self._get_area()
        if area:
            if self._area_size not in (None, area.size):
                self._delay_until_repainted()
            self._area_size = area.size
            occlusions = self._list_occlusions(area)
            if (
                sum(occlusion.pixel_count for occlusion in occlusions)
                <= _MAX_MASKED_FRACTION * area.pixel_count
            ):
                return _View(area, occlusions + self._list_recent_occlusions(area, occlusions))
        self._delay_until_repainted()
        return None

    def _list_occlusions(self, area: Area) -> list[Area]:
        """A click-through window as large as `area` is a transparent overlay, such as the Dock's."""
        occlusions = []
        for bounds in self._system.list_areas_above(self._window.id):
            if overlap := bounds.intersect(area):
                is_large = bounds.pixel_count >= _MIN_OVERLAY_FRACTION * area.pixel_count
                if not (is_large and self._is_window_at(overlap.centre)):
                    occlusions.append(overlap)
        return occlusions

    def _list_recent_occlusions(self, area: Area, current: list[Area]) -> list[Area]:
        """Record the `current` occlusions, and return the earlier ones that may still be fading out."""
        now_s = self._clock.now()
        recent = {old: at_s for old, at_s in self._occlusions_seen_s.items() if now_s < at_s + _REPAINT_S}
        self._occlusions_seen_s = recent | dict.fromkeys(current, now_s)
        return [overlap for old in recent if old not in current and (overlap := old.intersect(area))]

    def _passes_hit_tests(self, view: _View) -> bool:
        """Return whether the window is at every point of a grid, outside the known occlusions."""
        area, spacing_px = view.area, self._system.hit_test_spacing_px
        xs, ys = (
            _spread_points(area.left, area.right, spacing_px),
            _spread_points(area.top, area.bottom, spacing_px),
        )
        points = ((x, y) for x in xs for y in ys)
        return all(
            any(occlusion.contains(point) for occlusion in view.occlusions) or self._is_window_at(point)
            for point in points
        )

    def _is_window_at(self, point: Point) -> bool:
        return self._system.get_window_at(point) == self._window.id

    def _delay_until_repainted(self) -> None:
        self._repainted_s = self._clock.now() + _REPAINT_S

    def _set_paused(self, is_paused: bool) -> None:
        if is_paused and not self._is_paused:
            self._notify("Paused: the window is covered, or not in front.")
        self._is_paused = is_paused


def _spread_points(start: int, stop: int, max_spacing: int) -> list[int]:
    """Return the centres of equal intervals from `start` to `stop`, none longer than `max_spacing`."""
    count = ceil((stop - start) / max_spacing)
    return [start + int((index + 0.5) * (stop - start) / count) for index in range(count)]


def _mask_occlusions(image: Pixels, area: Area, occlusions: list[Area]) -> None:
    scale_x, scale_y = image.shape[1] / area.size[0], image.shape[0] / area.size[1]
    for left, top, right, bottom in occlusions:
        rows = slice(int((top - area.top) * scale_y), ceil((bottom - area.top) * scale_y))
        columns = slice(int((left - area.left) * scale_x), ceil((right - area.left) * scale_x))
        image[rows, columns] = _BLANK_LEVEL
