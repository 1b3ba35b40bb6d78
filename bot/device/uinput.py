"""The `uinput -` process on the phone: one virtual touchscreen, and the queue that times its events.

The phone plays a whole gesture from that queue, so a busy link can't stretch one. In older versions a
delay counts from the present. In newer ones delays add up from the moment of registration, so after
a pause they are all in the past, and the sum must first be brought up to the present.
"""

import json
import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from bot.device.finger import ProcessLostError
from bot.device.shell import Shell
from bot.errors import LinkError

AXIS_STEPS = 1 << 15
"""Android scales each axis to the panel, whatever its size."""

EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TOUCH = 330
MT_SLOT, MT_X, MT_Y, MT_TRACKING_ID = 47, 53, 54, 57
_SET_EVBIT, _SET_KEYBIT, _SET_ABSBIT, _SET_PROPBIT = 100, 101, 103, 110
_PROP_DIRECT = 1
_AXIS_MAXIMA = {MT_SLOT: 9, MT_X: AXIS_STEPS - 1, MT_Y: AXIS_STEPS - 1, MT_TRACKING_ID: 65535}

_LAUNCH_TIMEOUT_S = 6.0
_REPLY_TIMEOUT_S = 3.0
_POLL_S = 0.05
# For a phone that doesn't list its input devices: from its first answer, or else from the launch.
_REGISTRATION_S, _LAUNCH_AND_REGISTRATION_S = 0.75, 1.5
_TIMING_STEP_MS, _FIRST_TIMINGS_MS, _BUSY_TIMINGS_MS = 20, 300, 1000
_BUSY_LINK_S = 0.2
_PROBES_MS = (100, 300, 900)
_LEAD_S = 0.008
_MOST_ROUND_TRIP_S = 0.015  # Any more was spent behind a capture, and won't be each time.
_CLOCK_DRIFT = 1e-4
_FOREVER_S = 7 * 86_400.0
_KEPT_OUTPUT_BYTES = 1024
_SYNC_REPLY = b"syncToken"

Command = dict[str, object]


class Uinput:
    """One launch. A version without `sync` ends when it is sent one. Hanging up removes the device."""

    def __init__(self, shell: Shell, has_sync: bool) -> None:
        self._shell = shell
        self._clock = shell.clock
        self._has_sync = has_sync
        # A device from before a broken link may still be listed.
        self._name = f"wordswipe touchscreen {os.urandom(2).hex()}"
        self._delays_add_up = False
        self._delays_s = 0.0
        # Our time when the queue's was zero, by each recent answer. An answer is never early.
        self._origins_s: deque[float] = deque(maxlen=128)
        self._due_s = self._round_trip_s = 0.0
        self._unanswered: deque[float] = deque()  # The queue's time at each sync.
        self._output = b""
        self._has_ended = False
        self._changed = self._clock.signal()
        self._stream = shell.start("uinput -")
        self._reader_ended = self._clock.spawn(self._read, "uinput output")

    def register(self) -> None:
        """Return once Android takes the touchscreen's events. It drops any that come sooner."""
        ready_s = self._clock.now() + _LAUNCH_AND_REGISTRATION_S
        self._send([_registration(self._name), *self._timings(_FIRST_TIMINGS_MS if self._has_sync else 0)])
        if self._has_sync:
            self._await_answers(_LAUNCH_TIMEOUT_S)
            if (
                max(self._origins_s) - min(self._origins_s) > _BUSY_LINK_S
            ):  # None of them may have been prompt.
                self._send(self._timings(_BUSY_TIMINGS_MS))
                self._await_answers(_LAUNCH_TIMEOUT_S)
            ready_s = min(self._origins_s) + _REGISTRATION_S
            self._delays_add_up = any(map(self._answers_early, _PROBES_MS))
        self._await_listing(ready_s)

    def play(self, steps: Sequence[Sequence[int]], rest_ms: int) -> None:
        """Inject each step's events and rest after it. Returns as the last rest begins.

        A sync follows the first step and the last. Until the first is answered, adb may hold back
        whatever is sent next, and the link may have stalled.
        """
        self._await_answers(_REPLY_TIMEOUT_S, but_for=1)
        commands: list[Command] = []
        earliest_s = self._clock.now() + self._round_trip_s + _LEAD_S
        if self._delays_add_up:
            origins_s = sorted(self._origins_s.copy())
            self._due_s = origins_s[0] + self._delays_s
            # On a busy link even the promptest answer was late, by a few times the spacing of them all.
            earliest_s += 4 * (origins_s[-1] - origins_s[0]) / len(origins_s)
            if (behind_ms := round(1000 * (earliest_s - self._due_s) * (1 + _CLOCK_DRIFT))) > 0:
                commands.append(self._delay(behind_ms))
        else:
            self._due_s = max(self._due_s, earliest_s)
        for place, events in enumerate(steps, 1):
            commands.append({"command": "inject", "events": events})
            if self._has_sync and place in (1, len(steps)):
                commands.append(self._sync())
            commands.append(self._delay(rest_ms))
        self._send(commands)
        if self._reader_ended.wait(max(0.0, self._due_s - (rest_ms - 1) / 1000 - self._clock.now())):
            raise self._failure("stopped")

    def end(self) -> None:
        """A gesture under way is finished first: removing the device would cancel it."""
        try:
            self._reader_ended.wait(max(0.0, self._due_s - self._clock.now()))
        finally:
            self._stream.close()
        self._reader_ended.wait(_REPLY_TIMEOUT_S)

    def _timings(self, span_ms: int) -> list[Command]:
        """Syncs at short steps. The promptest answer ties the queue's time to ours."""
        commands: list[Command] = []
        for _ in range(span_ms // _TIMING_STEP_MS):
            commands += [self._delay(_TIMING_STEP_MS), self._sync()]
        return commands

    def _answers_early(self, delay_ms: int) -> bool:
        """After a pause as long, a delay passes at once if delays add up. A late answer proves nothing."""
        paused_s = self._clock.now() - min(self._origins_s) - self._delays_s
        self._clock.sleep(max(0.0, delay_ms / 1000 - paused_s))
        sent_s = self._clock.now()
        self._send([self._delay(delay_ms), self._sync()])
        self._await_answers(_REPLY_TIMEOUT_S)
        self._origins_s.pop()  # It was due before it was sent, so it doesn't time the queue.
        took_s = self._clock.now() - sent_s
        self._round_trip_s = min(took_s, _MOST_ROUND_TRIP_S)
        return took_s < 0.9 * delay_ms / 1000

    def _await_listing(self, else_ready_s: float) -> None:
        deadline_s = self._clock.now() + _LAUNCH_TIMEOUT_S
        while True:
            _, is_listed, devices = self._shell.run("dumpsys input").partition("Input Reader State")
            if self._name in devices:
                return
            wait_s = _POLL_S if is_listed else max(0.0, else_ready_s - self._clock.now())
            if self._reader_ended.wait(wait_s) or self._clock.now() > deadline_s:
                raise self._failure("could not add a touchscreen")
            if not is_listed:
                return

    def _delay(self, milliseconds: int) -> Command:
        self._delays_s += milliseconds / 1000
        self._due_s += milliseconds / 1000
        return {"command": "delay", "duration": milliseconds}

    def _sync(self) -> Command:
        self._unanswered.append(self._delays_s)
        return {"command": "sync", "syncToken": "0"}

    def _send(self, commands: Sequence[Command]) -> None:
        lines = "".join(
            json.dumps({"id": 1, **command}, separators=(",", ":")) + "\n" for command in commands
        )
        try:
            self._stream.send(lines.encode())
        except LinkError:
            raise self._failure("stopped") from None

    def _await_answers(self, timeout_s: float, but_for: int = 0) -> None:
        deadline_s = self._clock.now() + timeout_s
        while True:
            self._changed.clear()
            if len(self._unanswered) <= but_for:
                return
            if self._has_ended or not self._changed.wait(max(0.0, deadline_s - self._clock.now())):
                raise self._failure("stopped" if self._origins_s else "could not add a touchscreen")

    def _read(self) -> None:
        with suppress(LinkError):
            while chunk := self._stream.receive(_FOREVER_S):
                *answers, rest = (self._output + chunk).split(_SYNC_REPLY)
                self._output = rest[-_KEPT_OUTPUT_BYTES:]
                for _ in answers[: len(self._unanswered)]:
                    self._origins_s.append(self._clock.now() - self._unanswered[0])
                    self._unanswered.popleft()
                self._changed.set()
        self._has_ended = True
        self._changed.set()

    def _failure(self, what: str) -> ProcessLostError:
        """Why uinput has gone quiet. Raises `LinkError` instead if the whole link has."""
        self._reader_ended.wait(_POLL_S)
        self._stream.close()  # Whatever is still queued must not play later.
        self._shell.run("echo")
        output = "" if self._origins_s else self._output.decode(errors="replace").strip()
        said = f" ({output.splitlines()[-1].strip()})" if output else ""
        return ProcessLostError(f"uinput {what}{said}. Use --touch input.")


def _registration(name: str) -> Command:
    bits = {
        _SET_EVBIT: [EV_KEY, EV_ABS],
        _SET_KEYBIT: [BTN_TOUCH],
        _SET_ABSBIT: list(_AXIS_MAXIMA),
        _SET_PROPBIT: [_PROP_DIRECT],
    }
    unused = dict.fromkeys(("value", "minimum", "fuzz", "flat", "resolution"), 0)
    return {
        "command": "register",
        "name": name,
        "vid": 0,
        "pid": 0,
        "bus": "usb",
        "configuration": [{"type": kind, "data": data} for kind, data in bits.items()],
        "abs_info": [{"code": code, "info": unused | {"maximum": top}} for code, top in _AXIS_MAXIMA.items()],
    }
