"""The mouse as a touch method. It presses only on its window, and stops when the user moves it."""

from collections.abc import Callable, Sequence
from math import dist, inf

from bot.clock import Clock
from bot.device.desktop.system import Area, WindowSystem
from bot.pixels import Point, Size

_MAX_DRIFT_PX = 3
_IDLE_TIMEOUT_S = 5.0  # After this long without a move, as between rounds, the user may use the mouse.
_RETRY_DELAY_S = 0.05


class Mouse:
    """`get_area` returns where a frame of a given size is on the screen, or None to refuse a swipe.

    A move by the user raises `KeyboardInterrupt`.
    """

    method = "mouse"

    def __init__(
        self,
        system: WindowSystem,
        window_id: int,
        get_area: Callable[[Size], Area | None],
        clock: Clock,
        notify: Callable[[str], None],
    ) -> None:
        self._system, self._window_id, self._get_area = system, window_id, get_area
        self._clock, self._notify = clock, notify
        self._position: Point = (0, 0)
        self._moved_s = self._ready_s = self._occluded_s = -inf
        system.check_mouse_permission()
        self._is_down = system.is_button_down()  # A run that was killed leaves it down.
        self.stop()

    def event_ms(self, dwell_ms: float) -> float:
        return dwell_ms

    def prepare(self, dwell_ms: float) -> None:
        is_in_use = self._clock.now() < self._moved_s + _IDLE_TIMEOUT_S
        if is_in_use and dist(self._system.get_pointer(), self._position) > _MAX_DRIFT_PX:
            self._notify("The mouse was moved, so play stops.")
            raise KeyboardInterrupt

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float, slack_px: int = 0) -> bool:
        """Return False if a point is not on the window, before the swipe or during it."""
        try:
            for index, point in enumerate(points):
                self._clock.sleep(self._ready_s - self._clock.now())
                self.prepare(dwell_ms)
                was_sent = self._drag(point, frame) if index else self._press(points, frame)
                self._ready_s = self._clock.now() + (dwell_ms / 1000 if was_sent else _RETRY_DELAY_S)
                if not was_sent:
                    return False
            self._clock.sleep(self._ready_s - self._clock.now())
            self._ready_s = self._clock.now() + dwell_ms / 1000
        finally:
            self.stop()
        return True

    def stop(self) -> None:
        if self._is_down:
            self._system.release_button()
            self._is_down = False

    def restart(self) -> None:
        """There is no link that could break."""

    def confirm(self) -> None:
        """There is just one method, so nothing is remembered."""

    def switch(self) -> bool:
        return False

    def _press(self, points: Sequence[Point], frame: Size) -> bool:
        """Press at the first of `points`, if the window is at all of them."""
        positions, aimed_positions = self._to_screen(points, frame), None
        while positions and positions != aimed_positions:  # Repeat if the window has moved meanwhile.
            self._move_pointer(positions[0])  # This also dismisses the game's own tooltip.
            positions, aimed_positions = self._to_screen(points, frame), positions
        # In reverse, so that the hit test of the first point directly precedes the press.
        if not (positions and all(map(self._is_window_at, reversed(positions)))):
            return False
        self._is_down = True
        self._system.press_button(self._window_id, positions[0])
        return True

    def _drag(self, point: Point, frame: Size) -> bool:
        positions = self._to_screen([point], frame)
        if not (positions and self._is_window_at(positions[0])):
            return False
        self._move_pointer(positions[0])
        return True

    def _to_screen(self, points: Sequence[Point], frame: Size) -> list[Point] | None:
        area = self._get_area(frame)
        if not (area and all(map(Area(0, 0, *frame).contains, points))):
            self._moved_s = -inf  # The user needs the mouse to bring the window back.
            return None
        width, height = area.size
        return [(area.left + x * width // frame[0], area.top + y * height // frame[1]) for x, y in points]

    def _is_window_at(self, position: Point) -> bool:
        if self._system.get_window_at(position) == self._window_id:
            return True
        if self._clock.now() > self._occluded_s + _IDLE_TIMEOUT_S:
            self._notify("Paused: another window is at a point to be clicked.")
        self._occluded_s = self._clock.now()
        return False

    def _move_pointer(self, position: Point) -> None:
        self._system.move_pointer(position)
        self._position, self._moved_s = position, self._clock.now()
