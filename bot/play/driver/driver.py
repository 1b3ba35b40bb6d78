"""Executes a policy's commands on the device, and returns what happened as events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from bot.device.frame import Frame
from bot.device.interfaces import Touch
from bot.errors import CaptureError, LinkError
from bot.play import commands, events
from bot.play.driver.board_reader import BoardReader, StableBoard
from bot.play.driver.connection import DeviceConnection
from bot.play.driver.event_queue import EventQueue
from bot.play.driver.gesture_worker import GestureWorker
from bot.play.driver.planner import Planner
from bot.play.driver.round_services import RoundServices
from bot.play.driver.screen_index import ScreenIndex
from bot.play.driver.screen_reader import ScreenReader
from bot.play.inference.pace import SAFE_DWELL_MS
from bot.play.options import Progress
from bot.play.storage.recorder import Recorder
from bot.vision.frame_difference import ScreenChange
from bot.vision.hud.reader import HudReader
from bot.vision.incremental import IncrementalReader
from bot.vision.reading import Layout

_CLOCK_PERIOD_S = 1.1  # A game's clock changes at least once in this time.
_LONG_DWELL_MS = 1000.0


class Driver:
    """`execute` is to be called from one thread, which is the policy's."""

    def __init__(self, connection: DeviceConnection, reader: IncrementalReader) -> None:
        self.connection, self._clock, self._frames = connection, connection.clock, connection.frames
        self.board_reader = BoardReader(connection, reader)
        self._queue = EventQueue(self._frames.wake)
        self._gestures = GestureWorker(connection, self._queue)
        self._screen_reader, self._screen_index = ScreenReader(), ScreenIndex()
        self._round: RoundServices | None = None
        self._last_played_board: StableBoard | None = None
        self._reported_timings: dict[type, tuple[object, ...]] = {}
        self._handlers: dict[type[commands.Command], Callable[[Any], events.Event | None]] = {
            commands.WaitUntil: self._wait,
            commands.PrepareTouch: self._prepare_touch,
            commands.PerformGesture: self._perform_gesture,
            commands.PressBack: self._press_back,
            commands.SwitchTouchMethod: self._switch_touch_method,
            commands.ConfirmTouchMethod: lambda _: self._touch.confirm(),
            commands.ReadBoard: self._read_board,
            commands.PeekBoard: lambda _: self.board_reader.peek_board(),
            commands.TrackBoard: lambda command: self._services.track_board(command),
            commands.SolveBoard: lambda command: self._services.solve_board(command),
            commands.LookUpWords: lambda command: self._services.look_up_words(command),
            commands.ReadText: self._read_text,
            commands.ReadSlots: lambda _: self._services.read_slots(self._get_frame()),
            commands.ReadHud: self._read_hud,
            commands.ReadResults: self._read_results,
            commands.FindWordButtons: self._find_word_buttons,
            commands.FindNamedButtons: self._find_named_buttons,
            commands.LocateButtons: self._locate_buttons,
            commands.IdentifyScreen: lambda _: self._screen_index.identify(
                self._get_frame(), self._clock.now()
            ),
            commands.MeasureReaction: self._measure_reaction,
            commands.TryNextDisplay: self._try_next_display,
            commands.QueryForeground: self._query_foreground,
            commands.CheckCrash: self._check_crash,
            commands.CheckProcess: self._check_process,
            commands.LaunchApp: self._launch_app,
            commands.Notify: lambda command: connection.notify(command.message),
            commands.ReportProgress: lambda command: self._services.report_progress(command),
        }

    def execute(self, command: commands.Command) -> list[events.Event]:
        reply = self._handlers[type(command)](command)
        self._handle_background_errors()
        replies = [reply] if reply else []
        return [
            events.TimeAdvanced(self._clock.now()),
            *self._list_new_timings(),
            *self._queue.drain(),
            *replies,
        ]

    def set_reader(self, reader: IncrementalReader) -> None:
        self.board_reader = BoardReader(self.connection, reader)

    @contextmanager
    def serve_round(
        self, planner: Planner, recorder: Recorder | None, report_progress: Callable[[Progress], None]
    ) -> Iterator[RoundServices]:
        """Accept the commands of a round on the last stable board. No gesture is in progress afterwards."""
        self._reported_timings.clear()
        self._round = services = RoundServices(
            self.connection, self._queue, self.board_reader, planner, recorder, report_progress
        )
        try:
            yield services
        finally:
            self._gestures.join()
            services.stop()
            self._last_played_board, self._round = services.board, None
            self._queue.drain()
            self._reported_timings.clear()

    def close(self) -> None:
        self._gestures.join()
        self.connection.close()

    @property
    def _services(self) -> RoundServices:
        assert self._round, "This command requires a round."
        return self._round

    @property
    def _touch(self) -> Touch:
        assert self.connection.touch, "This command requires a touch method."
        return self.connection.touch

    def _handle_background_errors(self) -> None:
        try:
            self._queue.raise_any_error()
            self._frames.raise_any_error()
        except CaptureError as error:
            self._queue.put(events.CaptureFailed(self._clock.now(), str(error)))
        except LinkError as error:
            self._gestures.join()
            self.connection.reconnect(error)
            self._queue.discard_errors(LinkError)
            if self._round:
                self._prepare_touch()
            self._queue.put(events.LinkLost(self._clock.now()))

    def _list_new_timings(self) -> Iterator[events.Event]:
        frames, touch = self._frames, self.connection.touch
        timings: dict[type, tuple[object, ...]] = {
            events.CaptureTimingChanged: (
                round(frames.interval_s, 2),
                round(frames.fresh_for_s, 2),
                frames.is_video,
            )
        }
        if touch:
            overhead_ms = touch.event_ms(_LONG_DWELL_MS) - _LONG_DWELL_MS
            timings[events.TouchTimingChanged] = (
                str(touch.method),
                round(touch.event_ms(0)),
                round(overhead_ms),
            )
        for event_type, values in timings.items():
            if values != self._reported_timings.get(event_type):
                self._reported_timings[event_type] = values
                yield event_type(self._clock.now(), *values)

    def _get_frame(self, is_reference: bool = False) -> Frame:
        board = self._round.board if self._round else self._last_played_board
        frame = board.reference if board and is_reference else self._frames.frame
        assert frame, "This command requires an earlier read."
        return frame

    def _get_layout(self, is_reference: bool) -> Layout:
        """Return where the tracked board is in the reference frame, or in the newest."""
        layout = self._services.board.reading.layout
        offset_x, offset_y = (0, 0) if is_reference else self._services.monitor.offset
        return replace(layout, centres=tuple((x + offset_x, y + offset_y) for x, y in layout.centres))

    def _wait(self, command: commands.WaitUntil) -> None:
        if not self._queue and command.deadline_s > self._clock.now():
            self._frames.wait(command.deadline_s - self._clock.now())

    def _prepare_touch(self, _: commands.PrepareTouch | None = None) -> None:
        self.connection.call(lambda: self._touch.prepare(SAFE_DWELL_MS))

    def _perform_gesture(self, command: commands.PerformGesture) -> None:
        if self._round and command.word:
            self._round.add_played_word(command.word)
        self._gestures.start(command, self._get_frame(is_reference=self._round is not None).size)

    def _press_back(self, _: commands.PressBack) -> None:
        self.connection.call(self.connection.device.press_back)

    def _switch_touch_method(self, _: commands.SwitchTouchMethod) -> events.TouchMethodSwitched:
        if not self.connection.call(self._touch.switch):
            return events.TouchMethodSwitched(self._clock.now(), None)
        self._prepare_touch()
        return events.TouchMethodSwitched(self._clock.now(), str(self._touch.method))

    def _read_board(self, command: commands.ReadBoard) -> events.BoardRead:
        """A round's events are recorded, so during a round no board of another app is reported."""
        if not self._round:
            return self.board_reader.read(command, None)
        was_in_game = command.is_changing or self.connection.is_game_in_front()
        read = self.board_reader.read(command, self._round.source.reading)
        if read.snapshot and not (was_in_game and self.connection.is_game_in_front()):
            return events.BoardRead(read.at_s, events.ReadStatus.NO_BOARD, read.captured_s)
        return read

    def _read_text(self, command: commands.ReadText) -> events.TextObserved:
        layout = self._get_layout(command.in_reference_frame) if self._round else None
        lines = self._screen_reader.read_lines(self._get_frame(command.in_reference_frame).pixels, layout)
        return events.TextObserved(self._clock.now(), lines)

    def _read_hud(self, _: commands.ReadHud) -> events.HudSampled:
        board = self.board_reader.stable_board
        assert board, "ReadHud requires a stable read."
        hud = HudReader(board.reading.layout).read(board.reference.pixels)
        return events.HudSampled(self._clock.now(), board.reference.started_s, hud)

    def _read_results(self, _: commands.ReadResults) -> events.ResultsRead:
        results = self._screen_reader.read_results(self._get_frame().pixels)
        return events.ResultsRead(self._clock.now(), results is not None, results.score if results else None)

    def _find_word_buttons(self, command: commands.FindWordButtons) -> events.ButtonsFound:
        frame, layout = (
            self._get_frame(command.in_reference_frame),
            self._get_layout(command.in_reference_frame),
        )
        buttons = self._screen_reader.find_word_buttons(frame.pixels, layout, command)
        return events.ButtonsFound(self._clock.now(), buttons, command.in_reference_frame)

    def _find_named_buttons(self, command: commands.FindNamedButtons) -> events.ButtonsFound:
        frame = self._get_frame(command.in_reference_frame)
        buttons = self._screen_reader.find_named_buttons(frame.pixels, command.names)
        return events.ButtonsFound(self._clock.now(), buttons)

    def _locate_buttons(self, command: commands.LocateButtons) -> events.ButtonsLocated:
        frame = self._get_frame()
        is_fresh = self._clock.now() < frame.started_s + self._frames.fresh_for_s
        centres = self._screen_reader.locate_buttons(frame.pixels, command.keys) if is_fresh else {}
        return events.ButtonsLocated(self._clock.now(), centres)

    def _measure_reaction(self, _: commands.MeasureReaction) -> events.ReactionMeasured:
        first = self._get_frame()
        second = self.board_reader.wait_for_frame(first.started_s + _CLOCK_PERIOD_S) or first
        since_reference = ScreenChange(self._get_frame(is_reference=True).pixels, first.pixels)
        has_reacted = since_reference.is_beyond(ScreenChange(first.pixels, second.pixels))
        return events.ReactionMeasured(self._clock.now(), has_reacted)

    def _try_next_display(self, _: commands.TryNextDisplay) -> None:
        self.connection.call(self.connection.device.screen.try_next_display)

    def _query_foreground(self, _: commands.QueryForeground) -> events.ForegroundObserved:
        """A round's events are recorded, so during a round no other app is named."""
        package = self.connection.get_foreground_package()
        may_be_game = self.connection.package in (None, package)
        is_private = self._round is not None and not may_be_game
        return events.ForegroundObserved(self._clock.now(), None if is_private else package, may_be_game)

    def _check_crash(self, _: commands.CheckCrash) -> events.CrashChecked:
        has_crashed = self.connection.check_crash()
        return events.CrashChecked(self._clock.now(), has_crashed)

    def _check_process(self, command: commands.CheckProcess) -> events.ProcessChecked:
        is_running = self.connection.call(lambda: self.connection.device.is_running(command.package))
        return events.ProcessChecked(self._clock.now(), is_running)

    def _launch_app(self, command: commands.LaunchApp) -> None:
        connection = self.connection
        if command.restart:
            connection.stop_app(command.package)
        connection.call(lambda: connection.device.launch(command.package, connection.notify))
        connection.set_game_package(command.package)
