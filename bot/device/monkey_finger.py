"""Touch through one resident `monkey` process: milliseconds an event, through Android 14."""

from collections.abc import Callable, Sequence

from bot.device.display import Display
from bot.device.finger import EventCost, ProcessLostError
from bot.device.monkey import Monkey
from bot.device.rotation_settings import RotationSettings
from bot.device.shell import Shell
from bot.errors import LinkError, TouchError
from bot.pixels import Point, Size

FIRST_PORT = 1080
_LAUNCH_TRIES = 2


class MonkeyFinger:
    name = "monkey"
    reaches_any_display = False

    def __init__(self, shell: Shell, api_level: int, display: Display, notify: Callable[[str], None]) -> None:
        self._shell = shell
        self._api_level = api_level
        self._display = display
        self._notify = notify
        self._monkey: Monkey | None = None
        self._port = FIRST_PORT
        self._rotation: RotationSettings | None = None
        self._down_at: Point | None = None
        self.cost = EventCost()

    def start(self) -> None:
        self._rotation = self._rotation or RotationSettings(self._shell, self._notify)
        monkey = self._launch()
        if self._down_at:
            monkey.send([_touch("up", self._down_at), "sleep 50"], 0)
            self._down_at = None

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float) -> None:
        if self._monkey is None:
            raise LinkError("The connection to monkey is closed.")
        points = [self._display.size().to_touch(point, frame) for point in points]
        rest_ms = self.cost.rest_ms(dwell_ms)
        events = [_touch("down", points[0]), *(_touch("move", point) for point in points[1:])]
        events.append(_touch("up", points[-1]))
        # The phone times the rests, so a busy link can't stretch a gesture. The answer to the last
        # rest comes as it begins: the next word has that long to arrive.
        lines = [line for event in events for line in (event, f"sleep {rest_ms}")]
        try:
            answered_s = self._monkey.send(lines, len(events) * rest_ms / 1000)
        except LinkError, ProcessLostError:
            self._down_at = points[-1]
            raise
        # The adb server can hold back the first answers for 40 ms, so only the later events are timed.
        timed = max(1, len(points) // 2)
        self.cost.add(answered_s[-1] - answered_s[-1 - 2 * timed], timed, rest_ms * timed)

    def stop(self) -> None:
        """A gesture that has reached the phone ends by itself; one cut by a broken link needs lifting."""
        try:
            if self._down_at and self._monkey:
                self.start()
        except TouchError:
            if self._down_at:
                self._shell.run("input motionevent UP {} {}".format(*self._down_at))
        finally:
            self._end()

    def _launch(self) -> Monkey:
        tries_left = _LAUNCH_TRIES
        while True:
            self._end()
            self._monkey = Monkey(self._shell, self._api_level, self._port)
            try:
                self._monkey.connect()
            except ProcessLostError:  # Perhaps another program held the port.
                self._end()
                self._port += 1
                if not (tries_left := tries_left - 1):
                    raise
            else:
                return self._monkey

    def _end(self) -> None:
        if self._monkey is None:
            return
        self._monkey.end()
        if self._rotation:
            self._rotation.restore()
        self._monkey = None


def _touch(action: str, point: Point) -> str:
    return f"touch {action} {point[0]} {point[1]}"
