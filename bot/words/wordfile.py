"""Reads a word list that somebody saved or typed: lines, a table, JSON or a Hunspell dictionary.

`--words`, `--mission` and `--found` all come here. They differ only in what is taken from a line.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import islice
from os.path import exists, isdir
from pathlib import Path
from typing import NamedTuple

from bot.errors import UsageError, WordListError
from bot.text import counted, decode_argument, excerpt, is_binary
from bot.words import entries, hunspell
from bot.words.languages import LANGUAGES, alphabet, decode_in, fold, language_name
from bot.words.list_formats import (
    MAX_EXAMPLE_COUNT,
    SAMPLE_LINE_COUNT,
    EntryLines,
    join_examples,
    letters_of,
    normalize_text,
    parse_plain_text,
    parse_structured,
)
from bot.words.patterns import refuse_patterns

MAX_BYTES = 200_000_000
MAX_LINES = 10_000_000
MAX_FOUND_BYTES = 1_000_000

_FILE_NAME = re.compile(r"[/\\]|\.([a-z][a-z0-9]{1,3}|[A-Z]{2,4})\Z")
_SEPARATOR = re.compile(r"[,;|\n]")
_REMEDY = "Give a plain text file with one word on each line."

Notify = Callable[[str], None]


class WrittenWord(NamedTuple):
    """A `word` as tiles spell it, and as it was `given`: "newyork" and "New York"."""

    word: str
    given: str


class _Source(NamedTuple):
    """A list's `text`, and its `name` for messages. It has `lines` if its form leaves no doubt of them."""

    name: str
    text: str
    lines: EntryLines | None = None


def read_words(
    path: Path, language: str, notify: Notify = lambda message: None, join_phrases: bool = False
) -> list[str]:
    """The list's words, folded, in its order. A `path` such as `cat,dog` that names no file is the list.

    `join_phrases` is for the words sought in a puzzle, where "T-shirt" and "St. John" count too.
    """
    return _folded(_read(path, _is_typed_list(path), language, notify, join_phrases), language)


def read_entries(path: Path, language: str, notify: Notify = lambda message: None) -> list[WrittenWord]:
    """The words to hide in a puzzle, each once, in the list's order."""
    text, listed = _read(path, _is_typed_list(path), language, notify, sought=True), dict[str, WrittenWord]()
    for entry in map(WrittenWord, _folded(text, language), filter(None, text.split("\n")), strict=False):
        listed.setdefault(entry.word, entry)
    return list(listed.values())


def read_sought(value: str | Path | tuple[str, ...], language: str, notify: Notify) -> list[str]:
    """The letters of each word sought in a puzzle, not yet folded. A string is a file's name or words."""
    if isinstance(value, tuple):
        typed_list = "".join(f"{entry}," for entry in value)
        return letters_of(_read(typed_list, True, language, notify, sought=True)).split()
    is_typed = isinstance(value, str) and _is_typed(value)
    return letters_of(_read(value, is_typed, language, notify, sought=True)).split()


def read_every_word(value: str, language: str, notify: Notify) -> list[str]:
    """The words that a player found. All those of a line count, even a misspelt one."""
    source = _typed(value) if _is_typed(value) else _saved(Path(value), language, notify, MAX_FOUND_BYTES)
    listed = (
        source.lines or parse_structured(source.text, rows_of_words=True) or EntryLines(source.text, "", True)
    )
    lines = [line for line in map(str.strip, listed.text.split("\n")) if not entries.is_remark(line)]
    words = entries.every_word("\n".join(lines))
    has_first_line = listed.is_free_text and not entries.is_remark(source.text.partition("\n")[0].strip())
    _tell(source.name, len(words), [listed.how, _title_doubt(lines) if has_first_line else ""], notify)
    return words


def _folded(text: str, language: str) -> list[str]:
    return letters_of(fold(text, language)).split()


def _is_typed(value: str) -> bool:
    """Whether it neither names a file nor looks as if it should. pathlib would fail on a long value."""
    return not _FILE_NAME.search(value) and (isdir(value) or not exists(value))  # noqa: PTH110, PTH112


def _is_typed_list(path: Path) -> bool:
    """One word makes no list, so it is taken for a file's name."""
    return bool(_SEPARATOR.search(str(path))) and _is_typed(str(path))


def _typed(value: str) -> _Source:
    """Commas part the entries if there are any, so that a phrase can be typed. Otherwise spaces do."""
    text = normalize_text(unicodedata.normalize("NFC", decode_argument(value))).strip("[]")
    parts = _SEPARATOR.split(text) if _SEPARATOR.search(text) else text.split()
    return _Source("the words typed", text, EntryLines("\n".join(parts)))


def _saved(path: Path, language: str, notify: Notify, max_bytes: int) -> _Source:
    text, code_page = decode_in(data := _bytes_of(path, max_bytes), language)
    if is_binary(text):
        raise WordListError(f"The word list {path} is not text. Unpack or export it first. {_REMEDY}")
    forms = _expanded(path, data, text) if hunspell.is_dictionary(text, path.suffix) else None
    # An affix file states the encoding.
    if code_page and language not in LANGUAGES and not (forms and affix_file(path).is_file()):
        example = next(line for line in text.split("\n") if not line.isascii())
        notify(
            f"{path} is not Unicode, and was read as Windows-1252, as in {excerpt(example)}. "
            "If that is wrong, pass --language or save it as UTF-8."
        )
    return _Source(str(path), normalize_text(text), forms)


def _read(value: Path | str, is_typed: bool, language: str, notify: Notify, sought: bool) -> str:
    """The entries as they were given, one to a line."""
    source = _typed(str(value)) if is_typed else _saved(Path(value), language, notify, MAX_BYTES)
    lines = source.lines or parse_structured(source.text) or parse_plain_text(source.text, sought)
    if lines.text.count("\n") >= MAX_LINES:
        raise _too_large(Path(value), f"{MAX_LINES:,} lines")
    if sought:
        refuse_patterns(lines.text, is_typed)
    text, remarks = _pick_entries(lines, sought)
    if not text.strip():
        if is_typed:
            raise UsageError(f"{excerpt(str(value))} is neither a file nor words, as in crab,shell.")
        raise WordListError(f"The word list {value} has no words. {_REMEDY}")
    if any(remarks):
        _tell(source.name, sum(map(bool, text.split("\n"))), remarks, notify)
    _warn_if_foreign(text, source.name, language, notify)
    return text


def _tell(name: str, count: int, remarks: Sequence[str], notify: Notify) -> None:
    if any(remarks):
        notify(f"Read {counted(count, 'word')} from {name}: {'; '.join(filter(None, remarks))}.")


def _title_doubt(lines: Sequence[str]) -> str:
    if not entries.may_start_with_title(lines[:SAMPLE_LINE_COUNT]):
        return ""
    return f"kept the first line, {excerpt(lines[0])}, which may be a title (if so, end it with a colon)"


def _warn_if_foreign(text: str, name: str, language: str, notify: Notify) -> None:
    if language not in LANGUAGES:
        return
    letters = set(alphabet(language))
    # Cyrillic in the wrong code page reads as êîò, which would pass once its accents were dropped.
    native = re.compile(f"(?im)^(?=.*?[{alphabet(language)}]).+")
    if not any(letters.issuperset(letters_of(fold(line[0], language))) for line in native.finditer(text)):
        notify(
            f"Warning: no entry of {name} is in the letters of {language_name(language)}. The first "
            f"reads {excerpt(text.split(None, 1)[0])}. Check --language, or save the list as UTF-8."
        )


def _pick_entries(listed: EntryLines, sought: bool) -> tuple[str, list[str]]:
    """Also says what was done to the list: nothing is cut or skipped without a remark."""
    remarks = [listed.how]
    head = [line.strip() for line in listed.text.split("\n", SAMPLE_LINE_COUNT)[:SAMPLE_LINE_COUNT]]
    titles = int(listed.is_free_text and entries.starts_with_title(head, sought))
    if listed.is_free_text and not titles:
        remarks.append(_title_doubt(head))
    if not titles and listed.text.replace("\n", "").isalpha():
        return listed.text, remarks  # The usual, tidy file needs no work line by line.
    lines = list(filter(None, map(str.strip, listed.text.split("\n"))))
    defined = listed.is_free_text and entries.defines_after_a_space(lines[titles:SAMPLE_LINE_COUNT], sought)
    found = [line if line.isalpha() else entries.entry_of(line, sought, defined) for line in lines]
    found[:titles] = [""] * titles
    if cuts := [(line, entry) for line, entry in zip(lines, found, strict=True) if entry and entry != line]:
        examples = join_examples(
            [f"{excerpt(entry)} from {excerpt(line)}" for line, entry in _most_doubtful(cuts)]
        )
        remarks.append(f"took part of {counted(len(cuts), 'line')}, such as {examples}")
    if not sought and (phrases := [entry for entry in found if " " in entry]):
        remarks.append(f"joined {counted(len(phrases), 'phrase')}, such as {excerpt(phrases[0])}")
    if skipped := [line for line, entry in zip(lines, found, strict=True) if not entry]:
        examples = join_examples([excerpt(line) for line in skipped[:MAX_EXAMPLE_COUNT]])
        remarks.append(f"skipped {counted(len(skipped), 'line')} with no playable word, such as {examples}")
    return "\n".join(filter(None, found)), remarks


def _most_doubtful(cuts: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """One cut of each kind, so that "Apollo 13" is not lost among numbered lines."""
    kinds: dict[tuple[str, str], tuple[str, str]] = {}
    for line, entry in cuts[:SAMPLE_LINE_COUNT]:
        before, _, after = line.partition(entry)
        kinds.setdefault((before[-2:].strip("0123456789"), after[:1]), (line, entry))
    return list(kinds.values())[:MAX_EXAMPLE_COUNT]


def _bytes_of(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise WordListError(
            f"Can't read the word list {path}: {error.strerror}. "
            "Check the path, or type words with commas, as in cat,dog."
        ) from error
    if len(data) > max_bytes:
        raise _too_large(path, f"{max_bytes // 10**6} MB")
    return data


def _too_large(path: Path, limit: str) -> WordListError:
    return WordListError(f"The word list {path} is too large: the limit is {limit}. Use a shorter one.")


def affix_file(path: Path) -> Path:
    """Where the rules are, if `path` is a Hunspell dictionary."""
    return path.parent / f"{path.stem}.aff"


def _expanded(path: Path, data: bytes, text: str) -> EntryLines:
    """A Hunspell dictionary's forms, or its stems where there are no rules or too many forms."""
    file, why = affix_file(path), "is missing"
    if file.is_file():
        rules = _bytes_of(file, MAX_BYTES)
        encoding = hunspell.stated_encoding(rules)
        try:
            text, affixes = (
                data.decode(encoding, "replace"),
                hunspell.Affixes(rules.decode(encoding, "replace")),
            )
        except LookupError:
            why = f"is in an unknown encoding, {excerpt(encoding)}"
        else:
            every = (form for stem in hunspell.stems(text) for form in affixes.forms(*stem))
            if len(forms := list(islice(every, MAX_LINES))) < MAX_LINES:
                expanded = unicodedata.normalize("NFC", "\n".join(forms))
                return EntryLines(expanded, f"expanded its Hunspell stems by {file.name}")
            why = f"makes over {MAX_LINES:,} forms"
    stems = "\n".join(stem for stem, _ in hunspell.stems(text))
    return EntryLines(
        stems, f"this Hunspell file gives only stems, and no inflected forms, as {file.name} {why}"
    )
