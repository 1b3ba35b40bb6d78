"""Keeps a typing mistake from being taught, after which one letter would always read as another."""

import unicodedata
from collections.abc import Collection, Mapping

from bot.board.grid import Board, Cell
from bot.errors import UsageError
from bot.games.look import LATIN, script_of
from bot.vision.reading import Reading

_MOST_UNSURE = 0.2  # Of the tiles. In a font with more, the reader also makes mistakes that it is sure of.
_MOST_NAMED = 4


def check_against_reader(faces: Mapping[Cell, str], untaught: Reading, meant: Collection[Cell]) -> None:
    """Refuse a letter on a tile that plainly shows another, unless it is known to be `meant`."""
    wrong = {
        cell: seen
        for cell, seen in _plain_faces(untaught).items()
        if cell not in meant and _is_checked(faces.get(cell, ""), seen) and _differ(faces.get(cell, ""), seen)
    }
    if wrong:
        cell = min(wrong)
        raise UsageError(
            f"{_describe(untaught.board, faces, wrong)} Nothing was saved. Correct --letters, or if a tile "
            f"is as you typed it, say so, as in --fix {_place(untaught.board, cell)}={faces[cell]}."
        )


def check_against_each_other(faces: Mapping[Cell, str], untaught: Reading, taught: Reading) -> None:
    """Refuse two letters for one shape: once both are taught, one's tile reads as the other."""
    expected = _plain_faces(untaught) | dict(faces)
    given = {face.upper() for face in faces.values()}
    wrong = {
        cell: seen
        for cell, seen in _sure_faces(taught).items()
        if seen.upper() in given and _differ(expected.get(cell, ""), seen)
    }
    if wrong:
        raise UsageError(
            f"{_describe(taught.board, expected, wrong)} One shape can't be two letters, so nothing was "
            "saved. Correct the wrong one with --fix, or type . for each to teach neither."
        )


def _sure_faces(reading: Reading) -> dict[Cell, str]:
    unsure = reading.unsure_letters
    return {cell: tile.face for cell, tile in enumerate(reading.board.tiles) if cell not in unsure}


def _plain_faces(reading: Reading) -> dict[Cell, str]:
    """The faces that can be relied on. In a decorative font there are none."""
    letters = sum(bool(tile.face) for tile in reading.board.tiles)
    return _sure_faces(reading) if len(reading.unsure_letters) <= _MOST_UNSURE * letters else {}


def _is_checked(face: str, seen: str) -> bool:
    """A to Z, and Cyrillic or Greek on a board that is read as that. Other letters may look like any."""
    return face.isascii() or script_of(face) == script_of(seen) != LATIN


def _differ(face: str, other: str) -> bool:
    """Only first letters count, without accents: the reader may miss an accent, and Q may stand for Qu."""
    first, second = (unicodedata.normalize("NFD", each.upper())[:1] for each in (face, other))
    return first.isalpha() and second.isalpha() and first != second


def _describe(board: Board, faces: Mapping[Cell, str], wrong: Mapping[Cell, str]) -> str:
    """`wrong` has what each tile looks like."""
    sentences = []
    for cell, seen in list(wrong.items())[:_MOST_NAMED]:
        twins = [twin for twin, face in faces.items() if face.upper() == seen.upper() and twin not in wrong]
        places = " ".join(_place(board, twin) for twin in twins[:_MOST_NAMED])
        like = f"{places} ({seen})" if twins else seen
        sentences.append(f"Tile {_place(board, cell)} ({faces[cell]}) looks like {like}.")
    more = f" In all, {len(wrong)} tiles disagree." * (len(wrong) > _MOST_NAMED)
    return " ".join(sentences) + more


def _place(board: Board, cell: Cell) -> str:
    return "{},{}".format(*board.position(cell))
