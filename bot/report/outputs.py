"""Where results go. No command writes over a file that it reads, or over one that wordswipe did not make."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bot.errors import UsageError
from bot.storage import check_writable, user_folder

MAKER = "wordswipe"
"""Every file that a command writes for the user names its maker, in its format's own field."""

_END_BYTES = 2048  # Each format has the field this close to one end of the file.
BUG_REPORT_MARK = b"wordswipe bug report"
_MARKS = (
    rb"PK.*" + BUG_REPORT_MARK + rb"\Z",  # The archive's comment.
    rb'<!DOCTYPE html>.*<meta name="generator" content="wordswipe">',
    rb'<\?xml[^>]*>\s*<testsuites[^>]* name="wordswipe"',
    rb"(\x89PNG|\xff\xd8|RIFF).*\0wordswipe( answer key)?\0",  # Software, in EXIF.
    rb"GIF89a.*!\xfe\twordswipe\0",  # A comment.
    rb"%PDF.*/Creator \(\xfe\xff" + MAKER.encode("utf-16-be") + rb"\)",
)


@dataclass(frozen=True, slots=True)
class RunFiles:
    """The files that a run of rounds was asked to write. It is false if there are none."""

    html: Path | None = None
    junit: Path | None = None
    record: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.html or self.junit or self.record)

    def check(self, inputs: Iterable[str | Path | None], rounds: int | None = 1) -> None:
        """Fail before play, not after it."""
        refuse_overwriting({"--html": self.html, "--junit": self.junit, "--record": self.record}, inputs)
        if self.record:
            check_writable(self.record, as_folder=True)
        for file in filter(None, (self.html, self.junit)):
            check_writable(file)
        if self.html and rounds != 1:
            pattern = re.compile(rf"{re.escape(self.html.stem)}-([1-9]\d*){re.escape(self.html.suffix)}")
            for file in self.html.parent.glob("*-*"):
                number = int(found[1]) if (found := pattern.fullmatch(file.name)) else 0
                if 1 < number <= (rounds or number):
                    refuse_overwriting({f"Round {number}'s page of --html": file}, ())

    def page(self, number: int) -> Path | None:
        if self.html and number > 1:
            return self.html.with_name(f"{self.html.stem}-{number}{self.html.suffix}")
        return self.html

    def last_frame(self, number: int) -> Path:
        """A name not yet taken, beside the first report that there is."""
        reports = [file for file in (self.junit, self.html) if file and not is_stream(file)]
        start = reports[0].with_suffix("") if reports else (self.record or user_folder()) / "failed"
        names = (Path(f"{start}-round-{number}{f'-{n}' * (n > 1)}.png") for n in count(1))
        return next(name for name in names if not os.path.lexists(name))


def refuse_overwriting(outputs: Mapping[str, Path | None], inputs: Iterable[str | Path | None]) -> None:
    """`outputs` are by option. `inputs` are arguments as given: those that name no file are passed over."""
    read = [(name, found) for name in inputs if name and (found := _regular_file(name))]
    written: dict[str, str] = {}
    for option, output in outputs.items():
        if output is None:
            continue
        if (other := written.setdefault(os.path.realpath(output), option)) != option:
            raise UsageError(f"{other} and {option} both name {output}. Give each a file of its own.")
        existing = _regular_file(output)
        for name, found in read:
            if existing and os.path.samestat(existing, found):
                raise UsageError(
                    f"{option} would overwrite {output if name == '-' else name}, which is being read. "
                    "Name another file."
                )
        if existing and existing.st_size and not is_own_file(output):
            raise UsageError(
                f"{option} would overwrite {output}, which is not marked as made by wordswipe. "
                "Name another file, or delete that one."
            )


def is_own_file(path: Path) -> bool:
    """Whether a command of ours wrote it, so that another may replace it."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_END_BYTES)
            file.seek(max(len(head), file.seek(0, os.SEEK_END) - _END_BYTES))
            ends = head + file.read(_END_BYTES)
    except OSError:
        return False
    return any(re.match(mark, ends, re.DOTALL) for mark in _MARKS)


def is_stream(file: Path) -> bool:
    """Whether it is a pipe or a device, which can't be rewritten."""
    return file.exists() and not file.is_file()


def _regular_file(name: str | Path) -> os.stat_result | None:
    """For `-`, the file that standard input was redirected from."""
    with suppress(OSError, ValueError):
        found = os.fstat(sys.stdin.fileno()) if name == "-" and sys.stdin else Path(name).stat()
        return found if stat.S_ISREG(found.st_mode) else None
    return None
