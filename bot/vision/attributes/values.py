"""Finds where a board prints its tiles' values, and how likely each value is on each tile."""

import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.games.look import Look, Place
from bot.pixels import Floats, Ink
from bot.vision.attributes.appearance import place_of
from bot.vision.attributes.colours import grey
from bot.vision.attributes.patches import Offset, Patches
from bot.vision.attributes.plain import BADGE_RADIUS
from bot.vision.attributes.small_print import (
    FAINTEST,
    Glyph,
    find_specks,
    inner_blobs,
    merge,
    restore_faint_strokes,
    stretch,
    strokes,
)
from bot.vision.reading import Layout

VALUES = 100
"""Values run from 0 to 99, and odds are arrays with one entry for each."""
LEGIBLE = 0.9
"""The probability from which print is taken as it stands."""

_SAME_PLACE = (0.09, 0.05)  # A second digit shifts the first sideways.
_SPOTS_TRIED = 3
_WAIST = 0.1  # Values sit high or low. Level with the letter, a die's shaded side passes for a 1.
_WHOLE = 0.8  # A number with its hairlines that reads this well outranks the same without.
_CELL_EDGE = 0.51
_MAX_FACE_REACH = 0.43  # In pitches. Print further from the centre would run off the tile.
_MIN_RELIABLE_HEIGHT_PX = 6  # Below this, the recogniser is confident of wrong digits.
_MIN_THRESHOLDED_HEIGHT_PX = 11  # Larger digits keep their strokes, and read better with no halo.
_DIGIT_PX = 22
_DIGIT_MARGIN_PX = 4  # Room for the faint ends of strokes.
_WINDOW = (4.4, 2.2)  # In digit heights: room for a second digit on either side, and for a tilted photo.


@dataclass(frozen=True, slots=True, eq=False)
class ValueSpot:
    """Where on its tile a value is printed, how high in pitches, and whether in light ink.

    The place shifts across a board whose layout is a little off, as a photo's is. `drift` is that shift
    for each column and for each row from the board's middle.
    """

    centre: Offset
    drift: Floats
    height: float
    light: bool

    def centre_on(self, layout: Layout, cell: Cell) -> Offset:
        x, y = (self.centre + _from_middle(layout, [cell])[0] @ self.drift).tolist()
        return x, y


def _from_middle(layout: Layout, cells: Sequence[Cell]) -> Floats:
    rows, cols = np.divmod(cells, layout.cols)
    return np.column_stack([cols - (layout.cols - 1) / 2, rows - (layout.rows - 1) / 2]).astype(np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class Numbers:
    """Small print that most tiles have in one place, with each tile's odds.

    It `is_legible` if it reads as numbers, and `varies` if tiles with one face have different ones.
    It `is_coarse` if it is too few pixels high for any reading to be trusted on its own.
    """

    spot: ValueSpot
    odds: Mapping[Cell, Floats]
    is_legible: bool
    varies: bool
    is_coarse: bool

    @property
    def place(self) -> Place:
        return place_of(self.spot.centre)


def find_numbers(patches: Patches, faces: Sequence[str], badge_centres: Sequence[Offset]) -> list[Numbers]:
    """Return each position, other than `badge_centres`, where most tiles have small print.

    The odds are those of the sample of tiles.
    """
    found: list[Numbers] = []
    letters_are_light = patches.contrast > 0
    for light in (letters_are_light, not letters_are_light):
        specks = [
            _exclude_badges(find_specks(patches[cell], light), badge_centres) for cell in patches.sample
        ]
        for shared, tiles in _shared_specks(specks):
            spot = _fit_spot(shared, _from_middle(patches.layout, patches.sample)[tiles], light)
            is_taken = any(each.is_legible and each.place is place_of(spot.centre) for each in found)
            if abs(spot.centre[1]) > _WAIST and not is_taken:
                odds = value_odds(patches, spot, patches.sample)
                is_coarse = spot.height * min(patches.layout.pitch) < _MIN_RELIABLE_HEIGHT_PX
                is_legible = _are_numbers(odds, is_coarse)
                found.append(Numbers(spot, odds, is_legible, _differ_by_tile(odds, faces), is_coarse))
        if any(each.is_legible for each in found):
            break
    return found


def _exclude_badges(specks: Floats, badge_centres: Sequence[Offset]) -> Floats:
    for centre in badge_centres:
        specks = specks[np.linalg.norm(specks[:, :2] - centre, axis=1) > BADGE_RADIUS]
    return specks


def choose_values(found: Sequence[Numbers], look: Look, letters_are_light: bool) -> Numbers | None:
    """Return the numbers that are the letters' values, and not counts of the words left or ornaments.

    Illegible print is accepted where `look` has values, or where it is coarse and looks like print.
    """
    stated = [each for each in found if each.place in look.values]
    uncounted = [each for each in found if each.place not in look.counts]
    legible = [each for each in stated if each.is_legible]
    legible += [each for each in uncounted if each.is_legible and not each.varies]
    coarse = [
        each for each in uncounted if each.is_coarse and _is_in_letters_ink(each.spot, letters_are_light)
    ]
    return next(iter(legible or stated or (coarse if not look.values else [])), None)


def _is_in_letters_ink(spot: ValueSpot, letters_are_light: bool) -> bool:
    """Return whether `spot` is on the face and has the letters' polarity, unlike a bevel or a highlight."""
    return spot.light == letters_are_light and max(map(abs, spot.centre)) < _MAX_FACE_REACH


def _shared_specks(specks: Sequence[Floats]) -> Iterator[tuple[Floats, NDArray[np.intp]]]:
    """Specks of one place and height that half the tiles have, with their tiles; the commonest first."""
    tiles = np.repeat(np.arange(len(specks)), [len(found) for found in specks])
    left = np.concatenate(specks)
    for _ in range(_SPOTS_TRIED):
        if not len(left):
            return
        apart = np.abs(left[:, None] - left[None])
        alike = (apart[..., :2] < _SAME_PLACE).all(axis=2) & (apart[..., 2] < 0.25 * left[:, 2:])
        support = (alike @ (tiles[:, None] == np.arange(len(specks)))).sum(axis=1)
        if support.max() < len(specks) / 2:
            return
        best = alike[support.argmax()]
        yield left[best], tiles[best]
        left, tiles = left[~best], tiles[~best]


def _fit_spot(specks: Floats, places: Floats, light: bool) -> ValueSpot:
    # The added 1 keeps the fit sound when the specks lie in one row.
    spread = places - places.mean(axis=0)
    drift = np.linalg.solve(spread.T @ spread + np.eye(2), spread.T @ specks[:, :2]).astype(np.float32)
    x, y = np.median(specks[:, :2] - places @ drift, axis=0).tolist()
    return ValueSpot((x, y), drift, float(np.median(specks[:, 2])), light)


def _are_numbers(odds: Mapping[Cell, Floats], is_coarse: bool) -> bool:
    """Return whether most tiles read as numbers.

    An ornament is identical on all tiles, so a uniform value counts only if it is a clear 1.
    In coarse print, any short stroke reads as a clear 1.
    """
    read = [int(chances.argmax()) for chances in odds.values() if chances.max() > 0.5]
    if len(set(read)) == 1:
        clear_one_count = sum(probabilities[1] > LEGIBLE for probabilities in odds.values())
        return not is_coarse and clear_one_count >= 0.75 * len(odds)
    return len(read) >= len(odds) / 2 and read.count(0) <= len(read) / 2


def _differ_by_tile(odds: Mapping[Cell, Floats], faces: Sequence[str]) -> bool:
    """Whether most pairs of tiles with one face differ, and not only as a letter bonus would make them."""
    read = [(faces[cell], int(chances.argmax())) for cell, chances in odds.items() if chances.max() > LEGIBLE]
    read += [(faces[cell], 0) for cell, chances in odds.items() if not chances.any()]
    pairs = [(a, b) for (face, a), (other, b) in combinations(sorted(read), 2) if face == other and b]
    differing = [(a, b) for a, b in pairs if a != b]
    return len(differing) > max(1, len(pairs) / 2) and any(not a or b % a for a, b in differing)


def value_odds(patches: Patches, spot: ValueSpot, cells: Sequence[Cell]) -> dict[Cell, Floats]:
    """For each cell, the probability of each value. All are low where no number can be made out."""
    odds = {cell: np.zeros(VALUES, np.float32) for cell in cells}
    numbers = [(cell, number) for cell in cells for number in _find_number(patches, spot, cell)]
    for cell, number in numbers:
        singles, pairs = patches.glyph_reader.read_glyph(number, string.digits)
        chances = np.concatenate([singles, pairs[1:].ravel()])
        # Faint ink also brings out a tile's edge, which looks like a 1.
        if not odds[cell].any() or (chances.max() > _WHOLE and "1" not in str(chances.argmax())):
            odds[cell] = chances
    return odds


def _find_number(patches: Patches, spot: ValueSpot, cell: Cell) -> list[Ink]:
    """The tile's number, and then the same with its hairlines, if they add to it."""
    size = (_WINDOW[0] * spot.height, _WINDOW[1] * spot.height)
    centre, pitch_px = spot.centre_on(patches.layout, cell), _DIGIT_PX / spot.height
    window = grey(patches.cut(cell, centre, size, pitch_px))
    # A selected tile may swap light and dark.
    light = spot.light != (patches[cell].contrast * patches.contrast < 0)
    ink = strokes(window, light, _DIGIT_PX * 0.6)
    rows, cols = ink.shape
    # Where tiles have no gaps, a number on the next one is near enough to pass for a second digit.
    across_px = pitch_px * patches.layout.pitch[0] / min(patches.layout.pitch)
    ink[:, abs(centre[0] + (np.arange(cols) - cols / 2) / across_px) > _CELL_EDGE] = 0
    band = slice((rows - _DIGIT_PX) // 2 - 1, (rows + _DIGIT_PX) // 2 + 1)
    full = float(ink[band, (cols - _DIGIT_PX // 2) // 2 : (cols + _DIGIT_PX // 2) // 2].max())
    if full < max(8, abs(patches[cell].contrast) * FAINTEST / 2):
        return []
    # Fainter ink mends broken strokes; stronger ink, or the bare band, frees digits that touch the letter.
    in_band = np.zeros_like(ink)
    in_band[band] = ink[band]
    in_band[:, np.maximum(ink[band.start :].min(axis=0), ink[: band.stop].min(axis=0)) > full / 3] = (
        0  # An edge.
    )
    attempts = ((ink, 0.85), (ink, 0.6), (ink, 1.2), (in_band, 0.85))
    numbers = (_central_digits(stretch(part, full * level)) for part, level in attempts)
    if not (number := next(filter(None, numbers), None)):
        return []
    faint = _central_digits(stretch(ink, full * 0.5))
    glyphs = [number, faint] if faint and faint.width > 1.3 * number.width + 2 else [number]
    if spot.height * min(patches.layout.pitch) >= _MIN_THRESHOLDED_HEIGHT_PX:
        return [glyph.ink for glyph in glyphs]
    return [restore_faint_strokes(glyph, ink, _DIGIT_MARGIN_PX) for glyph in glyphs]


def _central_digits(ink: Ink) -> Glyph | None:
    """The digit nearest the middle of a window, with the one beside it if there is one."""
    cols = ink.shape[1]
    blobs = inner_blobs(ink, 0.72 * _DIGIT_PX, 1.3 * _DIGIT_PX)
    digits = [blob for blob in blobs if blob.width < 1.9 * _DIGIT_PX]
    first = min(digits, key=lambda blob: abs(blob.left + blob.right - cols), default=None)
    if first is None or max(first.left - cols / 2, cols / 2 - first.right) > 0.6 * _DIGIT_PX:
        return None
    return merge([blob for blob in digits if blob is first or _side_by_side(first, blob)])


def _side_by_side(one: Glyph, other: Glyph) -> bool:
    gap = max(one.left - other.right, other.left - one.right)
    level = max(abs(one.top - other.top), abs(one.bottom - other.bottom)) < 0.17 * _DIGIT_PX
    return level and gap < 0.5 * _DIGIT_PX
