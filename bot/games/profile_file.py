"""Reads one profile's TOML, and words what is wrong with it for the person who wrote it."""

import re
from pathlib import Path

import msgspec

from bot.errors import ProfileError
from bot.games.profile import FORMAT, Profile
from bot.games.toml_text import Table, parse_toml, read_toml_text

_SHORT_LIST = re.compile(r'\[\n((?: +[-\w."]{1,20},\n){1,6}) *\]')


def read_source(file: Path) -> str:
    return read_toml_text(file, "profile", ProfileError)


def parse_table(source: str, file: Path) -> Table:
    table = parse_toml(source, file, "profile", ProfileError, FORMAT)
    if not table:
        raise ProfileError(f'The profile {file} is empty. Start it with a line such as: extends = "boggle"')
    for key in ("adjacency", "language"):  # In any case, like their flags.
        if isinstance(table.get(key), str):
            table[key] = table[key].lower()
    return table


def format_table(table: Table) -> str:
    """tomli-w gives each number of a list its own line, which makes a box or a size hard to read."""
    import tomli_w

    return _SHORT_LIST.sub(lambda found: f"[{' '.join(found[1].split()).rstrip(',')}]", tomli_w.dumps(table))


def extend(base: Table, own: Table) -> Table:
    """`own` laid over `base`. A table merges key by key, unless it is empty, which clears it."""
    merged = {**base, **own}
    for key, value in own.items():
        if value and isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = {**base[key], **value}
    return merged


def to_profile(table: Table, file: Path) -> Profile:
    try:
        return msgspec.convert(table, Profile, str_keys=True)
    except (msgspec.ValidationError, OverflowError) as error:
        from bot.games.profile_faults import explain  # Only a mistake needs it.

        raise ProfileError(f"The profile {file} is invalid: {explain(str(error))}") from error
