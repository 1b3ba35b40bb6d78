"""`wordswipe mock`: serves the mock phone on loopback, for `adb connect`."""

import json
import math
import signal
import time
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli import options
from bot.cli.mock_options import MockGameOptions, choose_showing
from bot.cli.options import SELF_TEST, notify, option
from bot.clock import SystemClock
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.rules import Choices
from bot.mock.apps.on_demand import StartsOnDemand
from bot.mock.apps.referee import Tally
from bot.mock.apps.word_game import GameOptions
from bot.mock.choosing import choose_own_game, read_settings
from bot.mock.drawing.themes import DEFAULT_THEME, THEMES
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from bot.mock.settings import ANDROID_VERSIONS, PhoneSettings, VideoSettings
from bot.mock.wire.adbd import Adbd
from bot.mock.wire.transport import State
from bot.text import counted
from bot.words.languages import language_code
from bot.words.sought import read_mission
from bot.words.wordlists import load_word_list

_DAY_S = 86_400


def _finite(value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise typer.BadParameter("nan is not a number.")
    return value


def _number(flag: str, least: float, most: float, text: str, heading: str | None = None) -> object:
    return option(flag, "N", text, heading, min=least, max=most, callback=_finite)


def mock(
    own: MockGameOptions,
    port: Annotated[int, _number("--port", 0, 65535, "The port to listen on; 0 takes a free one.")] = 0,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Whose rules apply. Default: boggle.")
    ] = None,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="IMAGE", help="Show this picture. It needs a label, or --board and --box."),
    ] = None,
    box: Annotated[
        str | None, typer.Option(metavar="L,T,R,B", help="The edges of the screenshot's tiles, in pixels.")
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language of the dice and the words.")
    ] = "en",
    words: options.Words = None,
    mission: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS|FILE", help="The words that a level lists. Default: everyday words."),
    ] = None,
    seconds: Annotated[
        float | None, _number("--seconds", 0.1, _DAY_S, "A round's length. Default: the game's.")
    ] = None,
    rounds: Annotated[int, _number("--rounds", 1, 1000, "Rounds in a row.")] = 1,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Seeds the dice, the jitter and dropped gestures.")
    ] = 0,
    drop: Annotated[
        float, _number("--drop", 0, 1, "The share of gestures that the game loses.", SELF_TEST)
    ] = 0,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(THEMES)}.")] = None,
    screen: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="The screen's size. Default: 1080x2400, or the screenshot's size."),
    ] = None,
    api: Annotated[
        int, _number("--api", min(ANDROID_VERSIONS), max(ANDROID_VERSIONS), "Android's API level.", SELF_TEST)
    ] = 34,
    fps: Annotated[float, _number("--fps", 1, 240, "Display frames a second.", SELF_TEST)] = 60,
    poll: Annotated[
        bool, option("--poll", None, "Look at the finger once a frame, like a game engine.", SELF_TEST)
    ] = False,
    capture_ms: Annotated[
        float, _number("--capture-ms", 0, 60_000, "A raw capture's time; PNG takes double.", SELF_TEST)
    ] = 300,
    video: Annotated[
        bool, option("--video/--no-video", None, "Give the phone screenrecord.", SELF_TEST)
    ] = True,
    bandwidth: Annotated[
        float | None, _number("--bandwidth", 0.1, 10_000, "Limit the link, in MB/s.", SELF_TEST)
    ] = None,
    state: Annotated[
        State, option("--state", None, "How adb lists the phone.", SELF_TEST, case_sensitive=False)
    ] = State.ONLINE,
    serve_for: Annotated[
        float | None, _number("--serve-for", 0, _DAY_S, "Stop after this many seconds. Default: at Ctrl-C.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Prints its referee's tally when stopped."""
    hints = Choices(game).get_shape_hints(Catalogue())
    showing = choose_showing(own.board, hints, theme or DEFAULT_THEME, screenshot, box, screen)
    language = language_code(language)
    given: dict[str, Any] = {"seconds": seconds, "drop_share": drop, "seed": seed}
    listed = load_word_list(language, words, notify)
    dealt = {
        "rounds": rounds,
        "board": showing.board,
        "language": language,
        "words": listed if words else None,
    }
    hosted = choose_own_game(
        own.invented,
        own.lexica,
        own.changes,
        given | dealt | {"theme": theme and theme.lower()},
        game=game,
        screenshot=screenshot,
        mission=mission,
    ) or build_game(
        game or showing.game or FALLBACK_GAME,
        board=showing.board,
        mission=read_mission(mission, None, notify),
        seed=seed,
        words=listed,
        language=language,
        rounds=rounds,
        options=GameOptions(**given | read_settings(own.changes, GameOptions)),
        skin=showing.skin,
    )
    settings = PhoneSettings(
        api=api,
        size=showing.size,
        fps=fps,
        poll_finger=poll,
        seed=seed,
        capture_ms=capture_ms,
        png_capture_ms=2 * capture_ms,
        link_mb_per_s=bandwidth,
        video=VideoSettings() if video else None,
    )
    with (
        MockPhone(StartsOnDemand(hosted), SystemClock(), settings) as phone,
        Adbd(phone, port, state) as adbd,
    ):
        _serve(adbd.address, serve_for)
    print(json.dumps(asdict(hosted.tally())) if as_json else _describe(hosted.tally()))


def _serve(address: str, seconds: float | None) -> None:
    """Wait for Ctrl-C, SIGTERM or the end of `seconds`."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            notify("The mock phone is ready. Its round starts at the first capture. Connect with:")
            notify(f"    adb connect {address}")
            while seconds is None:
                time.sleep(_DAY_S)
            time.sleep(seconds)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _describe(tally: Tally) -> str:
    verdicts = Counter(gesture.verdict for gesture in tally.gestures)
    return "\n".join(
        [
            f"{counted(tally.score, 'point')} from {counted(len(tally.gestures), 'gesture')}.",
            *(f"{number:>7,} {verdict}" for verdict, number in verdicts.most_common()),
            f"Touches with no board showing: {tally.stray_touches:,}.",
            f"Presses on neither a tile nor a button: {sum(press.astray for press in tally.presses):,}.",
        ]
    )
