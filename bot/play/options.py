"""What the user can ask of play, and how play reports back."""

from dataclasses import dataclass, field
from pathlib import Path

from bot.board.word import Word
from bot.device.touch import TouchMethod
from bot.games.controls import Controls
from bot.games.rules import Choices, Rules
from bot.play.config import Handicap
from bot.play.result import MissedRound, Outcome, RoundResult
from bot.vision.reading import Reading
from bot.words.wordlists import WordSource

WAIT_S = 300.0


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayOptions:
    """With `rounds` None, play goes on for `total_s`, or until it is stopped.

    If play `is_judged` against a threshold, the profile and the words are a specification of the game.
    """

    choices: Choices = field(default_factory=Choices)
    words: WordSource | None = None
    mission: tuple[str, ...] | None = None
    seconds: float | None = None
    dwell_ms: float | None = None
    touch: TouchMethod = TouchMethod.AUTO
    open_loop: bool = False
    dry_run: bool = False
    rounds: int | None = 1
    wait_s: float = WAIT_S
    record: Path | None = None
    controls: Controls = field(default_factory=Controls)
    press: tuple[str, ...] = ()
    launch: str | None = None
    total_s: float | None = None
    handicap: Handicap = field(default_factory=Handicap)
    is_judged: bool = False


@dataclass(frozen=True, slots=True)
class Progress:
    reading: Reading
    word: Word | None
    gestures_made: int
    gestures_left: int
    score: int | None
    seconds_left: float
    dwell_ms: float
    recent: tuple[tuple[Word, Outcome], ...] = ()
    """The last few words played, oldest first."""


class Listener:
    """Receives the notices, progress and results of play. The default methods do nothing."""

    def notify(self, message: str) -> None: ...

    def round_began(self, reading: Reading, rules: Rules) -> None: ...

    def progressed(self, progress: Progress) -> None: ...

    def round_abandoned(self) -> None:
        """The board of the round that began did not react, so it was no round."""

    def round_ended(self, result: RoundResult) -> None: ...

    def crashed_between_rounds(self) -> None: ...

    def round_missed(self, missed: MissedRound) -> None: ...
