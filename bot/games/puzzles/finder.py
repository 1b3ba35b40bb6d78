"""Finds every path of a few given words, on board after board of one shape.

The solver sets up for each board and keeps one path for each word. Looking ahead through falling tiles
needs the opposite: no set-up, and all paths, because each leaves a different board behind.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.tile import Tile

# Only a board of one repeated letter gets near these.
MAX_PATHS = 40
_MAX_STEPS = 5000


class Finder:
    """For boards with the size and walls of `shape`. Words are in lower case, as the tiles spell them."""

    def __init__(self, shape: Board, adjacency: Adjacency) -> None:
        full = replace(shape, tiles=(Tile("?"),) * len(shape.tiles))
        cells = range(len(full.tiles))
        self._courses = [full.neighbours(adjacency)]
        if adjacency is Adjacency.STRAIGHT:
            ahead = ([full.step(cell, *step) for cell in cells] for step in adjacency.steps)
            self._courses = [[() if near is None else (near,) for near in line] for line in ahead]
        self._spellings: dict[str, tuple[str, ...]] = {}

    def find(self, board: Board, words: Iterable[str]) -> dict[str, list[Path]]:
        """The paths of each word that has any."""
        known = self._spellings
        spellings = [
            known[tile.face] if tile.face in known else known.setdefault(tile.face, tile.spellings)
            for tile in board.tiles
        ]
        starts: dict[str, list[Cell]] = {}
        for cell, choices in enumerate(spellings):
            for letters in choices:
                starts.setdefault(letters[0], []).append(cell)
        found = {word: self._paths(word, starts.get(word[0], []), spellings, board) for word in words}
        return {word: paths for word, paths in found.items() if paths}

    def _paths(
        self, word: str, starts: list[Cell], spellings: list[tuple[str, ...]], board: Board
    ) -> list[Path]:
        paths: list[Path] = []
        steps = 0
        for course in self._courses:
            stack: list[tuple[Path, int, Iterable[Cell]]] = [((), 0, starts)]
            while stack and len(paths) < MAX_PATHS and steps < _MAX_STEPS:
                path, spelt, onward = stack.pop()
                steps += bool(path)
                if spelt == len(word) and path not in paths and _affixes_fit(board, path):
                    paths.append(path)
                stack += [
                    ((*path, cell), spelt + len(letters), course[cell])
                    for cell in onward
                    for letters in spellings[cell]
                    if word.startswith(letters, spelt) and cell not in path
                ]
        return sorted(paths)


def _affixes_fit(board: Board, path: Path) -> bool:
    tiles = [board.tiles[cell] for cell in path]
    return not any(tile.is_prefix for tile in tiles[1:]) and not any(tile.is_suffix for tile in tiles[:-1])
