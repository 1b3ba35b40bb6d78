"""What play has learned, kept between runs: each phone's pace, and each game's rules and refused words."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.errors import StorageError
from bot.play.inference.learned_parameters import LearnedParameters
from bot.storage import user_folder
from bot.versioned import JsonFile

_UNSAFE_FILE_NAME_CHARACTER = re.compile(r"[^\w.-]")


class LearnedFile(Struct, kw_only=True):
    """`paces` is dwell in milliseconds by phone, then game. `refused` is words by game, then language."""

    format: Literal[1] = 1
    paces: dict[str, dict[str, Annotated[float, Meta(gt=0, le=10_000)]]] = {}
    refused: dict[str, dict[str, list[str]]] = {}

    def split(self, game: str | None, language: str | None) -> tuple[LearnedFile, LearnedFile]:
        """What concerns this game and language (None matches any), and the rest. Paces have no language."""
        chosen, rest = LearnedFile(), LearnedFile()
        for serial, games in self.paces.items():
            for name, dwell_ms in games.items():
                part = chosen if game in (None, name) and language is None else rest
                part.paces.setdefault(serial, {})[name] = dwell_ms
        for name, languages in self.refused.items():
            for code, words in languages.items():
                part = chosen if game in (None, name) and language in (None, code) else rest
                part.refused.setdefault(name, {})[code] = words
        return chosen, rest


class LearnedStateStore:
    """`learned.json`, and the directory of learned profiles beside it."""

    def __init__(self, notify: Callable[[str], None], directory: Path | None = None) -> None:
        self.file = (directory or user_folder()) / "learned.json"
        self._json_file = JsonFile(self.file, LearnedFile, 1, notify)

    def load(self) -> LearnedFile:
        return self._json_file.load()

    def remember(self, serial: str, game: str, language: str, parameters: LearnedParameters) -> None:
        with self._json_file.changing() as learned:
            if parameters.dwell_ms is not None:
                learned.paces.setdefault(serial, {})[game] = parameters.dwell_ms
            languages = learned.refused.pop(game, {})
            if words := {*parameters.refused, *languages.pop(language, ())} - set(parameters.landed):
                languages[language] = sorted(words)
            if languages:
                learned.refused[game] = languages

    def forget(self, game: str | None, language: str | None) -> LearnedFile:
        """Return what was removed."""
        with self._json_file.changing() as learned:
            removed, kept = learned.split(game, language)
            learned.paces, learned.refused = kept.paces, kept.refused
        return removed

    def get_profile_file(self, key: str) -> Path:
        return self.file.with_name("learned") / f"{_UNSAFE_FILE_NAME_CHARACTER.sub('-', key)[:120]}.toml"

    def list_profile_files(self, game: str | None) -> list[Path]:
        """Return the learned profiles of `game`, or with None, of all games."""
        files = sorted(self.file.with_name("learned").glob("*.toml"))
        return [file for file in files if game is None or f"{file.stem}-".startswith(f"{game}-")]

    def forget_profiles(self, game: str | None) -> list[Path]:
        for file in (files := self.list_profile_files(game)):
            try:
                file.unlink(missing_ok=True)
            except OSError as error:
                raise StorageError(f"Can't delete {file}: {error.strerror}.") from error
        return files
