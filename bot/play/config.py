"""The inputs of a round's policy, other than its events."""

from dataclasses import dataclass, field

from bot.games.controls import Controls
from bot.games.rules import Rules
from bot.play.inference.learned_parameters import Priors
from bot.play.snapshot import BoardSnapshot


@dataclass(frozen=True, slots=True, kw_only=True)
class Handicap:
    """Limits on how well a round is played. `share` is a fraction of the board's points."""

    max_words: int | None = None
    target_score: int | None = None
    share: float | None = None
    common: bool = False

    @property
    def limits_play(self) -> bool:
        return (self.max_words, self.target_score, self.share) != (None, None, None)


@dataclass(frozen=True, slots=True, kw_only=True)
class RoundConfig:
    """`controls` are those that the user or the profile specifies. `seconds` overrides the game's clock.

    The round is cut off at `deadline_s`. If it `is_judged`, the rules are a specification of the game,
    and are not corrected by what it does. `is_illustration` is that of the `BoardRead`.
    """

    snapshot: BoardSnapshot
    rules: Rules
    started_s: float = 0
    deadline_s: float | None = None
    seconds: float | None = None
    dwell_ms: float | None = None
    controls: Controls = field(default_factory=Controls)
    handicap: Handicap = field(default_factory=Handicap)
    priors: Priors = field(default_factory=Priors)
    is_unknown_game: bool = False
    is_illustration: bool = False
    is_judged: bool = False
    open_loop: bool = False

    @property
    def has_specified_scoring(self) -> bool:
        return self.is_judged and not self.is_unknown_game
