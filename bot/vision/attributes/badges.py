"""Finds and reads the bonus badge of each tile.

A tile is compared with the board's typical tile, which cancels the artwork that all tiles share. The typical
tile may have a badge itself, so it is searched first, with no comparison: see `find_shared_badge`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from bot.board.grid import Cell
from bot.pixels import Pixels
from bot.vision.attributes.badge_text import BadgeText, read_badge
from bot.vision.attributes.patches import Offset, Patches
from bot.vision.attributes.plain import PlainTile
from bot.vision.attributes.rim import Candidate, Rim, is_near

_MIN_EVIDENT_CLOSURE = 0.45  # From here an outline needs no support from other tiles.
_NUMBER_RADIUS = 0.1  # In pitches: most of a value, and little of a badge beside it.
_MAX_CANDIDATES = 60  # Per pass. It bounds the time spent on a cluttered image.


@dataclass(frozen=True, slots=True, eq=False)
class Badge:
    """What may be a badge. A `solid` one has a colour of its own, where another is text on the face.

    `closure` says how complete an outline it has, from 0 to 1.
    """

    centre: Offset
    colour: Pixels
    solid: bool
    closure: float
    text: BadgeText

    @property
    def is_outlined(self) -> bool:
        return self.closure > _MIN_EVIDENT_CLOSURE


def find_shared_badge(plain: PlainTile) -> Badge | None:
    """Return the badge of the most typical tile. If it has one, so may any number of the other tiles."""
    patches, cell = plain.patches, plain.typical_cell
    rims = {cell: _isolate_typical_rim(plain)}
    badge = _BadgeSearch(patches, rims, number_centres=(), known={}).run().get(cell)
    if badge is None or badge.text.is_probable:
        return badge
    # An outline with no text in it is part of the tile's artwork, unless the text is too small to resolve.
    may_have_text = badge.text.is_print or not patches.has_legible_print
    return badge if badge.is_outlined and may_have_text else None


def find_badges(
    plain: PlainTile,
    cells: Sequence[Cell],
    shared_badge: Badge | None,
    number_centres: Sequence[Offset],
    known: Mapping[Cell, Badge],
) -> dict[Cell, Badge]:
    """Return the most probable badge of each of `cells` that may have one, and the `known` ones of others.

    Nothing at `number_centres`, where the tiles print their values, is taken for a badge.
    """
    patches = plain.patches
    is_number = np.zeros(patches.reach.shape, bool)
    for centre in number_centres:
        is_number |= patches.make_disc(centre, _NUMBER_RADIUS)

    def search(shared_centre: Offset | None) -> dict[Cell, Badge]:
        rims = {cell: Rim(patches, cell, plain.novelty(cell, shared_centre) & ~is_number) for cell in cells}
        return _BadgeSearch(patches, rims, number_centres, known).run()

    if shared_badge:
        return search(shared_badge.centre)
    badges = search(None)
    # The typical tile's badge may be illegible, and show only as text on a fill where others have theirs.
    clear_centres = [badge.centre for badge in badges.values() if badge.text.is_clear]
    filled_centre = next(filter(_isolate_typical_rim(plain).is_filled_at, clear_centres), None)
    if filled_centre and read_badge(patches, plain.typical_cell, filled_centre).spelling:
        return search(filled_centre)
    return badges


def _isolate_typical_rim(plain: PlainTile) -> Rim:
    return Rim(plain.patches, plain.typical_cell, plain.find_foreground(plain.typical_cell))


class _BadgeSearch:
    """Reads the candidates on `rims`, the strongest first."""

    def __init__(
        self,
        patches: Patches,
        rims: Mapping[Cell, Rim],
        number_centres: Sequence[Offset],
        known: Mapping[Cell, Badge],
    ) -> None:
        self._patches = patches
        self._rims = {cell: rim for cell, rim in rims.items() if not rim.is_empty}
        self._number_centres = number_centres
        self._badges = {cell: [badge] for cell, badge in known.items()}

    def run(self) -> dict[Cell, Badge]:
        outlines = sorted(self._propose(Rim.propose_outlines), key=lambda pair: -pair[1].closure)
        self._read(pair for pair in outlines if pair[1].closure > _MIN_EVIDENT_CLOSURE)
        if not self._get_centres(lambda badge: badge.text.is_clear):
            self._read(self._propose(Rim.propose_text_lines))

        # A game has few positions for its badges, so weaker evidence is accepted at the positions found.
        evident_centres = self._get_centres(lambda badge: badge.text.is_clear or badge.is_outlined)
        self._read(pair for pair in outlines if is_near(pair[1].centre, evident_centres))
        clear_centres = self._get_centres(lambda badge: badge.text.is_clear)
        if clear_centres:
            self._read_again_at(clear_centres)

        def rank_badge(badge: Badge) -> tuple[float, bool, bool, float]:
            is_evident = badge.text.is_print and badge.is_outlined
            is_in_position = is_near(badge.centre, clear_centres)
            return round(badge.text.legibility * 2), is_evident, is_in_position, badge.closure

        return {cell: max(badges, key=rank_badge) for cell, badges in self._badges.items() if badges}

    def _propose(self, propose: Callable[[Rim], Iterable[Candidate]]) -> Iterable[tuple[Cell, Candidate]]:
        for cell, rim in self._rims.items():
            for candidate in propose(rim):
                if not is_near(candidate.centre, self._number_centres):
                    yield cell, candidate

    def _read(self, candidates: Iterable[tuple[Cell, Candidate]]) -> None:
        """Read each candidate, unless its tile has a clear badge or its position has been read."""
        for cell, candidate in islice(candidates, _MAX_CANDIDATES):
            badges = self._badges.setdefault(cell, [])
            if any(badge.text.is_clear or is_near(badge.centre, [candidate.centre]) for badge in badges):
                continue
            text = read_badge(self._patches, cell, candidate.centre, candidate.shape)
            colour, solid = self._rims[cell].measure_colour(candidate)
            badges.append(Badge(candidate.centre, colour, solid, candidate.closure, text))

    def _read_again_at(self, centres: Sequence[Offset]) -> None:
        """Replace the candidates that had neither outline nor clear text by ones at `centres`."""
        for badges in self._badges.values():
            badges[:] = [badge for badge in badges if badge.closure or badge.text.is_clear]
        distinct_centres = [
            centre for index, centre in enumerate(centres) if not is_near(centre, centres[:index])
        ]
        self._read(
            (cell, Candidate(centre))
            for cell, rim in self._rims.items()
            for centre in distinct_centres
            if rim.has_foreground_at(centre)
        )

    def _get_centres(self, predicate: Callable[[Badge], bool]) -> list[Offset]:
        return [badge.centre for badges in self._badges.values() for badge in badges if predicate(badge)]
