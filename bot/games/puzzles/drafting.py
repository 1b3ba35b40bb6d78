"""The choices that a user may leave to the generator: which words, and how large a board."""

import math
import random
from collections.abc import Sequence
from itertools import combinations

from bot.board.grid import Adjacency
from bot.board.notation import MAX_TILES
from bot.errors import PuzzleError
from bot.games.puzzles.flaws import is_inside
from bot.games.puzzles.generator import Design
from bot.text import counted

_CELLS_PER_WORD = 12
_CELLS_PER_LETTER = 1.8
_SHORT_WORD = 3
_USUAL_LENGTHS = (4, 9)


def side_for(words: Sequence[str], adjacency: Adjacency) -> int:
    """The side of a square that holds the words with room to hide them."""
    roomy = math.ceil(math.sqrt(_CELLS_PER_LETTER * sum(map(len, words))))
    line = max(map(len, words)) if adjacency is Adjacency.STRAIGHT else 0
    return min(max(roomy, line, 4), math.isqrt(MAX_TILES))


def draw_words(
    vocabulary: Sequence[str], design: Design, count: int | None, shortest: int | None, rng: random.Random
) -> list[str]:
    """`count` different words, or as many as suit the board. The fuller the board, the shorter they are."""
    cells, frame = len(design.cells), design.frame
    count = count or max(1, cells // _CELLS_PER_WORD)
    reach = max(frame.rows, frame.cols) if design.adjacency is Adjacency.STRAIGHT else cells
    longest = min(_USUAL_LENGTHS[1], max(cells // count, _SHORT_WORD))
    fitting = [word for word in dict.fromkeys(vocabulary) if (shortest or 1) <= len(word) <= reach]
    if len(fitting) < count:
        raise PuzzleError(
            f"{counted(count, 'word')} can't be drawn: the list has {len(fitting):,} of a length that suits "
            f"a {frame.rows}×{frame.cols} puzzle. "
            "Choose a larger size, a smaller --count or --min-length, or another list."
        )
    rng.shuffle(fitting)
    fitting.sort(key=lambda word: max(len(word) - longest, min(_USUAL_LENGTHS[0], longest) - len(word), 0))
    drawn: list[str] = []
    passed_over: list[str] = []
    for word in fitting:
        if len(drawn) == count:
            break
        # Each word is to have one place, and a harmless one is not to bring an obscenity with it.
        is_clear = not any(is_inside(word, other) or is_inside(other, word) for other in drawn)
        (drawn if is_clear and not _holds_any(word, design.obscenities) else passed_over).append(word)
    return sorted((drawn + passed_over)[:count])


def _holds_any(word: str, parts: frozenset[str]) -> bool:
    ends = range(len(word) + 1)
    return any(text[i:j] in parts for text in (word, word[::-1]) for i, j in combinations(ends, 2))
