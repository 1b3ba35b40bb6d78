"""The numbers that a frame displays. This module loads no image library."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Number:
    """`id` stays with one readout all round. `total` is the 340 of "12 / 340" or "12 of 340".

    `is_labelled` is whether a word says that it is a score or a count of words.
    """

    id: int
    value: int
    total: int | None = None
    is_labelled: bool = False


@dataclass(frozen=True, slots=True)
class Hud:
    """What a frame shows. None where it shows no such thing, or not clearly.

    `numbers` are all that might be a score or a count of words, and `score` and `words` the likeliest.
    `has_bonus_words` is true once the screen has spoken of words that are counted apart.
    """

    numbers: tuple[Number, ...] = ()
    score: Number | None = None
    words: Number | None = None
    seconds_left: int | None = None
    has_bonus_words: bool = False
