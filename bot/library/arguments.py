"""Validates the library's arguments. Each has one rule, whichever function takes it."""

from collections.abc import Iterable
from math import inf
from numbers import Integral, Real
from os import PathLike, fsdecode
from pathlib import Path

from bot.board.grid import Adjacency
from bot.errors import UsageError
from bot.games.rules import Choices
from bot.words.languages import language_code
from bot.words.selection import Selection, parse_selection
from bot.words.sought import read_mission

File = str | PathLike[str]
Length = int | str | tuple[int, int] | range

_MAX_QUOTED_LENGTH = 40  # An error names only the type of a longer value.


def build_argument_error(name: str, expected: str, value: object) -> UsageError:
    is_short = isinstance(value, str | Real | None) and len(repr(value)) < _MAX_QUOTED_LENGTH
    return UsageError(f"{name} takes {expected}, not {repr(value) if is_short else type(value).__name__}.")


def parse_choices(
    game: object, language: object, min_length: object = None, adjacency: object = None
) -> Choices:
    return Choices(
        parse_game(game),
        parse_language(language),
        None if min_length is None else parse_integer("min_length", min_length, minimum=0),
        _parse_adjacency(adjacency),
    )


def parse_game(game: object) -> str | None:
    if not isinstance(game, str | PathLike | None):
        raise build_argument_error("game", "a game's name or a profile's path", game)
    return parse_path("game", game) if game else None


def parse_language(language: object) -> str | None:
    if not isinstance(language, str | None):
        raise build_argument_error("language", 'a code such as "en"', language)
    return language_code(language) if language else None


def parse_path(name: str, file: File) -> str:
    if "\0" in (path := fsdecode(file)):
        raise build_argument_error(name, "a name that a file could have", path)
    return path


def parse_word_list(name: str, words: object) -> Path | tuple[str, ...]:
    """Return a path, which may be typed words such as `cat,dog`, or else the words themselves."""
    if isinstance(words, str | PathLike):
        return Path(parse_path(name, words))
    if not isinstance(words, Iterable) or isinstance(words, bytes | bytearray):
        raise build_argument_error(name, "a file's path, or the words themselves", words)
    listed_words = tuple(words)
    for word in listed_words:
        if not isinstance(word, str):
            raise build_argument_error(name, "a string for each word", word)
    return listed_words


def parse_mission(mission: object, language: str | None) -> tuple[str, ...] | None:
    """Return the letters of each sought word. A string is taken as `--mission` takes it."""
    if mission is None:
        return None
    value = (
        parse_path("mission", mission) if isinstance(mission, str) else parse_word_list("mission", mission)
    )
    if not value:
        raise UsageError("mission has no words. Give at least one, or pass None.")
    return read_mission([value], language, notify=lambda message: None)


def parse_selection_arguments(pattern: object, length: object, sort: object) -> Selection:
    if not isinstance(pattern, str | None):
        raise build_argument_error("pattern", 'a string such as "p?a?e"', pattern)
    if not isinstance(sort, str | None):
        raise build_argument_error("sort", 'a string such as "family"', sort)
    return parse_selection(pattern, None if length is None else _format_length(length), sort)


def _format_length(length: object) -> str:
    """Return `length` as `--length` takes it."""
    match length:
        case str():
            return length
        case Integral() if not isinstance(length, bool):
            return str(length)
        case range(step=1):
            return f"{length.start}-{length.stop - 1}"
        case (Integral() as min_length, Integral() as max_length):
            return f"{min_length}-{max_length}"
    raise build_argument_error("length", 'a number, a pair such as (5, 7), or a string such as "5-7"', length)


def parse_integer(name: str, value: object, minimum: float = -inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        expected = "a whole number" if minimum == -inf else f"a whole number from {minimum}"
        raise build_argument_error(name, expected, value)
    return int(value)


def parse_duration(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < inf:
        raise build_argument_error(name, "a number above 0", value)
    return float(value)


def parse_flag(name: str, value: object) -> bool:
    """Accept what equals True or False, and None. A string such as "no" would be true."""
    is_scalar = isinstance(value, Integral | None) or getattr(value, "shape", None) == ()
    if not is_scalar or value not in (True, False, None):
        raise build_argument_error(name, "True or False", value)
    return bool(value)


def _parse_adjacency(name: object) -> Adjacency | None:
    if name is None or (isinstance(name, str) and not name):
        return None
    if not isinstance(name, str) or name.lower() not in Adjacency:
        raise build_argument_error("adjacency", f"one of {', '.join(Adjacency)}", name)
    return Adjacency(name.lower())
