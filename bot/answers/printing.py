"""Prints the answer for a board, and writes its page and its annotated picture."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from shutil import get_terminal_size
from typing import Any

from bot.answers.pictures import annotate_reading
from bot.answers.solving import Solved
from bot.board.json_format import path_to_json
from bot.planning.coaching import Hint, hints_for
from bot.report.boards import format_board, wants_colour, wrapped
from bot.report.coaching import format_hint, format_review, hint_to_json, reason_for, review_to_json
from bot.report.moves import add_to_json, format_missing, format_moves, format_outcome
from bot.report.readings import with_others
from bot.report.slots import format_slot_summary
from bot.report.words import format_summary, format_words, solution_to_json
from bot.storage import write_atomically
from bot.text import Notify, counted
from bot.words.selection import describe_filters

_FEWEST_SHOWN, _MOST_SHOWN = 3, 20
_OTHER_LINES = 10  # The command, two of notices, the headings, the gaps and the next prompt.
_WARNING_LINES = 2


def print_answers(boards: Iterable[Solved], extra: dict[str, Any], notify: Notify) -> bool:
    """False if there is no such hint, or a word that the user named is missing. JSON also gets `extra`."""
    succeeded, objects = True, []
    for solved in boards:
        request, whole = solved.request, solved.whole
        missing_notice = format_missing(whole, solved.source.label)
        if request.step:
            if missing_notice:
                notify(missing_notice)
            return _print_step(solved, extra, notify)
        if request.as_json:
            objects.append(extra | solved_to_json(solved))
        else:
            print("\n\n".join(_paragraphs(solved, wants_colour(sys.stdout))), flush=True)
        if missing_notice:
            notify(missing_notice)
            succeeded = succeeded and not request.mission
    if objects:
        print(json.dumps(with_others(objects)), flush=True)
    return succeeded


def _print_step(solved: Solved, extra: dict[str, Any], notify: Notify) -> bool:
    request, hints = solved.request, enumerate(hints_for(solved.words_to_hint_at()), 1)
    step, hint = next((pair for pair in hints if pair[0] == request.step), (0, None))
    print_hint(solved, hint, extra)
    if hint and not request.as_json:
        notify(f"--step {step + 1} gives the next hint.")
    return hint is not None


def print_hint(solved: Solved, hint: Hint | None, extra: dict[str, Any]) -> None:
    board, colour = solved.whole.board, wants_colour(sys.stdout)
    if solved.request.as_json:
        text = json.dumps(extra | hint_to_json(board, hint))
    elif hint:
        text = format_hint(board, hint, colour, sys.stdout.isatty())
    else:
        left = "left " * bool(solved.whole.words)
        text = f"{format_board(board, colour=colour)}\n\nThere is no word {left}to hint at."
    print(text, flush=True)


def annotate_answer(solved: Solved, path: Path) -> None:
    """Save a word search's key or a wheel's filled slots. For other boards or a hint, save what was read."""
    from bot.report.annotate import save_filled_slots, save_key

    whole, request = solved.whole, solved.request
    is_search = whole.rules.profile.mission and not whole.falls and (whole.mission or request.words)
    if is_search and not request.step and (picture := solved.source.picture()):
        save_key(*picture, whole, path)
    elif whole.slots and not request.step and (picture := solved.source.picture()):
        save_filled_slots(picture[0], whole.slots, path)
    else:
        annotate_reading(solved.source.reading, path)


def write_page(solved: Solved, page: Path, notify: Notify) -> None:
    from bot.report.page import solution_page
    from bot.report.page_content import encode_answer_details

    source, answer, review = solved.source, solved.shown, solved.review
    name = f"{source.file.name}: " if source.file else ""
    content = solution_page(
        name + answer.rules.profile.label,
        answer.board,
        answer.words,
        source.picture(),
        found=review.found if review else None,
        invalid={each.text: reason_for(each, answer) for each in review.invalid} if review else None,
        marks=answer.marks,
        details=[format_missing(solved.whole)] if solved.whole.missing else [],
        extra_content=encode_answer_details(answer, solved.request.selection.order),
    )
    write_atomically(page, content.encode())
    notify(f"Wrote {page}.")


def solved_to_json(solved: Solved) -> dict[str, Any]:
    shown = solved.shown
    solution = add_to_json(solution_to_json(shown.board, shown.words, shown.rules), solved.whole)
    reviewed = review_to_json(solved.review, solved.remaining) if solved.review else {}
    if (reading := solved.source.reading) and reading.unsure:
        solution["unsure"] = path_to_json(reading.board, tuple(sorted(reading.unsure)))
    return solution | reviewed | {"words": solution["words"][: solved.request.top or None]}


def format_answer_summary(solved: Solved) -> str:
    """Return the counts of words and points, and the game, for the answer that is shown."""
    shown, request = solved.shown, solved.request
    if solved.is_ranking:
        filters = describe_filters(request.selection)
        return format_summary(shown.board, shown.words, shown.rules, request.common, filters)
    return format_outcome(solved.remaining)


def _paragraphs(solved: Solved, colour: bool) -> list[str]:
    answer, top, is_terminal = solved.shown, solved.request.top, sys.stdout.isatty()
    board = answer.board
    summary = (
        format_review(solved.review, solved.remaining) if solved.review else format_answer_summary(solved)
    )
    parts = [
        format_board(board, solved.source.unsure, colour=colour, axes=is_terminal),
        wrapped(summary, sys.stdout),
    ]
    if answer.slots:
        parts.append(wrapped(format_slot_summary(answer.slots), sys.stdout))
    if top is None and solved.is_ranking and is_terminal:
        used = "\n".join(parts).count("\n") + _OTHER_LINES + _WARNING_LINES * bool(solved.source.unsure)
        top = min(max(get_terminal_size().lines - used, _FEWEST_SHOWN), _MOST_SHOWN)
    listed = answer.words[: top or None]
    if listed and answer.falls:
        parts.append(format_moves(answer, len(listed), colour))
    elif listed:
        parts.append(
            "The best that you missed:\n" * bool(solved.review)
            + format_words(board, listed, colour, answer.marks)
        )
    if more := len(answer.words) - len(listed):
        parts.append(f"{counted(more, 'more word')}; --top 0 lists all.")
    if solved.whole.missing and not is_terminal:  # A terminal shows the same notice from standard error.
        parts.append(format_missing(solved.whole, solved.source.label))
    return parts
