"""What happened in a round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.controls import Entry
from bot.pixels import Pixels, Point
from bot.vision.reading import Reading


class Outcome(StrEnum):
    """What the game's score says of a word that was swiped."""

    LANDED = "landed"
    DROPPED = "dropped"  # It earned nothing, and the game may simply have missed the gesture.
    REFUSED = "refused"  # It earned nothing however carefully it was swiped.
    UNCONFIRMED = "unconfirmed"  # The score was not read, or doesn't single this word out.


class Ending(StrEnum):
    """Why a round ended."""

    FINISHED = "no words left"
    HANDICAP = "the handicap was reached"
    TIME_UP = "time ran out"
    BOARD_GONE = "the board went"
    CRASHED = "the app crashed"
    DRY_RUN = "dry run"
    INTERRUPTED = "interrupted"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Gesture:
    """One finger-down to finger-up; a tap has one point. Times are seconds from the start of the round.

    `word` is the one that it helped to enter. `button` is "submit" or "clear" if it pressed that.
    """

    points: tuple[Point, ...]
    word: Word | None
    started_s: float
    ended_s: float
    dwell_ms: float
    button: str | None = None


@dataclass(frozen=True, slots=True)
class PlayedMove:
    """One attempt at `word`, on `board` as it was then. Times are seconds from the start of the round.

    `try_number` counts from 1. `evidence` says in a sentence what the game showed of this attempt.
    """

    word: Word
    board: Board
    started_s: float
    ended_s: float
    try_number: int
    evidence: str


class TimeUsage(NamedTuple):
    """Seconds, which add up to the round's duration. An interruption is a time without the board."""

    entering: float = 0.0
    waiting: float = 0.0
    retries: float = 0.0
    interruptions: float = 0.0


class Mispayment(NamedTuple):
    """Words that are `due` some points together, and for which the game `paid` others."""

    texts: tuple[str, ...]
    due: int
    paid: int


@dataclass(frozen=True, slots=True)
class MissedRound:
    """A round that never started. `last_pixels` is the screen when the wait ended, if it was the game's."""

    reason: str
    seconds: float
    last_pixels: Pixels | None


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundResult:
    """`pixels` and `reading` show the first board. `words` are all that were planned, best first.

    `outcomes` has each swiped word, by its text. `scores` is the game's score display over time, as
    (seconds, points gained since the start); it is empty when the display was not read.
    """

    game: str
    language: str
    pixels: Pixels
    reading: Reading
    words: tuple[Word, ...]
    gestures: tuple[Gesture, ...] = ()
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    scores: tuple[tuple[float, int], ...] = ()
    seconds: float = 0.0
    ending: Ending
    touch: str | None = None
    dwell_ms: float
    awarded: int | None = None
    """What the score display had gained once it settled. None if that was not seen."""
    entry: Entry = Entry.SWIPE
    learned: str | None = None
    """In one line, the rules that play found out."""
    last_pixels: Pixels | None = None
    """The last picture of the game, never of another app."""
    spared: int = 0
    """The points of the words that a handicap left out."""
    mispayments: tuple[Mispayment, ...] = ()
    """Only where the profile's scoring was required."""
    moves: tuple[PlayedMove, ...] = ()
    time_usage: TimeUsage = field(default_factory=TimeUsage)
    capture_s: float = 0.0
    """The median duration of a capture."""
    missing_texts: tuple[str, ...] = ()
    """The words that the level seeks and that were not found, so that it is unfinished."""

    @property
    def possible(self) -> int:
        """What all the planned words are worth."""
        return sum(word.score for word in self.words)

    @property
    def predicted(self) -> int:
        """What the swiped words are worth."""
        return sum(word.score for word in self.words if word.text in self.outcomes)

    def words_that(self, outcome: Outcome) -> list[Word]:
        return [word for word in self.words if self.outcomes.get(word.text) is outcome]
