"""The header that names a typed board's layout, as in `wheel: TEACIV`. A title may precede it."""

import re
from collections.abc import Sequence

from bot.board.pasted import clean_lines
from bot.board.shape import Shape
from bot.errors import BoardError
from bot.text import excerpt, find_near_miss

_MAX_HEADER_LENGTH = 300  # A longer line is searched only this far.
_LINE_START = r"^[\W\d]*+(?:(?:layout|shape)\W++)?"
_OFFSET_NAME = r"(?:odd|even)[-_ ]?(?:rows?|col(?:umn)?s?)"
_HYPHENATED_NAME = r"(?:odd|even)-(?:rows|columns)"
_HEADERS = (
    # wheel: TEACIV
    re.compile(rf"(?i){_LINE_START}(wheel|square|{_OFFSET_NAME}) *:"),
    # Layout: wheel
    re.compile(r"(?i)^\W*+(?:layout|shape) *[:=,;\t] *(wheel|square)\b"),
    # Odd rows, with no colon. With no separator either, it could be a row of letters.
    re.compile(rf"(?i){_LINE_START}(?![a-z]{{5}})({_OFFSET_NAME})\b"),
    # Puzzle 3, odd rows: CAT ORE DNS
    re.compile(rf"(?i)\b({_OFFSET_NAME})\W?:"),
    # Puzzle 3 (odd-rows), as a title
    re.compile(rf"(?i)\b({_HYPHENATED_NAME})\b[^:]*:?"),
)
# A title such as "Ferris wheel:" names the layout only above letters that have no rows.
_WHEEL_TITLE = re.compile(
    r"(?s)(?i:\bwheel *:|\A\s*wheel *\n)(?=\s*[^\s/;|]++(?:[ ,]+\S)*+ *(?:\n\s*\n|\s*\Z))"
)
_LABEL = re.compile(r"(?i)\W*+(?:(?:layout|shape) *: *(?P<value>[\w-]+)|(?P<label>[\w -]+):)")
_OFFSET_SYNONYMS = ("hex", "hexagon", "hexagons", "hexagonal", "honeycomb", "offset")


def match_layout_header(line: str) -> re.Match[str] | None:
    """Return the header in `line`. Group 1 is the layout's name as typed."""
    matches = (header.search(line, 0, _MAX_HEADER_LENGTH) for header in _HEADERS)
    return next(filter(None, matches), None)


def split_layout_header(text: str) -> tuple[Shape | None, str]:
    """Return the shape that `text` names, if any, and `text` without the header and the title above it."""
    lines = clean_lines(text)
    for index, line in enumerate(lines):
        if header := match_layout_header(line):
            below = "\n".join([line[header.end() :], *lines[index + 1 :]])
            is_footer = not re.search(r"\w", below)
            return _parse_shape(header[1]), "\n".join(lines[:index]) if is_footer else below
    if title := _WHEEL_TITLE.search("\n".join(lines)):
        return Shape.WHEEL, title.string[title.end() :]
    _refuse_misspelt_header(lines)
    return None, text


def _parse_shape(name: str) -> Shape:
    name = name.lower()
    if name in (Shape.WHEEL, Shape.SQUARE):
        return Shape(name)
    parity = "odd" if name.startswith("odd") else "even"
    direction = "rows" if "row" in name else "columns"
    return Shape(f"{parity}-{direction}")


def _refuse_misspelt_header(lines: Sequence[str]) -> None:
    """Raise for a label that was meant as a layout. It would be skipped as a title, leaving a square."""
    other_shapes = [shape.value for shape in Shape if shape is not Shape.SQUARE]
    for line in lines:
        if not (found := _LABEL.match(line, 0, _MAX_HEADER_LENGTH)):
            continue
        name = (found["value"] or found["label"]).strip()
        if name.lower() in _OFFSET_SYNONYMS or find_near_miss(name, other_shapes):
            raise BoardError(
                f"{excerpt(name)} is not a layout. Begin with one of {', '.join(Shape)}, and a colon."
            )
