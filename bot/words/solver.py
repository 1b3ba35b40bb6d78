"""Finds every listed word on a board, each by its best path."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from bot.board.grid import Board, Path
from bot.board.word import Word
from bot.cancellation import raise_if_cancelled
from bot.errors import BoardError
from bot.games.rules import Rules
from bot.words.hops import first_hops
from bot.words.tile_pool import Hop, is_tile_pool
from bot.words.trie import Node, WordList
from bot.words.wordlists import everyday_words

# A step is one tile added to a path. Real boards take a few thousand from each starting tile.
MAX_STEPS_FROM_ONE_TILE = 400_000
MAX_STEPS = 8_000_000
_STEPS_PER_SCORING = 5
"""Scoring a further path for a word takes about as long as this many steps."""


def solve(board: Board, word_list: WordList, rules: Rules) -> list[Word]:
    """The board's words, best first; among equal scores, the likelier and then alphabetically."""
    scorer = rules.scorer(board)
    score, path_matters = scorer.score, scorer.path_matters
    shortest, longest = rules.min_length(board), rules.max_length
    best: dict[str, Word] = {}
    used = [False] * len(board.tiles)
    steps = allowed = 0

    def visit(node: Node, path: Path, onward: Iterable[Hop]) -> None:
        nonlocal steps
        steps += 1
        if steps > allowed:
            raise too_many_paths()
        text = node.prefix
        if node.is_word and shortest <= len(text) <= longest:
            known = best.get(text)
            if known is None:
                best[text] = Word(text, score(text, path), path, node.likelihood)
            elif path_matters:
                steps += _STEPS_PER_SCORING
                if (points := score(text, path), -len(path)) > (known.score, -len(known.path)):
                    best[text] = Word(text, points, path, node.likelihood)
        if node.goes_on and len(text) < longest:
            used[path[-1]] = True
            for letters, cell, further in onward:
                if (child := node[letters]) is not None and not used[cell]:
                    visit(child, (*path, cell), further)
            used[path[-1]] = False

    # In a pool, one tile starts all the words with its initial, which may be most of the search.
    max_steps_from_tile = MAX_STEPS if is_tile_pool(board, rules) else MAX_STEPS_FROM_ONE_TILE
    for letters, cell, onward in first_hops(board, rules):
        raise_if_cancelled()
        if (node := word_list.find(letters)) is not None:
            allowed = min(steps + max_steps_from_tile, MAX_STEPS)
            visit(node, (cell,), onward)
    # `visit` refers to itself, so whatever is left in `best` stays until a full garbage collection.
    alphabetical = map(best.pop, sorted(best))
    words = sorted(alphabetical, key=attrgetter("score", "likelihood"), reverse=True)
    first = words_first(rules)
    return sorted(words, key=lambda word: (word.is_doubtful, word.text not in first)) if first else words


def words_first(rules: Rules) -> Collection[str]:
    """The words that go before all others, whatever they score."""
    return everyday_words(rules.language) if rules.profile.everyday_first else ()


def too_many_paths() -> BoardError:
    return BoardError(
        "This board spells the same letters along too many paths to search. "
        "Use a board with more varied letters, a smaller board or a shorter word list."
    )
