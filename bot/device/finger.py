"""What every touch method offers."""

from collections import deque
from collections.abc import Sequence
from statistics import median
from typing import Protocol

from bot.errors import TouchError
from bot.pixels import Point, Size


class ProcessLostError(TouchError):
    """The method's process went away for no reason that a new launch couldn't cure."""


class UnavailableError(TouchError):
    """The method can't serve as things stand, which says nothing about the next run."""


class Finger(Protocol):
    """Its methods raise `TouchError` if the method doesn't work here, and `LinkError` if the link broke."""

    name: str
    reaches_any_display: bool

    @property
    def cost(self) -> EventCost: ...

    def start(self) -> None:
        """Get ready to swipe. Called again after a broken link, when it also lifts the finger."""

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float) -> None:
        """Rest on each point for `dwell_ms`, then lift and return. The next swipe waits as long again."""

    def stop(self) -> None:
        """Lift the finger if it may be down, and leave the phone as it was found."""


class EventCost:
    """The time that a touch event takes by itself. The finger rests through it, so it counts as dwell."""

    _ENOUGH_SAMPLES = 3

    def __init__(self) -> None:
        self._samples_ms: deque[float] = deque(maxlen=9)

    @property
    def measured(self) -> bool:
        return len(self._samples_ms) >= self._ENOUGH_SAMPLES

    @property
    def ms(self) -> float:
        """Errs low until there are enough samples, since that makes the rests longer."""
        return median(self._samples_ms) if self.measured else min(self._samples_ms, default=0.0)

    def rest_ms(self, dwell_ms: float) -> int:
        """How long to sleep between events, for them to be `dwell_ms` apart."""
        return max(0, round(dwell_ms - (self.ms if self.measured else 0)))

    def add(self, elapsed_s: float, events: int, slept_ms: float) -> None:
        self._samples_ms.append(max(0.0, (elapsed_s * 1000 - slept_ms) / events))
