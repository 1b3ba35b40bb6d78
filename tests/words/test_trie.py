from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from bot.words import compiled
from bot.words.trie import WordList, in_order

strings = st.text("abñ", max_size=4)


@given(st.lists(strings), strings.filter(bool))
def test_a_word_list_behaves_as_a_sorted_set(words, probe):
    word_list, expected = WordList(words), sorted(set(words) - {""})
    assert (list(word_list), len(word_list)) == (expected, len(expected))
    assert (probe in word_list) == (probe in expected) == (word_list.likelihood(probe) == 1)
    longer = [word for word in expected if word.startswith(probe) and word != probe]
    node = word_list.find(probe)
    assert (node is not None and node.goes_on) == bool(longer)
    assert "" not in word_list


@given(st.lists(strings), strings.filter(bool), st.integers(1, 4))
def test_pages_of_any_size_give_the_same_nodes(words, probe, page_words):
    words = in_order(words)
    with patch.object(compiled, "_PAGE_WORDS", page_words):
        paged = compiled.compile_words(words, bytes(10 * len(word) for word in words)).word_list()
    assert (list(paged), len(paged)) == (words, len(words))
    assert paged.likelihood(probe) == (len(probe) / 10 if probe in words else 0)
    paged.find(probe)
    paged.shrink()
    node = paged.find(probe[0])
    for letter in probe[1:]:
        node = None if node is None else node[letter]
    assert (node is not None and node.is_word) == (probe in words)
    assert (node is not None and node.goes_on) == any(word.startswith(probe) for word in set(words) - {probe})
