"""The attempts of a round, with what the board and the tracking have shown about each."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from bot.board.grid import Board
from bot.board.word import Word
from bot.play.inference.attempt import Absence, Attempt, Effect
from bot.play.inference.display.hypotheses import MAX_LATENCY_S

_MAX_PENDING_COUNT = 5
_STATIC_BOARD_ATTEMPT_COUNT = 20  # A board that has not changed after so many attempts never will.


class AttemptLog(list[Attempt]):
    """Attempts in order. `boards` has the board that each word was last entered on."""

    def __init__(self) -> None:
        super().__init__()
        self.boards: dict[Word, Board] = {}
        self._boards_by_start_s: dict[float, Board] = {}
        self._open_intervals: list[Absence] = []  # Those that may overlap the next attempt.

    def record(self, attempt: Attempt, board: Board) -> None:
        for interval in self._open_intervals:
            attempt = attempt.during(interval)
        self._open_intervals = [
            interval for interval in self._open_intervals if attempt.ended_s < interval.to_s < inf
        ]
        self.append(attempt)
        self.boards[attempt.word] = self._boards_by_start_s[attempt.started_s] = board

    def get_board(self, attempt: Attempt) -> Board:
        return self._boards_by_start_s[attempt.started_s]

    def invalidate(self, interval: Absence) -> None:
        """Mark the attempts that overlap `interval`. If it ends at infinity, only the next one is added."""
        self[:] = [attempt.during(interval) for attempt in self]
        self._open_intervals.append(interval)

    def extend_last(self, ended_s: float) -> None:
        """Record that a later gesture belongs to the last attempt."""
        self[-1] = replace(self[-1], ended_s=ended_s)

    def set_effects(self, effects: Mapping[Attempt, Effect | None]) -> None:
        """An attempt that has no effect yet and is not in `effects` can no longer be observed."""
        for index, attempt in enumerate(self):
            if attempt.effect is None and (effect := effects.get(attempt, Effect.UNKNOWN)):
                self[index] = attempt.having(effect)

    def list_pending(self, tiles_change: bool) -> list[Attempt]:
        """Return the attempts for which the board may still change."""
        pending = [attempt for attempt in self[-_MAX_PENDING_COUNT:] if attempt.effect is None]
        if tiles_change:
            return pending
        if len(self) > _STATIC_BOARD_ATTEMPT_COUNT:
            return []
        return [attempt for attempt in pending if attempt.ended_s > pending[-1].started_s - MAX_LATENCY_S]

    def list_consumed_words(self) -> list[Word]:
        """Return the words whose tiles the game was seen to remove."""
        return [attempt.word for attempt in self if attempt.effect in (Effect.WHOLE, Effect.SOME)]
