"""A played round as a web page: its result, each word's outcome, the score over time and a timeline."""

from itertools import groupby
from typing import Any

from bot.pixels import Point
from bot.play.result import Ending, RoundResult
from bot.report.diagnosis import find_chief_cause, format_time_usage
from bot.report.page import Page
from bot.report.page_content import encode_board, encode_content, encode_picture, encode_words
from bot.report.rounds import (
    best_first,
    format_level_status,
    format_outcome_counts,
    is_on_first_board,
    why_no_score,
)
from bot.text import counted
from bot.words.languages import written


def build_round_page(title: str, result: RoundResult) -> Page:
    notes = {word.text: result.outcomes.get(word.text, "unplayed") for word in result.words}
    content = {
        "board": encode_board(result.reading.board),
        "words": encode_words(best_first(result.words), notes),
        "picture": encode_picture(result.pixels, result.reading),
        "round": {
            "seconds": round(result.seconds, 2),
            "totals": {"Awarded": result.awarded, "Predicted": result.predicted, "Possible": result.possible},
            "awarded": _list_awarded_scores(result),
            "predicted": _list_predicted_scores(result),
            "on_later_boards": [
                written(word.text) for word in result.words if not is_on_first_board(word, result)
            ],
            "entry": result.entry,
            "presses": _list_presses(result),
            "learned": result.learned,
            "time_usage": format_time_usage(result.time_usage),
            **_encode_timeline(result),
        },
    }
    statements = {"Level": format_level_status(result), "Cause": find_chief_cause(result)}
    details = [f"{label}: {text}" for label, text in statements.items() if text]
    return Page(title, _format_headline(result), encode_content(content), details)


def _format_headline(result: RoundResult) -> str:
    if result.ending is Ending.DRY_RUN:
        return f"Dry run: {counted(len(result.words), 'word')} for {counted(result.possible, 'point')}."
    if result.awarded is None:
        score = f"{counted(result.predicted, 'point')} predicted; {why_no_score(result)}"
    else:
        score = counted(result.awarded, "point")
    ending = f"Over after {result.seconds:.1f} s: {result.ending}"
    return f"{score}. Words: {format_outcome_counts(result)}. {ending}."


def _encode_timeline(result: RoundResult) -> dict[str, Any]:
    """A move refers to its board by an index into `later_boards`, or by None if the picture shows it."""
    later_boards = dict.fromkeys(
        move.board for move in result.moves if move.board.tiles != result.reading.board.tiles
    )
    indices = {board: index for index, board in enumerate(later_boards)}
    moves = [
        {
            "text": written(move.word.text),
            "path": move.word.path,
            "board_index": indices.get(move.board),
            "at_s": round(move.started_s, 1),
            "try_number": move.try_number,
            "evidence": move.evidence,
        }
        for move in result.moves
    ]
    return {"moves": moves, "later_boards": [encode_board(board) for board in later_boards]}


def _list_awarded_scores(result: RoundResult) -> list[tuple[float, int]]:
    """The last points may have been read on a results screen, after the score's last frame."""
    scores = [(round(at_s, 2), points) for at_s, points in result.scores]
    return scores if result.awarded is None else [*scores, (round(result.seconds, 2), result.awarded)]


def _list_predicted_scores(result: RoundResult) -> list[tuple[float, int]]:
    """Return the score over time, had every word landed at its first try."""
    # A word's points may have been learned only after its gestures were made.
    uncounted_points = {word.text: word.score for word in result.words}
    scores, total = [], 0
    for text, gestures in groupby(result.gestures, lambda gesture: gesture.word.text if gesture.word else ""):
        if text in uncounted_points:
            total += uncounted_points.pop(text)
            scores.append((round(max(gesture.ended_s for gesture in gestures), 2), total))
    return scores


def _list_presses(result: RoundResult) -> list[tuple[str, dict[str, Point]]]:
    """Return each word with the buttons that were pressed after its tiles, and their positions."""
    presses: dict[str, dict[str, Point]] = {}
    text = None
    for gesture in result.gestures:
        if not gesture.button:
            text = gesture.word.text if gesture.word else None
        elif text and (not gesture.word or gesture.word.text == text):
            x, y = gesture.points[0]
            presses.setdefault(written(text), {})[gesture.button] = (int(x), int(y))
    return list(presses.items())
