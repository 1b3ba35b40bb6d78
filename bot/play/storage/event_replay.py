"""Runs the policy and the verdicts again from an event log, and reports the first divergence."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from bot.errors import DeviceError, RecordingError, UsageError
from bot.play.commands import Command, ReportProgress, WaitUntil
from bot.play.events import Event
from bot.play.policy.context import RoundContext
from bot.play.policy.round import play_round
from bot.play.policy.summary import summarize_round
from bot.play.runner import run_policy
from bot.play.storage.event_log import FILE_NAME, EventLog, read_event_log, read_release

_MAX_LISTED_WORD_COUNT = 10


class _EndOfReplay(Exception):  # noqa: N818 (it is no error)
    pass


def replay_event_log(directory: Path, notify: Callable[[str], None]) -> list[str]:
    """Return the differences. Another release decides otherwise by design, so its log is not replayed."""
    release = read_release(directory)
    if release != version("wordswipe"):
        if release:
            notify(f"{directory / FILE_NAME} is from release {release}, so only the boards are checked.")
        return []
    log = read_event_log(directory)
    try:
        return [f"{FILE_NAME}: {difference}" for difference in compare_replay(log)]
    except (LookupError, ArithmeticError, ValueError) as error:
        raise RecordingError(
            f"{directory / FILE_NAME} is damaged: its events are inconsistent ({error!r}). "
            "Record the round again."
        ) from error


def compare_replay(log: EventLog) -> list[str]:
    context, steps = RoundContext(log.config), enumerate(log.steps, 1)
    differences = []

    def execute(command: Command) -> Sequence[Event]:
        number, step = next(steps, (0, None))
        if step and _is_same_command(command, step.command):
            return step.events
        if step:
            differences.append(f"command {number} is {command}, but was recorded as {step.command}")
        raise _EndOfReplay  # A log ends early if its round was interrupted, or the device failed.

    with suppress(_EndOfReplay, DeviceError, UsageError):
        run_policy(play_round(context), context.state, execute)
    if differences:
        return differences
    if remaining := next(steps, None):
        return [f"the round now ends before command {remaining[0]}, {remaining[1].command}"]
    outcomes = summarize_round(context).outcomes
    changed_texts = sorted(
        text for text in outcomes | log.outcomes if outcomes.get(text) != log.outcomes.get(text)
    )
    return [
        f"{text} is {outcomes.get(text, 'not played')}, "
        f"but was recorded as {log.outcomes.get(text, 'not played')}"
        for text in changed_texts[:_MAX_LISTED_WORD_COUNT]
    ]


def _is_same_command(command: Command, recorded: Command) -> bool:
    """Computed times may differ in their last digits between processors, so they are not compared."""
    if isinstance(command, WaitUntil | ReportProgress):
        return type(command) is type(recorded)
    return command == recorded
