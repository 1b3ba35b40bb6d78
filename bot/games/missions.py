"""The tables of a profile for games with listed words, falling tiles or tools."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.games.look import Share
from bot.games.scoring import Length

MAX_LEVEL_WORDS = 50

Side = Annotated[int, Meta(ge=2, le=30)]
Count = Annotated[int, Meta(ge=0, le=99)]


class Tool(StrEnum):
    """Double the next word, destroy the next tile tapped, show where a word starts, or reshuffle."""

    DOUBLE = "double"
    DESTROY = "destroy"
    HINT = "hint"
    RESHUFFLE = "reshuffle"


class ToolButton(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of `[tools]`. `at` is the button's centre, as fractions of the frame's width and height."""

    at: tuple[Share, Share]
    uses: Count = 1

    def point(self, width: int, height: int) -> tuple[int, int]:
        return round(self.at[0] * (width - 1)), round(self.at[1] * (height - 1))


class Gravity(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[gravity]` table: played tiles vanish and those above fall. With `refill`, new ones drop in."""

    refill: bool = True


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[mission]` table: the game lists the words to find. Its settings shape the levels that we make.

    A level is lost when it needs a new board more than `renewals` times.
    """

    size: tuple[Side, Side] = (8, 8)
    words: Annotated[int, Meta(ge=1, le=MAX_LEVEL_WORDS)] = 10
    lengths: tuple[Length, Length] = (3, 8)
    rocks: Count = 0
    wall_chance: Share = 0
    bonus_chance: Share = 0
    renewals: Count = 2
