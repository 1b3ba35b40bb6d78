"""A Boggle-style game for the mock phone. It knows the player only by their touches."""

import math
import random
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Literal

from msgspec import Meta

from bot.board.grid import Board, Path
from bot.games.controls import BACK, ButtonName
from bot.games.rules import Rules
from bot.mock.app import POPUP_TITLE, SHADE_TITLE, Action, Exit, ExitReason, Touch, Window
from bot.mock.apps.presses import Press, Target
from bot.mock.apps.referee import Gesture, Referee, Tally, Verdict
from bot.mock.apps.timeline import Absence, Interruption, Phase, Screen, Seconds, Timeline
from bot.mock.drawing.screens import (
    PLAY_AGAIN,
    TIME_UP,
    ad_screen,
    close_button,
    dialog_over,
    launcher_screen,
    lobby_screen,
    other_app_screen,
    other_grid_screen,
    poster_button,
    results_button,
    results_screen,
    shade_over,
)
from bot.mock.drawing.skins import DrawnSkin, Popup, Scene, Skin
from bot.mock.geometry import Geometry, Trace, is_inside
from bot.pixels import Box, Pixels, Size

OWN_PACKAGE = "org.wordswipe.mock"
OTHER_PACKAGE = "com.android.messaging"
OTHER_GRID_PACKAGE = "com.example.othergrid"
LAUNCHER_PACKAGE = "com.android.launcher3"
POPUP_S = 0.6
AFTERGLOW_S = 0.15
_ERROR_DIALOG_S = 300

_PACKAGES = {
    Screen.OTHER_APP: OTHER_PACKAGE,
    Screen.OTHER_GRID: OTHER_GRID_PACKAGE,
    Screen.LAUNCHER: LAUNCHER_PACKAGE,
    Screen.CRASH_DIALOG: LAUNCHER_PACKAGE,
}
_TITLES = {
    Screen.POPUP: POPUP_TITLE,
    Screen.SHADE: SHADE_TITLE,
    Screen.CRASH_DIALOG: "Application Error: {}",
    Screen.NOT_RESPONDING: "Application Not Responding: {}",
}
_DIALOGS = {
    Screen.DIALOG: ("Paused", "Your game is waiting", "Resume"),
    Screen.POPUP: ("Daily gift", "Here are 50 coins", "Collect"),
    Screen.CRASH_DIALOG: ("Words", "keeps stopping", "Close app"),
    Screen.NOT_RESPONDING: ("Words", "isn't responding", "Close app"),
}

Share = Annotated[float, Meta(ge=0, le=1)]
Package = Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9_]*(\.[A-Za-z][A-Za-z0-9_]*)+\Z", max_length=255)]


@dataclass(frozen=True, slots=True, kw_only=True)
class GameOptions:
    seconds: float | None = None
    """The length of a round. By default, the profile's."""
    package: Package | None = None
    """By default the profile's first, or our own if it has none."""
    lobby_s: Seconds = 0
    opening_s: Seconds = 0
    results_s: Seconds = 5
    """Between one round and the next."""
    start_button: ButtonName | None = None
    """The lobby waits for a press on a button with this text."""
    again_button: ButtonName | None = None
    """The results wait for Back, or for a press on a button with this text. `BACK` gives no button."""
    ad_s: Seconds = 0
    ad_every: Annotated[int, Meta(ge=1)] = 1
    """An ad of `ad_s` comes before the results, once in this many rounds."""
    launched: bool = True
    crash_at_s: Seconds | None = None
    crash_to: Literal["home", "restart", "dialog"] = "home"
    """With `restart`, Android resumes the activity beneath in a new process."""
    closed_at_s: Seconds | None = None
    """The user ends the app's process."""
    interruptions: tuple[Interruption, ...] = ()
    drop_share: Share = 0
    """This share of gestures is lost, chosen by `seed`."""
    seed: int = 0
    count_up_s: Seconds = 0
    """How long the score display takes to add a word's points."""
    show_score: bool = True
    show_clock: bool = True

    def absences(self) -> list[Absence]:
        absences = [] if self.launched else [Absence(0)]
        if (at_s := self.crash_at_s) is not None:
            until_s = at_s if self.crash_to == "restart" else math.inf
            dialog_until_s = at_s + _ERROR_DIALOG_S if self.crash_to == "dialog" else 0
            absences.append(Absence(at_s, until_s, reason=ExitReason.CRASH, dialog_until_s=dialog_until_s))
        if self.closed_at_s is not None:
            absences.append(Absence(self.closed_at_s, reason=ExitReason.USER_REQUESTED))
        return absences


class WordGame:
    """An `App` that plays one round on each of `boards`.

    `gestures` logs all that began on a playable board, and `stray_touches` every other finger-down
    but those on the start buttons. `presses` logs each finger-down and Back, with what it landed on.
    """

    def __init__(
        self,
        boards: Sequence[Board],
        rules: Rules,
        words: Container[str],
        options: GameOptions | None = None,
        skin: Skin | None = None,
    ) -> None:
        self.rules = rules
        self.options = options = options or GameOptions()
        self.referees = [Referee(board, rules, words) for board in boards]
        self.gestures: list[Gesture] = []
        self.stray_touches: list[Touch] = []
        self.presses: list[Press] = []
        self.timeline = Timeline(
            len(boards),
            options.seconds or rules.profile.round_seconds,
            lobby_s=math.inf if options.start_button else options.lobby_s,
            opening_s=options.opening_s,
            results_s=math.inf if options.again_button else options.results_s,
            ad_s=options.ad_s,
            ad_every=options.ad_every,
            absences=options.absences(),
            interruptions=options.interruptions,
        )
        self._skin = skin or DrawnSkin()
        self.package = options.package or next(iter(rules.profile.packages), OWN_PACKAGE)
        self._rng = random.Random(options.seed)
        self._size: Size = (0, 0)
        self._trace: Trace | None = None
        self._held: Target | None = None

    @property
    def board(self) -> Board:
        """The first round's."""
        return self.referees[0].board

    @property
    def score(self) -> int:
        """Over all rounds."""
        return sum(referee.score for referee in self.referees)

    @property
    def accepted(self) -> list[str]:
        return [gesture.text for gesture in self.gestures if gesture.verdict is Verdict.ACCEPTED]

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(gesture.verdict for gesture in self.gestures)

    @property
    def board_spans(self) -> list[tuple[float, float]]:
        """For each showing of a playable board, when it settled and when it went."""
        return [(phase.start_s, phase.end_s) for phase in self.timeline.phases if phase.screen.playable]

    def tally(self) -> Tally:
        return Tally(self.score, self.accepted, self.gestures, len(self.stray_touches), self.presses)

    def geometry(self, at_s: float = 0) -> Geometry:
        phase = self.timeline.at(at_s)
        return self._skin.geometry(self.referees[phase.round].board, self._size_in(phase))

    def launch(self, size: Size) -> None:
        self._size = size

    def window(self, at_s: float) -> Window:
        phase = self.timeline.at(at_s)
        title = _TITLES.get(phase.screen, "").format(self.package) or None
        return Window(_PACKAGES.get(phase.screen, self.package), self._size_in(phase), title)

    def is_running(self, at_s: float) -> bool:
        return self.timeline.is_running(at_s)

    def exits(self, at_s: float) -> list[Exit]:
        return self.timeline.exits(at_s)

    def start(self, at_s: float) -> None:
        self.timeline.come_back(at_s)

    def stop(self, at_s: float) -> None:
        self.timeline.stop(at_s)

    def back(self, at_s: float) -> None:
        """Goes from a round or its results to the lobby, where the game waits for presses; else home."""
        phase = self.timeline.at(at_s)
        self.presses.append(Press(at_s, phase.screen, Target.BACK))
        if not (phase.screen.playable or phase.screen in (Screen.LOBBY, Screen.OPENING, Screen.RESULTS)):
            return
        if phase.screen is Screen.LOBBY or not (self.options.start_button or self.options.again_button):
            self.timeline.go_home(at_s)
            return
        if phase.screen is not Screen.RESULTS:
            self.timeline.end_round(phase.round, at_s)
        self.timeline.leave(phase.round, Screen.RESULTS, at_s)

    def touch(self, touch: Touch) -> None:
        self._interrupt_by(touch.at_s)
        phase = self.timeline.at(touch.at_s)
        if touch.action is Action.DOWN:
            self._held = target = self._target_of(touch, phase)
            self.presses.append(Press(touch.at_s, phase.screen, target, (touch.x, touch.y)))
            if phase.screen.playable:
                self._begin(touch, phase, target)
            elif target not in (Target.START, Target.AGAIN):
                self.stray_touches.append(touch)
        elif self._trace and touch.action is Action.MOVE:
            self._trace.geometry = self.geometry(touch.at_s)
            self._trace.follow(touch)
        elif self._trace and touch.action is Action.CANCEL:
            self._finish(self._trace, touch.at_s, Verdict.CANCELLED)
        elif self._trace:
            self._lift(self._trace, touch.at_s)
        elif touch.action is Action.UP and self._held is self._target_of(touch, phase):
            self._click(self._held, phase, touch.at_s)

    def render(self, at_s: float) -> Pixels:
        self._interrupt_by(at_s)
        phase = self.timeline.at(at_s)
        if phase.screen in (Screen.HUNG, Screen.NOT_RESPONDING):
            at_s = phase.start_s
        if phase.screen in _DIALOGS:
            return dialog_over(self._draw(phase.under, phase, at_s), *_DIALOGS[phase.screen])
        if phase.screen is Screen.SHADE:
            return shade_over(self._draw(phase.under, phase, at_s))
        return self._draw(phase.under if phase.screen is Screen.HUNG else phase.screen, phase, at_s)

    def _draw(self, screen: Screen, phase: Phase, at_s: float) -> Pixels:
        size, referee = self._size_in(phase), self.referees[phase.round]
        match screen:
            case Screen.LOBBY:
                return lobby_screen(size, self._skin.theme, phase.round, self.options.start_button or "Play")
            case Screen.AD:
                return ad_screen(size, closable=self.options.ad_s > 0)
            case Screen.LAUNCHER:
                return launcher_screen(size)
            case Screen.OTHER_APP:
                return other_app_screen(size)
            case Screen.OTHER_GRID:
                return other_grid_screen(size)
            case Screen.RESULTS:
                found, again = tuple(referee.found.items()), self.options.again_button or PLAY_AGAIN
                button = None if again == BACK else again
                return results_screen(
                    size, self._skin.theme, referee.board, found, self._heading(phase.round), button
                )
        return self._skin.render(self._scene(phase, at_s), size)

    def _buttons(self, phase: Phase, at_s: float) -> dict[Target, Box]:
        size, options = self._size_in(phase), self.options
        match phase.screen:
            case Screen.LOBBY if options.start_button:
                return {Target.START: poster_button(size)}
            case Screen.RESULTS if options.again_button not in (None, BACK):
                return {Target.AGAIN: results_button(size)}
            case Screen.AD if options.ad_s:
                return {Target.AD_CLOSE: close_button(size)}
        return {}

    def _target_of(self, touch: Touch, phase: Phase) -> Target:
        for target, box in self._buttons(phase, touch.at_s).items():
            if is_inside(box, touch.x, touch.y):
                return target
        on_tile = phase.screen.playable and self.geometry(touch.at_s).cell_at(touch.x, touch.y) is not None
        return Target.TILE if on_tile else Target.ELSEWHERE

    def _begin(self, touch: Touch, phase: Phase, target: Target) -> None:
        """A finger comes down while the board can be played."""
        board = self.referees[phase.round].board
        self._trace = Trace(board, self.geometry(touch.at_s), self.rules.adjacency, touch)

    def _lift(self, trace: Trace, at_s: float) -> None:
        self._finish(trace, at_s, self._mishap())

    def _click(self, target: Target, phase: Phase, at_s: float) -> None:
        """A finger that traced nothing lifts from the thing that it came down on."""
        if target in (Target.START, Target.AGAIN):
            self.timeline.leave(phase.round, phase.screen, at_s)

    def _mishap(self) -> Verdict | None:
        return Verdict.DROPPED if self._rng.random() < self.options.drop_share else None

    def _heading(self, number: int) -> str:
        """Of a round's results."""
        return TIME_UP

    def _size_in(self, phase: Phase) -> Size:
        return self._size[::-1] if phase.screen is Screen.ROTATED else self._size

    def _interrupt_by(self, at_s: float) -> None:
        if self._trace and (went_s := self.timeline.at(self._trace.started_s).end_s) <= at_s:
            self._finish(self._trace, went_s, Verdict.INTERRUPTED)

    def _finish(self, trace: Trace, at_s: float, mishap: Verdict | None) -> None:
        self._trace = None
        self._enter(trace.path, trace.started_s, at_s, mishap)

    def _enter(self, path: Path, started_s: float, at_s: float, mishap: Verdict | None) -> None:
        number = self.timeline.at(started_s).round
        referee = self.referees[number]
        outcome = (referee.spellings(path)[0], mishap, 0) if mishap else referee.judge(path)
        self.gestures.append(Gesture(number, started_s, at_s, path, *outcome))

    def _scene(self, phase: Phase, at_s: float) -> Scene:
        options, referee = self.options, self.referees[phase.round]
        horizon_s = at_s - max(POPUP_S, options.count_up_s)
        recent = takewhile(lambda gesture: gesture.ended_s > horizon_s, reversed(self.gestures))
        ages = [
            (gesture, max(0.0, at_s - gesture.ended_s)) for gesture in recent if gesture.round == phase.round
        ]
        uncounted = sum(
            math.ceil(gesture.points * (1 - age_s / options.count_up_s))
            for gesture, age_s in ages
            if age_s < options.count_up_s
        )
        opening = phase.screen is Screen.OPENING
        return Scene(
            board=referee.board,
            score=referee.score - uncounted if options.show_score else None,
            left_s=phase.left_at(at_s) if options.show_clock else None,
            path=self._trace.path if self._trace else (),
            finger=self._trace.finger if self._trace else None,
            glowing=tuple(cell for gesture, age_s in ages if age_s < AFTERGLOW_S for cell in gesture.path),
            popups=tuple(
                Popup(f"+{gesture.points}", gesture.path[-1], age_s / POPUP_S)
                for gesture, age_s in ages
                if gesture.points and age_s < POPUP_S
            ),
            arrived=(at_s - phase.start_s) / (phase.end_s - phase.start_s) if opening else 1,
        )
