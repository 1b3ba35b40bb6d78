"""Stores, for each device, which touch methods failed and what the touch test measured."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Literal

import msgspec

from bot.errors import StorageError
from bot.storage import user_folder
from bot.versioned import JsonFile

KEPT_DAYS = 7
"""A failure may have had a passing cause, so no method is passed over for good."""


class TouchHints(msgspec.Struct, frozen=True):
    """The best method of a touch test, and its shortest lossless dwell."""

    method: str
    dwell_ms: Annotated[float, msgspec.Meta(gt=0, le=1000)]
    video_latency_ms: Annotated[int, msgspec.Meta(ge=0, le=5000)] | None = None
    is_monkey_untested: bool = False
    """The browser ignored monkey, which says nothing about games, so `method` does not displace it."""

    @property
    def preferred_methods(self) -> tuple[str, ...]:
        return (self.method, "monkey") if self.is_monkey_untested else (self.method,)


class TouchFile(msgspec.Struct):
    format: Literal[1] = 1
    failed_at: dict[str, dict[str, float]] = {}
    """Unix times, by phone and then by method."""
    hints: dict[str, TouchHints] = {}

    def recent(self, phone: str) -> set[str]:
        failed_at = self.failed_at.get(phone, {})
        return {method for method, at_s in failed_at.items() if abs(time.time() - at_s) < KEPT_DAYS * 86_400}


def touch_file(notify: Callable[[str], None]) -> JsonFile[TouchFile]:
    return JsonFile(user_folder() / "touch.json", TouchFile, 1, notify)


class TouchMemory:
    """Only saves time, so a file that can't be used is reported and stops nothing."""

    def __init__(self, phone: str, notify: Callable[[str], None]) -> None:
        self._phone, self._notify, self._file = phone, notify, touch_file(notify)

    def failed(self) -> set[str]:
        with suppress(StorageError):  # `record` reports it.
            return self._file.load().recent(self._phone)
        return set()

    def record(self, method: str, has_failed: bool) -> None:
        if not (has_failed or method in self.failed()):
            return
        try:
            with self._file.changing() as failures:
                failed_at = failures.failed_at.setdefault(self._phone, {})
                failed_at.pop(method, None)
                if has_failed:
                    failed_at[method] = round(time.time())
        except StorageError as error:
            self._notify(str(error))

    def load_hints(self) -> TouchHints | None:
        with suppress(StorageError):  # `store_hints` reports it.
            return self._file.load().hints.get(self._phone)
        return None

    def store_hints(self, hints: TouchHints) -> None:
        """This also clears any recorded failure of the method of `hints`."""
        try:
            with self._file.changing() as stored:
                stored.hints[self._phone] = hints
                stored.failed_at.get(self._phone, {}).pop(hints.method, None)
        except StorageError as error:
            self._notify(str(error))
