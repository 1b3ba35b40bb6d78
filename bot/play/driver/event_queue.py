"""Carries events and errors from the background threads to the policy's thread."""

from collections import deque
from collections.abc import Callable

from bot.play.events import Event


class EventQueue:
    """`wake` ends the wait of the policy's thread. Any thread may add to the queue."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._events: deque[Event] = deque()
        self._errors: deque[BaseException] = deque()

    def __bool__(self) -> bool:
        return bool(self._events or self._errors)

    def put(self, event: Event) -> None:
        self._events.append(event)
        self._wake()

    def put_error(self, error: BaseException) -> None:
        self._errors.append(error)
        self._wake()

    def raise_any_error(self) -> None:
        if self._errors:
            raise self._errors.popleft()

    def discard_errors(self, error_type: type[Exception]) -> None:
        for error in list(self._errors):
            if isinstance(error, error_type):
                self._errors.remove(error)

    def drain(self) -> list[Event]:
        return [self._events.popleft() for _ in range(len(self._events))]
