"""`wordswipe demo`: plays a round on the built-in mock phone."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from bot.board.typed import parse_board
from bot.cli.mock_options import MockGameOptions
from bot.cli.options import option
from bot.cli.round_options import RoundOptions
from bot.clock import SystemClock
from bot.device.phone import Phone
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.installed_lists import installed_list
from bot.games.rules import Choices
from bot.mock.apps.level_game import LevelGame
from bot.mock.apps.word_game import GameOptions
from bot.mock.choosing import choose_own_game, read_settings
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.play.session import Session
from bot.report.outputs import RunFiles
from bot.report.run_reporter import Reporting, RunReporter
from bot.text import decode_argument
from bot.words.languages import language_code
from bot.words.wordlists import load_word_list

_OPENING_S = 0.8
_ROUND_S = 45
_WAIT_S = 30.0
_LEAST_SHOWN_S = 10.0  # A shorter round could be over before its board is read, so the bot ends it instead.


@dataclass(frozen=True, kw_only=True)
class Options(MockGameOptions, RoundOptions):
    seed: Annotated[int, option("--seed", "N", "Another number deals another board.")] = 1


def demo(given: Options) -> None:
    """By default it is 45 seconds of Boggle."""
    files = RunFiles(html=given.html, record=given.record)
    files.check([*(given.mission or ()), given.game, given.words])
    reporter = RunReporter(Reporting(files=files, as_json=given.as_json, verbose=given.verbose))
    game = given.game or FALLBACK_GAME
    profile = Catalogue().get(game)
    language = language_code(given.language or profile.language or "en")
    seconds = given.seconds or (profile.round_seconds if profile.mission else _ROUND_S)
    wishes = replace(
        given.for_play(),
        choices=Choices(None if given.invented or given.lexica else game, language),
        seconds=seconds if seconds < _LEAST_SHOWN_S else None,
        wait_s=_WAIT_S,
    )
    session = Session(wishes, reporter, store=None)
    hints = Choices(game).get_shape_hints(Catalogue())
    typed = parse_board(decode_argument(given.board), hints=hints) if given.board else None
    listed = load_word_list(language, given.words or installed_list(language, profile.name))
    timing: dict[str, Any] = {
        "seconds": max(seconds, _LEAST_SHOWN_S),
        "opening_s": _OPENING_S,
        "seed": given.seed,
    }
    dealt = {"board": typed, "language": language, "words": listed if given.words else None}
    app = choose_own_game(
        given.invented, given.lexica, given.changes, timing | dealt, game=given.game, mission=given.mission
    ) or build_game(
        game,
        board=typed,
        seed=given.seed,
        words=listed,
        mission=wishes.mission,
        language=language,
        options=GameOptions(**timing | read_settings(given.changes, GameOptions)),
    )
    clock = SystemClock()
    with reporter.running(), MockPhone(app, clock) as mock:
        session.play(Phone(mock.link(), clock))
    reporter.notify(f"The mock game's referee awarded {app.score:,} points.")
    if isinstance(app, LevelGame):
        reporter.notify(app.outcome)
