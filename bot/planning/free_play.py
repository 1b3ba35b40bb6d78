"""Plans a falling board that has no mission, with the words of a dictionary."""

from collections.abc import Collection, Iterator

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.levels.gravity import after
from bot.games.puzzles.canvas import Effort
from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules
from bot.words.solver import solve
from bot.words.trie import WordList

# Steps are tiles searched for words; these take a few seconds at most.
_STEPS = 12_000
_CLEARING_STEPS = 40_000
_RIVALS = 3
# An order that clears the board is sought once so few tiles are left.
_MAX_TILES_TO_CLEAR = 36


def free_words(
    board: Board, word_list: WordList, rules: Rules, played: Collection[str] = ()
) -> Iterator[Word]:
    """Words in playing order, none twice, until the tiles that are on the board now spell no more.

    Each is the one that scores most together with the best word that it leaves. Without refill,
    clearing the board comes before points.
    """
    search = _Search(word_list, rules, Finder(board, rules.adjacency))
    played = frozenset(played)
    effort, clearing_effort = Effort(_STEPS), Effort(_CLEARING_STEPS)
    must_clear = rules.profile.gravity is not None and not rules.profile.gravity.refill
    words = search.words(board, played, effort)
    while words:
        if must_clear and _tiles(board) <= _MAX_TILES_TO_CLEAR:
            must_clear = False
            if order := search.clearing_order(board, played, clearing_effort):
                yield from order
                return
        if not effort.spend():
            yield words[0]
            return
        options = [
            (word, search.words(after(board, word), played | {word.text}, effort)) for word in words[:_RIVALS]
        ]
        word, words = max(options, key=lambda option: _worth(option[0]) + sum(map(_worth, option[1][:1])))
        yield word
        board, played = after(board, word), played | {word.text}


def _worth(word: Word) -> float:
    return word.score * word.likelihood


def _tiles(board: Board) -> int:
    return sum(bool(tile.face) for tile in board.tiles)


class _Search:
    def __init__(self, word_list: WordList, rules: Rules, finder: Finder) -> None:
        self._word_list = word_list
        self._rules = rules
        self._finder = finder
        self._dead_ends: set[Board] = set()

    def words(self, board: Board, played: frozenset[str], effort: Effort) -> list[Word]:
        effort.spend(_tiles(board))
        words = (word for word in solve(board, self._word_list, self._rules) if word.text not in played)
        return sorted(words, key=_worth, reverse=True)

    def clearing_order(self, board: Board, played: frozenset[str], effort: Effort) -> list[Word] | None:
        if not _tiles(board):
            return []
        if board in self._dead_ends or not effort.spend():
            return None
        scorer = self._rules.scorer(board)
        for best in self.words(board, played, effort):
            for path in self._finder.find(board, [best.text]).get(best.text, []):
                word = best._replace(score=scorer.score(best.text, path), path=path)
                rest = self.clearing_order(after(board, word), played | {word.text}, effort)
                if rest is not None:
                    return [word, *rest]
            if not effort.spend():
                return None
        self._dead_ends.add(board)
        return None
