"""`wordswipe serve`: a page that solves a screenshot."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from bot.answers.solving import Request
from bot.cli.options import Common, DeviceOptions, RuleOptions, notify, option
from bot.cli.settings import options_for, options_for_chosen_game
from bot.errors import WordswipeError
from bot.games.catalogue import Catalogue
from bot.words.languages import language_code
from bot.words.wordlists import load_word_list_once

if TYPE_CHECKING:
    from bot.web.device_feed import WatchedDevice


@dataclass(frozen=True, kw_only=True)
class Options(DeviceOptions, RuleOptions):
    common: Common = False
    port: Annotated[
        int, option("--port", "N", "The port to listen on; 0 takes a free one.", min=0, max=65535)
    ] = 0
    lan: Annotated[
        bool, option("--lan", None, "Open the page to the local network, and print a QR code.")
    ] = False
    keep_token: Annotated[
        bool, option("--keep-token", None, "Keep the token and the port between runs, for a saved address.")
    ] = False
    phone: Annotated[bool, option("--phone", None, "Show each new board on the phone, touching nothing.")] = (
        False
    )


def serve(context: typer.Context, given: Options) -> None:
    """A game or a language that is chosen on the page wins over these options."""
    from bot.web.addresses import format_qr_code
    from bot.web.server import open_listener, run_server

    def build_request(chosen_game: str | None, recognised_game: str | None) -> Request:
        if chosen_game:
            options = options_for_chosen_game(context, Options, chosen_game)
        else:
            options = options_for(context, Options, recognised_game)
        return Request(options.choices, options.words, common=options.common)

    _validate_options(given)
    watched_device = _connect_device(context, given)
    listener = open_listener(given.port, given.lan, given.keep_token, notify)
    first_url, *other_urls = listener.urls
    print(first_url, flush=True)
    if given.lan:
        print(format_qr_code(first_url), *other_urls, sep="\n", flush=True)
        advice = " If the page does not open, try the addresses below the code." if other_urls else ""
        notify(f"Scan the code with a phone on the same network.{advice} Ctrl-C stops.")
    else:
        notify("Open that address in a browser. To use it from a phone, add --lan. Ctrl-C stops.")
    run_server(listener, build_request, watched_device, notify)


def _connect_device(context: typer.Context, given: Options) -> WatchedDevice | None:
    """A device that only config.toml names is optional, because that setting may be meant for `play`."""
    from bot.web.device_feed import WatchedDevice

    if not given.phone and given.window is None:
        return None
    try:
        return WatchedDevice(given.connect(), given.connect)
    except WordswipeError as error:
        sources = [context.get_parameter_source(name) for name in ("phone", "window")]
        if any(source and source.name == "COMMANDLINE" for source in sources):
            raise
        notify(f"Warning: the page will show no device. {error}")
        return None


def _validate_options(given: Options) -> None:
    """Raise now, in the terminal, for a value that would make every request fail."""
    language = language_code(given.language or "en")
    if given.game:
        Catalogue().get(given.game)
    if given.words:
        load_word_list_once(language, given.words, notify)
