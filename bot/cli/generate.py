"""`wordswipe generate`: makes a puzzle, or rolls Boggle's dice."""

import json
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated
from unicodedata import bidirectional

import typer

from bot.board.grid import Adjacency, Board
from bot.board.places import POSITION, cell_at, parse_size
from bot.board.tile import HOLE
from bot.cli import options
from bot.cli.options import notify
from bot.errors import PuzzleError, UsageError
from bot.games.catalogue import Catalogue
from bot.games.puzzles import generator
from bot.games.puzzles.dice import roll_puzzle
from bot.games.puzzles.drafting import draw_words, side_for
from bot.games.puzzles.generator import Design, blank_frame
from bot.report.outputs import refuse_overwriting
from bot.report.puzzles import Paper, format_puzzle, instructions_for, puzzle_notices, puzzle_to_json
from bot.text import decode_argument, excerpt
from bot.words.languages import UNKNOWN, fold, language_code
from bot.words.wordfile import read_entries
from bot.words.wordlists import common_words, obscenities

MAX_WORDS = 1000
_PUZZLE_SIDE, _DICE_SIDE = 12, 4
_SEEDS = 1_000_000

Words = Annotated[
    Path | None,
    typer.Option("--words", metavar="WORDS|FILE", help="The words to hide. Default: everyday words."),
]
Count = Annotated[
    int | None,
    typer.Option("--count", min=1, max=MAX_WORDS, metavar="N", help="Hide N words, drawn at random."),
]
Size = Annotated[
    str | None,
    typer.Option(
        "--size", metavar="ROWSxCOLS", help="The board's size. Default: a square that suits the words."
    ),
]
Paths = Annotated[
    Adjacency | None,
    typer.Option("--adjacency", case_sensitive=False, help="How words run. Default: in straight lines."),
]
Game = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="Lay the words by this game's rules.")
]
Language = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="CODE", help="The language of the words and the other letters. Default: en."
    ),
]
MinLength = Annotated[
    int | None, typer.Option("--min-length", min=1, metavar="N", help="The shortest word to draw.")
]
NoOverlap = Annotated[bool, typer.Option("--no-overlap", help="Let no two words share a cell.")]
NoBackwards = Annotated[
    bool, typer.Option("--no-backwards", help="Straight words run only down or as text is read.")
]
NoDiagonals = Annotated[
    bool, typer.Option("--no-diagonals", help="With --no-backwards, the easiest level: across and down.")
]
Empty = Annotated[
    list[str] | None,
    typer.Option("--empty", metavar="ROW,COL", help="A cell to leave empty, counted from 0. Repeatable."),
]
Dice = Annotated[bool, typer.Option("--dice", help="Roll Boggle's dice, and hide no words.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed makes the same puzzle.")]
Key = Annotated[
    bool, typer.Option("--key/--no-key", help="Whether the text and the picture come with the answers.")
]
Picture = Annotated[
    Path | None,
    typer.Option(
        "--picture",
        metavar="OUT.png",
        dir_okay=False,
        help="Also draw it for printing, with the answers in OUT-key.png. OUT.pdf holds both pages.",
    ),
]
Title = Annotated[str, typer.Option("--title", metavar="TEXT", help="The picture's heading.")]
Instructions = Annotated[
    str | None,
    typer.Option("--instructions", metavar="TEXT", help="The line under it. Default: how the words run."),
]
PaperSize = Annotated[Paper, typer.Option("--paper", case_sensitive=False, help="The picture's page size.")]


def generate(
    words: Words = None,
    count: Count = None,
    size: Size = None,
    adjacency: Paths = None,
    game: Game = None,
    language: Language = None,
    min_length: MinLength = None,
    no_overlap: NoOverlap = False,
    no_backwards: NoBackwards = False,
    no_diagonals: NoDiagonals = False,
    empty: Empty = None,
    dice: Dice = False,
    seed: Seed = None,
    key: Key = True,
    picture: Picture = None,
    title: Title = "Word puzzle",
    instructions: Instructions = None,
    paper: PaperSize = Paper.A4,
    as_json: options.Json = False,
) -> None:
    """A puzzle hides your words, or everyday ones."""
    if picture:
        from bot.report.sheets import Sheet, check_sheet_name, save_sheets  # Pillow is slow to load.

        check_sheet_name(picture)
        refuse_overwriting({"--picture": picture}, [words, game])
    if dice and (words or count):
        raise UsageError(f"--dice hides no words. Leave out it or {'--words' if words else '--count'}.")
    profile = Catalogue(notify).get(game) if game else None
    adjacency = adjacency or (profile.adjacency if profile else Adjacency.STRAIGHT)
    if adjacency is Adjacency.ANY:
        raise UsageError(
            "A puzzle's words run between tiles that touch. Choose another --adjacency or --game."
        )
    code = language_code(language) if language else None
    chosen_seed = random.randrange(_SEEDS) if seed is None else seed
    rng = random.Random(chosen_seed)
    # With no language named, the user's words keep their accents.
    entries = read_entries(words, code or UNKNOWN, notify) if words else []
    given = {entry.word: entry.given for entry in entries}
    hidden = [] if count else _within_limit(list(given))

    frame = _frame(size, _default_side(hidden, count, adjacency, dice), empty or ())
    overlap = not (no_overlap or (profile and profile.gravity))
    avoided = obscenities(code or ("en" if "".join(given).isascii() else UNKNOWN))
    design = Design(
        frame,
        adjacency,
        overlap,
        backwards=not no_backwards,
        language=code or "en",
        diagonals=not no_diagonals,
        obscenities=avoided,
        right_to_left=any(bidirectional(word[0]) in ("R", "AL") for word in given),
    )
    if dice:
        puzzle = roll_puzzle(design, rng)
    else:
        hidden = hidden or draw_words(
            list(given) or common_words(design.language), design, count, min_length, rng
        )
        puzzle = generator.generate(hidden, design, rng)
    written = {word: given.get(word, word) for word in sorted(hidden, key=fold)}
    for notice in puzzle_notices(puzzle, written):
        notify(notice)

    if picture:
        line = instructions_for(design, written.values()) if instructions is None else _one_line(instructions)
        files = save_sheets(
            puzzle, Sheet(_one_line(title), line, list(written.values()), paper), picture, key
        )
        notify(f"Wrote {' and '.join(map(str, files))}.")
    if as_json:
        known = {"game": profile.name if profile else None, "language": code, "seed": chosen_seed}
        print(json.dumps(puzzle_to_json(puzzle, written) | known))
    else:
        print(format_puzzle(puzzle, written, key))
        if seed is None:
            notify(f"To make it again, add --seed {chosen_seed}.")


def _one_line(argument: str) -> str:
    return " ".join(decode_argument(argument).split())


def _within_limit(words: list[str]) -> list[str]:
    if len(words) > MAX_WORDS:
        raise PuzzleError(
            f"The list has {len(words):,} words, and a puzzle holds at most {MAX_WORDS:,}. "
            "Draw some of them with --count N."
        )
    return words


def _default_side(words: Sequence[str], count: int | None, adjacency: Adjacency, dice: bool) -> int:
    if words or count:
        return side_for(words or ["typical"] * (count or 0), adjacency)
    return _DICE_SIDE if dice else _PUZZLE_SIDE


def _frame(size: str | None, default_side: int, empty: Sequence[str]) -> Board:
    frame = blank_frame(*(parse_size(size) if size is not None else (default_side, default_side)))
    holes = {}
    for place in (place for text in empty for place in re.split(r";|(?<=\d)\s+(?=\d)", text)):
        if not (numbers := re.fullmatch(POSITION, place)):
            raise UsageError(f"--empty takes ROW,COL, as in 2,3, not {excerpt(place)}.")
        holes[cell_at(frame, int(numbers[1]), int(numbers[2]), "--empty")] = HOLE
    if len(holes) == len(frame.tiles):
        raise UsageError("--empty leaves no cell for a letter. Choose a larger size.")
    return frame.with_tiles(holes)
