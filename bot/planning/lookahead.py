"""Finds an order for a mission's words in which no fall breaks a word that is still needed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.board.grid import Board, Path
from bot.board.word import Word
from bot.cancellation import raise_if_cancelled
from bot.errors import UsageError
from bot.games.levels.gravity import after, fall
from bot.games.missions import MAX_LEVEL_WORDS, Tool
from bot.games.puzzles.canvas import Effort
from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules
from bot.planning.steps import Step, ToolUse

# Steps are cells looked at. With refill a near miss is cheap, since new tiles and tools may mend it,
# so the search stops after about a tenth of a second. Without, only a full order will do.
_STEPS_WITH_REFILL = 50_000
_STEPS_WITHOUT_REFILL = 1_200_000
_WIDENING = 4


@dataclass(frozen=True, slots=True)
class Plan:
    """Steps and where they lead. `paths` has the words still `left` that can be traced on `board`."""

    board: Board
    left: tuple[str, ...]
    paths: dict[str, list[Path]]
    steps: tuple[Step, ...] = ()
    score: int = 0
    destroyed: int = 0

    @property
    def words(self) -> list[Word]:
        return [step for step in self.steps if isinstance(step, Word)]

    def promise(self) -> tuple[int, int, int]:
        return len(self.paths) - len(self.left), -self.destroyed, self.score

    def outcome(self) -> tuple[int, int, int]:
        return -len(self.left), -self.destroyed, self.score


def plan_mission(board: Board, mission: Sequence[str], rules: Rules, destroys: int = 0) -> Plan:
    """The line that plays the most words, counting on no new tile. It destroys cells only to finish.

    A beam keeps the lines that leave the most words whole. It is widened until one finishes the mission,
    or every line has been tried, or the time is spent.
    """
    if len(mission) > MAX_LEVEL_WORDS:
        raise UsageError(
            f"A mission on falling tiles has at most {MAX_LEVEL_WORDS} words, and this has {len(mission):,}. "
            "To choose among many words, pass them with --words."
        )
    refills = rules.profile.gravity is None or rules.profile.gravity.refill
    stock = Counter("".join(letters for tile in board.tiles for letters in tile.spellings))
    hopeless = not Counter("".join(mission)) <= stock
    steps = _STEPS_WITH_REFILL if refills or hopeless else _STEPS_WITHOUT_REFILL
    best = _Search(board, rules, Effort(steps), destroys=0).best_line(mission)
    if 0 < len(best.left) <= destroys:
        mended = _Search(board, rules, Effort(steps), destroys).best_line(mission)
        return best if mended.left else mended
    return best


class _Search:
    def __init__(self, board: Board, rules: Rules, effort: Effort, destroys: int) -> None:
        self._board = board
        self._rules = rules
        self._effort = effort
        self._destroys = destroys
        self._finder = Finder(board, rules.adjacency)

    def best_line(self, mission: Sequence[str]) -> Plan:
        best = start = Plan(self._board, tuple(mission), self._finder.find(self._board, mission))
        width, crowded = 2, True
        while best.left and crowded and self._effort.spend():
            beam, crowded = [start], False
            while beam:
                lines = _distinct([*beam, *self._mendings(beam[: 1 + width // 8])])
                following = _distinct(
                    [child for line in lines[: 2 * width] for child in self._children(line)]
                )
                best = max([best, *following], key=Plan.outcome)
                beam = [line for line in following if line.paths]
                crowded |= len(beam) > width
                del beam[width if self._effort.spend() else 1 :]
            width *= _WIDENING
        return best

    def _children(self, line: Plan) -> Iterator[Plan]:
        scorer = self._rules.scorer(line.board)
        for text, paths in line.paths.items():
            index = line.left.index(text)
            left = line.left[:index] + line.left[index + 1 :]
            for path in paths:
                word = Word(text, scorer.score(text, path), path)
                board = after(line.board, word)
                steps = (*line.steps, word)
                yield Plan(
                    board, left, self._find(board, left), steps, line.score + word.score, line.destroyed
                )
                if not self._effort.spend():
                    return

    def _mendings(self, lines: Sequence[Plan]) -> Iterator[Plan]:
        """The lines with one cell destroyed, where that may help: a word is broken, or the end is near."""
        for line in lines:
            if line.destroyed < self._destroys and (len(line.paths) < len(line.left) or len(line.left) == 2):
                for cell, tile in enumerate(line.board.tiles):
                    board = fall(line.board, {cell})
                    if tile.face and self._effort.spend() and (paths := self._find(board, line.left)):
                        steps = (*line.steps, ToolUse(Tool.DESTROY, cell))
                        yield Plan(board, line.left, paths, steps, line.score, line.destroyed + 1)

    def _find(self, board: Board, words: Sequence[str]) -> dict[str, list[Path]]:
        raise_if_cancelled()
        found = self._finder.find(board, words)
        traced = sum(len(word) * len(paths) for word, paths in found.items())
        self._effort.spend(len(board.tiles) * (1 + len(words) // 10) + max(0, traced - len(board.tiles)))
        return found


def _distinct(lines: Sequence[Plan]) -> list[Plan]:
    """The most promising first. Of those that reach the same position in different orders, only one."""
    positions: dict[object, Plan] = {}
    for line in sorted(lines, key=Plan.promise, reverse=True):
        positions.setdefault((line.left, *(tile.face for tile in line.board.tiles)), line)
    return list(positions.values())
