"""One entry of a word, and what is known of it before the score is consulted."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.board.word import Word


class Effect(Enum):
    """What a board whose tiles change has shown of an attempt."""

    NONE = auto()
    WHOLE = auto()  # All of the word's tiles were used.
    SOME = auto()  # Tiles were used, but a mistrace could have left the same board.
    UNKNOWN = auto()


class Timing(NamedTuple):
    """How long the finger rests on each tile, and the minimum pause before a word."""

    dwell_ms: float
    pause_s: float = 0.0


@dataclass(frozen=True, slots=True)
class Absence:
    """A time in which gestures may have missed the board, or if `is_stray`, spelt other words on it."""

    from_s: float
    to_s: float
    is_stray: bool = False


@dataclass(frozen=True, slots=True)
class Attempt:
    """`idle_s` is the time since the last attempt, and `prior` the probability that this one is accepted.

    It `is_stray` if it may have spelt any word.
    """

    word: Word
    started_s: float
    ended_s: float
    timing: Timing
    idle_s: float
    prior: float
    ends_with_tap: bool = False
    may_have_missed_board: bool = False
    is_stray: bool = False
    effect: Effect | None = None

    def during(self, absence: Absence) -> Self:
        if self.ended_s <= absence.from_s or self.started_s >= absence.to_s or self.effect is Effect.WHOLE:
            return self
        return replace(self, may_have_missed_board=True, is_stray=self.is_stray or absence.is_stray)

    def having(self, effect: Effect) -> Self:
        """A word whose tiles have all been used did not miss them."""
        attempt = (
            replace(self, may_have_missed_board=False, is_stray=False) if effect is Effect.WHOLE else self
        )
        return replace(attempt, effect=effect)
