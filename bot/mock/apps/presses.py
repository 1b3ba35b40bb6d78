"""The log of where a player's finger came down."""

from dataclasses import dataclass
from enum import StrEnum

from bot.mock.apps.timeline import Screen


class Target(StrEnum):
    TILE = "tile"
    SUBMIT = "submit"
    CLEAR = "clear"
    TOOL = "tool"
    START = "start"
    AGAIN = "again"
    BACK = "back"
    AD_CLOSE = "ad's close button"
    NOTIFICATION = "notification"
    ELSEWHERE = "elsewhere"


@dataclass(frozen=True, slots=True)
class Press:
    """A finger-down, or Android's Back key, which has no `point`."""

    at_s: float
    screen: Screen
    target: Target
    point: tuple[float, float] | None = None

    @property
    def astray(self) -> bool:
        """On neither a tile nor one of the game's own buttons. Back belongs on the results only."""
        if self.target is Target.BACK:
            return self.screen is not Screen.RESULTS
        return self.target in (Target.AD_CLOSE, Target.NOTIFICATION, Target.ELSEWHERE)
