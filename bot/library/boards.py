"""The rules for the `board` and `picture` arguments."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from bot.answers.sources import KNOWN_FILE_NAME, Source, parse_text_sources, read_source_file
from bot.board.grid import Board
from bot.board.json_format import board_from_json
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from bot.library.arguments import File, parse_path

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

type Picture = File | bytes | IO[bytes] | Image | NDArray[Any]
type WrittenBoard = Board | File | Sequence[Sequence[str]]

PICTURE_TYPES = "a picture's path or bytes, an open file, a PIL image or an RGB array"
WRITTEN_TYPES = "typed letters, rows of letters, a Board, a text or JSON file's path"


def is_picture(value: object) -> bool:
    is_encoded = isinstance(value, str | PathLike | bytes | bytearray | memoryview) or hasattr(value, "read")
    return is_encoded or hasattr(type(value), "__array_interface__")  # PIL's images and numpy's arrays.


def parse_written_boards(
    value: object, catalogue: Catalogue, choices: Choices, has_mission: bool = False
) -> Iterator[Source] | None:
    """Return the boards that `value` holds as letters, or None if it may be a picture."""
    if isinstance(value, Board):
        return iter([Source(value)])
    if (rows := _get_rows(value)) is not None:
        board = board_from_json(rows, choices.language, hints=choices.get_shape_hints(catalogue))
        return iter([Source(board)])

    def parse_text(text: str) -> list[Source]:
        return parse_text_sources(text, catalogue, choices, lambda message: None, has_mission)

    if isinstance(value, str) and not _is_file_name(value):
        return iter(parse_text(value))
    if isinstance(value, str | PathLike):
        file = Path(parse_path("board", value))
        # A pipe can be read only once, so it is left to the picture loader.
        if file.is_file() or not file.exists():
            sources = read_source_file(
                str(file.absolute()), choices.language, parse_text, lambda message: None
            )
            return iter(sources) if isinstance(sources, list) else None
    return None


def _get_rows(value: Any) -> list[Any] | None:
    if getattr(getattr(value, "dtype", None), "kind", None) in ("U", "O"):  # An array of letters.
        value = value.tolist()
    if not isinstance(value, list | tuple):
        return None
    return [list(row) if isinstance(row, tuple) else row for row in value]


def _is_file_name(text: str) -> bool:
    """A file that happens to be called `cats` does not change what typed letters mean."""
    with suppress(OSError, ValueError):
        return bool(KNOWN_FILE_NAME.fullmatch(text)) or (not text.isalpha() and Path(text).is_file())
    return False
