"""What a word is worth. One formula, with each game's settings, covers them all:

floor(tile values × word bonuses × length factor) + length bonus + digram bonus
"""

import unicodedata
from collections.abc import Mapping
from functools import cache
from math import prod
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from bot.board.grid import Board, Cell, Path
from bot.board.tile import Tile

MAX_WORD_LENGTH = 100

Length = Annotated[int, Meta(ge=1, le=MAX_WORD_LENGTH)]
Points = Annotated[int, Meta(ge=0, le=1_000_000)]


class Scoring(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[scoring]` table of a profile. A length table's entry holds until the next entry."""

    tile_values: bool = True
    length_factor: dict[Length, Annotated[float, Meta(ge=0, le=1000)]] = {}
    length_bonus: dict[Length, Points] = {}
    length_bonus_step: Points | Literal["fibonacci"] = 0
    length_bonus_exponent: Annotated[float, Meta(ge=0, le=4)] = 0
    qu_length: Literal[1, 2] = 2
    digram_bonus: Points = 0
    either_value: Points | None = None
    affix_value: Points | None = None
    two_letter_value: Points | Literal["tiles"] = "tiles"
    printed_values: Literal["base", "with-bonus", "detect"] = "base"

    def bonus_for(self, length: int) -> int:
        last = max(self.length_bonus, default=length)
        bonus = _entry_for(self.length_bonus, length, 0)
        before = _entry_for(self.length_bonus, last - 1, 0)
        for _ in range(last, length):
            step = before if self.length_bonus_step == "fibonacci" else self.length_bonus_step
            before, bonus = bonus, bonus + step
        return bonus + (round(float(length**self.length_bonus_exponent)) if self.length_bonus_exponent else 0)

    def factor_for(self, length: int) -> float:
        return _entry_for(self.length_factor, length, 1.0)


def _entry_for[Value: (int, float)](table: Mapping[int, Value], length: int, default: Value) -> Value:
    reached = [key for key in table if key <= length]
    return table[max(reached)] if reached else default


class TileScoring(NamedTuple):
    """Everything that one tile contributes to a word's score."""

    value: int
    word_factor: int
    length: int
    is_digram: bool

    def is_at_least(self, other: TileScoring) -> bool:
        """Return whether no word scores less with this tile in place of `other`."""
        return (
            self.value >= other.value
            and self.word_factor >= other.word_factor
            and self.length == other.length
            and self.is_digram == other.is_digram
        )


class Scorer:
    """Scores words on one board. `letter_values` maps lower-case faces to points.

    `values` is what each cell adds to a word, its letter bonus included. `path_matters` is false
    when all paths for the same word are as good as each other.
    """

    def __init__(self, board: Board, scoring: Scoring, letter_values: Mapping[str, int]) -> None:
        tiles = board.tiles
        self._scoring = scoring
        self.values = _tile_values(tiles, scoring, letter_values) if scoring.tile_values else [0] * len(tiles)
        self._word_factors = [tile.bonus.word_factor if tile.bonus else 1 for tile in tiles]
        self._digrams = frozenset(cell for cell, tile in enumerate(tiles) if _is_digram(tile))
        self._lengths = [_length(tile, scoring) for tile in tiles]
        self._bonus_for = cache(scoring.bonus_for)
        self._factor_for = cache(scoring.factor_for)
        plain = all(len(tile.face) <= 1 and tile.face.isascii() and not tile.is_wildcard for tile in tiles)
        self._by_length_alone = plain and not scoring.tile_values
        worths = set(zip((tile.face for tile in tiles), self.values, self._word_factors, strict=True))
        uneven = scoring.tile_values and len(worths) > len({tile.face for tile in tiles})
        self.path_matters = uneven or not plain

    def get_tile_scoring(self, cell: Cell) -> TileScoring:
        is_digram = cell in self._digrams
        return TileScoring(self.values[cell], self._word_factors[cell], self._lengths[cell], is_digram)

    def score(self, text: str, path: Path) -> int:
        if self._by_length_alone:
            return self._bonus_for(len(text))
        # The text is longer where Ä folds to ae, and shorter where the short side of A/TH is used.
        length = min(len(text), sum(map(self._lengths.__getitem__, path)))
        total = sum(map(self.values.__getitem__, path))
        if len(text) == 2 and self._scoring.tile_values and self._scoring.two_letter_value != "tiles":
            total = self._scoring.two_letter_value
        total *= prod(map(self._word_factors.__getitem__, path))
        extra = 0 if self._digrams.isdisjoint(path) else self._scoring.digram_bonus
        return _times(total, self._factor_for(length)) + self._bonus_for(length) + extra


def _times(total: int, factor: float) -> int:
    # In whole thousandths, because floats would make 100 × 1.15 round down to 114.
    return total if factor == 1 else total * round(factor * 1000) // 1000


def _length(tile: Tile, scoring: Scoring) -> int:
    return scoring.qu_length if tile.spellings == ("qu",) else max(map(len, tile.spellings), default=0)


def _is_digram(tile: Tile) -> bool:
    return len(tile.face) == 2 and tile.face.isalpha()


def _letter_factor(tile: Tile) -> int:
    return tile.bonus.letter_factor if tile.bonus else 1


def _tile_values(tiles: tuple[Tile, ...], scoring: Scoring, letter_values: Mapping[str, int]) -> list[int]:
    listed = [_listed_value(tile, scoring, letter_values) for tile in tiles]
    with_bonus = scoring.printed_values == "with-bonus" or (
        scoring.printed_values == "detect" and _prints_letter_bonuses(tiles, listed)
    )
    return [
        value * _letter_factor(tile)
        if tile.points is None
        else tile.points * (1 if with_bonus else _letter_factor(tile))
        for tile, value in zip(tiles, listed, strict=True)
    ]


def _listed_value(tile: Tile, scoring: Scoring, letter_values: Mapping[str, int]) -> int:
    """A tile's value by the profile alone. A face that the table lacks is worth its letters."""
    if tile.is_wildcard:
        return 0
    if tile.face.lower() in letter_values:
        return letter_values[tile.face.lower()]
    if len(tile.spellings) > 1 and scoring.either_value is not None:
        return scoring.either_value
    if (tile.is_prefix or tile.is_suffix) and scoring.affix_value is not None:
        return scoring.affix_value

    def letter_value(letter: str) -> int:
        return letter_values.get(letter, letter_values.get(unicodedata.normalize("NFD", letter)[0], 1))

    return max((sum(map(letter_value, letters)) for letters in tile.spellings), default=0)


def _prints_letter_bonuses(tiles: tuple[Tile, ...], listed: list[int]) -> bool:
    """Whether the values printed on letter-bonus tiles are already multiplied. Each such tile votes."""
    plain = {tile.face: tile.points for tile in tiles if tile.points and _letter_factor(tile) == 1}
    votes = 0
    for tile, value in zip(tiles, listed, strict=True):
        factor = _letter_factor(tile)
        if tile.points is not None and factor > 1:
            base = plain.get(tile.face, value)
            multiplied = tile.points % factor == 0 and abs(tile.points / factor - base) < abs(
                tile.points - base
            )
            # The same letter on a plain tile outweighs the table, which may be another language's.
            weight = 2 if tile.face in plain else 1
            votes += weight if multiplied else -weight
    return votes > 0
