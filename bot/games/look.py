"""The `[look]` table of a profile: what the reader may know of a game's appearance."""

import unicodedata
from collections import Counter
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.board.notation import MAX_SIDE
from bot.board.tile import Bonus

Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Share = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
BadgeStyle = Literal["letters", "digits", "any"]
"""Whether badges read like `DL` or like `2L`."""
LATIN = "LATIN"
_JAPANESE = ("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "CJK")  # One board may have them all.


class Place(StrEnum):
    """Where on a tile something is printed."""

    NONE = "none"
    TOP_LEFT = "top-left"
    TOP = "top"
    TOP_RIGHT = "top-right"
    LEFT = "left"
    RIGHT = "right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM = "bottom"
    BOTTOM_RIGHT = "bottom-right"


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """One way in which a game draws its board. Lengths are shares of the distance between tiles' centres."""

    tile: Colour | None = None
    letter: Colour | None = None
    backdrop: Colour | None = None
    surround: Colour | None = None
    letter_height: Share | None = None
    gap: Share | None = None


class Look(Struct, frozen=True, forbid_unknown_fields=True):
    """All of it is optional, and docs/calibration.md explains each setting."""

    # What the game is recognised by.
    themes: tuple[Theme, ...] = ()
    sizes: tuple[tuple[Side, Side], ...] = ()
    values: tuple[Place, ...] = ()
    counts: tuple[Place, ...] = ()
    badges: tuple[Place, ...] = ()
    badge_text: BadgeStyle = "any"
    # A badge's colour settles text that is too blurred to read; a bonus's colour needs no badge or text.
    badge_colours: dict[Colour, Bonus] = {}
    bonus_colours: dict[Colour, Bonus] = {}
    # What calibration has fixed. `box` is left, top, right and bottom as shares of the frame.
    size: tuple[Side, Side] | None = None
    box: tuple[Share, Share, Share, Share] | None = None
    glyphs: dict[str, list[str]] = {}

    def __post_init__(self) -> None:
        if self.box and (self.box[0] >= self.box[2] or self.box[1] >= self.box[3]):
            raise ValueError("`box` is left, top, right and bottom, in that order")


def script_of(text: str) -> str:
    """The script of most of the letters, as Unicode's names begin. With no letters, it is Latin."""
    names = (unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha())
    scripts = Counter(_JAPANESE[0] if name in _JAPANESE else name for name in names)
    return max(scripts, key=scripts.__getitem__, default=LATIN)
