"""Refuses patterns such as `p?a?e` among sought words, whose signs would be dropped as punctuation."""

import re

from bot.board.notation import LETTER
from bot.errors import UsageError
from bot.text import excerpt

# A typed entry has no wildcard at all. Its dots may be those of "St. John", "St.John" or "U.S.A.".
_TYPED_PATTERN = re.compile(rf"[?*_]|^\.|\.\.|\.(?![A-Z][a-z]){LETTER}+$")
# A file also has titles, clues, bullets and flags, so there only a line of one token counts.
_SAVED_PATTERN = re.compile(rf"\?[\w?]|\w\?\?|{LETTER}\*+{LETTER}|\.\.{LETTER}|[a-z]\.[a-z]+$|^\.[a-z]+$")
_TOKEN = re.compile(rf"(?=.*{LETTER})[\w?*.]+")
_MAX_ENTRY_LENGTH = 200  # A longer line is no word, and is not searched.


def refuse_patterns(entries: str, is_typed: bool) -> None:
    """Raise if a line of `entries` has a wildcard."""
    if not any(sign in entries for sign in "?*_."):
        return
    for line in entries.split("\n"):
        entry = line.strip()
        if len(entry) <= _MAX_ENTRY_LENGTH and _is_pattern(entry, is_typed):
            raise UsageError(
                f"{excerpt(entry)} looks like a pattern, but only whole words can be sought. "
                "Give each word's letters, as in crab,shell, or use `solve --pattern`."
            )


def _is_pattern(entry: str, is_typed: bool) -> bool:
    if is_typed:
        return bool(_TYPED_PATTERN.search(entry))
    return bool(_TOKEN.fullmatch(entry) and _SAVED_PATTERN.search(entry))
