"""The keys of a JSON board. Other keys are ignored, unless they are near misses of these."""

from collections.abc import Mapping
from typing import Any

from bot.errors import BoardError
from bot.text import excerpt, find_near_miss

_KEYS = ("rows", "board", "layout", "bonuses", "points", "rocks", "walls", "game", "language")
_KEYS_BY_SYNONYM = {
    "grid": "rows",
    "letters": "rows",
    "tiles": "rows",
    "shape": "layout",
    "bonus": "bonuses",
    "multipliers": "bonuses",
    "values": "points",
    "lang": "language",
}


def refuse_misspelt_keys(fields: Mapping[str, Any]) -> None:
    """Raise for a key that resembles a missing one, since the board would be solved without its value."""
    for key, value in fields.items():
        if key in _KEYS or value is None:
            continue
        name = str(key)
        expected_key = _KEYS_BY_SYNONYM.get(name.lower()) or find_near_miss(name, _KEYS)
        is_missing = fields.get("rows" if expected_key == "board" else expected_key or "") is None
        if expected_key and is_missing:
            raise BoardError(f'{excerpt(name)} is not a key of a JSON board. Rename it to "{expected_key}".')
