"""A word list as a trie that grows only where it is walked.

Building a whole trie takes far longer than solving a board. Here a node is a run of the sorted
words, and finds each child by bisection when first asked for it. The words come in pages, so that
a list of millions is unpacked only where a board leads.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice
from operator import eq
from typing import NamedTuple

_AFTER_EVERY_LETTER = chr(0x10FFFF)


class Page(NamedTuple):
    """Sorted words, and the percent chance that a game takes each (empty: all 100)."""

    words: Sequence[str]
    percents: bytes = b""


class Pages(NamedTuple):
    """A list of `size` words: the first word of each page, and a function that gives a page by number."""

    heads: Sequence[str]
    unpack: Callable[[int], Page]
    size: int


class Node(dict[str, "Node | None"]):
    """The words that start with `prefix`. `node[letters]` is the node further on, or None.

    It is a dict so that a step already taken costs the solver one look-up and no Python call.
    """

    __slots__ = ("_end", "_page", "_start", "goes_on", "is_word", "likelihood", "prefix")

    def __init__(self, prefix: str, page: Page, start: int, end: int) -> None:
        self.prefix = prefix
        self.is_word = page.words[start] == prefix
        self.goes_on = end - start > self.is_word
        self.likelihood = page.percents[start] / 100 if page.percents else 1.0
        self._page, self._start, self._end = page, start, end

    def __missing__(self, letters: str) -> Node | None:
        prefix, words = self.prefix + letters, self._page.words
        start = bisect_left(words, prefix, self._start, self._end)
        child = None
        if start < self._end and words[start].startswith(prefix):
            end = bisect_left(words, prefix + _AFTER_EVERY_LETTER, start, self._end)
            child = Node(prefix, self._page, start, end)
        self[letters] = child
        return child


class _NodeAcrossPages(Node):
    """A node whose words run on past its page, so that the whole list must find its children."""

    __slots__ = ("_find",)

    def __init__(self, prefix: str, page: Page, start: int, find: Callable[[str], Node | None]) -> None:
        super().__init__(prefix, page, start, len(page.words) + 1)
        self._find = find

    def __missing__(self, letters: str) -> Node | None:
        child = self[letters] = self._find(self.prefix + letters)
        return child


class WordList:
    """Words in lower case, already folded (see `languages.fold`). Iteration is alphabetical."""

    def __init__(self, words: Iterable[str] = (), *, pages: Pages | None = None) -> None:
        """Give either `words`, in any order, or ready `pages`."""
        self._pages = pages or _one_page(words)
        self._heads, unpack, self._size = self._pages
        self._page = cache(unpack)
        self._initials: dict[str, Node | None] = {}

    def find(self, prefix: str) -> Node | None:
        """The node of the words that start with `prefix`, which has at least one letter."""
        initial = prefix[:1]
        if initial not in self._initials:
            self._initials[initial] = self._node(initial)
        node = self._initials[initial]
        return node[prefix[1:]] if node is not None and len(prefix) > 1 else node

    def likelihood(self, word: str) -> float:
        """The chance that a game accepts the word: 0 if it is not listed."""
        if (number := bisect_right(self._heads, word) - 1) < 0:
            return 0.0
        words, percents = self._page(number)
        index = bisect_right(words, word) - 1
        return (percents[index] / 100 if percents else 1.0) if words[index] == word else 0.0

    def shrink(self) -> None:
        """Free the nodes and pages that boards have led to, which over many boards become the whole list."""
        self._initials.clear()
        self._page.cache_clear()

    def __reduce__(self) -> tuple[Callable[[], WordList], tuple[()]]:
        """Pickle the pages, without the nodes that have been built from them."""
        return partial(WordList, pages=self._pages), ()

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.likelihood(word) > 0

    def __iter__(self) -> Iterator[str]:
        for number in range(len(self._heads)):
            yield from self._page(number).words

    def __len__(self) -> int:
        return self._size

    def _node(self, prefix: str) -> Node | None:
        beyond = prefix + _AFTER_EVERY_LETTER
        last = bisect_left(self._heads, beyond) - 1
        for number in range(max(bisect_right(self._heads, prefix) - 1, 0), last + 1):
            page = self._page(number)
            start, end = bisect_left(page.words, prefix), bisect_left(page.words, beyond)
            if start < end and number < last:
                return _NodeAcrossPages(prefix, page, start, self._node)
            if start < end:
                return Node(prefix, page, start, end)
        return None


def in_order(words: Iterable[str]) -> list[str]:
    """The words sorted, each once."""
    # No set is built: sorting a file that is already in order takes one pass, and few have repeats.
    ordered = sorted(filter(None, words))
    has_repeats = any(map(eq, ordered, islice(ordered, 1, None), strict=False))
    return [word for word, _ in groupby(ordered)] if has_repeats else ordered


def _one_page(words: Iterable[str]) -> Pages:
    page = Page(in_order(words))
    return Pages(page.words[:1], (page,).__getitem__, len(page.words))
