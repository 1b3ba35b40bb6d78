"""Chooses among the boards of one source, whether that is a picture or text."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from bot.errors import UsageError
from bot.text import Notify, counted


class Asked(NamedTuple):
    """The options that concern a source. `just_one` says that others can apply to one board only."""

    fixes: Sequence[str] | None = None
    annotate: Path | None = None
    pick: int | None = None
    just_one: bool = False
    has_mission: bool = False


def pick_boards[Item](
    boards: Iterator[Item], asked: Asked, source_name: str, notify: Notify
) -> Iterator[tuple[str, Item]]:
    """Yield the boards that `asked` selects, each after its label, which is empty for a sole board."""
    first_boards = list(islice(boards, 2))
    has_several = len(first_boards) > 1
    pick = asked.pick or int(bool(asked.fixes or asked.annotate or asked.just_one))
    if has_several and pick and not asked.pick:
        notify(
            f"There are several boards in {source_name}, and this is the first. Take another with --pick N."
        )
    for number, board in enumerate(chain(first_boards, boards), 1):
        if pick in (0, number):
            yield (f"board {number}" if has_several else ""), board
        if pick == number:
            return
    if pick:
        raise UsageError(f"--pick {pick} names no board: {source_name} has {counted(number, 'board')}.")
