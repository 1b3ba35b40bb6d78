"""Finds bonuses that a game shows by colour alone, as a dot, a border or a tint. Calibration names them."""

import cv2
import numpy as np

from bot.board.grid import Cell
from bot.board.tile import Bonus
from bot.games.look import Look
from bot.pixels import Pixels
from bot.vision.attributes.colours import (
    Levels,
    commonest_shade,
    distance_from,
    from_hex,
    median_colour,
    to_hex,
)
from bot.vision.attributes.patches import Mask
from bot.vision.attributes.plain import NOVEL, PlainTile

_MAX_DISTANCE = 36  # In levels: a pixel this near a bonus's colour shows it.
_MAX_SHARED_DISTANCE = 12  # In levels. Stricter, because no other tile rules out the game's own artwork.
_MIN_AREA = 0.012  # Of a cell: a dot an eighth of a tile across.
_WIDER_THAN_AN_EDGE = np.ones((2, 2), np.uint8)  # An antialiased edge can pass through any colour.


def find_colour_bonuses(plain: PlainTile, look: Look) -> dict[Cell, Bonus]:
    """Return the bonus of each tile that shows one of `look.bonus_colours`: the one that it shows most of."""
    if not look.bonus_colours:
        return {}
    bonuses = list(look.bonus_colours.values())
    colours = list(look.bonus_colours)
    shared_marker = _find_shared_marker(plain, look)
    if shared_marker.any():
        # Tiles with no bonus then differ from the typical tile too, so their colours compete.
        colours += _list_theme_colours(look)
    min_area_px = _compute_min_area_px(plain)
    found = {}
    for cell in plain.patches.cells:
        pixels = _select_pixels(plain, cell, plain.novelty(cell) | shared_marker)
        if len(pixels) <= min_area_px:
            continue
        distances = _measure_distances(pixels[None], colours)[:, 0]
        nearest = distances.argmin(axis=0)[distances.min(axis=0) < _MAX_DISTANCE]
        counts = np.bincount(nearest, minlength=len(bonuses))[: len(bonuses)]
        if counts.max() > min_area_px:
            found[cell] = bonuses[int(counts.argmax())]
    return found


def own_colour(plain: PlainTile, cell: Cell) -> str | None:
    """Return the commonest colour that a tile has and the typical one lacks, if there is enough of it."""
    pixels = _select_pixels(plain, cell, plain.novelty(cell))
    # The strokes of a value or a wide letter differ from the typical tile too, and so do their soft edges.
    inks = np.linspace(plain.patches[cell].letter, plain.patches.face, 9)[:-1].astype(np.uint8)
    if len(pixels):
        pixels = pixels[np.min([distance_from(pixels[None], ink)[0] for ink in inks], axis=0) > NOVEL]
    commonest = commonest_shade(pixels, _MAX_DISTANCE)
    return to_hex(median_colour(commonest)) if len(commonest) > _compute_min_area_px(plain) else None


def _find_shared_marker(plain: PlainTile, look: Look) -> Mask:
    """Return the pixels where the typical tile itself has a bonus's colour, and none of the theme's."""
    theme_colours = _list_theme_colours(look)
    if not theme_colours:
        return np.zeros(plain.pixels.shape[:2], bool)
    is_bonus = _measure_distances(plain.pixels, list(look.bonus_colours)).min(axis=0) < _MAX_SHARED_DISTANCE
    is_theme = _measure_distances(plain.pixels, theme_colours).min(axis=0) < NOVEL
    marker = (is_bonus & ~is_theme).view(np.uint8)
    return cv2.morphologyEx(marker, cv2.MORPH_OPEN, _WIDER_THAN_AN_EDGE) > 0


def _list_theme_colours(look: Look) -> list[str]:
    return [
        colour for theme in look.themes for colour in (theme.tile, theme.letter, theme.backdrop) if colour
    ]


def _measure_distances(image: Pixels, colours: list[str]) -> Levels:
    """Return colour × height × width: the distance of each pixel from each of `colours`."""
    return np.array([distance_from(image, from_hex(colour)) for colour in colours])


def _select_pixels(plain: PlainTile, cell: Cell, mask: Mask) -> Pixels:
    """Return a list of the pixels under `mask` that lie within the cell."""
    pixels: Pixels = plain.patches[cell].pixels[mask & (plain.patches.reach < 0.5)]
    return pixels


def _compute_min_area_px(plain: PlainTile) -> float:
    return _MIN_AREA * float(np.count_nonzero(plain.patches.reach < 0.5))
