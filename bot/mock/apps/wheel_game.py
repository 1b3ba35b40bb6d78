"""The mock's wheel game: answers fill a crossword or rows of boxes, and the last one ends the level."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bot.board.grid import Path
from bot.games.rules import Rules
from bot.mock.app import Touch
from bot.mock.apps.presses import Target
from bot.mock.apps.referee import Referee, Verdict
from bot.mock.apps.timeline import Phase
from bot.mock.apps.wheel_levels import WheelLevel
from bot.mock.apps.word_game import GameOptions, WordGame
from bot.mock.drawing.skins import Scene
from bot.mock.drawing.themes import Theme
from bot.mock.drawing.wheel_skin import WheelScene, WheelSkin
from bot.mock.geometry import Trace

_REVEAL_DELAY_S = 0.4  # From the lift until an answer's letters are in their boxes.
_RESULTS_DELAY_S = 1.5  # From the last answer until the results.
_BONUS_GOAL = 5  # The counter stops here, although further bonus words are paid.


class WheelReferee(Referee):
    """An answer fills its slot and earns nothing. Any other word is a bonus word, and earns points."""

    def __init__(self, level: WheelLevel, rules: Rules, words: Container[str]) -> None:
        super().__init__(level.board, rules, words)
        self.slots = level.slots

    @property
    def is_complete(self) -> bool:
        return self.found.keys() >= self.slots.keys()

    @property
    def bonus_count(self) -> int:
        return len(self.found.keys() - self.slots.keys())

    def _points(self, word: str, path: Path) -> int:
        return 0 if word in self.slots else super()._points(word, path)


class WheelGame(WordGame):
    """Plays one of `levels` in each round. Once its slots are full, touches count as `stray_touches`."""

    def __init__(
        self,
        levels: Sequence[WheelLevel],
        rules: Rules,
        words: Container[str],
        options: GameOptions | None,
        theme: Theme,
    ) -> None:
        super().__init__([level.board for level in levels], rules, words, options, WheelSkin(theme))
        self.levels = [WheelReferee(level, rules, words) for level in levels]
        self.referees = list(self.levels)

    def _begin(self, touch: Touch, phase: Phase, target: Target) -> None:
        if self.levels[phase.round].is_complete:
            self.stray_touches.append(touch)
        else:
            super()._begin(touch, phase, target)

    def _finish(self, trace: Trace, at_s: float, mishap: Verdict | None) -> None:
        super()._finish(trace, at_s, mishap)
        round_index = self.gestures[-1].round
        if self.levels[round_index].is_complete:
            self.timeline.end_round(round_index, min(at_s + _RESULTS_DELAY_S, self.timeline.at(at_s).end_s))

    def _heading(self, number: int) -> str:
        return "Level complete!" if self.levels[number].is_complete else super()._heading(number)

    def _scene(self, phase: Phase, at_s: float) -> Scene:
        level = self.levels[phase.round]
        boxes = {position: "" for positions in level.slots.values() for position in positions}
        for gesture in self.gestures:
            is_revealed = gesture.verdict is Verdict.ACCEPTED and gesture.ended_s + _REVEAL_DELAY_S <= at_s
            if gesture.round == phase.round and is_revealed and gesture.text in level.slots:
                boxes |= zip(level.slots[gesture.text], gesture.text, strict=True)
        counter_text = f"{min(level.bonus_count, _BONUS_GOAL)} / {_BONUS_GOAL}"
        return WheelScene.of(
            replace(super()._scene(phase, at_s), left_s=None), boxes=boxes, counter_text=counter_text
        )
