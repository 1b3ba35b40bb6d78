"""Picks the entry out of each line of a list, past numbers, quotes, definitions and a title.

A list is either a dictionary or the words `sought` in a puzzle. Both keep a phrase whole. Only a
puzzle takes "T-shirt" or "don't", which no game's dictionary would accept.
"""

import re
from collections.abc import Sequence

from bot.board.notation import LETTER

COMMENT_SIGNS = ("#", "//", ";;")
DEFINITION_SIGN = re.compile(r"\t|:| [-–—=] ")

_NUMBER_OR_BULLET = re.compile(r"\d[\d.,]{0,20}(?:[.):,;]\s*|\s+)|[-*•]\s+|[,;|]\s*")
_END_OF_ENTRY = r"""[\t,;:/=|(\[–—]|- | {2}|["”]|\*\*| \d[\d.,]*(?:\s+\d|$)"""
# In a puzzle, "St. John" is one entry. In a dictionary, "cat. A pet." is a word and its meaning.
_END_OF_SOUGHT = re.compile(_END_OF_ENTRY)
_END_OF_WORD = re.compile(rf"{_END_OF_ENTRY}|\. ")
_OPENING_QUOTE = re.compile(r"""["“]|\*\*|['‘](?=.*['’](?!\w))""")
_FLAGS = ".*+#$%!? "  # Scrabble lists flag words with a sign, as in QI# or ZA+.
_WORD = rf"{LETTER}+(?:(?<=[lL])·[lL]{LETTER}*)*"
_SPACED_WORDS = re.compile(rf"{_WORD}(?: {_WORD})*")
_PHRASE = re.compile(rf"['’]?{_WORD}(?:[-'’.&!? ]+{_WORD})*['’]?")
_WORD_AND_MORE = re.compile(rf"({_WORD}) ({LETTER}.*)")
_STARTS_A_DEFINITION = re.compile(r"(an?|to|n|v|adj)\b")
_HEADING = re.compile(
    r"(?i)\W*(?:(?:id|no|rank|index)\W+)?(words?|word_?list|dictionary|title|name|term|sep)\b(.*)"
)
_NAMES_A_LIST = re.compile(r"(?i)\b(words|list|vocabulary|word ?search)\b")
_COLUMN_NAME = re.compile(r"(?i)\W+(def|meaning|desc|clue|hint|count|freq|score|points|length|note|pos\b)")
_UNDERLINE = re.compile(r"[-=_*~|: ]{3,}")
_BETWEEN_WORDS = re.compile(r"[\s,;|]+")
_FIRST_TO_LAST_LETTER = re.compile(r"[^\W\d_](.*[^\W\d_])?")
_MOST_WORDS_IN_A_PHRASE = 12


def entry_of(line: str, sought: bool, defined: bool = False) -> str:
    """The word or phrase that a line lists, or "" if none. If `defined`, a meaning follows the first word."""
    entry = _first_field(line, sought)
    if (parts := _WORD_AND_MORE.fullmatch(entry)) and (defined or _is_defined(entry, sought, alone=True)):
        entry = parts[1]
    fits = (_PHRASE if sought else _SPACED_WORDS).fullmatch(entry)
    plain = fits and all(letter.isalpha() or not letter.isalnum() for letter in entry)
    return entry if plain and entry.count(" ") < _MOST_WORDS_IN_A_PHRASE else ""


def every_word(text: str) -> list[str]:
    """Numbering, scores, quotes and bullets are not words."""
    return [found[0] for part in _BETWEEN_WORDS.split(text) if (found := _FIRST_TO_LAST_LETTER.search(part))]


def is_remark(line: str) -> bool:
    """Whether a line is a comment, or a title that ends in a colon."""
    return line.startswith((*COMMENT_SIGNS, "sep=")) or (line.endswith(":") and not re.search("[,;]", line))


def defines_after_a_space(lines: Sequence[str], sought: bool) -> bool:
    """Whether most lines are a word, a space and its meaning."""
    return 2 * sum(_is_defined(_first_field(line, sought), sought) for line in lines) > len(lines)


def starts_with_title(lines: Sequence[str], sought: bool) -> bool:
    """Whether the first line is a title or a row of column names that would otherwise pass for an entry."""
    first, *rest = lines
    others = [entry for line in rest if (entry := entry_of(line, sought))]
    if not others or names_columns(first):
        return names_columns(first)
    entry = _first_field(first, sought)
    other_case = not any(_case(other) == _case(entry) for other in others)
    if (other_case and _HEADING.match(first)) or first.endswith(":") or _UNDERLINE.fullmatch(rest[0]):
        return True
    has_gap_below = not rest[0] and all(rest[1:])
    return " " in entry and bool(has_gap_below or _NAMES_A_LIST.search(entry))


def may_start_with_title(lines: Sequence[str]) -> bool:
    """Whether the first line passes for an entry, but stands apart from the lines below it."""
    first, rest = lines[0], list(filter(None, lines[1:]))
    entry = entry_of(first, sought=True)
    others = [other for line in rest if (other := entry_of(line, sought=True))]
    if not (entry and others) or entry != first.rstrip(_FLAGS):
        return False
    return (
        (" " in entry and not all(" " in other for other in others))
        or all(_case(other) != _case(entry) for other in others)
        or all(map(_NUMBER_OR_BULLET.match, rest))
        or (not lines[1] and len(lines) - 2 == len(rest) > 1)
    )


def names_columns(line: str) -> bool:
    heading = _HEADING.match(line)
    return bool(heading and _COLUMN_NAME.match(heading[2]))


def has_column_name(line: str) -> bool:
    return bool(_COLUMN_NAME.search(f" {line}"))


def _first_field(line: str, sought: bool) -> str:
    if number := _NUMBER_OR_BULLET.match(line):
        line = line[number.end() :]
    if quote := _OPENING_QUOTE.match(line):
        line = line[quote.end() :]
        line = re.sub(r"['’](?!\w).*", "", line) if quote[0] in "'‘" else line
    end = (_END_OF_SOUGHT if sought else _END_OF_WORD).search(line)
    return line[: end.start() if end else None].rstrip(_FLAGS)


def _is_defined(entry: str, sought: bool, alone: bool = False) -> bool:
    """Whether an entry is more like "cat a small pet" than "break a leg". One line `alone` proves less."""
    parts = _WORD_AND_MORE.fullmatch(entry)
    if not parts:
        return False
    word, rest = parts[1], parts[2]
    length, starts_as_one = len(rest.split()), bool(_STARTS_A_DEFINITION.match(rest))
    if word.isupper() and len(word) > 1 and rest[1:].islower():
        return length > 1 or not (sought or alone)  # But "TV set" is a phrase.
    if sought or alone:
        return starts_as_one and length >= 4
    return starts_as_one or (word.islower() and length >= 3)


def _case(entry: str) -> tuple[bool, bool]:
    return entry.islower(), entry.isupper()
