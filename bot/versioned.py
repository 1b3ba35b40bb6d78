"""Opens what wordswipe has stored, each format of which has a version."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from bot.errors import DamagedError, NewerFormatError, StorageError
from bot.storage import locked, write_atomically
from bot.text import decode_text


def refuse_newer(table: Mapping[str, Any], version: int, name: object) -> None:
    if isinstance(stated := table.get("format"), int) and stated > version:
        raise NewerFormatError(
            f"{name} has format {stated}, from a newer wordswipe, and was left alone. Upgrade wordswipe."
        )


def parse_json[Stored](
    content: bytes, kind: type[Stored], version: int, name: object, str_keys: bool = False
) -> Stored:
    """Raises `NewerFormatError` past `version`, and `DamagedError` for anything else that is no `kind`."""
    try:
        table = msgspec.json.decode(decode_text(content), type=dict)
        refuse_newer(table, version, name)
        return msgspec.convert(table, kind, str_keys=str_keys)
    except msgspec.ValidationError as error:
        raise DamagedError(f"{name} is damaged ({error}).") from error
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise DamagedError(f"{name} is damaged (it is not JSON).") from error


class JsonFile[Stored]:
    """A file that wordswipe keeps between runs. Each change re-reads it under a lock, so none is lost."""

    def __init__(
        self,
        path: Path,
        kind: type[Stored],
        version: int,
        notify: Callable[[str], None],
        is_private: bool = False,
    ) -> None:
        self.path, self._kind, self._version, self._notify = path, kind, version, notify
        self._is_private = is_private

    def load(self) -> Stored:
        """A damaged file is set aside, and counts as empty."""
        with suppress(DamagedError):
            return self._read()
        with locked(self.path):
            return self._read_or_set_aside()

    @contextmanager
    def changing(self) -> Iterator[Stored]:
        with locked(self.path):
            yield (content := self._read_or_set_aside())
            write_atomically(
                self.path, msgspec.json.format(msgspec.json.encode(content)) + b"\n", self._is_private
            )

    def _read_or_set_aside(self) -> Stored:
        try:
            return self._read()
        except DamagedError as error:
            names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
            kept = self.path.rename(next(name for name in names if not name.exists()))
            self._notify(f"{error} It was set aside as {kept.name}.")
            return self._kind()

    def _read(self) -> Stored:
        try:
            return parse_json(self.path.read_bytes(), self._kind, self._version, self.path)
        except FileNotFoundError:
            return self._kind()
        except OSError as error:
            raise StorageError(f"Can't read {self.path}: {error.strerror}.") from error
