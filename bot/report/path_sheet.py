"""The best words as one PNG for a phone's screen, each with its path on a small board."""

import io
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from bot.board.grid import Board
from bot.board.shape import Shape
from bot.board.word import Word
from bot.report.fonts import Font, system_font
from bot.report.moves import Answer
from bot.report.slots import SlotBox, list_slot_boxes
from bot.report.words import format_note
from bot.text import capitals
from bot.words.languages import written

SHEET_WORD_COUNT = 12

type _Point = tuple[float, float]

_COLUMN_COUNT = 3
_CARD_WIDTH_PX = 360
_SHEET_WIDTH_PX = _COLUMN_COUNT * _CARD_WIDTH_PX
_MARGIN_PX = 14
_TITLE_HEIGHT_PX = 56
_TITLE_FONT_PX = 38
_CARD_HEIGHT_PX = _CARD_WIDTH_PX + _TITLE_HEIGHT_PX
_NOTE_FONT_PX = 26
_NOTE_LINE_HEIGHT_PX = 36
_NOTE_LINE_LENGTH = 62
_MAX_NOTE_LINE_COUNT = 10
_CROSSWORD_HEIGHT_PX = 560
_MIN_LEGIBLE_PITCH_PX = 12
_TILE_RADIUS = 0.46  # In distances between neighbours.
_TEXT_COLOUR = (28, 34, 48)
_UNUSED_TEXT_COLOUR = (120, 126, 140)
_TILE_COLOUR = (240, 238, 232)
_PROPOSED_TEXT_COLOUR = (28, 85, 201)
_UNCERTAIN_COLOUR = (255, 179, 0)
_PATH_COLOUR = (255, 150, 180)
_START_COLOUR = (110, 220, 150)


def render_path_sheet(answer: Answer, notes: Sequence[str], centres: Sequence[_Point] | None = None) -> bytes:
    """Draw `notes`, any filled crossword, and the first words of `answer`, each on the board that it meets.

    `centres` overrides the positions of the tiles, in distances between neighbours.
    """
    words = answer.words[:SHEET_WORD_COUNT]
    boards = answer._replace(words=words).boards if answer.falls else [answer.board] * len(words)
    lines = textwrap.wrap(" ".join(notes), _NOTE_LINE_LENGTH, max_lines=_MAX_NOTE_LINE_COUNT)
    notes_height = 2 * _MARGIN_PX + len(lines) * _NOTE_LINE_HEIGHT_PX
    cards_top = notes_height + (_CROSSWORD_HEIGHT_PX if answer.slots else 0)
    row_count = ceil(len(words) / _COLUMN_COUNT)
    sheet = Image.new("RGB", (_SHEET_WIDTH_PX, cards_top + row_count * _CARD_HEIGHT_PX), "white")
    for index, line in enumerate(lines):
        position = _MARGIN_PX, _MARGIN_PX + index * _NOTE_LINE_HEIGHT_PX
        ImageDraw.Draw(sheet).text(position, line, _TEXT_COLOUR, _load_font(_NOTE_FONT_PX))
    if answer.slots:
        sheet.paste(_render_crossword(list_slot_boxes(answer.slots)), (0, notes_height))
    for index, word in enumerate(words):
        card = _render_card(boards[index], word, _format_title(answer, index), centres or answer.board.places)
        row, column = divmod(index, _COLUMN_COUNT)
        sheet.paste(card, (column * _CARD_WIDTH_PX, cards_top + row * _CARD_HEIGHT_PX))
    file = io.BytesIO()
    sheet.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _format_title(answer: Answer, word_index: int) -> str:
    word = answer.words[word_index]
    title = f"{capitals(written(word.text), answer.rules.language)}  {word.score:,}"
    if answer.falls:
        title = f"{word_index + 1}. {title}"
    note = format_note(word, answer.marks)
    return f"{title} ({note})" if note else title


def _render_crossword(boxes: Sequence[SlotBox]) -> Image.Image:
    image = Image.new("RGB", (_SHEET_WIDTH_PX, _CROSSWORD_HEIGHT_PX), "white")
    draw = ImageDraw.Draw(image)
    centres, pitch = _fit_positions([(box.x, box.y) for box in boxes], (0, 0, *image.size))
    for box, centre in zip(boxes, centres, strict=True):
        outline = _UNUSED_TEXT_COLOUR if box.is_confident else _UNCERTAIN_COLOUR
        fill = _TILE_COLOUR if box.is_revealed else None
        draw.rounded_rectangle(_get_tile_bounds(centre, pitch), 0.14 * pitch, fill, outline, 2)
        colour = _TEXT_COLOUR if box.is_revealed else _PROPOSED_TEXT_COLOUR
        draw.text(centre, box.letter, colour, _fit_font(box.letter, round(0.6 * pitch), 0.8 * pitch), "mm")
    return image


def _render_card(board: Board, word: Word, title: str, positions: Sequence[_Point]) -> Image.Image:
    card = Image.new("RGB", (_CARD_WIDTH_PX, _CARD_HEIGHT_PX), "white")
    draw = ImageDraw.Draw(card)
    title_centre = _CARD_WIDTH_PX / 2, _MARGIN_PX / 2 + _TITLE_HEIGHT_PX / 2
    title_font = _fit_font(title, _TITLE_FONT_PX, _CARD_WIDTH_PX - 2 * _MARGIN_PX)
    draw.text(title_centre, title, _TEXT_COLOUR, title_font, "mm")

    centres, pitch = _fit_positions(positions, (0, _TITLE_HEIGHT_PX, *card.size))
    cells = [cell for cell, tile in enumerate(board.tiles) if tile.face or tile.rock]
    corner_radius = pitch * (_TILE_RADIUS if board.shape is Shape.WHEEL else 0.14)
    for cell in cells:
        colour = _UNUSED_TEXT_COLOUR if board.tiles[cell].rock else _TILE_COLOUR
        draw.rounded_rectangle(_get_tile_bounds(centres[cell], pitch), corner_radius, colour)
    points = [centres[cell] for cell in word.path]
    draw.line(points, _PATH_COLOUR, max(3, round(0.2 * pitch)))
    for point in points[1:]:
        draw.circle(point, 0.33 * pitch, _PATH_COLOUR)
    draw.circle(points[0], _TILE_RADIUS * pitch, _START_COLOUR)
    if pitch >= _MIN_LEGIBLE_PITCH_PX:
        for cell in cells:
            face = board.tiles[cell].face
            colour = _TEXT_COLOUR if cell in word.path else _UNUSED_TEXT_COLOUR
            draw.text(centres[cell], face, colour, _fit_font(face, round(0.5 * pitch), 0.8 * pitch), "mm")
    return card


def _get_tile_bounds(centre: _Point, pitch: float) -> tuple[float, float, float, float]:
    (x, y), radius = centre, _TILE_RADIUS * pitch
    return x - radius, y - radius, x + radius, y + radius


def _fit_positions(positions: Sequence[_Point], bounds: tuple[int, ...]) -> tuple[list[_Point], float]:
    """Scale `positions` into `bounds` (left, top, right, bottom). Also return the pitch in pixels."""
    left, top, right, bottom = bounds
    xs, ys = zip(*positions, strict=True)
    pitch = min(
        (right - left - 2 * _MARGIN_PX) / (1 + max(xs) - min(xs)),
        (bottom - top - 2 * _MARGIN_PX) / (1 + max(ys) - min(ys)),
    )
    offset_x = (left + right - pitch * (min(xs) + max(xs))) / 2
    offset_y = (top + bottom - pitch * (min(ys) + max(ys))) / 2
    return [(offset_x + x * pitch, offset_y + y * pitch) for x, y in positions], pitch


def _fit_font(text: str, max_size_px: int, max_width_px: float) -> Font:
    width_px = _load_font(max_size_px).getlength(text)
    return _load_font(max(1, int(max_size_px * max_width_px / max(width_px, max_width_px))))


@lru_cache(maxsize=64)
def _load_font(size_px: int) -> Font:
    return system_font(size_px)
