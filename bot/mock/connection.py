"""The phone's end of an ADB stream, and the cable that all streams share."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Protocol

from bot.clock import Clock

Bytes = bytes | memoryview


class HungUpError(Exception):
    """The computer closed the stream, so the phone's shell got SIGHUP."""


class Pipe:
    """Bytes on their way to one reader. Each piece may be held back until it is due."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pieces: deque[tuple[float, bytes]] = deque()
        self._changed = clock.signal()
        self.closed = False
        self.arrived_at = 0.0
        """When the piece last read became available."""

    def write(self, data: bytes, due: float = 0.0) -> None:
        if data and not self.closed:
            self._pieces.append((max(due, self._clock.now()), data))
            self._changed.set()

    def close(self, due: float = 0.0) -> None:
        """End the stream after what has been written."""
        if not self.closed:
            self.closed = True
            self._pieces.append((due, b""))
            self._changed.set()

    def read(self, timeout_s: float | None = None) -> bytes | None:
        """The next piece; empty at the end of the stream; None on a time-out."""
        deadline = None if timeout_s is None else self._clock.now() + timeout_s
        while True:
            self._changed.clear()
            now = self._clock.now()
            due, data = self._pieces[0] if self._pieces else (None, b"")
            if due is not None and due <= now:
                self.arrived_at = due
                return self._pieces.popleft()[1] if data else b""
            if deadline is not None and deadline <= now:
                return None
            moments = [moment for moment in (due, deadline) if moment is not None]
            # The floor keeps a rounding error from stopping simulated time just short of the moment.
            self._changed.wait(max(min(moments) - now, 1e-9) if moments else None)


class Cable:
    """Carries packets to the computer one at a time, so a reply waits behind a capture's packet."""

    def __init__(self, clock: Clock, mb_per_s: float | None) -> None:
        self._clock = clock
        self._seconds_per_byte = 1 / (mb_per_s * 1e6) if mb_per_s else 0.0
        self._free_at = 0.0
        self._lock = threading.Lock()

    def book(self, size: int) -> float:
        """Queue a packet, and return the clock's time when it will have arrived."""
        with self._lock:
            self._free_at = max(self._free_at, self._clock.now()) + size * self._seconds_per_byte
            return self._free_at


class Carrier(Protocol):
    """How one of the phone's fronts gets a stream's output to the computer."""

    def carry(self, packet: Bytes) -> None:
        """Send, blocking for as long as it takes to keep to ADB's one packet in flight per stream."""

    def post(self, data: bytes) -> None:
        """Queue a few bytes and return at once, as a write to a socket's buffer does."""

    def finish(self) -> None:
        """Close the stream after what is queued."""


class Connection:
    """One open service, as the phone sees it."""

    def __init__(self, clock: Clock, carrier: Carrier, max_payload: int) -> None:
        self._clock = clock
        self._carrier = carrier
        self._max_payload = max_payload
        self.incoming = Pipe(clock)
        self.hung_up = clock.signal()
        self.ended = False

    def send(self, data: Bytes) -> None:
        """Output that nobody is left to read is discarded."""
        view = memoryview(data)
        for start in range(0, len(view), self._max_payload):
            if self.ended or self.hung_up.is_set():
                return
            self._carrier.carry(view[start : start + self._max_payload])

    def post(self, data: bytes) -> None:
        """Send a short reply without waiting for the cable."""
        if not (self.ended or self.hung_up.is_set()):
            self._carrier.post(data)

    def hang_up(self) -> None:
        """The computer's end has gone."""
        self.hung_up.set()
        self.incoming.close()

    def end(self) -> None:
        """The phone's end has gone."""
        if not self.ended:
            self.ended = True
            self.incoming.close()
            self._carrier.finish()


Service = Callable[[Connection], None]
"""Takes over a connection that has just been accepted, without blocking."""
