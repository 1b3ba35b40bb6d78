"""What a game may do with a word's tiles, and how well that accounts for the next board."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations

from bot.board.grid import Board, Path
from bot.board.tile import HOLE, WILDCARD
from bot.board.word import Word
from bot.games.levels.gravity import cleared_by, fall
from bot.games.profile import Profile

MISREAD_TILES = 1
"""So many surprises are put down to the reader."""


class UsedTiles(StrEnum):
    """In a game that has none of these, they stay."""

    REPLACED = "are replaced"
    FALL_AND_REFILL = "vanish, those above fall, and new ones drop in"
    FALL = "vanish, and those above fall"


def stated_by(profile: Profile) -> UsedTiles | None:
    if profile.gravity:
        return UsedTiles.FALL_AND_REFILL if profile.gravity.refill else UsedTiles.FALL
    return UsedTiles.REPLACED if profile.replaces_tiles else None


def surprises(before: Board, after: Board, used: Path, kind: UsedTiles) -> int:
    """How many tiles of `after` are not as they would be. A wildcard stands for a tile that is in doubt."""
    if (before.rows, before.cols) != (after.rows, after.cols):
        return len(before.tiles)
    is_in_place = kind is UsedTiles.REPLACED
    left = (
        before.with_tiles(dict.fromkeys(used, HOLE))
        if is_in_place
        else fall(before, cleared_by(before, used))
    )
    return sum(
        tile.face != seen.face if tile.face or kind is UsedTiles.FALL else bool(old.face) and not seen.face
        for old, tile, seen in zip(before.tiles, left.tiles, after.tiles, strict=True)
        if WILDCARD not in (tile.face, seen.face)
    )


def slips_of(word: Word) -> Iterator[Word]:
    """The word cut short, begun late, or less a tile or two: SAND for SANDAL is a word too.

    A slip's text is "" where tiles have several letters.
    """
    places = range(count := len(word.path))
    ends = (part for cut in places[1:] for part in (places[:cut], places[cut:]))
    for kept in (*ends, *combinations(places, count - 1), *combinations(places, max(1, count - 2))):
        text = "".join(word.text[place] for place in kept) if len(word.text) == count else ""
        yield word._replace(text=text, path=tuple(word.path[place] for place in kept))
