"""Receives request bodies into memory, within a limit for each and one for all together."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

MAX_UPLOAD_BYTES = 30_000_000
UPLOAD_TOO_LARGE_MESSAGE = (
    f"The file is over {MAX_UPLOAD_BYTES // 10**6} MB. Send a screenshot, or a smaller photo."
)

_MAX_BYTES_IN_FLIGHT = 120_000_000
_MAX_SMALL_BODY_BYTES = 10_000_000
_BYTES_RESERVED_FOR_SMALL_BODIES = 30_000_000


class BodyReceiver:
    """A body that does not fit yet is left unread, so TCP's flow control makes its sender wait."""

    def __init__(self) -> None:
        self._reserved_bytes = 0
        self._released = asyncio.Event()

    @asynccontextmanager
    async def receive(self, request: web.Request) -> AsyncIterator[bytes]:
        """Yield the body, which counts against the total until the context exits."""
        byte_count = MAX_UPLOAD_BYTES if request.content_length is None else request.content_length
        _check_size(byte_count)
        limit = _MAX_BYTES_IN_FLIGHT
        if byte_count > _MAX_SMALL_BODY_BYTES:
            limit -= _BYTES_RESERVED_FOR_SMALL_BODIES
        while self._reserved_bytes + byte_count > limit:
            self._released.clear()
            await self._released.wait()
        self._reserved_bytes += byte_count
        try:
            yield await _read_body(request)
        finally:
            self._reserved_bytes -= byte_count
            self._released.set()


async def _read_body(request: web.Request) -> bytes:
    if request.content_type == "multipart/form-data":
        raise web.HTTPUnsupportedMediaType(text="The body is a form. Send the file itself as the body.")
    body = io.BytesIO()
    async for chunk in request.content.iter_any():
        body.write(chunk)
        _check_size(body.tell())
    return body.getvalue()


def _check_size(byte_count: int) -> None:
    if byte_count > MAX_UPLOAD_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_UPLOAD_BYTES, byte_count, text=UPLOAD_TOO_LARGE_MESSAGE)
