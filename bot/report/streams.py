"""Standard output and standard error, made safe to write to in the middle of a round."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO


class TolerantStream:
    """After a failed write, as to a closed pipe, it keeps the `failure` and discards what follows."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        if not self.failure:
            try:
                self._stream.write(text)
                self._stream.flush()
            except OSError as error:
                self.failure = error
                # Python would otherwise try again at exit, and change the exit code.
                with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), self._stream.fileno())
        return len(text)

    def flush(self) -> None:
        """Each write is flushed already."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
