"""Reads the TOML that people write by hand: profiles and settings."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bot.errors import NewerFormatError, WordswipeError
from bot.text import decode_text, excerpt, without_fence
from bot.versioned import refuse_newer

MAX_BYTES = 8_000_000

Table = dict[str, Any]

# These would move a terminal's cursor, change its colours or reverse its text.
CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def read_toml_text(file: Path, kind: str, fault: type[WordswipeError]) -> str:
    """`kind` names such a file in the `fault` that is raised, as in "profile"."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise fault(f"Can't read the {kind} {file}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise fault(f"{file} is too large for a {kind}: the limit is {MAX_BYTES // 10**6} MB.")
    return without_fence(decode_text(data))


def parse_toml(source: str, file: Path, kind: str, fault: type[WordswipeError], version: int) -> Table:
    """The table, with a space for each control character. Its `format` must not be above `version`."""
    source = source.replace("\u00a0", " ")  # Text from a web page has no-break spaces.
    try:
        table: Table = _without_controls(tomllib.loads(source))
        refuse_newer(table, version, f"The {kind} {file}")
    except (ValueError, RecursionError) as error:
        raise fault(f"The {kind} {file} is not valid TOML{_explain(str(error), source)}") from error
    except NewerFormatError as error:
        raise fault(str(error)) from error
    return table


def _without_controls(value: Any) -> Any:
    if isinstance(value, dict):
        return {_without_controls(key): _without_controls(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_controls(item) for item in value]
    return CONTROL_CHARACTERS.sub(" ", value) if isinstance(value, str) else value


def _explain(message: str, source: str) -> str:
    lines = source.split("\n")
    place = re.search(r"at line (\d+)", message)
    if not (place or "end of document" in message):
        return ": it is nested too deeply, or holds too long a number. Correct it."
    number = int(place[1]) if place else len(source.rstrip().split("\n"))
    line = lines[number - 1].strip()
    if message.startswith("Cannot"):
        remedy = "That is set twice. Keep one."
    elif re.search("[“”‘’„]", line):
        remedy = 'Use straight quotes, as in "text".'
    elif "\\" in line:
        remedy = r"Put a path with backslashes in single quotes, as in 'C:\lists\words.txt'."
    elif line.startswith("["):
        remedy = "A table's heading is written as [name], on a line of its own."
    else:
        remedy = 'Write name = "text", name = 3, name = true or name = ["a", "b"], and close every bracket.'
    return f" at line {number}, {excerpt(line, 60)}. {remedy}"
