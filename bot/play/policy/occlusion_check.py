"""Looks for tiles that an overlay was hiding when the board was read."""

from bot.play.commands import Notify, PeekBoard, ReadBoard
from bot.play.events import BoardRead, ReadStatus
from bot.play.policy.board_adoption import adopt_board, crop_to_active_area
from bot.play.policy.context import RoundContext
from bot.play.policy.primitives import request_reply
from bot.play.runner import Policy
from bot.play.snapshot import is_extended_board

_RECHECK_INTERVAL_S = 2.5
_MAX_RECHECK_TIME_FRACTION = 0.08  # No word is entered during a check, and a large board is slow to read.
_MAX_RECHECK_COUNT = 4
_MAX_OCCLUDED_RECHECK_COUNT = 12
_MAX_RECHECK_READ_COUNT = 4


class OcclusionChecker:
    """Reads the screen again from time to time, while an overlay may be hiding tiles."""

    def __init__(self, context: RoundContext) -> None:
        self._context = context
        self._check_count = 0
        self._checked_s = context.state.now_s
        self._check_duration_s = 0.0

    @property
    def expects_more_tiles(self) -> bool:
        snapshot = self._context.state.tracking.snapshot
        is_complete = self._context.estimator.plan.is_listed and self._check_count >= _MAX_RECHECK_COUNT
        return snapshot.may_continue and not is_complete and self._check_count < _MAX_OCCLUDED_RECHECK_COUNT

    @property
    def is_due(self) -> bool:
        state = self._context.state
        is_suspect = state.tracking.snapshot.may_be_partial and self._check_count < _MAX_RECHECK_COUNT
        interval_s = _RECHECK_INTERVAL_S
        if self._context.scheduler.has_new_words:
            interval_s = max(interval_s, self._check_duration_s / _MAX_RECHECK_TIME_FRACTION)
        return (is_suspect or self.expects_more_tiles) and state.now_s > self._checked_s + interval_s

    def find_more_tiles(self) -> Policy[bool]:
        """Return whether more tiles have come into view, in which case the larger board is adopted."""
        context, state = self._context, self._context.state
        self._check_count += 1
        self._checked_s = state.now_s
        read = yield from request_reply(PeekBoard(), BoardRead)
        self._check_duration_s = state.now_s - self._checked_s
        for _ in range(_MAX_RECHECK_READ_COUNT):
            snapshot = read.snapshot and crop_to_active_area(context, read.snapshot)
            if not (snapshot and is_extended_board(state.tracking.snapshot, snapshot)):
                break
            if read.status is ReadStatus.STABLE:
                yield Notify("More of the board has come into view.")
                yield from adopt_board(context, snapshot, is_initial=True)
                context.update_estimate()
                return True
            read = yield from request_reply(ReadBoard(state.now_s), BoardRead)
        return False
