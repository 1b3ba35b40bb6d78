"""The rules of a falling-tile level, as a game runs them. The mock phone and the benchmark both play this."""

import random
from collections.abc import Container
from enum import Enum, auto
from itertools import pairwise

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.games.levels.dealing import Level, refill, renew, reshuffle
from bot.games.levels.gravity import cleared_by, fall
from bot.games.missions import Gravity, Mission, Tool
from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules


class Status(Enum):
    PLAYING = auto()
    WON = auto()
    LOST = auto()


class Cascade:
    """One level in play. Words of `dictionary` count too, for points alone.

    When no mission word can be traced the board is renewed, or without refill the level starts
    again. With no renewal left, the level is lost.
    """

    def __init__(
        self, level: Level, rules: Rules, rng: random.Random, dictionary: Container[str] = ()
    ) -> None:
        self.level = level
        self.board = level.board
        self.remaining = list(level.mission)
        self.uses = {tool: button.uses for tool, button in rules.profile.tools.items()}
        self.renewals_left = (rules.profile.mission or Mission()).renewals
        self.status = Status.PLAYING
        self.score = 0
        self.doubling = False
        self.hinted: Cell | None = None
        self._rules = rules
        self._refills = (rules.profile.gravity or Gravity()).refill
        self._rng = rng
        self._dictionary = dictionary
        self._finder = Finder(level.board, rules.adjacency)

    def play(self, path: Path) -> int | None:
        """Submit a path. Returns its points, or None if it is no word here."""
        text = "".join(self.board.tiles[cell].face for cell in path).lower()
        if not self._accepts(text, path):
            return None
        points = self._rules.scorer(self.board).score(text, path) * (2 if self.doubling else 1)
        self.score += points
        self.doubling = False
        if text in self.remaining:
            self.remaining.remove(text)
        self._clear(cleared_by(self.board, path))
        return points

    def use(self, tool: Tool, cell: Cell | None = None) -> bool:
        """Use a tool, if it has a use left and would do anything. `cell` is the one to destroy."""
        if self.status is not Status.PLAYING or not self.uses.get(tool):
            return False
        if tool is Tool.DESTROY and cell is not None and self.board.tiles[cell].face:
            self._clear(frozenset({cell}))
        elif tool is Tool.DOUBLE and not self.doubling:
            self.doubling = True
        elif tool is Tool.HINT and self.hinted is None:
            self.hinted = next(iter(self._finder.find(self.board, self.remaining).values()))[0][0]
        elif tool is Tool.RESHUFFLE:
            self._lay(reshuffle(self.board, self.remaining, self._rules, self._rng))
        else:
            return False
        self.uses[tool] -= 1
        return True

    def _accepts(self, text: str, path: Path) -> bool:
        return (
            self.status is Status.PLAYING
            and self._rules.min_length(self.board) <= len(text) <= self._rules.max_length
            and (text in self.remaining or text in self._dictionary)
            and is_path(self.board, path, self._rules.adjacency)
        )

    def _clear(self, cells: frozenset[Cell]) -> None:
        fallen = fall(self.board, cells)
        self._lay(refill(fallen, self._rules, self._rng) if self._refills else fallen)

    def _lay(self, board: Board) -> None:
        self.board, self.hinted = board, None
        if not self.remaining:
            self.status = Status.WON
        while self.status is Status.PLAYING and not self._finder.find(self.board, self.remaining):
            if not self.renewals_left:
                self.status = Status.LOST
                return
            self.renewals_left -= 1
            if self._refills:
                self.board = renew(self.board, self.remaining, self._rules, self._rng)
            else:
                self.board, self.remaining = self.level.board, list(self.level.mission)


def is_path(board: Board, path: Path, adjacency: Adjacency) -> bool:
    neighbours = board.neighbours(adjacency)
    strides = {after - before for before, after in pairwise(path)}
    return (
        len(set(path)) == len(path)
        and all(after in neighbours[before] for before, after in pairwise(path))
        and (adjacency is not Adjacency.STRAIGHT or len(strides) <= 1)
    )
