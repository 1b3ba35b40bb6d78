"""`wordswipe history`: lists or clears the rounds that `play` has played."""

import json
import sys
from typing import Annotated

import typer

from bot.cli import options
from bot.cli.options import notify
from bot.games.catalogue import Catalogue
from bot.report.boards import wants_colour
from bot.report.history import History, format_history, history_to_json
from bot.text import counted, excerpt

Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")]
Last = Annotated[
    int, typer.Option("--last", min=1, metavar="N", help="List this many rounds. Totals and JSON cover all.")
]
Clear = Annotated[bool, typer.Option("--clear", help="Delete them.")]


def history(game: Game = None, last: Last = 10, clear: Clear = False, as_json: options.Json = False) -> None:
    """Shows each game's totals and bests too."""
    if game and (catalogue := Catalogue(notify)).knows(game):
        game = catalogue.get(game).name
    past = History(notify)
    rounds = past.clear(game) if clear else past.load(game)
    if as_json:
        print(json.dumps(history_to_json(rounds)))
    elif clear:
        print(f"Cleared {counted(len(rounds), 'round')}.")
    elif rounds:
        print(format_history(rounds, last, wants_colour(sys.stdout)))
    else:
        print(f"No rounds{f' of {excerpt(game)}' if game else ''} yet. `wordswipe play` adds each one.")
