"""What typed and JSON boards share: how a face and a bonus are spelt, and how large a board may be."""

import re
import unicodedata

from bot.board.tile import WILDCARD, Bonus
from bot.errors import BoardError
from bot.text import counted, excerpt

MAX_SIDE = 100
MAX_TILES = 2500
MAX_TILE_LETTERS = 8
MAX_CHOICES = 4
MAX_POINTS = 1_000_000
MAX_TEXT_LENGTH = 100_000
MAX_BOARDS = 10_000

HOLE_SIGNS = "._*·-"
ROCK_SIGN = "#"
LETTER = r"[^\W\d_]"

STAR_NOTICE = f"A * is taken as a hole. For a tile that can be any letter, type {WILDCARD}."

_LETTERS = rf"(?:(?i:L·L)|{LETTER}+)"  # Catalan has an L·L tile.
_FACE = re.compile(rf"{_LETTERS}(?:/{_LETTERS})*|{_LETTERS}-|-{_LETTERS}")


def parse_face(text: str) -> str:
    """A face as games display it: in capitals, but for `Qu`."""
    face = unicodedata.normalize("NFC", text.strip())
    if face == WILDCARD:
        return face
    choices = face.strip("-").replace("·", "").split("/")
    if not _FACE.fullmatch(face) or not "".join(choices).isalpha():
        raise BoardError(
            f"{excerpt(text)} is not a tile. A tile is a letter, a few letters (Qu, TH), "
            "a choice (U/M), a prefix (SUB-), a suffix (-ER) or a wildcard (?)."
        )
    if (length := max(map(len, choices))) > MAX_TILE_LETTERS:
        raise BoardError(
            f"{excerpt(text)} is not a tile: it has {length:,} letters, and the limit is {MAX_TILE_LETTERS}."
        )
    if len(choices) > MAX_CHOICES:
        raise BoardError(
            f"{excerpt(text)} is not a tile: it has {len(choices):,} choices, and the limit is {MAX_CHOICES}."
        )
    # A letter whose capital is two letters, such as ß, stays as it is.
    capitals = "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in face)
    return "Qu" if capitals == "QU" else capitals


def with_dotted_i(text: str, language: str | None, whole: str = "") -> str:
    """In Turkish, i becomes İ, so that it stays apart from ı. With no language, the `whole` board tells."""
    is_turkish = language == "tr" if language else bool(re.search("[ıİğĞşŞ]", whole or text))
    return text.replace("i", "İ") if is_turkish else text


def parse_bonus(text: str) -> Bonus:
    """`DW`, in any case, or `2W` as some games print it."""
    name = text.strip().upper().translate(str.maketrans("234", "DTQ"))
    if name not in Bonus.__members__:
        raise BoardError(f"{excerpt(text)} is not a bonus. Use one of {', '.join(Bonus)}.")
    return Bonus(name)


def check_shape(widths: list[int]) -> None:
    """Refuse rows, given by their numbers of tiles, that make no rectangle or too large a one."""
    if not any(widths):
        raise BoardError("The board is empty. Give its rows, as in: PERS LATG SINE TERS")
    if max(len(widths), *widths) > MAX_SIDE or sum(widths) > MAX_TILES:
        raise too_large()
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise BoardError(
                f"Row {number} has {counted(width, 'tile')}, but row {widths.index(usual) + 1} "
                f"has {usual}. Make the rows equally long; a hole is typed as a dot."
            )


def too_large() -> BoardError:
    return BoardError(
        f"The board is too large: the limits are {MAX_TILES:,} tiles, and {MAX_SIDE} on a side."
    )


def build_board_limit_error() -> BoardError:
    return BoardError(f"The text is too large: the limit is {MAX_BOARDS:,} boards, of {MAX_SIDE} rows each.")
