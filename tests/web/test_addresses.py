"""The addresses and the QR code of `serve --lan`."""

import socket
from types import SimpleNamespace

import pytest
import segno

from bot.errors import UsageError
from bot.web.addresses import format_qr_code, list_lan_addresses
from bot.web.server import open_listener

INTERFACES = {
    "lo": ("127.0.0.1", "255.0.0.0", None),
    "tun0": ("10.8.0.6", "255.255.255.0", "10.8.0.5"),
    "virbr0": ("192.168.122.1", "255.255.255.0", None),
    "eth0": ("192.168.9.9", "255.255.255.0", None),
    "wlan0": ("10.0.0.23", "255.255.255.0", None),
}


@pytest.fixture
def set_interfaces(monkeypatch):
    def set_interfaces(*names):
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask, ptp=peer)]
            for name, (address, netmask, peer) in INTERFACES.items()
        }
        monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
        statuses = {name: SimpleNamespace(isup=name in names) for name in INTERFACES}
        monkeypatch.setattr("psutil.net_if_stats", lambda: statuses)

    return set_interfaces


def test_lan_admits_every_address_and_lists_the_wifi_before_a_vpn(set_interfaces):
    set_interfaces("lo", "tun0", "virbr0", "wlan0")
    listener = open_listener(0, on_lan=True, keeps_token=False, notify=print)
    with listener.server_socket as server_socket:
        port = server_socket.getsockname()[1]
    expected = ["10.0.0.23", "192.168.122.1", "10.8.0.6"]
    assert listener.urls == [f"http://{address}:{port}/{listener.token}/" for address in expected]
    assert listener.hosts > {*expected}


def test_lan_needs_a_network(set_interfaces):
    set_interfaces("lo")
    with pytest.raises(UsageError, match="on no network"):
        list_lan_addresses()


def test_qr_code_is_dark_on_light_in_any_terminal():
    url, modules = "http://10.0.0.23:8000/token/", []
    for line in format_qr_code(url).splitlines():
        assert line.startswith("\x1b[38;5;231;48;5;16m")  # White blocks on black.
        blocks = line.partition("m")[2].removesuffix("\x1b[0m")
        modules += [[int(block not in light_blocks) for block in blocks] for light_blocks in ("█▀", "█▄")]
    expected = [list(row) for row in segno.make(url).matrix_iter(border=2)]
    assert modules[: len(expected)] == expected
