"""A mock phone for other projects' tests. This module is part of the public API."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.board.grid import Board
from bot.device.phone import Phone
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.rules import Choices
from bot.library.arguments import (
    File,
    build_argument_error,
    parse_duration,
    parse_game,
    parse_integer,
    parse_mission,
)
from bot.library.boards import WRITTEN_TYPES, WrittenBoard, parse_written_boards
from bot.library.words import Words, parse_words
from bot.mock.apps.word_game import GameOptions, WordGame
from bot.mock.clock import SimulatedClock
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import PhoneSettings
from bot.words.wordlists import load_word_list_once

__all__ = ["MockGame", "mock_game"]


class MockGame:
    """Pass `phone` to `play_round`. The rest is the verdict of a referee that sees only touches."""

    def __init__(self, game: WordGame, mock: MockPhone, phone: Phone) -> None:
        self._game, self._mock = game, mock
        self.phone = phone

    @property
    def score(self) -> int:
        self._mock.sync()
        return self._game.score

    @property
    def accepted(self) -> list[str]:
        """The words that earned points, in the order played."""
        self._mock.sync()
        return self._game.accepted


@contextmanager
def mock_game(
    board: WrittenBoard | None = None,
    *,
    game: File = FALLBACK_GAME,
    language: str | None = None,
    words: Words | File | Iterable[str] | None = None,
    mission: File | Iterable[str] | None = None,
    seconds: float | None = None,
    seed: int = 0,
) -> Iterator[MockGame]:
    """A round on a typed board, or on dice rolled from `seed`. `words` are all that the game accepts.

    It runs on simulated time, so a round takes seconds and always comes out the same. Play it from
    the thread that entered this context.
    """
    catalogue = Catalogue()
    game_name = parse_game(game) or FALLBACK_GAME
    profile = catalogue.get(game_name)
    word_source, language = parse_words(words, language)
    language = language or profile.language or "en"
    app = build_game(
        game_name,
        board=_parse_board(board, catalogue, Choices(game_name, language)),
        seed=parse_integer("seed", seed),
        words=load_word_list_once(language, word_source, join_phrases=bool(profile.mission)),
        mission=parse_mission(mission, language),
        language=language,
        options=GameOptions(seconds=None if seconds is None else parse_duration("seconds", seconds)),
    )
    clock = SimulatedClock()
    # Encoding video would take most of a test's time.
    with MockPhone(app, clock, PhoneSettings(video=None)) as mock:
        yield MockGame(app, mock, Phone(mock.link(), clock))


def _parse_board(value: object, catalogue: Catalogue, choices: Choices) -> Board | None:
    if value is None or (isinstance(value, str) and not value):
        return None
    if not (sources := parse_written_boards(value, catalogue, choices)):
        raise build_argument_error("mock_game", WRITTEN_TYPES, value)
    return next(sources).board
