"""Holds a game back until its player has arrived."""

from bot.mock.app import Exit, Touch, Window
from bot.mock.apps.word_game import WordGame
from bot.pixels import Pixels, Size


class StartsOnDemand:
    """An `App` whose game begins at the first capture or touch, so that connecting costs no playing time."""

    def __init__(self, game: WordGame) -> None:
        self._game = game
        self._started_s: float | None = None

    @property
    def package(self) -> str:
        return self._game.package

    def launch(self, size: Size) -> None:
        self._game.launch(size)

    def window(self, at_s: float) -> Window:
        return self._game.window(self._time_so_far(at_s))

    def touch(self, touch: Touch) -> None:
        self._game.touch(touch._replace(at_s=self._game_time(touch.at_s)))

    def render(self, at_s: float) -> Pixels:
        return self._game.render(self._game_time(at_s))

    def back(self, at_s: float) -> None:
        self._game.back(self._game_time(at_s))

    def start(self, at_s: float) -> None:
        self._game.start(self._game_time(at_s))

    def stop(self, at_s: float) -> None:
        self._game.stop(self._game_time(at_s))

    def is_running(self, at_s: float) -> bool:
        return self._game.is_running(self._time_so_far(at_s))

    def exits(self, at_s: float) -> list[Exit]:
        return self._game.exits(self._time_so_far(at_s))

    def _time_so_far(self, at_s: float) -> float:
        return 0 if self._started_s is None else at_s - self._started_s

    def _game_time(self, at_s: float) -> float:
        if self._started_s is None:
            self._started_s = at_s
        return at_s - self._started_s
