"""The parts of a game's screen around the board: status bar, clock, score and the word being traced."""

import math

from bot.mock.drawing.sprites import draw_box, draw_text, gradient
from bot.mock.drawing.themes import WHITE, Theme
from bot.pixels import Box, Pixels, Size

# Distances from the top, in units (see `unit_px`).
_STATUS_BOTTOM = 0.07
_BAR_BOTTOM = 0.23
_WORD_MIDDLE = 0.32
_BOARD_TOP = 0.42


def unit_px(size: Size) -> float:
    """What everything but the board is scaled by: the width of an upright phone, less on a squat screen."""
    return min(size[0], 0.6 * size[1])


def board_area(size: Size) -> Box:
    width, height = size
    margin, top = 0.05 * unit_px(size), _BOARD_TOP * unit_px(size)
    spare = max(0.0, height - top - width)
    return margin, top + spare / 3, width - margin, height - margin


def backdrop(size: Size, theme: Theme) -> Pixels:
    """A new frame with Android's status bar, whose time of day is not the game's clock."""
    frame, unit = gradient(size, *theme.backdrop), unit_px(size)
    draw_box(frame, (0, 0, size[0], _STATUS_BOTTOM * unit), (16, 18, 22))
    draw_text(frame, "9:41", (0.09 * unit, 0.035 * unit), 0.036 * unit, WHITE)
    draw_text(frame, "87%", (size[0] - 0.09 * unit, 0.035 * unit), 0.036 * unit, WHITE)
    return frame


def clock_text(left_s: float) -> str:
    minutes, seconds = divmod(math.ceil(max(0, left_s)), 60)
    return f"{minutes}:{seconds:02}"


def draw_hud(frame: Pixels, theme: Theme, score: int | None, left_s: float | None, word: str = "") -> None:
    height, width = frame.shape[:2]
    unit = unit_px((width, height))
    middle = (_STATUS_BOTTOM + _BAR_BOTTOM) / 2 * unit
    draw_box(frame, (0, _STATUS_BOTTOM * unit, width, _BAR_BOTTOM * unit), theme.bar)
    if left_s is not None:
        draw_text(frame, clock_text(left_s), (0.16 * unit, middle), 0.08 * unit, theme.text)
    if score is not None:
        draw_text(frame, str(score), (width / 2, middle), 0.095 * unit, theme.text)
    if word:
        draw_text(frame, word.upper(), (width / 2, _WORD_MIDDLE * unit), 0.075 * unit, theme.text)
