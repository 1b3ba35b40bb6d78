"""One run of a program on the phone."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.mock.android import Android
from bot.mock.connection import Bytes, Connection, Pipe

Output = Callable[[Bytes], None]


@dataclass(frozen=True, slots=True)
class Call:
    """`pause` lets time pass, and raises `HungUpError` if the computer closes the stream meanwhile."""

    android: Android
    pid: int
    arguments: list[str]
    stdin: Bytes
    stdout: Output
    stderr: Output
    pause: Callable[[float | None], None]
    connection: Connection

    @property
    def incoming(self) -> Pipe:
        """What the computer sends while the program runs. `stdin` is what a pipeline gave it."""
        return self.connection.incoming

    def say(self, *lines: str) -> int:
        """Print, and return the status of success."""
        self.stdout("".join(f"{line}\n" for line in lines).encode())
        return 0

    def fail(self, *lines: str, status: int = 1) -> int:
        self.stderr("".join(f"{line}\n" for line in lines).encode())
        return status

    def pause_until(self, uptime_s: float) -> None:
        """For a program with a set duration, of which our own computing has used a part."""
        self.pause(uptime_s - self.android.uptime_s())

    def option(self, flag: str) -> str | None:
        """The argument after `flag`."""
        return dict(zip(self.arguments, self.arguments[1:], strict=False)).get(flag)


Program = Callable[[Call], int]
