"""Decodes what `screencap` prints: a raw frame, a gzipped one, or a PNG."""

import re
import struct
import zlib
from collections.abc import Callable
from typing import cast

import cv2
import numpy as np

from bot.errors import CaptureError
from bot.pixels import Pixels

MAX_SIDE_PX = 16_384
_MAX_RAW_BYTES = 400_000_000
_PNG_START = b"\x89PNG"
_PNG_END = b"IEND\xaeB`\x82"
_GZIP_START = b"\x1f\x8b\x08"
# Warnings, such as the one about several displays, come before the picture. A raw header has a
# NUL within its first three bytes, so it can't pass for a line of text.
_TEXT_LINES = re.compile(rb"(?:[\x20-\x7e\t]{3,}\r?\n)*")

_BYTES_PER_PIXEL = {1: 4, 2: 4, 3: 3, 4: 2, 5: 4, 22: 8, 43: 4}
_CONVERSIONS = {
    1: cv2.COLOR_RGBA2BGR,
    2: cv2.COLOR_RGBA2BGR,
    3: cv2.COLOR_RGB2BGR,
    4: cv2.COLOR_BGR5652BGR,
    5: cv2.COLOR_BGRA2BGR,
}
_HALF_FLOATS = 22


class NoFrameError(CaptureError):
    """The command printed no picture at all."""


def decode_frame(output: bytes) -> Pixels:
    """Raises `NoFrameError` for no picture, and `CaptureError` for a damaged or cut one."""
    text = _TEXT_LINES.match(output)
    data = output[text.end() :] if text else output
    if not data:
        said = output.decode(errors="replace").strip().splitlines()
        raise NoFrameError(said[-1] if said else "it printed nothing")
    decode: Callable[[bytes], Pixels] = _decode_raw
    if data.startswith(_PNG_START):
        decode = _decode_png
    elif data.startswith(_GZIP_START):
        decode = _decode_gzip
    try:
        return decode(data)
    except CaptureError:
        if b"\r\n" not in data or data.count(b"\n") != data.count(b"\r\n"):
            raise
    return decode(data.replace(b"\r\n", b"\n"))  # The work of a shell from before Android 7.


def _decode_png(data: bytes) -> Pixels:
    if _PNG_END not in data[-4096:]:
        raise CaptureError("the PNG was cut short")
    if data[4:8] != b"\r\n\x1a\n" or max(struct.unpack_from(">II", data.ljust(24), 16)) > MAX_SIDE_PX:
        raise CaptureError("the PNG's header is damaged")
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise CaptureError("the PNG is damaged")
    return cast(Pixels, pixels)


def _decode_gzip(data: bytes) -> Pixels:
    unzipper = zlib.decompressobj(wbits=31)
    try:
        raw = unzipper.decompress(data, _MAX_RAW_BYTES)
    except zlib.error as error:
        raise CaptureError("the gzipped frame is damaged") from error
    if not unzipper.eof:
        raise CaptureError("the gzipped frame was cut short")
    if not raw:
        raise NoFrameError("it printed nothing")
    return _decode_raw(raw)


def _decode_raw(data: bytes) -> Pixels:
    width, height, pixel_format = struct.unpack_from("<III", data[:12].ljust(12, b"\0"))
    if not (0 < width <= MAX_SIDE_PX and 0 < height <= MAX_SIDE_PX and pixel_format in _BYTES_PER_PIXEL):
        raise CaptureError(f"a raw frame of {width}×{height} in format {pixel_format} is not supported")
    size = width * height * _BYTES_PER_PIXEL[pixel_format]
    header = len(data) - size  # Android 8.1 added a fourth field, the colour space.
    if header not in (12, 16):
        raise CaptureError(f"the raw frame has {len(data):,} bytes, not {size + 16:,}")
    body = np.frombuffer(data, np.uint8, offset=header).reshape(height, width, -1)
    if pixel_format in _CONVERSIONS:
        return cast(Pixels, cv2.cvtColor(body, _CONVERSIONS[pixel_format]))
    if pixel_format == _HALF_FLOATS:
        levels = np.nan_to_num(body.view("<f2")[..., 2::-1]).clip(0, 1)
        return cast(Pixels, (levels * 255).round().astype(np.uint8))
    ten_bit = body.view("<u4")
    return np.concatenate([(ten_bit >> shift).astype(np.uint8) for shift in (22, 12, 2)], axis=2)
