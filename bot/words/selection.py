"""Selects the words to list, by `--pattern` and `--length`, in the order of `--sort`."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bot.board.word import Word
from bot.errors import UsageError
from bot.games.scoring import MAX_WORD_LENGTH
from bot.text import counted, excerpt
from bot.words.languages import fold
from bot.words.ordering import SortOrder, sort_words

_WILDCARDS = "?.*"
_MAX_PATTERN_LENGTH = 2 * MAX_WORD_LENGTH + 1  # The longest word, with `*` around every letter.
_LENGTH_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?")


class Selection(NamedTuple):
    """`pattern` is from `parse_pattern`, and `lengths` from `parse_lengths`. None selects every word."""

    pattern: str | None = None
    lengths: range | None = None
    order: SortOrder | None = None


def parse_selection(pattern: str | None, length: str | None, order: str | None) -> Selection:
    """Return the selection for the options as typed, or raise `UsageError` that quotes the invalid one."""
    return Selection(
        None if pattern is None else parse_pattern(pattern),
        None if length is None else parse_lengths(length),
        None if order is None else parse_sort_order(order),
    )


def parse_pattern(text: str) -> str:
    # NFKC restores the three dots that a phone's keyboard replaces with an ellipsis.
    pattern = unicodedata.normalize("NFKC", text).strip()
    if invalid_characters := [character for character in pattern if not _is_pattern_character(character)]:
        cause = f"contains {invalid_characters[0]!r}"
    elif not pattern:
        cause = "is empty"
    elif len(pattern) > _MAX_PATTERN_LENGTH:
        cause = f"is longer than {_MAX_PATTERN_LENGTH} characters"
    else:
        return pattern
    raise UsageError(
        f"The pattern {excerpt(text)} {cause}. "
        "Use letters, ? or . for any one letter, and * for any run of letters, as in 'p?a?e'."
    )


def parse_lengths(text: str) -> range:
    if match := _LENGTH_RANGE.fullmatch(text.strip()):
        min_length, max_length = int(match[1]), int(match[2] or match[1])
        if 1 <= min_length <= max_length <= MAX_WORD_LENGTH:
            return range(min_length, max_length + 1)
    raise UsageError(
        f"The length {excerpt(text)} is invalid. "
        f"Use a number from 1 to {MAX_WORD_LENGTH}, or an ascending range such as 5-7."
    )


def parse_sort_order(text: str) -> SortOrder:
    if text.lower() not in SortOrder:
        raise UsageError(f"The sort order {excerpt(text)} is unknown. Use one of {', '.join(SortOrder)}.")
    return SortOrder(text.lower())


def select_words(words: Iterable[Word], selection: Selection, language: str) -> list[Word]:
    """Return the `words` that pass the filters, sorted if `selection` has an order."""
    if selection.pattern:
        # `translate` emits atomic groups, so many `*` cause no exponential backtracking.
        expression = re.compile(fnmatch.translate(fold(selection.pattern, language).replace(".", "?")))
        words = [word for word in words if expression.match(word.text)]
    if selection.lengths:
        words = [word for word in words if len(word.text) in selection.lengths]
    return sort_words(words, selection.order) if selection.order else list(words)


def describe_filters(selection: Selection) -> str:
    """Return a phrase to follow "words", such as "of 5 to 7 letters matching p*"."""
    phrases = []
    if lengths := selection.lengths:
        lower_bound = f"{lengths[0]} to " if len(lengths) > 1 else ""
        phrases.append(f"of {lower_bound}{counted(lengths[-1], 'letter')}")
    if selection.pattern:
        phrases.append(f"matching {selection.pattern}")
    return " ".join(phrases)


def _is_pattern_character(character: str) -> bool:
    is_letter_or_mark = unicodedata.category(character)[0] in "LM"
    return is_letter_or_mark or character in _WILDCARDS
