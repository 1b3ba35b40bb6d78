"""The front that needs no adb program: a `Link` straight to the mock phone."""

from collections.abc import Callable

from bot.clock import Clock
from bot.errors import LinkError, RefusedError
from bot.mock.android import Android
from bot.mock.connection import Bytes, Cable, Connection, Pipe, Service


class InProcessLink:
    serial = "mock-phone"

    def __init__(self, android: Android, cable: Cable, find_service: Callable[[str], Service | None]) -> None:
        self._android = android
        self._cable = cable
        self._find_service = find_service

    def open(self, service: str) -> InProcessStream:
        self.reconnect()
        clock, max_payload = self._android.clock, self._android.settings.max_payload
        serve = self._find_service(service) if len(service.encode()) < max_payload else None
        answered_at = self._cable.book(0)
        stream = InProcessStream(clock, self._cable, max_payload)
        if serve:
            serve(stream.connection)
        clock.sleep(answered_at - clock.now())
        if not serve:
            raise RefusedError(f"The phone refused to open {service[:40]}: closed.")
        return stream

    def reconnect(self) -> None:
        if not self._android.plugged_in:
            raise LinkError("The link to the phone is down: device offline. Check the cable.")


class InProcessStream:
    """The computer's `Stream`, and the `Carrier` for the phone's end of it."""

    def __init__(self, clock: Clock, cable: Cable, max_payload: int) -> None:
        self._clock = clock
        self._cable = cable
        self._received = Pipe(clock)
        self._last_sent_at = self._acknowledged_at = 0.0
        self.connection = Connection(clock, self, max_payload)

    def send(self, data: bytes) -> None:
        if self._received.closed:
            raise LinkError("The stream to the phone is closed.")
        # A packet leaves once the one before is acknowledged, and that queues behind any capture.
        now = self._clock.now()
        if self._last_sent_at <= now:
            self._last_sent_at = max(now, self._acknowledged_at)
            self._acknowledged_at = max(self._last_sent_at, self._cable.book(0))
        self.connection.incoming.write(data, self._last_sent_at)

    def receive(self, timeout_s: float) -> bytes:
        data = self._received.read(timeout_s)
        if data is None:
            raise LinkError(f"The phone did not answer within {timeout_s:.1f} s.")
        return data

    def close(self) -> None:
        self.connection.hang_up()
        self._received.close()

    def carry(self, packet: Bytes) -> None:
        wait_s = self._cable.book(len(packet)) - self._clock.now()
        if wait_s > 0:
            self._clock.sleep(wait_s)
        self._received.write(bytes(packet))

    def post(self, data: bytes) -> None:
        self._received.write(data, self._cable.book(len(data)))

    def finish(self) -> None:
        self._received.close(self._cable.book(0))
