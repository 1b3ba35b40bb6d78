"""Referees for levels with a mission: a word search, and a board whose tiles fall."""

import random
from collections.abc import Container
from dataclasses import dataclass

from bot.board.grid import Board, Cell, Path
from bot.games.levels.cascade import Cascade, Status
from bot.games.levels.dealing import Level
from bot.games.levels.gravity import cleared_by, drops, fall
from bot.games.missions import Tool
from bot.games.rules import Rules
from bot.mock.apps.referee import Referee, Verdict


class LevelReferee(Referee):
    """Takes the mission's words and no others, on a board that stays as it is."""

    def __init__(self, level: Level, rules: Rules) -> None:
        super().__init__(level.board, rules, level.mission)
        self.mission = level.mission

    @property
    def remaining(self) -> list[str]:
        return [word for word in self.mission if word not in self.found]

    @property
    def status(self) -> Status:
        return Status.PLAYING if self.remaining else Status.WON


@dataclass(frozen=True, slots=True)
class Fall:
    """One change of the board. `origins` has the row from which each tile that moved set out.

    New tiles set out from above the rock, wall or top edge that they come in under, at row `entries[cell]`.
    """

    before: Board
    vanished: frozenset[Cell]
    origins: dict[Cell, int]
    entries: dict[Cell, int]


class FallingReferee(LevelReferee):
    """Runs a `Cascade`, and notes how its tiles last moved. With refill, other `words` score too."""

    def __init__(self, level: Level, rules: Rules, words: Container[str], rng: random.Random) -> None:
        super().__init__(level, rules)
        refills = rules.profile.gravity is not None and rules.profile.gravity.refill
        self.cascade = Cascade(level, rules, rng, words if refills else ())
        self.last_fall: Fall | None = None

    @property
    def remaining(self) -> list[str]:
        return self.cascade.remaining

    @property
    def status(self) -> Status:
        return self.cascade.status

    def judge(self, path: Path) -> tuple[str, Verdict, int]:
        text, renewals = self.spellings(path)[0], self.cascade.renewals_left
        if (points := self.cascade.play(path)) is None:
            return text, Verdict.TOO_SHORT if len(text) < self._min_length else Verdict.NOT_A_WORD, 0
        self.found[text] = self.found.get(text, 0) + points
        self._follow(cleared_by(self.board, path), dealt=self.cascade.renewals_left < renewals)
        return text, Verdict.ACCEPTED, points

    def use(self, tool: Tool, cell: Cell | None = None) -> bool:
        renewals = self.cascade.renewals_left
        if not self.cascade.use(tool, cell):
            return False
        if tool is Tool.RESHUFFLE or cell is not None:
            dealt = tool is Tool.RESHUFFLE or self.cascade.renewals_left < renewals
            self._follow(frozenset(() if cell is None else (cell,)), dealt)
        return True

    def _follow(self, vanished: frozenset[Cell], dealt: bool) -> None:
        before, self.board = self.board, self.cascade.board
        if dealt:
            vanished = frozenset(cell for cell, tile in enumerate(before.tiles) if tile.face)
        origins = {target: source // before.cols for source, target in drops(before, vanished).items()}
        fallen = fall(before, vanished)
        new = [
            cell for cell, tile in enumerate(self.board.tiles) if tile.face and not fallen.tiles[cell].face
        ]
        entries = {cell: _entry_row(before, cell) for cell in new}
        for cell, entry in entries.items():
            stacked = sum(
                row == entry and (other - cell) % before.cols == 0 for other, row in entries.items()
            )
            origins[cell] = cell // before.cols - stacked
        self.last_fall = Fall(before, vanished, origins, entries)


def _entry_row(board: Board, cell: Cell) -> int:
    while (
        (above := cell - board.cols) >= 0 and not board.tiles[above].rock and (above, cell) not in board.walls
    ):
        cell = above
    return cell // board.cols
