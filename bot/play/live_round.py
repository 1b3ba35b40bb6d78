"""Runs the policy of one round on the driver, and builds its result and its recording."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.games.installed_lists import installed_list
from bot.games.profile import Profile
from bot.play.commands import PerformGesture, PressBack, SolveBoard
from bot.play.config import RoundConfig
from bot.play.driver.board_reader import StableBoard
from bot.play.driver.driver import Driver
from bot.play.driver.planner import Planner
from bot.play.driver.round_services import RoundServices
from bot.play.events import BoardRead
from bot.play.game_resolver import ResolvedGame
from bot.play.inference.learned_parameters import LearnedParameters
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.options import Listener
from bot.play.policy.context import RoundContext
from bot.play.policy.round import play_round
from bot.play.policy.summary import summarize_round
from bot.play.result import Ending, RoundResult
from bot.play.runner import run_policy
from bot.play.storage.event_log import EventLog, Step, record_steps
from bot.play.storage.recorder import Recorder
from bot.play.storage.replay import record_rules


class LiveRound:
    """Call `play` and `build_result`, or `build_dry_run_result`. Then save or discard the recording."""

    def __init__(
        self,
        driver: Driver,
        game: ResolvedGame,
        read: BoardRead,
        board: StableBoard,
        deadline_s: float | None,
        listener: Listener,
    ) -> None:
        assert read.snapshot, "A round begins with a stable read."
        options, self._clock = game.options, driver.connection.clock
        self._driver, self._game, self._board, self._listener = driver, game, board, listener
        overrides = {name: value for name, value in structs.asdict(options.controls).items() if value}
        self._config = RoundConfig(
            snapshot=read.snapshot,
            rules=game.rules,
            started_s=self._clock.now(),
            deadline_s=deadline_s,
            seconds=options.seconds,
            dwell_ms=options.dwell_ms,
            controls=structs.replace(game.rules.profile.controls, **overrides),
            handicap=options.handicap,
            priors=game.priors,
            is_unknown_game=game.is_unknown,
            is_illustration=read.is_illustration,
            is_judged=options.is_judged,
            open_loop=options.open_loop,
        )
        self.context = RoundContext(self._config)
        self._planner = Planner(
            game.rules, game.word_list, options.mission, options.handicap.common, listener.notify
        )
        self._recorder = Recorder(options.record, self._clock) if options.record else None
        self._steps: list[Step] = []
        self._services: RoundServices | None = None
        self._ended_s = self._config.started_s

    @property
    def last_active_s(self) -> float:
        """When the screen last changed while it showed the board."""
        frame = self._services and self._services.monitor.last_active_frame
        return frame.started_s if frame else self._ended_s

    def play(self) -> Ending:
        execute = record_steps(self._driver.execute, self._steps) if self._recorder else self._driver.execute
        try:
            with self._driver.serve_round(
                self._planner, self._recorder, self._listener.progressed
            ) as self._services:
                return run_policy(play_round(self.context), self.context.state, execute)
        finally:
            self._ended_s = self._clock.now()

    def build_dry_run_result(self) -> RoundResult:
        """Return the result of a dry run."""
        with self._driver.serve_round(self._planner, self._recorder, self._listener.progressed) as services:
            plan = services.solve_board(SolveBoard()).plan
        return RoundResult(
            game=self._game.rules.profile.name,
            language=self._game.rules.language,
            pixels=self._board.frame.pixels,
            reading=self._board.reading,
            words=plan.words,
            ending=Ending.DRY_RUN,
            dwell_ms=self._config.dwell_ms or SAFE_DWELL_MS,
        )

    def build_result(self, ending: Ending) -> tuple[RoundResult, LearnedParameters]:
        context, started_s, summary = self.context, self._config.started_s, summarize_round(self.context)
        initial = self._services.initial_board if self._services else self._board
        last_frame = self._services and self._services.monitor.last_board_frame
        gestures = [
            replace(gesture, started_s=gesture.started_s - started_s, ended_s=gesture.ended_s - started_s)
            for gesture in context.state.gestures
        ]
        result = RoundResult(
            game=self._game.rules.profile.name,
            language=self._game.rules.language,
            pixels=initial.frame.pixels,
            reading=initial.reading,
            words=summary.words,
            gestures=tuple(gestures),
            outcomes=summary.outcomes,
            scores=summary.scores,
            seconds=self._ended_s - started_s,
            ending=ending,
            touch=context.state.touch.method,
            dwell_ms=context.pace.timing.dwell_ms,
            awarded=summary.awarded,
            entry=context.input_mode.entry,
            learned=summary.learned.description,
            spared=summary.spared,
            mispayments=summary.mispayments,
            moves=summary.moves,
            time_usage=summary.time_usage,
            capture_s=summary.capture_s,
            missing_texts=summary.missing_texts,
            last_pixels=(last_frame or initial.frame).pixels,
        )
        return result, summary.learned

    def list_touches(self) -> list[PerformGesture]:
        return [step.command for step in self._steps if isinstance(step.command, PerformGesture)]

    def save_recording(
        self,
        result: RoundResult,
        named_profile: Profile | None,
        preceding_touches: Sequence[PerformGesture | PressBack],
    ) -> None:
        recorder, options = self._recorder, self._game.options
        if not recorder:
            return
        has_own_list = options.words is not None or installed_list(result.language, result.game)
        words = recorder.list_planned_words() if has_own_list else None
        log = EventLog(
            config=self._config,
            preceding_touches=preceding_touches,
            steps=self._steps,
            outcomes=dict(result.outcomes),
        )
        rules = record_rules(self._game.rules, named_profile, words, options.mission)
        recorder.finish(result, rules, self._config.started_s, log if self._steps else None)
        self._listener.notify(f"Recorded in {recorder.directory}.")

    def discard_recording(self) -> None:
        if self._recorder:
            self._recorder.discard()
