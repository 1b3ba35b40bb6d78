"""What would spoil a puzzle: an obscenity, a word in a second place, or one with no place of its own."""

from collections.abc import Collection, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.tile import Tile
from bot.games.puzzles.finder import Finder


class Kind(Enum):
    OBSCENITY = auto()
    SECOND_PLACE = auto()
    NO_OWN_PLACE = auto()


class Flaw(NamedTuple):
    kind: Kind
    word: str
    cells: Path


class FlawFinder:
    """For layouts of these words on this frame. What one listed word spells inside itself is no flaw."""

    def __init__(
        self, frame: Board, adjacency: Adjacency, words: Collection[str], obscenities: Collection[str]
    ) -> None:
        self._frame = frame
        self._obscenities = frozenset(obscenities).difference(words)
        self._winding = None if adjacency is Adjacency.STRAIGHT else Finder(frame, adjacency)
        self._sought = self._obscenities.union(() if self._winding else words)
        self._prefixes = {word[:end] for word in self._sought for end in range(1, len(word) + 1)}
        self._lines = list(_lines(frame))

    def find(self, paths: Mapping[str, Path], letters: Mapping[Cell, str]) -> list[Flaw]:
        """`letters` are those of the words, with or without fillers."""
        holders: dict[Cell, set[str]] = {}
        for word, path in paths.items():
            for cell in path:
                holders.setdefault(cell, set()).add(word)

        def covering(cells: Path) -> set[str]:
            return set.intersection(*(holders.get(cell, set()) for cell in cells))

        flaws = [
            Flaw(Kind.NO_OWN_PLACE, word, path) for word, path in paths.items() if covering(path) - {word}
        ]
        for word, cells in self._spelt(paths, letters):
            if not any(is_inside(word, other) for other in covering(cells)):
                flaws.append(
                    Flaw(Kind.OBSCENITY if word in self._obscenities else Kind.SECOND_PLACE, word, cells)
                )
        return flaws

    def _spelt(self, words: Collection[str], letters: Mapping[Cell, str]) -> Iterator[tuple[str, Path]]:
        for line in self._lines:
            faces = [letters.get(cell, " ") for cell in line]
            for start, text in enumerate(faces):
                end = start + 1
                while text in self._prefixes:
                    if text in self._sought:
                        yield text, line[start:end]
                    text += faces[end] if end < len(faces) else " "
                    end += 1
        if self._winding:
            board = self._frame.with_tiles({cell: Tile(letter) for cell, letter in letters.items()})
            for word, found in self._winding.find(board, words).items():
                yield from ((word, path) for path in found)


def is_inside(part: str, word: str) -> bool:
    """Forwards or backwards."""
    return part in word or part[::-1] in word


def _lines(frame: Board) -> Iterator[Path]:
    """Each whole row, column and diagonal, both ways."""
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        lines: dict[int, list[Cell]] = {}
        for cell in range(len(frame.tiles)):
            row, col = frame.position(cell)
            lines.setdefault(row * right - col * down, []).append(cell)
        for line in lines.values():
            yield tuple(line)
            yield tuple(reversed(line))
