"""Scrolls to a named button that a growing page has pushed off the screen, and back again."""

from math import dist, inf

from bot.play.commands import FindNamedButtons, PerformGesture, PrepareTouch
from bot.play.events import BoardRead, ButtonsFound
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.policy.primitives import is_game_in_front, perform_gesture, request_reply
from bot.play.runner import Policy
from bot.play.snapshot import BoardSnapshot
from bot.play.state import DeviceState

_START_HEIGHT_FRACTION = 0.88
_BOARD_CLEARANCE_FRACTION = 0.03
_STEP_DP = 100  # Chrome reloads a page that is dragged down from its top by about 128 dp.
_TYPICAL_WIDTH_DP = 420
_MOVE_COUNT = 6
_MAX_STEP_COUNT = 12
_RESTORED_TOLERANCE_PX = 10


class PageScroller:
    """`previous_board` is the previous round's board, and `density` the screen's pixels per dp, if known."""

    def __init__(self, state: DeviceState, previous_board: BoardSnapshot, density: float | None) -> None:
        self._state, self._previous_board, self._density = state, previous_board, density
        self.scrolled_s = -inf
        self._step_count = 0
        self._had_button: bool | None = None

    @property
    def is_scrolled(self) -> bool:
        return self._step_count > 0

    def scroll_to_button(self, names: tuple[str, ...], read: BoardRead) -> Policy[None]:
        """Scroll one step, if one of `names` was visible in the previous round, and no tile is in the way."""
        if not self.is_scrolled:
            max_bottom = (_START_HEIGHT_FRACTION - _BOARD_CLEARANCE_FRACTION) * read.screen_size[1]
            if not read.snapshot or read.snapshot.layout.box[3] > max_bottom:
                return
        if self._had_button is None:
            found = yield from request_reply(FindNamedButtons(names, in_reference_frame=True), ButtonsFound)
            self._had_button = bool(found.buttons)
        if self._had_button and self._step_count < _MAX_STEP_COUNT:
            yield from self._drag_page(read, is_back=False)
            self._step_count += 1

    def scroll_back(self, read: BoardRead) -> Policy[bool]:
        """Undo one step, and return True, unless the page is back already: it might then reload."""
        old_corner = self._previous_board.layout.box[2:]
        if read.snapshot and dist(read.snapshot.layout.box[2:], old_corner) < _RESTORED_TOLERANCE_PX:
            self._step_count = 0
            return False
        yield from self._drag_page(read, is_back=True)
        self._step_count -= 1
        return True

    def _drag_page(self, read: BoardRead, is_back: bool) -> Policy[None]:
        """The finger rests before it lifts, so that the page does not fling."""
        width, height = read.screen_size
        lower_y = round(_START_HEIGHT_FRACTION * height)
        upper_y = lower_y - int(_STEP_DP * (self._density or min(width, height) / _TYPICAL_WIDTH_DP))
        start_y, end_y = (upper_y, lower_y) if is_back else (lower_y, upper_y)
        moving_ys = [start_y + round((end_y - start_y) * index / _MOVE_COUNT) for index in range(_MOVE_COUNT)]
        points = tuple((width // 2, y) for y in [*moving_ys, *[end_y] * _MOVE_COUNT])
        yield PrepareTouch()
        if (yield from is_game_in_front()):
            yield from perform_gesture(self._state, PerformGesture(points, SAFE_DWELL_MS))
        self.scrolled_s = self._state.now_s
