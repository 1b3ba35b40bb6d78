"""`adb reverse`: lets the phone reach a port on this computer's loopback."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from bot.device.link import Link
from bot.errors import DeviceError, LinkError

_REPLY_TIMEOUT_S = 5.0
_FAILURE_HEADER_LENGTH = 8  # `FAIL`, and the message's length in four hexadecimal digits.


@contextmanager
def reverse_port(link: Link, port: int) -> Iterator[None]:
    """Forward the phone's loopback `port` to the same port of the adb server's computer, until exit."""
    try:
        reply = _send_request(link, f"forward:tcp:{port};tcp:{port}")
        if not reply.startswith("OKAY"):
            cause = reply[_FAILURE_HEADER_LENGTH:] or "no reply"
            raise DeviceError(f"`adb reverse` failed ({cause}). Connect the phone by USB, and try again.")
        yield
    finally:
        with suppress(LinkError):  # The phone removes the forward itself when the link breaks.
            _send_request(link, f"killforward:tcp:{port}")


def _send_request(link: Link, request: str) -> str:
    with closing(link.open(f"reverse:{request}")) as stream:
        return b"".join(iter(lambda: stream.receive(_REPLY_TIMEOUT_S), b"")).decode(errors="replace")
