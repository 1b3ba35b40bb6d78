"""The screens with no playable board."""

from collections.abc import Sequence
from functools import lru_cache

import cv2

from bot.board.grid import Board
from bot.mock.drawing.hud import backdrop, unit_px
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.sprites import draw_box, draw_text, gradient
from bot.mock.drawing.themes import THEMES, WHITE, Colour, Theme
from bot.mock.drawing.tiles import draw_board
from bot.mock.geometry import Geometry, fit_board
from bot.pixels import Box, Pixels, Size

TIME_UP = "Time's up!"
PLAY_AGAIN = "Play again"
_GREEN: Colour = (40, 160, 80)
_INK: Colour = (30, 30, 34)
_WORDS_LISTED = 6


def _button_box(x: float, y: float, unit: float) -> Box:
    return x - 0.26 * unit, y - 0.06 * unit, x + 0.26 * unit, y + 0.06 * unit


def poster_button(size: Size) -> Box:
    """Where the lobby, the ad and the dialog have their button."""
    return _button_box(size[0] / 2, size[1] / 2 + 0.16 * unit_px(size), unit_px(size))


def results_button(size: Size) -> Box:
    return _button_box(size[0] / 2, size[1] - 0.14 * unit_px(size), unit_px(size))


def close_button(size: Size) -> Box:
    """An ad's."""
    unit = unit_px(size)
    return size[0] - 0.28 * unit, 0.1 * unit, size[0] - 0.04 * unit, 0.2 * unit


def _button(frame: Pixels, label: str, box: Box, size_px: float, colour: Colour = _GREEN) -> None:
    draw_box(frame, box, colour)
    draw_text(frame, label, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), size_px, WHITE)


def _poster(frame: Pixels, heading: str, line: str, button: str, ink: Colour) -> Pixels:
    height, width = frame.shape[:2]
    x, y, unit = width / 2, height / 2, unit_px((width, height))
    draw_text(frame, heading, (x, y - 0.18 * unit), 0.1 * unit, ink)
    draw_text(frame, line, (x, y - 0.03 * unit), 0.05 * unit, ink)
    _button(frame, button, poster_button((width, height)), 0.06 * unit)
    return frame


def lobby_screen(size: Size, theme: Theme, round_index: int, button: str) -> Pixels:
    heading = f"Round {round_index + 1}"
    return _poster(backdrop(size, theme), heading, "Find as many words as you can", button, theme.text)


def ad_screen(size: Size, closable: bool = False) -> Pixels:
    frame = gradient(size, (250, 120, 40), (150, 20, 110))
    if closable:
        _button(frame, "Close ×", close_button(size), 0.05 * unit_px(size), _INK)
    return _poster(frame, "Castle Quest", "Build your kingdom today", "Install", WHITE)


def lock_screen(size: Size) -> Pixels:
    frame, unit = gradient(size, (40, 50, 90), (8, 8, 20)), unit_px(size)
    draw_text(frame, "9:41", (size[0] / 2, size[1] / 4), 0.24 * unit, WHITE)
    draw_text(frame, "Swipe up to unlock", (size[0] / 2, 0.9 * size[1]), 0.04 * unit, WHITE)
    return frame


def launcher_screen(size: Size) -> Pixels:
    frame, unit = backdrop(size, THEMES["night"]), unit_px(size)
    for index, name in enumerate(("Phone", "Mail", "Camera", "Words")):
        x, y = size[0] / 2 + (index - 1.5) * 0.23 * unit, size[1] - 0.3 * unit
        colour = (60 + 50 * index, 150, 220 - 50 * index)
        draw_box(frame, (x - 0.07 * unit, y - 0.07 * unit, x + 0.07 * unit, y + 0.07 * unit), colour)
        draw_text(frame, name, (x, y + 0.12 * unit), 0.04 * unit, WHITE)
    return frame


def other_app_screen(size: Size) -> Pixels:
    frame, unit = backdrop(size, THEMES["paper"]), unit_px(size)
    for index, message in enumerate(("Are you on your way?", "Ten minutes", "Bring some bread", "Will do")):
        x, y = size[0] / 2 + (0.14 if index % 2 else -0.14) * unit, (0.3 + 0.18 * index) * unit
        draw_box(frame, (x - 0.3 * unit, y - 0.06 * unit, x + 0.3 * unit, y + 0.06 * unit), WHITE)
        draw_text(frame, message, (x, y), 0.048 * unit, _INK)
    return frame


def other_grid_screen(size: Size) -> Pixels:
    board = Board.from_faces(["TEAR", "SOIL", "NEDS", "PAMT"])
    return DrawnSkin(THEMES["wood"]).render(Scene(board=board, score=0), size)


def dialog_over(under: Pixels, heading: str, line: str, button: str) -> Pixels:
    """A dimmed copy, with a dialog in its middle."""
    height, width = under.shape[:2]
    x, y, unit = width / 2, height / 2, unit_px((width, height))
    frame = _dimmed(under)
    draw_box(frame, (x - 0.36 * unit, y - 0.28 * unit, x + 0.36 * unit, y + 0.28 * unit), WHITE)
    return _poster(frame, heading, line, button, _INK)


def shade_over(under: Pixels) -> Pixels:
    """A dimmed copy, with notifications over its upper part."""
    frame, (height, width) = _dimmed(under), under.shape[:2]
    frame[: 2 * height // 3] = other_app_screen((width, height))[: 2 * height // 3]
    return frame


def _dimmed(frame: Pixels) -> Pixels:
    return cv2.convertScaleAbs(frame, alpha=0.4).astype(frame.dtype, copy=False)


def results_geometry(size: Size, theme: Theme, board: Board) -> Geometry:
    unit, x = unit_px(size), size[0] / 2
    return fit_board(board, (x - 0.24 * unit, 0.37 * unit, x + 0.24 * unit, 0.85 * unit), theme.fill)


@lru_cache(maxsize=1)
def results_screen(
    size: Size,
    theme: Theme,
    board: Board,
    found: Sequence[tuple[str, int]],
    heading: str = TIME_UP,
    button: str | None = PLAY_AGAIN,
) -> Pixels:
    """The score, a small copy of the board, and the best of the words `found` with their points."""
    frame, unit, x = backdrop(size, theme), unit_px(size), size[0] / 2
    draw_text(frame, heading, (x, 0.16 * unit), 0.09 * unit, theme.text)
    draw_text(frame, f"Score {sum(points for _, points in found)}", (x, 0.28 * unit), 0.06 * unit, theme.text)
    draw_board(frame, board, results_geometry(size, theme, board), theme)
    for index, (word, points) in enumerate(sorted(found, key=lambda entry: -entry[1])[:_WORDS_LISTED]):
        y = (0.94 + 0.075 * index) * unit
        draw_text(frame, word.upper(), (x - 0.12 * unit, y), 0.048 * unit, theme.text)
        draw_text(frame, str(points), (x + 0.26 * unit, y), 0.048 * unit, theme.text)
    if button:
        _button(frame, button, results_button(size), 0.06 * unit)
    return frame
