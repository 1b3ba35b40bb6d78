"""wordswipe as a library: read a board, solve it, play a round.

The names in `__all__`, and `bot.testing`, are the public API. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Board",
    "Bonus",
    "Ending",
    "Outcome",
    "Reading",
    "RoundResult",
    "Solution",
    "Tile",
    "Word",
    "Words",
    "WordswipeError",
    "play_round",
    "read_board",
    "read_boards",
    "solve",
    "solve_all",
]

_MODULES_BY_NAME = {
    "Board": "bot.board.grid",
    "Bonus": "bot.board.tile",
    "Ending": "bot.play.result",
    "Outcome": "bot.play.result",
    "Reading": "bot.vision.reading",
    "RoundResult": "bot.play.result",
    "Solution": "bot.library.solution",
    "Tile": "bot.board.tile",
    "Word": "bot.board.word",
    "Words": "bot.library.words",
    "WordswipeError": "bot.errors",
}

if TYPE_CHECKING:
    from bot.api import play_round, read_board, read_boards, solve, solve_all
    from bot.board.grid import Board
    from bot.board.tile import Bonus, Tile
    from bot.board.word import Word
    from bot.errors import WordswipeError
    from bot.library.solution import Solution
    from bot.library.words import Words
    from bot.play.result import Ending, Outcome, RoundResult
    from bot.vision.reading import Reading

    __version__: str
else:

    def __getattr__(name: str) -> object:
        """Import `name` on first use, because every command imports this package and few need it all."""
        if name == "__version__":
            return import_module("importlib.metadata").version("wordswipe")
        if name not in __all__:
            raise AttributeError(f"module 'bot' has no attribute {name!r}")
        return getattr(import_module(_MODULES_BY_NAME.get(name, "bot.api")), name)

    def __dir__() -> list[str]:
        return __all__
