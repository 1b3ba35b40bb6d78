"""Chooses a touch method, and moves on to the next when one fails."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum

from bot.device import input_finger, monkey, monkey_finger, uinput_finger
from bot.device.back_gesture import avoid_back_gesture, has_back_gesture
from bot.device.display import DEFAULT_DISPLAY, Display
from bot.device.finger import Finger, ProcessLostError, UnavailableError
from bot.device.shell import Shell
from bot.device.touch_memory import TouchMemory
from bot.errors import DeviceError, LinkError, TouchError
from bot.pixels import Point, Size


class TouchMethod(StrEnum):
    AUTO = "auto"
    INPUT = "input"
    MONKEY = "monkey"
    UINPUT = "uinput"


def methods_for(api_level: int) -> list[TouchMethod]:
    """The methods that this version of Android has, most promising first.

    Monkey's events name no tool type, so a web page may not take them for a finger's.
    """
    is_there = {
        TouchMethod.UINPUT: api_level >= uinput_finger.FIRST_API,
        TouchMethod.MONKEY: api_level <= monkey.LAST_API,
        TouchMethod.INPUT: api_level >= input_finger.FIRST_API,
    }
    return [method for method in is_there if is_there[method]]


class PhoneTouch:
    """The finger in use. It starts in the background, while the board is being read."""

    def __init__(
        self,
        shell: Shell,
        api_level: int,
        display: Display,
        method: TouchMethod,
        memory: TouchMemory | None,
        notify: Callable[[str], None],
    ) -> None:
        self._shell = shell
        self._api_level = api_level
        self._display = display
        self._memory = memory
        self._notify = notify
        fingers: dict[TouchMethod, Finger] = {
            TouchMethod.MONKEY: monkey_finger.MonkeyFinger(shell, api_level, display, notify),
            TouchMethod.UINPUT: uinput_finger.UinputFinger(shell, api_level, display),
            TouchMethod.INPUT: input_finger.InputFinger(shell, api_level, display),
        }
        self._fingers = [fingers[each] for each in self._order(method)]
        self._switched_from: list[str] = []
        self._broken: list[str] = []
        self._has_back_gesture: bool | None = None
        self._was_lost = False
        self._ready = False
        self._failure: DeviceError | None = None
        self._started = shell.clock.spawn(self._start_quietly, "touch start")

    @property
    def method(self) -> str:
        return self._fingers[0].name

    def event_ms(self, dwell_ms: float) -> float:
        """The time that each event of a gesture will really take."""
        cost = self._fingers[0].cost
        return max(dwell_ms, cost.ms) if cost.measured else dwell_ms + cost.ms

    def prepare(self, dwell_ms: float) -> None:
        """Do whatever is slow, so that `swipe` begins at once."""
        self._started.wait()
        if failure := self._failure:
            self._failure = None
            raise failure
        self._start()

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float, slack_px: int = 0) -> bool:
        """Swipe through points of a frame, or tap one. False if the method failed and another has taken over.

        The start may move by `slack_px`, to keep clear of Android's Back gesture.
        """
        points = avoid_back_gesture(points, frame, slack_px, bool(self._has_back_gesture))
        was_lost, self._was_lost = self._was_lost, False
        try:
            self._fingers[0].swipe(points, frame, dwell_ms)
        except TouchError as error:
            self._ready = False
            if isinstance(error, ProcessLostError) and not was_lost:  # It gets one new launch.
                self._was_lost = True
                raise LinkError(f"{_cause(error)}.") from error
            self._fall_back(error)
            return False
        except LinkError:
            self._ready = False
            raise
        return True

    def restart(self) -> None:
        """After a broken link, the next `prepare` lifts the finger and starts afresh."""
        self._started.wait()
        self._ready = False

    def confirm(self) -> None:
        """The game has reacted, so this method works, and those switched from were at fault."""
        while self._switched_from:
            self._record(self._switched_from.pop(), has_failed=True)
        self._record(self.method, has_failed=False)

    def switch(self) -> bool:
        """Give up on this method for the next. False if there is no other.

        A paused game ignores every method, so this is remembered only once another is confirmed.
        """
        self._started.wait()
        if len(self._fingers) < 2:
            return False
        self._switched_from.append(self.method)
        self._drop()
        return True

    def stop(self) -> None:
        self._started.wait()
        self._put_down()

    def _order(self, method: TouchMethod) -> list[TouchMethod]:
        if method is not TouchMethod.AUTO:
            return [method]
        usual, failed = methods_for(self._api_level), self._memory.failed() if self._memory else set()
        hints = self._memory.load_hints() if self._memory else None
        preferred = hints.preferred_methods if hints else ()
        order = sorted(usual, key=lambda option: (option in failed, option not in preferred))
        if order[0] is not usual[0]:
            cause = f"{usual[0]} failed here before" if usual[0] in failed else "the touch test chose it"
            self._notify(f"Using {order[0]}, as {cause}. --touch {usual[0]} overrides that.")
        return order

    def _start_quietly(self) -> None:
        try:
            self._start()
        except DeviceError as error:
            self._failure = error

    def _start(self) -> None:
        if self._has_back_gesture is None:
            monkey.end_stray_monkeys(self._shell, self._api_level, self._notify)
            self._has_back_gesture = has_back_gesture(self._shell)
        while True:
            finger = self._fingers[0]
            try:
                if not (finger.reaches_any_display or self._display.logical_id() == DEFAULT_DISPLAY):
                    raise UnavailableError(f"{finger.name} touches only the main display. Use --touch input.")
                if not self._ready:
                    self._display.size()
                    finger.start()
                    self._ready = True
            except TouchError as error:
                self._fall_back(error)
            else:
                return

    def _fall_back(self, error: TouchError) -> None:
        failed = self.method
        if len(self._fingers) < 2:
            while self._broken:  # Where no method works, the fault lies elsewhere.
                self._record(self._broken.pop(), has_failed=False)
            raise error
        if not isinstance(error, UnavailableError):
            self._broken.append(failed)
            self._record(failed, has_failed=True)
        self._drop()
        self._notify(f"{_cause(error)}, so {self.method} takes over from {failed}.")

    def _drop(self) -> None:
        self._put_down()
        del self._fingers[0]

    def _put_down(self) -> None:
        self._ready = False
        with suppress(TouchError):
            self._fingers[0].stop()

    def _record(self, method: str, has_failed: bool) -> None:
        if self._memory:
            self._memory.record(method, has_failed)


def _cause(error: TouchError) -> str:
    """The first sentence. The rest is a remedy."""
    return str(error).partition(". ")[0].rstrip(".")
