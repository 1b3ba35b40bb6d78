"""Interprets the adb server's list of phones, and says what to do when none can be used."""

import re
from collections.abc import Callable, Mapping

from bot.errors import DeviceError, LinkError

_ACCEPT_PROMPT = 'Unlock it and accept the "Allow USB debugging?" prompt.'
_REMEDIES = {
    "unauthorized": f"is unauthorised. {_ACCEPT_PROMPT}",
    "authorizing": f"is still authorising. {_ACCEPT_PROMPT}",
    "offline": "is offline. Plug it in again, or run `adb reconnect offline`.",
    "connecting": "is still connecting. Try again in a moment.",
    "no permissions": "can't be opened by this user. Add a udev rule for it, or join the plugdev group.",
}


def parse_devices(listing: str) -> dict[str, str]:
    rows = (line.partition("\t") for line in listing.splitlines())
    return {serial: state.strip() for serial, tab, state in rows if tab}


def is_network_serial(serial: str) -> bool:
    return re.fullmatch(r"\S+:\d{1,5}", serial) is not None


def without_duplicates(devices: Mapping[str, str], identify: Callable[[str], str | None]) -> dict[str, str]:
    """One phone may be listed by USB, by its address and by its mDNS name. USB is kept, as the fastest."""
    ready = [serial for serial, state in devices.items() if state == "device"]
    if len(ready) < 2:
        return dict(devices)
    kept: dict[str, str] = {}
    for serial in sorted(ready, key=lambda each: is_network_serial(each) or "._tcp" in each):
        kept.setdefault(identify(serial) or serial, serial)
    return {
        serial: state for serial, state in devices.items() if serial in kept.values() or serial not in ready
    }


def choose_serial(devices: Mapping[str, str], wanted: str | None) -> str:
    """The phone to use: the one asked for, or else the only one that is ready."""
    ready = [serial for serial, state in devices.items() if state == "device"]
    if wanted and wanted not in devices:
        known = f"adb knows {', '.join(devices)}" if devices else "adb knows no phones"
        raise LinkError(f"The phone {wanted} was not found: {known}. Plug it in, or correct --serial.")
    if not devices:
        raise LinkError(
            "No phone is connected. Plug one in with USB debugging on, start an emulator, or pass "
            "--serial HOST:PORT. `wordswipe demo` needs no phone."
        )
    if not wanted and len(ready) > 1:
        raise DeviceError(f"Several phones are connected: {', '.join(ready)}. Choose one with --serial.")
    serial = wanted or next(iter(ready or devices))
    if serial in ready:
        return serial
    state = devices[serial]
    remedy = next((text for start, text in _REMEDIES.items() if state.startswith(start)), None)
    raise LinkError(f"The phone {serial} {remedy or f'is in {state} mode. Restart it into Android.'}")


def explain_connect_failure(address: str, answer: str) -> str:
    pairing = "On Android 11 and later, wireless debugging needs `adb pair HOST:PAIRING_PORT` first."
    if "authenticate" in answer:
        return f"The phone {address} is unauthorised. {_ACCEPT_PROMPT} {pairing}"
    return f"Can't connect to {address} (adb says: {answer.strip()}). Check the address. {pairing}"
