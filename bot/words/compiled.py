"""Word lists compiled into files that open at once, and the cache that keeps such files.

A file is a CRC-32 and then a MessagePack `Compiled`. Each page in it is deflated by itself: its
words, one to a line, then a zero byte, then a percent for each word or for none.
"""

import hashlib
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.errors import StorageError
from bot.storage import write_atomically
from bot.words.trie import Page, Pages, WordList

FORMAT = 1
"""Raise it when the layout changes, or the way a list is read or folded: caches are then rebuilt."""

_PAGE_WORDS = 1024
_CRC_BYTES = 4
_MOST_CACHED_FILES = 40


class Compiled(msgspec.Struct, frozen=True):
    """In the cache, `stamp` identifies what the list was made from, and `notices` are what reading it said.

    A list of ratings has the `rated_size` of the whole list that it goes with.
    """

    format: int
    size: int
    heads: list[str]
    pages: list[bytes]
    stamp: str = ""
    notices: list[str] = []
    rated_size: int = 0

    def word_list(self) -> WordList:
        return WordList(pages=Pages(self.heads, self._unpack, self.size))

    def to_bytes(self) -> bytes:
        content = msgspec.msgpack.encode(self)
        return zlib.crc32(content).to_bytes(_CRC_BYTES) + content

    def _unpack(self, number: int) -> Page:
        words, _, percents = zlib.decompress(self.pages[number]).partition(b"\0")
        return Page(words.decode().split("\n"), percents)


def compile_words(words: Sequence[str], percents: bytes = b"", effort: int = 1) -> Compiled:
    """`words` are sorted, each once. `effort` is zlib's level."""
    spans = [slice(start, start + _PAGE_WORDS) for start in range(0, len(words), _PAGE_WORDS)]
    pages = [
        zlib.compress("\n".join(words[span]).encode() + b"\0" + percents[span], effort) for span in spans
    ]
    return Compiled(FORMAT, len(words), list(words[::_PAGE_WORDS]), pages)


def read_compiled(file: Path) -> Compiled | None:
    """None if the file is missing, damaged or in another format."""
    with suppress(OSError, msgspec.DecodeError):
        data = memoryview(file.read_bytes())
        if zlib.crc32(data[_CRC_BYTES:]) == int.from_bytes(data[:_CRC_BYTES]):
            compiled = msgspec.msgpack.decode(data[_CRC_BYTES:], type=Compiled)
            return compiled if compiled.format == FORMAT else None
    return None


def cache_folder() -> Path:
    if chosen := os.environ.get("WORDSWIPE_CACHE"):
        return Path(chosen)
    if home := os.environ.get("WORDSWIPE_HOME"):
        return Path(home) / "cache"
    import platformdirs  # Slow to import, and most commands never get here.

    return platformdirs.user_cache_path("wordswipe", appauthor=False)


class CacheSlot:
    """The cache's place for one list. `key` names the list, and `sources` are its files."""

    def __init__(self, key: str, sources: Sequence[Path]) -> None:
        self._file = cache_folder() / f"{hashlib.sha256(os.fsencode(key)).hexdigest()[:20]}.words"
        self._stamp = " ".join(map(get_file_stamp, sources))

    def load(self) -> Compiled | None:
        """None if nothing is kept, or a source has changed since."""
        compiled = read_compiled(self._file)
        return compiled if compiled and compiled.stamp == self._stamp else None

    def keep(self, compiled: Compiled, notices: Sequence[str], notify: Callable[[str], None]) -> None:
        storable = [notice.encode(errors="replace").decode() for notice in notices]
        stamped = msgspec.structs.replace(compiled, stamp=self._stamp, notices=storable)
        try:
            write_atomically(self._file, stamped.to_bytes())
        except StorageError:
            notify(
                f"Can't write in {self._file.parent}, so this list will be compiled on every run. "
                "Set WORDSWIPE_CACHE to a writable folder."
            )
        with suppress(OSError):
            files = self._file.parent.glob(f"{'[0-9a-f]' * 20}.words")
            for old in sorted(files, key=os.path.getmtime)[:-_MOST_CACHED_FILES]:
                old.unlink()


def get_file_stamp(file: Path) -> str:
    """Return a string that changes whenever `file` does."""
    try:
        status = file.stat()
    except OSError:
        return "missing"
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
