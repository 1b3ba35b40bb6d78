"""Hints, and the review of a player's words, for the terminal and as JSON."""

import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.board.grid import Board, Cell
from bot.board.json_format import board_to_json, path_to_json
from bot.planning.coaching import Fault, Hint, InvalidWord, Review
from bot.report.boards import format_board
from bot.report.moves import Answer
from bot.report.words import describe_break, name_tile, word_to_json
from bot.text import counted, excerpt
from bot.words.languages import written

_LINE_WIDTH = 80


def format_hint(board: Board, hint: Hint, colour: bool, axes: bool = False) -> str:
    shown = format_board(board, path=hint.path, colour=colour, axes=axes)
    return "\n".join([shown, "", *describe_hint(hint, partial(name_tile, board), " (row,column from 0)")])


def describe_hint(hint: Hint, name: Callable[[Cell], str], key: str = "") -> list[str]:
    """`name` gives the words for a tile, and `key` explains the first."""
    word = hint.word
    told = [f"A word starts at {name(word.path[0])}{key}."]
    if hint.is_whole:
        told = [f"The word is {word.text.upper()}, for {counted(word.score, 'point')}."]
    elif hint.tells_length:
        told.append(f"It has {counted(len(word.text), 'letter')}, for {counted(word.score, 'point')}.")
        if hint.shown > 1:
            told.append(f"Its tile {hint.shown} is {name(hint.path[-1])}.")
    return told


def hint_to_json(board: Board, hint: Hint | None) -> dict[str, Any]:
    """`length`, `path` and `word` appear as they are told."""
    told: dict[str, Any] = {"board": board_to_json(board), "hint": hint and board.position(hint.path[0])}
    if hint and hint.tells_length:
        told |= {"length": len(hint.word.text), "path": path_to_json(board, hint.path)}
    return told | {"word": written(hint.word.text)} if hint and hint.is_whole else told


def reason_for(invalid: InvalidWord, answer: Answer) -> str:
    board, rules = answer.board, answer.rules
    if invalid.trace:
        return f"not on the board: {describe_break(board, invalid.trace, rules)}"
    return {
        Fault.NOT_LETTERS: "not a word: it has more than letters",
        Fault.TOO_SHORT: f"too short: the game needs {counted(rules.min_length(board), 'letter')}",
        Fault.TOO_LONG: f"too long: the game takes up to {counted(rules.max_length, 'letter')}",
        Fault.NOT_LISTED: "not one of the words sought" if answer.mission else "not in the word list",
    }[invalid.fault]


def format_invalid(invalid: InvalidWord, answer: Answer) -> str:
    text = (
        invalid.text.upper() if invalid.text.isalpha() and len(invalid.text) < 30 else excerpt(invalid.text)
    )
    return textwrap.fill(f"{text} is {reason_for(invalid, answer)}.", _LINE_WIDTH, subsequent_indent="  ")


def format_review(review: Review, missed: Answer) -> str:
    """The player's score, their words and their mistakes."""
    words = len(review.found) + len(missed.words)
    points = review.score + sum(word.score for word in missed.words)
    parts = [
        f"You found {len(review.found):,} of {counted(words, 'word')}, for {review.score:,} of "
        f"{counted(points, 'point')} ({missed.rules.profile.label}; {missed.rules.language})"
    ]
    if review.found:
        # A no-break space keeps each score on its word's line.
        listed = ", ".join(f"{written(word.text)}\u00a0{word.score}" for word in review.found)
        parts.append(textwrap.fill(listed, _LINE_WIDTH).replace("\u00a0", " "))
    if review.invalid:
        parts.append("\n".join(format_invalid(invalid, missed) for invalid in review.invalid))
    return "\n\n".join(parts)


def review_to_json(review: Review, missed: Answer) -> dict[str, Any]:
    return {
        "total": review.score + sum(word.score for word in missed.words),
        "score": review.score,
        "found": [word_to_json(missed.board, word) for word in review.found],
        "invalid": [{"word": each.text, "reason": reason_for(each, missed)} for each in review.invalid],
    }
