"""Every board in the pages of a file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.errors import NoBoardError
from bot.pixels import Pixels
from bot.vision.reader import Reader
from bot.vision.reading import Reading


def read_pages(
    pages: Iterable[Pixels], reader: Reader, notify: Callable[[str], None] = lambda _: None
) -> Iterator[Reading]:
    """The boards of each page in turn, or `NoBoardError` if there is none at all."""
    refusals: dict[int, NoBoardError] = {}
    number = 0
    for number, pixels in enumerate(pages, 1):
        try:
            boards = reader.read_boards(pixels)
        except NoBoardError as error:
            refusals[number] = error.with_traceback(None)
            continue
        for board in boards:
            yield replace(
                board, picture=pixels, page=number, others=tuple(b for b in boards if b is not board)
            )
    if len(refusals) == number:
        raise refusals[1]
    if refusals:
        notify(f"No board was found on page{'s' * (len(refusals) > 1)} {', '.join(map(str, refusals))}.")
