"""Draws a wheel game: the answer boxes above, and the wheel below."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bot.board.grid import Board
from bot.board.tile import Tile
from bot.mock.drawing.hud import board_area, unit_px
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.sprites import draw_text, paste
from bot.mock.drawing.tiles import tile_sprite
from bot.mock.geometry import Geometry, fit_board
from bot.pixels import Pixels, Size

_WHEEL_HEIGHT_FRACTION = 0.45  # Of the area below the score.
_BOX_FILL = 0.9  # A box's side, in pitches.
# In units (see `unit_px`).
_MAX_BOX_PITCH = 0.12
_TOP_MARGIN = 0.4
_WHEEL_MARGIN = 0.06
_COUNTER_POSITION = 0.84, 0.15
_COUNTER_SIZE = 0.06


@dataclass(frozen=True, slots=True, kw_only=True)
class WheelScene(Scene):
    """`boxes` has the letter, or "", at each box's column and row."""

    boxes: Mapping[tuple[int, int], str]
    counter_text: str


class WheelSkin(DrawnSkin):
    def geometry(self, board: Board, size: Size) -> Geometry:
        left, _, right, bottom = board_area(size)
        top = bottom - _WHEEL_HEIGHT_FRACTION * (bottom - _TOP_MARGIN * unit_px(size))
        return fit_board(board, (left, top, right, bottom), self.theme.fill)

    def render(self, scene: Scene, size: Size) -> Pixels:
        frame, unit = super().render(scene, size), unit_px(size)
        if isinstance(scene, WheelScene):
            counter_x, counter_y = _COUNTER_POSITION
            centre = counter_x * size[0], counter_y * unit
            draw_text(frame, scene.counter_text, centre, _COUNTER_SIZE * unit, self.theme.text)
            self._draw_boxes(frame, scene, size)
        return frame

    def _draw_boxes(self, frame: Pixels, scene: WheelScene, size: Size) -> None:
        left, _, right, _ = board_area(size)
        top = _TOP_MARGIN * unit_px(size)
        bottom = self.geometry(scene.board, size).box[1] - _WHEEL_MARGIN * unit_px(size)
        positions = np.array(list(scene.boxes))
        first, last = positions.min(axis=0), positions.max(axis=0)
        pitch_px = min(_MAX_BOX_PITCH * unit_px(size), *((right - left, bottom - top) / (last - first + 1)))
        centres = (positions - (first + last) / 2) * pitch_px + ((left + right) / 2, (top + bottom) / 2)
        filled_theme = replace(self.theme, tile=self.theme.lit)
        for (x, y), letter in zip(centres.tolist(), scene.boxes.values(), strict=True):
            theme = filled_theme if letter else self.theme
            paste(frame, tile_sprite(Tile(letter.upper()), round(_BOX_FILL * pitch_px), theme), (x, y))
