"""Listens for requests, on this computer alone or on the local network, until Ctrl-C."""

import asyncio
import logging
import os
import secrets
import socket
import sys
import warnings
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from bot.allocator import return_freed_frames
from bot.errors import UsageError
from bot.text import Notify
from bot.web.addresses import list_host_names, list_lan_addresses
from bot.web.app import create_app
from bot.web.device_feed import WatchedDevice
from bot.web.solver import RequestBuilder
from bot.web.token_file import open_token_file

_LOOPBACK = "127.0.0.1"
_TOKEN_BYTES = 16
_SHUTDOWN_TIMEOUT_S = 0.1
# The reader releases the GIL thousands of times for one picture, and each time waits this long for a search.
_GIL_SWITCH_INTERVAL_S = 0.0002


class Listener(NamedTuple):
    """A bound socket. `hosts` are the Host headers to admit, and `urls` the page's addresses, best first."""

    server_socket: socket.socket
    token: str
    hosts: frozenset[str]
    urls: list[str]


def open_listener(port: int, on_lan: bool, keeps_token: bool, notify: Notify) -> Listener:
    """A `port` of 0 takes a free one, or with `keeps_token` the one that was last used."""
    addresses = list_lan_addresses() if on_lan else [_LOOPBACK]
    hosts = frozenset([*addresses, *(list_host_names() if on_lan else ()), _LOOPBACK, "localhost"])
    token = secrets.token_urlsafe(_TOKEN_BYTES)
    if keeps_token:
        with open_token_file(notify).changing() as stored:
            server_socket = _bind_socket(port or stored.port, on_lan)
            token = stored.token or token
            stored.token, stored.port = token, server_socket.getsockname()[1]
    else:
        server_socket = _bind_socket(port, on_lan)
    urls = [f"http://{address}:{server_socket.getsockname()[1]}/{token}/" for address in addresses]
    return Listener(server_socket, token, hosts, urls)


def run_server(
    listener: Listener, build_request: RequestBuilder, watched_device: WatchedDevice | None, notify: Notify
) -> None:
    async def serve_forever() -> None:
        app = create_app(listener.token, listener.hosts, build_request, watched_device, notify)
        runner = web.AppRunner(
            app, handler_cancellation=True, auto_decompress=False, shutdown_timeout=_SHUTDOWN_TIMEOUT_S
        )
        await runner.setup()
        try:
            await web.SockSite(runner, listener.server_socket).start()
            await asyncio.Event().wait()
        finally:
            await runner.cleanup()

    return_freed_frames()
    sys.setswitchinterval(_GIL_SWITCH_INTERVAL_S)
    _silence_libraries()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve_forever())


def _silence_libraries() -> None:
    """Libraries report each malformed request and damaged picture. Its sender gets the error instead."""
    logging.getLogger().addHandler(logging.NullHandler())
    warnings.simplefilter("ignore")
    # libtiff writes to the descriptor itself, so `sys.stderr` moves to a duplicate.
    descriptor = sys.stderr.fileno()
    sys.stderr = os.fdopen(os.dup(descriptor), "w", 1, sys.stderr.encoding, errors=sys.stderr.errors)
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _bind_socket(port: int, on_lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if on_lan else _LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)  # `error.strerror` repeats the address.
        raise UsageError(f"Cannot listen on port {port}: {cause}. Choose another --port.") from error
