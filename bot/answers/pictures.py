"""Boards from a picture, with the user's corrections, and a warning of what is in doubt.

OpenCV loads only once a picture is read, so a typed board doesn't wait for it.
"""

import io
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from bot.answers.picking import Asked, pick_boards
from bot.board.grid import Cell
from bot.board.places import corrected_tiles
from bot.board.tile import Tile
from bot.board.typed import format_tile
from bot.errors import PictureError
from bot.games.catalogue import Catalogue
from bot.text import Notify, counted
from bot.words.languages import language_code

if TYPE_CHECKING:
    from bot.vision.reader import Reader
    from bot.vision.reading import Reading

_DOUBTS_NAMED = 8


def make_reader(catalogue: Catalogue, game: str | None, language: str | None, notify: Notify) -> Reader:
    """A reader for the `--game` and `--language` given, if any."""
    profile = catalogue.get(game) if game else None
    code = language_code(language) if language else None
    from bot.vision.reader import Reader

    return Reader(catalogue, profile, code, notify)


def picture_source(name: str) -> Path | bytes:
    """The file that an argument names, or for `-`, what standard input holds."""
    from bot.vision.pictures import read_piped

    if name != "-":
        return Path(name)
    if not (content := read_piped(sys.stdin.buffer) if sys.stdin and not sys.stdin.isatty() else b""):
        raise PictureError("Nothing is piped to standard input. Pipe a picture in, or name its file.")
    return content


def copied_picture() -> Path | bytes:
    """The picture on the clipboard, or the file that was copied there."""
    from PIL import ImageGrab

    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError as error:
        raise PictureError("To read the clipboard, install xclip, or under Wayland wl-clipboard.") from error
    except OSError as error:
        raise PictureError(f"The clipboard can't be read: {error}") from error
    if not copied:
        raise PictureError("The clipboard holds no picture. Copy a screenshot first.")
    if isinstance(copied, list):
        return Path(copied[0])
    copied.save(content := io.BytesIO(), "PNG", compress_level=1)
    return content.getvalue()


def read_picture(
    source: Path | bytes, reader: Reader, asked: Asked, notify: Notify
) -> Iterator[tuple[str, Reading]]:
    """Each board in a file or its content, after the words that tell it from any others."""
    from bot.vision.pages import read_pages
    from bot.vision.pictures import load_pages

    name = str(source) if isinstance(source, Path) else ""
    readings = read_pages(load_pages(source), reader, notify)
    first = list(islice(readings, 2))
    for label, reading in pick_boards(chain(first, readings), asked, name or "the picture", notify):
        is_paged = max(reading.page, first[-1].page) > 1
        full_label = f"{label}, page {reading.page}" if label and is_paged else label
        where = ", ".join(filter(None, (name, full_label)))
        yield full_label, review_reading(reading, asked, notify, f" in {where}" * bool(where))


def review_reading(reading: Reading, asked: Asked, notify: Notify, where: str = "") -> Reading:
    """The reading with the user's corrections. What is still in doubt is warned of."""
    reading = correct_reading(reading, corrected_tiles(reading.board, asked.fixes or ()))
    if reading.may_continue:
        notify(f"Warning: something covers an edge of the board{where}, and the grid may go on under it.")
    if reading.unsure:
        notify(_doubt(reading, where))
    return reading


def correct_reading(reading: Reading, tiles: Mapping[Cell, Tile]) -> Reading:
    """Return `reading` with the user's `tiles`, which count as certain."""
    return replace(
        reading,
        board=reading.board.with_tiles(tiles),
        confidence=tuple(1.0 if cell in tiles else value for cell, value in enumerate(reading.confidence)),
        unsure=reading.unsure.difference(tiles),
        replaced_tiles={cell: reading.board.tiles[cell] for cell in tiles},
    )


def annotate_reading(reading: Reading | None, path: Path | None) -> None:
    if path and reading and reading.picture is not None:
        from bot.report.annotate import save_annotated

        save_annotated(reading.picture, reading, path)


def _doubt(reading: Reading, where: str) -> str:
    board = reading.board
    tiles = [
        "{},{}={}".format(*board.position(cell), format_tile(board.tiles[cell]))
        for cell in sorted(reading.unsure)
    ]
    named = " ".join(tiles[:_DOUBTS_NAMED]) + (" …" if len(tiles) > _DOUBTS_NAMED else "")
    return (
        f"Warning: unsure of {counted(len(tiles), 'tile')}{where}: {named}. "
        "Correct one with --fix ROW,COL=TILE, counting from 0."
    )
