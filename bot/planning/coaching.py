"""Helps a person who plays for themselves: judges the words that they found, and hints at others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.board.grid import Board, Path
from bot.board.word import Word
from bot.games.rules import Rules
from bot.words.languages import fold, language_name
from bot.words.tracing import Trace, trace
from bot.words.wordlists import everyday_words

_LONGEST_STAND_IN = 5


class Fault(Enum):
    NOT_LETTERS = auto()
    TOO_SHORT = auto()
    TOO_LONG = auto()
    NOT_ON_BOARD = auto()
    NOT_LISTED = auto()


class InvalidWord(NamedTuple):
    """A word that is not on the board has the `trace` of how far it goes."""

    text: str
    fault: Fault
    trace: Trace | None = None


class Review(NamedTuple):
    """A player's words, each once: those `found`, best first, and the `invalid` ones as given."""

    found: list[Word]
    invalid: list[InvalidWord]

    @property
    def score(self) -> int:
        return sum(word.score for word in self.found)


class Hint(NamedTuple):
    """What is told of a word: its first `shown` tiles, and perhaps its length."""

    word: Word
    shown: int
    tells_length: bool = True

    @property
    def path(self) -> Path:
        return self.word.path[: self.shown]

    @property
    def is_whole(self) -> bool:
        return self.tells_length and self.shown == len(self.word.path)


def review_words(given: Iterable[str], solution: Sequence[Word], board: Board, rules: Rules) -> Review:
    """`solution` is every word that counts on the board."""
    texts = dict.fromkeys(fold(text, rules.language) for text in given)
    found = [word for word in solution if word.text in texts]
    valid = {word.text for word in found}
    return Review(found, [_invalid(text, board, rules) for text in texts if text not in valid])


def hints_for(words: Iterable[Word]) -> Iterator[Hint]:
    """For each word in turn: where it starts, then its length, then one more tile at a time."""
    for word in words:
        yield Hint(word, 1, tells_length=False)
        yield from (Hint(word, shown) for shown in range(1, len(word.path) + 1))


def _invalid(text: str, board: Board, rules: Rules) -> InvalidWord:
    if not text.isalpha():
        return InvalidWord(text, Fault.NOT_LETTERS)
    if len(text) < rules.min_length(board):
        return InvalidWord(text, Fault.TOO_SHORT)
    if len(text) > rules.max_length:
        return InvalidWord(text, Fault.TOO_LONG)
    traced = trace(text, board, rules)
    return (
        InvalidWord(text, Fault.NOT_LISTED) if traced.found else InvalidWord(text, Fault.NOT_ON_BOARD, traced)
    )


def everyday(
    words: Iterable[Word], language: str, notify: Callable[[str], None] = lambda message: None
) -> list[Word]:
    """The everyday ones, in their order, whichever list they came from."""
    if not (known := everyday_words(language)):
        notify(
            f"No everyday words are known for {language_name(language)}, so words of up to "
            f"{_LONGEST_STAND_IN} letters stand in for them."
        )
        return [word for word in words if len(word.text) <= _LONGEST_STAND_IN and not word.is_doubtful]
    return [word for word in words if word.text in known]
