"""Draws a board with overlays, and crops its cells and its border for the occlusion network."""

import math
from functools import partial
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.pixels import Pixels
from bot.vision.geometry import Regions
from bot.vision.layout.occlusion import CROP_SIZE_PX, CellState, compute_typical_crop, crop_cells, pair_crops
from scripts.training.drawing.canvas import OCCLUDED_FRACTION, Annotation, DrawnBoard, Position, Rect
from scripts.training.drawing.glyphs import Typefaces
from scripts.training.drawing.screens import Screen, draw_occluded_screen

_MAX_PARTIAL_OCCLUSION = 0.85  # Of a tile's area.
_EDGE_DISTANCE = 0.4  # In pitches, from a border cell's centre to just short of the board.
_MIN_PITCH_PX = 9
_MAX_SAMPLE_COUNT = 7  # Of each state, among the tiles, the holes or the border of one board.
_BOARD_JITTER, _CELL_JITTER = 0.035, 0.012  # In pitches. They match the errors of a fitted layout.


def make_occlusion_samples(seed: int, typefaces: Typefaces) -> tuple[Pixels, NDArray[np.int64]]:
    """Return pairs of crops, and the `CellState` of each."""
    rng, screen = Random(f"occlusion {seed}"), draw_occluded_screen(seed, typefaces)
    pairs, states = [np.empty((0, CROP_SIZE_PX, CROP_SIZE_PX, 6), np.uint8)], []
    for index, board in enumerate(screen.boards):
        tiles = screen.list_tiles(index)
        visible = [tile.centre for tile in tiles if _get_tile_state(tile) is CellState.TILE]
        if not visible:
            continue
        centres, board_states = zip(*_select_cells(screen, board, tiles, rng), strict=True)
        regions = _compute_regions(screen, board, [*centres, *visible], rng)
        if 2 * np.linalg.norm(regions.axes[0], axis=0).min() < _MIN_PITCH_PX:
            continue
        typical_crop = compute_typical_crop(
            screen.image, regions.select(range(len(centres), len(regions.axes)))
        )
        pairs.append(pair_crops(crop_cells(screen.image, regions.select(range(len(centres)))), typical_crop))
        states += board_states
    return np.concatenate(pairs), np.array(states, np.int64)


def _select_cells(
    screen: Screen, board: DrawnBoard, tiles: list[Annotation], rng: Random
) -> list[tuple[Position, CellState]]:
    cell_centres = [*(tile.centre for tile in tiles), *board.hole_centres]
    groups = [
        [(tile.centre, _get_tile_state(tile)) for tile in tiles],
        [(centre, _get_vacant_state(screen, [centre])) for centre in board.hole_centres],
        [(centre, _get_border_state(screen, centre, cell_centres)) for centre in board.border_centres],
    ]
    selected = []
    for cells, state in product(groups, CellState):
        of_state = [cell for cell in cells if cell[1] is state]
        selected += rng.sample(of_state, min(_MAX_SAMPLE_COUNT, len(of_state)))
    return selected


def _get_tile_state(tile: Annotation) -> CellState:
    if tile.letter_occlusion < OCCLUDED_FRACTION:
        return CellState.TILE
    return CellState.PARTLY_OCCLUDED if tile.tile_occlusion < _MAX_PARTIAL_OCCLUSION else CellState.OCCLUDED


def _get_border_state(screen: Screen, centre: Position, cell_centres: list[Position]) -> CellState:
    """An overlay that leaves a gap beside the board shows that no tile is there."""
    nearest = min(cell_centres, key=partial(math.dist, centre))
    return _get_vacant_state(
        screen, [centre, Rect(*centre, *nearest).interpolate(_EDGE_DISTANCE, _EDGE_DISTANCE)]
    )


def _get_vacant_state(screen: Screen, positions: list[Position]) -> CellState:
    """A cell with no tile is occluded if all of `positions` are."""
    xs, ys = np.clip(positions, 0, np.array(screen.occlusion_mask.shape[::-1]) - 1).astype(int).T
    return CellState.OCCLUDED if screen.occlusion_mask[ys, xs].min() > 127 else CellState.VACANT


def _compute_regions(screen: Screen, board: DrawnBoard, centres: list[Position], rng: Random) -> Regions:
    noise = np.random.default_rng(rng.getrandbits(32))
    errors = noise.normal(0, _BOARD_JITTER, 2) + noise.normal(0, _CELL_JITTER, (len(centres), 2))
    positions = centres + errors * board.pitch
    axes = screen.transform.compute_jacobians(positions) * board.pitch / 2
    return Regions(screen.transform.apply(positions) - 0.5, axes)
