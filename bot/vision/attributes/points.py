"""Decides each tile's printed value. Clear print always stands; blurred print leans on the other evidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.board.grid import Cell
from bot.pixels import Floats
from bot.vision.attributes.values import LEGIBLE, VALUES

_SMUDGE = 0.01  # The odds that any value keeps, however the print looks.
_TABLE_WEIGHT = 10  # How many times likelier the listed value is than another, before looking.
_STRAY = 0.02  # The chance that a tile differs from its twins, as when a letter is misread.
_SURE = 0.6
_FAINT = 0.15


class Points(NamedTuple):
    """`value` is None where nothing can be made out. One that doesn't `fit` is not its letter's value."""

    value: int | None
    sure: bool
    fits: bool


def settle_points(
    odds: Mapping[Cell, Floats], faces: Sequence[str], factors: Mapping[Cell, int], table: Mapping[str, int]
) -> dict[Cell, Points]:
    """`factors` has the tiles' letter bonuses, and `table` the values of lower-case faces, if known."""
    tally = _choose_tally(odds, faces, factors, table)
    return {cell: tally.points(cell) for cell in odds}


def settle_coarse_points(
    odds: Mapping[Cell, Floats], faces: Sequence[str], factors: Mapping[Cell, int], table: Mapping[str, int]
) -> dict[Cell, Points]:
    """As `settle_points`, for print so small that a reading is confident only if `table` confirms it.

    A tile whose face is in `table` takes that value. Any other takes its reading, if that is clear.
    """
    tally = _choose_tally(odds, faces, factors, table)
    settled = {}
    for cell in odds:
        reading = tally.points(cell)
        expected_value = tally.get_listed_value(cell)
        if expected_value is None:
            settled[cell] = Points(reading.value if reading.sure else None, sure=False, fits=True)
        else:
            settled[cell] = Points(expected_value, sure=reading.value == expected_value, fits=True)
    return settled


def _choose_tally(
    odds: Mapping[Cell, Floats], faces: Sequence[str], factors: Mapping[Cell, int], table: Mapping[str, int]
) -> _Tally:
    """Some games print the value with the letter bonus already applied. Choose the convention that fits."""
    tallies = [_Tally(odds, faces, included, table) for included in ({}, factors)]
    return max(tallies, key=_Tally.likelihood)


class _Tally:
    """What the tiles with each face say that it is worth, if they print it multiplied by `factors`."""

    def __init__(
        self,
        odds: Mapping[Cell, Floats],
        faces: Sequence[str],
        factors: Mapping[Cell, int],
        table: Mapping[str, int],
    ) -> None:
        self._odds = odds
        self._faces = {cell: faces[cell].lower() for cell in odds}
        self._table = table
        self._printed = {cell: np.arange(VALUES) * factors.get(cell, 1) for cell in odds}
        self._votes = {
            cell: np.log(np.pad(odds[cell], (0, 1))[printed.clip(max=VALUES)] + _SMUDGE)
            for cell, printed in self._printed.items()
        }
        self._totals = {face: np.zeros(VALUES) for face in self._faces.values()}
        for face, total in self._totals.items():
            if table.get(face, VALUES) < VALUES:
                total[table[face]] = np.log(_TABLE_WEIGHT)
        for cell, vote in self._votes.items():
            self._totals[self._faces[cell]] += vote

    def likelihood(self) -> float:
        return sum(float(total.max()) for total in self._totals.values())

    def get_listed_value(self, cell: Cell) -> int | None:
        """Return what the tile prints according to the table, or None if the table lacks its face."""
        base_value = self._table.get(self._faces[cell], VALUES)
        return int(self._printed[cell][base_value]) if base_value < VALUES else None

    def points(self, cell: Cell) -> Points:
        odds, face, printed = self._odds[cell], self._faces[cell], self._printed[cell]
        others = self._totals[face] - self._votes[cell]
        twins_agree = np.sort(others)[-1] - np.sort(others)[-2] > np.log(_TABLE_WEIGHT) + 1
        if odds.max() > LEGIBLE:
            value = int(odds.argmax())
            expected: set[int | None] = {int(printed[others.argmax()])} if twins_agree else set()
            expected |= {self.get_listed_value(cell)} - {None}
            return Points(value, sure=True, fits=not expected or value in expected)
        # A table may choose between readings of the print, but can't stand in for it.
        if odds.sum() < _FAINT and not twins_agree:
            return Points(None, sure=False, fits=True)
        expectation = np.exp(others - others.max())
        belief = (expectation / expectation.sum() + _STRAY / VALUES) * np.exp(self._votes[cell])
        belief[(printed >= VALUES) | ((belief <= 0) if twins_agree else odds[printed % VALUES] < _SMUDGE)] = 0
        return Points(int(printed[belief.argmax()]), bool(belief.max() > _SURE * belief.sum() > 0), fits=True)
