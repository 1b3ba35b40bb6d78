"""`Words`, and the rule for every `words` argument."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bot.games.installed_lists import installed_list
from bot.library.arguments import File, parse_language, parse_word_list
from bot.words.languages import fold
from bot.words.list_formats import letters_of
from bot.words.trie import WordList
from bot.words.wordlists import WordSource, load_word_list_once


class Words:
    """A word list that is loaded once, for any number of calls. It can be pickled.

    `source` is a file's path or the words themselves; with none, it is the language's own list.
    A `language` that is named also becomes that of the boards solved with it.
    """

    def __init__(
        self, source: Words | File | Iterable[str] | None = None, *, language: str | None = None
    ) -> None:
        self.language: str | None = parse_language(language)
        self._source: Path | tuple[str, ...] | None = None
        self._lists: dict[tuple[str, bool], WordList] = {}
        if isinstance(source, Words):
            self.language = self.language or source.language
            self._source = source._source
            self._lists = source._lists.copy()
        elif source is not None:
            self._source = parse_word_list("words", source)
        self.get_word_list(self.language or "en")

    def __len__(self) -> int:
        return len(self.get_word_list(self.language or "en"))

    def __contains__(self, word: object) -> bool:
        language = self.language or "en"
        return isinstance(word, str) and fold(word, language) in self.get_word_list(language)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the lists of a file only, which may be gone by then. Others are loaded again."""
        return self.__dict__ | {"_lists": self._lists if isinstance(self._source, Path) else {}}

    def get_word_list(self, language: str, join_phrases: bool = False) -> WordList:
        """Return the words folded for `language`. This method is internal."""
        key = language, join_phrases
        if key not in self._lists:
            self._lists[key] = self._load_word_list(language, join_phrases)
        return self._lists[key]

    def _load_word_list(self, language: str, join_phrases: bool) -> WordList:
        if not isinstance(self._source, tuple):
            file = self._source or installed_list(language)
            return load_word_list_once(language, file, join_phrases=join_phrases)
        entries = ("".join(fold(entry, language).split()) for entry in self._source)
        return WordList(map(letters_of, entries) if join_phrases else entries)


def parse_words(words: object, language: object) -> tuple[WordSource | None, str | None]:
    """Return the source that `words` gives, and the `language`, which defaults to that of `Words`."""
    code = parse_language(language)
    if words is None:
        return None, code
    if isinstance(words, Words):
        return words, code or words.language
    source = parse_word_list("words", words)
    return (source if isinstance(source, Path) else Words(source, language=code)), code
