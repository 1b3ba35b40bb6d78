"""Encodes boards, words and pictures as the JSON that a page's script draws."""

import base64
import json
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from math import dist
from typing import TYPE_CHECKING, Any

from bot.board.grid import Board
from bot.board.shape import Shape
from bot.board.tile import Tile
from bot.board.word import Word
from bot.report.moves import Answer
from bot.report.slots import list_slot_boxes
from bot.report.words import format_note
from bot.words.languages import written
from bot.words.ordering import SortOrder

if TYPE_CHECKING:
    from bot.pixels import Pixels
    from bot.vision.reading import Layout, Reading

_MAX_IMAGE_SIDE_PX = 1800
_MAX_SCREEN_ASPECT = 2.4  # A longer image is a scrolling screenshot, of which one screen is kept.
_JPEG_QUALITY = 85
_WHEEL_PITCH_FRACTION = 0.8  # Of the distance between neighbouring letters.
_ORDER_DESCRIPTIONS = {
    None: "best first",
    SortOrder.SCORE: "by score",
    SortOrder.LENGTH: "longest first",
    SortOrder.ALPHA: "alphabetical",
    SortOrder.FAMILY: "by family",
}


def encode_content(content: Mapping[str, Any]) -> str:
    return json.dumps(content, separators=(",", ":"))


def encode_board(board: Board) -> dict[str, Any]:
    return {
        "rows": board.rows,
        "cols": board.cols,
        "tiles": [_encode_tile(tile) for tile in board.tiles],
        "walls": sorted(board.walls),
        "shape": board.shape,
        "places": [(round(x, 2), round(y, 2)) for x, y in board.places],
    }


def encode_words(words: Sequence[Word], notes: Mapping[str, str]) -> list[tuple[object, ...]]:
    # Rows, not objects: keys would double the size of a page with tens of thousands of words.
    return [(written(word.text), word.score, word.path, notes.get(word.text, "")) for word in words]


def list_notes(words: Sequence[Word], marks: Mapping[str, str]) -> dict[str, str]:
    return {word.text: format_note(word, marks) for word in words}


def encode_answer_details(answer: Answer, order: SortOrder | None) -> dict[str, Any]:
    """Return the words' `order`, and any `slot_boxes` of a wheel.

    Where tiles fall, `falls` has the cells that each move changes.
    """
    if not answer.falls:
        boxes = list_slot_boxes(answer.slots) if answer.slots else []
        return {"order": _ORDER_DESCRIPTIONS[order], "slot_boxes": [box._asdict() for box in boxes]}
    falls = [
        {cell: _encode_tile(tile) for cell, tile in enumerate(after.tiles) if tile != before.tiles[cell]}
        for before, after in pairwise(answer.boards)
    ]
    return {"order": "in playing order", "falls": falls}


def encode_picture(pixels: Pixels, reading: Reading, board: Board | None = None) -> dict[str, Any]:
    """`board` is the one that was solved, if its tiles may differ from those of `reading`."""
    return encode_image(pixels, reading.layout) | encode_tile_states(reading, board or reading.board)


def encode_image(pixels: Pixels, layout: Layout) -> dict[str, Any]:
    """Return the part of `pixels` around the board as a JPEG. All coordinates stay those of `pixels`."""
    import cv2  # A typed board's page needs no image library.

    from bot.vision.geometry import resize_image

    height, width = pixels.shape[:2]
    screen_length = round(_MAX_SCREEN_ASPECT * min(width, height))
    left, right = _compute_crop_span(layout.box[0], layout.box[2], screen_length, width)
    top, bottom = _compute_crop_span(layout.box[1], layout.box[3], screen_length, height)
    crop_size = right - left, bottom - top
    scale = min(1, _MAX_IMAGE_SIDE_PX / max(crop_size))
    scaled_width, scaled_height = (max(1, round(side * scale)) for side in crop_size)
    image = resize_image(pixels[top:bottom, left:right], (scaled_width, scaled_height))
    _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return {
        "source": f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}",
        "box": (left, top, *crop_size),
        "centres": [(int(x), int(y)) for x, y in layout.centres],
        "pitch": compute_drawing_pitch(layout),
    }


def compute_drawing_pitch(layout: Layout) -> float:
    """Return the size of a tile's marks. A wheel's own pitch is that of its letters, which is too small."""
    if layout.shape is not Shape.WHEEL:
        return float(min(layout.pitch))
    neighbour_distance = min(dist(*pair) for pair in combinations(layout.centres, 2))
    return max(float(min(layout.pitch)), _WHEEL_PITCH_FRACTION * neighbour_distance)


def encode_tile_states(reading: Reading, board: Board) -> dict[str, Any]:
    """Return the uncertain cells, and under `read_as` what was read in each cell that `board` corrects."""
    original_tiles = reading.board.with_tiles(reading.replaced_tiles).tiles
    read_as = {
        cell: _encode_tile(original)
        for cell, (original, tile) in enumerate(zip(original_tiles, board.tiles, strict=True))
        if original != tile and (original.face or tile.face)  # The planner marks some holes as rocks.
    }
    return {"unsure": sorted(map(int, reading.unsure.difference(read_as))), "read_as": read_as}


def _encode_tile(tile: Tile) -> tuple[object, ...]:
    return tile.face, tile.bonus, tile.points, tile.rock


def _compute_crop_span(
    board_start: int, board_end: int, screen_length: int, image_length: int
) -> tuple[int, int]:
    """Return the start and the end, along one axis, of a screen that is centred on the board."""
    length = min(max(screen_length, board_end - board_start), image_length)
    start = min(max(0, (board_start + board_end - length) // 2), image_length - length)
    return int(start), int(start + length)
