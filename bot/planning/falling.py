"""Plans falling tiles one word at a time, from each board as it is seen."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.levels.used_tiles import MISREAD_TILES, UsedTiles, slips_of, surprises
from bot.games.missions import Tool
from bot.games.rules import Rules
from bot.planning.free_play import free_words
from bot.planning.lookahead import Plan, plan_mission
from bot.planning.steps import Move, Step, ToolUse, prepared
from bot.words.trie import WordList

# The third try is a slow one. A mission word that still does nothing waits until the board has changed.
_TRIES = 3


class FallingTiles:
    """The bot can't see its tools' counters, so it counts their uses from the profile's."""

    def __init__(self, rules: Rules, word_list: WordList) -> None:
        self._rules, self._word_list = rules, word_list
        self._refills = rules.profile.gravity is not None and rules.profile.gravity.refill
        self._uses = {tool: button.uses for tool, button in rules.profile.tools.items()}
        self._unwanted: set[str] = set()
        self._mission: Counter[str] = Counter()
        self._found: Counter[str] = Counter()
        self._ignored: Counter[str] = Counter()
        self._first: Board | None = None
        self._pending: tuple[Board, Word] | None = None
        self._doubling = False

    @property
    def target_texts(self) -> tuple[str, ...]:
        """The mission's words that had not been found when the last plan was made."""
        return tuple(self._mission - self._found)

    def plan(self, board: Board, sought: Callable[[], Sequence[str]]) -> list[Move]:
        """`sought` reads the words still to find. With none at the start, any word is played."""
        board = prepared(board, self._rules.language)
        if self._first is None:
            self._first, self._mission = board, Counter(sought())
        elif self._pending:
            self._judge(*self._pending, board)
        if board.faces == self._first.faces:  # Without refill, a level that can't be won starts again.
            self._found.clear()
        steps = self._mission_steps(board, sought) if self._mission else self._any_word(board)
        self._pending = next(((board, step) for step in steps if isinstance(step, Word)), None)
        return [move for step in steps for move in self._moves(step)]

    def _judge(self, before: Board, word: Word, board: Board) -> None:
        if board.faces == before.faces:
            self._ignored[word.text] += 1
            if word.text not in self._mission and (self._found or self._ignored[word.text] > 1):
                self._unwanted.add(word.text)
            return
        self._ignored.clear()
        self._doubling = False
        self._found += Counter({word.text: self._has_gone(word, before, board)})

    def _has_gone(self, word: Word, before: Board, board: Board) -> bool:
        """False if the board is better explained by a slip."""
        kind = UsedTiles.FALL_AND_REFILL if self._refills else UsedTiles.FALL
        whole, *slips = (surprises(before, board, each.path, kind) for each in (word, *slips_of(word)))
        return whole <= MISREAD_TILES or all(slips)

    def _mission_steps(self, board: Board, sought: Callable[[], Sequence[str]]) -> list[Step]:
        if not self._mission - self._found:
            return []
        if steps := self._towards(board, self._mission - self._found):
            return steps
        # Nothing can be traced. The list may have been misread, or a word may have been lost on the way.
        listed = Counter(sought())
        if listed and listed != self._mission:
            self._mission, self._found = listed, Counter()
        steps = self._towards(board, self._mission - self._found)
        return steps or (self._any_word(board) if self._refills else [])

    def _towards(self, board: Board, left: Counter[str]) -> list[Step]:
        words = [word for word in left.elements() if self._ignored[word] < _TRIES]
        uses = self._uses | {Tool.DOUBLE: 0} if self._doubling else self._uses
        return next_steps(board, words, uses, self._rules) if words else []

    def _any_word(self, board: Board) -> list[Step]:
        word = next(free_words(board, self._word_list, self._rules, {*self._unwanted, *self._found}), None)
        return [word] if word else []

    def _moves(self, step: Step) -> Iterator[Move]:
        if isinstance(step, Word):
            word = step._replace(score=2 * step.score) if self._doubling else step
            is_last = self._mission - self._found == {word.text: 1}
            yield Move(word.path, word, ends_level=is_last)
            return
        self._uses[step.tool] -= 1
        self._doubling |= step.tool is Tool.DOUBLE
        yield Move(tool=step.tool)
        if step.cell is not None:
            yield Move((step.cell,))


def next_steps(board: Board, mission: Sequence[str], uses: Mapping[Tool, int], rules: Rules) -> list[Step]:
    """The steps up to the next fall, from what a player sees: the board, the words left and the tools.

    A hint never pays, as it shows nothing that a search of the board does not.
    """
    line = plan_mission(prepared(board, rules.language), mission, rules, uses.get(Tool.DESTROY, 0))
    # The game renews the board by itself once the last whole word has gone, so this is the last chance.
    if line.left and len(line.steps) <= 1 and uses.get(Tool.RESHUFFLE):
        return [ToolUse(Tool.RESHUFFLE)]
    first = line.steps[:1]
    if first and isinstance(first[0], Word) and _better_words(line, rules) < uses.get(Tool.DOUBLE, 0):
        return [ToolUse(Tool.DOUBLE), *first]
    return list(first)


def _better_words(line: Plan, rules: Rules) -> int:
    """How many later words will outscore the first. One not yet in reach counts at its letters' value."""
    first, *later = (word.score for word in line.words)
    for text in line.left:
        later.append(rules.scorer(Board.from_faces([text.upper()])).score(text, tuple(range(len(text)))))
    return sum(score > first for score in later)
