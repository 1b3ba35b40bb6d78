"""Runs the policy that waits for a board, and explains its failures."""

from collections.abc import Sequence

from bot.errors import CaptureError, NoBoardError, WordswipeError
from bot.play.commands import Command, PerformGesture, PressBack
from bot.play.driver.driver import Driver
from bot.play.events import BoardRead, Event
from bot.play.policy.board_acquisition import BoardAcquisition, BoardRequest, WaitFailure
from bot.play.policy.navigation import NavigationMemory, NavigationSettings, Navigator
from bot.play.runner import run_policy
from bot.play.state import DeviceState


class BoardWait:
    """`touches` has the commands of all the touches made during the wait."""

    def __init__(
        self,
        driver: Driver,
        board_request: BoardRequest,
        settings: NavigationSettings | None = None,
        memory: NavigationMemory | None = None,
    ) -> None:
        self._driver = driver
        self._state = DeviceState(driver.connection.clock.now())
        self.started_s, self.deadline_s = self._state.now_s, board_request.deadline_s
        self.navigator = Navigator(
            self._state,
            settings or NavigationSettings(),
            memory or NavigationMemory(),
            board_request.previous_board,
        )
        self.acquisition = BoardAcquisition(self._state, board_request, self.navigator)
        self.touches: list[PerformGesture | PressBack] = []

    def run(self) -> BoardRead | WaitFailure:
        return run_policy(self.acquisition.wait_for_board(), self._state, self._execute)

    def build_error(self, failure: WaitFailure, wait_s: float) -> WordswipeError:
        if failure is WaitFailure.NO_CAPTURE:
            capture_failure = self._state.capture_failure
            return CaptureError(
                capture_failure.message if capture_failure else self._driver.connection.device.why_dark()
            )
        if failure is WaitFailure.NO_NAMED_BUTTON:
            return NoBoardError(
                "The game stays on a screen that has neither a board nor a button named by --press."
            )
        return NoBoardError(
            f"No playable board appeared in {wait_s:g} s. Start a round on the phone; if one is showing, "
            "see what the reader makes of it with `wordswipe calibrate`."
        )

    def _execute(self, command: Command) -> Sequence[Event]:
        if isinstance(command, PerformGesture | PressBack):
            self.touches.append(command)
        return self._driver.execute(command)
