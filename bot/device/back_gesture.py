"""Keeps a swipe that starts near a side of the screen from being taken for Android's Back gesture."""

from collections.abc import Sequence

from bot.device.shell import Shell
from bot.pixels import Point, Size

# At its most sensitive the gesture starts within 40 dp of a side, and phones are 360 dp wide or more.
_ZONE_SHARE = 41 / 360


def has_back_gesture(shell: Shell) -> bool:
    return "2" in shell.run("settings get secure navigation_mode").splitlines()


def avoid_back_gesture(points: Sequence[Point], frame: Size, slack_px: int, is_on: bool) -> list[Point]:
    """Start further in, by `slack_px` at most. Makers have gestures of their own, so this is always done.

    Where that is not far enough and Android's gesture `is_on`, start with a vertical move inside
    the tile: Android then leaves the rest of the swipe to the app. That costs one more event.
    """
    (x, y), *rest = points
    zone_px = round(_ZONE_SHARE * min(frame))
    shift_px = min(max(x, zone_px), frame[0] - zone_px) - x
    if not (rest and shift_px and slack_px):
        return list(points)
    if abs(shift_px) > slack_px and is_on and rest[0][0] != x:
        return [(x, y - slack_px), (x, y + slack_px), *rest]
    return [(x + max(-slack_px, min(shift_px, slack_px)), y), *rest]
