"""Groups the phrases round a board by position and typeface, to decide which form its word list."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from bot.board.grid import Adjacency
from bot.pixels import Box

_WIDEST_ROW_GAP = 2.0  # In heights of a line's box.
_ROW_SLACK = 1.25  # Of the distance between the list's rows. A button stands further off.
_SAME_SIZE = 0.62  # A word of small letters, such as "cow", is this much lower than its neighbours.
_SAME_SHADE = 40
MIN_SIGNIFICANT_LENGTH = 5  # A straight line of a board hardly spells a word this long by chance.
_FEWEST_LETTERS = 8
_HEADINGS = frozenset(("find", "findthewords", "word", "words", "wordbank", "wordlist", "list", "mission"))


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """A word or a phrase, folded. `ink` and `paper` are grey levels.

    It `is_prose` among words that the board mostly lacks, as in a caption or in instructions.
    """

    text: str
    box: Box
    ink: float
    paper: float
    is_held: bool
    is_struck: bool
    is_legible: bool
    is_prose: bool = False

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def middle(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


def select_held_entries(entries: Sequence[Phrase], adjacency: Adjacency) -> list[Phrase]:
    """The words that the board holds, other than by chance. They may stand on several sides of it."""
    groups = _groups([entry for entry in entries if not entry.is_prose])
    lists = sorted(filter(_is_list, groups), key=_evidence, reverse=True)
    chosen = lists[:1] + [group for group in lists[1:] if all(entry.is_held for entry in group)]
    held = [entry for group in chosen for entry in group if entry.is_held]
    if adjacency is not Adjacency.STRAIGHT:
        return held
    # A word may also stand apart, or beside its definition. A title has other print, or repeats a word.
    known = " ".join(entry.text for entry in held)
    apart = [entry for entry in entries if is_significant(entry) and entry.text not in known]
    return held + [entry for entry in apart if not held or any(_same_print(entry, other) for other in held)]


def add_neighbours(held: Sequence[Phrase], entries: Sequence[Phrase]) -> list[Phrase]:
    """Adds the words in the list's own rows and print."""
    gaps = [[_rows_apart(one, other) for other in held if not _share_a_row(one, other)] for one in held]
    row_gap = _ROW_SLACK * median([min(each) for each in gaps if each] or [math.inf])
    top = min(entry.middle[1] for entry in held)

    def follows(entry: Phrase, other: Phrase) -> bool:
        is_heading = entry.middle[1] <= top + entry.height / 2 and entry.text in _HEADINGS
        is_near = _lined_up(entry, other) and _rows_apart(entry, other) < row_gap
        return is_near and _same_print(entry, other) and not is_heading

    listed = list(held)
    left = [e for e in entries if e not in held and not e.is_prose]
    for other in listed:  # It grows on the way.
        if not other.is_prose and (other.is_held or other.is_legible):
            listed += [entry for entry in left if follows(entry, other)]
            left = [entry for entry in left if entry not in listed]
    return listed


def sort_by_column(entries: Sequence[Phrase]) -> list[Phrase]:
    width = median(entry.box[2] - entry.box[0] for entry in entries)
    columns: list[list[Phrase]] = []
    for entry in sorted(entries, key=lambda entry: entry.box[0]):
        if not columns or entry.box[0] > columns[-1][0].box[0] + width:
            columns.append([])
        columns[-1].append(entry)
    return [entry for column in columns for entry in sorted(column, key=lambda entry: entry.box[1])]


def compute_distance(entry: Phrase, others: Sequence[Phrase]) -> float:
    return min((math.dist(entry.middle, other.middle) for other in others), default=math.inf)


def is_significant(entry: Phrase) -> bool:
    return entry.is_held and len(entry.text) >= MIN_SIGNIFICANT_LENGTH


def _groups(entries: Sequence[Phrase]) -> list[list[Phrase]]:
    groups: list[list[Phrase]] = []
    for entry in entries:
        touched = [group for group in groups if any(_lined_up(entry, other) for other in group)]
        groups = [group for group in groups if group not in touched]
        groups.append([*(member for group in touched for member in group), entry])
    return groups


def _is_list(group: Sequence[Phrase]) -> bool:
    """A title or a row of buttons may hold one short word that the board spells by chance."""
    held = [len(entry.text) for entry in group if entry.is_held]
    if len(held) >= 2 and sum(held) >= _FEWEST_LETTERS and 2 * len(held) > len(group):
        return True
    is_tall = not all(_share_a_row(entry, group[0]) for entry in group)
    return is_tall and len(group) >= 3 and sum(held) >= len(group) / 2


def _lined_up(one: Phrase, other: Phrase) -> bool:
    """Whether two entries follow each other in a column, or stand in a row in the same print."""
    if _share_a_row(one, other):
        return _same_print(one, other)
    across = max(one.box[0], other.box[0]) - min(one.box[2], other.box[2])
    is_next = across < 0 and _rows_apart(one, other) < (1 + _WIDEST_ROW_GAP) * max(one.height, other.height)
    return is_next and _same_print(one, replace(other, ink=one.ink))


def _same_print(one: Phrase, other: Phrase) -> bool:
    is_sized = min(one.height, other.height) >= _SAME_SIZE * max(one.height, other.height)
    return is_sized and max(abs(one.ink - other.ink), abs(one.paper - other.paper)) < _SAME_SHADE


def _share_a_row(one: Phrase, other: Phrase) -> bool:
    return _rows_apart(one, other) < 0.4 * max(one.height, other.height)


def _rows_apart(one: Phrase, other: Phrase) -> float:
    return abs(one.middle[1] - other.middle[1])


def _evidence(group: Sequence[Phrase]) -> int:
    return sum(len(entry.text) ** 2 for entry in group if entry.is_held)
