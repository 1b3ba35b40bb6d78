"""The word lists that come with wordswipe. `scripts/build_word_lists.py` makes the files in `lists/`.

`CODE.words` is a whole compiled list. The other languages' words are simplemma's inflected forms,
which are compiled on first use. Their `CODE.ratings` holds the words that simplemma lacks, and
those whose likelihood is not the usual one: frequent words, doubtful ones, and names, which are
left out. `CODE.frequent.gz` holds the everyday words, most frequent first.
"""

import gzip
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from bot.errors import WordListError
from bot.words.compiled import CacheSlot, Compiled, read_compiled
from bot.words.inflected import compile_forms
from bot.words.languages import LANGUAGES, language_name
from bot.words.trie import WordList

FOLDER = Path(__file__).parent / "lists"

EVERYDAY_PERCENT = 99

_WHOLE_LISTS = ("en", "de", "fr", "es", "nl")


def bundled_languages() -> list[str]:
    return [code for code in LANGUAGES if _file(code).is_file()]


def bundled_list(language: str, notify: Callable[[str], None] = lambda message: None) -> WordList:
    if language in _WHOLE_LISTS:
        return _shipped(language).word_list()
    package = find_spec("simplemma")  # Importing it would take as long as a solve.
    if not (package and package.origin):
        raise WordListError(f"{language_name(language)} words need simplemma. Run `pip install simplemma`.")
    slot = CacheSlot(f"{language} {FOLDER} {package.origin}", [_file(language), Path(package.origin)])
    if not (compiled := slot.load()):
        notify(f"Compiling the {language_name(language)} word list. This is done once, and takes a moment.")
        compiled = _compile_forms(language)
        slot.keep(compiled, (), notify)
    return compiled.word_list()


def bundled_size(language: str) -> int:
    """The number of words, known without compiling the list."""
    compiled = _shipped(language)
    return compiled.rated_size or compiled.size


def rated_words(language: str) -> WordList:
    """A list that has at least the language's everyday words, and needs no compiling."""
    return _shipped(language).word_list()


def frequent_words(language: str) -> list[str]:
    """Up to 15,000 everyday words, folded, most frequent first. Empty for a language with no list."""
    file = FOLDER / f"{language}.frequent.gz"
    return gzip.decompress(file.read_bytes()).decode().split() if file.is_file() else []


def _compile_forms(language: str) -> Compiled:
    ratings = rated_words(language)
    return compile_forms(language, {word: round(100 * ratings.likelihood(word)) for word in ratings})


def _file(language: str) -> Path:
    return FOLDER / f"{language}.{'words' if language in _WHOLE_LISTS else 'ratings'}"


def _shipped(language: str) -> Compiled:
    if not (compiled := read_compiled(_file(language))):
        raise WordListError(f"{_file(language)} is missing or damaged. Install wordswipe again.")
    return compiled
