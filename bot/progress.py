"""A progress bar for slow steps. The command enables it, and the library never does."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_enabled = ContextVar("is_progress_enabled", default=False)


@contextmanager
def enable_progress() -> Iterator[None]:
    with _is_enabled.set(True):
        yield


def track_progress[Item](items: Iterable[Item], total: int, description: str) -> Iterable[Item]:
    """Return `items`, with a bar on standard error if progress is enabled and that is a terminal."""
    if not (_is_enabled.get() and sys.stderr.isatty()):
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)
