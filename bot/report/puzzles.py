"""A generated puzzle, as text and as JSON."""

import textwrap
from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum
from typing import Any

from bot.board.grid import Adjacency
from bot.board.json_format import path_to_json
from bot.games.puzzles.flaws import Kind, is_inside
from bot.games.puzzles.generator import Design, Puzzle
from bot.report.boards import format_board, shown_width
from bot.report.words import format_path
from bot.words.languages import fold

_LINE_WIDTH = 80
_NO_BREAK = "\u00a0"
_MOST_NAMED = 10


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def format_puzzle(puzzle: Puzzle, written: Mapping[str, str], with_key: bool) -> str:
    """`written` has each word as the user wrote it, in the order to print."""
    parts = [format_board(puzzle.board)]
    laid = {word.text: word.path for word in puzzle.words}
    paths = {entry: laid[word] for word, entry in written.items()}
    if paths:
        listed = ", ".join(entry.replace(" ", _NO_BREAK) for entry in paths)
        lines = textwrap.fill(f"Find: {listed}", _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
        parts.append(lines.replace(_NO_BREAK, " "))
    if paths and with_key:
        width = max(map(shown_width, paths)) + 2
        answers = (
            entry + " " * (width - shown_width(entry)) + format_path(puzzle.board, path)
            for entry, path in paths.items()
        )
        parts.append("\n".join(("Answers (row,column from 0, then steps)", *answers)))
    return "\n\n".join(parts)


def puzzle_to_json(puzzle: Puzzle, written: Mapping[str, str]) -> dict[str, Any]:
    words = [
        {"word": word.text, "entry": written[word.text], "path": path_to_json(puzzle.board, word.path)}
        for word in puzzle.words
    ]
    return {"rows": puzzle.board.faces, "words": words}


def puzzle_notices(puzzle: Puzzle, written: Mapping[str, str]) -> Iterator[str]:
    """Names each word that does not have just one place, and that its own."""
    words = [word.text for word in puzzle.words]
    flawed = {kind: dict.fromkeys(written[f.word] for f in puzzle.flaws if f.kind is kind) for kind in Kind}
    if names := flawed[Kind.NO_OWN_PLACE]:
        yield f"Found no place outside other words for {_some(names)}. A larger --size makes room."
    if names := flawed[Kind.SECOND_PLACE]:
        yield f"Could not avoid a second place for {_some(names)}. A larger --size makes room."
    inside = [
        f"{written[word]} in {written[other]}"
        for word in words
        if (other := next((other for other in words if other != word and is_inside(word, other)), None))
    ]
    if inside:
        yield f"Some words can also be read inside others: {_some(inside)}."


def _some(names: Collection[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(list(names)[:_MOST_NAMED]) + f" and {more} more" * (more > 0)


def instructions_for(design: Design, entries: Collection[str]) -> str:
    """How the words run, and which of their letters take two cells."""
    if not entries:
        return "Find as many words as you can by joining letters that touch."
    letters = {letter: fold(letter, design.language) for letter in sorted("".join(entries).lower())}
    spelt_out = ", ".join(f"{letter} = {cells}" for letter, cells in letters.items() if len(cells) > 1)
    return _ways(design) + f" ({spelt_out})" * bool(spelt_out)


def _ways(design: Design) -> str:
    if design.adjacency is not Adjacency.STRAIGHT:
        corners = design.adjacency is Adjacency.KING and design.diagonals
        turns = "diagonally too" if corners else "but not diagonally"
        return f"Find each word. It may turn at any letter, {turns}."
    ways = "across, down or diagonally" if design.diagonals else "across or down"
    return f"Find each word. It runs {ways}{', and may be backwards' * design.backwards}."
