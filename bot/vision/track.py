"""Follows one board through the frames of a round: where it is, and which cells are highlighted."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.board.grid import Cell
from bot.pixels import Floats, Pixels, Point
from bot.vision.cells.classes import LETTERS
from bot.vision.cells.network import classify_cells
from bot.vision.frame_difference import ScreenChange
from bot.vision.geometry import Regions
from bot.vision.layout.search import locate_letters
from bot.vision.reading import Reading
from bot.vision.sampling import (
    BADGE_RADIUS,
    LETTER_RADIUS,
    OTHER_COLOUR,
    SAME_COLOUR,
    TILE_RADIUS,
    TINT,
    Colours,
    Flags,
    build_cell_points,
    difference,
    sample,
    subsample_image,
    typical,
)
from bot.vision.template import template_fits

_DARK = 100  # In levels of a channel.
_BOARD_PX = 48  # The shorter side of the board in a coarse sample.
_BLUR_PX = 2  # How far video smears a colour.
_SHOWN = 0.5  # Of a letter's edges. A trail leaves about this much, and another letter a little less.
_VEIL_GAIN = 0.92
_BLANK, _FEWEST_LOST = 0.1, 3  # Of a letter's contrast; and tiles, as in the shortest word.
_MOST_READ = 8  # Of the cells that seem to have new letters.
_DIALOG_AREA, _DIALOG_SIDE = 0.24, 0.3  # Of the board's. A pop-up is smaller, or a thin strip.


@dataclass(frozen=True, slots=True)
class BoardView:
    """`offset` is how far the board has moved since it was read. `touched` cells don't look as they did."""

    offset: Point
    touched: frozenset[Cell]


class Tracker:
    """Knows one board, as `pixels` showed it, through the highlights, trails and pop-ups of play.

    Play changes colours, so a letter is known by the directions of its edges.
    """

    def __init__(self, pixels: Pixels, reading: Reading) -> None:
        self._pixels, self._layout, self._offset = pixels, reading.layout, (0, 0)
        self._points, self._radius = build_cell_points(self._layout)
        self._cells = sample(pixels, self._points)
        near = [(x, y) for x in (-_BLUR_PX, 0, _BLUR_PX) for y in (-_BLUR_PX, 0, _BLUR_PX)]
        around = [self._sample(pixels, offset) for offset in near]
        self._least, self._most = np.min(around, axis=0), np.max(around, axis=0)
        self._edges = _edges(self._cells) * (self._radius < LETTER_RADIUS)
        has_face = np.array([bool(tile.face) for tile in reading.board.tiles])
        self._letters = has_face & (np.abs(self._edges).max(axis=(1, 2)) > SAME_COLOUR**2)
        left, top, right, bottom = self._layout.box
        self._step = max(1, min(right - left, bottom - top) // _BOARD_PX)

    def look(self, pixels: Pixels) -> BoardView | None:
        """None once the board is gone, changed, dimmed or under a dialog."""
        if pixels.shape != self._pixels.shape:
            return None
        # A board that was shaken comes back by steps too small to disturb its letters.
        tries = [self._compare(pixels, offset) for offset in dict.fromkeys([(0, 0), self._offset])]
        seen = max(tries, key=lambda each: each.kept.sum())
        if seen.touched.mean() > 0.5 and (found := self._locate(pixels)) not in (None, seen.offset):
            moved = self._compare(pixels, found)
            # Tiles that have all fallen by a row fit there too, but for the row that has gone.
            is_better = moved.kept.sum() > seen.kept.sum() and not self._hides_a_line(moved)
            seen = moved if is_better else seen
        if (
            self._is_covered(pixels, seen)
            or self._has_lost_tiles(seen)
            or self._has_new_letters(pixels, seen)
        ):
            return None
        self._offset = seen.offset
        return BoardView(seen.offset, frozenset(np.flatnonzero(seen.touched).tolist()))

    def _sample(self, pixels: Pixels, offset: Point) -> Colours:
        return sample(pixels, self._points + np.array(offset, np.float32))

    def _compare(self, pixels: Pixels, offset: Point) -> _Seen:
        """A point may take any colour that lay near it at rest, so video's blur and ripples mark no tile."""
        cells, tile = self._sample(pixels, offset), self._radius < TILE_RADIUS
        tints = typical((cells - self._cells)[:, tile][:, ::7])[:, 0]
        # Video shifts every colour a little. The tile that changed least shows by how much.
        cast = tints[np.abs(tints).max(axis=1).argmin()]
        cast = cast * (np.abs(cast).max() <= SAME_COLOUR)
        strays = difference(cells - cast, np.minimum(np.maximum(cells - cast, self._least), self._most))
        touched = ((strays[:, tile] > OTHER_COLOUR).mean(axis=1) > 0.02) | (
            np.abs(tints - cast).max(axis=1) > TINT
        )
        kept, strength = np.ones((2, len(cells)), np.float32)
        if (changed := self._letters & (difference(cells, self._cells) > SAME_COLOUR).any(axis=(1, 2))).any():
            old, new = self._edges[changed], _edges(cells[changed])
            agrees = ((old * new.conj()).real > 0.5 * np.abs(old * new)) & (np.abs(new) > SAME_COLOUR**2)
            weights = np.abs(old) / np.abs(old).sum(axis=(1, 2), keepdims=True)
            kept[changed] = (weights * agrees).sum(axis=(1, 2))
            strength[changed] = np.sqrt(
                (weights * np.abs(new)).sum(axis=(1, 2)) / (weights * np.abs(old)).sum(axis=(1, 2))
            )
        return _Seen(offset, cells, touched | (kept < _SHOWN), kept, strength)

    def _locate(self, pixels: Pixels) -> Point | None:
        """Where the board's edges fit best, first in a coarse picture. None if a tile is off the screen."""
        left, top, right, bottom = (max(0, edge) for edge in self._layout.box)
        step, board = self._step, self._pixels[top:bottom, left:right]
        fit, (x, y) = _best_fit(pixels, board, step)
        if fit < 0.4:
            return None
        for reach, step in ((self._step, self._step // 4 + 1), (self._step // 4 + 1, 1)):
            # The same number of pixels at each scale, from the board's middle.
            across, down = (max(0, side // 2 - 70 * step) for side in board.shape[1::-1])
            part = board[down : len(board) - down, across : board.shape[1] - across]
            x0, y0 = max(0, x + across - reach), max(0, y + down - reach)
            area = pixels[y0 : y + down + len(part) + reach, x0 : x + across + part.shape[1] + reach]
            _, (x, y) = _best_fit(area, part, step)
            x, y = x + x0 - across, y + y0 - down
        centres = np.array(self._layout.centres) + (offset := (x - left, y - top))
        return offset if (centres >= 0).all() and (centres < pixels.shape[1::-1]).all() else None

    def _hides_a_line(self, seen: _Seen) -> bool:
        hidden = (seen.kept < _SHOWN / 2).reshape(self._layout.rows, -1)
        return bool((len(hidden) > 1 and hidden.all(axis=0).any()) or hidden.all(axis=1).any())

    def _is_covered(self, pixels: Pixels, seen: _Seen) -> bool:
        """Play changes tiles, and spares most of the gaps between them."""
        changed = difference(seen.cells, self._cells) > SAME_COLOUR
        if not self._letters.any():
            return bool(changed.mean() > 0.5)
        kept, gaps = seen.kept[self._letters], changed[:, self._radius > TILE_RADIUS].mean()
        strongest = np.quantile(seen.strength[self._letters], 0.9, method="higher")
        is_blurred = kept.mean() < 0.9 and strongest < 0.4 + 0.5 * gaps**4
        if is_blurred or kept.mean() < 0.2 + 0.3 * gaps:
            return True
        if strongest < _VEIL_GAIN and not self._spares_gaps(changed) and self._is_veiled(seen):
            return True
        if self._hides_a_line(seen) and gaps > 0.15 and ScreenChange(self._pixels, pixels).share > 0.1:
            return True  # A keyboard or the notification shade.
        return self._has_panel(pixels, seen)

    def _spares_gaps(self, changed: NDArray[np.bool_]) -> bool:
        """A game may dim the tiles that are out of reach. A veil also changes any coloured gap between."""
        is_coloured = (self._cells.max(axis=-1) > _DARK) & (self._cells.min(axis=-1) < 255 - _DARK)
        return bool((is_coloured & ~changed)[:, self._radius > TILE_RADIUS].mean() >= 0.25)

    def _is_veiled(self, seen: _Seen) -> bool:
        """Under a veil, unlike a highlight, the colours of a tile and its gaps all fade by one factor."""
        old, new = (_coarse(each[self._letters]) for each in (self._cells, seen.cells))
        gain = (old * new).sum(axis=1) / ((old * old).sum(axis=1) + 1)
        fits = (gain > 0) & ((new - gain[:, None] * old).std(axis=1) < 0.15 * new.std(axis=1))
        return bool(fits.mean() > 0.2)

    def _has_panel(self, pixels: Pixels, seen: _Seen) -> bool:
        """Whether one new colour fills a box too large for a pop-up, and hides the letters in it."""
        if (hidden := seen.kept < _SHOWN).sum() < 2:
            return False
        left, top, right, bottom = (max(0, edge) for edge in np.add(self._layout.box, seen.offset * 2))
        board = subsample_image(self._step, pixels[top:bottom, left:right]).astype(np.int16)
        places = (self._points + seen.offset - (left, top)) / self._step
        paints = typical(seen.cells[hidden][:, self._radius < LETTER_RADIUS])[:, 0]
        for paint in {tuple(each // SAME_COLOUR): each for each in paints}.values():
            painted = (difference(board, paint) <= SAME_COLOUR // 2).view(np.uint8)
            # Tiles that a trail joins have gaps, which no band crosses. A dialog has bands between its lines.
            solid, bands = (
                cv2.morphologyEx(painted, cv2.MORPH_OPEN, np.ones((3, length), np.uint8), borderValue=0)
                for length in (3, _BOARD_PX // 2 + 1)
            )
            for x, y, width, height, _ in cv2.connectedComponentsWithStats(solid)[2][1:]:
                is_large = width * height >= _DIALOG_AREA * painted.size
                if is_large and min(width, height) >= _DIALOG_SIDE * _BOARD_PX:
                    under = ((places >= (x, y)) & (places < (x + width, y + height))).all(axis=-1)
                    edges = np.abs(self._edges[under]) * (difference(self._cells[under], paint) > SAME_COLOUR)
                    drowned = edges[difference(seen.cells[under], paint) <= SAME_COLOUR].sum()
                    if drowned > 0.6 * edges.sum() and bands[y : y + height, x : x + width].mean() > 0.3:
                        return True
        return False

    def _has_lost_tiles(self, seen: _Seen) -> bool:
        """Tiles that vanish from the top of a pile leave only the backdrop, and nothing falls."""
        if (blank := seen.strength < _BLANK).sum() < _FEWEST_LOST:
            return False
        backdrop = typical(self._cells[blank][:, self._radius > BADGE_RADIUS])
        is_bare = difference(seen.cells[blank][:, self._radius < TILE_RADIUS], backdrop) <= OTHER_COLOUR
        return bool((is_bare.mean(axis=1) > 0.95).sum() >= _FEWEST_LOST)

    def _has_new_letters(self, pixels: Pixels, seen: _Seen) -> bool:
        """A new letter has the old one's colours, in other places. So may a pop-up, until it is read."""
        cells = np.flatnonzero(seen.kept < 0.85)
        old, new = (each[cells][:, self._radius < LETTER_RADIUS] for each in (self._cells, seen.cells))
        paper = typical(self._cells[cells][:, self._radius < TILE_RADIUS])
        depth = difference(old, paper)
        ink, near = old[np.arange(len(old)), depth.argmax(axis=1), None], depth.max(axis=1)[:, None] // 3
        erased = (depth > 2 * near) & (difference(new, paper) < near)
        inked = (depth < near) & (difference(new, ink) < near)
        is_on_paper = (difference(new, paper) < near).mean(axis=1) > 0.6 * (depth < near).mean(axis=1)
        cells = cells[erased.any(axis=1) & inked.any(axis=1) & is_on_paper]
        if len(cells) < 2:
            return False
        letters = self._letter_regions.select(cells[np.argsort(seen.kept[cells])[:_MOST_READ]])
        before = classify_cells(self._pixels, letters)
        after = classify_cells(pixels, letters.translate(seen.offset))
        is_other = before.argmax(axis=1) != after.argmax(axis=1)
        if is_other.mean() * len(cells) > 0.6 * self._letters.sum():
            return True
        return int((is_other & (after[:, : len(LETTERS)].max(axis=1) > 0.8)).sum()) >= 2

    @cached_property
    def _letter_regions(self) -> Regions:
        return locate_letters(self._pixels, self._layout).geometry.letters


@dataclass(frozen=True, slots=True)
class _Seen:
    """The cells with the board moved by `offset`.

    `kept` is the share of each letter's edges that show, and `strength` their contrast over what it was.
    """

    offset: Point
    cells: Colours
    touched: Flags
    kept: Floats
    strength: Floats


def _edges(cells: Colours) -> np.ndarray:
    """Each point's gradient as a complex number, squared so that light on dark is as dark on light."""
    mosaic = cells.reshape(-1, *cells.shape[2:]).astype(np.float32)
    across, down = (cv2.Sobel(mosaic, -1, *order, scale=1 / 4) for order in ((1, 0), (0, 1)))
    parts = cv2.merge(
        [(across**2 - down**2) @ np.ones(3, np.float32), (2 * across * down) @ np.ones(3, np.float32)]
    )
    return np.asarray(cv2.blur(parts, (3, 3))).view(np.complex64).reshape(cells.shape[:3])


def _coarse(cells: Colours) -> Floats:
    """Each cell in few pixels, which video's blur leaves alone, less its mean colour."""
    small = np.array(
        [cv2.resize(each[2:-2, 2:-2], (6, 6), interpolation=cv2.INTER_AREA) for each in cells], np.float32
    )
    return np.asarray(small - small.mean(axis=(1, 2), keepdims=True)).reshape(len(cells), -1)


def _best_fit(area: Pixels, part: Pixels, step: int) -> tuple[float, Point]:
    """Edges are compared at every `step` pixels. Their root keeps a bold highlight from dominating."""
    fine = max(1, step // 3)
    maps = []
    for pixels in (area, part):
        greys = cv2.cvtColor(subsample_image(fine, pixels), cv2.COLOR_BGR2GRAY)
        edges = cv2.morphologyEx(greys, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        small = cv2.resize(edges, None, None, fine / step, fine / step, cv2.INTER_AREA)
        maps.append(np.sqrt(small, dtype=np.float32))
    if (np.array(maps[0].shape) < maps[1].shape).any():
        return 0, (0, 0)
    _, fit, _, (x, y) = cv2.minMaxLoc(template_fits(*maps))
    return fit, (x * step, y * step)
