"""`wordswipe games`: lists profiles, languages and word lists, and installs a profile or a list."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli import options
from bot.cli.config_file import ConfigFile
from bot.cli.options import notify
from bot.errors import ProfileError, UsageError
from bot.games.catalogue import Catalogue, back_up, user_profiles_folder
from bot.games.installed_lists import installed_lists, list_file
from bot.games.profile import Profile
from bot.storage import write_atomically
from bot.text import counted
from bot.words.bundled import bundled_languages, bundled_size
from bot.words.languages import LANGUAGES, Language, language_code, language_name
from bot.words.wordfile import read_words

Install = Annotated[
    Path | None,
    typer.Option(
        "--install",
        metavar="FILE",
        help="Check a profile, and keep it under its file's name. With --language or --game, a word list.",
    ),
]
ForLanguage = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="Install FILE as this language's word list.")
]
ForGame = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="Install FILE as this game's word list.")
]

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".dic", ".lst")


def games(
    install: Install = None, language: ForLanguage = None, game: ForGame = None, as_json: options.Json = False
) -> None:
    catalogue = Catalogue(notify)
    if install is None and (language or game):
        raise UsageError("--language and --game say what a word list is for. Name it with --install FILE.")
    if install is None:
        _list(catalogue, as_json)
    elif language or game:
        _install_list(install, language, game, catalogue, as_json)
    else:
        _install_profile(install, catalogue, as_json)


def _install_profile(file: Path, catalogue: Catalogue, as_json: bool) -> None:
    try:
        profile, backup = catalogue.install(file)
    except ProfileError as error:
        if file.suffix.lower() in _LIST_SUFFIXES and file.exists():
            raise ProfileError(
                f"{error} If it is a word list, add --language CODE or --game GAME."
            ) from error
        raise
    if backup:
        notify(f"The profile that it replaces is kept as {backup}.")
    game = _describe_game(profile, catalogue)
    print(json.dumps(game) if as_json else f"Installed {profile.name} as {game['file']}.")


def _install_list(
    file: Path, language: str | None, game: str | None, catalogue: Catalogue, as_json: bool
) -> None:
    """The list is kept as tidy UTF-8, so that how it was read is told once, and not on every run."""
    if file.suffix.lower() == ".toml":
        raise UsageError(f"{file} is a profile, and sets its own language. Leave out --language and --game.")
    profile = catalogue.get(game) if game else None
    code = language_code(language or (profile and profile.language) or "en")
    words = sorted(set(read_words(file, code, notify)))
    target, content = list_file(code, profile.name if profile else None), "\n".join([*words, ""]).encode()
    if target.is_file() and target.read_bytes() != content:
        notify(f"The list that it replaces is kept as {back_up(target)}.")
    write_atomically(target, content)
    if as_json:
        print(
            json.dumps(
                _describe_list(code, profile.name if profile else None, target) | {"words": len(words)}
            )
        )
    else:
        owner = f"{profile.label} in " if profile else ""
        print(f"Installed {counted(len(words), 'word')} for {owner}{language_name(code)} as {target}.")


def _list(catalogue: Catalogue, as_json: bool) -> None:
    listed = [_describe_game(profile, catalogue) for profile in catalogue.profiles()]
    languages = [_describe_language(language) for language in LANGUAGES.values()]
    lists = [_describe_list(*entry) for entry in installed_lists()]
    folder, settings = user_profiles_folder(), ConfigFile.path()
    if as_json:
        places = {"folder": str(folder), "config": str(settings)}
        print(json.dumps({"games": listed, "languages": languages, "installed_lists": lists} | places))
        return
    parts = [
        _table(("Game", "Shortest", "Round", "Title"), [_game_row(game) for game in listed]),
        *(f"{game['name']} is also {', '.join(game['aliases'])}." for game in listed if game["aliases"]),
        _table(("Code", "Language", "Word list"), [_language_row(entry) for entry in languages]),
    ]
    if lists:
        rows = [(entry["language"], entry["game"] or "any", entry["file"]) for entry in lists]
        parts.append(_table(("Code", "Game", "Installed word list"), rows))
    parts.append(f"Your profiles: {folder}\nYour settings: {settings}")
    parts.append("`wordswipe games --install FILE` adds a profile, or with --language a word list.")
    print("\n\n".join(parts))


def _describe_list(language: str, game: str | None, file: Path) -> dict[str, Any]:
    return {"language": language, "game": game, "file": str(file)}


def _describe_game(profile: Profile, catalogue: Catalogue) -> dict[str, Any]:
    return {
        "name": profile.name,
        "title": profile.title,
        "aliases": profile.aliases,
        "packages": profile.packages,
        "language": profile.language,
        "adjacency": profile.adjacency,
        "min_length": profile.min_length,
        "round_seconds": profile.round_seconds,
        "letter_values": list(profile.letter_values),
        "bundled": not catalogue.is_users(profile.name),
        "file": str(catalogue.file_of(profile.name)),
    }


def _describe_language(language: Language) -> dict[str, Any]:
    return {
        "code": language.code,
        "name": language.name,
        "bundled_words": bundled_size(language.code) if language.code in bundled_languages() else None,
        # No list comes from the system now. These keys stay for programs that read them.
        "system_list": None,
        "package": None,
    }


def _game_row(game: dict[str, Any]) -> tuple[str, ...]:
    title = game["title"] + " (yours)" * (not game["bundled"])
    return game["name"], str(game["min_length"]), f"{game['round_seconds']:g} s", title.strip()


def _language_row(entry: dict[str, Any]) -> tuple[str, ...]:
    size = entry["bundled_words"]
    return entry["code"], entry["name"], f"bundled, {size:,} words" if size else "none: pass --words FILE"


def _table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in (heading, *rows))
