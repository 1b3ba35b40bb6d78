"""A captured screen, and what captures one."""

from dataclasses import dataclass
from typing import Protocol

from bot.pixels import Pixels, Size

_BLACK_LEVEL = 6


@dataclass(frozen=True, slots=True)
class Frame:
    """The screen as it was at some moment between `started_s` and `ended_s`.

    A frame of video is not exact: compression has blurred it, and it may have been resized.
    """

    pixels: Pixels
    started_s: float
    ended_s: float
    is_exact: bool = True

    @property
    def size(self) -> Size:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def is_black(self) -> bool:
        """The system's bars may stay lit around a protected app, so the edges are left out."""
        height, width = self.pixels.shape[:2]
        middle = self.pixels[height // 8 : height - height // 8 : 4, width // 8 : width - width // 8 : 4]
        return int(middle.max()) <= _BLACK_LEVEL


class Screen(Protocol):
    """`bot.device.screen.PhoneScreen` says what each method does."""

    @property
    def capture_s(self) -> float | None: ...
    def capture(self) -> Frame: ...
    def try_next_display(self) -> bool: ...
