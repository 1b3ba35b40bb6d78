"""Finding the phone through the real adb server, and saying what to do when that fails."""

import socket
import sys
import tempfile
from contextlib import ExitStack, closing

import pytest

from bot.clock import SystemClock
from bot.device import adb
from bot.device.adb import open_link
from bot.device.listing import choose_serial, parse_devices, without_duplicates
from bot.device.phone import connect
from bot.errors import DeviceError, UsageError
from bot.mock.phone import MockPhone
from bot.mock.wire.adbd import Adbd
from bot.mock.wire.transport import State
from tests.support.adb_server import AdbServer, free_port
from tests.support.trials import game_on

pytestmark = pytest.mark.slow


@pytest.fixture
def server(monkeypatch):
    with AdbServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def serve(state=State.ONLINE):
            phone = stack.enter_context(MockPhone(game_on(), SystemClock()))
            return stack.enter_context(Adbd(phone, state=state)).address

        yield serve


def test_no_phone(server, wordswipe):
    code, _, err = wordswipe("play")
    assert code == 1
    assert "No phone is connected" in err


@pytest.mark.parametrize(("state", "remedy"), [(State.UNAUTHORISED, "Allow USB"), (State.OFFLINE, "offline")])
def test_a_phone_that_is_not_ready(server, serve, state, remedy):
    server.connect(serve(state), state)
    with pytest.raises(DeviceError, match=remedy):
        open_link(None, print)


def test_several_phones_need_a_serial(server, serve, wordswipe, monkeypatch):
    for _ in range(2):
        server.connect(serve())
    with pytest.raises(DeviceError, match=r"Several phones.*--serial"):
        open_link(None, print)
    monkeypatch.setenv("ANDROID_SERIAL", server.serials[1])
    assert f"{server.serials[1]}, API 34" in wordswipe("doctor").out


def test_one_phone_listed_twice_is_one_phone(server):
    with MockPhone(game_on(), SystemClock()) as phone, Adbd(phone) as usb, Adbd(phone) as wifi:
        server.connect(usb.address)
        server.connect(wifi.address)
        assert open_link(None, print).serial in server.serials


def test_usb_is_preferred_to_the_same_phone_on_wifi():
    devices = dict.fromkeys(["10.0.0.2:5555", "adb-R58-x._adb-tls-connect._tcp", "R58", "other"], "device")
    kept = without_duplicates(devices, lambda serial: None if serial == "other" else "one boot")
    assert list(kept) == ["R58", "other"]


@pytest.mark.parametrize("spec", ["tcp:{}", "tcp:127.0.0.1:{}"])
def test_the_server_socket_comes_before_the_port(server, serve, monkeypatch, spec):
    monkeypatch.setenv("ADB_SERVER_SOCKET", spec.format(server.port))
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", "unused")
    server.connect(serve())
    assert open_link(None, print).serial == server.serials[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix sockets")
def test_a_server_on_a_unix_socket(monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        monkeypatch.setenv("ADB_SERVER_SOCKET", f"localfilesystem:{folder}/adb")
        with pytest.raises(DeviceError, match=f"No adb server answers at {folder}/adb"):
            open_link(None, print)
        listener.bind(f"{folder}/adb")
        listener.listen()
        with closing(adb.AdbServer.from_environment().dial()) as stream, listener.accept()[0] as accepted:
            accepted.sendall(b"OKAY")
            stream.request("host:version")
            assert accepted.recv(99) == b"000chost:version"


@pytest.mark.parametrize("spec", ["5037", "tcp:", "tcp:host:0", "vsock:2:5037"])
def test_a_senseless_server_socket(monkeypatch, spec):
    monkeypatch.setenv("ADB_SERVER_SOCKET", spec)
    with pytest.raises(UsageError, match="ADB_SERVER_SOCKET"):
        adb.AdbServer.from_environment()


def test_sending_does_not_shorten_another_threads_wait():
    class Interrupted(socket.socket):
        def recv(self, limit):
            stream.send(b"x")
            return str(self.gettimeout()).encode()

    ours, theirs = socket.socketpair()
    with theirs, closing(adb.AdbStream(Interrupted(fileno=ours.detach()))) as stream:
        assert stream.receive(600) == b"600.0"


def test_an_address_is_connected_to(server, serve):
    assert connect(serve(), SystemClock(), print).screen.capture().size == (1080, 2400)


def test_an_address_that_refuses_points_to_pairing(server):
    with pytest.raises(DeviceError, match="adb pair"):
        open_link(f"127.0.0.1:{free_port()}", print)


def test_no_adb(monkeypatch):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
    monkeypatch.setenv("WORDSWIPE_ADB", "no-such-adb")
    with pytest.raises(DeviceError, match="adb is not installed"):
        open_link(None, print)


def test_a_server_that_is_not_running_is_started(server, serve, monkeypatch):
    """The launch is the test's own, so that the server stays private and is stopped by its pid."""
    commands, notices = [], []

    def launch(command, **_):
        commands.append(command[1:])
        server.start()

    server.stop()
    monkeypatch.setattr("bot.device.adb.subprocess.run", launch)
    address = serve()
    assert open_link(address, notices.append).serial == address
    assert commands == [["-P", str(server.port), "start-server"]]
    assert notices == ["Starting the adb server."]


@pytest.mark.parametrize("port", ["adb", "0", "70000"])
def test_a_senseless_port(monkeypatch, port):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", port)
    with pytest.raises(UsageError, match="ANDROID_ADB_SERVER_PORT"):
        open_link(None, print)


def test_the_one_ready_phone_is_chosen_and_the_others_are_explained():
    devices = parse_devices("a\tno permissions (udev); see [url]\r\nb\tdevice\r\nc\trecovery\r\n")
    assert choose_serial(devices, None) == "b"
    for serial, remedy in {"a": "udev rule", "c": "recovery mode", "d": "adb knows a, b, c"}.items():
        with pytest.raises(DeviceError, match=remedy):
            choose_serial(devices, serial)
