"""Rewords a validation error by what the setting must be, which is read from the profile's own types."""

import re
from difflib import get_close_matches

from msgspec import inspect

from bot.games.profile import Profile
from bot.text import excerpt

# Text of a fixed form is described by the example that fits its pattern.
_EXAMPLES = {"#rrggbb": "#159e0c", "5x5": "5x5", "en": "en"}
_LIBRARY_WORDS = ("Expected", "Invalid", "Number", "Integer", "Python", "int ")


def explain(message: str) -> str:
    problem, _, place = message.partition(" - at ")
    path = place.partition("$")[2].rstrip("`")
    setting = re.sub(r"\[.*?\]", "", path).lstrip(".")
    kind = _type_at(path)
    if named := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem, re.DOTALL):
        if named[1] == "missing required":
            return f"[{setting}] needs {named[2]}. Add it."
        where = f" in [{setting}]" if setting else ""
        return f"{excerpt(named[2])} is not a setting{where}. {_suggestion(named[2], kind)}"
    if not problem.startswith(_LIBRARY_WORDS):  # One of our own checks.
        return f"{setting}{': ' * bool(setting)}{problem.replace('`', '')}. Correct that setting."
    if not setting:
        return "a number is too large. Correct it."
    if place.startswith("`key`") and isinstance(kind, inspect.DictType):
        subject, kind = f"each key of {setting}", kind.key_type
    else:
        subject = f"each entry of {setting}" if path.endswith("]") else setting
    given = re.fullmatch(r"Invalid enum value (.{1,40})", problem)
    return f"{subject} must be {_describe(kind)}{f', not {given[1]}' if given else ''}. Correct it."


def _type_at(path: str) -> inspect.Type:
    """`path` is as msgspec gives it, such as `.look.themes[0].tile` or `.tools[...]`."""
    kind = inspect.type_info(Profile)
    for name, index in re.findall(r"\.(\w+)|\[(.*?)\]", path):
        if isinstance(kind, inspect.StructType):
            kind = _fields(kind)[name]
        elif isinstance(kind, inspect.DictType):
            kind = kind.value_type
        elif isinstance(kind, inspect.CollectionType):
            kind = kind.item_type
        elif isinstance(kind, inspect.TupleType):
            kind = kind.item_types[int(index)]
        kind = _required(kind)
    return kind


def _required(kind: inspect.Type) -> inspect.Type:
    """TOML has no null, so None is not a choice."""
    if not isinstance(kind, inspect.UnionType):
        return kind
    choices = tuple(choice for choice in kind.types if not isinstance(choice, inspect.NoneType))
    return choices[0] if len(choices) == 1 else inspect.UnionType(choices)


def _fields(kind: inspect.Type) -> dict[str, inspect.Type]:
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    return {field.encode_name: _required(field.type) for field in fields}


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.UnionType():
            return ", or ".join(map(_describe, kind.types))
        case inspect.IntType() | inspect.FloatType():
            return f"a {'whole ' * isinstance(kind, inspect.IntType)}number{_limits(kind)}"
        case inspect.EnumType():
            return _either([member.value for member in kind.cls])
        case inspect.LiteralType():
            return _either(list(kind.values))
        case inspect.StrType():
            return _describe_text(kind)
        case inspect.BoolType():
            return "true or false"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}, each {_describe(kind.item_types[0])}"
        case inspect.CollectionType():
            return f"a list in [brackets], each entry {_describe(kind.item_type)}"
    return "a table"


def _describe_text(kind: inspect.StrType) -> str:
    for form, example in _EXAMPLES.items():
        if kind.pattern and re.search(kind.pattern, example):
            return f'written like "{form}"'
    length = f", of {kind.min_length or 0} to {kind.max_length} characters" if kind.max_length else ""
    return f"text in quotes{length}"


def _limits(kind: inspect.IntType | inspect.FloatType) -> str:
    bounds = {"from": kind.ge, "above": kind.gt, "up to": kind.le, "below": kind.lt}
    return "".join(f" {word} {bound:,.10g}" for word, bound in bounds.items() if bound is not None)


def _either(values: list[object]) -> str:
    *others, last = (f'"{value}"' if isinstance(value, str) else str(value) for value in values)
    return f"{', '.join(others)} or {last}" if others else last


def _suggestion(key: str, table: inspect.Type) -> str:
    top = _fields(inspect.type_info(Profile))
    if key in top:
        return "Move it above the first [table]."
    if home := next((name for name, kind in top.items() if key in _fields(kind)), None):
        return f"Move it under [{home}]."
    close = get_close_matches(key, _fields(table), n=1)
    return f"Did you mean {close[0]}?" if close else "Remove it."
