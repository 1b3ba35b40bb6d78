"""Judges finished gestures against a plain set of words, and keeps one round's score."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice, product

from bot.board.grid import Board, Path
from bot.games.rules import Rules
from bot.mock.apps.presses import Press
from bot.words.languages import fold

# Each either-or tile doubles a path's readings; a board full of them must not stall the phone.
_MAX_READINGS = 4096


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    REPEATED = "repeated"
    NOT_A_WORD = "not a word"
    TOO_SHORT = "too short"
    DROPPED = "dropped"
    """The game lost it, as a busy one may."""
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"
    """The board went while the finger was down."""


@dataclass(frozen=True, slots=True)
class Gesture:
    """One attempt at a word, as the game saw it: a swipe, or all from its first tap to its submission.

    `round` counts from 0.
    """

    round: int
    started_s: float
    ended_s: float
    path: Path
    text: str
    verdict: Verdict
    points: int = 0


@dataclass(frozen=True, slots=True)
class Tally:
    """How a player did, over all rounds."""

    score: int
    words: Sequence[str]
    gestures: Sequence[Gesture]
    stray_touches: int
    presses: Sequence[Press]


class Referee:
    def __init__(self, board: Board, rules: Rules, words: Container[str]) -> None:
        self.board = board
        self.found: dict[str, int] = {}
        self._words = words
        self._scorer = rules.scorer(board)
        self._min_length = rules.min_length(board)
        self._max_length = rules.max_length
        self._language = rules.language

    @property
    def score(self) -> int:
        return sum(self.found.values())

    def spellings(self, path: Path) -> list[str]:
        """What a path reads as: more than one thing where it crosses an either-or tile."""
        readings = product(*(self.board.tiles[cell].choices for cell in path))
        return [fold("".join(parts), self._language) for parts in islice(readings, _MAX_READINGS)]

    def judge(self, path: Path) -> tuple[str, Verdict, int]:
        """The text, the verdict and the points awarded."""
        texts = self.spellings(path)
        long_enough = [text for text in texts if len(text) >= self._min_length]
        if not long_enough:
            return texts[0], Verdict.TOO_SHORT, 0
        words = [text for text in long_enough if self._is_word(text, path)]
        if not words:
            return texts[0], Verdict.NOT_A_WORD, 0
        new = next((word for word in words if word not in self.found), None)
        if new is None:
            return words[0], Verdict.REPEATED, 0
        self.found[new] = self._points(new, path)
        return new, Verdict.ACCEPTED, self.found[new]

    def _points(self, word: str, path: Path) -> int:
        return self._scorer.score(word, path)

    def _is_word(self, text: str, path: Path) -> bool:
        tiles = [self.board.tiles[cell] for cell in path]
        misplaced = any(tile.is_prefix for tile in tiles[1:]) or any(tile.is_suffix for tile in tiles[:-1])
        return not misplaced and len(text) <= self._max_length and text in self._words
