"""The orders in which `--sort` lists a board's words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.board.grid import Path
from bot.board.word import Word

_FAMILY_PREFIX_TILE_COUNT = 3  # With two, a family is most words from one tile, and shares no stem.


class SortOrder(StrEnum):
    SCORE = "score"
    LENGTH = "length"
    ALPHA = "alpha"
    FAMILY = "family"


def sort_words(words: Iterable[Word], order: SortOrder) -> list[Word]:
    """Return `words` in `order`. Equal scores and equal lengths keep their relative order."""
    match order:
        case SortOrder.SCORE:
            return sorted(words, key=lambda word: -word.score)
        case SortOrder.LENGTH:
            return sorted(words, key=lambda word: -len(word.text))
        case SortOrder.ALPHA:
            return sorted(words, key=lambda word: word.text)
        case SortOrder.FAMILY:
            return [word for family in group_families(words) for word in family]


def group_families(words: Iterable[Word]) -> list[list[Word]]:
    """Group words whose paths start with the same tiles, by descending expected points per tile.

    A family is alphabetical, so a stem precedes its extensions. Rare words form separate families,
    which follow all others.
    """
    families: dict[tuple[bool, Path], list[Word]] = defaultdict(list)
    for word in sort_words(words, SortOrder.ALPHA):
        families[word.is_doubtful, word.path[:_FAMILY_PREFIX_TILE_COUNT]].append(word)
    return sorted(
        families.values(), key=lambda family: (family[0].is_doubtful, -_compute_points_per_tile(family))
    )


def _compute_points_per_tile(family: Sequence[Word]) -> float:
    expected_points = sum(word.score * word.likelihood for word in family)
    return expected_points / sum(len(word.path) for word in family)
