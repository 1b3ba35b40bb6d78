"""A round's commands and events, stored as `events.json` in its recording."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, Union

import msgspec
from msgspec import Struct, field

from bot.errors import DamagedError, RecordingError
from bot.play.commands import Command, PerformGesture, PressBack
from bot.play.config import RoundConfig
from bot.play.events import Event
from bot.play.result import Outcome
from bot.play.runner import Execute
from bot.storage import write_atomically
from bot.versioned import parse_json

FORMAT = 1
FILE_NAME = "events.json"
MAX_FILE_BYTES = 256_000_000


class Step[CommandType = Command, EventType = Event](Struct, frozen=True):
    """A command, and the events that followed it."""

    command: CommandType
    events: Sequence[EventType]


class EventLog[CommandType = Command, EventType = Event](Struct, kw_only=True):
    """`preceding_touches` were made since the previous round, to start this one or to test another board."""

    format: Literal[1] = 1
    release: str = field(default_factory=lambda: version("wordswipe"))
    config: RoundConfig
    preceding_touches: Sequence[PerformGesture | PressBack] = ()
    steps: list[Step[CommandType, EventType]] = field(default_factory=list)
    outcomes: dict[str, Outcome] = field(default_factory=dict)


class _Header(Struct):
    release: str


def record_steps(execute: Execute, steps: list[Step]) -> Execute:
    """Return `execute`, wrapped so that it appends each step to `steps`."""

    def execute_and_record(command: Command) -> Sequence[Event]:
        events = execute(command)
        steps.append(Step(command, events))
        return events

    return execute_and_record


def write_event_log(directory: Path, log: EventLog) -> None:
    content = msgspec.json.encode(log, enc_hook=lambda numpy_scalar: numpy_scalar.item())
    write_atomically(directory / FILE_NAME, content + b"\n")


def read_release(directory: Path) -> str | None:
    """Return the release that wrote the directory's event log, or None if it has none."""
    return _parse_file(directory / FILE_NAME, _Header).release if (directory / FILE_NAME).exists() else None


def read_event_log(directory: Path) -> EventLog:
    return _parse_file(directory / FILE_NAME, _get_stored_type())  # type: ignore[no-any-return]


def _parse_file[Stored](file: Path, stored_type: type[Stored]) -> Stored:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise RecordingError(f"{file} is over {MAX_FILE_BYTES // 1_000_000} MB: not an event log.")
        return parse_json(file.read_bytes(), stored_type, FORMAT, file, str_keys=True)
    except OSError as error:
        raise RecordingError(f"Can't read {file}: {error.strerror}.") from error
    except DamagedError as error:
        raise RecordingError(f"{error} Record the round again.") from error


@cache
def _get_stored_type() -> Any:
    """msgspec decodes a tagged union, but not the subclasses of a base class."""
    command_type, event_type = (Union[*base.__subclasses__()] for base in (Command, Event))
    return EventLog[command_type, event_type]  # type: ignore[valid-type]
