"""Whether video shows the same screen as a capture, judged at a grid of points."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels, Size

Samples = NDArray[np.uint8]
"""Y, U and V on the first axis, then the grid's rows and columns."""

_POINTS_ACROSS = 135  # Of the shorter side. Several fall on each digit of a score.
_BLUR_PX = 2  # How far compression smears an edge, in the video's pixels.
_FLAT_LEVELS = 16
_WRONG_LEVELS, _OTHER_INK_LEVELS = 24, 80
_MOST_WRONG = 0.03  # Of all points. The capture may show a moment between two pictures.
_MOST_DETAIL_WRONG, _LEAST_DETAIL = 0.2, 0.002
_MOST_POINTS_OF_OTHER_INK = 2
_BETTER_COLOURING_LEVELS = 0.3
_BLACK_LUMA = 20
_CUT_SHARE = 0.15


class Colouring(NamedTuple):
    """How an encoder turns colours into YUV. Streams often leave this out, so it is found by trial."""

    is_bt709: bool = False
    is_full_range: bool = False

    def to_yuv(self, colours: NDArray[np.float32]) -> NDArray[np.float32]:
        """Blue, green and red on the first axis become Y, U and V."""
        blue, green, red = colours
        of_red, of_blue = (0.2126, 0.0722) if self.is_bt709 else (0.299, 0.114)
        luma = of_red * red + (1 - of_red - of_blue) * green + of_blue * blue
        black, luma_gain, gain = (0, 1, 1) if self.is_full_range else (16, 219 / 255, 224 / 255)
        u, v = (blue - luma) / (2 - 2 * of_blue), (red - luma) / (2 - 2 * of_red)
        return np.stack([black + luma_gain * luma, 128 + gain * u, 128 + gain * v])


class Match(Enum):
    SAME = auto()
    DIFFERENT = auto()
    UNDECIDED = auto()


class Grid:
    """The same points of the screen, in a capture and in video of any size.

    `screenrecord` shrinks the screen to fit the video, and centres it between black bars.
    """

    def __init__(self, screen_size: Size, video_size: Size) -> None:
        self.screen_size, self.video_size = screen_size, video_size
        self.screen_box = left, top, right, bottom = _fit(screen_size, video_size)
        self.blur_px = round(_BLUR_PX * max(1, screen_size[0] / (right - left)))
        step = max(2, min(screen_size) // _POINTS_ACROSS)
        self.cols, self.rows = (np.arange(step // 2, side, step) for side in screen_size)
        self.video_cols = (left + (self.cols + 0.5) * (right - left) / screen_size[0]).astype(np.intp)
        self.video_rows = (top + (self.rows + 0.5) * (bottom - top) / screen_size[1]).astype(np.intp)
        left, top, right, bottom = _fit((screen_size[1], screen_size[0]), video_size)
        margin = 4 * _BLUR_PX
        in_rows = (self.video_rows >= top - margin) & (self.video_rows < bottom + margin)
        in_cols = (self.video_cols >= left - margin) & (self.video_cols < right + margin)
        self._beside_turned_screen = ~np.outer(in_rows, in_cols)

    def may_be_turned(self, samples: Samples) -> bool:
        """Whether the picture is black wherever a turned screen would leave bars."""
        bars = samples[0][self._beside_turned_screen]
        return bars.size > 0 and int(bars.max()) <= _BLACK_LUMA


@dataclass(slots=True)
class Span:
    """The range of each sample over consecutive pictures, one of which a capture should show."""

    low: Samples
    high: Samples
    is_still: bool = True

    def add(self, samples: Samples) -> None:
        self.low, self.high, self.is_still = (
            np.minimum(self.low, samples),
            np.maximum(self.high, samples),
            False,
        )


def is_cut(before: Samples, after: Samples) -> bool:
    """Whether more changed at once than play changes, as when an advertisement or a dialog appears."""
    change = np.abs(before[:, ::3, ::3].astype(np.int16) - after[:, ::3, ::3]).max(axis=0)
    return bool((change > _WRONG_LEVELS).mean() > _CUT_SHARE)


def compare(capture: Pixels, grid: Grid, span: Span, colouring: Colouring) -> tuple[Match, Colouring]:
    """Also gives the colouring that fits best. On a still screen, one changed digit is a difference."""
    colours, is_flat = _sample_capture(capture, grid)
    if not is_flat.any():
        return Match.UNDECIDED, colouring
    colours, low, high = colours[:, is_flat], span.low[:, is_flat], span.high[:, is_flat]

    def errors_by(candidate: Colouring) -> NDArray[np.float32]:
        expected = candidate.to_yuv(colours)
        outside: NDArray[np.float32] = np.maximum(low - expected, expected - high).max(axis=0).clip(min=0)
        return outside

    errors = {each: errors_by(each) for each in map(Colouring._make, product((False, True), repeat=2))}
    misfits = {each: float(errors[each].clip(max=_WRONG_LEVELS).mean()) for each in errors}
    misfits[colouring] -= _BETTER_COLOURING_LEVELS
    best = min(misfits, key=misfits.__getitem__)
    wrong = errors[best] > _WRONG_LEVELS
    has_other_ink = (errors[best] > _OTHER_INK_LEVELS).sum() > _MOST_POINTS_OF_OTHER_INK
    if wrong.mean() > _MOST_WRONG or (span.is_still and has_other_ink):
        return Match.DIFFERENT, colouring
    detail = np.abs(colours - np.median(colours, axis=1, keepdims=True)).max(axis=0) > _WRONG_LEVELS
    if detail.mean() < _LEAST_DETAIL or wrong.sum() > _MOST_DETAIL_WRONG * detail.sum():
        return Match.UNDECIDED, colouring  # Any two nearly blank screens agree at most points.
    return Match.SAME, best


def _sample_capture(capture: Pixels, grid: Grid) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """The colours, and which points are far enough from an edge for video to keep their colour."""
    steps = (0, -grid.blur_px, grid.blur_px)
    bands = [capture.take(grid.rows + step, axis=0, mode="clip") for step in steps]
    around = np.stack([band.take(grid.cols + step, axis=1, mode="clip") for band in bands for step in steps])
    return np.moveaxis(around[0], 2, 0).astype(np.float32), np.ptp(around, axis=0).max(axis=2) <= _FLAT_LEVELS


def _fit(screen_size: Size, video_size: Size) -> tuple[int, int, int, int]:
    (width, height), (video_width, video_height) = screen_size, video_size
    if video_height * width > video_width * height:
        width, height = video_width, max(1, video_width * height // width)
    else:
        width, height = max(1, video_height * width // height), video_height
    left, top = (video_width - width) // 2, (video_height - height) // 2
    return left, top, left + width, top + height
