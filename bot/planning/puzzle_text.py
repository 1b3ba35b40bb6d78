"""Text that holds one puzzle whole: a grid or a wheel, and its words above, below or beside it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from bot.board.grid import Adjacency, Board
from bot.board.layout_header import split_layout_header
from bot.board.notation import LETTER, MAX_TEXT_LENGTH
from bot.board.outlines import NO_HINTS, ShapeHints
from bot.board.pasted import clean_lines, has_mixed_case, is_blank, is_decoration, is_heading, may_be_title
from bot.board.shape import Shape
from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.games.puzzles.finder import Finder
from bot.planning.steps import folded
from bot.text import Notify, counted, excerpt
from bot.words.languages import fold

_FEWEST_ROWS = 4
_FEWEST_LETTERS = 8  # Of the words found. A title may have one that the grid spells by chance.
_MIN_SIDE = 3  # A smaller paragraph may be a part of a board.
_MAX_CANDIDATES = 8  # Paragraphs that are tried as the board. It comes early, after a title or a list.
_TILE = rf"(?:{LETTER}|[._*])"
_SPACED_ROW = re.compile(rf"((?:[\s,;|]*+{_TILE}(?![^\s,;|]))++[,;|]*+)(?:(?:  |\t|(?<=[,;|]))(.*)|\s*)")
_PACKED_ROW = re.compile(rf"(\s*+{_TILE}++)(?:(?:  |\t)(.*)|\s*)")
_HEADING = re.compile(r"^[^:]*:")
_PHRASE = re.compile(rf"{LETTER}+(?:[ -]{LETTER}+)*")


class Puzzle(NamedTuple):
    """A board and the words `listed` with it. In a word search, they run in straight lines."""

    board: Board
    listed: Sequence[str] = ()
    is_word_search: bool = False


def parse_puzzle(
    text: str, language: str | None = None, notify: Notify = lambda _: None, hints: ShapeHints = NO_HINTS
) -> Puzzle:
    """Return a typed board, and the words listed with it if it holds most of them."""
    if len(text) > MAX_TEXT_LENGTH:
        return Puzzle(parse_board(text))  # It raises the error that names the limit.
    named_shape, body = split_layout_header(text)
    shape = named_shape or hints.shape
    if shape is Shape.SQUARE and (word_search := _parse_word_search(body, language, notify)):
        return word_search
    header = f"{named_shape}:" if named_shape else ""
    parts: list[Board] = []
    for board_lines, other_lines in islice(_split_candidates(clean_lines(body), shape), _MAX_CANDIDATES):
        notices: list[str] = []
        with suppress(BoardError):
            board = parse_board("\n".join([header, *board_lines]), language, notices.append, hints)
            if shape is Shape.WHEEL or min(board.rows, board.cols) >= _MIN_SIDE:
                parts.append(board)
                if words := _listed(other_lines, board, Adjacency.KING, language, notices.append):
                    _replay_notices(notices, notify)
                    return Puzzle(board, words)
    try:
        board = parse_board(text, language, notify, hints)
    except BoardError:
        if titled_board := _parse_below_title(header, body, language, notify, hints):
            return Puzzle(titled_board)
        raise
    _refuse_stray_rows(board, parts)
    return Puzzle(board)


def lists_words_of(
    lines: Sequence[str], board: Board, language: str | None, adjacency: Adjacency = Adjacency.KING
) -> bool:
    """Return whether `lines` are a list of words that `board` mostly holds."""
    return bool(_listed(lines, board, adjacency, language, lambda _: None))


def _parse_word_search(text: str, language: str | None, notify: Notify) -> Puzzle | None:
    lines = [line for line in clean_lines(text) if not is_decoration(line.strip())]
    rows = _grid_rows(lines)
    rest = [rows[number][2] or "" if number in rows else line for number, line in enumerate(lines)]
    if len(rows) < _FEWEST_ROWS or not any(map(str.strip, rest)):
        return None
    notices: list[str] = []
    try:
        board = parse_board("\n".join(row[1] for row in rows.values()), language, notices.append)
    except BoardError:
        if rows[min(rows)].re is _SPACED_ROW and len(_PHRASE.findall(" , ".join(rest))) >= _FEWEST_ROWS:
            raise  # It names the faulty row, where the whole text would only be ambiguous.
        return None
    if not (words := _listed(rest, board, Adjacency.STRAIGHT, language, notices.append)):
        return None
    _replay_notices(notices, notify)
    return Puzzle(board, words, is_word_search=True)


def _parse_below_title(
    header: str, body: str, language: str | None, notify: Notify, hints: ShapeHints
) -> Board | None:
    """Return the wheel or the square board that is left if the first line of `body` is a title."""
    lines = [line for line in clean_lines(body) if not is_blank(line)]
    if len(lines) < 2 or not may_be_title(lines[0], lines[-1]):
        return None
    notices = [f"Skipped the title {excerpt(lines[0].strip(), 100)}."]
    with suppress(BoardError):
        board = parse_board("\n".join([header, *lines[1:]]), language, notices.append, hints)
        # After a `wheel:` header, or in one case, the first line is likelier the wheel than a title.
        is_titled_wheel = board.shape is Shape.WHEEL and not header and has_mixed_case(lines[0])
        if is_titled_wheel or board.rows == board.cols >= _MIN_SIDE:
            _replay_notices(notices, notify)
            return board
    return None


def _replay_notices(notices: Sequence[str], notify: Notify) -> None:
    for notice in notices:
        notify(notice)


def _split_candidates(lines: Sequence[str], shape: Shape) -> Iterator[tuple[list[str], list[str]]]:
    """Yield lines that may be the whole board, with the other lines: a paragraph, or else its first line."""
    content_lines = ["" if is_blank(line) or is_heading(line) else line for line in lines]
    start = 0
    for has_content, group in groupby(content_lines, key=bool):
        paragraph = list(group)
        lengths = dict.fromkeys([1, len(paragraph)] if shape is Shape.WHEEL else [len(paragraph), 1])
        for length in lengths if has_content else ():
            other_lines = [*content_lines[:start], "", *content_lines[start + length :]]
            if any(other_lines):
                yield paragraph[:length], other_lines
        start += len(paragraph)


def _refuse_stray_rows(board: Board, parts: Sequence[Board]) -> None:
    """Raise if a paragraph is a square board by itself, and other lines made it the oblong `board`."""
    for part in parts:
        if part.rows == part.cols == board.cols < board.rows:
            raise BoardError(
                f"The board is ambiguous: it may be {part.rows}×{part.cols} with other text, or "
                f"{board.rows}×{board.cols}. Remove the other text or the blank line, "
                "or end a title with a colon."
            )


def _grid_rows(lines: Sequence[str]) -> dict[int, re.Match[str]]:
    """The longest run of rows, by line number: letters set apart, or else packed rows of one length."""
    spaced = [(number, _SPACED_ROW.fullmatch(line)) for number, line in enumerate(lines) if line.strip()]
    packed = [(number, _PACKED_ROW.fullmatch(line)) for number, line in enumerate(lines)]
    for runs in (
        groupby(spaced, key=lambda pair: int(pair[1] is not None)),
        groupby(packed, key=lambda pair: len(pair[1][1].strip()) if pair[1] else 0),
    ):
        blocks = [{number: row for number, row in run if row} for _, run in runs]
        if (
            len(block := max(blocks, key=lambda rows: sum(len(row[1]) for row in rows.values()), default={}))
            >= _FEWEST_ROWS
        ):
            return block
    return {}


def _listed(
    lines: Sequence[str], board: Board, adjacency: Adjacency, language: str | None, notify: Notify
) -> list[str]:
    """The entries of each paragraph that the board mostly holds, less a first line of which it holds none."""
    code = language or "en"
    finder, tiles = Finder(board, adjacency), folded(board, code)

    def holds(entry: str) -> bool:
        return len(entry) > 2 and bool(finder.find(tiles, [fold(entry, code)]))

    def entries(line: str) -> list[str]:
        phrases = [phrase.replace("-", "").split() for phrase in _PHRASE.findall(_HEADING.sub("", line))]
        are_words = len(phrases) == 1 and not holds("".join(phrases[0])) and any(map(holds, phrases[0]))
        return phrases[0] if are_words else ["".join(words) for words in phrases]

    words, skipped = [], []
    for _, paragraph in groupby(lines, key=lambda line: bool(line.strip())):
        table = [(line.strip(), entries(line)) for line in paragraph if line.strip()]
        while table and 2 * sum(map(holds, table[0][1])) <= len(table[0][1]):
            skipped.append(table.pop(0)[0])
        found = [entry for _, line in table for entry in line]
        if 2 * sum(map(holds, found)) > len(found):
            words += found
        else:
            skipped += [line for line, _ in table]
    min_letter_count = 1 if board.shape is Shape.WHEEL else _FEWEST_LETTERS
    if sum(len(word) for word in words if holds(word)) < min_letter_count:
        return []
    if adjacency is not Adjacency.STRAIGHT and len(skipped) >= len(words):
        return []  # Winding paths spell a stray line by chance.
    if skipped:
        quoted = excerpt(" / ".join(skipped), 100)
        notify(f"Skipped {counted(len(skipped), 'line')} of neither grid nor list: {quoted}.")
    return words
