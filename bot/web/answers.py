"""The page's query, and an answer as the page's content or as a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.answers.pictures import correct_reading
from bot.answers.printing import format_answer_summary
from bot.answers.solving import Solved
from bot.answers.sources import Source
from bot.board.grid import Cell
from bot.board.notation import MAX_POINTS
from bot.board.shape import Shape
from bot.board.tile import Bonus, Tile
from bot.board.typed import parse_tile
from bot.errors import BoardError
from bot.planning.coaching import hints_for
from bot.report.coaching import describe_hint
from bot.report.moves import format_missing
from bot.report.page_content import (
    compute_drawing_pitch,
    encode_answer_details,
    encode_board,
    encode_tile_states,
    encode_words,
    list_notes,
)
from bot.report.path_sheet import render_path_sheet
from bot.text import counted, excerpt
from bot.web.messages import reword_notices
from bot.web.solver import PreparedBoard

_MAX_HINT_COUNT = 300
_MAX_WORD_COUNT = 5000

type _Index = Annotated[int, Meta(ge=0)]


class Correction(Struct):
    """The fields of the tile's dialog, as typed. An empty `face` is a gap, and empty `points` no value."""

    cell: _Index
    face: str
    bonus: Bonus | None = None
    points: str = ""


class PageQuery(Struct, forbid_unknown_fields=True):
    """The page's whole state. It has either a `upload_id` or `letters`.

    `is_game_inherited` means that `game` was chosen for an earlier board.
    `cached_image_id` names the image that the page already has.
    """

    upload_id: str | None = None
    letters: str = ""
    is_wheel: bool = False
    board_index: _Index = 0
    corrections: list[Correction] = []
    game: str = ""
    is_game_inherited: bool = False
    language: str = ""
    pattern: str = ""
    length: str = ""
    sort: str = ""
    cached_image_id: str | None = None


def apply_corrections(source: Source, corrections: Sequence[Correction]) -> tuple[Source, dict[int, str]]:
    """Return `source` with the valid `corrections`, and the error for each other one by its index."""
    tiles: dict[Cell, Tile] = {}
    errors = {}
    for index, correction in enumerate(corrections):
        if correction.cell >= len(source.board.tiles):
            raise BoardError(f"A correction is for cell {correction.cell}, which the board does not have.")
        try:
            tiles[correction.cell] = _parse_correction(correction)
        except BoardError as error:
            errors[index] = str(error)
    reading = source.reading and correct_reading(source.reading, tiles)
    return replace(source, board=source.board.with_tiles(tiles), reading=reading), errors


def _parse_correction(correction: Correction) -> Tile:
    tile = parse_tile(correction.face)
    if not tile.face:
        return tile
    value = correction.points.strip()
    if value and not (value.isdecimal() and len(value) <= len(str(MAX_POINTS)) and int(value) <= MAX_POINTS):
        raise BoardError(f"The value {excerpt(value)} is not a whole number from 0 to {MAX_POINTS:,}.")
    points = int(value) if value and tile.points is None else tile.points
    return replace(tile, bonus=tile.bonus or correction.bonus, points=points)


def build_page_answer(
    solved: Solved, board: PreparedBoard, notices: Sequence[str], cached_image_id: str | None
) -> dict[str, Any]:
    """Return the words and also the hints, so that the page switches between them without a request."""
    answer, reading = solved.shown, solved.source.reading
    words = answer.words[:_MAX_WORD_COUNT]
    if len(words) < len(answer.words):
        notices = [*notices, f"The first {_MAX_WORD_COUNT:,} words are listed."]
    picture = None
    if board.image and reading:
        picture = {**board.image, **encode_tile_states(reading, answer.board)}
        if picture["image_id"] == cached_image_id:
            del picture["source"]
    return {
        "board": encode_board(answer.board),
        "picture": picture,
        "words": encode_words(words, list_notes(words, answer.marks)),
        "hints": _encode_hints(solved),
        "summary": f"{format_answer_summary(solved)}.",
        "notices": reword_notices(_list_notices(solved, notices), has_controls=True),
        **encode_answer_details(answer, solved.request.selection.order),
    }


def render_answer_sheet(solved: Solved, notices: Sequence[str]) -> bytes:
    reading, centres = solved.source.reading, None
    notices = reword_notices(_list_notices(solved, notices), has_controls=False)
    notes = [f"{format_answer_summary(solved)}.", *notices]
    if reading and reading.unsure:
        notes.insert(1, f"{counted(len(reading.unsure), 'tile')} may be misread.")
    if reading and reading.board.shape is Shape.WHEEL:  # Only the picture tells of a letter in the centre.
        pitch = compute_drawing_pitch(reading.layout)
        centres = [(x / pitch, y / pitch) for x, y in reading.layout.centres]
    return render_path_sheet(solved.shown, notes, centres)


def _list_notices(solved: Solved, notices: Sequence[str]) -> list[str]:
    reading = solved.source.reading
    warnings = [format_missing(solved.whole)]
    if reading and reading.may_continue:
        warnings.append("Something covers an edge of the board, and the grid may go on under it.")
    return [*warnings, *notices]


def _encode_hints(solved: Solved) -> list[Mapping[str, Any]]:
    def name_tile(cell: Cell) -> str:
        return f"the marked {solved.shown.board.tiles[cell].face}"

    hints = islice(hints_for(solved.words_to_hint_at()), _MAX_HINT_COUNT)
    return [{"path": hint.path, "hint": " ".join(describe_hint(hint, name_tile))} for hint in hints]
