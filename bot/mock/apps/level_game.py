"""The mock's games with a mission: word searches, and falling tiles with tools."""

import math
import random
from collections.abc import Container, Sequence
from dataclasses import replace

from bot.board.grid import Adjacency
from bot.games.levels.cascade import Status
from bot.games.levels.dealing import Level
from bot.games.missions import Tool
from bot.games.rules import Rules
from bot.mock.app import Touch
from bot.mock.apps.level_referees import FallingReferee, LevelReferee
from bot.mock.apps.presses import Target
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Phase
from bot.mock.apps.word_game import GameOptions, WordGame
from bot.mock.drawing.level_skin import LevelScene, LevelSkin
from bot.mock.drawing.skins import Scene
from bot.mock.drawing.themes import Theme
from bot.mock.geometry import LineTrace, Trace

FALL_S = 0.45
_LINGER_S = 2.0  # The last word is seen to land, and its points to be added, before the results come.
_HEADINGS = {Status.WON: "Level complete!", Status.LOST: "No words left"}


class LevelGame(WordGame):
    """Plays one of `levels` in each round, which ends early once its level is won or lost.

    A finger put down while tiles are falling does nothing, and counts among the `stray_touches`.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        rules: Rules,
        words: Container[str],
        rng: random.Random,
        options: GameOptions | None,
        theme: Theme,
    ) -> None:
        self._level_skin = LevelSkin(theme, max(len(level.mission) for level in levels), rules.profile.tools)
        super().__init__([level.board for level in levels], rules, words, options, self._level_skin)
        self.levels = [
            FallingReferee(level, rules, words, rng) if rules.profile.gravity else LevelReferee(level, rules)
            for level in levels
        ]
        self.referees = list(self.levels)
        self.tools_used: list[Tool] = []
        self._fell_s = -math.inf
        self._aiming = False

    @property
    def outcome(self) -> str:
        """Of the first level."""
        level = self.levels[0]
        state = {Status.WON: "complete", Status.LOST: "lost", Status.PLAYING: "unfinished"}[level.status]
        found = len(level.mission) - len(level.remaining)
        return f"The level is {state}: {found} of {len(level.mission)} words found."

    def _target_of(self, touch: Touch, phase: Phase) -> Target:
        on_tool = phase.screen.playable and self._level_skin.tool_at(touch.x, touch.y, self._size_in(phase))
        return Target.TOOL if on_tool else super()._target_of(touch, phase)

    def _begin(self, touch: Touch, phase: Phase, target: Target) -> None:
        level = self.levels[phase.round]
        if touch.at_s < self._fell_s + FALL_S:
            self.stray_touches.append(touch)
        elif isinstance(level, FallingReferee) and self._taps_tool(level, touch, phase):
            self._after_change(phase.round, touch.at_s)
        else:
            kind = LineTrace if self.rules.adjacency is Adjacency.STRAIGHT else Trace
            self._trace = kind(level.board, self.geometry(touch.at_s), self.rules.adjacency, touch)

    def _taps_tool(self, level: FallingReferee, touch: Touch, phase: Phase) -> bool:
        """Destroy takes two taps: its button, then a tile."""
        tool, cell = self._level_skin.tool_at(touch.x, touch.y, self._size_in(phase)), None
        if tool is Tool.DESTROY:
            self._aiming = not self._aiming and level.cascade.uses[tool] > 0
            return True
        if tool is None and self._aiming:
            tool, cell = Tool.DESTROY, self.geometry(touch.at_s).cell_at(touch.x, touch.y)
        self._aiming = False
        if tool and level.use(tool, cell):
            self.tools_used.append(tool)
            if tool in (Tool.DESTROY, Tool.RESHUFFLE):
                self._fell_s = touch.at_s
        return tool is not None

    def _finish(self, trace: Trace, at_s: float, mishap: Verdict | None) -> None:
        super()._finish(trace, at_s, mishap)
        if self.gestures[-1].verdict is Verdict.ACCEPTED:
            if self.rules.profile.gravity:
                self._fell_s = at_s
            self._after_change(self.gestures[-1].round, at_s)

    def _after_change(self, number: int, at_s: float) -> None:
        if self.levels[number].status is not Status.PLAYING:
            self.timeline.end_round(number, min(at_s + _LINGER_S, self.timeline.at(at_s).end_s))

    def _heading(self, number: int) -> str:
        return _HEADINGS.get(self.levels[number].status) or super()._heading(number)

    def _scene(self, phase: Phase, at_s: float) -> Scene:
        level, play = self.levels[phase.round], super()._scene(phase, at_s)
        scene = LevelScene.of(play, mission={word: word not in level.remaining for word in level.mission})
        if not isinstance(level, FallingReferee):
            found = (gesture for gesture in self.gestures if gesture.verdict is Verdict.ACCEPTED)
            return replace(
                scene, marked=tuple(gesture.path for gesture in found if gesture.round == phase.round)
            )
        cascade = level.cascade
        active = {Tool.DESTROY: self._aiming, Tool.DOUBLE: cascade.doubling}
        return replace(
            scene,
            glowing=() if cascade.hinted is None else (cascade.hinted,),
            fall=level.last_fall,
            fallen=max(0.0, (at_s - self._fell_s) / FALL_S),
            uses=cascade.uses,
            active=frozenset(tool for tool, is_on in active.items() if is_on),
        )
