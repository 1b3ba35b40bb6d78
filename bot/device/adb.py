"""The link to a real phone, through the adb server."""

import os
import re
import socket
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Self

from bot.clock import SystemClock
from bot.device.listing import (
    choose_serial,
    explain_connect_failure,
    is_network_serial,
    parse_devices,
    without_duplicates,
)
from bot.device.shell import Shell
from bot.errors import DeviceError, LinkError, RefusedError, UsageError
from bot.programs import find_program

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", message=".*invalid escape sequence")
    from ppadb.client import Client

REQUEST_TIMEOUT_S = 5.0
CONNECT_TIMEOUT_S = 15.0  # adb itself gives a silent phone ten seconds.
_CHUNK_BYTES = 1 << 20
_THIS_MACHINE = ("127.0.0.1", "localhost")

NO_ADB = (
    "adb is not installed. Install it (`apt install adb`, `brew install android-platform-tools` or "
    "`winget install Google.PlatformTools`), or set WORDSWIPE_ADB to its path."
)


@contextmanager
def _link_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise LinkError("The phone stopped answering. Check its cable or Wi-Fi.") from error
    except OSError as error:
        raise LinkError(f"The link to adb broke ({error.strerror}). Check the phone's cable.") from error


class AdbStream:
    """One connection to the adb server.

    ppadb opens it, but its own reads come back short and its writes may be partial, so both
    are done here on the socket.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        if connection.family in (socket.AF_INET, socket.AF_INET6):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A time-out belongs to the socket object, and one thread may send while another receives.
        self._sender = connection.dup()
        self._sender.settimeout(REQUEST_TIMEOUT_S)

    def send(self, data: bytes) -> None:
        with _link_errors():
            self._sender.sendall(data)

    def receive(self, timeout_s: float, limit: int = _CHUNK_BYTES) -> bytes:
        with _link_errors():
            self._socket.settimeout(max(timeout_s, 0.001))
            return self._socket.recv(limit)

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # Wakes a thread that is receiving.
        self._socket.close()
        self._sender.close()

    def request(self, text: str, timeout_s: float = REQUEST_TIMEOUT_S) -> None:
        payload = text.encode()
        self.send(b"%04x%s" % (len(payload), payload))
        if self._exactly(4, timeout_s) == b"OKAY":
            return
        reason = self.message(timeout_s)
        if reason == "closed":
            raise RefusedError(f"The phone refused {text.partition(' ')[0]}.")
        raise LinkError(
            f"adb says: {reason.splitlines()[0] if reason else 'failed'}. Check the phone's cable."
        )

    def message(self, timeout_s: float) -> str:
        try:
            length = int(self._exactly(4, timeout_s), 16)
        except ValueError:
            raise LinkError(
                "That port is not an adb server. Check ADB_SERVER_SOCKET and ANDROID_ADB_SERVER_PORT."
            ) from None
        return self._exactly(length, timeout_s).decode(errors="replace")

    def _exactly(self, count: int, timeout_s: float) -> bytes:
        data = b""
        while len(data) < count:
            if not (chunk := self.receive(timeout_s, count - len(data))):
                raise LinkError("The adb server hung up. Check that it is running.")
            data += chunk
        return data


def _is_port(text: str) -> bool:
    return text.isdecimal() and len(text) <= 5 and 0 < int(text) < 65536


def _open_unix_socket(path: str) -> socket.socket:
    if sys.platform == "win32":
        raise UsageError("Windows has no Unix sockets. Set ADB_SERVER_SOCKET to tcp:HOST:PORT.")
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.settimeout(REQUEST_TIMEOUT_S)
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection


@dataclass(frozen=True, slots=True)
class AdbServer:
    """It listens on `host` and `port`, or else on the Unix socket `path`."""

    host: str = "127.0.0.1"
    port: int = 5037
    path: str | None = None

    @classmethod
    def from_environment(cls) -> Self:
        """The server that the adb program itself would use."""
        if spec := os.environ.get("ADB_SERVER_SOCKET", "").strip():
            if unix := re.fullmatch(r"local(filesystem|abstract|):(.+)", spec):
                return cls(path=("\0" if unix[1] == "abstract" else "") + unix[2])
            if (tcp := re.fullmatch(r"tcp:(?:(.*):)?(\d+)", spec)) and _is_port(tcp[2]):
                return cls((tcp[1] or "127.0.0.1").strip("[]"), int(tcp[2]))
            raise UsageError(
                f"ADB_SERVER_SOCKET is {spec!r}. Set it to tcp:HOST:PORT, tcp:PORT or localfilesystem:PATH."
            )
        port = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or "5037"
        if not _is_port(port):
            raise UsageError(f"ANDROID_ADB_SERVER_PORT is {port!r}. Set it to a port from 1 to 65535.")
        return cls(os.environ.get("ANDROID_ADB_SERVER_ADDRESS", "").strip() or "127.0.0.1", int(port))

    def dial(self) -> AdbStream:
        try:
            return AdbStream(self._open_socket())
        except (RuntimeError, OSError, UnicodeError) as error:
            address = self.path.lstrip("\0") if self.path else f"{self.host}:{self.port}"
            raise LinkError(
                f"No adb server answers at {address}. Start one there with `adb start-server`."
            ) from error

    def _open_socket(self) -> socket.socket:
        """ppadb knows only IPv4."""
        if self.path:
            return _open_unix_socket(self.path)
        if ":" in self.host:
            return socket.create_connection((self.host, self.port), REQUEST_TIMEOUT_S)
        opened: socket.socket = Client(self.host, self.port).create_connection(REQUEST_TIMEOUT_S).socket
        return opened

    def ask(self, request: str, timeout_s: float = REQUEST_TIMEOUT_S) -> str:
        with closing(self.dial()) as stream:
            stream.request(request, timeout_s)
            return stream.message(timeout_s)

    def devices(self) -> dict[str, str]:
        """Each phone's state, by serial."""
        return parse_devices(self.ask("host:devices"))

    def connect(self, address: str) -> None:
        """Attach an emulator or a phone on Wi-Fi."""
        answer = self.ask(f"host:connect:{address}", CONNECT_TIMEOUT_S)
        if not answer.startswith(("connected to", "already connected to")):
            raise LinkError(explain_connect_failure(address, answer))

    def ensure_running(self, notify: Callable[[str], None]) -> None:
        try:
            self.dial().close()
        except LinkError:
            if self.path or self.host not in _THIS_MACHINE:
                raise
            self._start(notify)

    def _start(self, notify: Callable[[str], None]) -> None:
        if not (adb := find_program("adb")):
            raise DeviceError(NO_ADB)
        notify("Starting the adb server.")
        command = [adb, "-P", str(self.port), "start-server"]
        quiet = subprocess.DEVNULL  # The server outlives us, and would hold a pipe open.
        try:
            subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, timeout=20, check=True)
        except (OSError, subprocess.SubprocessError) as error:
            raise LinkError("The adb server would not start. Run `adb start-server` to see why.") from error


class AdbLink:
    """A `Link` to one phone."""

    # A server that is being restarted comes back by itself; starting another would take its port.
    _RETRIES_BEFORE_STARTING_SERVER = 12

    def __init__(self, server: AdbServer, serial: str) -> None:
        self._server = server
        self.serial = serial
        self._failed_retries = 0

    def open(self, service: str) -> AdbStream:
        stream = self._server.dial()
        try:
            stream.request(f"host:transport:{self.serial}")
            stream.request(service)
        except BaseException:
            stream.close()
            raise
        return stream

    def reconnect(self) -> None:
        self._failed_retries += 1
        if self._failed_retries > self._RETRIES_BEFORE_STARTING_SERVER:
            with suppress(DeviceError):  # Whoever runs the server may yet bring it back.
                self._server.ensure_running(lambda _: None)
        state = self._server.devices().get(self.serial)
        if state != "device" and is_network_serial(self.serial):
            if state == "offline":  # adb redials by itself, but only every ten seconds.
                with suppress(LinkError):
                    self._server.ask(f"host:disconnect:{self.serial}")
            self._server.connect(self.serial)
        choose_serial(self._server.devices(), self.serial)
        self._failed_retries = 0


def open_link(serial: str | None, notify: Callable[[str], None]) -> AdbLink:
    """Reach the phone with this serial, or the only one. Starts the adb server if need be."""
    server = AdbServer.from_environment()
    server.ensure_running(notify)
    if serial and is_network_serial(serial) and serial not in server.devices():
        server.connect(serial)
    devices = server.devices()
    if not serial:
        devices = without_duplicates(devices, lambda each: _identify(AdbLink(server, each)))
    return AdbLink(server, choose_serial(devices, serial))


def _identify(link: AdbLink) -> str | None:
    """Emulators share a serial number, clones an Android id, and containers their host's boot id."""
    command = "cat /proc/sys/kernel/random/boot_id;settings get secure android_id"
    with suppress(LinkError):
        identity = Shell(link, SystemClock()).run(command, REQUEST_TIMEOUT_S)
        if re.search(r"^[0-9a-f-]{36}$", identity, re.MULTILINE):
            return identity
    return None
