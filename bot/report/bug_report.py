"""Packs a recorded round, the reasons for its decisions and the installed versions into one ZIP file."""

import io
import platform
import re
import zipfile
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from typing import NamedTuple

from bot.errors import RecordingError
from bot.play.storage.event_log import FILE_NAME as EVENT_LOG_NAME
from bot.play.storage.event_replay import replay_event_log
from bot.play.storage.recording import INDEX_NAME, Recording
from bot.report.decision_log import log_decisions
from bot.report.outputs import BUG_REPORT_MARK
from bot.text import counted

_ROUND_DIRECTORY = "round"


class BugReport(NamedTuple):
    """`contents` has a description for each part of `archive`."""

    archive: bytes
    contents: dict[str, str]


def build_bug_report(recording: Recording) -> BugReport:
    """Only the files that the recording's index names are included, and no links."""
    index, directory = recording.index, recording.folder
    frame_names = sorted({plan.file for plan in index.plans} | {frame.file for frame in index.frames})
    has_event_log = (directory / EVENT_LOG_NAME).exists()
    contents = {
        "versions.txt": "The versions of wordswipe, Python, the system and the libraries",
        f"{_ROUND_DIRECTORY}/{INDEX_NAME}": "The board, the rules, the planned words and the gestures",
        f"{_ROUND_DIRECTORY}/frames/": _describe_frames(recording, len(frame_names)),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = BUG_REPORT_MARK
        archive.writestr("versions.txt", _list_versions())
        for name in (INDEX_NAME, *frame_names, *[EVENT_LOG_NAME] * has_event_log):
            archive.writestr(f"{_ROUND_DIRECTORY}/{name}", _read_member(directory, name))
        if has_event_log:
            archive.writestr("decisions.log", _replay_decisions(directory))
            contents[f"{_ROUND_DIRECTORY}/{EVENT_LOG_NAME}"] = "Each command and event, and the text read"
            contents["decisions.log"] = "The reason for each decision"
    return BugReport(buffer.getvalue(), contents)


def _describe_frames(recording: Recording, frame_count: int) -> str:
    images = counted(frame_count, "image")
    if recording.index.is_redacted:
        return f"{images} of the board and the game's text, with the rest blanked"
    return f"{images} of the WHOLE screen, which may show notifications: an older release recorded them"


def _read_member(directory: Path, name: str) -> bytes:
    file = directory / name
    if not file.resolve().is_relative_to(directory.resolve()):
        raise RecordingError(f"{file} is a link to a file outside the recording, so no report was written.")
    try:
        return file.read_bytes()
    except OSError as error:
        raise RecordingError(f"Cannot read {file}: {error.strerror}.") from error


def _replay_decisions(directory: Path) -> str:
    """The round's directory is left out of the lines, since its path may name the user."""
    lines: list[str] = []
    with log_decisions(lines.append):
        differences = replay_event_log(directory, lines.append)
    return "".join(f"{line.replace(str(directory), _ROUND_DIRECTORY)}\n" for line in lines + differences)


def _list_versions() -> str:
    lines = [f"wordswipe {version('wordswipe')}", f"Python {platform.python_version()}", platform.platform()]
    for name in sorted({re.split(r"[^\w.-]", requirement)[0] for requirement in requires("wordswipe") or ()}):
        try:
            lines.append(f"{name} {version(name)}")
        except PackageNotFoundError:
            continue  # It belongs to an extra or to another system.
    return "\n".join(lines) + "\n"
