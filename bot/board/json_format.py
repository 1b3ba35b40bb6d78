"""Boards as JSON: `rows`, and optionally `bonuses`, `points`, `rocks`, `walls` and `layout`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.board.grid import Board, Cell, Path
from bot.board.json_keys import refuse_misspelt_keys
from bot.board.notation import (
    HOLE_SIGNS,
    MAX_POINTS,
    ROCK_SIGN,
    STAR_NOTICE,
    check_shape,
    parse_bonus,
    parse_face,
    with_dotted_i,
)
from bot.board.outlines import NO_HINTS, ShapeHints, insert_holes
from bot.board.shape import Shape
from bot.board.tile import HOLE, ROCK, Tile
from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.text import excerpt

_EXAMPLE = '{"rows": [["A", "B"], ["C", "D"]]}'


def path_to_json(board: Board, path: Path) -> list[list[int]]:
    return [list(board.position(cell)) for cell in path]


def board_to_json(board: Board) -> dict[str, Any]:
    """`rocks` and `walls` appear only on a board that has some, and `layout` only if it is not square."""
    points = [tile.points if tile.face else 0 for tile in board.tiles]
    printed = any(tile.points is not None for tile in board.tiles if tile.face)
    data: dict[str, Any] = {
        "rows": board.faces,
        "bonuses": {
            "{},{}".format(*board.position(cell)): tile.bonus.value
            for cell, tile in enumerate(board.tiles)
            if tile.bonus
        },
        "points": [points[start : start + board.cols] for start in range(0, len(points), board.cols)]
        if printed
        else None,
    }
    if rocks := tuple(cell for cell, tile in enumerate(board.tiles) if tile.rock):
        data["rocks"] = path_to_json(board, rocks)
    if board.walls:
        data["walls"] = [path_to_json(board, wall) for wall in sorted(board.walls)]
    if board.shape is not Shape.SQUARE:
        data["layout"] = board.shape.value
    return data


def board_from_json(
    data: object,
    language: str | None = None,
    notify: Callable[[str], None] = lambda message: None,
    hints: ShapeHints = NO_HINTS,
) -> Board:
    """The board in what `read`, `solve` or `generate` prints, or in a bare list of rows."""
    fields = board_fields(data)
    layout = fields.get("layout") or None
    if layout is not None and layout not in list(Shape):
        raise BoardError(f'"layout" must be one of {", ".join(Shape)}, or null.')
    row_hints = ShapeHints(Shape(layout or Shape.SQUARE), hints.outlines)
    board = _plain_board(fields.get("rows"), language, notify, row_hints)
    tiles = list(board.tiles)
    for place, name in _field(fields, "bonuses", dict).items():
        cell = _cell(board, place, "bonuses")
        if name and tiles[cell].face:
            tiles[cell] = replace(tiles[cell], bonus=parse_bonus(str(name)))
    for cell, points in enumerate(_points(board, _field(fields, "points", list))):
        if tiles[cell].face:
            tiles[cell] = replace(tiles[cell], points=points)
    for place in _field(fields, "rocks", list):
        cell = _cell(board, place, "rocks")
        if tiles[cell].face:
            raise BoardError(f'"rocks" names {place}, which holds a letter. Make that tile "" in "rows".')
        tiles[cell] = ROCK
    walls = frozenset(_wall(board, pair) for pair in _field(fields, "walls", list))
    return replace(board, tiles=tuple(tiles), walls=board.walls | walls, shape=Shape(layout or board.shape))


def board_fields(data: object) -> Mapping[str, Any]:
    """The object that holds `rows`, together with any keys around it, such as `game`."""
    if isinstance(data, list):
        return {"rows": data}
    if not isinstance(data, Mapping):
        raise BoardError(f"This JSON is not a board. Write it as {_EXAMPLE}.")
    inner = data.get("board")
    fields = {**data, **inner} if isinstance(inner, Mapping) else {"rows": inner, **data}
    if fields.get("rows") is None and isinstance(fields.get("error"), str):
        raise BoardError(f"This JSON holds no board, only an error: {excerpt(fields['error'], 300)}")
    refuse_misspelt_keys(fields)
    return fields


def _plain_board(
    rows: object, language: str | None, notify: Callable[[str], None], hints: ShapeHints
) -> Board:
    if isinstance(rows, str):
        return parse_board(rows, language, notify, hints)
    if isinstance(rows, list) and rows and all(isinstance(row, str) and row.strip() for row in rows):
        return parse_board("\n".join(rows) + ";", language, notify, hints)
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise BoardError(f'A JSON board needs "rows", a list of lists of tiles, as in {_EXAMPLE}.')
    if len(set(map(len, rows))) > 1:
        rows = insert_holes(rows, hints, hole="") or rows
    check_shape([len(row) for row in rows])
    faces = [face for row in rows for face in row]
    if "*" in faces:
        notify(STAR_NOTICE)
    whole = "".join({face for face in faces if isinstance(face, str)})
    tiles = (_tile(with_dotted_i(face, language, whole) if isinstance(face, str) else face) for face in faces)
    return Board(len(rows), len(rows[0]), tuple(tiles))


def _tile(face: object) -> Tile:
    if face is None:
        return HOLE
    if not isinstance(face, str):
        raise BoardError(f'{excerpt(str(face))} is not a tile. Each tile in "rows" is a string, such as "A".')
    if face.strip() in ("", *HOLE_SIGNS):
        return HOLE
    return ROCK if face == ROCK_SIGN else Tile(parse_face(face))


def _field(fields: Mapping[str, Any], name: str, kind: type) -> Any:
    value = fields.get(name) or kind()
    if not isinstance(value, kind):
        raise BoardError(f'"{name}" must be {"an object" if kind is dict else "a list"}, or null.')
    return value


def _cell(board: Board, place: object, field: str) -> Cell:
    """The cell at `"1,2"` or `[1, 2]`."""
    numbers = re.fullmatch(r"\[?\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\]?", str(place))
    if not numbers or int(numbers[1]) >= board.rows or int(numbers[2]) >= board.cols:
        raise BoardError(
            f'"{field}" names {excerpt(str(place))}, which is not on this {board.rows}×{board.cols} board. '
            "Give a row and a column, counted from 0."
        )
    return board.cell(int(numbers[1]), int(numbers[2]))


def _points(board: Board, rows: list[Any]) -> list[int | None]:
    if rows and [len(row) if isinstance(row, list) else 0 for row in rows] != [board.cols] * board.rows:
        raise BoardError(f'"points" must be null, or {board.rows} lists of {board.cols} values like "rows".')
    values = [value for row in rows for value in row]
    for value in values:
        if value is not None and not (
            type(value) in (int, float) and 0 <= value <= MAX_POINTS and value % 1 == 0
        ):
            raise BoardError(
                f'"points" holds {excerpt(str(value))}. Use whole numbers from 0 to {MAX_POINTS:,}, or null.'
            )
    return [None if value is None else int(value) for value in values]


def _wall(board: Board, pair: object) -> tuple[Cell, Cell]:
    if isinstance(pair, list) and len(pair) == 2:
        first, second = sorted(_cell(board, place, "walls") for place in pair)
        if second - first == board.cols or (second - first == 1 and second % board.cols):
            return first, second
    raise BoardError('Each of "walls" is two cells that share a side, such as [[0, 0], [0, 1]].')
