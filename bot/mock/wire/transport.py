"""adbd's side of one adb server's connection: the handshake, then any number of streams."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from itertools import count
from queue import SimpleQueue

from bot.clock import Clock
from bot.mock.connection import Bytes, Connection
from bot.mock.phone import MockPhone
from bot.mock.shell.system import PRODUCT
from bot.mock.wire.packets import Packet, read_packet

_OLD_PROTOCOL = 0x01000000
_PROTOCOL_WITHOUT_CHECKSUMS = 0x01000001
_AUTH_TOKEN, _AUTH_SIGNATURE = 1, 2
_POLL_S = 0.02


class State(StrEnum):
    """As `adb devices` spells it."""

    ONLINE = "device"
    UNAUTHORISED = "unauthorized"
    OFFLINE = "offline"


class Transport:
    """A thread of its own writes, so reading never waits for a frame."""

    def __init__(self, phone: MockPhone, wire: socket.socket, state: Callable[[], State]) -> None:
        self._state = state
        self._phone = phone
        self._clock = phone.android.clock
        self._wire = wire
        self._version = _PROTOCOL_WITHOUT_CHECKSUMS if phone.android.settings.api >= 28 else _OLD_PROTOCOL
        self._max_payload = phone.android.settings.max_payload
        self._outbox: SimpleQueue[tuple[float, Packet] | None] = SimpleQueue()
        self._numbers = count(1)
        self._online = False
        self._is_cut = threading.Event()
        self.streams: dict[int, _Stream] = {}

    def serve(self) -> None:
        self._clock.spawn(self._write, "adbd writer")
        try:
            with suppress(OSError), self._wire.makefile("rb") as source:
                self._wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                while packet := read_packet(source):
                    self._receive(packet)
        finally:
            self.cut()
            self._wire.close()
            self._outbox.put(None)
            for stream in self.streams.copy().values():
                stream.hang_up()

    def cut(self) -> None:
        self._is_cut.set()
        with suppress(OSError):
            self._wire.shutdown(socket.SHUT_RDWR)

    def send(self, packet: Packet) -> None:
        self._outbox.put((self._phone.cable.book(len(packet.payload)), packet))

    def _write(self) -> None:
        with suppress(OSError):
            while item := self._outbox.get():
                due, packet = item
                if (wait_s := due - self._clock.now()) > 0:
                    self._clock.sleep(wait_s)
                self._wire.sendall(packet.header(with_checksum=self._version == _OLD_PROTOCOL))
                if packet.payload:
                    self._wire.sendall(packet.payload)

    def _receive(self, packet: Packet) -> None:
        if packet.command == b"CNXN":
            self._max_payload = min(self._max_payload, packet.arg1)
            self._greet()
        elif packet.command == b"AUTH" and packet.arg0 == _AUTH_SIGNATURE:
            self._greet()
        elif packet.command == b"OPEN" and self._online:
            self._open(packet)
        elif stream := self.streams.get(packet.arg1):
            stream.receive(packet)

    def _greet(self) -> None:
        while self._state() is State.OFFLINE or not self._phone.android.plugged_in:
            if self._is_cut.wait(_POLL_S):
                return
        if self._state() is State.UNAUTHORISED:
            self.send(Packet(b"AUTH", _AUTH_TOKEN, 0, os.urandom(20)))
            return
        self._online = True
        banner = "device::" + "".join(f"{name}={value};" for name, value in PRODUCT.items())
        features = "features=shell_v2,cmd" if self._phone.android.settings.api >= 24 else ""
        self.send(Packet(b"CNXN", self._version, self._max_payload, (banner + features).encode()))

    def _open(self, packet: Packet) -> None:
        serve = self._phone.find_service(bytes(packet.payload).rstrip(b"\0").decode(errors="replace"))
        if serve is None:
            self.send(Packet(b"CLSE", 0, packet.arg0))
            return
        number = next(self._numbers)
        stream = self.streams[number] = _Stream(self, (number, packet.arg0), self._clock, self._max_payload)
        self.send(Packet(b"OKAY", number, packet.arg0))
        serve(stream.connection)


class _Stream:
    """The `Carrier` of one connection. What is written while a packet is in flight waits, and is joined."""

    def __init__(
        self, transport: Transport, numbers: tuple[int, int], clock: Clock, max_payload: int
    ) -> None:
        self._transport = transport
        self._numbers = numbers
        self._max_payload = max_payload
        self._waiting = bytearray()
        self._in_flight = self._finishing = self._closed = False
        self._changed = threading.Condition()
        self.connection = Connection(clock, self, max_payload)

    def receive(self, packet: Packet) -> None:
        if packet.command == b"WRTE":
            self.connection.incoming.write(bytes(packet.payload))
            self._send(b"OKAY")
        elif packet.command == b"OKAY":
            with self._changed:
                self._in_flight = False
                self._advance()
        elif packet.command == b"CLSE":
            self.hang_up()

    def hang_up(self) -> None:
        self.connection.hang_up()
        with self._changed:
            self._close()

    def carry(self, packet: Bytes) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or not self._in_flight)
            if not self._closed:
                self._write(packet)

    def post(self, data: bytes) -> None:
        with self._changed:
            self._waiting += data
            self._advance()

    def finish(self) -> None:
        with self._changed:
            self._finishing = True
            self._advance()

    def _advance(self) -> None:
        if self._in_flight or self._closed:
            return
        if self._waiting:
            self._write(bytes(self._waiting[: self._max_payload]))
            del self._waiting[: self._max_payload]
        elif self._finishing:
            self._send(b"CLSE")
            self._close()
        self._changed.notify_all()

    def _write(self, payload: Bytes) -> None:
        self._in_flight = True
        self._send(b"WRTE", payload)

    def _send(self, command: bytes, payload: Bytes = b"") -> None:
        self._transport.send(Packet(command, *self._numbers, payload))

    def _close(self) -> None:
        self._closed = True
        self._transport.streams.pop(self._numbers[0], None)
        self._changed.notify_all()
