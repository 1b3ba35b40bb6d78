"""Where the user's files live, and how files are written without ever being left half done."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from bot.errors import StorageError

LOCK_TIMEOUT_S = 10
_STALE_DRAFT_S = 600  # No write that is still going on takes this long.


def user_folder() -> Path:
    """The folder of the user's profiles and of what play has learned. It may not exist yet."""
    if chosen := os.environ.get("WORDSWIPE_HOME"):
        return Path(chosen)
    import platformdirs  # Slow to import, and most commands never get here.

    return platformdirs.user_data_path("wordswipe", appauthor=False)


def write_atomically(path: Path, content: bytes, is_private: bool = False) -> None:
    """Replace `path` in one step, creating its folder: readers see the old file or the new one.

    With `is_private`, only its owner may read it.
    """
    with _explaining_failure(path):
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        with _draft_in(target.parent) as draft:
            draft.touch(0o600 if is_private else 0o666, exist_ok=False)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)


def check_writable(path: Path, as_folder: bool = False) -> None:
    """Fail now if `path` could not be written later. Its folder is created."""
    with _explaining_failure(path):
        target = Path(os.path.realpath(path))
        if as_folder or path.is_file() or not path.exists():
            with _draft_in(target if as_folder else target.parent) as draft:
                draft.write_bytes(b"\n")
            with suppress(FileNotFoundError):
                target.stat()  # Fails on a name that is too long, or a loop of links.
        elif not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    _delete_stale_drafts(folder)
    draft = folder / f".wordswipe-{os.urandom(6).hex()}.tmp"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@cache  # Once for each folder, since a recording writes thousands of files to one.
def _delete_stale_drafts(folder: Path) -> None:
    """A process that is killed while it writes leaves its draft behind."""
    for draft in folder.glob(f".wordswipe-{'[0-9a-f]' * 12}.tmp"):
        with suppress(OSError):
            if time.time() - draft.lstat().st_mtime > _STALE_DRAFT_S:
                draft.unlink()


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError) as error:
        raise StorageError(
            f"Can't write {path}: a file stands where a folder should. Choose another place."
        ) from error
    except OSError as error:
        raise StorageError(f"Can't write {path}: {error.strerror}. Choose another place.") from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other wordswipe processes from changing `path` meanwhile."""
    import filelock

    lock = filelock.FileLock(f"{path}.lock", timeout=LOCK_TIMEOUT_S)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout as error:
        raise StorageError(f"Another wordswipe is holding {path}. Stop it, or try again.") from error
    except OSError as error:
        raise StorageError(
            f"Can't write in {path.parent}: {error.strerror}. Set WORDSWIPE_HOME to a writable folder."
        ) from error
    try:
        yield
    finally:
        lock.release()
