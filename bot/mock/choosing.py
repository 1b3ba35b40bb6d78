"""Chooses an invented game, and changes a game's settings, by what is typed for `mock` or `demo`."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from bot.errors import UsageError
from bot.games.controls import Entry
from bot.mock.apps.invented_game import InventedGame
from bot.mock.apps.own_rules import SCORINGS
from bot.mock.apps.traits import LEXICA_MODES, Traits
from bot.mock.apps.word_game import GameOptions
from bot.mock.drawing.themes import INVENTED_THEMES
from bot.mock.games import invented_game, lexica_game
from bot.text import decode_argument, excerpt
from bot.words.languages import fold

_HAVE_OPTIONS = {"seconds", "seed", "rounds", "board", "language", "words"}
_CHOICES = {"scoring": tuple(SCORINGS), "theme": tuple(INVENTED_THEMES), "entry": tuple(Entry)}


def read_settings(texts: Sequence[str] | None, kind: type[GameOptions]) -> dict[str, Any]:
    """Keywords for `kind`. A list is written as in JSON, and words with commas between."""
    types = get_type_hints(kind, include_extras=True)
    names = sorted({each.name for each in fields(kind)} - _HAVE_OPTIONS)
    settings: dict[str, Any] = {}
    for text in texts or ():
        name, equals, value = (part.strip() for part in decode_argument(text).partition("="))
        name = name.lower().replace("-", "_")
        if name not in names or not equals:
            others = "" if kind is Traits else " --invented and --lexica games have more."
            raise UsageError(
                f"--set takes NAME=VALUE, not {excerpt(text)}. The names are {', '.join(names)}.{others}"
            )
        settings[name] = _read_value(name, value, types[name])
    return settings


def choose_own_game(
    invented: bool, lexica: str | None, texts: Sequence[str] | None, given: dict[str, Any], **others: object
) -> InventedGame | None:
    """`given` are the traits that have options. `others` are options that such a game has no use for."""
    if not invented and lexica is None:
        return None
    chosen = [name for name, value in {"invented": invented, "lexica": lexica, **others}.items() if value]
    if len(chosen) > 1:
        raise UsageError(f"--{chosen[0]} doesn't go with --{chosen[1]}. Leave one of them out.")
    traits = {name: value for name, value in given.items() if value is not None}
    traits |= read_settings(texts, Traits)
    if "lacks" in traits:
        traits["lacks"] = {fold(word, traits.get("language", "en")) for word in traits["lacks"]}
    if lexica is None:
        return invented_game(any_controls=True, **traits)
    return lexica_game(_choose(lexica, tuple(LEXICA_MODES), "--lexica"), **traits)


def _read_value(name: str, text: str, kind: Any) -> Any:
    if choices := get_args(kind) if get_origin(kind) is Literal else _CHOICES.get(name):
        return _choose(text, choices, f"--set {name}")
    if name == "lacks":
        return text.replace(",", " ").split()
    try:
        if get_origin(kind) is tuple:
            return msgspec.json.decode(text, type=kind)
        return msgspec.convert(text, kind, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"--set {name} can't be {excerpt(text)}: {error}.") from error


def _choose(text: str, choices: Sequence[str], option: str) -> str:
    for choice in choices:
        if choice == text.lower():
            return choice
    raise UsageError(f"{option} can't be {excerpt(text)}. Choose from {', '.join(choices)}.")
