"""Watches a phone or a window for `serve`, and tells the waiting pages of each new board."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.answers.picking import Asked
from bot.answers.watching import device_sources
from bot.device.interfaces import Device
from bot.errors import WordswipeError
from bot.text import Notify
from bot.vision.reading import Reading
from bot.web.messages import reword_notices
from bot.web.solver import BoardSolver, Overrides
from bot.web.uploads import Upload, UploadStore
from bot.web.workers import Workers

_RECONNECT_INTERVAL_S = 2
_LONG_POLL_TIMEOUT_S = 25
_DEVICE_LOST_MESSAGE = "The phone or the window is unavailable. Waiting for it to return."


class WatchedDevice(NamedTuple):
    """`reconnect` replaces `device` once that has failed."""

    device: Device
    reconnect: Callable[[], Device]


class DeviceFeed:
    """Holds the latest board's `upload_id` and any current `error`. `version` increases with each change."""

    def __init__(
        self,
        watched: WatchedDevice,
        solver: BoardSolver,
        workers: Workers,
        store: UploadStore,
        notify: Notify,
    ) -> None:
        self.version = 0
        self.upload_id: str | None = None
        self.error = ""
        self._watched = watched
        self._solver = solver
        self._workers = workers
        self._store = store
        self._notify = notify
        self._changed = asyncio.Event()

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._watch_device, args=(loop,), name="device-feed", daemon=True).start()

    async def wait_for_change(self, known_version: int) -> None:
        """Return once `version` differs from `known_version`, or when the long poll times out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONG_POLL_TIMEOUT_S):
                while self.version == known_version:
                    self._changed.clear()
                    await self._changed.wait()

    def _watch_device(self, loop: asyncio.AbstractEventLoop) -> None:
        device = self._watched.device
        catalogue, choices = self._solver.catalogue, self._solver.build_request(Overrides()).choices
        while True:
            try:
                for source in device_sources(device, catalogue, choices, inf, Asked(), self._report_notice):
                    loop.call_soon_threadsafe(self._publish, source.reading, "")
            except WordswipeError as error:
                # Only the terminal gets the cause, which may list the titles of other windows.
                self._notify(f"Error: {error}")
                loop.call_soon_threadsafe(self._publish, None, _DEVICE_LOST_MESSAGE)
                device = self._wait_for_device()
                loop.call_soon_threadsafe(self._publish, None, "")

    def _wait_for_device(self) -> Device:
        while True:
            time.sleep(_RECONNECT_INTERVAL_S)
            with suppress(WordswipeError):
                return self._watched.reconnect()

    def _report_notice(self, notice: str) -> None:
        for message in reword_notices([notice], has_controls=False):
            self._notify(message)

    def _publish(self, reading: Reading | None, error: str) -> None:
        if reading and reading.picture is not None:
            upload = Upload.from_frame(reading.picture, reading, self._solver, self._workers)
            self.upload_id = self._store.add(upload)
        self.error = error
        self.version += 1
        self._changed.set()
