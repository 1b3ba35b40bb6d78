"""The server's addresses on the local network, and their QR code."""

import io
import socket
from ipaddress import IPv4Interface

import psutil
import segno

from bot.errors import UsageError

_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"  # Terminal themes redefine only the colours below 16.
_RESET_COLOURS = "\x1b[0m"


def list_lan_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, starting with the one that a phone is likeliest to reach."""
    statuses = psutil.net_if_stats()
    interfaces = [
        IPv4Interface(f"{address.address}/{address.netmask if address.netmask and not address.ptp else 32}")
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and (name not in statuses or statuses[name].isup)
    ]
    ranked = sorted(
        (interface for interface in interfaces if not interface.ip.is_loopback), key=_rank_interface
    )
    if not ranked:
        raise UsageError("This computer is on no network. Connect it, or leave --lan out.")
    return list(dict.fromkeys(str(interface.ip) for interface in ranked))


def _rank_interface(interface: IPv4Interface) -> tuple[bool, ...]:
    is_tunnel = interface.network.prefixlen == 32
    # The host takes the first address of a bridge for containers or virtual machines.
    is_bridge = int(interface.ip) == int(interface.network.network_address) + 1
    is_home_network = str(interface.ip).startswith("192.168.")
    return interface.ip.is_link_local, is_tunnel, is_bridge, not is_home_network


def list_host_names() -> list[str]:
    """Return the names by which DNS and mDNS may know this computer."""
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def format_qr_code(text: str) -> str:
    """Return the code for a terminal. Both colours are set, because a light theme would invert it."""
    blocks = io.StringIO()
    segno.make(text, micro=False).terminal(blocks, compact=True, border=2)
    return "\n".join(f"{_WHITE_ON_BLACK}{line}{_RESET_COLOURS}" for line in blocks.getvalue().splitlines())
