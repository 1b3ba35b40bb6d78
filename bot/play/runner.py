"""The loop between a policy and whatever executes its commands: the driver, a replay or a test."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Protocol

from bot.play.commands import Command
from bot.play.events import Event

type Policy[Result] = Generator[Command, Sequence[Event], Result]
"""Yields commands, and is resumed with the events that followed each."""

type Execute = Callable[[Command], Sequence[Event]]


class State(Protocol):
    def apply(self, event: Event) -> None: ...


def run_policy[Result](policy: Policy[Result], state: State, execute: Execute) -> Result:
    """Return the policy's result. Every event is applied to `state` before the policy resumes."""
    with closing(policy):
        try:
            command = next(policy)
            while True:
                events = execute(command)
                for event in events:
                    state.apply(event)
                command = policy.send(events)
        except StopIteration as stop:
            result: Result = stop.value
            return result
