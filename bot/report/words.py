"""Ranked words and single traces, for the terminal and as JSON."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from bot.board.grid import Board, Cell, Path
from bot.board.json_format import board_to_json, path_to_json
from bot.board.shape import Shape
from bot.board.word import Word
from bot.games.rules import Rules
from bot.report.boards import BOLD, DIM, shown_width, styled
from bot.text import capitals, counted
from bot.words.languages import spellings, written
from bot.words.tracing import Trace

# By the step down and then the step right, each plus one.
_ARROWS = (("↖", "↑", "↗"), ("←", "", "→"), ("↙", "↓", "↘"))
_COMPASS = (("NW", "N", "NE"), ("W", "", "E"), ("SW", "S", "SE"))


def format_path(board: Board, path: Path, arrows: bool = False) -> str:
    """The first tile's row and column, counted from 0, and then the direction of each step.

    A step to a tile that doesn't touch names that tile. On a wheel, each tile has just a number.
    """
    if board.shape is Shape.WHEEL:
        return " ".join(map(str, path))
    signs, steps = _ARROWS if arrows else _COMPASS, ["{},{}".format(*board.position(path[0]))]
    places = [board.shape.place(*board.position(cell), board.cols) for cell in path]
    for cell, ((x, y), (to_x, to_y)) in zip(path[1:], pairwise(places), strict=True):
        if max(abs(to_x - x), abs(to_y - y)) > 1:
            steps.append("{},{}".format(*board.position(cell)))
        else:
            steps.append(signs[1 + (to_y > y) - (to_y < y)][1 + (to_x > x) - (to_x < x)])
    return " ".join(steps)


def format_summary(
    board: Board, words: Sequence[Word], rules: Rules, everyday: bool = False, filters: str = ""
) -> str:
    """`filters` describes the conditions that `words` were selected by, if any."""
    count = counted(len(words), "everyday word" if everyday else "word")
    total = counted(sum(word.score for word in words), "point")
    game = f"{rules.profile.label}; {rules.language}"
    condition = f"of {rules.min_length(board)} or more letters"
    if filters and not words:  # The game's minimum length may be why nothing matches.
        return f"No word {filters} is among those {condition} ({game})"
    return f"{count} {filters or condition}, {total} ({game})"


def format_note(word: Word, marks: Mapping[str, str]) -> str:
    """Return the word's entry in `marks`, if any, and "rare" if the game may refuse it."""
    return ", ".join(filter(None, (marks.get(word.text), "rare" * word.is_doubtful)))


def format_words(
    board: Board, words: Sequence[Word], colour: bool = False, marks: Mapping[str, str] | None = None
) -> str:
    """Return a table with one word on each line, followed by its note."""
    score_width = max(len("Score"), *(len(str(word.score)) for word in words))
    text_width = max(len("Word"), *(shown_width(word.text) for word in words))
    key = "clockwise from 0" if board.shape is Shape.WHEEL else "row,column from 0, then steps"
    lines = [
        styled(
            f"{'Score':>{score_width}}  {'Word':<{text_width}}  Path ({key})",
            DIM,
            colour,
        )
    ]
    for word in words:
        note = format_note(word, marks or {})
        padding = " " * (text_width - shown_width(word.text))
        text = styled(written(word.text), "" if note else BOLD, colour) + padding
        suffix = styled(f"  ({note})", DIM, colour) if note else ""
        lines.append(f"{word.score:>{score_width}}  {text}  {format_path(board, word.path, colour)}{suffix}")
    return "\n".join(lines)


def solution_to_json(board: Board, words: Sequence[Word], rules: Rules) -> dict[str, Any]:
    return {
        "board": board_to_json(board),
        "game": rules.profile.name,
        "language": rules.language,
        "total": sum(word.score for word in words),
        "words": [word_to_json(board, word) for word in words],
    }


def word_to_json(board: Board, word: Word) -> dict[str, Any]:
    path = path_to_json(board, word.path)
    return {"word": written(word.text), "score": word.score, "path": path, "likelihood": word.likelihood}


def describe_break(board: Board, trace: Trace, rules: Rules) -> str:
    """Why a word that is not on the board can be followed no further."""
    letter = trace.text[trace.reached]
    holders = [
        cell
        for cell, tile in enumerate(board.tiles)
        if any(letter in letters for letters in spellings(tile, rules.language))
    ]
    wanted = capitals(letter, rules.language)
    if not trace.path:
        return f"no tile can start it with {wanted}" if holders else f"the board has no {wanted}"
    last = trace.path[-1]
    beside = set(board.neighbours(rules.adjacency)[last]).intersection(holders)
    here = name_tile(board, last)
    if not holders:
        why = f"the board has no {wanted}"
    elif board.tiles[last].is_suffix:
        why = f"{here} ends a word"
    elif not beside:
        why = f"no {wanted} is next to {here}"
    elif unused := beside.difference(trace.path):
        why = f"the rules don't let {name_tile(board, min(unused))} follow {here}"
    else:
        why = f"every {wanted} next to {here} is already used"
    return f"the trace breaks after {capitals(trace.text[: trace.reached], rules.language)}, because {why}"


def name_tile(board: Board, cell: Cell) -> str:
    row, col = board.position(cell)
    return f"the {board.tiles[cell].face} at {row},{col}"
