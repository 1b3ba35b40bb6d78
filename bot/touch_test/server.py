"""Serves the page on loopback, and collects what it reports."""

import asyncio
import secrets
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from math import inf
from string import Template
from typing import Annotated, Literal

import msgspec
from aiohttp import web

from bot.clock import Clock
from bot.touch_test.board import LETTERS, SIDE

_LOOPBACK = "127.0.0.1"
_MAX_REPORT_BYTES = 1_000_000
_MAX_SILENCE_S = 1.0  # The page reports about twenty times a second.
_SHUTDOWN_TIMEOUT_S = 0.1

type _Coordinate = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]


class PointerEvent(msgspec.Struct, frozen=True):
    """`column` and `row` are in tiles from the centre of the first tile."""

    type: Literal["pointerdown", "pointermove", "pointerup", "pointercancel"]
    column: _Coordinate
    row: _Coordinate


class _Report(msgspec.Struct):
    is_visible: bool
    events: list[PointerEvent]


class Page:
    """The state of the page in the browser. The server's thread updates it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.token = secrets.token_hex(8)
        self.title = f"wordswipe touch test {secrets.token_hex(2)}"
        self.port = 0
        self.events: list[PointerEvent] = []
        self.is_indicator_on = False
        self.indicator_sent_s = -inf
        """When the page was first told the present value of `is_indicator_on`."""
        self._sent_indicator = False
        self._visible_s = -inf

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}/{self.token}/"

    @property
    def is_visible(self) -> bool:
        return self._clock.now() < self._visible_s + _MAX_SILENCE_S

    def receive_report(self, body: bytes) -> dict[str, bool]:
        """Return the reply. Raises `msgspec.DecodeError` if `body` is not a report."""
        report = msgspec.json.decode(body, type=_Report)
        self.events.extend(report.events)
        self._visible_s = self._clock.now() if report.is_visible else -inf
        if self._sent_indicator != self.is_indicator_on:
            self._sent_indicator, self.indicator_sent_s = self.is_indicator_on, self._clock.now()
        return {"is_indicator_on": self._sent_indicator}


def _create_app(page: Page) -> web.Application:
    """Every path has the page's random token, so that no other page can send reports."""

    async def get_page(_: web.Request) -> web.Response:
        template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
        tiles = "".join(f"<div>{letter}</div>" for letter in LETTERS)
        html = template.substitute(title=page.title, side=SIDE, tiles=tiles)
        return web.Response(text=html, content_type="text/html")

    async def post_report(request: web.Request) -> web.Response:
        try:
            return web.json_response(page.receive_report(await request.read()))
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest from error

    app = web.Application(client_max_size=_MAX_REPORT_BYTES)
    app.add_routes([web.get(f"/{page.token}/", get_page), web.post(f"/{page.token}/report", post_report)])
    return app


@contextmanager
def serve_page(clock: Clock) -> Iterator[Page]:
    """Serve on a free port, from a thread of its own."""
    page = Page(clock)
    app_runner = web.AppRunner(_create_app(page), shutdown_timeout=_SHUTDOWN_TIMEOUT_S)
    with closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(app_runner.setup())
        loop.run_until_complete(web.TCPSite(app_runner, _LOOPBACK, 0).start())
        [(_, page.port)] = app_runner.addresses
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield page
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.run_until_complete(app_runner.cleanup())
