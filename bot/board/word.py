"""A word found on a board."""

from typing import NamedTuple

from bot.board.grid import Path

_DOUBTFUL_BELOW = 0.9


class Word(NamedTuple):
    """A path with its lower-case text and its score. `likelihood` is the chance that a game accepts it."""

    text: str
    score: int
    path: Path
    likelihood: float = 1.0

    @property
    def is_doubtful(self) -> bool:
        return self.likelihood < _DOUBTFUL_BELOW
