"""`wordswipe check`: says whether one word is on a board, and where."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from bot.answers.picking import Asked
from bot.answers.pictures import annotate_reading
from bot.answers.solving import list_for, rules_for
from bot.answers.sources import game_of, open_source
from bot.board.grid import Board
from bot.board.json_format import path_to_json
from bot.cli.options import Json, PictureOptions, RuleOptions, notify
from bot.cli.settings import options_for
from bot.errors import UsageError, WordListError
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.games.scoring import MAX_WORD_LENGTH
from bot.report.boards import format_board, wants_colour, wrapped
from bot.report.outputs import refuse_overwriting
from bot.report.words import describe_break, format_path
from bot.text import capitals, counted, decode_argument, excerpt
from bot.words.languages import UNKNOWN, fold, written
from bot.words.tracing import Trace, trace
from bot.words.wordlists import load_word_list

_SOURCE = "A picture, a JSON or text file, - for standard input, or letters: PERS LATG SINE TERS."


@dataclass(frozen=True, kw_only=True)
class Options(PictureOptions, RuleOptions):
    as_json: Json = False


def check(
    context: typer.Context,
    word: Annotated[str, typer.Argument(metavar="WORD", help="Any word, listed or not.")],
    source: Annotated[list[str], typer.Argument(metavar="SOURCE", show_default=False, help=_SOURCE)],
    given: Options,
) -> None:
    """Exits with 1 if it is not."""
    word = decode_argument(word).strip()
    if not fold(word, UNKNOWN).isalpha() or len(word) > MAX_WORD_LENGTH:
        raise UsageError(
            f"{excerpt(word)} is not a word. Give up to {MAX_WORD_LENGTH} letters first, and then the board."
        )
    refuse_overwriting({"--annotate": given.annotate}, [*source, given.game, given.words])
    catalogue, asked = Catalogue(notify), Asked(given.fix, given.annotate, given.pick, just_one=True)
    opened = next(open_source(source, catalogue, given.choices, asked, notify))
    annotate_reading(opened.reading, given.annotate)
    given = options_for(context, Options, game_of(opened, catalogue))
    board, rules = opened.board, rules_for(opened, catalogue, given.choices, given.words is not None, notify)
    result = trace(word, board, rules)
    listed = _is_listed(result.text, rules.language, list_for(rules, given.words, notify))
    score = result.score if rules.min_length(board) <= len(result.text) <= rules.max_length else 0
    if given.as_json:
        path = path_to_json(board, result.path)
        answer = {"word": written(result.text), "found": result.found, "listed": listed}
        if result.found:
            print(json.dumps(answer | {"score": score, "path": path}))
        else:
            broken = {"traced": result.text[: result.reached], "traced_path": path}
            reason = describe_break(board, result, rules)
            print(json.dumps(answer | {"score": None, "path": None} | broken | {"reason": reason}))
    else:
        colour = wants_colour(sys.stdout)
        print(format_board(board, opened.unsure, result.path, colour, axes=sys.stdout.isatty()), end="\n\n")
        print(wrapped(_verdict(board, result, rules, score, colour), sys.stdout))
        if result.found and listed is False:
            print("It is not in the word list, so the game may refuse it.")
    if not result.found:
        raise typer.Exit(1)


def _is_listed(text: str, language: str, words: Path | None) -> bool | None:
    """None when the language has no list: tracing needs none."""
    try:
        return text in load_word_list(language, words, notify)
    except WordListError:
        if words is not None:
            raise
        return None


def _verdict(board: Board, result: Trace, rules: Rules, score: int, arrows: bool) -> str:
    word = capitals(written(result.text), rules.language)
    if not result.found:
        return f"{word} is not on the board: {describe_break(board, result, rules)}."
    path = format_path(board, result.path, arrows)
    verdict = f"{word} is on the board, at {path}, for {counted(score, 'point')}."
    if len(result.text) < rules.min_length(board):
        return f"{verdict}\nIt is too short: the game needs {rules.min_length(board)} letters."
    if len(result.text) > rules.max_length:
        return f"{verdict}\nIt is too long: the game takes up to {rules.max_length} letters."
    return verdict
