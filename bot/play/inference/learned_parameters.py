"""What a round has learned about a game, and the priors that later rounds derive from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from bot.board.grid import Board
from bot.games.controls import Controls, Entry
from bot.games.levels.used_tiles import UsedTiles
from bot.games.missions import Gravity
from bot.games.profile import Profile
from bot.games.rules import Rules
from bot.play.inference.acceptance_model import Acceptance
from bot.play.inference.attempt import Timing
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.inference.scoring_model import ScoringFit
from bot.play.input_modes import CLEAR, INPUT_MODES, SUBMIT


@dataclass(frozen=True, slots=True, kw_only=True)
class LearnedParameters:
    """`entry` is set once a word has scored by it.

    `min_length` is a best estimate, whereas `acceptance` has only what is proven.
    `differs_from_profile` is false if the game's profile already had everything right.
    """

    dwell_ms: float | None = None
    pause_s: float = 0.0
    refused: Sequence[str] = ()
    landed: Sequence[str] = ()
    min_length: int | None = None
    scoring: ScoringFit | None = None
    acceptance: Acceptance | None = None
    used_tiles: UsedTiles | None = None
    entry: Entry | None = None
    button_labels: Mapping[str, str] = field(default_factory=dict)
    differs_from_profile: bool = False

    @property
    def description(self) -> str | None:
        """One line for the user, or None if there is nothing to store."""
        if not (self.differs_from_profile and self.entry and self.scoring and self.acceptance):
            return None
        input_description = INPUT_MODES[self.entry].description.format(submit=self.button_labels.get(SUBMIT))
        parts = [
            self.scoring.description,
            self.acceptance.shortest and f"words of {self.acceptance.shortest} letters and more",
            self.acceptance.refuses_rare_words and "most rare words are refused",
            self.used_tiles and f"used tiles {self.used_tiles}",
            f"words are {input_description}",
            self.pause_s and f"a pause of {self.pause_s:g} s after each",
        ]
        return "; ".join(part for part in parts if part)

    def apply_to(self, profile: Profile) -> Profile:
        """Return `profile` with the parameters that were confirmed."""
        if self.scoring and self.scoring.profile:
            profile = self.scoring.profile
        if self.min_length:
            profile = structs.replace(profile, min_length=self.min_length, min_length_by_size={})
        if self.used_tiles is UsedTiles.REPLACED:
            profile = structs.replace(profile, replaces_tiles=True)
        elif self.used_tiles:
            profile = structs.replace(profile, gravity=Gravity(self.used_tiles is UsedTiles.FALL_AND_REFILL))
        labels = {} if self.entry is Entry.SWIPE else self.button_labels
        controls = Controls(self.entry, labels.get(SUBMIT), labels.get(CLEAR), 1000 * self.pause_s or None)
        return structs.replace(profile, controls=controls)


@dataclass(frozen=True, slots=True, kw_only=True)
class Priors:
    """What earlier rounds learned. A prior affects what is tried next, and never excludes a word."""

    refused: frozenset[str] = frozenset()
    dwell_ms: float | None = None
    profile: Profile | None = None

    @property
    def timing(self) -> Timing:
        pause_ms = self.profile.controls.pause_ms if self.profile else None
        return Timing(self.dwell_ms or SAFE_DWELL_MS, (pause_ms or 0) / 1000)

    @property
    def entry(self) -> Entry | None:
        return self.profile.controls.entry if self.profile else None

    def apply_scoring(self, rules: Rules) -> Rules:
        """Return `rules` with the learned scoring, which the round will confirm or disprove."""
        if not (learned := self.profile):
            return rules
        profile = structs.replace(rules.profile, scoring=learned.scoring, letter_values=learned.letter_values)
        return replace(rules, profile=profile)

    def get_min_length(self, rules: Rules, board: Board) -> int:
        """Return the learned minimum word length, or else that of `rules`."""
        return replace(rules, profile=self.profile or rules.profile).min_length(board)
