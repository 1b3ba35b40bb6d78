"""An answer slot: the boxes that one word fills, in the crossword or the rows beside a wheel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Slot:
    """`centres` has each box's x and y in the upright image. Two slots that cross share a centre.

    `letters` has each box's letter, or "" where none is revealed or legible.
    Unless the slot `is_confident`, it may have more or fewer boxes than were read.
    """

    centres: tuple[tuple[int, int], ...]
    letters: tuple[str, ...]
    pitch_px: float
    is_confident: bool = True

    @property
    def length(self) -> int:
        return len(self.centres)

    @property
    def is_down(self) -> bool:
        (first_x, first_y), (last_x, last_y) = self.centres[0], self.centres[-1]
        return last_y - first_y > last_x - first_x

    @property
    def is_filled(self) -> bool:
        return all(self.letters)

    @property
    def pattern(self) -> str:
        """The revealed letters, with `?` for each other box."""
        return "".join(letter or "?" for letter in self.letters)


class Crossing(NamedTuple):
    """Box `box_index` of a slot is also box `other_box_index` of the slot at `other_slot_index`."""

    box_index: int
    other_slot_index: int
    other_box_index: int


def find_crossings(slots: Sequence[Slot]) -> list[list[Crossing]]:
    """Return the crossings of each slot."""
    return [
        [
            Crossing(box_index, other_index, other.centres.index(centre))
            for box_index, centre in enumerate(slot.centres)
            for other_index, other in enumerate(slots)
            if other is not slot and centre in other.centres
        ]
        for slot in slots
    ]
