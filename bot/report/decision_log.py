"""Shows the debug log of play, for `--verbose`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_FORMAT = "%(relativeCreated)7d ms %(module)s: %(message)s"


class _CallbackHandler(logging.Handler):
    def __init__(self, write_line: Callable[[str], None]) -> None:
        super().__init__()
        self._write_line = write_line
        self.setFormatter(logging.Formatter(_FORMAT))

    def emit(self, record: logging.LogRecord) -> None:
        self._write_line(self.format(record))


@contextmanager
def log_decisions(write_line: Callable[[str], None]) -> Iterator[None]:
    """Pass every record of the `bot` loggers to `write_line`."""
    logger, handler = logging.getLogger("bot"), _CallbackHandler(write_line)
    old_level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(old_level)
