import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board.word import Word
from bot.errors import UsageError
from bot.words.ordering import SortOrder, sort_words
from bot.words.selection import parse_selection, select_words


def select_texts(texts, pattern=None, length=None, language="en"):
    words = [Word(text, 1, ()) for text in texts]
    return [word.text for word in select_words(words, parse_selection(pattern, length, None), language)]


def matches_pattern(text, pattern):
    """A reference implementation by recursion."""
    if not pattern:
        return not text
    if pattern[0] == "*":
        return any(matches_pattern(text[index:], pattern[1:]) for index in range(len(text) + 1))
    return bool(text) and pattern[0] in (text[0], "?", ".") and matches_pattern(text[1:], pattern[1:])


@given(st.lists(st.text("ab", min_size=1, max_size=6)), st.text("ab?.*", min_size=1, max_size=6))
def test_pattern_agrees_with_reference(texts, pattern):
    assert select_texts(texts, pattern) == [text for text in texts if matches_pattern(text, pattern)]


@pytest.mark.parametrize(
    ("pattern", "language", "text"),
    [
        (" P?A.E ", "en", "plate"),
        ("p…e", "en", "plate"),
        ("BÄ?", "de", "baer"),
        ("e\u0301t?", "fr", "ete"),
        ("*ΌΣ", "el", "οδοσ"),
        ("KI?", "tr", "kız"),
    ],
)
def test_pattern_is_folded_like_tiles(pattern, language, text):
    assert select_texts([text, "other"], pattern, language=language) == [text]


def test_pattern_with_many_runs_terminates():
    assert select_texts(["a" * 100], "*a" * 50 + "b") == []


@pytest.mark.parametrize(
    ("length", "expected"), [("3", ["abc"]), ("2-3", ["ab", "abc"]), ("4 – 9", ["abcd"])]
)
def test_length_range_is_inclusive(length, expected):
    assert select_texts(["a", "ab", "abc", "abcd"], length=length) == expected


@pytest.mark.parametrize("pattern", ["", "p[al]e", "p4", "a b", "p_t"])
def test_invalid_pattern_is_quoted(pattern):
    with pytest.raises(UsageError, match="The pattern") as error:
        parse_selection(pattern, None, None)
    assert repr(pattern) in str(error.value)


@pytest.mark.parametrize("length", ["", "0", "7-5", "five", "-3", "5-", "1.5", "101"])
def test_invalid_length_is_quoted(length):
    with pytest.raises(UsageError, match="The length") as error:
        parse_selection(None, length, None)
    assert repr(length) in str(error.value)


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (SortOrder.SCORE, "flamen flamed flames zax flame meal meals"),
        (SortOrder.LENGTH, "flamen flamed flames flame meals meal zax"),
        (SortOrder.ALPHA, "flame flamed flamen flames meal meals zax"),
        (SortOrder.FAMILY, "zax flame flamed flames meal meals flamen"),
    ],
)
def test_sort_words(order, expected):
    words = [
        Word("flamen", 20, (0, 1, 2, 3, 4, 7), likelihood=0.5),
        Word("flamed", 12, (0, 1, 2, 3, 4, 5)),
        Word("flames", 11, (0, 1, 2, 3, 4, 6)),
        Word("flame", 8, (0, 1, 2, 3, 4)),
        Word("meal", 5, (3, 4, 2, 1)),
        Word("meals", 5, (3, 4, 2, 1, 6)),
        Word("zax", 9, (8, 2, 9)),
    ]
    assert [word.text for word in sort_words(words, order)] == expected.split()
