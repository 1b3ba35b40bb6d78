"""A private, real adb server with a mock phone behind it, for tests and benchmarks.

with MockPhone(game, SystemClock()) as phone, connected(phone) as server:
    subprocess.run(["wordswipe", "play"], env=os.environ | server.environment)
"""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

import pytest

from bot.mock.phone import MockPhone
from bot.mock.wire.adbd import HOST, Adbd
from bot.mock.wire.transport import State
from bot.programs import find_program

PATIENCE_S = 20


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.01)


class AdbServer:
    """Sees no USB device, emulator or key of the user's. Skips the test when there is no adb.

    `environment` points adb's clients at it. `serials` are the phones that it was connected to.
    """

    def __init__(self) -> None:
        self.program = find_program("adb") or pytest.skip("adb is not installed")
        self.port = free_port()
        self.serials: list[str] = []
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.environment = {
            "ADB_SERVER_SOCKET": f"tcp:{HOST}:{self.port}",
            "ANDROID_ADB_SERVER_ADDRESS": HOST,
            "ANDROID_ADB_SERVER_PORT": str(self.port),
        }

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._home.cleanup()

    def start(self) -> None:
        homes = dict.fromkeys(("HOME", "USERPROFILE", "ANDROID_USER_HOME", "TMPDIR"), self._home.name)
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("ADB_", "ANDROID_"))
        }
        self._process = subprocess.Popen(
            [self.program, "-P", str(self.port), "server", "nodaemon"],
            env=inherited | homes | {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            wait_until(self._answers, "the adb server to start")
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def restart(self, reconnect: bool = True) -> None:
        """A new server finds USB phones by itself, which `reconnect` stands in for; it forgets Wi-Fi ones."""
        self.stop()
        self.start()
        for serial in self.serials if reconnect else ():
            self._dial(serial, State.ONLINE)

    def connect(self, serial: str, state: State = State.ONLINE) -> None:
        """Connect to the mock at HOST:PORT, and wait until it is listed in `state`."""
        self.serials.append(serial)
        self._dial(serial, state)

    def devices(self) -> dict[str, str]:
        """Each phone's state, by serial."""
        with self._request("host:devices") as client, client.makefile("rb") as reply:
            return dict(line.split("\t") for line in reply.read()[8:].decode().splitlines())

    def run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        """Run the adb client against this server."""
        command = [self.program, "-H", HOST, "-P", str(self.port), *arguments]
        return subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=PATIENCE_S)

    def _dial(self, serial: str, state: State) -> None:
        # The answer is not awaited: for a phone that isn't ready it takes ten seconds.
        with self._request(f"host:connect:{serial}"):
            wait_until(lambda: self.devices().get(serial) == state, f"{serial} to be listed as {state}")

    def _request(self, request: str) -> socket.socket:
        client = socket.create_connection((HOST, self.port), PATIENCE_S)
        client.sendall(f"{len(request):04x}{request}".encode())
        return client

    def _answers(self) -> bool:
        with suppress(ConnectionError):
            self.devices()
            return True
        return False


@contextmanager
def connected(phone: MockPhone, state: State = State.ONLINE) -> Iterator[AdbServer]:
    """A server whose one phone, `serials[0]`, is this. `phone.unplug()` cuts the link between them."""
    with AdbServer() as server, Adbd(phone, state=state) as adbd:
        server.connect(adbd.address, state)
        yield server
