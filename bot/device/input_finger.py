"""Touch through `input motionevent`: slow, but it changes nothing on the phone."""

from collections.abc import Sequence

from bot.device.android import check_touch_permission
from bot.device.display import Display
from bot.device.finger import EventCost
from bot.device.shell import Shell
from bot.errors import LinkError, TouchError
from bot.pixels import Point, Size

FIRST_API = 29
_CANCEL_API = 31
_EVENT_TIMEOUT_S = 2.0  # Before Android 12 each event starts a Java VM.
_END_MARK = "lifted"
_SHELL_ERRORS = ("Error", "Exception", "not found", "Usage", "Killed", "Aborted")


class InputFinger:
    name = "input"
    reaches_any_display = True

    def __init__(self, shell: Shell, api_level: int, display: Display) -> None:
        self._shell = shell
        self._api_level = api_level
        self._display = display
        self._last_point: Point | None = None
        self._mid_gesture = False
        self._ready_s = 0.0
        self.cost = EventCost()

    def start(self) -> None:
        if self._api_level < FIRST_API:
            raise TouchError(
                f"`input motionevent` needs Android 10 (API {FIRST_API}), and this phone has API "
                f"{self._api_level}. Use --touch monkey."
            )
        self._lift()

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float) -> None:
        clock = self._shell.clock
        points = [self._display.size().to_touch(point, frame) for point in points]
        rest_ms = self.cost.rest_ms(dwell_ms)
        events = [self._event("DOWN", points[0]), *(self._event("MOVE", point) for point in points[1:])]
        events.append(self._event("UP", points[-1]))
        chain = (f";sleep {rest_ms / 1000:.3f};" if rest_ms else ";").join(events)

        clock.sleep(max(0.0, self._ready_s - clock.now()))
        started_s = clock.now()
        self._last_point, self._mid_gesture = points[0], True
        expected_s = len(events) * (self._likely_event_s() + rest_ms / 1000)
        self._ready_s = started_s + expected_s
        # The chain ignores a hang-up, so that it lifts the finger even if the link breaks.
        timeout_s = 3 + expected_s + len(events) * _EVENT_TIMEOUT_S
        output = self._shell.run(f"trap '' HUP;{chain};echo {_END_MARK}", timeout_s)
        elapsed_s = clock.now() - started_s
        _check(output, "input motionevent")
        if not output.endswith(_END_MARK):  # A broken link ends the output with no error.
            raise LinkError("The link to the phone broke during a swipe.")
        self._mid_gesture = False
        self.cost.add(elapsed_s, len(events), rest_ms * len(points))
        self._ready_s = clock.now() + rest_ms / 1000

    def stop(self) -> None:
        if self._mid_gesture:
            self._lift()

    def _likely_event_s(self) -> float:
        return self.cost.ms / 1000 or (0.06 if self._api_level >= _CANCEL_API else 0.5)

    def _lift(self) -> None:
        """For a chain that was killed."""
        if self._last_point:
            self._shell.clock.sleep(max(0.0, self._ready_s - self._shell.clock.now()))
            self._shell.run(self._event(lift_action(self._api_level), self._last_point))
        self._mid_gesture = False

    def _event(self, action: str, point: Point) -> str:
        return f"{self._display.input_command()} motionevent {action} {point[0]} {point[1]}"


def lift_action(api_level: int) -> str:
    """CANCEL, where there is one, keeps half a word from being played."""
    return "CANCEL" if api_level >= _CANCEL_API else "UP"


def press_key(shell: Shell, display: Display, key_code: int) -> None:
    _check(shell.run(f"{display.input_command()} keyevent {key_code}"), "input keyevent")


def _check(output: str, command: str) -> None:
    check_touch_permission(output)
    for line in output.splitlines():
        if any(word in line for word in _SHELL_ERRORS):
            raise TouchError(
                f"`{command}` failed on the phone ({line}). Restart the phone, or try another --touch."
            )
