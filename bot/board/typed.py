"""Boards as people type them: `PERS LATG SINE TERS`, `perslatgsineters`, `P,E,R,S; L,A,T,G` and so on.

A tile is its face and then its marks, as in `E:DW=3`. Brackets make one tile of several letters.
A board that is no square grid begins with its layout, as in `wheel: TEACIV`.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import isqrt
from typing import NamedTuple

from bot.board.grid import Board, Cell
from bot.board.layout_header import split_layout_header
from bot.board.notation import (
    HOLE_SIGNS,
    LETTER,
    MAX_POINTS,
    MAX_TEXT_LENGTH,
    MAX_TILES,
    ROCK_SIGN,
    STAR_NOTICE,
    check_shape,
    parse_bonus,
    parse_face,
    too_large,
    with_dotted_i,
)
from bot.board.outlines import NO_HINTS, ShapeHints, insert_holes
from bot.board.pasted import second_readings, strip_decoration, with_blanks_as_holes
from bot.board.shape import Shape
from bot.board.tile import HOLE, ROCK, Tile
from bot.errors import BoardError
from bot.text import counted, excerpt

WALL_RIGHT = "WR"
WALL_BELOW = "WB"

_BRACKETED = r"\[[^\[\]\n]*+\]|\([^()\n]*+\)"
_MARK = r":\w\w|=[0-9]{1,100}"
_MARKED = re.compile(rf"({_BRACKETED}|[^:=]*)((?:{_MARK})*)")
_PACKED_TILE = re.compile(rf"(?:{_BRACKETED}|.)(?:{_MARK})*")
_PACKED_TILE_OR_QU = re.compile(rf"(?:{_BRACKETED}|(?i:qu)|.)(?:{_MARK})*")
_AFFIX = re.compile(rf"(?:{LETTER}+-|-{LETTER}+)(?:{_MARK})*")
# Nine or sixteen letters, one to a line, are far likelier a square than a column.
_SMALLEST_COLUMN_TO_FOLD = 9
_SMALLEST_GUESSED_SIDE = 3
_LONGEST_BARE_TILE = 4
_TILE_GAP = r"\s,;|"
_MAX_WRAPPED_WHEEL_TILES = 9  # No wheel game has more, so longer lines are not one wheel.


class _Typed(NamedTuple):
    tile: Tile
    walls: frozenset[str]


def parse_tile(text: str) -> Tile:
    """One tile: `E`, `Qu`, `U/M`, `SUB-`, `E:DW`, `E=3`, a wildcard `?`, a hole `.` or a rock `#`."""
    return _parse_typed(text.strip()).tile


def format_tile(tile: Tile) -> str:
    """The tile as `parse_tile` reads it."""
    face = tile.face or (ROCK_SIGN if tile.rock else ".")
    return (
        face + (f":{tile.bonus}" if tile.bonus else "") + ("" if tile.points is None else f"={tile.points}")
    )


def parse_board(
    text: str,
    language: str | None = None,
    notify: Callable[[str], None] = lambda message: None,
    hints: ShapeHints = NO_HINTS,
) -> Board:
    """The `language` matters only in Turkish, where the capital of i is İ. The text may name a shape."""
    if len(text) > MAX_TEXT_LENGTH:
        raise BoardError(f"The board is too large: the limit is {MAX_TEXT_LENGTH:,} characters as typed.")
    named_shape, text = split_layout_header(text)
    shape = named_shape or hints.shape
    rows, size = strip_decoration(text)
    rows = with_dotted_i(rows, language)
    try:
        if shape is Shape.WHEEL:
            board = _parse_wheel(rows, allows_grid=not (named_shape or hints.has_wheel_per_line))
        else:
            board = _parse_to_size(rows, size, notify) if size else _parse_any_size(rows)
    except BoardError:
        if outlined_rows := _fit_outline(rows, replace(hints, shape=shape)):
            board = _board_of(outlined_rows)
        elif shape is not Shape.WHEEL and (spaced := with_blanks_as_holes(text)):
            board = _parse_rows(with_dotted_i(spaced, language))
            notify("The letters keep their columns, and the blanks are taken as holes.")
        else:
            raise
    if "*" in rows:
        notify(STAR_NOTICE)
    return replace(board, shape=shape)


def are_rows_of_one_wheel(lines: Sequence[str]) -> bool:
    """Return whether `lines` can only be one wheel: a column, a square, or a few short equal rows."""
    try:
        lengths = [len(_split_wheel_tiles(line)) for line in lines]
    except BoardError:
        return False
    if len(set(lengths)) > 1:
        return False
    return lengths[0] in (1, len(lines)) or sum(lengths) <= _MAX_WRAPPED_WHEEL_TILES


def _split_wheel_tiles(text: str) -> list[str]:
    pieces = _split(_normalise(text), _TILE_GAP + "/")
    return [token for piece in pieces for token in _readings(piece)[0]]


def _parse_wheel(text: str, allows_grid: bool) -> Board:
    """Parse all tiles as one row. With `allows_grid`, they may be typed as the rows of any rectangle."""
    lines = text.splitlines()
    if len(lines) > 1 and not are_rows_of_one_wheel(lines):
        row_lengths = {len(_split_wheel_tiles(line)) for line in lines}
        if not allows_grid or len(row_lengths) > 1:
            raise BoardError(
                f"The wheel is ambiguous: {excerpt(lines[1].strip())} may be more tiles, another wheel or a "
                "listed word. Type each wheel on one line, and begin it with `wheel:`."
            )
    return _board_of([_split_wheel_tiles(text)])


def _fit_outline(text: str, hints: ShapeHints) -> list[list[str]] | None:
    """Return the rows of tokens with their holes, if exactly one reading of `text` fits an outline."""
    separator = _row_separator(text := _normalise(text))
    lines = _split(text, separator or _TILE_GAP)
    pieces_by_line = [pieces for line in lines if (pieces := _split(line, _TILE_GAP))]
    readings = [
        [[token for piece in pieces for token in pattern.findall(piece)] for pieces in pieces_by_line]
        for pattern in (_PACKED_TILE, _PACKED_TILE_OR_QU)
    ]
    if all(len(pieces) > 1 for pieces in pieces_by_line):
        readings.append(pieces_by_line)  # Spaced rows, whose tiles may have several letters.
    fits = [rows for groups in readings if (rows := insert_holes(groups, hints, hole="."))]
    is_unique = bool(fits) and all(rows == fits[0] for rows in fits)
    return fits[0] if is_unique else None


def _parse_to_size(text: str, size: tuple[int, int], notify: Callable[[str], None]) -> Board:
    """The header shapes tiles that were typed with no rows, or one to a line. Other rows must match it."""
    rows, cols = size
    header, pieces = f"The header says {counted(rows, 'row')} of {cols}", _split(text, _TILE_GAP)
    if len(pieces) == 1 and _row_separator(text) is None:
        readings = _readings(pieces[0])
    elif _row_separator(text) is None or len(text.splitlines()) == len(pieces):
        readings = [pieces] if len(pieces) == rows * cols or all(map(_is_one_tile, pieces)) else []
    else:
        readings = []
    for tokens in readings:
        if len(tokens) == rows * cols > 0:
            return _board_of([tokens[start : start + cols] for start in range(0, len(tokens), cols)])
    if readings:
        found = f"{counted(len(readings[-1]), 'tile')} in all"
    else:
        board = _parse_any_size(text)
        found = f"{counted(board.rows, 'row')} of {board.cols}"
        if (board.rows, board.cols) == (cols, rows) != size:
            notify(f"{header}, but the board has {found}. The rows are taken as typed.")
        if (board.rows, board.cols) in (size, (cols, rows)):
            return board
    raise BoardError(f"{header}, but the board has {found}. Correct one of them.")


def _parse_any_size(text: str) -> Board:
    try:
        return _parse_rows(text)
    except BoardError:
        for reading in second_readings(text):
            with suppress(BoardError):
                board = _parse_rows(reading)
                if board.rows == board.cols >= _SMALLEST_GUESSED_SIDE:
                    return board
        raise


def _parse_rows(text: str) -> Board:
    return _board_of(_tokens_by_row(_normalise(text)))


def _board_of(tokens: list[list[str]]) -> Board:
    if sum(map(len, tokens)) > MAX_TILES:
        raise too_large()
    rows = [[_parse_typed(token) for token in row] for row in tokens]
    check_shape([len(row) for row in rows])
    typed = [item for row in rows for item in row]
    board = Board(len(rows), len(rows[0]), tuple(item.tile for item in typed))
    if not any(tile.face for tile in board.tiles):
        raise BoardError("The board has no letters. Give its rows, as in: PERS LATG SINE TERS")
    walls = (_wall(board, cell, side) for cell, item in enumerate(typed) for side in item.walls)
    return replace(board, walls=frozenset(filter(None, walls)))


def _parse_typed(token: str) -> _Typed:
    parts = _MARKED.fullmatch(token)
    if not parts:
        raise BoardError(
            f"{excerpt(token)} is not a tile. A bonus is typed as in E:DW, and a value as in E=3."
        )
    face = parts[1][1:-1].strip() if re.fullmatch(_BRACKETED, parts[1]) else parts[1]
    tile = ROCK if face == ROCK_SIGN else HOLE if face in ("", *HOLE_SIGNS) else Tile(parse_face(face))
    walls = set()
    for mark in re.findall(_MARK, parts[2].upper()):
        if mark[1:] in (WALL_RIGHT, WALL_BELOW):
            walls.add(mark[1:])
        elif mark[0] == ":" and tile.face and tile.bonus is None:
            tile = replace(tile, bonus=parse_bonus(mark[1:]))
        elif mark[0] == "=" and tile.face and tile.points is None and int(mark[1:]) <= MAX_POINTS:
            tile = replace(tile, points=int(mark[1:]))
        else:
            raise BoardError(
                f"{excerpt(token)} is not a tile. It needs a letter, and takes one bonus and one value "
                f"up to {MAX_POINTS:,}."
            )
    return _Typed(tile, frozenset(walls))


def _wall(board: Board, cell: Cell, side: str) -> tuple[Cell, Cell] | None:
    """The wall on one side of a cell. On the board's rim it would part nothing."""
    row, col = board.position(cell)
    if side == WALL_RIGHT:
        return (cell, cell + 1) if col + 1 < board.cols else None
    return (cell, cell + board.cols) if row + 1 < board.rows else None


def _normalise(text: str) -> str:
    """Rewrite three habits: rows joined by dashes or by wider gaps, and `Qu` among capitals."""
    if re.fullmatch(rf"{LETTER}+(-{LETTER}+)+", text):
        return text.replace("-", "/")
    groups = [group.split(" ") for group in re.split(r" {2,}|\t", text)]
    if _row_separator(text) is None and all(len(group) == len(groups[0]) > 1 for group in groups):
        text = "\n".join(map(" ".join, groups))
    # In a board typed in capitals, a small u can only mean the Qu tile.
    if text.replace("Qu", "Q").isupper() and len(text.replace("Qu", "")) > 1:
        return re.sub(rf"{_BRACKETED}|(?<![-/])Qu(?![-/])", lambda m: "[Qu]" if m[0] == "Qu" else m[0], text)
    return text


def _split(text: str, separators: str) -> list[str]:
    """The pieces between separators, which are given as in a regular expression's character class."""
    pieces = re.findall(rf"(?:{_BRACKETED}|[^{separators}])+", text)
    return [piece.strip() for piece in pieces if piece.strip()]


def _row_separator(text: str) -> str | None:
    """The strongest separator in use. Between commas and spaces, the rarer one ends rows."""
    bare = re.sub(_BRACKETED, "x", text)
    for separator in "\n;|/":
        if separator in bare:
            return separator
    gaps = re.findall(r"[\s,]+", bare.strip(", "))
    commas = sum("," in gap for gap in gaps)
    if 0 < commas < len(gaps):
        return "," if 2 * commas <= len(gaps) else r"\s"
    return None


def _tokens_by_row(text: str) -> list[list[str]]:
    separator = _row_separator(text)
    if separator == r"\s":
        text = re.sub(r"\s*,\s*", ",", text)
    lines = _split(text, separator) if separator else [text]
    rows = [row for line in lines if (row := _split(line.strip("/"), _TILE_GAP))]
    pieces = [piece for row in rows for piece in row]
    if len(pieces) > MAX_TILES:
        raise too_large()
    if not pieces:
        return []
    mostly_tiles = 2 * sum(map(_is_one_tile, pieces)) >= len(pieces)
    one_to_a_line = len(rows) == len(pieces) >= _SMALLEST_COLUMN_TO_FOLD and _is_square(len(pieces))
    if mostly_tiles and (separator is None or one_to_a_line):
        return _as_square([pieces])
    if separator is None:
        return (
            _as_square(_readings(pieces[0])) if len(pieces) == 1 else _unpack_rows([[row] for row in pieces])
        )
    for row in rows:
        if _may_be_rows(row):
            raise BoardError(
                f"The board is ambiguous: {excerpt(max(row, key=len))} may be a row or one tile. Remove any "
                "title, end all rows in the same way, and put a long tile in brackets, as in [ING]."
            )
    return _unpack_rows(rows)


def _may_be_rows(pieces: list[str]) -> bool:
    """Whether the pieces of a spaced row are too long to be tiles."""
    lengths = [len(piece) for piece in pieces if len(piece) > 2 and piece.isalpha()]
    too_long = max(lengths, default=0) > _LONGEST_BARE_TILE
    return len(pieces) > 1 and (too_long or len(lengths) > len(pieces) / 2)


def _is_one_tile(piece: str) -> bool:
    return bool(_PACKED_TILE_OR_QU.fullmatch(piece) or _AFFIX.fullmatch(piece))


def _is_square(count: int) -> bool:
    return isqrt(count) ** 2 == count


def _readings(packed: str) -> list[list[str]]:
    """Letters typed with no gaps, as tiles: with Q and U apart and, if that differs, together."""
    apart, together = _PACKED_TILE.findall(packed), _PACKED_TILE_OR_QU.findall(packed)
    if "-" in apart:
        raise BoardError(
            f"The dash in {excerpt(packed)} is ambiguous. Type a hole as a dot, "
            "and a prefix or suffix in brackets, as in [SUB-]."
        )
    return [apart] if apart == together else [apart, together]


def _unpack_rows(rows: list[list[str]]) -> list[list[str]]:
    """Split the rows typed with no gaps into tiles. The board's shape tells whether QU is one tile."""
    options = [_readings(row[0]) if len(row) == 1 and not _is_one_tile(row[0]) else [row] for row in rows]
    widths = set.intersection(*({len(reading) for reading in readings} for readings in options))
    if len(widths) > 1 and len(rows) not in widths:
        raise BoardError(
            "The board is ambiguous: QU may be one tile or two. Type [Qu] for one, or [Q]U for two."
        )
    width = len(rows) if len(rows) in widths else min(widths, default=0)
    return [next((row for row in readings if len(row) == width), readings[-1]) for readings in options]


def _as_square(readings: list[list[str]]) -> list[list[str]]:
    """Tiles typed with no rows make a square, or else the shape is not known."""
    for tokens in readings:
        if _is_square(len(tokens)):
            side = isqrt(len(tokens))
            return [tokens[start : start + side] for start in range(0, len(tokens), side)]
    count = len(readings[-1])
    if count > MAX_TILES:
        raise too_large()
    for token in readings[-1]:
        _parse_typed(token)  # A stray sign explains a wrong count better than the shape does.
    shapes = [(rows, count // rows) for rows in range(2, count) if count % rows == 0]
    nearest = [f"{rows}×{cols}" for rows, cols in sorted(shapes, key=sum)[:2]]
    could_be = f"they could be {' or '.join(nearest)}" if shapes else "one may be missing or extra"
    raise BoardError(
        f"The board's shape is ambiguous: {count} tiles make no square, and {could_be}. "
        "End each row with a slash, as in ABCD/EFGH/IJKL/."
    )
