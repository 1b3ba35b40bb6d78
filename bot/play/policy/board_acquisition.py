"""Waits for the board of the next round."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.play.commands import (
    CheckCrash,
    IdentifyScreen,
    Notify,
    QueryForeground,
    ReadBoard,
    ReadHud,
    TryNextDisplay,
)
from bot.play.events import (
    BoardRead,
    CrashChecked,
    ForegroundObserved,
    HudSampled,
    ReadStatus,
    ScreenIdentified,
)
from bot.play.policy.navigation import Navigator
from bot.play.policy.primitives import has_passed, request_reply
from bot.play.runner import Policy
from bot.play.snapshot import BoardSnapshot, is_different_board, is_same_board, is_scaled_down
from bot.play.state import DeviceState

logger = logging.getLogger(__name__)

_MAX_REREAD_COUNT = 2  # An uncertain letter may be the end of an animation.
_NEXT_DISPLAY_INTERVAL_S = 1.0
_CAPTURE_TIMEOUT_S = 6.0
_SETTLING_TIMEOUT_S = 5.0  # No button is pressed while a new board may be settling.
_ILLUSTRATION_DELAY_S = 3.0
_MIN_RETEST_INTERVAL_S = 3.0
_MAX_RETEST_COUNT = 3
_NO_BUTTON_TIMEOUT_S = 30.0


class WaitFailure(Enum):
    TIMEOUT = auto()
    NO_CAPTURE = auto()  # The screen is black, or cannot be captured.
    NO_NAMED_BUTTON = auto()  # A still screen of the game shows neither a board nor a named button.


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardRequest:
    """`previous_board` is the last round's. A board also counts in an app that `is_other_known_game`."""

    deadline_s: float
    previous_board: BoardSnapshot | None = None
    is_other_known_game: Callable[[str], bool] = lambda _: False
    can_touch: bool = True


@dataclass(slots=True)
class _InertBoard:
    """A board that did not react. It is tested again if the screen changes, as when a dimmer is removed."""

    snapshot: BoardSnapshot
    test_count: int
    screen: ScreenIdentified | None = None  # The first after the test.


@dataclass(slots=True)
class _BoardCandidate:
    snapshot: BoardSnapshot
    since_s: float
    reread_count: int = 0


class BoardAcquisition:
    """One wait between rounds. `wait_for_board` may be run again if its board turns out not to be a round.

    `package` is the app that was last seen in front. `last_active_s` is when the previous round's screen
    last changed, or None if it never did.
    """

    def __init__(self, state: DeviceState, board_request: BoardRequest, navigator: Navigator) -> None:
        self._state, self._request, self._navigator = state, board_request, navigator
        self.package: str | None = None
        self.last_active_s: float | None = None
        self.has_crashed = False
        self._started_s = self._display_changed_s = self._screen_changed_s = state.now_s
        self._was_absent = False
        self._has_seen_screen = False
        self._unusable_since_s: float | None = None
        self._candidate: _BoardCandidate | None = None
        self._inert: _InertBoard | None = None
        self._sent_notices: set[str] = set()

    def wait_for_board(self) -> Policy[BoardRead | WaitFailure]:
        state = self._state
        after_s = self._started_s if self._request.previous_board else 0
        yield from self._navigator.record_initial_app()
        yield from self._keep_game_running()
        while not has_passed(state, self._request.deadline_s):
            read = yield from request_reply(ReadBoard(max(after_s, self._navigator.acted_s)), BoardRead)
            if read.status is not ReadStatus.NO_FRAME:
                after_s = read.captured_s
            if read.status in (ReadStatus.BLACK, ReadStatus.NO_FRAME):
                if (yield from self._handle_unusable_frame(read)):
                    return WaitFailure.NO_CAPTURE
                continue
            self._unusable_since_s = None
            screen = yield from request_reply(IdentifyScreen(), ScreenIdentified)
            self._navigator.record_press_effect(screen)
            snapshot = yield from self._observe_board(read, screen)
            if (yield from self._navigator.restore_scroll(screen, read)):
                continue
            if snapshot and (yield from self._is_next_round(read, snapshot, screen)):
                return read
            yield from self._keep_game_running()
            if not self._is_board_settling(read, screen):
                yield from self._navigator.take_next_action(screen, read)
            if not snapshot and self._has_no_button_timed_out():
                return WaitFailure.NO_NAMED_BUTTON
        return WaitFailure.TIMEOUT

    def reject_inert_board(self, snapshot: BoardSnapshot) -> None:
        old = self._inert
        test_count = old.test_count + 1 if old and is_same_board(old.snapshot, snapshot) else 1
        self._inert = _InertBoard(snapshot, test_count)

    def _observe_board(self, read: BoardRead, screen: ScreenIdentified) -> Policy[BoardSnapshot | None]:
        """Return the board on the screen, stable or not, unless it is in another app."""
        snapshot = read.snapshot
        has_changed = screen.has_changed and self._has_seen_screen
        self._has_seen_screen = True
        if has_changed:
            self._screen_changed_s = screen.captured_s
        if read.status is ReadStatus.OCCLUDED:
            yield from self._notify_once("Waiting for a board: the one showing is partly hidden or unclear.")
        elif read.status is ReadStatus.NO_BOARD:
            yield from self._notify_once("Waiting for a board.")
        elif snapshot and not (yield from self._is_in_game()):
            yield from self._notify_once("Waiting for a board: this one is not in the game's app.")
            snapshot = None
        elif read.is_illustration:
            yield from self._notify_once("Waiting for a board: the screen says that this one is not in play.")

        if not snapshot or read.is_illustration:
            self._was_absent |= read.status is not ReadStatus.MOVING or read.is_illustration
        elif has_changed:
            self.last_active_s = screen.captured_s
        if not snapshot:
            self._candidate = None
        elif not (self._candidate and is_same_board(self._candidate.snapshot, snapshot)):
            self._candidate = _BoardCandidate(snapshot, read.captured_s)
        return snapshot

    def _is_in_game(self) -> Policy[bool]:
        foreground = yield from request_reply(QueryForeground(), ForegroundObserved)
        self.package = foreground.package
        return foreground.may_be_game or bool(
            self.package and self._request.is_other_known_game(self.package)
        )

    def _is_next_round(
        self, read: BoardRead, snapshot: BoardSnapshot, screen: ScreenIdentified
    ) -> Policy[bool]:
        candidate, previous_board = self._candidate, self._request.previous_board
        if read.captured_s < self._state.foreground_changed_s:
            return False
        if read.status is not ReadStatus.STABLE or not candidate or self._is_known_inert(snapshot, screen):
            return False
        if read.is_illustration:
            is_results_copy = previous_board is not None and is_scaled_down(previous_board, snapshot)
            has_persisted = read.captured_s > candidate.since_s + _ILLUSTRATION_DELAY_S
            if is_results_copy or not (has_persisted and self._request.can_touch):
                return False
        if (
            previous_board
            and not is_different_board(previous_board, snapshot)
            and not (yield from self._has_restarted(read))
        ):
            return False
        if snapshot.uncertain_faces and candidate.reread_count < _MAX_REREAD_COUNT:
            candidate.reread_count += 1
            return False
        return True

    def _has_restarted(self, read: BoardRead) -> Policy[bool]:
        """The same tiles make a new round if they have been away, and the score has been reset."""
        if read.is_illustration or not self._was_absent or self._navigator.awaits_first_press:
            return False
        sample = yield from request_reply(ReadHud(), HudSampled)
        return not any(number and number.value for number in (sample.hud.score, sample.hud.words))

    def _is_known_inert(self, snapshot: BoardSnapshot, screen: ScreenIdentified) -> bool:
        inert = self._inert
        if not (inert and is_same_board(inert.snapshot, snapshot)):
            return False
        inert.screen = inert.screen or screen
        is_too_soon = screen.captured_s < inert.screen.captured_s + _MIN_RETEST_INTERVAL_S
        return (
            screen.screen_id == inert.screen.screen_id or is_too_soon or inert.test_count > _MAX_RETEST_COUNT
        )

    def _is_board_settling(self, read: BoardRead, screen: ScreenIdentified) -> bool:
        candidate, previous_board = self._candidate, self._request.previous_board
        if not candidate or read.is_illustration or self._is_known_inert(candidate.snapshot, screen):
            return False
        is_new = not previous_board or is_different_board(previous_board, candidate.snapshot)
        return is_new and self._state.now_s < candidate.since_s + _SETTLING_TIMEOUT_S

    def _has_no_button_timed_out(self) -> bool:
        still_since_s = max(self._screen_changed_s, self._navigator.acted_s)
        return self._navigator.finds_no_button and self._state.now_s > still_since_s + _NO_BUTTON_TIMEOUT_S

    def _keep_game_running(self) -> Policy[None]:
        crash = yield from request_reply(CheckCrash(), CrashChecked)
        self.has_crashed |= crash.has_crashed
        yield from self._navigator.launch_if_needed()

    def _handle_unusable_frame(self, read: BoardRead) -> Policy[bool]:
        """Return whether to give up. After a first round, the cause is assumed to be temporary."""
        state, failure = self._state, self._state.capture_failure
        has_failed = failure is not None and failure.at_s >= read.captured_s
        if read.status is ReadStatus.NO_FRAME and not has_failed:
            return False
        yield from self._notify_once("Waiting for a board: the screen is black or can't be captured.")
        self._was_absent = True
        if self._unusable_since_s is None:
            self._unusable_since_s = state.now_s
        elif (
            read.status is ReadStatus.BLACK
            and state.now_s > self._display_changed_s + _NEXT_DISPLAY_INTERVAL_S
        ):
            self._display_changed_s = state.now_s
            yield TryNextDisplay()
        return not self._request.previous_board and state.now_s > self._unusable_since_s + _CAPTURE_TIMEOUT_S

    def _notify_once(self, message: str) -> Policy[None]:
        """Between rounds, a screen without a board is expected, so it is only logged."""
        if message not in self._sent_notices:
            self._sent_notices.add(message)
            if self._request.previous_board:
                logger.debug(message)
            else:
                yield Notify(message)
