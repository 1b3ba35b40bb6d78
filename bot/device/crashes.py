"""Tells whether an app has crashed."""

import re
from collections.abc import Callable

from bot.device.processes import find_pids
from bot.device.shell import Shell

_EXIT_INFO_API = 30
_EXIT = re.compile(r"(?s)\bpid=(\d+).*?\bprocess=(\S+).*?\breason=(\d+).*?\bimportance=(\d+)")
# ApplicationExitInfo's reasons: a crash, a native crash and not responding.
_CRASHED = {4, 5, 6}
# A changed permission, the user's request, a stopped user, and a disabled or updated package.
_CLOSED = {8, 10, 11, 15, 16}
_FOREGROUND_IMPORTANCE = 100


def parse_exits(exit_dump: str, package: str) -> dict[str, bool] | None:
    """Whether each process that ended, by its id, was a crash. None if Android keeps no such list.

    An app that catches its own crash just exits, so in front any exit that nobody asked for counts.
    An app's other processes, such as a browser's tabs, count only if they crash in front.
    """
    if "PROCESS EXIT INFO" not in exit_dump:
        return None
    exits = {}
    for pid, process, reason, importance in _EXIT.findall(exit_dump):
        crashed, in_front = int(reason) in _CRASHED, int(importance) <= _FOREGROUND_IMPORTANCE
        if process == package:
            exits[pid] = crashed or (in_front and int(reason) not in _CLOSED)
        else:
            exits[pid] = crashed and in_front
    return exits


class CrashWatch:
    """Notes the app's state when it is made. A lost link raises `LinkError`, and changes nothing.

    A link that breaks also cuts a command's output short, so no list is used until a later command has run.
    """

    def __init__(self, shell: Shell, api_level: int, package: str, shows_dialog: Callable[[], bool]) -> None:
        self._shell = shell
        self._api_level = api_level
        self._package = package
        self._shows_dialog = shows_dialog
        self._earlier_exits = self._exits() if api_level >= _EXIT_INFO_API else None
        self._pids = self._find_pids()
        self._has_crashed = False

    def has_crashed(self) -> bool:
        """Whether the app has crashed since, or Android's error dialog for it is up. Once true, it stays so.

        Before Android 11 no reason is kept, so any end of the app's process counts.
        """
        if self._has_crashed:
            return True
        if self._earlier_exits is not None:
            exits = self._exits() or {}
            has_ended = any(exits[pid] for pid in exits.keys() - self._earlier_exits.keys())
        else:
            pids = self._find_pids()
            self._pids = self._pids or pids
            has_ended = bool(self._pids) and not self._pids & pids
        self._has_crashed = self._shows_dialog() or has_ended
        return self._has_crashed

    def _exits(self) -> dict[str, bool] | None:
        return parse_exits(self._shell.run(f"dumpsys activity exit-info {self._package}"), self._package)

    def _find_pids(self) -> set[str]:
        return set(find_pids(self._shell, self._api_level, self._package))
