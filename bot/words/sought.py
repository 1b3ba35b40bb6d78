"""`--mission` and `--found`: the words sought in a puzzle, and those that a player found."""

from collections.abc import Sequence
from pathlib import Path

from bot.errors import UsageError
from bot.games.scoring import MAX_WORD_LENGTH
from bot.text import Notify
from bot.words.languages import UNKNOWN, language_code
from bot.words.wordfile import read_every_word, read_sought

MAX_WORDS = 1000
MAX_FOUND = 20_000


def read_mission(
    values: Sequence[str | Path | tuple[str, ...]] | None, language: str | None, notify: Notify
) -> tuple[str, ...] | None:
    """The words' letters, not yet folded: the board may still tell the `language`."""
    if not values:
        return None
    code = language_code(language) if language else UNKNOWN
    words = tuple(word for value in values for word in read_sought(value, code, notify))
    if len(words) > MAX_WORDS or max(map(len, words)) > MAX_WORD_LENGTH:
        raise UsageError(
            f"--mission takes up to {MAX_WORDS:,} words of up to {MAX_WORD_LENGTH} letters. "
            "To search for a whole dictionary, use --words."
        )
    return words


def read_found(values: Sequence[str], language: str | None, notify: Notify) -> list[str]:
    code = language_code(language) if language else UNKNOWN
    words = [word for value in values for word in read_every_word(value, code, notify)]
    if len(words) > MAX_FOUND:
        raise UsageError(f"--found takes up to {MAX_FOUND:,} words. For a whole dictionary, use --words.")
    return words
