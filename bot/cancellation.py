"""Cooperative cancellation of long searches. Only the server of `serve` cancels anything."""

from collections.abc import Callable
from contextvars import ContextVar

_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class SearchCancelledError(Exception):
    """A search was stopped at a call to `raise_if_cancelled`."""


def run_cancellable[Result](function: Callable[[], Result], is_cancelled: Callable[[], bool]) -> Result:
    """Call `function`, which raises `SearchCancelledError` soon after `is_cancelled` returns True."""
    with _is_cancelled.set(is_cancelled):
        return function()


def raise_if_cancelled() -> None:
    if _is_cancelled.get()():
        raise SearchCancelledError
