"""Remembers where `play --record` last wrote, so that `wordswipe report` can find the round."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from bot.errors import RecordingError
from bot.play.storage.recording import INDEX_NAME
from bot.storage import user_folder
from bot.versioned import JsonFile

FORMAT = 1
FILE_NAME = "recorded.json"


class _Stored(Struct):
    format: Literal[1] = 1
    directory: str | None = None


def store_record_directory(directory: Path, notify: Callable[[str], None]) -> None:
    with _open_file(notify).changing() as stored:
        stored.directory = str(directory.resolve())


def find_last_round(directory: Path | None, notify: Callable[[str], None]) -> Path:
    """Return the newest recorded round in or at `directory`, which defaults to the last `--record` one."""
    if directory is None:
        if not (stored_directory := _open_file(notify).load().directory):
            raise RecordingError("No round has been recorded. Play one with `wordswipe play --record DIR`.")
        directory = Path(stored_directory)
    index_files = [*directory.glob(INDEX_NAME), *directory.glob(f"*/{INDEX_NAME}")]
    if not index_files:
        raise RecordingError(
            f"{directory} has no recorded round. Play one with `wordswipe play --record DIR`."
        )
    return max(index_files, key=lambda file: (file.stat().st_mtime, file)).parent


def _open_file(notify: Callable[[str], None]) -> JsonFile[_Stored]:
    return JsonFile(user_folder() / FILE_NAME, _Stored, FORMAT, notify)
