"""How much of the round remains."""

from collections import deque
from math import inf
from statistics import median

from bot.play.events import HudSampled

_TICK_LATENCY_S = 0.3  # A frame shows a tick about this long after it happened.
_SAMPLE_COUNT = 5  # The median of these ignores a misread digit.
_MAX_TICK_S = 5  # A larger decrease is a misreading or a new clock.


class Countdown:
    """Lasts `seconds`. If that is None, it lasts `default_s` until the game's clock is seen to tick."""

    def __init__(self, started_s: float, seconds: float | None, default_s: float) -> None:
        self.end_s = started_s + (seconds or default_s)
        self.last_tick_s = -inf
        self._may_follow_game = seconds is None
        self._end_estimates_s: deque[float] = deque(maxlen=_SAMPLE_COUNT)
        self._displayed_seconds: int | None = None
        self._sampled_s = started_s

    @property
    def has_clock(self) -> bool:
        return self._displayed_seconds is not None

    @property
    def has_ticked(self) -> bool:
        return self.last_tick_s > -inf

    @property
    def follows_game(self) -> bool:
        return self._may_follow_game and self.has_ticked

    def update(self, event: HudSampled) -> None:
        seconds, previous_seconds = event.hud.seconds_left, self._displayed_seconds
        if seconds is None:
            return
        if event.captured_s > self._sampled_s + 1:  # The clock may have been paused while it was hidden.
            self._end_estimates_s.clear()
        if previous_seconds is not None and 0 < previous_seconds - seconds <= _MAX_TICK_S:
            self.last_tick_s = event.captured_s
        is_paused = event.captured_s > self.last_tick_s + 1
        if seconds != previous_seconds or is_paused:
            self._end_estimates_s.append(event.captured_s + seconds - _TICK_LATENCY_S)
        if self.follows_game and self._end_estimates_s:
            self.end_s = median(self._end_estimates_s)
        self._displayed_seconds, self._sampled_s = seconds, event.captured_s

    def extend(self, hidden_s: float) -> None:
        """Assume that the game's clock was paused for `hidden_s`, until it is read again."""
        if self.follows_game:
            self.end_s += hidden_s
