"""How a game takes a word, as the `[controls]` table of a profile states it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

ButtonName = Annotated[str, Meta(min_length=1, max_length=100)]
"""A button's text, or its centre as "X,Y": in pixels, or in fractions of the screen if both are below 1."""

BACK = "<back>"
"""In a list of buttons to press, Android's Back key."""


class Entry(StrEnum):
    """The gestures that enter a word."""

    SWIPE = "swipe"
    SWIPE_SUBMIT = "swipe-submit"
    TAP_SUBMIT = "tap-submit"
    TAP_TWICE = "tap-twice"  # A second tap on the last tile ends the word.


class Controls(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is None is found out in play. `pause_ms` is the time that the game needs after a word."""

    entry: Entry | None = None
    submit: ButtonName | None = None
    clear: ButtonName | None = None
    pause_ms: Annotated[float, Meta(ge=0, le=10_000)] | None = None
