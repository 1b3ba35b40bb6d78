"""The packets that pass between the adb server and a phone's adbd."""

import struct
from io import BufferedIOBase
from typing import NamedTuple

import numpy as np

from bot.mock.connection import Bytes

_HEADER = struct.Struct("<4s5I")
_LARGEST_PAYLOAD = 1024 * 1024


class Packet(NamedTuple):
    """On a stream, `arg0` is the sender's number for it and `arg1` is the receiver's."""

    command: bytes
    arg0: int
    arg1: int
    payload: Bytes = b""

    def header(self, with_checksum: bool) -> bytes:
        checksum = int(np.frombuffer(self.payload, np.uint8).sum()) if with_checksum else 0
        return _HEADER.pack(
            self.command, self.arg0, self.arg1, len(self.payload), checksum, _magic(self.command)
        )


def read_packet(source: BufferedIOBase) -> Packet | None:
    """None at the end of the connection, or when what comes is not ADB's protocol."""
    header = source.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    command, arg0, arg1, length, _, magic = _HEADER.unpack(header)
    if magic != _magic(command) or length > _LARGEST_PAYLOAD:
        return None
    payload = source.read(length)
    return Packet(command, arg0, arg1, payload) if len(payload) == length else None


def _magic(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ 0xFFFFFFFF
