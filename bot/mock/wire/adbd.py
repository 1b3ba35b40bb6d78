"""The front that the real adb server talks to: adbd's wire protocol, on a loopback port."""

import os
import socket
import threading
from contextlib import suppress
from functools import partial
from typing import Self

from bot.errors import DeviceError
from bot.mock.phone import MockPhone
from bot.mock.wire.transport import State, Transport

HOST = "127.0.0.1"
_POLL_S = 0.02


class Adbd:
    """Serves a phone, which must run on the system's clock. Port 0 picks a free one.

    A change of `state` shows when the adb server next dials, which `drop` makes it do.
    """

    def __init__(self, phone: MockPhone, port: int = 0, state: State = State.ONLINE) -> None:
        self.phone = phone
        self.state = state
        self._transports: set[Transport] = set()
        try:
            self._listener = socket.create_server((HOST, port))
        except OSError as error:
            raise DeviceError(
                f"Can't listen on port {port}: {os.strerror(error.errno or 0)}. Choose another --port."
            ) from error
        self.address = f"{HOST}:{self._listener.getsockname()[1]}"
        phone.on_unplug.append(self.drop)
        self._closing = threading.Event()
        self._closed = phone.android.clock.spawn(self._accept, "adbd")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def drop(self) -> None:
        """Cut the connection. The adb server calls the phone offline, and dials again."""
        for transport in self._transports.copy():
            transport.cut()

    def close(self) -> None:
        self._closing.set()
        self._closed.wait()
        self.drop()

    def _accept(self) -> None:
        with self._listener:
            self._listener.settimeout(_POLL_S)  # Closing a socket does not wake `accept` on every system.
            while not self._closing.is_set():
                with suppress(TimeoutError, ConnectionError):
                    transport = Transport(self.phone, self._listener.accept()[0], lambda: self.state)
                    self._transports.add(transport)
                    self.phone.android.clock.spawn(partial(self._serve, transport), "adbd reader")

    def _serve(self, transport: Transport) -> None:
        try:
            transport.serve()
        finally:
            self._transports.remove(transport)
