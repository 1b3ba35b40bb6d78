"""The words that a board offers under a game's rules."""

from collections.abc import Iterable, Sequence

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.rules import Rules
from bot.planning.free_play import free_words
from bot.planning.lookahead import plan_mission
from bot.planning.steps import prepared
from bot.planning.word_search import find_listed
from bot.words.solver import solve
from bot.words.trie import WordList


def plan_words(board: Board, rules: Rules, wanted: WordList | Sequence[str]) -> list[Word]:
    """The words of a word list, or those that a mission asks for: best first, or in order if tiles fall."""
    if rules.profile.gravity:
        ready = prepared(board, rules.language)
        if isinstance(wanted, WordList):
            return list(free_words(ready, wanted, rules))
        return plan_mission(ready, wanted, rules).words
    if isinstance(wanted, WordList):
        return solve(board, wanted, rules)
    return sorted(find_listed(board, list(dict.fromkeys(wanted)), rules), key=lambda word: -word.score)


def by_points_per_touch(words: Iterable[Word]) -> list[Word]:
    """A swipe takes one touch event for each tile, and one to lift."""
    return sorted(words, key=lambda word: word.score * word.likelihood / (len(word.path) + 1), reverse=True)
