import socket

import numpy as np
import pytest

from bot.clock import SystemClock
from bot.errors import DeviceError
from bot.mock.apps.word_game import GameOptions
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings
from bot.mock.wire.adbd import HOST, Adbd
from bot.mock.wire.packets import Packet, read_packet
from bot.mock.wire.transport import State
from tests.mock.bench import BOARD, PATHS, SIZE, decode_raw
from tests.support.adb_server import connected, wait_until


def make_phone(**settings):
    game = build_game(board=BOARD, words=set(PATHS), options=GameOptions(show_clock=False))
    quick = {"size": SIZE, "capture_ms": 0, "monkey_start_ms": 0}
    return game, MockPhone(game, SystemClock(), PhoneSettings(**quick | settings))


def open_service(server, service):
    client = socket.create_connection((HOST, server.port), 10)
    for request in ("host:transport-any", service):
        client.sendall(f"{len(request):04x}{request}".encode())
        assert client.recv(4) == b"OKAY"
    return client


@pytest.mark.parametrize(("api", "size", "header_size"), [(23, SIZE, 12), (34, (1080, 2400), 16)])
def test_the_real_adb_gets_a_frame_unchanged(api, size, header_size):
    game, phone = make_phone(api=api, size=size)
    with phone, connected(phone) as server:
        assert server.run("shell", "getprop", "ro.build.version.sdk").stdout.strip() == str(api).encode()
        frame = decode_raw(server.run("exec-out", "screencap").stdout, header_size)
        assert np.array_equal(frame, game.render(0))
        assert b"closed" in server.run("reboot").stderr


def test_monkey_plays_a_word_through_the_real_server():
    game, phone = make_phone()
    points = [tuple(map(round, game.geometry().centre(cell))) for cell in PATHS["pet"]]
    events = zip(("down", "move", "move", "up"), [*points, points[-1]], strict=True)
    with phone, connected(phone) as server, open_service(server, "exec:monkey --port 1080"):
        wait_until(lambda: phone.android.listeners, "monkey")
        with open_service(server, "tcp:1080") as port, port.makefile("rb") as replies:
            port.sendall(
                "".join(f"touch {a} {x} {y}\nsleep 30\n" for a, (x, y) in events).encode() + b"quit\n"
            )
            assert replies.read() == b"OK\n" * 9
    assert game.accepted == ["pet"]


def test_closing_a_stream_interrupts_its_chain():
    _, phone = make_phone()
    with phone, connected(phone) as server:
        with open_service(
            server, "exec:input motionevent DOWN 1 1; echo; sleep 1; input motionevent UP 1 1"
        ) as client:
            assert client.recv(1) == b"\n"
        phone.android.clock.sleep(1.2)
        assert phone.finger_down


@pytest.mark.parametrize("state", [State.UNAUTHORISED, State.OFFLINE])
def test_a_phone_that_is_not_ready_is_listed_so(state):
    _, phone = make_phone()
    with phone, connected(phone, state) as server:
        assert f"device {state}".encode() in server.run("shell", "true").stderr


def test_the_phone_returns_after_a_lost_link_and_after_a_restart():
    _, phone = make_phone()
    with phone, connected(phone) as server:
        with open_service(server, "exec:sleep 60") as client:
            phone.unplug()
            assert client.recv(1) == b""
        wait_until(lambda: "device" not in server.devices().values(), "the phone to go")
        phone.plug_in()
        wait_until(lambda: "device" in server.devices().values(), "the phone to return")
        assert server.run("shell", "echo a").stdout == b"a\n"
        server.restart()
        assert server.run("shell", "echo b").stdout == b"b\n"


@pytest.mark.parametrize(("api", "limit"), [(23, 4096), (26, 2**18), (28, 2**20)])
def test_each_version_announces_its_payload_limit(api, limit):
    _, phone = make_phone(api=api)
    with phone, Adbd(phone) as adbd, socket.create_connection(tuple(adbd.address.split(":")), 10) as wire:
        wire.sendall(Packet(b"CNXN", 0x01000001, 2**20).header(with_checksum=False))
        with wire.makefile("rb") as source:
            assert read_packet(source).arg1 == limit
            wire.sendall(b"this is not an adb packet"[:24])
            assert read_packet(source) is None


def test_a_busy_port_is_a_clear_error():
    _, phone = make_phone()
    with phone, socket.create_server((HOST, 0)) as taken, pytest.raises(DeviceError, match="another --port"):
        Adbd(phone, taken.getsockname()[1])
