"""What the screen shows when. It is laid out in advance, and again after each press that changes it."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.mock.app import Exit, ExitReason

Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class Screen(StrEnum):
    LOBBY = "lobby"
    OPENING = "opening"
    """The tiles slide into place."""
    BOARD = "board"
    ROTATED = "rotated"
    """The board, still playable, with the screen turned on its side."""
    AD = "ad"
    DIALOG = "dialog"
    """Over a dimmed board."""
    POPUP = "popup"
    """The game's own, in a window whose title names no package."""
    HUNG = "hung"
    """The picture stands still, and touches do nothing."""
    NOT_RESPONDING = "not responding"
    """Android's dialog over a hung game."""
    CRASH_DIALOG = "crash dialog"
    SHADE = "shade"
    OTHER_APP = "other app"
    OTHER_GRID = "other grid"
    """Another package's word game."""
    RESULTS = "results"
    LAUNCHER = "launcher"
    """Android's home screen: the game has crashed, or was left."""

    @property
    def playable(self) -> bool:
        return self in (Screen.BOARD, Screen.ROTATED)


_IN_ROUNDS_ONLY = (Screen.ROTATED, Screen.AD, Screen.DIALOG)
_IN_BACKGROUND = (Screen.OTHER_APP, Screen.OTHER_GRID, Screen.LAUNCHER)


@dataclass(frozen=True, slots=True)
class Interruption:
    """Takes the place of what the game shows at `at_s`. A rotation, an ad or a dialog needs a board there."""

    screen: Screen
    at_s: Seconds
    seconds: Seconds
    pauses_clock: bool = False


@dataclass(frozen=True, slots=True)
class Phase:
    """A stretch of time with one screen. `left_s` is on the game's clock at its start."""

    screen: Screen
    round: int
    start_s: float
    end_s: float
    left_s: float
    clock_runs: bool
    under: Screen
    """The screen that an interruption covers."""

    def left_at(self, at_s: float) -> float:
        return self.left_s - (at_s - self.start_s if self.clock_runs else 0)


@dataclass(frozen=True, slots=True)
class Absence:
    """The launcher shows in the game's place. A round that had begun is lost."""

    at_s: float
    until_s: float = math.inf
    running: bool = False
    reason: ExitReason | None = None
    """Why its process ended."""
    dialog_until_s: float = 0
    """Until then Android's error dialog shows, and the crashed process stays."""


class Timeline:
    """Each round is a lobby, an opening, play and results. The last results stay for ever.

    A lobby or results of infinite length wait for `leave`. An ad of `ad_s` comes before the results
    of every `ad_every`th round.
    """

    def __init__(
        self,
        rounds: int,
        round_s: float,
        *,
        lobby_s: float = 0,
        opening_s: float = 0,
        results_s: float = 0,
        ad_s: float = 0,
        ad_every: int = 1,
        interruptions: Sequence[Interruption] = (),
        absences: Sequence[Absence] = (),
    ) -> None:
        self._round_s = round_s
        self._lobby_s, self._opening_s, self._results_s = lobby_s, opening_s, results_s
        self._ad_s, self._ad_every = ad_s, ad_every
        self._interruptions = sorted(interruptions, key=lambda each: each.at_s)
        self._absences = list(absences)
        self._cuts_s = [math.inf] * rounds
        self._leaves_s: dict[tuple[int, Screen], float] = {}
        self._lay_out()

    def at(self, at_s: float) -> Phase:
        return self.phases[max(0, bisect_right(self.phases, at_s, key=lambda phase: phase.start_s) - 1)]

    def is_running(self, at_s: float) -> bool:
        return all(each.running or at_s < each.dialog_until_s for each in self._absences_at(at_s))

    def exits(self, at_s: float) -> list[Exit]:
        return sorted(
            Exit(each.at_s, each.reason, self._was_in_front(each.at_s), at_s >= each.dialog_until_s)
            for each in self._absences
            if each.reason and each.at_s <= at_s
        )

    def end_round(self, number: int, at_s: float) -> None:
        """Show a round's results early, as when its level is won. Later rounds move up."""
        self._cuts_s[number] = at_s
        self._lay_out()

    def leave(self, number: int, screen: Screen, at_s: float) -> None:
        """Go on from a round's lobby or results."""
        self._leaves_s[number, screen] = at_s
        self._lay_out()

    def go_home(self, at_s: float) -> None:
        self._absences.append(Absence(at_s, running=True))
        self._lay_out()

    def reload(self, at_s: float) -> None:
        self._absences.append(Absence(at_s, at_s))
        self._lay_out()

    def come_back(self, at_s: float) -> None:
        """A crashed process that is still there starts nothing."""
        if self.at(at_s).screen is not Screen.CRASH_DIALOG:
            self._amend_absences(at_s, lambda each: replace(each, until_s=at_s))

    def stop(self, at_s: float) -> None:
        if self.at(at_s).screen is Screen.CRASH_DIALOG:
            self._amend_absences(at_s, lambda each: replace(each, dialog_until_s=at_s))
        elif self.is_running(at_s):
            self._absences.append(Absence(at_s, reason=ExitReason.USER_REQUESTED))
            self._lay_out()

    def _was_in_front(self, at_s: float) -> bool:
        return self.at(math.nextafter(at_s, 0)).screen not in _IN_BACKGROUND

    def _absences_at(self, at_s: float) -> list[Absence]:
        return [each for each in self._absences if each.at_s <= at_s < each.until_s]

    def _amend_absences(self, at_s: float, amend: Callable[[Absence], Absence]) -> None:
        current = self._absences_at(at_s)
        self._absences = [amend(each) if each in current else each for each in self._absences]
        self._lay_out()

    def _lay_out(self) -> None:
        self.phases: list[Phase] = []
        self._end_s = 0.0
        self._coming = deque(sorted(self._absences, key=lambda each: each.at_s))
        number, last = 0, len(self._cuts_s) - 1
        while self._end_s < math.inf:
            self._round, self._left_s, self._abandoned = min(number, last), self._round_s, False
            if number > last:
                self._add_wait(Screen.RESULTS, math.inf)
                continue
            self._add_wait(Screen.LOBBY, self._until_left(Screen.LOBBY, self._lobby_s))
            if self._abandoned:
                continue
            self._add_play()
            number += 1
            self._add_wait(Screen.AD, 0 if number % self._ad_every else self._ad_s)
            if number <= last:
                self._add_wait(Screen.RESULTS, self._until_left(Screen.RESULTS, self._results_s))

    def _until_left(self, screen: Screen, seconds: float) -> float:
        left_s = self._leaves_s.get((self._round, screen))
        return seconds if left_s is None else left_s - self._end_s

    def _add_wait(self, screen: Screen, seconds: float) -> None:
        """A screen with no clock. Its time goes on under an interruption."""
        end_s = self._end_s + seconds
        for interruption in self._interruptions:
            if self._end_s <= interruption.at_s < end_s and interruption.screen not in _IN_ROUNDS_ONLY:
                self._add(screen, interruption.at_s - self._end_s)
                self._add(interruption.screen, interruption.seconds, under=screen)
        self._add(screen, end_s - self._end_s)

    def _add_play(self) -> None:
        def add(screen: Screen, seconds: float, clock_runs: bool) -> None:
            if clock_runs and screen.playable:
                seconds = min(seconds, self._left_s)
            self._add(screen, min(seconds, self._cuts_s[self._round] - self._end_s), clock_runs, Screen.BOARD)

        self._add_wait(Screen.OPENING, min(self._opening_s, self._cuts_s[self._round] - self._end_s))
        for interruption in self._interruptions:
            if 0 <= (until_s := interruption.at_s - self._end_s) < self._left_s:
                add(Screen.BOARD, until_s, True)
                add(interruption.screen, interruption.seconds, not interruption.pauses_clock)
        add(Screen.BOARD, self._left_s, True)

    def _add(
        self, screen: Screen, seconds: float, clock_runs: bool = False, under: Screen | None = None
    ) -> None:
        if self._abandoned or self._end_s == math.inf:
            return
        end_s = self._end_s + max(0.0, seconds)
        if self._coming and self._coming[0].at_s <= end_s:
            absence, self._abandoned = self._coming.popleft(), True
            self._append(screen, absence.at_s, clock_runs, under or screen)
            self._append(Screen.CRASH_DIALOG, absence.dialog_until_s, False, Screen.LAUNCHER)
            self._append(Screen.LAUNCHER, absence.until_s, False, Screen.LAUNCHER)
        else:
            self._append(screen, end_s, clock_runs, under or screen)

    def _append(self, screen: Screen, end_s: float, clock_runs: bool, under: Screen) -> None:
        if end_s > self._end_s:
            phase = Phase(screen, self._round, self._end_s, end_s, self._left_s, clock_runs, under)
            self.phases.append(phase)
            self._end_s, self._left_s = end_s, max(0.0, phase.left_at(end_s))
