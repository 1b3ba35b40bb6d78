"""Deals the levels of the mock's wheel game: everyday words of one wheel, as a crossword or as rows."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.board.grid import Board

type Position = tuple[int, int]
"""A box's column and row."""

_MAX_SLOT_COUNT = 8
_MAX_ROW_COUNT = 6
_MAX_CROSSWORD_SIZE = 10, 8  # Columns and rows.


class WheelLevel(NamedTuple):
    """`slots` has the positions of each answer's boxes."""

    board: Board
    slots: dict[str, list[Position]]


def deal_wheel_level(
    board: Board, vocabulary: Sequence[str], rng: random.Random, is_crossword: bool
) -> WheelLevel:
    """Choose answers among the words of `vocabulary` that `board` spells. The longest is always one."""
    letters = Counter("".join(tile.face for tile in board.tiles).lower())
    texts = [text for text in vocabulary if letters.keys() >= set(text) and Counter(text) <= letters]
    rng.shuffle(texts)
    max_length = max(map(len, texts), default=0)
    texts.sort(key=lambda text: len(text) < max_length)
    return WheelLevel(board, _lay_out_crossword(texts, rng) if is_crossword else _lay_out_rows(texts))


def _lay_out_rows(texts: Sequence[str]) -> dict[str, list[Position]]:
    rows = sorted(texts[:_MAX_ROW_COUNT], key=len)
    return {text: [(column, row) for column in range(len(text))] for row, text in enumerate(rows)}


def _lay_out_crossword(texts: Sequence[str], rng: random.Random) -> dict[str, list[Position]]:
    slots = {text: [(column, 0) for column in range(len(text))] for text in texts[:1]}
    for text in texts[1:]:
        if len(slots) < _MAX_SLOT_COUNT and (placements := list(_list_placements(text, slots))):
            slots[text] = rng.choice(placements)
    return slots


def _list_placements(text: str, slots: dict[str, list[Position]]) -> Iterator[list[Position]]:
    """Yield each position of `text` that crosses one slot, and touches no other box."""
    occupied = {position for positions in slots.values() for position in positions}
    for other_text, other_positions in slots.items():
        is_other_across = other_positions[0][1] == other_positions[1][1]
        step_x, step_y = (0, 1) if is_other_across else (1, 0)
        for other_letter, (x, y) in zip(other_text, other_positions, strict=True):
            for index in (index for index, letter in enumerate(text) if letter == other_letter):
                offsets = range(-index, len(text) - index)
                positions = [(x + step_x * offset, y + step_y * offset) for offset in offsets]
                clearance = {
                    (x + step_x * offset + step_y * side, y + step_y * offset + step_x * side)
                    for offset in offsets
                    if offset
                    for side in (-1, 0, 1)
                }
                clearance |= {
                    (x + step_x * end, y + step_y * end) for end in (offsets.start - 1, offsets.stop)
                }
                if clearance.isdisjoint(occupied) and _fits_screen([*occupied, *positions]):
                    yield positions


def _fits_screen(positions: Sequence[Position]) -> bool:
    extents = (max(values) - min(values) + 1 for values in zip(*positions, strict=True))
    return all(extent <= limit for extent, limit in zip(extents, _MAX_CROSSWORD_SIZE, strict=True))
