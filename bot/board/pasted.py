"""Clears away what comes along when a board is pasted or saved: quotes, titles, rules and empty cells."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import dropwhile
from math import gcd

from bot.board.notation import LETTER, MAX_TILES
from bot.text import without_fence

_QUOTES_AND_INVISIBLES = re.compile("[\"'`‘’“”\u00ad\u200b-\u200f\u2060\ufeff]")
_PROSE = r"(?<![-\w\[(])[A-Z]?[a-z]{3,}(?![-\w])"
_SIZE = r"([0-9]{1,9})(?: *[xX×,;\t] *| +)([0-9]{1,9})"
_SIZE_HEADER = re.compile(rf"(?m)^[^\S\n]*{_SIZE}(?:[,; \t]*$|:? +(?=\D))")
_RULE = r"(?=.*[-=─═]{3})[-=+|:\s\u2500-\u257f]+"
_COUNTED_NOUN = r"(?i:board|grid|puzzle|game|level|round|wheel|day|no\.?)"
_NUMBERED_TITLE = rf"[#*\s]*+{_COUNTED_NOUN}? *+#?[0-9]++(?:[-/.][0-9]++)*+[.)*]*+"
_NOT_A_ROW = re.compile(
    rf"#+ .*{_PROSE}.*"  # A comment. Its words tell it from a rock.
    rf"|{_RULE}"
    r"|.*:"  # A title.
    rf"|{_NUMBERED_TITLE}"  # Such as BOARD 2, #2 or a date.
    r"|sep=.?"  # Excel's note of the separator.
)
_BRACKETED_ROW = re.compile(r"[\[({]([^][(){}]+)[])}]")
_LONGEST_TITLE = 200
_CELL_SEPARATORS = ",;\t"
_FEWEST_STEPS = 4
_MAX_EXTRA_LETTERS = 1  # A row with one letter too many is a typing error, and no title.
_LABEL = re.compile(r"(?m)^ *(?:[0-9]+[.):]|[A-Z][a-z]{2}[\w' ]{0,40}: )")
_EITHER = re.compile(rf"(?<![^\s,;]){LETTER}/{LETTER}(?![^\s,;:=])")
_JOINED_LETTERS = re.compile(rf"(?<![^\s,;/]){LETTER}([-/|]){LETTER}(?:\1{LETTER})+(?![^\s,;/])")
_DOUBT = re.compile(r"(?<=\w)\?(?!\S)")
_ODD_SEPARATORS = "-–—\\/.:_+"
_TITLE = re.compile(r"[A-Z][a-z]{2}|\w+ [a-z]{3}")


def clean_lines(text: str) -> list[str]:
    text = _QUOTES_AND_INVISIBLES.sub("", unicodedata.normalize("NFKC", without_fence(text)))
    return text.replace("\\n", "\n").replace("│", "|").splitlines()


def with_blanks_as_holes(text: str) -> str | None:
    """The rows of a shape laid out with spaces. One row that is merely short is a slip, and gives None."""
    lines = [
        line.expandtabs() for line in _without_title(clean_lines(text)) if not is_decoration(line.strip())
    ]
    rows = [{at: sign for at, sign in enumerate(line) if sign != " "} for line in lines if line.strip()]
    if len(rows) < 3 or not all(sign.isalpha() for row in rows for sign in row.values()):
        return None
    first = min(map(min, rows))
    step = gcd(*(at - first for row in rows for at in row)) or 1
    columns = range(first, max(map(max, rows)) + 1, step)
    if len(rows) * len(columns) > MAX_TILES:
        return None
    table = ["".join(row.get(at, ".") for at in columns) for row in rows]
    has_blanks = sum("." in row.rstrip(".") for row in table) > 1 or len(set(map(len, rows))) >= _FEWEST_STEPS
    is_joined = 3 * sum(at + step in row for row in rows for at in row) > 2 * sum(
        len(row) - 1 for row in rows
    )
    return "\n".join(map(" ".join, table)) if has_blanks and is_joined else None


def strip_decoration(text: str) -> tuple[str, tuple[int, int] | None]:
    """Just the rows, and the size that a header such as `4 4` states. An empty cell becomes a dot."""
    text, size = "\n".join(clean_lines(text)), None
    if header := _SIZE_HEADER.search(text):
        text, size = text[: header.start()] + text[header.end() :], (int(header[1]), int(header[2]))
    text = _without_row_brackets(text)
    lines = [line for line in _without_title(text.splitlines()) if line.strip()]
    if len(lines) > 1:
        lines = _fill_empty_cells([line for line in lines if not is_decoration(line.strip().rstrip(",;\t"))])
    return "\n".join(lines).strip(), size


def _without_row_brackets(text: str) -> str:
    """Rows as a program prints them: `[[P, E], [R, S]]`, `[PERS] [LATG]` or `[PERS, LATG]`."""
    rows = [row.strip() for row in _BRACKETED_ROW.findall(text)]
    nothing_else = not _BRACKETED_ROW.sub("", text).strip("[](){},; \t\n")
    # Brackets also make one tile of several letters, but no board has long tiles alone.
    if rows and nothing_else and all(re.search(r"\w[\s,]+\w|^\w{3,}$", row) for row in rows):
        return "\n".join(rows)
    return text


def _without_title(lines: list[str]) -> list[str]:
    """A title is prose above rows that are not: it has small letters, and spaces or a gap below."""
    first, *rest = list(dropwhile(lambda line: not line.strip(), lines)) or [""]
    is_title = (
        sum(bool(line.strip()) for line in rest) > 1
        and re.search(_PROSE, first)
        and not any(re.search(_PROSE, line) for line in rest)
        and (" " in first.strip() or not rest[0].strip(" ,;\t"))
    )
    return rest if is_title else lines


def is_decoration(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and bool(_NOT_A_ROW.fullmatch(line))


def is_blank(line: str) -> bool:
    """Return whether `line` is empty, or a table's row of empty cells."""
    return not line.strip().strip(f"{_CELL_SEPARATORS} ")


def is_rule(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and bool(re.fullmatch(_RULE, line))


def is_heading(line: str) -> bool:
    """Return whether `line` is a title or a comment, perhaps with a table's empty cells after it."""
    return is_decoration(line.strip().rstrip(_CELL_SEPARATORS)) and not is_rule(line)


def may_be_title(line: str, row: str) -> bool:
    """Return whether `line` is unlike `row`: by its mixed case, by digits, or by far more letters."""
    extra_letter_count = sum(map(str.isalpha, line)) - sum(map(str.isalpha, row))
    has_number = bool(re.search(r"\d\d|\s\d", line)) and not re.search(r"\d", row)
    is_prose = has_mixed_case(line) and not has_mixed_case(row)
    return is_prose or has_number or extra_letter_count > _MAX_EXTRA_LETTERS


def has_mixed_case(line: str) -> bool:
    letters = line.replace("Qu", "")
    return letters not in (letters.lower(), letters.upper())


def has_size_header(line: str) -> bool:
    return bool(_SIZE_HEADER.match(line))


def _fill_empty_cells(lines: list[str]) -> list[str]:
    for separator in _CELL_SEPARATORS:
        table = [[cell.strip() for cell in line.split(separator)] for line in lines]
        if len({len(row) for row in table}) != 1 or any(" " in cell for row in table for cell in row):
            continue
        filled = [col for col, cells in enumerate(zip(*table, strict=True)) if any(cells)]
        if len(filled) > 1:
            rows = (row[filled[0] : filled[-1] + 1] for row in table if any(row))
            return [separator.join(cell or "." for cell in row) for row in rows]
    return lines


def second_readings(text: str) -> Iterator[str]:
    """The text rewritten in each way that its writer may have meant, if that changes it."""
    first, _, rest = text.partition("\n")
    readings = (
        _LABEL.sub("", text),  # Board: PERS LATG…, or 1. PERS
        _EITHER.sub(r"[\g<0>]", text) if " / " in text else text,  # A U/M C / D E F…
        _JOINED_LETTERS.sub(lambda row: row[0].replace(row[1], ""), text),  # P-E-R-S L-A-T-G…
        _DOUBT.sub("", text),  # Our own output, pasted back
        text.removesuffix("."),
        *(_split_at(separator, text) for separator in _ODD_SEPARATORS if separator in text),  # PERS.LATG…
        rest if _TITLE.match(first) and not _TITLE.match(rest) else text,
    )
    return (reading for reading in readings if reading != text)


def _split_at(separator: str, text: str) -> str:
    rows = [row.strip() for row in text.replace(separator, "\n").splitlines() if row.strip()]
    return "\n".join(rows) if all(len(row) > 1 for row in rows) else text
