"""Finds walls: bars along the edges between tiles, where the other edges show only a gap."""

from collections.abc import Mapping

import numpy as np

from bot.board.grid import Board, Cell
from bot.board.shape import Shape
from bot.pixels import Pixels
from bot.vision.reading import Layout, Reading
from bot.vision.sampling import Colours, Points, difference, disc, in_each_cell, sample, typical

Edge = tuple[Cell, Cell]

_ALONG = np.linspace(-0.25, 0.25, 9, dtype=np.float32)  # In pitches. Badges sit nearer the corners.
_ACROSS = np.linspace(-0.12, 0.12, 13, dtype=np.float32)
_OTHER_COLOUR = 45
_LEAST_THICKNESS = 3  # In samples across. A tile's outline is thinner.
_EDGES_COMPARED = 15


def find_walls(pixels: Pixels, reading: Reading) -> frozenset[Edge]:
    """An edge is a wall if a band along it has a colour that neither nearby edges nor its two tiles have."""
    board, layout = reading.board, reading.layout
    edges = _edges(board)
    plain = [index for index, edge in enumerate(edges) if all(board.tiles[cell].face for cell in edge)]
    if len(plain) < _EDGES_COMPARED or board.shape is not Shape.SQUARE:
        return frozenset()
    middles = np.array(layout.centres, np.float32)[np.array(edges)].mean(axis=1)
    bands = {edge: _band(pixels, layout, edge, middle) for edge, middle in zip(edges, middles, strict=True)}
    papers = typical(sample(pixels, in_each_cell(layout, disc(0.38, side=9))))[:, 0]
    usual, usual_middles = np.array([*bands.values()])[plain], middles[plain]
    walls = set()
    for (edge, band), middle in zip(bands.items(), middles, strict=True):
        nearest = np.hypot(*(usual_middles - middle).T).argsort()[:_EDGES_COMPARED]
        known = np.vstack([np.median(usual[nearest], axis=0).astype(np.int16), papers[list(edge)]])
        colour = _bar_colour(band, known)
        if colour is not None and not any(_frames(colour, cell, bands) for cell in edge):
            walls.add(edge)
    return frozenset(walls)


def _edges(board: Board) -> list[Edge]:
    cells = range(len(board.tiles))
    beside = [(cell, cell + 1) for cell in cells if (cell + 1) % board.cols]
    return beside + [(cell, cell + board.cols) for cell in cells[: -board.cols]]


def _band(pixels: Pixels, layout: Layout, edge: Edge, middle: Points) -> Colours:
    """The typical colour at each distance across the edge."""
    across, along = np.meshgrid(_ACROSS, _ALONG, indexing="ij")
    beside = edge[0] // layout.cols == edge[1] // layout.cols
    offsets = np.stack([across, along] if beside else [along, across], axis=-1)
    return typical(sample(pixels, middle + offsets * np.array(layout.pitch, np.float32)))[:, 0]


def _bar_colour(band: Colours, known: Colours) -> Colours | None:
    """The colour along the middle of the band, if it is thick enough and none of those `known`."""
    middle = len(band) // 2
    colour: Colours = band[middle]
    alike = difference(band, colour) < _OTHER_COLOUR / 2
    starts = range(middle - _LEAST_THICKNESS + 1, middle + 1)
    is_thick = any(alike[start : start + _LEAST_THICKNESS].all() for start in starts)
    return colour if is_thick and difference(known, colour).min() > _OTHER_COLOUR else None


def _frames(colour: Colours, cell: Cell, bands: Mapping[Edge, Colours]) -> bool:
    """A colour on all sides of a cell is the frame of a bonus tile or a rock, and parts nothing."""
    return all(difference(band, colour).min() < _OTHER_COLOUR for edge, band in bands.items() if cell in edge)
