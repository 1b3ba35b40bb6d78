"""Converts the text of a word list to one entry on each line: from JSON, a table or plain text."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bot.errors import WordListError
from bot.text import counted, excerpt, without_fence
from bot.words import entries

SAMPLE_LINE_COUNT = 500
MAX_EXAMPLE_COUNT = 3
# Soft hyphens, direction marks and Hebrew vowel points: no tile shows them.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]")
_RARE_LINE_ENDS = "\v\f\x85\u2028\u2029"
_JSON_START = re.compile(r'(?:(?://|#).*\n\s*)*+[\[{][\s\[{]*"')
_JOINING_SIGNS = re.compile(r"[-'’.&!?· ]")
_WORD_COLUMNS = ("word", "words", "term", "answer")
_SAMPLE_LETTERS = 2000
_MOST_COLUMNS = 3
_MOST_TITLE_LINES = 10


class EntryLines(NamedTuple):
    """One entry to a line. `how` says how the file was taken, where that was a choice."""

    text: str
    how: str = ""
    is_free_text: bool = False


def letters_of(entry: str) -> str:
    """A phrase without its spaces and signs."""
    return _JOINING_SIGNS.sub("", entry)


def join_examples(examples: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(examples[:-1]), examples[-1])))


def normalize_text(text: str) -> str:
    for line_end in _RARE_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return without_fence(text if text.isascii() else _INVISIBLE.sub("", text).replace("\xa0", " ")).strip()


def parse_structured(text: str, rows_of_words: bool = False) -> EntryLines | None:
    """JSON or a table, as lines. If `rows_of_words` are likely, "word" among them makes no heading."""
    if _JSON_START.match(text):
        try:
            return _from_json(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise WordListError(f"The word list is not valid JSON: {error}. Correct it there.") from error
    if text.startswith("[") and text.endswith("]") and text.count("[") == 1:  # As Python prints a list.
        return EntryLines(text[1:-1].replace(",", "\n").strip())
    return _named_column(text, rows_of_words) if "\n" in text else None


def parse_plain_text(text: str, sought: bool) -> EntryLines:
    """Plain text as lines, even if its words are run together."""
    if "\n" not in text:
        if text.startswith(entries.COMMENT_SIGNS) or entries.DEFINITION_SIGN.search(text):
            return EntryLines(text, is_free_text=True)
        if "," in text or ";" in text or " " not in text:
            return EntryLines(re.sub("[,;]", "\n", text).strip())
        return EntryLines(
            text.replace(" ", "\n"), "took each word of its one line; end a phrase with a comma"
        )
    if _is_running_list(text[:_SAMPLE_LETTERS], sought):
        return EntryLines(re.sub("[,;]", "\n", text).strip(), "took every word of each line")
    return EntryLines(text, is_free_text=True)


def _from_json(data: object) -> EntryLines:
    """An object's lists are its words. With no list in it, as in {"cat": 1}, its keys are."""
    how = ""
    if isinstance(data, dict):
        if isinstance(data.get("words"), list):
            data = data["words"]
        elif lists := dict(_lists_in(data)):
            names = join_examples([excerpt(key) for key in list(lists)[:MAX_EXAMPLE_COUNT]])
            data = [items for _, items in _lists_in(data)]
            how = f"took {counted(len(data), 'list')} in it, under keys such as {names}"
        else:
            data, how = list(data), "took its keys, as it holds no list"
    return EntryLines(normalize_text("\n".join(_json_entries(data))), how)


def _lists_in(data: dict[str, object]) -> Iterator[tuple[str, list[object]]]:
    for key, value in data.items():
        if isinstance(value, list):
            # Records that hold lists of words, such as the puzzles of a book, are no list themselves.
            inner = [item.get("words") if isinstance(item, dict) else None for item in value]
            lists = [words for words in inner if isinstance(words, list)]
            yield from ((key, items) for items in (lists if len(lists) == len(value) > 0 else [value]))
        elif isinstance(value, dict):
            yield from _lists_in(value)


def _json_entries(item: object) -> Iterator[str]:
    """Anything that is no word is given as JSON, to be skipped with a remark."""
    if isinstance(item, dict):
        fields = {key.lower(): value for key, value in item.items()}
        named = [fields[name] for name in (*_WORD_COLUMNS, "text") if name in fields]
        inner = named[:1] or [items for _, items in _lists_in(item)] or [fields.get("name")]
        item = inner if inner != [None] else json.dumps(item)
    if isinstance(item, list):
        for part in item:
            yield from _json_entries(part)
    else:
        yield item if isinstance(item, str) else f"<{json.dumps(item)}>"


def _named_column(text: str, rows_of_words: bool) -> EntryLines | None:
    """The column headed `word`, in a table that may have a title above it."""
    top = text[:_SAMPLE_LETTERS].split("\n")[:_MOST_TITLE_LINES]
    for number, heading in enumerate(top):
        separator = max(",;\t", key=heading.count)
        names = [name.strip('" ') for name in heading.lower().split(separator)]
        index = next((names.index(name) for name in _WORD_COLUMNS if name in names), None)
        if index is None or len(names) == 1:
            continue
        with suppress(csv.Error):
            table = io.StringIO(text.split("\n", number)[-1])
            reader = csv.reader(table, delimiter=separator, skipinitialspace=True)
            _, *rows = islice(reader, SAMPLE_LINE_COUNT)
            # A line of words may have "word" among them. It takes numbers below it to be sure,
            # or else a second column's name and rows of one length.
            is_numbered = not re.search(r"\d", heading) and any(
                len(row) == len(names) and any(map(str.isdigit, row)) for row in rows[:2]
            )
            is_named = entries.has_column_name(heading) or (index and not (number or rows_of_words))
            if is_numbered or (is_named and all(len(row) in (0, len(names)) for row in rows)):
                rows += reader
                column = "\n".join(row[index] for row in rows if len(row) > index)
                where = f" on line {number + 1}" if number else ""
                return EntryLines(column.strip(), f"took the column headed {names[index]}{where}")
    return None


def _is_running_list(sample: str, sought: bool) -> bool:
    """Whether commas part bare entries, in lines too uneven or too long to be a table's rows."""
    if "," in sample and ";" in sample:
        return False
    rows = [[field.strip() for field in re.split("[,;]", line)] for line in sample.split("\n")]
    counts = {sum(map(bool, row)) for row in rows} - {0}
    fields = [field for row in rows for field in row if field]
    words = sum(map(str.isalpha, fields))
    # A few phrases may be among the words sought. If half the fields are such, they are clues.
    bare = words == len(fields) or (
        sought and 3 * words >= 2 * len(fields) and all(letters_of(field).isalpha() for field in fields)
    )
    uneven_or_long = len(counts) > 1 or min(counts, default=0) > _MOST_COLUMNS
    # Plain words under a heading such as `word,definition` must not make that heading a word.
    return bare and uneven_or_long and not entries.names_columns(sample)
