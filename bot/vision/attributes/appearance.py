"""Measures the few plain things by which a person would know a game: its colours and proportions."""

import cv2
import numpy as np

from bot.board.shape import Shape
from bot.games.look import Place, Theme
from bot.vision.attributes.colours import distance_from, median_colour, to_hex
from bot.vision.attributes.patches import PATCH_PITCH_PX, PATCH_PITCHES, Offset, Patch, Patches
from bot.vision.attributes.plain import NOVEL, PlainTile, main_colour

_SIDE = 0.15  # Further than this from a tile's middle, in pitches, is to one side.
_OUTSIDE = 0.55
_LEAN = 0.02
_UNEVEN = 3  # Levels between the faces of two tiles.


def measure_theme(plain: PlainTile) -> Theme:
    patches = plain.patches
    sample = [patches[cell] for cell in patches.sample]
    return Theme(
        tile=to_hex(patches.face),
        letter=to_hex(median_colour(np.array([patch.letter for patch in sample]))),
        backdrop=to_hex(plain.backdrop),
        surround=_surround(patches),
        letter_height=round(float(np.median([_letter_height(patches, patch) for patch in sample])), 2),
        gap=round(_gap(plain), 2),
    )


def _surround(patches: Patches) -> str | None:
    """The colour just above and below the board, unless the picture is cropped too tightly to show it."""
    cols, cells = patches.layout.cols, len(patches.layout.centres)
    ends = [(0, -_OUTSIDE), (cols - 1, -_OUTSIDE), (cells - cols, _OUTSIDE), (cells - 1, _OUTSIDE)]
    strips = [
        patches.cut(cell, (0, y), (0.6, 0.1), PATCH_PITCH_PX)
        for cell, y in ends
        if patches.is_in_frame(cell, (0, y))
    ]
    return to_hex(main_colour(np.concatenate(strips).reshape(-1, 3))) if strips else None


def _letter_height(patches: Patches, patch: Patch) -> float:
    ink = distance_from(patch.pixels, patch.letter) < distance_from(patch.pixels, patch.face)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink & (patches.reach < 0.44)).view(np.uint8))
    central = labels[(patches.reach < 0.2) & ink].astype(np.intp)
    if not central.size:
        return 0
    return float(stats[int(np.bincount(central).argmax()), cv2.CC_STAT_HEIGHT] * PATCH_PITCHES / len(ink))


def _gap(plain: PlainTile) -> float:
    """The share of the pitch that lies between a tile and the next in its row."""
    xs, ys = plain.patches.xs, plain.patches.ys
    row = distance_from(plain.pixels, plain.patches.face)[np.abs(ys[:, 0]) < 0.1].mean(axis=0)
    between = row[np.abs(xs[0]) > 1 - PATCH_PITCHES / 2]
    return float((between > max(20, between.max() / 2)).mean() * (PATCH_PITCHES - 1))


def is_photographed(patches: Patches) -> bool:
    """A screenshot's rows and columns run true and its tiles are evenly lit. A camera's never quite are."""
    layout = patches.layout
    if layout.shape is not Shape.SQUARE:
        return False
    centres = np.reshape(layout.centres, (layout.rows, layout.cols, 2))
    lean_px = max(np.ptp(centres[..., 0], axis=0).max(), np.ptp(centres[..., 1], axis=1).max())
    unevenness = np.median(distance_from(np.array([[patches[c].face for c in patches.sample]]), patches.face))
    return bool(lean_px > 1 + _LEAN * min(layout.pitch) or _UNEVEN < unevenness < NOVEL)


def place_of(centre: Offset) -> Place:
    x, y = centre
    row = "top" if y < -_SIDE else "bottom" if y > _SIDE else ""
    col = "left" if x < -_SIDE else "right" if x > _SIDE else ""
    return Place("-".join(filter(None, (row, col))) or "none")
