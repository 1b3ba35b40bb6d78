"""How soon a game with changing tiles shows that it took a word, and how soon it takes input again."""

from math import inf

_DELAY_INCREMENT_S = 0.3
_DELAY_DECREMENT_S = 0.02  # For each accepted word, so that one long lock does not slow the whole round.
_MAX_DELAY_S = 2.0
_ONSET_MARGIN_S = 0.3


class InputLock:
    """`open_s` is when the next word may start. That is at once, until the game has ignored a gesture."""

    def __init__(self) -> None:
        self.open_s = -inf
        self._delay_s = 0.0
        self._max_onset_s: float | None = None

    @property
    def refusal_timeout_s(self) -> float | None:
        """A board that looks untouched this long after a word has refused it. None until that is measured."""
        return None if self._max_onset_s is None else self._max_onset_s + _ONSET_MARGIN_S

    def record_accepted(self, onset_s: float, settled_s: float) -> None:
        """The board still looked untouched `onset_s` after the word, and was read again at `settled_s`."""
        self._max_onset_s = max(self._max_onset_s or 0, onset_s)
        self.open_s = settled_s + self._delay_s
        self._delay_s = max(0.0, self._delay_s - _DELAY_DECREMENT_S)

    def record_ignored(self) -> None:
        self._delay_s = min(self._delay_s + _DELAY_INCREMENT_S, _MAX_DELAY_S)
