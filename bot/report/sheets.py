"""A puzzle as sheets to print: one with the grid and its words, and one with the answer key."""

import io
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path

from PIL import ExifTags, Image, ImageDraw

from bot.board.grid import Cell
from bot.errors import PuzzleError, UsageError
from bot.games.puzzles.generator import Puzzle
from bot.report.fonts import system_font
from bot.report.outputs import MAKER, is_own_file
from bot.report.puzzles import Paper
from bot.storage import write_atomically
from bot.text import excerpt

_DPI = 200
_PAGES_PX = {Paper.A4: (1654, 2339), Paper.LETTER: (1700, 2200)}
_MARGIN_PX = 130
_TITLE_PX, _INSTRUCTIONS_PX, _GRID_TOP_PX = 260, 350, 420
_LARGEST_PITCH_PX = 240
_LIST_GAP_PX = 70
_LIST_SIZES_PX = range(44, 5, -2)
_MOST_LIST_SHARE = 0.36  # Of the height that it shares with the grid.
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}
_MARKERS = ((255, 190, 70), (120, 200, 255), (140, 220, 130), (255, 150, 190), (195, 165, 255))
_NO_SUCH_LETTER = "\U0010ffff"


def check_sheet_name(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise UsageError(f"Can't tell a format from the name {path}. End it in {', '.join(_FORMATS)}.")


@dataclass(frozen=True, slots=True)
class Sheet:
    """What is printed round the grid."""

    title: str
    instructions: str
    entries: Sequence[str]
    paper: Paper = Paper.A4


def save_sheets(puzzle: Puzzle, sheet: Sheet, path: Path, with_key: bool) -> list[Path]:
    """The key is a PDF's second page, or else a second picture. Returns the files written."""
    faces = (tile.face for tile in puzzle.board.tiles)
    _check_font("".join((sheet.title, sheet.instructions, *sheet.entries, *faces)))
    page = _Page(puzzle, sheet).draw(is_key=False)
    keys = [_Page(puzzle, sheet).draw(is_key=True)] if with_key and puzzle.words else []
    kind = _FORMATS[path.suffix.lower()]
    if kind == "PDF":
        files = {
            path: _encoded(page, kind, save_all=True, append_images=keys, title=sheet.title, creator=MAKER)
        }
    else:
        mark = Image.Exif()
        mark[ExifTags.Base.Software] = MAKER
        pages = {path: page} | {_key_file(path): key for key in keys}
        files = {file: _encoded(picture, kind, exif=mark) for file, picture in pages.items()}
    for file, content in files.items():
        write_atomically(file, content)
    return list(files)


def mark_words(page: Image.Image, words: Sequence[Sequence[tuple[float, float]]], pitch: float) -> None:
    """A band along each word's points, and a ring round the first."""
    for points, colour in zip(words, cycle(_MARKERS)):
        band = Image.new("L", page.size)
        pen = ImageDraw.Draw(band)
        pen.line(points, 150, round(0.56 * pitch))
        for point in points:
            pen.circle(point, 0.28 * pitch, 150)
        box = band.getbbox()
        page.paste(colour, box, band.crop(box))
    for points in words:
        ImageDraw.Draw(page).circle(points[0], 0.4 * pitch, None, "black", max(1, round(pitch / 30)))


def _encoded(page: Image.Image, kind: str, **options: object) -> bytes:
    content = io.BytesIO()
    page.save(content, kind, dpi=(_DPI, _DPI), quality=92, **options)
    return content.getvalue()


def _key_file(sheet: Path) -> Path:
    """NAME-key, or the next name that is free. Only the key of the sheet being replaced goes with it."""
    names = (sheet.with_stem(f"{sheet.stem}-key{f'-{n}' * (n > 1)}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name) or (sheet.exists() and is_own_file(name)))


def _check_font(text: str) -> None:
    font = system_font(24)
    blank = bytes(font.getmask(_NO_SUCH_LETTER))
    if missing := sorted(sign for sign in set(text) - {" "} if bytes(font.getmask(sign)) == blank):
        raise PuzzleError(
            f"The font at hand can't draw {excerpt(''.join(missing))}. Print the puzzle as text, or "
            "for Latin, Greek and Cyrillic letters install the font DejaVu Sans."
        )


class _Page:
    def __init__(self, puzzle: Puzzle, sheet: Sheet) -> None:
        self._puzzle, self._sheet, board = puzzle, sheet, puzzle.board
        self._page = Image.new("RGB", _PAGES_PX[sheet.paper], "white")
        self._pen = ImageDraw.Draw(self._page, "RGBA")
        self._width = self._page.width - 2 * _MARGIN_PX
        height = self._page.height - _MARGIN_PX - _GRID_TOP_PX - _LIST_GAP_PX
        self._list_px, self._columns, self._lines = self._list_shape(_MOST_LIST_SHARE * height)
        height -= round(1.5 * self._list_px * self._lines)
        self._pitch = min(self._width / board.cols, height / board.rows, _LARGEST_PITCH_PX)
        self._left = (self._page.width - self._pitch * board.cols) / 2

    def draw(self, is_key: bool) -> Image.Image:
        self._centred(self._sheet.title + ": answers" * is_key, _TITLE_PX, 72)
        self._centred(self._sheet.instructions, _INSTRUCTIONS_PX, 34)
        if is_key:
            mark_words(
                self._page, [[*map(self._centre, word.path)] for word in self._puzzle.words], self._pitch
            )
        else:
            self._name_line()
        self._draw_grid()
        self._list()
        return self._page

    def _centred(self, text: str, y: int, largest_px: int) -> None:
        fitting_px = int(largest_px * self._width / max(1, system_font(largest_px).getlength(text)))
        font = system_font(max(min(largest_px, fitting_px), 1))
        self._pen.text((self._page.width / 2, y), text, "black", font, "mm")

    def _name_line(self) -> None:
        font, y = system_font(34), _MARGIN_PX + 30
        self._pen.text((_MARGIN_PX, y), "Name:", "black", font, "ls")
        self._pen.line((_MARGIN_PX + font.getlength("Name: "), y, self._page.width / 2, y), "black", 2)

    def _centre(self, cell: Cell) -> tuple[float, float]:
        row, col = self._puzzle.board.position(cell)
        return self._left + (col + 0.5) * self._pitch, _GRID_TOP_PX + (row + 0.5) * self._pitch

    def _draw_grid(self) -> None:
        font, half = system_font(round(0.55 * self._pitch)), self._pitch / 2
        for cell, tile in enumerate(self._puzzle.board.tiles):
            x, y = self._centre(cell)
            if tile.face:
                self._pen.rectangle((x - half, y - half, x + half, y + half), None, (170, 170, 170))
                self._pen.text((x, y), tile.face, "black", font, "mm")

    def _list_shape(self, height: float) -> tuple[int, int, int]:
        """The largest type that fits, with its columns and lines."""
        entries = self._sheet.entries
        for size_px in _LIST_SIZES_PX:
            widest = max(map(system_font(size_px).getlength, entries), default=0)
            columns = max(1, int(self._width // (widest + 2 * size_px)))
            lines = math.ceil(len(entries) / columns)
            if lines * 1.5 * size_px <= height and widest <= self._width:
                break
        return size_px, math.ceil(len(entries) / max(lines, 1)), lines

    def _list(self) -> None:
        top = _GRID_TOP_PX + self._pitch * self._puzzle.board.rows + _LIST_GAP_PX
        font = system_font(self._list_px)
        for index, entry in enumerate(self._sheet.entries):
            column, line = divmod(index, self._lines)
            place = (_MARGIN_PX + column * self._width / self._columns, top + line * 1.5 * self._list_px)
            self._pen.text(place, entry, "black", font)
