"""The small steps from which the other policies are built."""

from collections.abc import Callable
from math import inf

from bot.play.commands import Command, PerformGesture, QueryForeground, WaitUntil
from bot.play.events import Event, ForegroundObserved, GestureCompleted
from bot.play.runner import Policy
from bot.play.state import DeviceState

_POLL_INTERVAL_S = 0.25
_TIME_RESOLUTION_S = 0.002


def request_reply[Reply: Event](command: Command, reply_type: type[Reply]) -> Policy[Reply]:
    """Yield `command`, and return its reply."""
    events = yield command
    return [event for event in events if isinstance(event, reply_type)][-1]


def wait_for_event(state: DeviceState, deadline_s: float = inf) -> Policy[None]:
    yield WaitUntil(min(deadline_s, state.now_s + _POLL_INTERVAL_S))


def wait_until(state: DeviceState, condition: Callable[[], bool], deadline_s: float) -> Policy[bool]:
    """Return whether `condition` became true by `deadline_s`."""
    while not condition():
        if has_passed(state, deadline_s):
            return False
        yield from wait_for_event(state, deadline_s)
    return True


def has_passed(state: DeviceState, deadline_s: float) -> bool:
    return state.now_s >= deadline_s - _TIME_RESOLUTION_S


def perform_gesture(
    state: DeviceState, command: PerformGesture, while_moving: Callable[[], None] | None = None
) -> Policy[bool]:
    """Return whether the gesture was completed. `while_moving` is called once it has started."""
    events = yield command
    if while_moving:
        while_moving()
    while not (completions := [event for event in events if isinstance(event, GestureCompleted)]):
        events = yield WaitUntil(state.now_s + _POLL_INTERVAL_S)
    return completions[0].is_complete


def is_game_in_front() -> Policy[bool]:
    foreground = yield from request_reply(QueryForeground(), ForegroundObserved)
    return foreground.may_be_game
