"""From injected touches to those that a game sees, which depends on when display frames fall."""

import random
from collections import deque
from collections.abc import Iterator

from bot.mock.app import SCREEN_DP, Action, Touch

# Jitter must leave the frames in order.
_MAX_JITTER_SHARE = 0.45
_JITTER_CYCLE = 4093
_ZONE_DP, _SLOP_DP = 30, 6
_LONG_PRESS_S = 0.25


class Frames:
    """When each display frame begins."""

    def __init__(self, fps: float, jitter_ms: float, seed: int) -> None:
        self.period_s = 1 / fps
        limit_s = min(jitter_ms / 1000, _MAX_JITTER_SHARE * self.period_s)
        rng = random.Random(seed)
        self._offsets_s = [rng.uniform(-limit_s, limit_s) for _ in range(_JITTER_CYCLE)]

    def next_after(self, at_s: float) -> float:
        number = int(at_s / self.period_s)
        while (start_s := number * self.period_s + self._offsets_s[number % _JITTER_CYCLE]) <= at_s:
            number += 1
        return start_s


class Touchscreen:
    """Holds injected touches until they are asked for, so nothing has to tick.

    Android gives an app one MOVE a frame, the newest; DOWN and UP go at once, after any waiting
    MOVE. A game that polls sees less: only where the finger is, if it is down, as each frame begins.
    """

    def __init__(self, frames: Frames, polled: bool) -> None:
        self._frames = frames
        self._polled = polled
        self._injected: deque[Touch] = deque()
        self._waiting: Touch | None = None
        self._game_sees_finger = False
        self.finger_down = False

    def inject(self, touch: Touch) -> None:
        if touch.action is Action.DOWN and self.finger_down:
            self._injected.append(touch._replace(action=Action.CANCEL))
        if touch.action is Action.DOWN or self.finger_down:  # Android drops events outside a gesture.
            self._injected.append(touch)
            self.finger_down = touch.action in (Action.DOWN, Action.MOVE)

    def deliver(self, until_s: float) -> Iterator[Touch]:
        """The touches that reach the game by then, and have not been delivered yet."""
        while self._injected and self._injected[0].at_s <= until_s:
            touch = self._injected.popleft()
            yield from self._release(touch.at_s)
            if self._polled or touch.action is Action.MOVE:
                self._waiting = touch._replace(at_s=self._frames.next_after(touch.at_s))
                continue
            if self._waiting:
                yield self._waiting._replace(at_s=touch.at_s)
                self._waiting = None
            yield touch
        yield from self._release(until_s)

    def _release(self, until_s: float) -> Iterator[Touch]:
        if self._waiting is None or self._waiting.at_s > until_s:
            return
        touch, self._waiting = self._waiting, None
        if not self._polled:
            yield touch
            return
        was_down, self._game_sees_finger = self._game_sees_finger, touch.action in (Action.DOWN, Action.MOVE)
        if self._game_sees_finger:
            yield touch._replace(action=Action.MOVE if was_down else Action.DOWN)
        elif was_down:
            yield touch


class BackGesture:
    def __init__(self) -> None:
        self._down: Touch | None = None
        self._is_taken = False

    def filter(self, touch: Touch, size: tuple[int, int]) -> tuple[Touch | None, bool]:
        """What the app gets instead of this touch, and whether Android now goes back."""
        dp = min(size) / SCREEN_DP
        if touch.action is Action.DOWN:
            self._down = touch if min(touch.x, size[0] - touch.x) < _ZONE_DP * dp else None
            self._is_taken = False
        elif self._is_taken:
            return None, touch.action is Action.UP
        elif self._down and touch.action is Action.MOVE:
            dx, dy = abs(touch.x - self._down.x), abs(touch.y - self._down.y)
            if touch.at_s - self._down.at_s > _LONG_PRESS_S or dy > max(dx, _SLOP_DP * dp):
                self._down = None
            elif dx > max(dy, _SLOP_DP * dp):
                self._is_taken = True
                return touch._replace(action=Action.CANCEL), False
        return touch, False
