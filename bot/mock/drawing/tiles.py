"""Tiles, walls and what a finger leaves on them. A tile can be drawn anywhere, so boards can move."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.board.grid import Board, Cell
from bot.board.tile import Bonus, Tile
from bot.mock.drawing.sprites import XY, Sprite, draw_box, font, paste, to_sprite
from bot.mock.drawing.themes import WHITE, Colour, Theme
from bot.mock.geometry import Geometry
from bot.pixels import Pixels

LIT_GROWTH = 1.08
_BADGE_COLOURS: dict[Bonus, Colour] = {
    Bonus.DL: (30, 150, 60),
    Bonus.TL: (30, 100, 200),
    Bonus.QL: (120, 60, 190),
    Bonus.DW: (226, 140, 10),
    Bonus.TW: (210, 36, 40),
    Bonus.QW: (200, 40, 150),
    Bonus.EX: (40, 40, 40),
}
_ROCK: Colour = (104, 100, 98)
_WALL: Colour = (214, 92, 40)
# Shares of a tile's side. The margin leaves room for the badge, which overhangs the corner.
_MARGIN = 0.08
_BADGE_RADIUS = 0.155
_MAX_FACE_WIDTH = 0.76
# Pillow's shapes have jagged edges, so they are drawn large and shrunk.
_OVERSAMPLING = 2


@lru_cache(maxsize=128)
def tile_sprite(tile: Tile, side_px: int, theme: Theme, lit: bool = False) -> Sprite:
    side = side_px * _OVERSAMPLING
    margin = round(side_px * _MARGIN) * _OVERSAMPLING
    image = Image.new("RGBA", (side + 2 * margin,) * 2)
    draw = ImageDraw.Draw(image)
    box = (margin, margin, margin + side - 1, margin + side - 1)

    def write(text: str, x: float, y: float, size: float, colour: Colour) -> None:
        size_px = round(size * side)
        baseline = (margin + x * side, margin + y * side + 0.355 * size_px)  # Centres the capitals.
        draw.text(baseline, text, colour, font(size_px), "ms")

    if tile.rock:
        draw.rounded_rectangle(box, 0.3 * side, _ROCK, (70, 68, 66), max(1, side // 25))
        return to_sprite(image.reduce(_OVERSAMPLING))
    edge = _BADGE_COLOURS[tile.bonus] if tile.bonus else theme.edge
    edge_px = max(1, side // (28 if tile.bonus else 80))
    draw.rounded_rectangle(box, theme.corner * side, theme.lit if lit else theme.tile, edge, edge_px)
    width = font(100).getlength(tile.face) / 100
    write(tile.face, 0.5, 0.52, min(theme.letter, _MAX_FACE_WIDTH / max(width, 0.1)), theme.ink)
    if tile.points is not None:
        write(str(tile.points), *theme.value_at, 0.17, theme.ink)
    if tile.bonus:
        centre = (margin + 0.09 * side,) * 2
        draw.circle(centre, _BADGE_RADIUS * side, edge, WHITE, max(1, side // 70))
        write(tile.bonus, 0.09, 0.09, 0.15, WHITE)
    return to_sprite(image.reduce(_OVERSAMPLING))


def draw_tile(frame: Pixels, tile: Tile, centre: XY, side_px: int, theme: Theme, lit: bool = False) -> None:
    """A lit tile also grows. A hole leaves the backdrop bare."""
    if tile.face or tile.rock:
        paste(frame, tile_sprite(tile, round(side_px * LIT_GROWTH) if lit else side_px, theme, lit), centre)


def draw_board(
    frame: Pixels,
    board: Board,
    geometry: Geometry,
    theme: Theme,
    offsets: Mapping[Cell, XY] | None = None,
    hidden: Collection[Cell] = (),
) -> None:
    """`offsets` moves tiles right and down from their places, in cells."""
    across, down = geometry.pitch
    for cell, tile in enumerate(board.tiles):
        (x, y), (right, below) = geometry.centre(cell), (offsets or {}).get(cell, (0, 0))
        if cell not in hidden:
            draw_tile(frame, tile, (x + right * across, y + below * down), geometry.tile_px, theme)
    for first, second in board.walls:
        x, y = np.mean([geometry.centre(first), geometry.centre(second)], axis=0)
        beside = first // board.cols == second // board.cols
        wide, high = (0.05 * across, down / 2) if beside else (across / 2, 0.05 * down)
        draw_box(frame, (x - wide, y - high, x + wide, y + high), _WALL)


def draw_trail(
    frame: Pixels, points: Sequence[XY], width_px: float, colour: Colour, opacity: float = 0.6
) -> None:
    """A translucent line through `points`."""
    corners = np.clip(np.array(points), 0, frame.shape[1::-1]).astype(np.int32)
    thickness = max(1, round(width_px))
    left, top = np.maximum(corners.min(axis=0) - thickness, 0)
    right, bottom = corners.max(axis=0) + thickness
    under = frame[top:bottom, left:right]
    painted = cv2.polylines(under.copy(), [corners - (left, top)], False, colour[::-1], thickness)
    cv2.addWeighted(painted, opacity, under, 1 - opacity, 0, dst=under)
