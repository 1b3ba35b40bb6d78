"""A board as a user gives it: a picture, a JSON or text file, `-`, or typed letters."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bot.answers.json_sources import is_json, parse_json_boards
from bot.answers.picking import Asked, pick_boards
from bot.answers.pictures import make_reader, read_picture
from bot.board.grid import Adjacency, Board, Cell
from bot.board.json_format import board_fields, board_from_json
from bot.errors import BoardError, StorageError, UsageError
from bot.games.catalogue import Catalogue, get_fallback_game
from bot.games.rules import Choices
from bot.planning.board_file import parse_puzzles
from bot.planning.word_search import WORD_SEARCH
from bot.text import Notify, decode_argument, decode_text, excerpt, is_binary, without_fence
from bot.words.languages import UNKNOWN, decode_in, language_code

if TYPE_CHECKING:
    from bot.pixels import Pixels
    from bot.vision.reading import Reading

MAX_SOURCE_BYTES = 200_000_000
_SAMPLE_BYTES = 4096

PICTURE_NAME = re.compile(r"(?is).*\.(png|jpe?g|webp|gif|bmp|tiff?|hei[cf]|avif|pdf)")
KNOWN_FILE_NAME = re.compile(rf"{PICTURE_NAME.pattern}|.*\.(jsonl?|ndjson|te?xt|csv|tsv)")
_FILE_NAME = re.compile(rf"{KNOWN_FILE_NAME.pattern}|[^\s/,;|.]+\.\w{{2,3}}")
_PATH = re.compile(r"(?s)(\.{0,2}|~)/\S*|[^\s,;|\\]*(\\\S*|\.\w{2,4})")


@dataclass(frozen=True, slots=True)
class Source:
    """A board, with its game and language where those were recognised or stated.

    One of several has a `label`. A board from a picture also has its `reading`, and perhaps a `file`.
    A word search may have the words that are `listed` beside it, and the `adjacency` in which they run.
    """

    board: Board
    game: str | None = None
    language: str | None = None
    reading: Reading | None = None
    file: Path | None = None
    label: str = ""
    listed: Sequence[str] | None = None
    adjacency: Adjacency | None = None

    @classmethod
    def of(cls, reading: Reading, file: Path | None = None, label: str = "") -> Self:
        return cls(reading.board, reading.game, reading.language, reading, file, label)

    def picture(self) -> tuple[Pixels, Reading] | None:
        """Its picture, set upright, and the reading of that."""
        reading = self.reading
        return reading.upright(reading.picture) if reading and reading.picture is not None else None

    @property
    def unsure(self) -> frozenset[Cell]:
        return self.reading.unsure if self.reading else frozenset()


type _TextParser = Callable[[str], list[Source]]


def open_source(
    arguments: Sequence[str], catalogue: Catalogue, choices: Choices, asked: Asked, notify: Notify
) -> Iterator[Source]:
    """Each board that the arguments give."""
    parse = partial(
        parse_text_sources, catalogue=catalogue, choices=choices, notify=notify, has_mission=asked.has_mission
    )
    found = _find(arguments, choices.language and language_code(choices.language), parse, notify)
    if not isinstance(found, list):
        return picture_sources(found, catalogue, choices, asked, notify)
    for flag, given in {"--fix": asked.fixes, "--annotate": asked.annotate}.items():
        if given:
            raise UsageError(f"{flag} needs a picture as SOURCE. Leave it out.")
    picked = pick_boards(iter(found), asked, "the text", notify)
    return (replace(source, label=label) for label, source in picked)


def picture_sources(
    picture: Path | bytes, catalogue: Catalogue, choices: Choices, asked: Asked, notify: Notify
) -> Iterator[Source]:
    reader = make_reader(catalogue, choices.game, choices.language, notify)
    for label, reading in read_picture(picture, reader, asked, notify):
        yield Source.of(reading, picture if isinstance(picture, Path) else None, label)


def separate_sources(arguments: Sequence[str]) -> list[Sequence[str]]:
    """Several files are a source each. Any other arguments are the rows of one board."""
    are_files = all(KNOWN_FILE_NAME.fullmatch(name) or ("." in name and _exists(name)) for name in arguments)
    return [[name] for name in arguments] if are_files else [arguments]


def game_of(source: Source, catalogue: Catalogue) -> str:
    """The game whose rules apply unless the user names another."""
    if source.game and catalogue.knows(source.game):
        return source.game
    return get_fallback_game(source.board.shape)


def _find(
    arguments: Sequence[str], language: str | None, parse: _TextParser, notify: Notify
) -> list[Source] | Path | bytes:
    """The written boards, or else the picture. Several arguments are the rows or tiles of one board."""
    if len(arguments) > 1:
        # A row such as AB.CD looks like a file's name, so only a known suffix counts here.
        if named := [argument for argument in arguments if KNOWN_FILE_NAME.fullmatch(argument)]:
            raise UsageError(
                f"{named[0]} looks like a file, but comes with other arguments. Give one SOURCE."
            )
        spaced = all(len(argument.split()) > 1 for argument in arguments)
        return parse(("\n" if spaced else " ").join(map(decode_argument, arguments)))
    name = arguments[0]
    if name != "-" and not _exists(name):
        return _from_argument(decode_argument(name), parse)
    return read_source_file(name, language, parse, notify)


def read_source_file(
    name: str, language: str | None, parse: _TextParser, notify: Notify
) -> list[Source] | Path | bytes:
    """Return the boards written in the file `name`, or else the picture that it is. `-` is standard input."""
    data = _read(name, notify)
    picture = Path(name) if name != "-" and Path(name).is_file() else data
    if data.startswith(b"%PDF-") or is_binary(decode_text(data[:_SAMPLE_BYTES])):
        return picture
    text, code_page = decode_in(data, language)
    if code_page and not language:
        notify(f"{name} is not Unicode, and was read as Windows-1252. If that is wrong, pass --language.")
    try:
        return parse(text)
    except BoardError as error:
        if PICTURE_NAME.fullmatch(name):
            return picture  # It was meant as one, so the picture loader has the better message.
        label = "standard input" if name == "-" else name
        raise BoardError(f"Can't take a board from {label}. {error}") from error


def _exists(name: str) -> bool:
    with suppress(OSError, ValueError):
        return bool(name) and Path(name).exists()
    return False


def _read(name: str, notify: Notify) -> bytes:
    try:
        if name == "-":
            if sys.stdin and sys.stdin.isatty():
                notify("Type the rows, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
            data = sys.stdin.buffer.read(MAX_SOURCE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise StorageError(
            f"Can't read {name}: {error.strerror}. Give a picture or a board's file."
        ) from error
    if len(data) > MAX_SOURCE_BYTES:
        raise StorageError(
            f"{name} is too large for a picture or a board: over {MAX_SOURCE_BYTES // 10**6} MB."
        )
    return data


def _from_argument(text: str, parse: _TextParser) -> list[Source]:
    """Typed letters, unless they look like the name of a file: `board.png` is not a 3×3 with a hole."""
    missing = StorageError(f"No such file: {excerpt(text, 300)}. Check the path.")
    if _FILE_NAME.fullmatch(text):
        raise missing
    try:
        return parse(text)
    except BoardError as error:
        if _PATH.fullmatch(text) or ("/" in text and _exists(text.partition("/")[0])):
            raise StorageError(f"{missing} Nor is it a typed board. {error}") from error
        raise


def parse_text_sources(
    text: str, catalogue: Catalogue, choices: Choices, notify: Notify, has_mission: bool = False
) -> list[Source]:
    """Return each board in typed letters, with any word list beside it, or in JSON. It opens no file."""
    text = without_fence(text)
    language = choices.language and language_code(choices.language)
    if not is_json(text):
        hints = choices.get_shape_hints(catalogue)
        hints = replace(hints, is_word_search=hints.is_word_search or has_mission)
        return [
            Source(puzzle.board, WORD_SEARCH if puzzle.is_word_search else None, listed=puzzle.listed or None)
            for puzzle in parse_puzzles(text, language, notify, hints)
        ]
    values = parse_json_boards(text)
    sources = []
    for number, value in enumerate(values, 1):
        try:
            sources.append(_parse_json_source(value, catalogue, replace(choices, language=language), notify))
        except BoardError as error:
            raise BoardError(f"Board {number}: {error}" if len(values) > 1 else str(error)) from error
    return sources


def _parse_json_source(value: object, catalogue: Catalogue, choices: Choices, notify: Notify) -> Source:
    fields = board_fields(value)
    game, language = fields.get("game"), fields.get("language")
    if not all(isinstance(value, str | None) for value in (game, language)):
        raise BoardError('"game" and "language" must each be a string, or null.')
    try:
        stated = language_code(language) if language and language != UNKNOWN else None
    except UsageError as error:
        raise BoardError(str(error)) from error
    known_game = game if game and catalogue.knows(game) else None
    hints = replace(choices, game=choices.game or known_game).get_shape_hints(catalogue)
    return Source(board_from_json(fields, choices.language or stated, notify, hints), game, stated)
