"""What was read in a picture, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from bot.board.grid import Board
from bot.board.json_format import board_to_json, path_to_json
from bot.board.shape import Shape
from bot.report.boards import format_board
from bot.words.languages import language_name

if TYPE_CHECKING:
    from bot.vision.reading import Reading


def format_reading(file: str, reading: Reading, colour: bool = False, label: str = "") -> str:
    """A line that names the picture and its game, then the board."""
    board = reading.board
    facts = [reading.game or "unknown game", _size(board)]
    if reading.language:
        facts.append(language_name(reading.language))
    name = (file if file.isprintable() else repr(file)) + f", {label}" * bool(label)
    return f"{name}: {', '.join(facts)}\n{format_board(board, reading.unsure, colour=colour)}"


def _size(board: Board) -> str:
    if board.shape is Shape.WHEEL:
        return f"a wheel of {board.cols}"
    return f"{board.rows}×{board.cols}" + f" {board.shape}" * (board.shape is not Shape.SQUARE)


def reading_to_json(file: str, reading: Reading) -> dict[str, Any]:
    board = reading.board
    rows = [slice(start, start + board.cols) for start in range(0, len(board.tiles), board.cols)]
    return {
        "file": file,
        "game": reading.game,
        "language": reading.language,
        **board_to_json(board),
        "centres": [[[int(x), int(y)] for x, y in reading.layout.centres[row]] for row in rows],
        "unsure": path_to_json(board, tuple(sorted(reading.unsure))),
        "may_continue": reading.may_continue,
        "confidence": [[round(float(sure), 3) for sure in reading.confidence[row]] for row in rows],
    }


def with_others(boards: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """One object for a file, however many boards it has: the first board's, with the rest in `others`."""
    return boards[0] | ({"others": boards[1:]} if len(boards) > 1 else {})


def failure_to_json(file: str, error: Exception) -> dict[str, Any]:
    """The keys of a reading, so that a script needs no second shape, and `error`."""
    unknown = dict.fromkeys(("game", "language", "rows", "bonuses", "points", "centres", "may_continue"))
    return {"file": file, **unknown, "unsure": [], "confidence": None, "error": str(error)}
