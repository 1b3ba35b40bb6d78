"""The whole interface to a phone: open an ADB service, then send and receive bytes."""

from typing import Protocol


class Stream(Protocol):
    """One open service. Its methods raise `LinkError` when the link breaks."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout_s: float) -> bytes:
        """The next bytes, or none once the phone has closed the stream. Raises `LinkError` on a time-out."""

    def close(self) -> None:
        """Hang up. Safe to call twice, and from another thread than the one receiving."""


class Link(Protocol):
    @property
    def serial(self) -> str: ...

    def open(self, service: str) -> Stream:
        """Open `exec:COMMAND`, `shell:COMMAND`, `tcp:PORT` or `reverse:REQUEST`.

        Raises `RefusedError` if the phone declines, and `LinkError` if it can't be reached.
        """

    def reconnect(self) -> None:
        """Try once to mend a broken link. Raises `LinkError` if it is still broken."""
