"""Executes the commands that concern the tracked board, which exists only during a round."""

from collections.abc import Callable
from dataclasses import replace

from bot.board.word import Word
from bot.device.frame import Frame
from bot.play.commands import LookUpWords, ReportProgress, SolveBoard, TrackBoard
from bot.play.driver.board_reader import BoardReader, apply_snapshot
from bot.play.driver.connection import DeviceConnection
from bot.play.driver.event_queue import EventQueue
from bot.play.driver.frame_monitor import FrameMonitor
from bot.play.driver.planner import Planner
from bot.play.driver.slot_monitor import SlotMonitor
from bot.play.driver.word_monitor import BoardFrame, WordMonitor
from bot.play.events import BoardSolved, TrackingStarted, WordsLookedUp
from bot.play.options import Progress
from bot.play.storage.recorder import Recorder
from bot.vision.screen_text import Rect


class RoundServices:
    """`source` is the tracked board as it was read, and `board` the same with the policy's corrections."""

    def __init__(
        self,
        connection: DeviceConnection,
        events: EventQueue,
        board_reader: BoardReader,
        planner: Planner,
        recorder: Recorder | None,
        report_progress: Callable[[Progress], None],
    ) -> None:
        assert board_reader.stable_board, "A round begins with a stable read."
        self._clock, self._events, self._board_reader = connection.clock, events, board_reader
        self._planner, self._recorder, self._report_progress = planner, recorder, report_progress
        self.source = self.board = self.initial_board = board_reader.stable_board
        self.monitor = FrameMonitor(
            connection.frames, self._clock, events, recorder.add_frame if recorder else None
        )
        self._slot_monitor: SlotMonitor | None = None
        reference = self.board.reference, self.board.reading.layout.box
        self.word_monitor = WordMonitor(self._clock, events, reference, self._get_newest_board_frame)

    def add_played_word(self, word: Word) -> None:
        self.word_monitor.add_played_word(word.text)
        if self._slot_monitor:
            self._slot_monitor.add_played_word(word)

    def read_slots(self, frame: Frame) -> None:
        assert self._slot_monitor, "ReadSlots requires a plan with open slots."
        self._slot_monitor.read(frame)

    def stop(self) -> None:
        self.monitor.stop()
        self.word_monitor.stop()

    def track_board(self, command: TrackBoard) -> None:
        self.monitor.pause()
        stable_board = self._board_reader.stable_board
        if stable_board and set(stable_board.reading.layout.centres).issuperset(
            command.snapshot.layout.centres
        ):
            self.source = stable_board
        self.board = replace(self.source, reading=apply_snapshot(self.source.reading, command.snapshot))
        if command.is_initial:
            self.initial_board = self.board
        reference = self.board.reference
        self._events.put(TrackingStarted(reference.ended_s, reference.started_s, command.snapshot))
        self.monitor.track(reference, self.board.reading)

    def solve_board(self, _: SolveBoard) -> BoardSolved:
        frame, reading = self.board.frame, self.board.reading
        plan, moves = self._planner.solve(frame.pixels, reading)
        self.word_monitor.set_sought_words(word.text for word in plan.words if plan.is_listed)
        if plan.open_slots:
            self._slot_monitor = SlotMonitor(
                self._events, frame, reading, plan.open_slots, self._planner.language
            )
        # A replay reads the frame again, and cannot make the corrections that came from touching the board.
        if self._recorder and reading is self.source.reading:
            points = [self._planner.get_points(move, frame.pixels, reading) for move in moves]
            self._recorder.add_plan(frame, reading, plan.target_texts, list(zip(moves, points, strict=True)))
        return BoardSolved(self._clock.now(), plan)

    def look_up_words(self, command: LookUpWords) -> WordsLookedUp:
        found = frozenset(text for text in command.texts if text in self._planner.word_list)
        return WordsLookedUp(self._clock.now(), found)

    def report_progress(self, command: ReportProgress) -> None:
        self._report_progress(
            Progress(
                self.board.reading,
                command.word,
                gestures_made=command.attempt_count,
                gestures_left=command.queued_count,
                score=command.score,
                seconds_left=command.remaining_s,
                dwell_ms=command.dwell_ms,
                recent=command.recent_outcomes,
            )
        )

    def _get_newest_board_frame(self) -> BoardFrame:
        board_box = Rect(*self.board.reading.layout.box).moved(*self.monitor.offset)
        return self.monitor.last_board_frame or self.board.reference, board_box
