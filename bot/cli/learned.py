"""`wordswipe learned`: lists or clears what play has remembered."""

import json
from typing import Annotated

import msgspec
import typer

from bot.cli import options
from bot.cli.options import notify
from bot.device.touch_memory import TouchFile, touch_file
from bot.games.catalogue import Catalogue
from bot.games.toml_text import CONTROL_CHARACTERS
from bot.play.storage.learned_state import LearnedFile, LearnedStateStore
from bot.text import counted
from bot.words.languages import language_code

Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")]
Language = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="Only this language's words.")
]
Clear = Annotated[bool, typer.Option("--clear", help="Forget them.")]


def learned(
    game: Game = None, language: Language = None, clear: Clear = False, as_json: options.Json = False
) -> None:
    """That is each game's rules, refused words and pace.

    It is also the touch methods that failed on each phone, and the results of its touch test.
    """
    catalogue = Catalogue(notify)
    game = catalogue.get(game).name if game and catalogue.knows(game) else game
    language = language_code(language) if language else None
    memory = LearnedStateStore(notify)
    touch = TouchFile() if game or language else _load_touch_file(clear)
    failed = {phone: sorted(methods) for phone in touch.failed_at if (methods := touch.recent(phone))}
    chosen = memory.forget(game, language) if clear else memory.load().split(game, language)[0]
    profiles = [] if language else memory.forget_profiles(game) if clear else memory.list_profile_files(game)
    if as_json:
        others = {"profiles": list(map(str, profiles)), "failed_touch": failed, "touch_hints": touch.hints}
        print(json.dumps(msgspec.to_builtins(chosen) | msgspec.to_builtins(others)))
        return
    lines = _describe(chosen) + [f"{file.stem} has rules in {file}" for file in profiles]
    lines += [f"Touch through {' and '.join(methods)} failed on {phone}" for phone, methods in failed.items()]
    lines += [
        f"The touch test chose {hints.method} at {hints.dwell_ms:g} ms a tile on {device}"
        for device, hints in touch.hints.items()
    ]
    for line in ["Forgotten:"] * clear + lines if lines else ["Nothing is remembered."]:
        print(CONTROL_CHARACTERS.sub(" ", line))


def _load_touch_file(clear: bool) -> TouchFile:
    """Return the contents from before any clearing."""
    file = touch_file(notify)
    contents = file.load()
    if clear and (contents.failed_at or contents.hints):
        with file.changing() as stored:
            stored.failed_at.clear()
            stored.hints.clear()
    return contents


def _describe(chosen: LearnedFile) -> list[str]:
    paces = [
        f"{game} on {serial}: {dwell_ms:g} ms a tile"
        for serial, games in chosen.paces.items()
        for game, dwell_ms in games.items()
    ]
    return paces + [
        f"{game} ({language}) refuses {counted(len(words), 'word')}: {' '.join(words)}"
        for game, languages in chosen.refused.items()
        for language, words in languages.items()
    ]
