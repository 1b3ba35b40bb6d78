"""`monkey --port N`: a resident process that takes touches, a line each, over one TCP connection."""

import re
from collections.abc import Iterator

from bot.mock.android import InjectionRefusedError, Process
from bot.mock.app import Action
from bot.mock.connection import Connection, Service
from bot.mock.shell.call import Call

PROCESS_NAME = "com.android.commands.monkey"
# Between `quit`'s answer and the exit, which is when the rotation settings are reset.
_EXIT_S = 0.05
_SETTINGS_AT_EXIT = {"accelerometer_rotation": "1", "user_rotation": "0"}
_INVALID = "ERROR:Invalid Argument"


def monkey(call: Call) -> int:
    if package := call.option("-p"):
        return _launch(call, package)
    port = call.option("--port") or ""
    if not port.isdecimal():
        return call.fail("** Error: Count not specified", "usage: monkey [--port port] COUNT", status=255)
    return _Monkey(call, int(port)).run()


def _launch(call: Call, package: str) -> int:
    call.pause(call.android.settings.monkey_start_ms / 1000)
    if package != call.android.package:
        return call.say("** No activities found to run, monkey aborted.")
    call.android.start_app()
    call.android.system_settings.update(_SETTINGS_AT_EXIT)
    return call.say("Events injected: 1")


class _Monkey:
    """Ignores SIGHUP, so it never waits with `call.pause`."""

    def __init__(self, call: Call, port: int) -> None:
        self._call = call
        self._android = call.android
        self._port = port
        self._clients: list[Connection] = []
        self._changed = call.android.clock.signal()
        self._killed = call.android.clock.signal()
        self._quitting = False
        self._due_at = 0.0

    def run(self) -> int:
        android = self._android
        android.processes[self._call.pid] = Process(PROCESS_NAME, self._kill)
        try:
            if self._killed.wait(android.settings.monkey_start_ms / 1000):
                return 143
            if android.listeners.setdefault(self._port, self._accept) != self._accept:
                return self._call.fail("Error binding to network socket.", status=251)
            return self._listen()
        except InjectionRefusedError as error:
            return self._call.fail(str(error))
        finally:
            self._kill()

    def _listen(self) -> int:
        if first := self._await_client(0):
            if self._android.settings.api >= 35:  # Its accessibility client needs a looper that it lacks.
                return 137
            if self._android.settings.automation_in_use:
                service = "UiAutomationService android.accessibilityservice.IAccessibilityServiceClient@9f2"
                return self._call.fail(
                    f"java.lang.IllegalStateException: {service}already registered!", "\tat a.b"
                )
            self._android.asleep = False
            self._serve(first)
        if self._quitting:
            self._killed.wait(_EXIT_S)
            return self._call.say("** System appears to have crashed at event 1 of 1000 using seed 0")
        if self._await_client(1):  # Each connection starts the same static thread.
            return self._call.fail("java.lang.IllegalThreadStateException", "\tat java.lang.Thread.start")
        return 143

    def _accept(self) -> Service:
        def queue(client: Connection) -> None:
            self._clients.append(client)
            self._changed.set()
            if self._killed.is_set():
                client.end()

        return queue

    def _await_client(self, index: int) -> Connection | None:
        while True:
            self._changed.clear()
            if self._killed.is_set():
                return None
            if index < len(self._clients):
                return self._clients[index]
            self._changed.wait()

    def _kill(self) -> None:
        android = self._android
        if android.processes.pop(self._call.pid, None) is None:
            return
        self._killed.set()
        self._changed.set()
        if android.listeners.get(self._port) == self._accept:
            del android.listeners[self._port]
            android.system_settings.update(_SETTINGS_AT_EXIT)
        for client in self._clients:
            client.end()

    def _serve(self, client: Connection) -> None:
        for line in _lines(client):
            if self._killed.is_set() or line == "done":
                break
            if line == "quit":
                _reply(client, "OK")
                self._quitting = True
                return
            self._due_at = max(self._due_at, client.incoming.arrived_at)
            self._obey(client, line.split())
        client.end()

    def _obey(self, client: Connection, words: list[str]) -> None:
        match words:
            case ["touch", "down" | "move" | "up" as action, x, y] if _are_integers(x, y):
                _reply(client, "OK")
                self._inject(Action(action.upper()), int(x), int(y))
            case ["tap", x, y] if _are_integers(x, y):
                _reply(client, "OK")
                self._inject(Action.DOWN, int(x), int(y))
                self._inject(Action.UP, int(x), int(y))
            case ["sleep", milliseconds] if _are_integers(milliseconds):
                _reply(client, "OK")
                self._spend(max(0, int(milliseconds)))
            case ["wake"]:
                _reply(client, "OK")
                self._android.asleep = False
            case ["getvar", name]:
                _reply(client, self._variable(name))
            case ["touch" | "tap" | "sleep" | "getvar", *_]:
                _reply(client, _INVALID)

    def _inject(self, action: Action, x: int, y: int) -> None:
        self._spend(self._android.settings.monkey_event_ms)
        if not self._killed.is_set():
            self._android.inject(
                "monkey", action, x, y, late_s=max(0.0, self._android.clock.now() - self._due_at)
            )

    def _spend(self, milliseconds: float) -> None:
        """Keeps to a schedule: a phone has its own processor, and a busy computer does not slow it."""
        self._due_at += milliseconds / 1000
        self._killed.wait(max(0.0, self._due_at - self._android.clock.now()))

    def _variable(self, name: str) -> str:
        window = self._android.window()
        variables = {
            "display.width": window.size[0],
            "display.height": window.size[1],
            "build.version.sdk": self._android.settings.api,
            "am.current.package": window.package,
        }
        return f"OK:{variables[name]}" if name in variables else "ERROR:unknown var"


def _lines(client: Connection) -> Iterator[str]:
    unfinished = b""
    while data := client.incoming.read():
        *lines, unfinished = (unfinished + data).split(b"\n")
        yield from (line.decode(errors="replace").removesuffix("\r") for line in lines)


def _reply(client: Connection, text: str) -> None:
    client.post(f"{text}\n".encode())


def _are_integers(*words: str) -> bool:
    return all(re.fullmatch(r"[-+]?[0-9]{1,9}", word) for word in words)
