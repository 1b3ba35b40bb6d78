"""Plays the policy against a mock game without pixels: touches go in, and the game's scene becomes events."""

import heapq
from dataclasses import dataclass, field, replace
from itertools import count, groupby

from bot.board.grid import Board
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.rules import Choices, choose_rules
from bot.mock.app import Action, Touch
from bot.mock.apps.presses import Target
from bot.mock.apps.timeline import Screen
from bot.mock.games import invented_game
from bot.mock.touchscreen import Frames, Touchscreen
from bot.play import commands, events
from bot.play.config import RoundConfig
from bot.play.driver.board_reader import to_snapshot
from bot.play.driver.planner import Planner
from bot.play.events import ReadStatus
from bot.play.input_modes import CLEAR, SUBMIT
from bot.play.policy.context import RoundContext
from bot.play.policy.round import play_round
from bot.play.policy.summary import RoundSummary, summarize_round
from bot.play.result import Gesture, Outcome, RoundResult
from bot.play.runner import run_policy
from bot.play.storage.event_log import EventLog, record_steps
from bot.play.storage.game_memory import GameIdentity, GameMemory
from bot.vision.hud.values import Hud, Number
from bot.vision.reading import Layout, Reading
from bot.words.trie import WordList
from bot.words.wordlists import load_word_list
from tests.support.compute_costs import READ_BOARD_S, READ_TEXT_S
from tests.support.trials import SPARSE

SCREEN_SIZE = (360, 720)
CAPTURE_S = 0.3
FRAME_INTERVAL_S = 0.21
WORD_READ_INTERVAL_S = 0.5
LISTED_WORD_COUNT = 4
GRAB_DELAY_S = 0.03
TOUCH_METHODS = ("uinput", "monkey", "input")
SERIAL = "simulated"
UNKNOWN_LABELS = ("Bingo", "Oops")
"""Buttons with these labels are found only by name."""


class SimulatedRound:
    """Executes commands in place of the driver.

    `misread` maps a cell to its likely faces, the one that is read first. `extra_row` has the letters of an
    inert row that is read below the board. The first `broken_method_count` touch methods send nothing.
    `after_word(round, attempt_count)` may inject a fault.
    """

    def __init__(
        self,
        game,
        fps=60,
        poll_finger=False,
        misread=None,
        extra_row="",
        broken_method_count=0,
        after_word=None,
    ):
        self.game, self.notices, self.steps = game, [], []
        self.now_s = 0.0
        self._misread, self._extra_row, self._after_word = misread or {}, extra_row, after_word
        self._broken_method_count, self._method_index = broken_method_count, 0
        self._touchscreen = Touchscreen(Frames(fps, jitter_ms=3, seed=0), poll_finger)
        self._timers, self._timer_ids = [], count()
        self._events = [
            events.CaptureTimingChanged(0, FRAME_INTERVAL_S, max_age_s=0.55),
            events.TouchTimingChanged(0, TOUCH_METHODS[0]),
        ]
        self._finger_free_s = self._words_read_s = 0.0
        game.launch(SCREEN_SIZE)
        self._newest = self._reference = self._last_read = self._observe_screen()
        self._schedule(0, self._start_capture)

    def play(self, store=None, game=None, words=None, mission=None, min_length=None, **config):
        """`config` has fields of `RoundConfig`. The result is stored even if the policy raises."""
        reading, memory = self._build_reading(self._reference), GameMemory(store, self.notices.append)
        choices = Choices(game, min_length=min_length)
        rules = choose_rules(Catalogue(), choices, reading.board, game=FALLBACK_GAME)
        identity = GameIdentity(SERIAL, game or "app", game or "app", game, "app")
        priors = memory.load_priors(identity, rules.language)
        config = RoundConfig(
            snapshot=to_snapshot(reading),
            rules=priors.apply_scoring(rules),
            priors=priors,
            is_unknown_game=not game,
            **{"controls": rules.profile.controls, **config},
        )
        self._planner = Planner(
            config.rules, WordList(words) if words else load_word_list("en"), mission, config.handicap.common
        )
        self.context = context = RoundContext(config)
        self.ending = None
        try:
            self.ending = run_policy(
                play_round(context), context.state, record_steps(self.execute, self.steps)
            )
        finally:
            self._advance(self.now_s + 0.1)
            self.summary = summarize_round(context)
            self.gestures = context.state.gestures
            self.log = EventLog(config=config, steps=self.steps, outcomes=self.summary.outcomes)
            memory.save(identity, config.rules, self.summary.learned)
        return self

    @property
    def result(self):
        """A `RoundResult` without its image, reading and gestures."""
        names = RoundSummary.__dataclass_fields__.keys() - {"learned"}
        fields = {name: getattr(self.summary, name) for name in names}
        return RoundResult(
            game="", language="en", pixels=None, reading=None, ending=self.ending, dwell_ms=0, **fields
        )

    @property
    def has_won_everything(self):
        return 0 < self.game.score == sum(word.score for word in self.summary.words)

    def list_texts(self, outcome=Outcome.LANDED):
        return {text for text, other in self.summary.outcomes.items() if other is outcome}

    def has_notice(self, text):
        return any(text in notice for notice in self.notices)

    def execute(self, command):
        reply = self._handle_touch(command) or self._handle_board(command) or self._handle_screen(command)
        batch, self._events = self._events, []
        return [events.TimeAdvanced(self.now_s), *batch, *filter(None, [reply])]

    def _handle_touch(self, command):
        match command:
            case commands.WaitUntil(deadline_s):
                while not self._events and self.now_s < deadline_s:
                    self._advance(min(deadline_s, self._timers[0][0]))
            case commands.PerformGesture():
                self._perform_gesture(command)
            case commands.SwitchTouchMethod() if self._method_index + 1 == len(TOUCH_METHODS):
                return events.TouchMethodSwitched(self.now_s, None)
            case commands.SwitchTouchMethod():
                self._method_index += 1
                self._events.append(events.TouchTimingChanged(self.now_s, TOUCH_METHODS[self._method_index]))
                return events.TouchMethodSwitched(self.now_s, TOUCH_METHODS[self._method_index])
            case commands.Notify(message):
                self.notices.append(message)
            case commands.ReportProgress() if self._after_word:
                self._after_word(self, command.attempt_count)
        return None

    def _handle_board(self, command):
        match command:
            case commands.ReadBoard(after_s):
                return self._read_board(after_s)
            case commands.PeekBoard():
                return self._build_read_event(self._newest, ReadStatus.MOVING)
            case commands.TrackBoard(snapshot):
                self._reference, self._snapshot = self._last_read, snapshot
                self._events.append(events.TrackingStarted(self.now_s, self._reference.captured_s, snapshot))
                self._report_frame(self._reference)
            case commands.SolveBoard():
                snapshot = self._snapshot
                faces = snapshot.uncertain_faces
                reading = Reading(snapshot.board, snapshot.layout, (), frozenset(faces), likely_faces=faces)
                return events.BoardSolved(self.now_s, self._planner.solve(None, reading)[0])
            case commands.LookUpWords(texts):
                found = frozenset(text for text in texts if text in self._planner.word_list)
                return events.WordsLookedUp(self.now_s, found)
        return None

    def _handle_screen(self, command):
        screen = self._reference if getattr(command, "in_reference_frame", False) else self._newest
        match command:
            case commands.ReadText():
                self._advance(self.now_s + READ_TEXT_S)
                lines = [
                    events.TextLine(button.label, button.centre, True) for button in screen.buttons.values()
                ]
                return events.TextObserved(self.now_s, (*lines, events.TextLine(screen.echo, (180, 100))))
            case commands.FindWordButtons(submit_name, clear_name):
                names = (submit_name, clear_name)
                buttons = {
                    role: button
                    for role, button in screen.buttons.items()
                    if button.label in names or button.label not in UNKNOWN_LABELS
                }
                return events.ButtonsFound(self.now_s, buttons)
            case commands.LocateButtons():
                centres = {role: button.centre for role, button in screen.buttons.items()}
                return events.ButtonsLocated(self.now_s, centres)
            case commands.ReadResults():
                return events.ResultsRead(self.now_s, screen.kind is Screen.RESULTS, self.game.score)
            case commands.MeasureReaction():
                self._advance(self.now_s + 1.1)
                return events.ReactionMeasured(self.now_s, False)
            case commands.QueryForeground():
                package = self.game.window(self.now_s).package
                return events.ForegroundObserved(self.now_s, package, package == self.game.package)
            case commands.CheckCrash():
                return events.CrashChecked(self.now_s, False)
        return None

    def _schedule(self, at_s, action):
        heapq.heappush(self._timers, (at_s, next(self._timer_ids), action))

    def _advance(self, until_s):
        while self._timers[0][0] <= until_s:
            self.now_s, _, action = heapq.heappop(self._timers)
            self._deliver_touches()
            action()
        self.now_s = until_s
        self._deliver_touches()

    def _deliver_touches(self):
        for touch in self._touchscreen.deliver(self.now_s):
            self.game.touch(touch)

    def _perform_gesture(self, command):
        dwell_s, points = command.dwell_ms / 1000, command.points
        started_s = self.now_s
        down_s = max(started_s, self._finger_free_s)
        actions = [Action.DOWN, *[Action.MOVE] * (len(points) - 1), Action.UP]
        for index, (action, point) in enumerate(zip(actions, [*points, points[-1]], strict=True)):
            if self._method_index >= self._broken_method_count:
                self._touchscreen.inject(Touch(down_s + index * dwell_s, action, *point))
        ended_s = down_s + len(points) * dwell_s
        self._finger_free_s = ended_s + dwell_s
        path = tuple(point for point, _ in groupby(points))
        gesture = Gesture(path, command.word, started_s, ended_s, command.dwell_ms, command.button)
        self._schedule(ended_s, lambda: self._events.append(events.GestureCompleted(ended_s, gesture)))

    def _start_capture(self):
        started_s = self.now_s

        def grab():
            screen = replace(self._observe_screen(), captured_s=started_s)
            self._schedule(started_s + CAPTURE_S, lambda: self._report_frame(screen))

        self._schedule(started_s + GRAB_DELAY_S, grab)
        self._schedule(started_s + FRAME_INTERVAL_S, self._start_capture)

    def _report_frame(self, screen):
        self._newest = max(self._newest, screen, key=lambda each: each.captured_s)
        reference, ended_s = self._reference, min(self.now_s, screen.captured_s + CAPTURE_S)
        if not screen.board or screen.board != reference.board:
            self._events.append(events.BoardLost(ended_s))
            return
        offset = (0, screen.centres[0][1] - reference.centres[0][1])
        highlighted = screen.highlighted ^ reference.highlighted
        self._events.append(events.BoardSeen(ended_s, screen.captured_s, offset, highlighted))
        self._events.append(events.HudSampled(ended_s, screen.captured_s, screen.hud))
        if screen.captured_s > self._words_read_s + WORD_READ_INTERVAL_S:
            self._words_read_s = screen.captured_s
            added = frozenset(filter(None, (screen.echo.lower(), *screen.listed_words[-LISTED_WORD_COUNT:])))
            self._events.append(events.WordsDisplayed(ended_s, screen.captured_s, added))

    def _read_board(self, after_s):
        first = self._wait_for_frame(after_s)
        self._advance(self.now_s + READ_BOARD_S)
        second = self._wait_for_frame(first.captured_s)
        is_stable = (first.board, first.centres, first.highlighted) == (
            second.board,
            second.centres,
            second.highlighted,
        )
        if is_stable and first.board:
            self._last_read = second
        return self._build_read_event(first, ReadStatus.STABLE if is_stable else ReadStatus.MOVING)

    def _wait_for_frame(self, after_s):
        while self._newest.captured_s <= after_s:
            self._advance(self._timers[0][0])
        return self._newest

    def _build_read_event(self, screen, status):
        if not screen.board:
            status = ReadStatus.MOVING if screen.kind.playable else ReadStatus.NO_BOARD
        snapshot = to_snapshot(self._build_reading(screen)) if screen.board else None
        return events.BoardRead(self.now_s, status, screen.captured_s, SCREEN_SIZE, snapshot)

    def _build_reading(self, screen):
        board, centres = screen.board, screen.centres
        pitch = self.game.geometry().pitch
        board = board.with_tiles(
            {cell: replace(board.tiles[cell], face=faces[0]) for cell, faces in self._misread.items()}
        )
        if self._extra_row:
            board = board.from_faces([*board.faces, self._extra_row])
            centres += tuple((x, y + round(pitch[1])) for x, y in centres[-board.cols :])
        layout = Layout(board.rows, board.cols, centres, pitch, board.shape)
        return Reading(board, layout, (), frozenset(self._misread), likely_faces=self._misread)

    def _observe_screen(self):
        game, traits, phase = self.game, self.game.traits, self.game.timeline.at(self.now_s)
        scene = game.get_scene(self.now_s)
        if not phase.screen.playable or (scene.change.used and scene.changed < 1):
            return _Screen(self.now_s, phase.screen)
        is_labelled = traits.score_display != "bare"
        score = None if scene.score is None else Number(0, scene.score, is_labelled=is_labelled)
        total = scene.total_words if traits.counter == "total" else None
        words = None if traits.counter == "none" else Number(1, scene.words, total, is_labelled=True)
        seconds_left = None if scene.left_s is None else int(scene.left_s + 0.999)
        labels = {Target.SUBMIT: (SUBMIT, traits.submit_label), Target.CLEAR: (CLEAR, traits.clear_label)}
        buttons = {}
        for target, (left, top, right, bottom) in game.buttons(self.now_s).items():
            role, label = labels[target]
            centre = round((left + right) / 2), round((top + bottom) / 2)
            buttons[role] = events.FoundButton(label, centre, may_restart=label == "Reset")
        return _Screen(
            self.now_s,
            phase.screen,
            scene.board,
            tuple(tuple(map(round, scene.geometry.centre(cell))) for cell in range(len(scene.board.tiles))),
            frozenset(scene.path + scene.glowing),
            scene.echo,
            Hud(tuple(filter(None, (score, words))), score, words, seconds_left),
            buttons,
            scene.listed_words,
        )


def build_plain_game(board=SPARSE, **traits):
    """Return an invented game that differs from the default `Traits` only by `traits`."""
    return invented_game(0, plain=True, board=board, **traits)


@dataclass(frozen=True)
class _Screen:
    """One frame. It has no `board` while that is hidden or its tiles are in motion."""

    captured_s: float
    kind: Screen
    board: Board | None = None
    centres: tuple = ()
    highlighted: frozenset = frozenset()
    echo: str = ""
    hud: Hud | None = None
    buttons: dict = field(default_factory=dict)
    listed_words: tuple = ()
