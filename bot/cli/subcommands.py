"""The list of subcommands. Each is imported only when it runs, so that the others cost nothing."""

import importlib
from collections.abc import Callable
from inspect import getdoc
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from bot.cli.command import Command, flattened

COMMANDS = {
    "demo": "Play a round on the built-in mock phone.",
    "play": "Play on a phone or in a window.",
    "solve": "Rank the words on a board, or coach you on it.",
    "serve": "Serve a page that solves a screenshot.",
    "read": "Show the boards in pictures.",
    "check": "Say whether a word is on a board, and where.",
    "replay": "Re-read labelled screenshots and re-plan recordings.",
    "report": "Pack a recorded round into one file for a bug report.",
    "calibrate": "Teach the reader a game that it misreads.",
    "doctor": "Check Tesseract, and the phone or the window.",
    "generate": "Make a puzzle, or roll Boggle's dice.",
    "mock": "Serve a mock phone for `adb connect`.",
    "games": "List the games, languages and word lists, or install one.",
    "learned": "List or clear what play has learned.",
    "history": "List or clear past rounds.",
}
"""Summaries by name. Each name is a module in this package, with a function of the same name.

That function's docstring continues the summary in the subcommand's own `--help`.
"""


def load_command(name: str) -> Callable[..., None]:
    function: Callable[..., None] = getattr(importlib.import_module(f"bot.cli.{name}"), name)
    return flattened(function)


def register_command(app: typer.Typer, name: str, function: Callable[..., None]) -> None:
    help_text = f"{COMMANDS[name]} {getdoc(function) or ''}".strip()
    app.command(name, cls=Command, help=help_text)(function)


class LazyGroup(TyperGroup):
    """Lists the subcommands by their summaries, and imports one only to complete its options."""

    def __init__(self, **attributes: Any) -> None:
        attributes["commands"] = {
            name: TyperCommand(name, help=summary) for name, summary in COMMANDS.items()
        }
        super().__init__(**attributes)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, remaining_arguments = super().resolve_command(ctx, args)
        if name is None:
            return None, None, remaining_arguments
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        register_command(app, name, load_command(name))
        return name, typer.main.get_command(app), remaining_arguments
