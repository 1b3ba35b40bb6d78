"""Follows one given word across a board, whether or not any list has it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.board.grid import Board, Path
from bot.games.rules import Rules
from bot.games.scoring import MAX_WORD_LENGTH
from bot.words.hops import first_hops
from bot.words.languages import fold, spellings
from bot.words.solver import MAX_STEPS_FROM_ONE_TILE, too_many_paths
from bot.words.tile_pool import Hop


@dataclass(frozen=True, slots=True)
class Trace:
    """How far `text` can be spelt: `path` gives its first `reached` letters.

    For a word that is there, `path` is the best one and `score` its worth by the formula alone,
    whatever the game's limits on length.
    """

    text: str
    reached: int
    path: Path
    score: int = 0

    @property
    def found(self) -> bool:
        return self.reached == len(self.text) > 0


def trace(word: str, board: Board, rules: Rules) -> Trace:
    text = fold(word, rules.language)
    scorer = rules.scorer(board)
    starts = first_hops(board, rules)
    furthest = _letters_in_stock(text, board, rules.language)
    best = Trace(text, 0, ())
    for reached, path in _partial_paths(text, starts):
        score = scorer.score(text, path) if reached == len(text) else 0
        if (reached, score, -len(path)) > (best.reached, best.score, -len(best.path)):
            best = Trace(text, reached, path, score)
            if reached == furthest and not (best.found and scorer.path_matters):
                break
    return best


def _letters_in_stock(text: str, board: Board, language: str) -> int:
    """How much of the text the tiles could spell if all touched. No search can get further."""
    stock = Counter("".join(letters for tile in board.tiles for letters in spellings(tile, language)))
    for count, letter in enumerate(text):
        stock[letter] -= 1
        if stock[letter] < 0:
            return count
    return len(text)


def _partial_paths(text: str, starts: list[Hop]) -> Iterator[tuple[int, Path]]:
    """Each path that spells a beginning of the text, with the number of letters that it spells."""
    pending: list[tuple[int, Path, Iterable[Hop]]] = [(0, (), starts)]
    steps = 0
    while pending:
        reached, path, moves = pending.pop()
        if path:
            yield reached, path
        steps += 1
        if steps > MAX_STEPS_FROM_ONE_TILE:
            raise too_many_paths()
        if reached < MAX_WORD_LENGTH:
            pending.extend(
                (reached + len(letters), (*path, cell), further)
                for letters, cell, further in reversed(list(moves))
                if text.startswith(letters, reached) and cell not in path
            )
