"""The look of a level: its mission above the board, its tools below, and tiles that fall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import cycle

from bot.board.grid import Board, Path
from bot.games.missions import Tool, ToolButton
from bot.mock.apps.level_referees import Fall
from bot.mock.drawing.hud import backdrop, unit_px
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.sprites import draw_box, draw_text, font
from bot.mock.drawing.themes import Colour, Theme
from bot.mock.drawing.tiles import draw_board, draw_tile, draw_trail
from bot.mock.geometry import Geometry, fit_board, is_inside
from bot.pixels import Box, Pixels, Size

# In units (see `unit_px`).
_LIST_TOP = 0.39
_LIST_LINE = 0.066
_LIST_TEXT = 0.046
_BUTTON_HALF = (0.105, 0.06)
_MARGIN = 0.04

_COLUMNS = 3
_VANISHING = 0.25  # Of a fall's time.
_MARKERS: tuple[Colour, ...] = ((255, 200, 80), (130, 210, 255), (150, 230, 140), (255, 170, 200))


@dataclass(frozen=True, slots=True, kw_only=True)
class LevelScene(Scene):
    """`mission` says of each word whether it is found. `fall` is under way while `fallen` is below 1."""

    mission: Mapping[str, bool]
    marked: tuple[Path, ...] = ()
    fall: Fall | None = None
    fallen: float = 1
    uses: Mapping[Tool, int] = field(default_factory=dict)
    active: frozenset[Tool] = frozenset()


class LevelSkin(DrawnSkin):
    """Leaves room for a list of so many `words`, and for the `buttons`."""

    def __init__(self, theme: Theme, words: int, buttons: Mapping[Tool, ToolButton]) -> None:
        super().__init__(theme)
        self._columns = max(_COLUMNS, math.isqrt(words))
        self._lines = math.ceil(words / self._columns)
        self._buttons = buttons

    def geometry(self, board: Board, size: Size) -> Geometry:
        margin = _MARGIN * unit_px(size)
        top = (_LIST_TOP + self._lines * _LIST_LINE) * unit_px(size) + margin
        below = [edge for tool in self._buttons if (edge := self._button_box(tool, size)[1]) > 0.7 * size[1]]
        area = margin, top, size[0] - margin, min(below, default=size[1]) - margin
        return fit_board(board, area, self.theme.fill)

    def tool_at(self, x: float, y: float, size: Size) -> Tool | None:
        return next((tool for tool in self._buttons if is_inside(self._button_box(tool, size), x, y)), None)

    def _under_play(self, scene: Scene, size: Size) -> Pixels:
        if not isinstance(scene, LevelScene):
            return super()._under_play(scene, size)
        geometry = self.geometry(scene.board, size)
        if scene.fall and scene.fallen < 1:
            frame = backdrop(size, self.theme)
            self._draw_fall(frame, scene, scene.fall, geometry)
        else:
            frame = super()._under_play(scene, size)
        for path, colour in zip(scene.marked, cycle(_MARKERS)):
            draw_trail(frame, [*map(geometry.centre, path)], 0.7 * geometry.tile_px, colour, opacity=0.35)
        self._draw_mission(frame, scene.mission, size)
        for tool in self._buttons:
            self._draw_button(frame, tool, scene, size)
        return frame

    def _draw_fall(self, frame: Pixels, scene: LevelScene, fall: Fall, geometry: Geometry) -> None:
        """The played tiles shrink away. Then the rest drop, gathering speed."""
        if scene.fallen < _VANISHING:
            draw_board(frame, fall.before, geometry, self.theme, hidden=fall.vanished)
            side_px = round(geometry.tile_px * (1 - scene.fallen / _VANISHING) / 8) * 8
            for cell in fall.vanished if side_px else ():
                draw_tile(
                    frame, fall.before.tiles[cell], geometry.centre(cell), side_px, self.theme, lit=True
                )
            return
        to_go = 1 - ((scene.fallen - _VANISHING) / (1 - _VANISHING)) ** 2
        cols = scene.board.cols
        offsets = {cell: (0.0, (row - cell // cols) * to_go) for cell, row in fall.origins.items()}
        waiting = {cell for cell, row in fall.entries.items() if cell // cols + offsets[cell][1] < row - 0.4}
        draw_board(frame, scene.board, geometry, self.theme, offsets, hidden=waiting)

    def _draw_mission(self, frame: Pixels, mission: Mapping[str, bool], size: Size) -> None:
        """A found word is faded and struck through."""
        unit = unit_px(size)
        width = min(size[0], 1.6 * unit) * 0.96 / self._columns
        longest = max(font(100).getlength(word.upper()) for word in mission) / 100
        size_px = min(_LIST_TEXT * unit, 0.85 * width / longest)
        red, green, blue = (
            (ink + paper) // 2 for ink, paper in zip(self.theme.text, self.theme.backdrop[0], strict=True)
        )
        for index, (word, found) in enumerate(mission.items()):
            column, line = divmod(index, self._lines)
            x = size[0] / 2 + (column - (self._columns - 1) / 2) * width
            y = (_LIST_TOP + (line + 0.5) * _LIST_LINE) * unit
            colour = (red, green, blue) if found else self.theme.text
            draw_text(frame, word.upper(), (x, y), size_px, colour)
            if found:
                half = font(round(size_px)).getlength(word.upper()) / 2 + 0.1 * size_px
                draw_box(frame, (x - half, y - 0.04 * size_px, x + half, y + 0.04 * size_px), colour)

    def _draw_button(self, frame: Pixels, tool: Tool, scene: LevelScene, size: Size) -> None:
        unit, (x, y) = unit_px(size), self._buttons[tool].point(*size)
        on = tool in scene.active
        draw_box(frame, self._button_box(tool, size), self.theme.lit if on else self.theme.bar)
        ink = self.theme.ink if on else self.theme.text
        draw_text(frame, tool.capitalize(), (x, y - 0.02 * unit), 0.036 * unit, ink)
        draw_text(frame, "·" * min(scene.uses.get(tool, 0), 6), (x, y + 0.03 * unit), 0.1 * unit, ink)

    def _button_box(self, tool: Tool, size: Size) -> Box:
        (x, y), unit = self._buttons[tool].point(*size), unit_px(size)
        across, down = _BUTTON_HALF[0] * unit, _BUTTON_HALF[1] * unit
        return x - across, y - down, x + across, y + down
