"""The look of an invented game: a page with a display, a board that may move, and buttons under it."""

from dataclasses import dataclass

import cv2
import numpy as np

from bot.board.grid import Board
from bot.mock.apps.own_rules import Change
from bot.mock.apps.presses import Target
from bot.mock.apps.traits import TICK, Traits
from bot.mock.drawing.hud import backdrop, clock_text, unit_px
from bot.mock.drawing.skins import Scene, draw_play
from bot.mock.drawing.sprites import draw_box, draw_text
from bot.mock.drawing.themes import INVENTED_THEMES, WHITE, Colour
from bot.mock.drawing.tiles import draw_board, draw_tile
from bot.mock.geometry import Geometry, fit_board
from bot.pixels import Box, Pixels, Size

# In units (see `unit_px`).
_DISPLAY_TOP = 0.09
_DISPLAY_HEIGHT = 0.18
_WORD_LINE = 0.11
_BOARD_SIDE, _SMALL_BOARD_SIDE = 0.82, 0.7
_INSTRUCTIONS_HEIGHT = 0.2
_BUTTON_ROW = 0.19

_LISTED_WORD_COUNT = 4
_GREYED_OPACITY = 0.4
_SUBMIT: Colour = (36, 130, 70)
_CLEAR: Colour = (96, 100, 110)
_BANNER: Colour = (190, 40, 44)


@dataclass(frozen=True, slots=True, kw_only=True)
class PageScene(Scene):
    """`geometry` is where the board is now. `changed` is below 1 while the last `change` is under way."""

    geometry: Geometry
    scrolled_rows: float
    words: int
    has_selection: bool
    echo: str
    listed_words: tuple[str, ...]
    change: Change
    changed: float
    total_words: int
    tile_counts: tuple[int, ...]
    banner: str
    notified: bool


class PageSkin:
    def __init__(self, traits: Traits) -> None:
        self.theme = INVENTED_THEMES[traits.theme]
        self._traits = traits
        self._still: tuple[tuple[Board, Geometry, Size], Pixels] | None = None

    def geometry(self, board: Board, size: Size) -> Geometry:
        """Before any shift or scroll."""
        unit, x = unit_px(size), size[0] / 2
        top = (_DISPLAY_TOP + _WORD_LINE + (0 if self._traits.display_below else _DISPLAY_HEIGHT)) * unit
        top += _INSTRUCTIONS_HEIGHT * unit * self._traits.instructions
        side = (_SMALL_BOARD_SIDE if self._traits.instructions else _BOARD_SIDE) * unit
        return fit_board(board, (x - side / 2, top, x + side / 2, top + side), self.theme.fill)

    def buttons(self, geometry: Geometry, size: Size, notified: bool) -> dict[Target, Box]:
        """A notification counts as one: it takes the touches on what it covers."""
        unit, x, (_, top, _, bottom) = unit_px(size), size[0] / 2, geometry.box
        boxes: dict[Target, Box] = {}
        if notified:
            lower_edge = top + geometry.pitch[1] * (1 + geometry.fill) / 2
            boxes[Target.NOTIFICATION] = (x - 0.48 * unit, 0.08 * unit, x + 0.48 * unit, lower_edge)
        above, below = bottom + 0.05 * unit, bottom + 0.16 * unit
        if self._traits.shows_clear:
            boxes[Target.CLEAR] = (x - 0.34 * unit, above, x - 0.03 * unit, below)
        if self._traits.shows_submit:
            boxes[Target.SUBMIT] = (x + 0.03 * unit, above, x + 0.34 * unit, below)
        return boxes

    def render(self, scene: Scene, size: Size) -> Pixels:
        assert isinstance(scene, PageScene)
        board, unit, x = scene.board, unit_px(size), size[0] / 2
        geometry = scene.geometry.lowered((1 - scene.arrived) ** 2 * size[1])
        is_changing = scene.change.used and 0 <= scene.changed < 1
        frame = (
            self._changing(scene, geometry, size)
            if is_changing
            else self._at_rest(board, geometry, size).copy()
        )
        for line, text in enumerate(
            ("How to play", "Join letters to make words") * self._traits.instructions
        ):
            y = geometry.box[1] - (_WORD_LINE + _INSTRUCTIONS_HEIGHT * (0.75 - 0.45 * line)) * unit
            draw_text(frame, text, (x, y), (0.065 - 0.02 * line) * unit, self.theme.text)
        for cell in dict.fromkeys(scene.glowing + scene.path):
            draw_tile(frame, board.tiles[cell], geometry.centre(cell), geometry.tile_px, self.theme, lit=True)
        for cell, count in enumerate(scene.tile_counts):
            (across, down), side = geometry.centre(cell), geometry.tile_px
            draw_text(
                frame, str(count), (across - 0.32 * side, down + 0.37 * side), 0.17 * side, self.theme.ink
            )
        draw_play(frame, scene, geometry, self.theme)

        y = geometry.box[1] - _WORD_LINE / 2 * unit
        if scene.banner:
            draw_box(frame, (x - 0.41 * unit, y - 0.04 * unit, x + 0.41 * unit, y + 0.04 * unit), _BANNER)
            draw_text(frame, scene.banner, (x, y), 0.05 * unit, WHITE)
        else:
            draw_text(frame, scene.echo, (x, y), 0.065 * unit, self.theme.text)
        listed_text = "   ".join(scene.listed_words[-_LISTED_WORD_COUNT:])
        draw_text(frame, listed_text, (x, size[1] - _WORD_LINE * unit), 0.045 * unit, self.theme.text)

        buttons = self.buttons(geometry, size, scene.notified)
        notification = buttons.pop(Target.NOTIFICATION, None)
        for target, box in buttons.items():
            self._draw_button(
                frame, target, box, unit, self._traits.greys_buttons and not scene.has_selection
            )
        if self._traits.display_below:
            top = geometry.box[3] + (_BUTTON_ROW if buttons else 0.06) * unit
        else:
            top = _DISPLAY_TOP * unit - scene.scrolled_rows * geometry.pitch[1]
        self._draw_display(frame, scene, top, size)
        if notification:
            _draw_notification(frame, notification, unit)
        return frame

    def _at_rest(self, board: Board, geometry: Geometry, size: Size) -> Pixels:
        if self._still is None or self._still[0] != (board, geometry, size):
            frame = backdrop(size, self.theme)
            draw_board(frame, board, geometry, self.theme)
            self._still = ((board, geometry, size), frame)
        return self._still[1]

    def _changing(self, scene: PageScene, geometry: Geometry, size: Size) -> Pixels:
        """The used tiles shrink away. Then others fall, or new ones grow in their places."""
        (before, used, origins), frame, part = scene.change, backdrop(size, self.theme), 2 * scene.changed - 1
        board, falls = before if part < 0 else scene.board, origins if part >= 0 else {}
        offsets = {cell: (0.0, (row - cell // board.cols) * (1 - part**2)) for cell, row in falls.items()}
        above = {cell for cell, (_, down) in offsets.items() if cell // board.cols + down < -0.4}
        draw_board(frame, board, geometry, self.theme, offsets, hidden=above if falls else used)
        for cell in used if not falls and (side_px := round(geometry.tile_px * abs(part) / 8) * 8) else ():
            draw_tile(frame, board.tiles[cell], geometry.centre(cell), side_px, self.theme)
        return frame

    def _draw_button(self, frame: Pixels, target: Target, box: Box, unit: float, greyed: bool) -> None:
        submits = target is Target.SUBMIT
        label = self._traits.submit_label if submits else self._traits.clear_label
        fill, ink = _SUBMIT if submits else _CLEAR, WHITE
        if greyed:
            fill, ink = (_faded(colour, self.theme.backdrop[1]) for colour in (_CLEAR, WHITE))
        centre = ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)
        draw_box(frame, box, fill)
        if label == TICK:
            corners = np.array([(-0.03, 0), (-0.01, 0.022), (0.032, -0.024)]) * unit + centre
            width = max(1, round(0.009 * unit))
            cv2.polylines(frame, [corners.astype(np.int32)], False, ink[::-1], width, cv2.LINE_AA)
        else:
            draw_text(frame, label, centre, 0.054 * unit, ink)

    def _draw_display(self, frame: Pixels, scene: PageScene, top: float, size: Size) -> None:
        traits, unit, x, ink = self._traits, unit_px(size), size[0] / 2, self.theme.text
        clock = None if scene.left_s is None else clock_text(scene.left_s)
        score = None if scene.score is None else f"{scene.score:,}"
        counts = {"none": None, "plain": str(scene.words), "total": f"{scene.words} / {scene.total_words}"}
        words = counts.get(traits.counter, str(scene.total_words - scene.words))
        if traits.score_display == "sentence":
            clauses = (
                score and f"Earned {score} points",
                words and f"{words} words" + " left" * (traits.counter == "left"),
            )
            for line, text in enumerate((", ".join(filter(None, clauses)), clock)):
                draw_text(frame, text or "", (x, top + (0.05 + 0.08 * line) * unit), 0.05 * unit, ink)
            return
        bare = traits.score_display == "bare"
        panels = [
            ("" if bare else "TIME", clock),
            ("WORDS" if traits.counter != "left" else "" if bare else "WORDS LEFT", words),
            ("" if bare else "SCORE", score),
        ]
        shown = [(label, value) for label, value in panels if value]
        if shown and not bare:
            draw_box(frame, (0, top, size[0], top + _DISPLAY_HEIGHT * unit), self.theme.bar)
        for index, (label, value) in enumerate(shown):
            across = x + (index - (len(shown) - 1) / 2) * 0.96 * unit / len(shown)
            draw_text(frame, label, (across, top + 0.045 * unit), 0.042 * unit, ink)
            draw_text(frame, value, (across, top + 0.12 * unit), 0.066 * unit, ink)


def _faded(colour: Colour, under: Colour) -> Colour:
    red, green, blue = (round(b + (a - b) * _GREYED_OPACITY) for a, b in zip(colour, under, strict=True))
    return red, green, blue


def _draw_notification(frame: Pixels, box: Box, unit: float) -> None:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    draw_box(frame, box, (236, 238, 244))
    draw_text(frame, "Messages · now", (x, y - 0.05 * unit), 0.04 * unit, (90, 94, 104))
    draw_text(frame, "Are we still on for lunch?", (x, y + 0.03 * unit), 0.05 * unit, (24, 26, 30))
