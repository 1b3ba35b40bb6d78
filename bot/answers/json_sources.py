"""The boards in JSON text: one value, JSON Lines, an array of boards, or a board with `others`."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from bot.board.notation import MAX_BOARDS, build_board_limit_error
from bot.errors import BoardError

# Rows in brackets with no double quotes, as Python prints them, are a typed board.
_JSON_START = re.compile(r"""(?s)\s*+(\{\s*["'}]|\[[\s\[{]*("|null|\]|\Z)|.*"rows"|\{\s*\w+\s*:\s)""")
_WHITESPACE = re.compile(r"\s*")
_MIN_ROW_LENGTH = 3  # Shorter strings in a list may be tiles, such as Qu.


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def parse_json_boards(text: str) -> list[object]:
    """Return the JSON value of each board in `text`."""
    values = list(islice(_parse_values(text), MAX_BOARDS + 1))
    if len(values) > 1 and all(map(_is_row_of_tiles, values)):
        return [values]
    boards = [board for value in values for board in _unpack_boards(value)]
    if len(boards) > MAX_BOARDS:
        raise build_board_limit_error()
    return boards


def _parse_values(text: str) -> Iterator[object]:
    """Yield the top-level values, which may each span lines."""
    decoder = json.JSONDecoder()
    offset = 0
    try:
        while (start := _skip_whitespace(text, offset)) < len(text):
            value, offset = decoder.raw_decode(text, start)
            yield value
    except json.JSONDecodeError as error:
        raise BoardError(
            f"This is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}. "
            "Correct it there."
        ) from error
    except (ValueError, RecursionError) as error:
        raise BoardError(
            "This JSON is nested too deeply, or holds too long a number, to be a board."
        ) from error


def _skip_whitespace(text: str, offset: int) -> int:
    whitespace = _WHITESPACE.match(text, offset)
    return whitespace.end() if whitespace else offset


def _unpack_boards(value: object) -> list[object]:
    match value:
        case {"others": [*others]}:
            return [value, *others]
        case {"boards": [_, *_] as boards, **shared} if "rows" not in shared and "board" not in shared:
            return [shared | (board if isinstance(board, dict) else {"rows": board}) for board in boards]
        case [_, *_] as items if all(map(_is_whole_board, items)):
            return list(items)
    return [value]


def _is_row_of_tiles(value: object) -> bool:
    return isinstance(value, list) and not _is_whole_board(value)


def _is_whole_board(value: object) -> bool:
    """Return whether `value` is an object or a list of rows, and so is not one row of a board."""
    if isinstance(value, Mapping):
        return True
    if not isinstance(value, list) or not value:
        return False
    has_typed_rows = len(value) > 1 and all(
        isinstance(row, str) and len(row) >= _MIN_ROW_LENGTH for row in value
    )
    return has_typed_rows or all(isinstance(row, list) for row in value)
