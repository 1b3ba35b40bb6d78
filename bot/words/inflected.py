"""Compiles a language's word list from simplemma's inflected forms, of which there are millions.

Each step is one pass in C over a whole batch, since a Python statement for each form costs a second.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched, filterfalse
from math import ceil
from operator import itemgetter

from bot.progress import track_progress
from bot.words.compiled import Compiled, compile_words
from bot.words.languages import alphabet, fold, language_name
from bot.words.trie import in_order

USUAL_PERCENT = 90  # The likelihood of a form that has no rating.
NAME_PERCENT = 1  # The rating that marks a name, which is left out.

SIMPLEMMA_CODES = {"no": "nb"} | {
    code: code for code in ("it", "sv", "da", "pt", "ca", "pl", "fi", "tr", "ru", "el")
}
_VOWELS = "aeiouyåäöæøąęóıüаеиоуыэюяαεηιουω"
_BATCH_SIZE = 20_000  # Small enough for the processor's cache, and for a smooth progress bar.


def playable(forms: Iterable[str], language: str) -> list[str]:
    """Return a spelling list's forms, folded and sorted, less those with a capital or without a vowel."""
    text = fold("\n".join(filter(str.islower, forms)), language)
    return in_order(re.findall(f"(?m)^{_build_word_pattern(language)}$", text))


def compile_forms(language: str, percents_by_word: Mapping[str, int]) -> Compiled:
    """Compile the playable forms and the rated words of `percents_by_word`, less the names among those."""
    names = {word for word, percent in percents_by_word.items() if percent == NAME_PERCENT}
    # Nearly all forms are playable as they stand, and only the others need to be folded.
    irregular_line = re.compile(f"\n(?!{_build_word_pattern(language)}\n)([^\n]*)")
    words: list[str] = []
    irregular_forms: list[str] = []
    for batch in _read_form_batches(language):
        parts = irregular_line.split(f"\n{batch}\n")
        irregular_forms += parts[1::2]
        words += filterfalse(names.__contains__, "".join(parts[::2]).split())
    words.sort()
    extra_words = {*playable(irregular_forms, language), *percents_by_word} - names
    words += [word for word in sorted(extra_words) if not _contains(words, word)]
    words.sort()
    percents = bytearray([USUAL_PERCENT]) * len(words)
    for word, percent in percents_by_word.items():
        if percent != NAME_PERCENT:
            percents[bisect_left(words, word)] = percent
    return compile_words(words, bytes(percents))


def _build_word_pattern(language: str) -> str:
    """Return a regular expression for two or more letters of the alphabet, of which one is a vowel."""
    letters = alphabet(language)
    consonants = "".join(letter for letter in letters if letter not in _VOWELS)
    return f"(?=[{letters}]{{2}})[{consonants}]*+[{letters}]++"


def _contains(sorted_words: Sequence[str], word: str) -> bool:
    index = bisect_left(sorted_words, word)
    return index < len(sorted_words) and sorted_words[index] == word


def _read_form_batches(language: str) -> Iterator[str]:
    """Yield all forms, each once, in batches that have one form on each line."""
    # simplemma's public dictionaries decode the file twice, which takes 3.7 s for Finnish.
    # These functions are private, so pyproject.toml pins the minor version.
    from simplemma.strategies.dictionaries.dictionary_factory import _read_decompressed
    from simplemma.strategies.dictionaries.frontcode import _iter_records, _read_header

    data = _read_decompressed(SIMPLEMMA_CODES[language])
    is_reversed, form_count, offset = _read_header(data)
    forms = map(itemgetter(1), _iter_records(data, offset))
    batches = batched(forms, _BATCH_SIZE, strict=False)
    batch_count = ceil(form_count / _BATCH_SIZE)
    for batch in track_progress(batches, batch_count, language_name(language)):
        encoded = b"\n".join(batch)
        yield (encoded[::-1] if is_reversed else encoded).decode()
