"""What the mock phone needs from a game. All times are seconds since the phone was switched on."""

from enum import IntEnum, StrEnum
from typing import NamedTuple, Protocol

from bot.pixels import Pixels, Size

SHADE_TITLE = "NotificationShade"
POPUP_TITLE = "PopupWindow:abc123"
SCREEN_DP = 360
"""The screen's shorter side."""


class Action(StrEnum):
    DOWN = "DOWN"
    MOVE = "MOVE"
    UP = "UP"
    CANCEL = "CANCEL"


class Touch(NamedTuple):
    at_s: float
    action: Action
    x: float
    y: float


class Window(NamedTuple):
    """The app in the foreground, and the size of the screen as it is turned."""

    package: str
    size: Size
    title: str | None = None
    """Of the window that has the focus, if that is not the app's activity."""


class ExitReason(IntEnum):
    CRASH = 4
    USER_REQUESTED = 10


class Exit(NamedTuple):
    """Android notes a crash at once, though the process stays while the error dialog is up."""

    at_s: float
    reason: ExitReason
    was_in_front: bool
    has_ended: bool


class App(Protocol):
    """A game. The phone makes one call at a time, and delivers all earlier touches before it renders."""

    @property
    def package(self) -> str: ...

    def launch(self, size: Size) -> None:
        """Called once, at time 0."""

    def window(self, at_s: float) -> Window: ...

    def touch(self, touch: Touch) -> None:
        """Touches come in whole gestures: a DOWN, any MOVEs, then an UP or a CANCEL."""

    def render(self, at_s: float) -> Pixels:
        """The screen. The phone does not change the array."""

    def back(self, at_s: float) -> None:
        """Android's Back key."""

    def start(self, at_s: float) -> None:
        """Starts the app, or brings it to the front. It has no effect on one that is there already."""

    def stop(self, at_s: float) -> None:
        """Ends the app's process, and closes its error dialog."""

    def is_running(self, at_s: float) -> bool:
        """Whether the app has a process, in front or not."""

    def exits(self, at_s: float) -> list[Exit]:
        """One for each of its processes that has crashed or was closed, oldest first."""
