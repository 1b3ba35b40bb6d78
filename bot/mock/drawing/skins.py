"""The two looks of a game in play: drawn by us, or a given screenshot."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Protocol, Self

import cv2
import numpy as np

from bot.board.grid import Board, Cell, Path
from bot.mock.drawing.hud import backdrop, board_area, draw_hud
from bot.mock.drawing.sprites import XY, Sprite, draw_text, paste
from bot.mock.drawing.themes import BLACK, DEFAULT_THEME, THEMES, WHITE, Theme
from bot.mock.drawing.tiles import LIT_GROWTH, draw_board, draw_tile, draw_trail
from bot.mock.geometry import Geometry, fit_board
from bot.pixels import Box, Pixels, Size

# A label's box doesn't tell the gap between tiles. Real games' tiles fill 0.8 to 1 of their cells.
_SCREENSHOT_FILL = 0.9


class Popup(NamedTuple):
    """Text that rises from a tile as `progress` goes from 0 to 1."""

    text: str
    cell: Cell
    progress: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    """One moment of play. A score or time of None is not shown."""

    board: Board
    score: int | None = None
    left_s: float | None = None
    path: Path = ()
    finger: XY | None = None
    glowing: tuple[Cell, ...] = ()
    """Still lit from the word before."""
    popups: tuple[Popup, ...] = ()
    arrived: float = 1
    """Below 1 while the tiles slide in."""

    @classmethod
    def of(cls, scene: Scene, **more: Any) -> Self:
        """`scene`, with the fields that a subclass adds."""
        return cls(**{part.name: getattr(scene, part.name) for part in fields(scene)}, **more)


class Skin(Protocol):
    theme: Theme

    def geometry(self, board: Board, size: Size) -> Geometry: ...

    def render(self, scene: Scene, size: Size) -> Pixels:
        """A new frame."""


def draw_play(frame: Pixels, scene: Scene, geometry: Geometry, theme: Theme) -> None:
    """The finger's trail and the pop-ups, over tiles that are already there."""
    side = geometry.tile_px
    if scene.path and scene.finger:
        draw_trail(frame, [*map(geometry.centre, scene.path), scene.finger], 0.13 * side, theme.trail)
    for text, cell, progress in scene.popups:
        x, y = geometry.centre(cell)
        draw_text(frame, text, (x, y + (0.15 - 0.7 * progress) * side), 0.45 * side, WHITE, BLACK)


class DrawnSkin:
    def __init__(self, theme: Theme = THEMES[DEFAULT_THEME]) -> None:
        self.theme = theme
        self._still: tuple[tuple[Board, Size], Pixels] | None = None

    def geometry(self, board: Board, size: Size) -> Geometry:
        return fit_board(board, board_area(size), self.theme.fill)

    def render(self, scene: Scene, size: Size) -> Pixels:
        board, geometry = scene.board, self.geometry(scene.board, size)
        frame = self._under_play(scene, size)
        for cell in dict.fromkeys(scene.glowing + scene.path):
            draw_tile(frame, board.tiles[cell], geometry.centre(cell), geometry.tile_px, self.theme, lit=True)
        draw_play(frame, scene, geometry, self.theme)
        word = "".join(board.tiles[cell].spellings[0] for cell in scene.path)
        draw_hud(frame, self.theme, scene.score, scene.left_s, word)
        return frame

    def _under_play(self, scene: Scene, size: Size) -> Pixels:
        """A new frame with all that the finger's marks and the score go over."""
        return self._at_rest(scene.board, size).copy() if scene.arrived >= 1 else self._arriving(scene, size)

    def _at_rest(self, board: Board, size: Size) -> Pixels:
        if self._still is None or self._still[0] != (board, size):
            frame = backdrop(size, self.theme)
            draw_board(frame, board, self.geometry(board, size), self.theme)
            self._still = ((board, size), frame)
        return self._still[1]

    def _arriving(self, scene: Scene, size: Size) -> Pixels:
        """Tiles rise from below and slow down, the lower rows from further off."""
        board, frame = scene.board, backdrop(size, self.theme)
        away = (1 - scene.arrived) ** 2 * board.rows
        offsets = {cell: (0.0, away * (1 + cell / len(board.tiles))) for cell in range(len(board.tiles))}
        draw_board(frame, board, self.geometry(board, size), self.theme, offsets)
        return frame


class ScreenshotSkin:
    """A picture of a game, fitted to the screen. Its tiles react, but its score and clock stand still."""

    def __init__(self, pixels: Pixels, box: Box) -> None:
        self.theme = THEMES[DEFAULT_THEME]
        self._pixels = pixels
        self._box = box
        self._fitted: dict[Size, Pixels] = {}

    def geometry(self, board: Board, size: Size) -> Geometry:
        scale, x, y = self._placing(size)
        left, top, right, bottom = (edge * scale for edge in self._box)
        return Geometry(
            (left + x, top + y, right + x, bottom + y), board.rows, board.cols, _SCREENSHOT_FILL, board.shape
        )

    def render(self, scene: Scene, size: Size) -> Pixels:
        if size not in self._fitted:
            scale, x, y = self._placing(size)
            fitted = cv2.warpAffine(self._pixels, np.array([[scale, 0, x], [0, scale, y]]), size)
            self._fitted[size] = np.asarray(fitted, np.uint8)
        still, geometry = self._fitted[size], self.geometry(scene.board, size)
        frame = np.roll(still, round((1 - scene.arrived) ** 2 * size[1] / 2), axis=0)
        for cell in dict.fromkeys(scene.glowing + scene.path):
            paste(frame, self._lit(still, geometry, cell), geometry.centre(cell))
        draw_play(frame, scene, geometry, self.theme)
        return frame

    def _placing(self, size: Size) -> tuple[float, int, int]:
        """The picture's scale, and its top left corner on the screen."""
        height, width = self._pixels.shape[:2]
        scale = min(size[0] / width, size[1] / height)
        return scale, round((size[0] - width * scale) / 2), round((size[1] - height * scale) / 2)

    def _lit(self, still: Pixels, geometry: Geometry, cell: Cell) -> Sprite:
        tile = cv2.getRectSubPix(still, (geometry.tile_px,) * 2, geometry.centre(cell))
        grown = cv2.resize(tile, None, fx=LIT_GROWTH, fy=LIT_GROWTH)
        tinted = cv2.transform(grown, np.diag(self.theme.lit[::-1]) / 255)
        return Sprite(np.asarray(tinted, np.uint8), np.zeros(tinted.shape, np.uint8))
