"""Text that holds several boards: a paragraph or a line for each, with any titles and word lists."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import isqrt
from typing import NamedTuple

from bot.board.grid import Adjacency, Board
from bot.board.layout_header import match_layout_header, split_layout_header
from bot.board.notation import MAX_BOARDS, build_board_limit_error
from bot.board.outlines import ShapeHints
from bot.board.pasted import clean_lines, has_mixed_case, has_size_header, is_blank, is_heading, is_rule
from bot.board.shape import Shape
from bot.board.typed import are_rows_of_one_wheel
from bot.errors import BoardError
from bot.planning.puzzle_text import Puzzle, lists_words_of, parse_puzzle
from bot.text import Notify

MAX_FILE_LENGTH = 2_000_000  # Room for `MAX_BOARDS` spaced 5×5 boards with titles.

_MAX_BLOCK_COUNT = 3 * MAX_BOARDS  # Each board may have a title and a list. It limits a block's lines too.
_MIN_ONE_LINE_SIDE = 3  # A shorter line, such as PERS, is a row and not a 2×2 board.
_MIN_ROWLESS_SIDE = 4  # Nine letters on a line are more often a row than a 3×3 board.
_MAX_GRID_ASPECT = 2  # Where any tile may follow any other, longer lines are a wheel each.
_TILE_CHARACTER = re.compile(r"[\w.?*#]")

type _Block = list[str]
"""Consecutive lines: any headings, and then rows or words."""


class _Anchor(NamedTuple):
    """A block that is a board by itself, and its index among the blocks."""

    block_index: int
    board: Board


def parse_puzzles(text: str, language: str | None, notify: Notify, hints: ShapeHints) -> list[Puzzle]:
    """Return each board in `text`, with the words that are listed for it."""
    if len(text) > MAX_FILE_LENGTH:
        raise BoardError(f"The text is too large: the limit is {MAX_FILE_LENGTH:,} characters of boards.")
    sections = _Splitter(text, language, hints).split()
    if len(sections) == 1:
        return [parse_puzzle(text, language, notify, hints)]
    puzzles: list[Puzzle] = []
    for number, section in enumerate(sections, 1):
        try:
            if puzzles:
                _require_header_after_offset(puzzles[-1].board, section)
            puzzles.append(parse_puzzle(section, language, notify, hints))
        except BoardError as error:
            raise BoardError(f"Board {number}: {error}") from error
    return puzzles


def _require_header_after_offset(previous: Board, section: str) -> None:
    is_offset = previous.shape not in (Shape.SQUARE, Shape.WHEEL)
    if is_offset and split_layout_header(section)[0] is None:
        raise BoardError(
            f"The layout is ambiguous, because the board above is {previous.shape}. "
            f"Begin this one with `{previous.shape}:` or `square:`."
        )


def _split_blocks(lines: Sequence[str]) -> Iterator[_Block]:
    """Yield blocks that end at a blank line, a rule or a heading. Headings stay with the lines below."""
    block: _Block = []
    has_content = False
    for line in lines:
        is_separator = is_blank(line) or is_rule(line)
        starts_board = is_heading(line) or has_size_header(line) or match_layout_header(line)
        if has_content and (is_separator or starts_board):
            yield block
            block = []
            has_content = False
        block.append(line)
        if len(block) > _MAX_BLOCK_COUNT:
            raise build_board_limit_error()
        has_content = has_content or _is_content(line)
    yield block


def _is_content(line: str) -> bool:
    """Return whether `line` may have tiles or words."""
    if header := match_layout_header(line):
        line = line[header.end() :]
    return not (is_blank(line) or is_rule(line) or is_heading(line)) and any(map(str.isalpha, line))


def _count_rowless_tiles(line: str) -> int:
    """Return the number of tiles if all the gaps between them are alike, and else 0."""
    gaps = _TILE_CHARACTER.split(line)[1:-1]
    return len(gaps) + 1 if len(set(gaps)) == 1 else 0


class _Splitter:
    """Finds the blocks that are boards by themselves, and gives each the titles and lists around it."""

    def __init__(self, text: str, language: str | None, hints: ShapeHints) -> None:
        self._text = text
        self._language = language
        self._hints = hints
        self._lines = clean_lines(text)
        self._blocks: list[_Block] = []
        self._anchors: list[_Anchor] = []
        self._allows_rowless_boards = not self._has_long_rows()

    def split(self) -> list[str]:
        """Return the text of each board."""
        if len(self._lines) < 2:
            return [self._text]
        blocks = list(islice(_split_blocks(self._lines), _MAX_BLOCK_COUNT + 1))
        if len(blocks) > _MAX_BLOCK_COUNT:
            raise build_board_limit_error()
        for block in blocks:
            self._add_block(block)
        if len(self._anchors) > MAX_BOARDS:
            raise build_board_limit_error()
        if len(self._anchors) < 2 or self._are_parts_of_one_square():
            return [self._text]
        starts = [0, *map(self._find_section_end, self._anchors, self._anchors[1:], strict=False)]
        ends = [*starts[1:], len(self._blocks)]
        return [
            "\n".join(line for block in self._blocks[start:end] for line in block)
            for start, end in zip(starts, ends, strict=True)
        ]

    def _has_long_rows(self) -> bool:
        """Return whether lines of 16, 25 or more tiles are the rows of a grid, and not a board each."""
        tile_counts = [_count_rowless_tiles(line) for line in self._lines[:_MAX_BLOCK_COUNT]]
        long_counts = [count for count in tile_counts if count >= _MIN_ROWLESS_SIDE**2]
        if not long_counts:
            return False
        if self._hints.is_word_search or set(long_counts) == {len(long_counts)}:
            return True
        whole = self._try_parse(self._lines)
        return bool(whole and whole.is_word_search)

    def _add_block(self, block: _Block) -> None:
        board = self._parse_standalone(block)
        if self._anchors and self._is_word_list(block, board, self._anchors[-1].board):
            self._blocks.append(block)
            return
        for part, part_board in self._split_lines(block) or [(block, board)]:
            if part_board:
                self._drop_word_list_above(part_board)
                self._anchors.append(_Anchor(len(self._blocks), part_board))
            self._blocks.append(part)

    def _drop_word_list_above(self, board: Board) -> None:
        """Equally long words above a grid parse as a board, until the grid is seen to hold them."""
        if not self._anchors or board.shape is Shape.WHEEL:
            return
        previous = self._anchors[-1]
        is_smaller = len(previous.board.tiles) < len(board.tiles)
        if is_smaller and self._is_word_list(self._blocks[previous.block_index], previous.board, board):
            self._anchors.pop()

    def _split_lines(self, block: _Block) -> list[tuple[_Block, Board | None]]:
        """Return a block and a board for each line, if each line below any title is a board by itself."""
        lines = list(filter(_is_content, block))
        if len(lines) < 2 or self._has_header(block) or self._is_one_board(block, lines):
            return []
        has_title = has_mixed_case(lines[0]) and not self._parse_standalone(lines[:1])
        parts: list[tuple[_Block, Board | None]] = [(lines[:1], None)] if has_title else []
        for line in lines[len(parts) :]:
            if not (board := self._parse_standalone([line])):
                return []
            if len(lines) > MAX_BOARDS + 1:
                raise build_board_limit_error()
            parts.append(([line], board))
        return parts

    def _is_one_board(self, block: _Block, lines: Sequence[str]) -> bool:
        if self._hints.shape is not Shape.WHEEL:
            return _count_rowless_tiles(lines[0]) == len(lines)
        shortest_length = min(sum(map(str.isalpha, line)) for line in lines)
        is_grid = not self._hints.has_wheel_per_line and shortest_length < _MAX_GRID_ASPECT * len(lines)
        if is_grid or are_rows_of_one_wheel(lines):
            return True
        puzzle = self._try_parse(block)
        return bool(puzzle and puzzle.listed)

    def _parse_standalone(self, block: _Block) -> Board | None:
        """Return the board in `block`, unless the block is more likely a title or a part of a board."""
        lines = list(filter(_is_content, block))
        if not lines or not (puzzle := self._try_parse(block)):
            return None
        board = puzzle.board
        shorter_side = min(board.rows, board.cols)
        if self._has_header(block):
            return board
        if board.shape is Shape.WHEEL:
            return None if self._is_title(lines) else board
        if len(lines) > 1:
            return board if shorter_side > 1 else None
        if _count_rowless_tiles(lines[0]):
            is_long = isqrt(len(board.tiles)) >= _MIN_ROWLESS_SIDE and shorter_side > 1
            return board if is_long and self._allows_rowless_boards else None
        # A title such as "Our big day" parses as a 3×3 board.
        is_short_title = shorter_side == _MIN_ONE_LINE_SIDE and self._is_title(lines)
        return board if shorter_side >= _MIN_ONE_LINE_SIDE and not is_short_title else None

    def _is_title(self, lines: Sequence[str]) -> bool:
        """Return whether `lines` are one line in mixed case, in a text whose last line is in one case."""
        last_line = next(filter(_is_content, reversed(self._lines)))
        return len(lines) == 1 and has_mixed_case(lines[0]) and not has_mixed_case(last_line)

    def _is_word_list(self, block: _Block, own_board: Board | None, board: Board) -> bool:
        """Return whether `block`, which may parse as `own_board`, lists words that `board` holds."""
        if self._has_header(block) or own_board == board:
            return False
        is_same_size = own_board and (own_board.rows, own_board.cols) == (board.rows, board.cols)
        # Anagrams are as large as their wheel. But so is the next grid, where any tile may follow any other.
        has_rows = sum(map(_is_content, block)) > 1 and not self._hints.has_wheel_per_line
        if is_same_size and (board.shape is not Shape.WHEEL or has_rows):
            return False
        # A large grid spells the rows of a small one by chance, but not in straight lines.
        is_square = own_board and own_board.rows == own_board.cols and board.shape is not Shape.WHEEL
        return lists_words_of(
            block, board, self._language, Adjacency.STRAIGHT if is_square else Adjacency.KING
        )

    def _are_parts_of_one_square(self) -> bool:
        row_count = sum(anchor.board.rows for anchor in self._anchors)
        shapes = {(anchor.board.cols, anchor.board.shape) for anchor in self._anchors}
        return shapes == {(row_count, Shape.SQUARE)}

    def _find_section_end(self, anchor: _Anchor, next_anchor: _Anchor) -> int:
        """Return the index after the last block that lists words of `anchor`, or after `anchor` itself."""
        for index in reversed(range(anchor.block_index + 1, next_anchor.block_index)):
            if lists_words_of(self._blocks[index], anchor.board, self._language):
                return index + 1
        return anchor.block_index + 1

    def _has_header(self, block: _Block) -> bool:
        return any(has_size_header(line) or match_layout_header(line) for line in block)

    def _try_parse(self, lines: Sequence[str]) -> Puzzle | None:
        """Return None for a faulty block. The error is raised when its whole section is parsed."""
        with suppress(BoardError):
            return parse_puzzle("\n".join(lines), self._language, hints=self._hints)
        return None
