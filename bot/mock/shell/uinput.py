"""`uinput -`: a virtual touchscreen, driven by JSON objects on standard input.

Android's source has each of these behaviours. Which release brought which is an estimate.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.mock.android import Process
from bot.mock.app import Action
from bot.mock.connection import HungUpError
from bot.mock.shell.call import Call

PROCESS_NAME = "com.android.commands.uinput"
_EVENT_TYPES, _AXES, _PROPERTIES = 100, 103, 110
_SYN, _ABS = 0, 3
_X, _Y, _TRACKING_ID = 53, 54, 57
_DIRECT = 1
_STALE_S = 10


def uinput(call: Call) -> int:
    if call.arguments != ["-"]:
        return call.fail("Usage: uinput [FILE]")
    return _Uinput(call).run()


class _Uinput:
    """Errors go to Android's log, so a bad command just ends the process."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._android = call.android
        self._settings = call.android.settings
        self._clock = call.android.clock
        self._name: str | None = None
        self._ranges: dict[int, tuple[int, int]] = {}
        self._values = {_X: 0, _Y: 0, _TRACKING_ID: -1}
        self._is_down = False
        self._started_at = self._arrived_at = self._due_at = self._ready_at = 0.0

    def run(self) -> int:
        android, call = self._android, self._call
        android.processes[call.pid] = Process(PROCESS_NAME, call.connection.hang_up)
        try:
            call.pause(self._settings.uinput_start_ms / 1000)
            self._started_at = self._clock.now()
            with suppress(LookupError, TypeError, ValueError):
                for command in self._commands():
                    self._obey(command)
                return 0
            return 1
        except HungUpError:
            return 129
        finally:
            del android.processes[call.pid]
            android.input_devices.pop(call.pid, None)
            if self._is_down:  # Removing a device cancels its touch.
                android.inject("uinput", Action.CANCEL, 0, 0)

    def _commands(self) -> Iterator[dict[str, Any]]:
        text, decoder = "", json.JSONDecoder()
        while data := self._call.incoming.read():
            text += data.decode()
            self._arrived_at = max(self._started_at, self._call.incoming.arrived_at)
            with suppress(json.JSONDecodeError):  # The rest of the object is still to come.
                while text := text.lstrip():
                    command, end = decoder.raw_decode(text)
                    text = text[end:]
                    yield command

    def _obey(self, command: dict[str, Any]) -> None:
        version = self._settings.uinput_version
        match command["command"], self._name is not None:
            case "register", False:
                self._register(command)
            case "delay", True:
                since = self._due_at if version >= 35 else max(self._due_at, self._arrived_at)
                self._due_at = since + command["duration"] / 1000
            case "updateTimeBase", True if version >= 36:
                self._due_at = self._arrived_at
            case "sync", True if version >= 35:
                self._await_turn()
                reply = {"reason": "sync", "id": command["id"], "syncToken": command["syncToken"]}
                self._call.connection.post(json.dumps(reply, separators=(",", ":")).encode())
            case "inject", True:
                at = self._await_turn()
                events = command["events"]
                for kind, code, value in zip(events[::3], events[1::3], events[2::3], strict=True):
                    if kind == _ABS:
                        self._values[code] = value
                    elif kind == _SYN and not (version >= 35 and at - self._due_at > _STALE_S):
                        self._report(at)
            case _:
                raise ValueError(command)

    def _register(self, command: dict[str, Any]) -> None:
        if self._settings.forbids_uinput or command["bus"] not in ("usb", "bluetooth"):
            raise ValueError(command)
        self._name, self._due_at = command["name"], self._arrived_at
        self._ready_at = self._due_at + self._settings.uinput_register_ms / 1000
        self._android.input_devices[self._call.pid] = (command["name"], self._ready_at)
        bits = {(entry["type"], bit) for entry in command["configuration"] for bit in entry["data"]}
        if bits >= {(_EVENT_TYPES, _ABS), (_PROPERTIES, _DIRECT), *((_AXES, axis) for axis in self._values)}:
            axes = {axis["code"]: axis["info"] for axis in command["abs_info"]}
            self._ranges = {code: (axes[code].get("minimum", 0), axes[code]["maximum"]) for code in (_X, _Y)}

    def _await_turn(self) -> float:
        """Keeps to a schedule: a phone has its own processor, and a busy computer does not slow it."""
        at = max(self._due_at, self._arrived_at)
        self._call.pause(at - self._clock.now())
        return at

    def _report(self, at: float) -> None:
        if not self._ranges or at < self._ready_at:
            return
        was_down, self._is_down = self._is_down, self._values[_TRACKING_ID] >= 0
        if was_down or self._is_down:
            shares = [
                (self._values[code] - low) / (top - low + 1) for code, (low, top) in self._ranges.items()
            ]
            action = Action.UP if not self._is_down else Action.MOVE if was_down else Action.DOWN
            x, y = self._android.panel().to_picture(*shares)
            self._android.inject("uinput", action, x, y, late_s=max(0.0, self._clock.now() - at))
