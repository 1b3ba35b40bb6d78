import struct
from types import SimpleNamespace

import pytest

from bot.device.phone import Phone
from bot.device.shell import OutputStream
from bot.mock.clock import SimulatedClock
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings


@pytest.mark.parametrize("step", [1, 3, 7, 100])
def test_only_the_output_is_kept_wherever_the_packets_are_cut(step):
    packets = [(1, b"one "), (2, b"a warning"), (1, b""), (1, b"two"), (3, b"\0")]
    data = b"".join(struct.pack("<BI", kind, len(body)) + body for kind, body in packets)
    pieces = (data[start : start + step] for start in range(0, len(data), step))
    link = SimpleNamespace(open=lambda _: SimpleNamespace(receive=lambda _: next(pieces)))
    stream = OutputStream(link, "any")
    assert b"".join(iter(lambda: stream.receive(1), b"")) == b"one two"


@pytest.mark.parametrize(("api", "method"), [(34, "raw v2"), (23, "png")])
def test_captures_go_round_a_slow_terminal_where_the_phone_allows(api, method):
    clock = SimulatedClock()
    with MockPhone(build_game(), clock, PhoneSettings(api=api, size=(360, 720), terminal_mb_per_s=2)) as mock:
        screen = Phone(mock.link(), clock).screen
        for _ in range(5):
            screen.capture()
    assert screen.method == method
