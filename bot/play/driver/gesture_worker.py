"""Performs gestures on a thread of their own, so that the policy can compute meanwhile."""

from itertools import groupby

from bot.errors import LinkError
from bot.pixels import Size
from bot.play.commands import PerformGesture
from bot.play.driver.connection import DeviceConnection
from bot.play.driver.event_queue import EventQueue
from bot.play.events import GestureCompleted
from bot.play.result import Gesture

_MAX_START_DELAY_S = 0.15


class GestureWorker:
    """Performs one gesture at a time, and queues a `GestureCompleted` for each."""

    def __init__(self, connection: DeviceConnection, events: EventQueue) -> None:
        self._connection, self._clock, self._events = connection, connection.clock, events
        self._finished = self._clock.signal()
        self._finished.set()

    def start(self, command: PerformGesture, screen_size: Size) -> None:
        self._finished = self._clock.spawn(lambda: self._perform(command, screen_size), "gesture")

    def join(self) -> None:
        self._finished.wait()

    def _perform(self, command: PerformGesture, screen_size: Size) -> None:
        touch, started_s = self._connection.touch, None
        assert touch, "PerformGesture requires a touch method."
        try:
            requested_s = self._clock.now()
            touch.prepare(command.dwell_ms)
            started_s = self._clock.now()
            # If the touch method had to be restarted, the screen may have changed since the policy saw it.
            is_timely = started_s < requested_s + _MAX_START_DELAY_S
            was_sent = is_timely and touch.swipe(
                command.points, screen_size, command.dwell_ms, command.tolerance_px
            )
        except (
            BaseException
        ) as error:  # Even an interrupt is for the driver to raise, on the policy's thread.
            self._events.put_error(error)
            # After a link error, the device may have received any part of the gesture.
            self._report(command, started_s if isinstance(error, LinkError) else None, is_complete=False)
        else:
            self._report(command, started_s if was_sent else None, is_complete=was_sent)

    def _report(self, command: PerformGesture, started_s: float | None, is_complete: bool) -> None:
        now_s, gesture = self._clock.now(), None
        if started_s is not None:
            points = tuple(point for point, _ in groupby(command.points))
            gesture = Gesture(points, command.word, started_s, now_s, command.dwell_ms, command.button)
        self._events.put(GestureCompleted(now_s, gesture, is_complete))
