"""Judges a reading against its picture's truth, and wears pictures down."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bot.errors import NoBoardError
from bot.pixels import Pixels
from bot.vision.reader import Reader
from tests.support.invented import paint
from tests.support.invented.tiles import Rows

READ_SCRIPTS = ("cyrillic", "greek")
WEAR: dict[str, Callable[[Pixels], Pixels]] = {
    "as they are": lambda pixels: pixels,
    "0.6×": partial(paint.rescaled, scale=0.6),
    "1.5×": partial(paint.rescaled, scale=1.5),
    "chat app": paint.through_chat_app,
    **{f"turned {90 * turns}°": partial(paint.turned, turns=turns) for turns in (1, 2, 3)},
}


def judge(reader: Reader, pixels: Pixels, rows: Rows | None) -> Counter[str]:
    """The tally of one picture. With no `rows`, the right answer is to refuse it."""
    wanted = [face.upper() for row in rows or () for face in row]
    tally = Counter(boards=1, tiles=len(wanted))
    try:
        reading = reader.read(pixels)
    except NoBoardError:
        return tally + Counter(exact=rows is None)
    if rows is None or (reading.board.rows, reading.board.cols) != (len(rows), len(rows[0])):
        return tally + Counter(silent=rows is None or not reading.unsure)
    wrong = {cell for cell, tile in enumerate(reading.board.tiles) if tile.face.upper() != wanted[cell]}
    return tally + Counter(
        exact=not wrong,
        tiles_right=len(wanted) - len(wrong),
        silent=bool(wrong - reading.unsure),
        doubted=bool(reading.unsure) and not wrong,
    )
