"""Runs commands on the phone, each with a deadline."""

import struct
from collections.abc import Iterator
from contextlib import closing, suppress

from bot.clock import Clock
from bot.device.link import Link, Stream
from bot.errors import LinkError, RefusedError

COMMAND_TIMEOUT_S = 10.0
_HEADER = struct.Struct("<BI")
_STDIN, _STDOUT, _EXIT = 0, 1, 3


class Shell:
    def __init__(self, link: Link, clock: Clock) -> None:
        self.link = link
        self.clock = clock

    def start(self, command: str, prefer_v2: bool = False) -> Stream:
        """`exec:` passes bytes untouched. `shell:` may turn LF into CRLF, so it is the fallback."""
        if prefer_v2:
            with suppress(RefusedError):
                return OutputStream(self.link, command)
        try:
            return self.link.open(f"exec:{command}")
        except RefusedError:
            return self.link.open(f"shell:{command}")

    def chunks(
        self, command: str, timeout_s: float = COMMAND_TIMEOUT_S, prefer_v2: bool = False
    ) -> Iterator[bytes]:
        """The command's output as it arrives. Leaving early hangs up on the command."""
        deadline_s = self.clock.now() + timeout_s
        with closing(self.start(command, prefer_v2)) as stream:
            while (left_s := deadline_s - self.clock.now()) > 0:
                if not (chunk := stream.receive(left_s)):
                    return
                yield chunk
        raise LinkError(f"`{command.split()[0]}` took over {timeout_s:.0f} s on the phone. Check its cable.")

    def run(self, command: str, timeout_s: float = COMMAND_TIMEOUT_S) -> str:
        """What the command printed, on either stream. ADB gives no exit status."""
        output = b"".join(self.chunks(command, timeout_s))
        return output.decode(errors="replace").replace("\r\n", "\n").strip()


class OutputStream:
    """A `Stream` of the command's standard output. Before Android 7, opening it raises `RefusedError`."""

    def __init__(self, link: Link, command: str) -> None:
        self._stream = link.open(f"shell,v2,raw:{command}")
        self._header = b""
        self._kind, self._left = _STDOUT, 0

    def send(self, data: bytes) -> None:
        self._stream.send(_HEADER.pack(_STDIN, len(data)) + data)

    def receive(self, timeout_s: float) -> bytes:
        while self._kind != _EXIT and (data := self._stream.receive(timeout_s)):
            if output := self._unpack(memoryview(data)):
                return output
        return b""

    def close(self) -> None:
        self._stream.close()

    def _unpack(self, data: memoryview) -> bytes:
        """The data may begin and end anywhere in a packet."""
        pieces = []
        while data:
            if self._left:
                piece, data = data[: self._left], data[self._left :]
                self._left -= len(piece)
                if self._kind == _STDOUT:
                    pieces.append(piece)
                continue
            missing = _HEADER.size - len(self._header)
            self._header, data = self._header + data[:missing], data[missing:]
            if len(self._header) == _HEADER.size:
                (self._kind, self._left), self._header = _HEADER.unpack(self._header), b""
        return b"".join(pieces)
