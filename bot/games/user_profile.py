"""Names and saves the profile that calibration makes, keeping whatever else the user has put in it."""

import re
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.errors import UsageError
from bot.games.catalogue import Catalogue, user_profiles_folder
from bot.games.controls import Controls
from bot.games.look import Look
from bot.games.profile import FORMAT, Profile
from bot.games.profile_file import format_table, parse_table, read_source
from bot.games.toml_text import Table
from bot.storage import locked
from bot.text import excerpt

_NEW_NAME = "my-game"
_NAME = re.compile(r"\w[\w -]{0,39}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Saved(NamedTuple):
    """`backup` has the profile as it was before, if there was one and it has changed."""

    profile: Profile
    file: Path
    backup: Path | None


def check_name(name: str) -> str:
    """The name, if it can be a file's on every system."""
    name = name.strip()
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise UsageError(f"{excerpt(name)} can't name a profile. Use up to 40 letters, digits and hyphens.")
    return name


def unused_name(catalogue: Catalogue) -> str:
    names = (f"{_NEW_NAME}-{number}" if number > 1 else _NEW_NAME for number in count(1))
    return next(name for name in names if not catalogue.knows(name))


def save_calibration(name: str, base: Profile, look: Look, buttons: Controls, package: str | None) -> Saved:
    """Give the user's profile `name` this look, the rules of `base`, and any buttons and Android package."""
    with locked(user_profiles_folder()):
        catalogue = Catalogue()
        table: Table = _own_table(catalogue, name) | {"format": FORMAT, "look": _look_table(look)}
        if base.name != name or not catalogue.is_users(name):
            table["extends"] = base.name
        if base.name != name:
            table = {"title": name, "packages": []} | table
        if named := msgspec.to_builtins(buttons):
            table["controls"] = table.get("controls", {}) | named
        packages = table.get("packages", list(base.packages))
        if package and package not in packages:
            table["packages"] = [*packages, package]
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, f"{name}.toml")
            draft.write_text(format_table({"format": FORMAT} | table), "utf-8")
            profile, backup = catalogue.install(draft)
        return Saved(profile, catalogue.file_of(name), backup)


def _own_table(catalogue: Catalogue, name: str) -> Table:
    if not catalogue.is_users(name):
        return {}
    file = catalogue.file_of(name)
    return parse_table(read_source(file), file)


def _look_table(look: Look) -> Table:
    """Every setting, even an empty one, so that none is inherited by mistake. TOML has no null."""
    table: Table = {key: value for key, value in msgspec.to_builtins(look).items() if value is not None}
    table["themes"] = [
        {key: value for key, value in theme.items() if value is not None} for theme in table["themes"]
    ]
    return table
