"""A game with its own rules, display and controls, as its `Traits` give them."""

import math
import random
from dataclasses import replace
from itertools import accumulate

from bot.board.grid import Cell, Path
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.controls import Entry
from bot.games.rules import Rules
from bot.mock.app import SCREEN_DP, Action, Touch
from bot.mock.apps.own_rules import deal_round
from bot.mock.apps.presses import Target
from bot.mock.apps.referee import Verdict
from bot.mock.apps.timeline import Phase
from bot.mock.apps.traits import Traits
from bot.mock.apps.word_game import WordGame
from bot.mock.drawing.page_skin import PageScene, PageSkin
from bot.mock.drawing.skins import Scene
from bot.mock.geometry import Geometry, Trace
from bot.pixels import Box

BANNER_S = 1.5
_TAP_SLOP_CELLS = 0.2
_MOST_SCROLL_ROWS = 4
_RELOAD_DP = 128
_REFUSALS = {
    Verdict.NOT_A_WORD: "Not a word",
    Verdict.TOO_SHORT: "Too short",
    Verdict.REPEATED: "Already found",
}


class InventedGame(WordGame):
    """`rounds` holds each round's referee, which knows all the words that the game takes on its board."""

    def __init__(self, traits: Traits) -> None:
        self.traits = traits
        # The profile gives only the adjacency.
        rules = Rules(Catalogue().get(FALLBACK_GAME), traits.language, traits.min_length)
        dice = random.Random(f"dice {traits.seed}")
        self.rounds = [deal_round(rules, traits, dice) for _ in range(traits.rounds)]
        self._page = PageSkin(traits)
        super().__init__([each.board for each in self.rounds], rules, (), traits, self._page)
        self.referees = list(self.rounds)
        self.scrolled_rows = 0.0
        self.reloads = 0
        self._pulled_from_y = math.inf
        self._lags = random.Random(f"lags {traits.seed}")
        self._awards: list[list[tuple[float, int]]] = [[] for _ in self.rounds]  # When shown, and points.
        self._selected: Path = ()
        self._selected_s = 0.0
        self._stuck = False
        self._came_down = (0.0, 0.0)
        self._locked_until_s = -math.inf
        self._banner = (-math.inf, "")
        self._changed_s = -math.inf

    def geometry(self, at_s: float = 0) -> Geometry:
        geometry = super().geometry(at_s)
        return geometry.lowered((self._shift_rows(at_s) - self.scrolled_rows) * geometry.pitch[1])

    def buttons(self, at_s: float = 0) -> dict[Target, Box]:
        """Those on the screen at that time."""
        return self._buttons(self.timeline.at(at_s), at_s)

    def shown(self, at_s: float) -> tuple[int, int]:
        """The score and the number of words that the display has reached."""
        count_up_s = self.traits.count_up_s
        awards = self._awards[self.timeline.at(at_s).round]
        ages = [(at_s - shown_s, points) for shown_s, points in awards if shown_s <= at_s]
        counted = (
            points if age_s >= count_up_s else int(points * age_s / count_up_s) for age_s, points in ages
        )
        score, since_s = 0.0, at_s
        if rate := self.traits.points_per_s:
            for (age_s, _), due in zip(
                ages, accumulate((points for _, points in ages), initial=0), strict=False
            ):
                score, since_s = min(due, score + rate * max(0, since_s - age_s)), age_s
            return int(min(sum(points for _, points in ages), score + rate * since_s)), len(ages)
        return sum(counted), len(ages)

    def get_scene(self, at_s: float) -> Scene:
        """Return what the board's page shows at `at_s`, without drawing it."""
        self._interrupt_by(at_s)
        return self._scene(self.timeline.at(at_s), at_s)

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        if touch.action is Action.DOWN:
            is_word = self.traits.takes_swipes and self._held is Target.TILE
            package, _, title = self.window(touch.at_s)
            is_on_page = package == self.package and not title
            can_pull = self.traits.pull_to_refresh and is_on_page and not (is_word or self.scrolled_rows)
            self._pulled_from_y = touch.y if can_pull else math.inf
        elif (
            touch.action is Action.UP
            and touch.y - self._pulled_from_y >= _RELOAD_DP * min(self._size) / SCREEN_DP
        ):
            self.reloads += 1
            self.timeline.reload(touch.at_s)

    def _played_s(self, at_s: float) -> float:
        phase = self.timeline.at(at_s)
        return (self.traits.seconds or self.rules.profile.round_seconds) - phase.left_at(at_s)

    def _banner_at(self, at_s: float) -> str:
        since_s, text = self._banner
        return text if 0 <= at_s - since_s < BANNER_S else ""

    def _shift_rows(self, at_s: float) -> float:
        played_s = self._played_s(at_s)
        _, rows = max((shift for shift in self.traits.shifts if shift[0] <= played_s), default=(0, 0))
        return max(rows, self.traits.banner_rows) if self._banner_at(at_s) else rows

    def _buttons(self, phase: Phase, at_s: float) -> dict[Target, Box]:
        if not phase.screen.playable:
            return super()._buttons(phase, at_s)
        notified = self._played_s(at_s) < self.traits.notification_s
        return self._page.buttons(self.geometry(at_s), self._size_in(phase), notified)

    def _selection(self, phase: Phase) -> Path:
        """What was selected in an earlier round is gone."""
        return self._selected if self.timeline.at(self._selected_s).round == phase.round else ()

    def _begin(self, touch: Touch, phase: Phase, target: Target) -> None:
        if not self._selection(phase):
            self._clear()
        change, cell = (
            self.rounds[phase.round].last_change,
            self.geometry(touch.at_s).cell_at(touch.x, touch.y),
        )
        is_moving = touch.at_s < self._changed_s + self.traits.change_s and cell in {
            *change.used,
            *change.origins,
        }
        if not self.traits.reacts or is_moving or touch.at_s < self._locked_until_s:
            self._held = None
        elif target in (Target.TILE, Target.ELSEWHERE):
            self._came_down = (touch.x, touch.y)
            super()._begin(touch, phase, target)

    def _lift(self, trace: Trace, at_s: float) -> None:
        traits, pitch = self.traits, trace.geometry.pitch[1]
        self._trace = None
        if not traits.takes_swipes:
            if math.dist(self._came_down, trace.finger) > _TAP_SLOP_CELLS * pitch:
                self._scroll(
                    *((now - then) / pitch for now, then in zip(trace.finger, self._came_down, strict=True))
                )
            elif trace.path:
                self._tap(trace.path[0], trace.started_s, at_s)
        elif traits.taps_too and len(trace.path) == 1:
            self._tap(trace.path[0], trace.started_s, at_s)
        elif trace.path and not self._stuck:
            self._selected, self._selected_s = trace.path, trace.started_s
            if traits.entry == Entry.SWIPE:
                self._submit(at_s)

    def _scroll(self, right_rows: float, down_rows: float) -> None:
        if self.traits.scrolls and abs(down_rows) > abs(right_rows) / 2:
            self.scrolled_rows = min(max(self.scrolled_rows - down_rows, 0), _MOST_SCROLL_ROWS)

    def _tap(self, cell: Cell, started_s: float, at_s: float) -> None:
        selected, board = self._selected, self.referees[self.timeline.at(started_s).round].board
        if selected and cell == selected[-1]:
            if self.traits.entry == Entry.TAP_TWICE:
                self._submit(at_s)
            else:
                self._selected = selected[:-1]
        elif (
            selected and cell not in selected and cell in board.neighbours(self.rules.adjacency)[selected[-1]]
        ):
            self._selected += (cell,)
        elif not selected or (self.traits.far_tap_restarts and not self._stuck):
            self._selected, self._selected_s = (cell,), started_s

    def _click(self, target: Target, phase: Phase, at_s: float) -> None:
        if target is Target.SUBMIT and self._selected:
            self._submit(at_s)
        elif target is Target.CLEAR:
            self._clear()
        else:
            super()._click(target, phase, at_s)

    def _clear(self) -> None:
        self._selected, self._stuck = (), False

    def _submit(self, at_s: float) -> None:
        traits = self.traits
        self._enter(self._selected, self._selected_s, at_s, self._mishap())
        gesture = self.gestures[-1]
        self._locked_until_s = at_s + traits.lock_s
        self._stuck = traits.keeps_refused and gesture.verdict in _REFUSALS
        if not self._stuck:
            self._clear()
        if gesture.verdict in _REFUSALS and traits.banner_rows:
            self._banner = (at_s, _REFUSALS[gesture.verdict])
        if gesture.verdict is Verdict.ACCEPTED:
            self._changed_s = at_s
            awards = self._awards[gesture.round]
            shown_s = at_s + traits.lag_s + self._lags.uniform(0, traits.lag_jitter_s)
            awards.append((max(shown_s, awards[-1][0] if awards else 0), gesture.points))
            if traits.ends_when_all_found and self.rounds[gesture.round].all_found:
                self.timeline.end_round(gesture.round, at_s)

    def _heading(self, number: int) -> str:
        return "All words found!" if self.rounds[number].all_found else super()._heading(number)

    def _scene(self, phase: Phase, at_s: float) -> Scene:
        traits, referee, play = self.traits, self.rounds[phase.round], super()._scene(phase, at_s)
        score, words = self.shown(at_s)
        selection = self._selection(phase)
        swiping = (
            traits.takes_swipes and not self._stuck and len(play.path) > (traits.taps_too and bool(selection))
        )
        path = play.path if swiping else selection
        echo = "".join(referee.board.tiles[cell].spellings[0] for cell in path)
        listed_count = words if traits.lists_words else 0
        play = replace(
            play,
            score=score if traits.show_score and traits.score_display != "none" else None,
            path=path * traits.lights_tiles,
            finger=play.finger if swiping and traits.lights_tiles else None,
            glowing=play.glowing if traits.lights_tiles and traits.used_tiles == "stay" else (),
            popups=play.popups if traits.popups else (),
        )
        return PageScene.of(
            play,
            geometry=self.geometry(at_s),
            scrolled_rows=self.scrolled_rows,
            words=words,
            has_selection=bool(path),
            echo=echo.upper() if traits.echoes_word else "",
            listed_words=tuple(referee.found)[:listed_count],
            change=referee.last_change,
            changed=(at_s - self._changed_s) / traits.change_s,
            total_words=len(referee.paths),
            tile_counts=referee.words_left_by_tile() if traits.tile_counts else (),
            banner=self._banner_at(at_s),
            notified=self._played_s(at_s) < traits.notification_s,
        )
