"""A phone that hosts a game and answers ADB's `exec:`, `shell:`, `tcp:` and `reverse:` services."""

import re
import threading
from collections.abc import Callable
from functools import partial
from typing import Self

from bot.clock import Clock
from bot.device.link import Link
from bot.mock.android import Android, OutsideInput
from bot.mock.app import App
from bot.mock.connection import Cable, Connection, Service
from bot.mock.in_process import InProcessLink
from bot.mock.settings import PhoneSettings
from bot.mock.shell.interpreter import Shell


class MockPhone:
    """Switched on, with `app` launched, from the moment it is made.

    Touches reach the app lazily. Call `sync`, or close the phone, before reading the app's log.
    """

    def __init__(self, app: App, clock: Clock, settings: PhoneSettings | None = None) -> None:
        self.android = Android(app, clock, settings or PhoneSettings())
        self.faults = self.android.faults
        self.cable = Cable(clock, self.android.settings.link_mb_per_s)
        self.on_unplug: list[Callable[[], None]] = []
        self._connections: list[Connection] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def link(self) -> Link:
        return InProcessLink(self.android, self.cable, self.find_service)

    def now_s(self) -> float:
        """The time as the app's log counts it."""
        return self.android.uptime_s()

    @property
    def finger_down(self) -> bool:
        return self.android.touchscreen.finger_down

    @property
    def outside_game(self) -> list[OutsideInput]:
        """Each finger-down and Back so far that reached anything other than the game."""
        self.sync()
        return sorted(self.android.outside_game)

    def sync(self) -> None:
        """Give the app every touch injected so far, even those that wait for the next frame."""
        self.android.deliver_touches(ahead_s=2 * self.android.frames.period_s)

    def unplug(self) -> None:
        """Lose the link. Open streams just end, as they do with real adb; monkey lives on."""
        self.android.plugged_in = False
        for drop_link in self.on_unplug:
            drop_link()
        with self._lock:
            connections, self._connections = self._connections, []
        for connection in connections:
            connection.hang_up()
            connection.end()

    def plug_in(self) -> None:
        self.android.plugged_in = True

    def close(self) -> None:
        """Switch off, ending the phone's threads."""
        self.unplug()
        self.android.switched_off.set()
        for process in list(self.android.processes.values()):
            process.kill()
        self.android.clock.sleep(0)  # On simulated time, threads end only while we wait.
        self.sync()

    def find_service(self, name: str) -> Service | None:
        """What will serve this ADB service, or None if the phone refuses it."""
        kind, _, argument = name.partition(":")
        if self.android.settings.refuses_shell:
            return None
        service: Service | None = None
        if kind in ("exec", "shell") and argument:
            crlf = kind == "shell" and self.android.settings.api < 24
            service = partial(self._start_shell, argument, crlf, False)
        elif kind.startswith("shell,v2,") and argument and self.android.settings.api >= 24:
            service = partial(self._start_shell, argument, False, True)
        elif kind == "tcp" and argument.isdecimal() and (accept := self.android.listeners.get(int(argument))):
            service = accept()
        elif kind == "reverse":
            service = partial(self._handle_reverse, argument)
        return partial(self._serve, service) if service else None

    def _serve(self, service: Service, connection: Connection) -> None:
        with self._lock:
            self._connections = [*(other for other in self._connections if not other.ended), connection]
        service(connection)

    def _handle_reverse(self, request: str, connection: Connection) -> None:
        """The forward is only recorded: no program of the mock opens a connection."""
        ports, error = self.android.reverse_ports, None
        if forward := re.fullmatch(r"forward:tcp:(\d+);tcp:(\d+)", request):
            ports[int(forward[1])] = int(forward[2])
        elif not (removal := re.fullmatch(r"killforward:tcp:(\d+)", request)):
            error = "not a reverse forwarding command"
        elif ports.pop(int(removal[1]), None) is None:
            error = f"listener 'tcp:{removal[1]}' not found"
        connection.post((f"FAIL{len(error):04x}{error}" if error else "OKAY").encode())
        connection.end()

    def _start_shell(self, script: str, crlf: bool, is_v2: bool, connection: Connection) -> None:
        shell = Shell(self.android, connection, crlf, is_v2)
        self.android.clock.spawn(partial(shell.serve, script), "mock shell")
