"""Carries what a round learned about a game to later rounds of the same game."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from bot.errors import NewerFormatError, ProfileError, StorageError
from bot.games.catalogue import FALLBACK_GAME, Catalogue, is_browser
from bot.games.profile import FORMAT, Profile
from bot.games.profile_file import format_table
from bot.games.rules import Rules
from bot.games.toml_text import Table
from bot.pixels import Pixels
from bot.play.inference.learned_parameters import LearnedParameters, Priors
from bot.play.storage.learned_state import LearnedStateStore
from bot.storage import write_atomically
from bot.vision.reading import Reading

_LEARNED_FIELDS = ("min_length", "min_length_by_size", "scoring", "letter_values", "controls")
_OPTIONAL_LEARNED_FIELDS = ("replaces_tiles", "gravity")


class GameIdentity(NamedTuple):
    """`key` names the game in `learned.json`, and `profile_key` names its learned profile.

    `game` is the profile that it was recognised as. `package` is set if no other game shares that app.
    """

    serial: str
    key: str
    profile_key: str
    game: str | None
    package: str | None


def identify_game(
    serial: str, game: str | None, package: str | None, image: Pixels, reading: Reading
) -> GameIdentity:
    """The games in one browser are distinguished by their board's size and colour."""
    app_key = package or FALLBACK_GAME
    if package and is_browser(package):
        left, top, right, bottom = (max(0, edge) for edge in reading.layout.box)
        colour = np.median(image[top:bottom:8, left:right:8], axis=(0, 1)).astype(int) // 32
        app_key = f"{package}-{reading.board.rows}x{reading.board.cols}-{''.join(map(str, colour))}"
        package = None
    return GameIdentity(serial, game or app_key, f"{game}-{app_key}" if game else app_key, game, package)


class GameMemory:
    """Without a `store`, what was learned is only reported. A storage error disables the store."""

    def __init__(self, store: LearnedStateStore | None, notify: Callable[[str], None]) -> None:
        self._store, self._notify = store, notify
        self.default_dwell_ms: float | None = None
        """The prior for a game that has not been played on this device."""
        self._reported_descriptions: dict[str, str] = {}

    @property
    def is_persistent(self) -> bool:
        return self._store is not None

    def has_profile(self, identity: GameIdentity) -> bool:
        return self._store is not None and self._store.get_profile_file(identity.profile_key).is_file()

    def load_priors(self, identity: GameIdentity, language: str) -> Priors:
        with self._tolerate_storage_errors():
            if self._store:
                learned = self._store.load()
                return Priors(
                    refused=frozenset(learned.refused.get(identity.key, {}).get(language, ())),
                    dwell_ms=learned.paces.get(identity.serial, {}).get(identity.key, self.default_dwell_ms),
                    profile=self._load_profile(self._store.get_profile_file(identity.profile_key)),
                )
        return Priors()

    def save(self, identity: GameIdentity, rules: Rules, parameters: LearnedParameters) -> None:
        description, profile_file = parameters.description, None
        with self._tolerate_storage_errors():
            if self._store and (parameters.refused or parameters.landed or parameters.dwell_ms):
                self._store.remember(identity.serial, identity.key, rules.language, parameters)
            if self._store and description:
                file = self._store.get_profile_file(identity.profile_key)
                table = _build_profile_table(parameters.apply_to(rules.profile), identity)
                write_atomically(file, format_table(table).encode())
                profile_file = file
        if description and description != self._reported_descriptions.get(identity.profile_key):
            self._reported_descriptions[identity.profile_key] = description
            self._notify(f"Learned: {description}.")
            if profile_file:
                self._notify(
                    f"To keep it as a profile: wordswipe games --install {shlex.quote(str(profile_file))}"
                )

    def _load_profile(self, file: Path) -> Profile | None:
        try:
            return Catalogue().get(str(file)) if file.is_file() else None
        except ProfileError as error:
            if isinstance(error.__cause__, NewerFormatError):
                raise error.__cause__ from None
            self._notify(f"{error} The game's rules will be learned afresh.")
            return None

    @contextmanager
    def _tolerate_storage_errors(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self._notify(f"{error} Play goes on without remembering.")
            self._store = None


def _build_profile_table(profile: Profile, identity: GameIdentity) -> Table:
    """Return a profile that the user can install. It extends the recognised game, if there is one."""
    fields = msgspec.to_builtins(profile, str_keys=True)
    table = {name: fields[name] for name in _LEARNED_FIELDS}
    table |= {name: fields[name] for name in _OPTIONAL_LEARNED_FIELDS if fields[name]}
    table["scoring"] = {key: value for key, value in table["scoring"].items() if value is not None}
    has_base = identity.game and Catalogue().knows(identity.game)
    inherited = {"extends": identity.game, "title": "", "with_printed_values": ""} if has_base else {}
    return {
        "format": FORMAT,
        **inherited,
        "packages": [identity.package] if identity.package else [],
        **table,
    }
