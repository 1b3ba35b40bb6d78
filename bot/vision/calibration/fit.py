"""Places the board, chooses the profile, fits it, and tries it."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from bot.board.grid import Cell
from bot.board.places import cell_at
from bot.board.tile import Bonus
from bot.errors import NoBoardError, UsageError
from bot.games.catalogue import FALLBACK_GAME, Catalogue
from bot.games.look import Look, script_of
from bot.games.profile import Profile
from bot.games.user_profile import unused_name
from bot.pixels import Box, Pixels
from bot.text import Notify
from bot.vision.calibration.contradictions import check_against_each_other, check_against_reader
from bot.vision.calibration.look import StatedBoard, fit_look
from bot.vision.calibration.statements import Statements, check_box
from bot.vision.layout.search import find_boards
from bot.vision.reader import Reader
from bot.vision.reading import Layout, Reading


@dataclass(frozen=True, slots=True)
class Fit:
    """A `profile` that has the rules of `base`, and the `reading` that it gives."""

    profile: Profile
    base: Profile
    reading: Reading
    warnings: tuple[str, ...]


def fit_profile(
    pixels: Pixels,
    stated: Statements,
    catalogue: Catalogue,
    name: str | None,
    base: Profile | None,
    package: str | None,
    notify: Notify,
) -> Fit:
    """`name` and `base` are the user's choices, if any, and `package` is the app on the phone's screen."""
    if base and not (catalogue.knows(base.name) and catalogue.get(base.name) == base):
        raise UsageError(
            "--game names a profile that isn't installed. Run `wordswipe games --install FILE` first."
        )
    named = catalogue.get(name) if name and catalogue.knows(name) else None
    game = named or base or (catalogue.for_package(package) if package else None)
    reader = Reader(catalogue, game, notify=notify)
    first, fixed = _first_reading(pixels, stated, reader)
    game = game or (catalogue.get(first.game) if first.game else None)
    base = base or game or catalogue.get(FALLBACK_GAME)
    name = named.name if named else name or (game.name if game else unused_name(catalogue))

    letters = dict(enumerate(stated.letters.tiles if stated.letters else ()))
    fixes = {cell_at(first.board, *position, "--fix"): tile for position, tile in stated.fixes.items()}
    faces = {cell: tile.face for cell, tile in (letters | fixes).items()}
    board = first.board.with_tiles(letters | fixes)
    if not any(tile.face for tile in board.tiles):
        raise NoBoardError("No letters were found there. Correct --box and --size, or give --letters.")
    pointed = {cell_at(board, *position, "--bonus"): bonus for position, bonus in stated.tiles.items()}
    typed = {cell: tile.bonus for cell, tile in (*letters.items(), *fixes.items()) if tile.bonus}
    # What was taught before may be the mistake that is now being put right.
    untaught = first
    if faces and game and game.look.glyphs:
        untaught = Reader(catalogue, structs.replace(game, look=Look())).read(pixels, first.layout)
    # What was taught before, or is named by --fix, is meant.
    meant = {cell for cell, face in faces.items() if cell in fixes or face == first.board.tiles[cell].face}
    check_against_reader(faces, untaught, meant)
    # A badge that reads right by its text needs no help from its colour, and may have none.
    missed = {cell: bonus for cell, bonus in typed.items() if first.board.tiles[cell].bonus != bonus}
    stated_board = StatedBoard(
        first.layout,
        [tile.face for tile in board.tiles],
        stated=faces.keys(),
        fixed=fixed,
        bonus_tiles=missed | pointed,
        bonus_colours=stated.colours,
    )
    # Under a new name, only the rules are borrowed.
    known = game.look if game and game.name == name else Look()
    profile = structs.replace(base, name=name, look=fit_look(pixels, stated_board, known))
    try:
        reading = Reader(catalogue, profile).read(pixels)
    except NoBoardError as error:
        raise NoBoardError(
            "What is there doesn't read as a board, so nothing was saved. Check --box, and give --letters."
        ) from error
    if len(reading.board.tiles) == len(board.tiles):
        check_against_each_other(faces, untaught, reading)
    return Fit(profile, base, reading, tuple(_warnings(reading, first, faces, typed | pointed)))


def _first_reading(pixels: Pixels, stated: Statements, reader: Reader) -> tuple[Reading, bool]:
    """The board as read before any teaching, and whether it takes a fixed box to find it."""
    height, width = pixels.shape[:2]
    if stated.box:
        check_box(stated.box, stated.size or (1, 1), width, height)
        return reader.read(pixels, _layout_in(pixels, stated.box, stated.size)), True
    with suppress(NoBoardError):
        reading = reader.read(pixels)
        if stated.size in (None, (reading.board.rows, reading.board.cols)):
            return reading, False
    # A grid in a strange font is refused by the reader, but is found all the same.
    for layout in _list_layouts(pixels) if stated.size else ():
        if (layout.rows, layout.cols) == stated.size:
            return reader.read(pixels, layout), True
    board = "{}×{} board".format(*stated.size) if stated.size else "board that can be read"
    raise NoBoardError(f"No {board} was found. Give its --box, and its --size or --letters.")


def _list_layouts(image: Pixels) -> list[Layout]:
    """Return the best layouts however low they score, since the user says that there is a board."""
    return [board.geometry.layout for board in find_boards(image, min_score=-math.inf)]


def _layout_in(pixels: Pixels, box: Box, size: tuple[int, int] | None) -> Layout:
    """A typed box is rough, so a grid that is found filling it gives the exact places."""
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    for found in _list_layouts(pixels[top:bottom, left:right]):
        rows, cols = (bottom - top) / found.pitch[1], (right - left) / found.pitch[0]
        size = size or (max(found.rows, round(rows)), max(found.cols, round(cols)))
        if size == (found.rows, found.cols):
            return replace(found, centres=tuple((x + left, y + top) for x, y in found.centres))
    if size is None:
        raise NoBoardError("No grid was found in the box. Give its --size or --letters too.")
    return Layout.in_box(box, *size)


def _warnings(
    reading: Reading, first: Reading, faces: Mapping[Cell, str], bonuses: dict[Cell, Bonus]
) -> Iterator[str]:
    """Where the fitted profile still departs from what the user said, or from the `first` reading."""
    board = reading.board
    if (board.rows, board.cols) != (first.board.rows, first.board.cols):
        yield f"the board is still read as {board.rows}×{board.cols}. Check --box, and give --letters."
        return

    def named(cells: list[Cell]) -> str:
        return " ".join("{},{}".format(*board.position(cell)) for cell in sorted(cells))

    if wrong := [cell for cell, face in faces.items() if face.upper() != board.tiles[cell].face.upper()]:
        yield f"these tiles still read otherwise than typed: {named(wrong)}. Check --letters and --box."
    if changed := [
        cell
        for cell, (old, new) in enumerate(zip(first.board.tiles, board.tiles, strict=True))
        if old.face and old.face.upper() != new.face.upper() and cell not in first.unsure_letters
        if script_of(old.face) == script_of(new.face or old.face)
    ]:
        yield f"these tiles were not in doubt, and now read as other letters: {named(changed)}. Check them."
    if wrong := [cell for cell, bonus in bonuses.items() if board.tiles[cell].bonus != bonus]:
        yield f"these tiles still have another bonus: {named(wrong)}. A badge's text outranks its colour."
    if reading.unsure:
        remedy = (
            "Check --letters and --box."
            if len(faces) == len(board.tiles)
            else "Teach them with --fix or --letters."
        )
        yield f"these tiles are in doubt: {named(list(reading.unsure))}. {remedy}"
