"""The `monkey --port` process on the phone: launching it, talking to it, and cleaning up after it."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from bot.device import input_finger
from bot.device.android import check_touch_permission
from bot.device.finger import ProcessLostError, UnavailableError
from bot.device.link import Stream
from bot.device.processes import find_pids
from bot.device.rotation_settings import RotationSettings
from bot.device.shell import Shell
from bot.errors import LinkError, RefusedError, TouchError

PROCESS_NAME = "com.android.commands.monkey"
LAST_API = 34
"""From Android 15, monkey dies as its first client connects."""
_LAUNCH_TIMEOUT_S = 10.0
_REPLY_TIMEOUT_S = 3.0
_EXIT_TIMEOUT_S = 2.0
_POLL_S = 0.03
_FOREVER_S = 7 * 86_400.0
_KEPT_OUTPUT_BYTES = 8192


class Monkey:
    """One launch. It takes a single connection in its life: a second one crashes it."""

    def __init__(self, shell: Shell, api_level: int, port: int) -> None:
        self._api_level = api_level
        self._shell = shell
        self._clock = shell.clock
        self._port = port
        self._output = b""
        self._connection: Stream | None = None
        self._process = shell.start(f"monkey --port {port} --ignore-crashes --ignore-timeouts")
        self._output_ended = self._clock.spawn(self._drain, "monkey output")

    def connect(self) -> None:
        deadline_s = self._clock.now() + _LAUNCH_TIMEOUT_S
        while self._connection is None:
            try:
                self._connection = self._shell.link.open(f"tcp:{self._port}")
            except RefusedError:
                if self._output_ended.wait(_POLL_S) or self._clock.now() > deadline_s:
                    raise self._failure("did not start") from None
        self.send(["sleep 0"], 0)

    def send(self, lines: Sequence[str], takes_s: float) -> list[float]:
        """Send lines all at once, and return when each was answered. An answer precedes the line's effect."""
        if self._connection is None:
            raise LinkError("The connection to monkey is closed.")
        answered_s: list[float] = []
        replies = b""
        with suppress(LinkError):  # `_failure` tells a dead monkey from a dead link.
            self._connection.send("".join(f"{line}\n" for line in lines).encode())
            while len(answered_s) < len(lines) and (
                chunk := self._connection.receive(takes_s + _REPLY_TIMEOUT_S)
            ):
                replies += chunk
                answered_s += [self._clock.now()] * chunk.count(b"\n")
        if len(answered_s) < len(lines):
            raise self._failure("stopped")
        if b"ERROR" in replies:
            raise TouchError("monkey rejected a touch. Use --touch input.")
        return answered_s

    def end(self) -> None:
        """Return once the process has gone. It ignores a hang-up, so it must be told or killed."""
        try:
            if not self._quit():
                self._kill()
        finally:
            self._process.close()
            if self._connection:
                self._connection.close()
            self._connection = None

    def _quit(self) -> bool:
        if self._connection is None or self._output_ended.is_set():
            return False
        try:
            self._connection.send(b"quit\n")
        except LinkError:
            return False
        return self._output_ended.wait(_REPLY_TIMEOUT_S + _EXIT_TIMEOUT_S)

    def _kill(self) -> None:
        if pids := find_pids(self._shell, self._api_level, PROCESS_NAME):
            self._shell.run(f"kill {' '.join(pids)}")
        # For a phone that lists no processes: knocking again ends a monkey, one way or the other.
        with suppress(LinkError), closing(self._shell.link.open(f"tcp:{self._port}")) as knock:
            knock.send(b"quit\n")
            while knock.receive(_EXIT_TIMEOUT_S):
                pass

    def _drain(self) -> None:
        """Unread output would fill the pipe and block monkey."""
        with suppress(LinkError):
            while chunk := self._process.receive(_FOREVER_S):
                self._output = (self._output + chunk)[-_KEPT_OUTPUT_BYTES:]

    def _failure(self, what: str) -> TouchError:
        """Why monkey has gone quiet. Raises `LinkError` instead if the whole link has."""
        self._output_ended.wait(_EXIT_TIMEOUT_S / 4)
        output = self._output.decode(errors="replace").strip()
        check_touch_permission(output)
        self._shell.run("echo")
        if "already registered" in output:
            return UnavailableError(
                "monkey can't run beside Appium or uiautomator2 (already registered). Stop that, or "
                "use --touch auto."
            )
        if self._api_level > LAST_API and not output:
            return TouchError(f"monkey {what}, as it does from Android 15. Use --touch uinput.")
        said = f" ({output.splitlines()[-1].strip()})" if output else ""
        return ProcessLostError(f"monkey {what}{said}. Use --touch input.")


def end_stray_monkeys(shell: Shell, api_level: int, notify: Callable[[str], None]) -> None:
    """A run that was killed leaves its monkey behind, with accessibility off and perhaps a finger down."""
    if pids := find_pids(shell, api_level, PROCESS_NAME):
        rotation = RotationSettings(shell, notify)
        shell.run(f"kill {' '.join(pids)}")
        rotation.restore()
        if api_level >= input_finger.FIRST_API:
            shell.run(f"input motionevent {input_finger.lift_action(api_level)} 0 0")
