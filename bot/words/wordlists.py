"""Picks the word list: the user's, else the one that comes with wordswipe."""

import zipfile
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from os.path import isfile
from pathlib import Path
from typing import Protocol

from bot.errors import WordListError
from bot.words.bundled import FOLDER, bundled_languages, bundled_list, frequent_words
from bot.words.compiled import CacheSlot, compile_words, get_file_stamp
from bot.words.languages import UNKNOWN, fold, language_name
from bot.words.trie import WordList, in_order
from bot.words.wordfile import affix_file, read_words

FEWEST_WORDS_TO_CACHE = 20_000
_MAX_LOADED_LISTS = 4  # Each keeps the trie nodes that its boards have led to.
ARCHIVE = Path(__file__).parent / "lists" / "obscenities" / "words.zip"


class LoadedWords(Protocol):
    """Words that a program holds in memory."""

    def get_word_list(self, language: str, join_phrases: bool = False) -> WordList: ...


type WordSource = Path | LoadedWords


def load_word_list(
    language: str = "en",
    path: WordSource | None = None,
    notify: Callable[[str], None] = lambda message: None,
    join_phrases: bool = False,
) -> WordList:
    """The words to play, folded for `language`. `notify` hears of what was changed in the user's list."""
    if isinstance(path, Path):
        return _users_list(path, language, notify, join_phrases)
    if path is not None:
        return path.get_word_list(language, join_phrases)
    if language in bundled_languages():
        return bundled_list(language, notify)
    name_it = "Name the language with --language, or pass" if language == UNKNOWN else "Pass"
    raise WordListError(
        f"There is no word list for {language_name(language)}. "
        f"{name_it} --words FILE, with one word on each line."
    )


def load_word_list_once(
    language: str,
    source: WordSource | None,
    notify: Callable[[str], None] = lambda message: None,
    join_phrases: bool = False,
) -> WordList:
    """As `load_word_list`, but reuse a list that this process has loaded, unless its file has changed."""
    if source is None:
        slot = _get_memory_slot(language)
    elif isinstance(source, Path) and isfile(source):  # noqa: PTH113 (as in `_users_list`)
        stamps = get_file_stamp(source), get_file_stamp(affix_file(source))
        slot = _get_memory_slot(language, source.resolve(), stamps, join_phrases)
    else:
        return load_word_list(language, source, notify, join_phrases)
    if not slot:
        slot.append(load_word_list(language, source, notify, join_phrases))
    return slot[0]


@lru_cache(maxsize=_MAX_LOADED_LISTS)
def _get_memory_slot(*key: object) -> list[WordList]:
    """Return the container for the list with this `key`. It is empty until that list is loaded."""
    return []


def common_words(language: str = "en") -> list[str]:
    """Everyday, inoffensive words, for making puzzles."""
    file = FOLDER / f"{language}.common"
    if not file.is_file():
        raise WordListError(
            f"No puzzle words are bundled for {language_name(language)}. Pass your own with --words FILE."
        )
    return file.read_text("utf-8").split()


def everyday_words(language: str) -> frozenset[str]:
    """The folded words that most speakers know. Empty if that is not known for the language."""
    return frozenset(common_words() if language == "en" else frequent_words(language))


@cache
def frequency_ranks(language: str) -> Mapping[str, int]:
    """Each everyday word's place by frequency, from 0. Empty if that is not known for the language."""
    return {word: place for place, word in enumerate(frequent_words(language))}


def _users_list(path: Path, language: str, notify: Callable[[str], None], join_phrases: bool) -> WordList:
    if not isfile(path):  # noqa: PTH113 (typed words may be too long for pathlib's test)
        return WordList(read_words(path, language, notify, join_phrases))
    slot = CacheSlot(f"{language} {join_phrases} {path} {path.resolve()}", [path, affix_file(path)])
    compiled = slot.load()
    notices = compiled.notices if compiled else []
    words = [] if compiled else read_words(path, language, notices.append, join_phrases)
    for notice in notices:
        notify(notice)
    if len(words) >= FEWEST_WORDS_TO_CACHE:
        compiled = compile_words(in_order(words))
        slot.keep(compiled, notices, notify)
    return compiled.word_list() if compiled else WordList(words)


def obscenities(language: str) -> frozenset[str]:
    """English ones and the language's own, as its tiles spell them. An unknown language gets every list."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        lists = {
            code: archive.read(code).decode()
            for code in archive.namelist()
            if code in ("en", language) or language == UNKNOWN
        }
    spellings = (fold(text, folding) for code, text in lists.items() for folding in {code, language})
    return frozenset(word for text in spellings for word in text.split())
