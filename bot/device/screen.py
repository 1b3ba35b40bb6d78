"""Captures the phone's screen by whichever method proves fastest."""

import io
from collections import deque
from dataclasses import dataclass, field
from statistics import median

from bot.device.android import parse_display_ids
from bot.device.frame import Frame
from bot.device.screencap import NoFrameError, decode_frame
from bot.device.shell import Shell
from bot.errors import CaptureError

CAPTURE_TIMEOUT_S = 8.0
_TRIES_PER_METHOD = 3
# Compressing on the phone takes about this long, so it can only pay when sending takes longer.
_SLOW_TRANSFER_S = 0.12
_SLOW_CAPTURE_S = 0.6


@dataclass(slots=True)
class _Method:
    name: str
    command: str
    is_v2: bool = False
    tried: bool = False
    times_s: deque[float] = field(default_factory=lambda: deque(maxlen=5))

    @property
    def time_s(self) -> float:
        return median(tuple(self.times_s)) if self.times_s else float("inf")


class PhoneScreen:
    """Two threads may capture at once. `display` is an id from `dumpsys SurfaceFlinger --display-id`."""

    def __init__(self, shell: Shell, display: int | None = None) -> None:
        self._shell = shell
        self._display = display
        self._may_change_display = display is None
        self._transfers_s: deque[float] = deque(maxlen=3)
        self._methods = [
            _Method("raw", "screencap{display} 2>/dev/null"),
            _Method("raw v2", "screencap{display} 2>/dev/null", is_v2=True),
            _Method("gzip", "screencap{display} 2>/dev/null | gzip -1"),
            _Method("png", "screencap{display} -p 2>/dev/null"),
        ]

    @property
    def display(self) -> int | None:
        return self._display

    @property
    def method(self) -> str:
        return self._ranked()[0].name

    @property
    def capture_s(self) -> float | None:
        """How long a capture takes, once one has been made."""
        fastest = self._ranked()[0]
        return fastest.time_s if fastest.times_s else None

    def capture(self) -> Frame:
        """Raises `CaptureError` when no method gives a picture, and `LinkError` when the link breaks."""
        methods = self._ranked()
        if _SLOW_CAPTURE_S < methods[0].time_s < float("inf") or self._link_is_slow():
            methods.sort(key=lambda method: method.tried)
        damage = None
        for method in methods:
            method.tried = True
            for _ in range(_TRIES_PER_METHOD):
                try:
                    frame = self._capture_by(method)
                except NoFrameError:
                    break
                except CaptureError as error:
                    damage = str(error)
                else:
                    for failed in methods[: methods.index(method)]:
                        failed.times_s.clear()
                    return frame
        raise _explain(damage)

    def try_next_display(self) -> bool:
        """A foldable may capture its closed, black panel by default. False if there is no other."""
        if not self._may_change_display:
            return False
        displays = parse_display_ids(self._shell.run("dumpsys SurfaceFlinger --display-id"))
        if len(displays) < 2:
            return False
        current = displays.index(self._display) if self._display in displays else 0
        self._display = displays[(current + 1) % len(displays)]
        return True

    def _link_is_slow(self) -> bool:
        return min(tuple(self._transfers_s), default=0) > _SLOW_TRANSFER_S

    def _ranked(self) -> list[_Method]:
        return sorted(self._methods, key=lambda method: method.time_s)

    def _capture_by(self, method: _Method) -> Frame:
        clock = self._shell.clock
        command = method.command.format(display="" if self._display is None else f" -d {self._display}")
        started_s = clock.now()
        chunks = self._shell.chunks(command, CAPTURE_TIMEOUT_S, method.is_v2)
        output = io.BytesIO()  # Joining the chunks would hold the frame twice.
        output.write(next(chunks, b""))
        first_bytes_s = clock.now()
        output.writelines(chunks)
        pixels = decode_frame(output.getvalue())
        ended_s = clock.now()
        method.times_s.append(ended_s - started_s)
        if method.name.startswith("raw"):
            self._transfers_s.append(ended_s - first_bytes_s)
        return Frame(pixels, started_s, ended_s)


def _explain(damage: str | None) -> CaptureError:
    if damage:
        return CaptureError(f"The phone's frames can't be decoded: {damage}. Try another cable or port.")
    return CaptureError(
        "The phone refuses to capture its screen. The app in front is probably a secure one "
        "(FLAG_SECURE) or the lock screen: unlock the phone and open the game."
    )
