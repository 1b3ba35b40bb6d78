"""`input motionevent`, `tap`, `swipe` and `keyevent`."""

import math

from bot.mock.android import InjectionRefusedError
from bot.mock.app import Action
from bot.mock.shell.call import Call

_DEFAULT_SWIPE_MS = 300
_BAD_ARGUMENTS = "java.lang.IllegalArgumentException: Invalid arguments"


def input_command(call: Call) -> int:
    android, api = call.android, call.android.settings.api
    words = call.arguments[call.arguments[:1] == ["touchscreen"] :]
    name, *arguments = words[2 * (words[:1] == ["-d"] and api >= 29) :] or [""]
    done_s = android.uptime_s() + android.settings.input_s
    # Nearly all of the cost is starting up; the event goes in at the end.
    call.pause_until(done_s - android.frames.period_s)
    commands = {"tap": _tap, "swipe": _swipe, "keyevent": _keyevent} | (
        {"motionevent": _motionevent} if api >= 29 else {}
    )
    if name not in commands:
        if api >= 31:
            return call.fail(f"Unknown command: {name}", status=255)
        return call.fail(f"Error: Unknown command: {name}", "Usage: input [<source>] <command> [<arg>...]")
    try:
        commands[name](call, arguments)
    except (InjectionRefusedError, ValueError) as error:
        refused = isinstance(error, InjectionRefusedError)
        if api >= 31:
            heading = f"\nException occurred while executing '{name}':"
            return call.fail(heading, str(error) if refused else _BAD_ARGUMENTS, status=255)
        return call.fail(str(error) if refused else f"Error: Invalid arguments for command: {name}")
    call.pause_until(done_s)
    return 0


def _numbers(arguments: list[str]) -> list[float]:
    numbers = [float(argument) for argument in arguments]
    if not all(map(math.isfinite, numbers)):
        raise ValueError(arguments)
    return numbers


def _inject(call: Call, action: Action, x: float, y: float) -> None:
    call.android.inject("input", action, x, y, display=int(call.option("-d") or 0))


def _motionevent(call: Call, arguments: list[str]) -> None:
    name, *position = arguments
    action = Action(name.upper())
    if action is Action.CANCEL and call.android.settings.api < 31:
        raise ValueError(name)
    x, y = _numbers(position) if position or action is not Action.CANCEL else (0, 0)
    _inject(call, action, x, y)
    # The call returns when the app has handled the event, which for a move is at its next frame.
    # An engine's own thread polls later, and keeps nobody waiting.
    if action is Action.MOVE and not call.android.settings.poll_finger:
        call.pause_until(call.android.frames.next_after(call.android.uptime_s()))


def _keyevent(call: Call, arguments: list[str]) -> None:
    """Only Back and the key that wakes the screen have an effect."""
    call.android.check_permission()
    if {"224", "WAKEUP", "KEYCODE_WAKEUP"} & set(arguments):
        call.android.asleep = False
    if {"4", "BACK", "KEYCODE_BACK"} & set(arguments):
        call.android.press_back(int(call.option("-d") or 0))


def _tap(call: Call, arguments: list[str]) -> None:
    x, y = _numbers(arguments)
    _inject(call, Action.DOWN, x, y)
    _inject(call, Action.UP, x, y)


def _swipe(call: Call, arguments: list[str]) -> None:
    android = call.android
    x0, y0, x1, y1, duration_ms = [*_numbers(arguments), _DEFAULT_SWIPE_MS][:5]
    started_s = android.uptime_s()
    _inject(call, Action.DOWN, x0, y0)
    while (elapsed_ms := (android.uptime_s() - started_s) * 1000) < duration_ms:
        share = elapsed_ms / duration_ms
        _inject(call, Action.MOVE, x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
        call.pause(max(android.frames.next_after(android.uptime_s()) - android.uptime_s(), 1e-6))
    _inject(call, Action.UP, x1, y1)
