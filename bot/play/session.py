"""Plays consecutive rounds on a device: waits for each board, plays it, and reports the result."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count, islice
from math import inf

from bot.device.interfaces import Device
from bot.errors import NoBoardError, NoReactionError, WordswipeError
from bot.pixels import Pixels
from bot.play.board_wait import BoardWait
from bot.play.commands import LaunchApp
from bot.play.driver.connection import DeviceConnection
from bot.play.driver.driver import Driver
from bot.play.events import BoardRead
from bot.play.game_resolver import GameResolver, ResolvedGame
from bot.play.live_round import LiveRound
from bot.play.options import Listener, PlayOptions
from bot.play.policy.board_acquisition import BoardRequest, WaitFailure
from bot.play.policy.navigation import NavigationMemory, NavigationSettings
from bot.play.result import Ending, MissedRound, RoundResult
from bot.play.snapshot import BoardSnapshot
from bot.play.storage.game_memory import GameMemory
from bot.play.storage.learned_state import LearnedStateStore
from bot.text import excerpt
from bot.vision.buttons import list_labels
from bot.vision.screen_text import load_models

_FINAL_CRASH_WATCH_S = 2.0
_MAX_CONSECUTIVE_RESTART_COUNT = 3
_MAX_LISTED_TEXT_COUNT = 12
# A run may end while the next round is on its way, but not after the game has been idle for this long,
# and for this many times longer than before any earlier round.
_MAX_IDLE_S = 15.0
_IDLE_MARGIN = 1.5


class Session:
    """Without a `store`, nothing is saved or recalled. `for_game` returns a recognised game's own options."""

    def __init__(
        self,
        options: PlayOptions,
        listener: Listener,
        store: LearnedStateStore | None,
        for_game: Callable[[str], PlayOptions] | None = None,
    ) -> None:
        self._options, self._listener = options, listener
        self._memory = GameMemory(None if options.is_judged else store, listener.notify)
        self._resolver = GameResolver(options, for_game, self._memory, listener.notify)
        self._navigation_memory = NavigationMemory()
        self._previous_board: BoardSnapshot | None = None
        self._deadline_s = inf
        self._last_active_s = self._max_idle_s = 0.0
        self._restart_count = 0

    def play(self, device: Device) -> None:
        """Each round's result goes to the listener, even if the round is interrupted or fails."""
        options, resolver = self._options, self._resolver
        self._deadline_s = device.clock.now() + (options.total_s or inf)
        touch_method = None if options.dry_run else options.touch
        connection = DeviceConnection(device, touch_method, self._listener.notify, self._memory.is_persistent)
        self._memory.default_dwell_ms = connection.hints.dwell_ms if connection.hints else None
        with closing(Driver(connection, resolver.create_reader())) as driver:
            load_models()  # While the first capture is under way.
            running_packages = filter(
                device.is_running, resolver.profile.packages if resolver.profile else ()
            )
            connection.package = options.launch or next(running_packages, None)
            self._select_profile(driver, connection.package or connection.get_foreground_package())
            for number in islice(count(1), options.rounds):
                has_time = device.clock.now() < self._deadline_s
                if not (has_time and self._play_next_round(driver, is_last=number == options.rounds)):
                    self._fail_if_idle(driver)
                    break
                resolver.release_memory()

    def _play_next_round(self, driver: Driver, is_last: bool) -> bool:
        """Play the next board that reacts, or report a missed round. Return False if the run's time is up."""
        wait, no_reaction = self._create_wait(driver), None
        while isinstance(read := self._wait_for_board(driver, wait), BoardRead):
            connection, board = driver.connection, driver.board_reader.stable_board
            assert board
            assert read.snapshot
            old_package = connection.package
            connection.set_game_package(wait.acquisition.package)
            game = self._resolver.resolve(
                connection.device.serial, connection.package, board.frame.pixels, board.reading
            )
            # Only a whole round can be judged.
            deadline_s = None if game.options.is_judged or self._deadline_s == inf else self._deadline_s
            live_round = LiveRound(driver, game, read, board, deadline_s, self._listener)
            self._listener.round_began(board.reading, game.rules)
            no_reaction = self._play_round(driver, game, live_round, wait, is_last)
            if not no_reaction:
                return True
            self._listener.round_abandoned()
            self._listener.notify("This board does not react to touches. Waiting for one that does.")
            live_round.discard_recording()
            wait.touches += live_round.list_touches()
            wait.acquisition.reject_inert_board(read.snapshot)
            connection.set_game_package(old_package)
            connection.reset_touch()
        is_run_over = read is WaitFailure.TIMEOUT and wait.deadline_s >= self._deadline_s
        if is_run_over and not no_reaction:
            return False
        error = no_reaction or wait.build_error(read, self._options.wait_s)
        error = self._report_missed_round(driver, error, wait.started_s)
        if is_run_over or read is WaitFailure.NO_CAPTURE or not self._restart_app(driver, error):
            raise error
        return True

    def _create_wait(self, driver: Driver) -> BoardWait:
        options, connection, profile = self._options, driver.connection, self._resolver.profile
        button_names, launch_package = self._get_button_names(), None if options.dry_run else options.launch
        if self._previous_board:
            hint = "" if button_names or launch_package else " Start it on the phone."
            self._listener.notify(f"Waiting for the next board.{hint}")
        profile_packages = profile.packages if profile else ()
        settings = NavigationSettings(
            button_names=button_names,
            game_packages=(connection.package,) if connection.package else profile_packages,
            launch_package=launch_package,
            density=connection.call(connection.device.density)
            if self._previous_board and button_names
            else None,
        )
        board_request = BoardRequest(
            deadline_s=min(connection.clock.now() + options.wait_s, self._deadline_s),
            previous_board=self._previous_board,
            is_other_known_game=self._resolver.is_other_known_game,
            can_touch=not options.dry_run,
        )
        return BoardWait(driver, board_request, settings, self._navigation_memory)

    def _get_button_names(self) -> tuple[str, ...]:
        profile = self._resolver.profile
        options = self._resolver.get_options(profile)
        if self._options.dry_run:
            return ()
        is_unattended = options.rounds != 1 or options.launch
        return options.press or (profile.press if profile and is_unattended else ())

    def _wait_for_board(self, driver: Driver, wait: BoardWait) -> BoardRead | WaitFailure:
        """A board in the app of a known game is read again with that game's profile."""
        read = wait.run()
        while isinstance(read, BoardRead) and self._select_profile(driver, wait.acquisition.package):
            read = wait.run()
        if wait.acquisition.has_crashed or (
            isinstance(read, WaitFailure) and driver.connection.check_crash(force=True)
        ):
            wait.acquisition.has_crashed = False
            self._listener.crashed_between_rounds()
        self._last_active_s = max(self._last_active_s, wait.acquisition.last_active_s or 0)
        return read

    def _select_profile(self, driver: Driver, package: str | None) -> bool:
        if has_changed := self._resolver.select_profile(package):
            driver.set_reader(self._resolver.create_reader())
        return has_changed

    def _play_round(
        self, driver: Driver, game: ResolvedGame, live_round: LiveRound, wait: BoardWait, is_last: bool
    ) -> NoReactionError | None:
        """Return the error if the board did not react, and nothing shows that a round is running."""
        if self._options.dry_run:
            self._report_round(live_round, live_round.build_dry_run_result(), wait)
            return None
        connection = driver.connection
        idle_s = connection.clock.now() - self._last_active_s if self._previous_board else 0
        try:
            ending = live_round.play()
            last_frame = connection.capture_app(connection.package) if self._options.is_judged else None
            if ending is not Ending.CRASHED and self._detect_late_crash(connection, is_last):
                ending = Ending.CRASHED
        except BaseException as error:
            if isinstance(error, NoReactionError) and not live_round.context.shows_running_game:
                return error
            driver.close()  # Lifting the finger comes before the report.
            ending = Ending.INTERRUPTED if isinstance(error, KeyboardInterrupt) else Ending.FAILED
            self._report_round(live_round, self._build_result(game, live_round, ending), wait)
            raise
        result = self._build_result(game, live_round, ending)
        self._last_active_s, self._max_idle_s = live_round.last_active_s, max(self._max_idle_s, idle_s)
        self._report_round(
            live_round, replace(result, last_pixels=last_frame.pixels) if last_frame else result, wait
        )
        return None

    def _build_result(self, game: ResolvedGame, live_round: LiveRound, ending: Ending) -> RoundResult:
        result, learned = live_round.build_result(ending)
        self._memory.save(game.identity, game.rules, learned)
        return result

    def _report_round(self, live_round: LiveRound, result: RoundResult, wait: BoardWait) -> None:
        """The recording is saved first, because the listener's outputs may fail."""
        self._previous_board, self._restart_count = live_round.context.state.tracking.snapshot, 0
        wait.navigator.confirm_presses()
        try:
            live_round.save_recording(result, self._resolver.profile, wait.touches)
        finally:
            self._listener.round_ended(result)

    def _detect_late_crash(self, connection: DeviceConnection, is_last: bool) -> bool:
        """No later wait would detect a crash after the last round of an unattended run, so wait for one."""
        options, clock = self._options, connection.clock
        is_unattended = options.is_judged or options.launch or self._get_button_names()
        if is_unattended and (is_last or clock.now() >= self._deadline_s):
            clock.sleep(_FINAL_CRASH_WATCH_S)
        return connection.check_crash(force=True)

    def _report_missed_round(self, driver: Driver, error: WordswipeError, started_s: float) -> WordswipeError:
        """Return `error`, extended by the screen's texts if a named button may be what is missing."""
        connection = driver.connection
        frame = connection.capture_app(connection.package or self._navigation_memory.first_package)
        if frame and isinstance(error, NoBoardError) and self._get_button_names():
            error = NoBoardError(f"{error} The screen says: {_list_screen_texts(frame.pixels)}.")
        waited_s = connection.clock.now() - started_s
        self._listener.round_missed(MissedRound(str(error), waited_s, frame.pixels if frame else None))
        return error

    def _restart_app(self, driver: Driver, error: WordswipeError) -> bool:
        """Return False if there is no app to restart, or if restarting has repeatedly led to no round."""
        package = self._options.launch
        if not package or self._options.dry_run or self._restart_count >= _MAX_CONSECUTIVE_RESTART_COUNT:
            return False
        self._listener.notify(f"{error} Restarting {package}.")
        driver.execute(LaunchApp(package, restart=True))
        self._previous_board, self._restart_count = None, self._restart_count + 1
        return True

    def _fail_if_idle(self, driver: Driver) -> None:
        """To be called when the run's time is up."""
        idle_s = driver.connection.clock.now() - self._last_active_s if self._previous_board else 0
        if idle_s > max(_MAX_IDLE_S, _IDLE_MARGIN * self._max_idle_s):
            error = NoBoardError(
                f"The game stood idle for the run's last {idle_s:.0f} s, and no round started. "
                "It has hung, or waits for a button that --press does not name."
            )
            raise self._report_missed_round(driver, error, self._last_active_s)


def _list_screen_texts(image: Pixels) -> str:
    """Likely buttons go first. Single characters are mostly tiles or icons, and are omitted."""
    labels = sorted(list_labels(image, None), key=lambda label: not label[1])
    texts = [excerpt(label.text) for label, _ in labels if len(label.text) > 1]
    return ", ".join(texts[:_MAX_LISTED_TEXT_COUNT]) or "nothing"
