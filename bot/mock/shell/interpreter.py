"""Runs a command line as the phone's `sh -c` would."""

import re
import struct
from contextlib import suppress
from functools import partial

from bot.clock import Signal
from bot.mock.android import Android
from bot.mock.connection import Bytes, Connection, HungUpError
from bot.mock.shell import activities, system, toybox
from bot.mock.shell.call import Call, Output, Program
from bot.mock.shell.dumpsys import dumpsys
from bot.mock.shell.input import input_command
from bot.mock.shell.monkey import monkey
from bot.mock.shell.screencap import screencap
from bot.mock.shell.screenrecord import screenrecord
from bot.mock.shell.syntax import Command, Pipeline, ShellSyntaxError, parse
from bot.mock.shell.uinput import uinput

_PROGRAMS: dict[str, Program] = {
    "am": activities.am,
    "cat": toybox.cat,
    "cmd": activities.cmd,
    "dumpsys": dumpsys,
    "echo": toybox.echo,
    "getprop": system.getprop,
    "grep": toybox.grep,
    "gzip": toybox.gzip,
    "input": input_command,
    "kill": toybox.kill,
    "monkey": monkey,
    "pidof": toybox.pidof,
    "ps": toybox.ps,
    "screencap": screencap,
    "screenrecord": screenrecord,
    "settings": system.settings,
    "sleep": toybox.sleep,
    "true": lambda _: 0,
    "uinput": uinput,
    "wm": system.wm,
}
_FIRST_API = {"cmd": 24, "gzip": 28, "pidof": 23, "uinput": 31}
_NOT_FOUND = 127
_STDOUT, _STDERR, _EXIT = 1, 2, 3

_EXPANSION = re.compile(r"\$\$|\$\?|\$\([^()]*\)")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|\\(.)|((?:\$\([^()]*\)|[^'"\\])+)""")


class Shell:
    """Errors and output share the connection. With `crlf` they pass through a terminal, as on Android 6.

    With `is_v2` there is no terminal, and each goes in packets of its own.
    """

    def __init__(self, android: Android, connection: Connection, crlf: bool, is_v2: bool) -> None:
        self._android = android
        self._connection = connection
        self._crlf = crlf
        self._is_v2 = is_v2
        self._pid = next(android.pids)
        self._status = 0
        self._ignores_hang_up = False

    def serve(self, script: str) -> None:
        try:
            self._run_script(script, self._send)
            if self._is_v2:
                self._send(bytes([self._status]), _EXIT)
        except ShellSyntaxError as error:
            self._send(f"/system/bin/sh: {error}\n".encode(), _STDERR)
        except HungUpError:
            pass  # The rest of the chain is never run.
        finally:
            self._connection.end()

    def _send(self, data: Bytes, kind: int = _STDOUT) -> None:
        if self._is_v2:
            self._connection.send(struct.pack("<BI", kind, len(data)) + data)
            return
        if mb_per_s := self._android.settings.terminal_mb_per_s:
            self._pause(len(data) / mb_per_s / 1e6)
        self._connection.send(bytes(data).replace(b"\n", b"\r\n") if self._crlf else data)

    @property
    def _hang_up(self) -> Signal:
        return self._android.switched_off if self._ignores_hang_up else self._connection.hung_up

    def _pause(self, seconds: float | None) -> None:
        if self._hang_up.wait(None if seconds is None else max(0.0, seconds)):
            raise HungUpError

    def _trap(self, call: Call) -> int:
        """Knows only `trap '' HUP`."""
        self._ignores_hang_up = call.arguments == ["", "HUP"]
        return int(not self._ignores_hang_up)

    def _run_script(self, script: str, stdout: Output) -> None:
        for pipeline in parse(script):
            if self._hang_up.is_set():
                raise HungUpError
            if pipeline.condition == ("||" if self._status == 0 else "&&"):
                continue
            if pipeline.background:
                self._android.clock.spawn(partial(self._run_job, pipeline, stdout), "mock job")
                continue
            self._status = self._run_pipeline(pipeline, stdout)
            if pipeline.commands[0].words[0] == "exec":
                return

    def _run_job(self, pipeline: Pipeline, stdout: Output) -> None:
        with suppress(HungUpError):
            self._run_pipeline(pipeline, stdout)

    def _run_pipeline(self, pipeline: Pipeline, stdout: Output) -> int:
        piped: Bytes = b""
        for command in pipeline.commands[:-1]:
            pieces: list[Bytes] = []
            self._run_command(command, piped, pieces.append)
            piped = pieces[0] if len(pieces) == 1 else b"".join(pieces)
        return self._run_command(pipeline.commands[-1], piped, stdout)

    def _run_command(self, command: Command, stdin: Bytes, stdout: Output) -> int:
        stderr = partial(self._send, kind=_STDERR)
        outputs: dict[str, Output] = {"&1": stdout, "&2": stderr, "/dev/null": lambda _: None}
        for descriptor, target in command.redirections:
            outputs[f"&{descriptor}"] = outputs[target]
        words = [field for word in command.words for field in self._expand(word)]
        replaces_shell = words[:1] == ["exec"]
        name, *arguments = words[replaces_shell:] or ["true"]
        pid = self._pid if replaces_shell else next(self._android.pids)
        call = Call(
            self._android, pid, arguments, stdin, outputs["&1"], outputs["&2"], self._pause, self._connection
        )
        if program := self._find_program(name.removeprefix("/system/bin/")):
            return program(call)
        reason = "inaccessible or not found" if self._android.settings.api >= 29 else "not found"
        return call.fail(f"/system/bin/sh: {name}: {reason}", status=_NOT_FOUND)

    def _find_program(self, name: str) -> Program | None:
        settings = self._android.settings
        if settings.api < _FIRST_API.get(name, 0) or (name == "monkey" and not settings.has_monkey):
            return None
        if name == "screenrecord" and not settings.video:
            return None
        return self._trap if name == "trap" else _PROGRAMS.get(name)

    def _expand(self, word: str) -> list[str]:
        """Substitute, and remove quotes. A word with no quotes may become several, or none."""
        parts = _QUOTED.findall(word)
        text = "".join(
            single + escaped + _EXPANSION.sub(self._substitute, double + bare)
            for single, double, escaped, bare in parts
        )
        return text.split() if all(bare for *_, bare in parts) else [text]

    def _substitute(self, match: re.Match[str]) -> str:
        if match[0] in ("$$", "$?"):
            return str(self._pid if match[0] == "$$" else self._status)
        pieces: list[Bytes] = []
        self._run_script(match[0][2:-1], pieces.append)
        return b"".join(pieces).decode(errors="replace").rstrip("\n")
