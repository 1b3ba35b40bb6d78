"""Rewrites a command's arguments where Typer cannot take them as typed."""

import glob
import os
from collections.abc import Collection, Sequence


def expand_wildcards(arguments: Sequence[str], flags_with_value: Collection[str]) -> list[str]:
    """Replace each positional argument that matches files by their paths, in order.

    The shells of Windows leave this to the program. Typer's own expansion also rewrites the values
    of options, such as the `*ing` of `--pattern`.
    """
    expanded: list[str] = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_positional = previous not in flags_with_value and not argument.startswith("-")
        # Brackets are literal, as they are in the file names of Windows.
        pattern = os.path.expanduser(argument).replace("[", "[[]")  # noqa: PTH111
        matches = glob.glob(pattern, recursive=True) if is_positional else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded


def supply_window_title(arguments: Sequence[str]) -> list[str]:
    """The touch test opens its own window, so `--window` needs no value. Typer has no optional values."""
    result = list(arguments)
    if "--touch-test" in result and "--window" in result:
        value_index = result.index("--window") + 1
        if value_index == len(result) or result[value_index].startswith("-"):
            result.insert(value_index, "browser")
    return result
