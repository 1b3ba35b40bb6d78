"""Scores sites as answer boxes from their pixels: by their outlines, and by their similarity to others."""

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Floats, Pixels
from bot.vision.geometry import Points, Regions, rectify_cells

type LogOdds = NDArray[np.float64]
"""For each site, the natural logarithm of the odds that it holds a box."""

_OUTLINE_CROP_SIZE = 1.2  # In pitches, so that the outline of a site that is off centre stays in the crop.
_OUTLINE_CROP_SIZE_PX = 24
_OUTLINE_NOISE = 1.0  # In grey levels.
_NEUTRAL_OUTLINE_RATIO = 6.0  # A contrast this many times the background's is evidence neither way.
_OUTLINE_WEIGHT = 3.0  # Log odds for each factor of e in that ratio.
_MAX_OUTLINE_LOG_ODDS = 5.0

_APPEARANCE_CROP_SIZE_PX = 16
_BORDER_WIDTH_PX = 3  # Of that crop. The border excludes a box's letter or icon.
_APPEARANCE_NOISE = 3.0  # In grey levels: the distance between the crops of two identical boxes.
_APPEARANCE_WEIGHT = 3.5  # Log odds for each factor of e between the two nearest distances.
_MIN_BOX_EXEMPLAR_LOG_ODDS = 2.0
_MAX_BACKGROUND_EXEMPLAR_LOG_ODDS = -3.0


def measure_outlines(image: Pixels, centres: Points, pitch_px: float) -> Floats:
    """Return the contrast in grey levels across the weakest side of a box at each of `centres`."""
    crops = _crop_sites(image, centres, _OUTLINE_CROP_SIZE * pitch_px, _OUTLINE_CROP_SIZE_PX)
    quarter_px = _OUTLINE_CROP_SIZE_PX // 4
    side_contrasts = []
    for quarter_turns in range(4):
        side = np.rot90(crops, quarter_turns, axes=(1, 2))[:, : quarter_px + 1, quarter_px:-quarter_px]
        # The median along the side ignores whatever crosses only a part of it.
        gradients = np.median(side[:, 2:] - side[:, :-2], axis=2)
        side_contrasts.append(np.abs(gradients).max(axis=(1, 2)))
    return np.asarray(np.min(side_contrasts, axis=0), np.float32)


def score_outlines(contrasts: Floats, background_contrasts: Floats) -> LogOdds:
    """Compare each of `contrasts` with the median of those that the background gives."""
    background_contrast = np.median(background_contrasts) if len(background_contrasts) else 0
    ratios = (contrasts + _OUTLINE_NOISE) / (background_contrast + _OUTLINE_NOISE)
    log_odds = _OUTLINE_WEIGHT * np.log(ratios / _NEUTRAL_OUTLINE_RATIO)
    return np.asarray(log_odds.clip(-_MAX_OUTLINE_LOG_ODDS, _MAX_OUTLINE_LOG_ODDS), np.float64)


def score_appearance(image: Pixels, centres: Points, prior_log_odds: LogOdds, pitch_px: float) -> LogOdds:
    """Compare each site's distances to the most similar other box and the most similar background site."""
    is_box = prior_log_odds >= _MIN_BOX_EXEMPLAR_LOG_ODDS
    is_background = prior_log_odds <= _MAX_BACKGROUND_EXEMPLAR_LOG_ODDS
    if is_box.sum() < 2 or is_background.sum() < 2:
        return np.zeros(len(centres))
    crops = _crop_sites(image, centres, pitch_px, _APPEARANCE_CROP_SIZE_PX)
    is_border = np.ones(crops.shape[1:3], np.bool_)
    is_border[_BORDER_WIDTH_PX:-_BORDER_WIDTH_PX, _BORDER_WIDTH_PX:-_BORDER_WIDTH_PX] = False
    borders = crops[:, is_border].reshape(len(crops), -1)
    distances = np.array([np.abs(borders - border).mean(axis=1) for border in borders]) + _APPEARANCE_NOISE
    np.fill_diagonal(distances, np.inf)
    ratios = distances[:, is_background].min(axis=1) / distances[:, is_box].min(axis=1)
    return np.asarray(_APPEARANCE_WEIGHT * np.log(ratios), np.float64)


def _crop_sites(image: Pixels, centres: Points, size_px: float, crop_size_px: int) -> Floats:
    regions = Regions.from_rectangles(centres, size_px, size_px)
    return rectify_cells(image, regions, (crop_size_px, crop_size_px)).astype(np.float32)
