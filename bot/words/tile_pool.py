"""Hops on a board where any tile may follow any other, such as a wheel.

There, a word's score depends on which tiles it uses and not on their order. So the search is offered a
tile only if no unused tile dominates it. It then visits a prefix about once, as if it counted letters,
and not once for each permutation of equal tiles.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.board.grid import Adjacency, Board, Cell
from bot.board.shape import Shape
from bot.games.rules import Rules
from bot.games.scoring import TileScoring
from bot.words.languages import spellings

type Hop = tuple[str, Cell, Iterable[Hop]]
"""The letters gained, the cell reached, and the hops that may follow. A plain tuple unpacks fastest."""

_MAX_CACHED_STATES = 2048  # Every subset of an 11-tile wheel. A larger board has too many to keep.


class _PoolTile(NamedTuple):
    cell: Cell
    spellings: frozenset[str]
    scoring: TileScoring
    is_prefix: bool
    is_suffix: bool

    def get_sort_key(self) -> tuple[int, ...]:
        """Return a key that orders a tile after those that it dominates. Of equal tiles, the first wins."""
        return self.scoring.value, self.scoring.word_factor, -len(self.spellings), -self.cell

    def dominates(self, other: _PoolTile) -> bool:
        """Return whether using this tile before `other` loses neither a word nor a point."""
        return (
            self.spellings <= other.spellings
            and self.scoring.is_at_least(other.scoring)
            and self.is_prefix == other.is_prefix
            and self.is_suffix == other.is_suffix
        )


def is_tile_pool(board: Board, rules: Rules) -> bool:
    """Return whether any tile of `board` may follow any other."""
    if rules.adjacency is Adjacency.STRAIGHT:
        return False
    return rules.adjacency is Adjacency.ANY or board.shape is Shape.WHEEL


class TilePool:
    """A set of tiles is a bit mask, in which bit `index` stands for `self._tiles[index]`."""

    def __init__(self, board: Board, rules: Rules) -> None:
        scorer = rules.scorer(board)
        tiles = [
            _PoolTile(
                cell,
                frozenset(spellings(tile, rules.language)),
                scorer.get_tile_scoring(cell),
                tile.is_prefix,
                tile.is_suffix,
            )
            for cell, tile in enumerate(board.tiles)
            if tile.face
        ]
        self._tiles = sorted(tiles, key=_PoolTile.get_sort_key)
        self._masks_by_spelling: dict[str, int] = defaultdict(int)
        self._prefix_mask = 0
        for index, tile in enumerate(self._tiles):
            for letters in sorted(tile.spellings):
                self._masks_by_spelling[letters] |= 1 << index
            if tile.is_prefix:
                self._prefix_mask |= 1 << index
        self._get_rival_mask = lru_cache(maxsize=None)(self._compute_rival_mask)
        self.get_hops = lru_cache(maxsize=_MAX_CACHED_STATES)(self._compute_hops)

    def get_first_hops(self) -> list[Hop]:
        return self.get_hops((1 << len(self._tiles)) - 1)

    def _compute_hops(self, unused_mask: int) -> list[Hop]:
        """Return, for each spelling, a hop to each unused tile that no other unused tile dominates."""
        hops: list[Hop] = []
        onward_mask = unused_mask & ~self._prefix_mask  # A prefix can only start a word.
        for letters, spelling_mask in self._masks_by_spelling.items():
            candidate_mask = spelling_mask & unused_mask
            while candidate_mask:
                index = candidate_mask.bit_length() - 1
                tile = self._tiles[index]
                onward = () if tile.is_suffix else _LazyHops(self, onward_mask & ~(1 << index))
                hops.append((letters, tile.cell, onward))
                candidate_mask &= self._get_rival_mask(index)
        return hops

    def _compute_rival_mask(self, index: int) -> int:
        """Return the tiles that are sorted before the one at `index` and that it does not dominate."""
        tile = self._tiles[index]
        return sum(1 << rival for rival in range(index) if not tile.dominates(self._tiles[rival]))


class _LazyHops:
    """The hops from one set of unused tiles, computed only if the search gets there."""

    __slots__ = ("_pool", "_unused_mask")

    def __init__(self, pool: TilePool, unused_mask: int) -> None:
        self._pool = pool
        self._unused_mask = unused_mask

    def __iter__(self) -> Iterator[Hop]:
        return iter(self._pool.get_hops(self._unused_mask))
