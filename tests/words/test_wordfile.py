import gzip
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import WordListError
from bot.words import wordfile
from bot.words.wordfile import read_entries, read_every_word, read_sought, read_words


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("lists") / "words.txt"

    def run(content, **options):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        messages = []
        return read_words(file, "es", messages.append, **options), " ".join(messages)

    return run


@pytest.mark.parametrize(
    "content",
    [
        "cat\nniño\nword",
        "\n CAT \r\n\r\n\tNIÑO\r\nWórd\r\n",
        "cat\nniño\nword\n".encode("latin-1"),
        "cat\r\nniño\r\nword".encode("utf-16"),
        "cat, niño, word",
        "cat niño word\n",
        "cat, niño,\nword,",
        '["cat", "niño", "word"]',
        '{"words": [{"word": "cat"}, {"word": "niño"}, {"word": "word"}]}',
        "CAT\ta pet [n CATS]\nNIÑO\ta boy\nWORD\ta unit",
        "cat a small pet\nniño a boy\nword a unit",
        "cat - a pet\nniño: a boy\nword (noun)",
        "cat\nniño a very small boy\nword",
        '"cat","a pet, furry"\n"niño","boy"\n"word",unit',
        "cat 120\nniño 7\nword 3",
        "1. cat\n2) niño\n- word",
        "0.5\tcat\n1,200 niño\n7\tword",
        "cat#\nniño+\nword",
        "cat. A pet.\n**niño** - a boy\nword- a unit",
        "cat; feline, pet\nniño; boy\nword; unit",
        'clue,word\n"a pet,\nfurry",cat\nboy,niño\nunit,word',
        'Animals\nMade today,\n\nword,clue\ncat,"a\npet"\nniño,boy\nword,unit',
        "sep=;\nclue;word\na pet;cat\nboy;niño\nunit;word",
        "['cat', 'niño', 'word']",
        "```text\ncat\nniño\nword\n```",
        "cat\u2028niño\fword",
        "cat/S\nniño/GS\nword",
    ],
)
def test_every_form_gives_the_same_words_and_skips_nothing(read, content):
    words, message = read(content)
    assert words == ["cat", "niño", "word"]
    assert "skipped" not in message


def test_only_a_file_with_more_than_words_gets_a_remark(read):
    assert read("cat\n\ndog\n") == (["cat", "dog"], "")
    assert "took part of 2 lines, such as 'cat' from 'cat,dog'" in read("cat,dog\nhen,cow")[1]
    assert "took every word of each line" in read("cat,dog\nhen")[1]


@pytest.mark.parametrize(
    "title",
    ["My word list", "Words", "word,definition", "# animals", "Animals:", "2", "a list of my own words"],
)
@pytest.mark.parametrize("body", ["cat\ndog", "CAT\ta pet\nDOG\ta pet", "\ncat a pet\ndog a pet"])
def test_a_title_is_skipped_and_counted(read, title, body):
    words, message = read(f"{title}\n{body}")
    assert words == ["cat", "dog"]
    assert "Read 2 words" in message
    assert f"skipped 1 line with no playable word, such as {title!r}" in message


def test_a_first_word_is_not_taken_for_a_title(read):
    assert read("word\ncat")[0] == ["word", "cat"]
    assert read("Cat\ndog")[0] == ["cat", "dog"]


def test_entries_that_no_board_can_spell_are_skipped_whole(read):
    words, message = read("cat\nice cream\ndon't\nx-ray\nr2d2\ne.g.\ndog")
    assert words == ["cat", "icecream", "dog"]
    assert "joined 1 phrase, such as 'ice cream'; skipped 4 lines" in message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("ice cream\nT-shirt\nSt. John's\ncat", "icecream tshirt stjohns cat"),
        ("ice cream\ncake\npie", "icecream cake pie"),
        ("hot dog\nsea lion", "hotdog sealion"),
        ("Sweet things\n\nice cream: cold, and made of milk\n2. apple pie - hot", "icecream applepie"),
        ("cat a small and furry pet\ndog a loyal friend of man", "cat dog"),
        ("CAT small pet\nDOG loyal pet", "cat dog"),
        ("TV set\nJack and the Beanstalk\nonce upon a time", "tvset jackandthebeanstalk onceuponatime"),
        ("cat, polar bear, dog\nhen, cow", "cat polarbear dog hen cow"),
        ("My spelling words\nPolar bear\nseal", "polarbear seal"),
        ("ice cream, cake", "icecream cake"),
    ],
)
def test_phrases_can_be_joined_for_a_puzzle(read, content, words):
    assert read(content, join_phrases=True)[0] == words.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no words"),
        (b"1\n2\n", "no words"),
        ('["cat",\n"dog" "hen"]', "not valid JSON.*line 2"),
        (b"cat\0\ndog\nhen\nhorse\nsheep\n", "not text"),
        (gzip.compress(b"cat", mtime=0), "not text"),
    ],
)
def test_a_useless_file_is_told_why(read, content, message):
    with pytest.raises(WordListError, match=message):
        read(content)


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_file(tmp_path, name):
    with pytest.raises(WordListError, match="Can't read the word list"):
        read_words(tmp_path / name, "en")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(wordfile, limit, 5)
    with pytest.raises(WordListError, match="too large"):
        read("a\n" * 6)


@given(st.binary(max_size=20) | st.text('aAñİ½ \n\t,:-"[]{}1#', max_size=20))
def test_any_file_gives_plain_words_or_a_message(read, content):
    with suppress(WordListError):
        words, _ = read(content)
        assert words
        assert all(word.isalpha() and word == word.lower() for word in words)


@pytest.mark.parametrize("sought", [False, True])
def test_a_list_of_phrases_is_not_taken_for_definitions(read, sought):
    assert read("Winnie the Pooh\nPeppa Pig", join_phrases=sought)[0] == ["winniethepooh", "peppapig"]
    assert read("hit the road\nbreak a leg", join_phrases=sought)[0] == ["hittheroad", "breakaleg"]


@pytest.mark.parametrize("sought", [False, True])
@pytest.mark.parametrize("entry", ["Apollo 13", "101 Dalmatians", "Catch-22", "Area 51 base", "AC/DC"])
@pytest.mark.parametrize("form", ["cat\n{}\ndog", "1. cat\n2. dog\n3. hen\n4. cow\n5. {}", '["cat", "{}"]'])
def test_an_entry_that_is_cut_or_skipped_is_quoted(read, form, entry, sought):
    assert entry in read(form.format(entry), join_phrases=sought)[1]


@pytest.mark.parametrize(
    "content",
    [
        '{"title": "Pets", "pets": ["cat", "dog"]}',
        '{"c": ["cat"], "d": ["dog"]}',
        '{"data": {"easy": [{"word": "cat", "tags": ["pet"]}], "hard": [{"Word": "dog"}]}}',
        '[{"name": "Pets", "items": ["cat", "dog"]}]',
        '[["cat", 3], ["dog", 1]]',
        '{"cat": 1, "dog": "a pet"}',
    ],
)
def test_json_gives_its_lists_or_else_its_keys(read, content):
    assert read(content)[0] == ["cat", "dog"]


def test_entries_keep_their_spelling(tmp_path):
    (tmp_path / "list").write_text("1. New York\n2. Äpfel - apples\nnew york\n", "utf-8")
    assert read_entries(tmp_path / "list", "de") == [("newyork", "New York"), ("aepfel", "Äpfel")]


def test_words_can_be_typed_in_place_of_a_file():
    assert read_words(Path("cat, Dog,sea lion"), "en") == ["cat", "dog", "sealion"]
    assert len(read_words(Path("cat," * 5000), "en")) == 5000
    for missing in ("cats,dogs.txt", "lists/cats,dogs"):
        with pytest.raises(WordListError, match="Can't read"):
            read_words(Path(missing), "en")


def test_a_list_in_other_letters_gets_a_warning(read):
    assert "no entry of" in read("кот\nток")[1]
    assert "no entry of" in read("кот\nток".encode("cp1251"))[1]
    assert "no entry of" not in read("кот\n" * 1000 + "gato")[1]


def test_a_guessed_code_page_is_named(tmp_path):
    (tmp_path / "list").write_text("кот\nток", "cp1251")
    notices = []
    read_words(tmp_path / "list", "und", notices.append)
    assert "read as Windows-1252, as in 'êîò'" in notices[0]


@pytest.fixture(params=[read_words, read_sought, read_every_word])
def read_any(request, tmp_path):
    """Reads a file as --words, --mission or --found does."""

    def run(content):
        file, notices = tmp_path / "list.txt", []
        file.write_text(content, "utf-8")
        words = request.param(file if request.param is read_words else str(file), "en", notices.append)
        return [word.lower() for word in words], " ".join(notices)

    return run


@pytest.mark.parametrize(
    "content",
    [
        "cat" + "\n" * 30_000 + "dog",
        "Pets:\n# mine\n1. cat\u00ad\n2. dog (4)",
        '{"board": {"rows": ["CA"]}, "words": [{"word": "cat", "bonus": "DW"}, {"word": "dog"}]}',
        "word,pts,by\ncat,1,Ann\ndog,2,Bob\n",
        "player;word;pts\nAnn;cat;1\nBob;dog;2\nTotal",
        "word,meaning\ncat,a pet\ndog,a pet",
    ],
    ids=range(6),
)
def test_every_option_reads_a_file_alike(read_any, content):
    words, notice = read_any(content)
    assert (words, "may be a title" in notice) == (["cat", "dog"], False)


@pytest.mark.parametrize(
    "content",
    ["Zoo animals\nlion\npolar bear", "Animals\nlion\nseal", "Zoo\n1. Lion\n2. Seal", "zoo\n\nlion\nseal"],
)
def test_a_first_line_that_may_be_a_title_is_kept_and_named(read_any, content):
    title, rest = content.split("\n", 1)
    words, notice = read_any(content)
    assert "".join(words).startswith(title.lower().replace(" ", ""))
    assert f"the first line, {title!r}, which may be a title" in notice
    words, notice = read_any(f"{title}:\n{rest}")
    assert (words[0], "may be a title" in notice) == ("lion", False)


@pytest.mark.parametrize("content", ["Lion\nSeal", "sea lion\npolar bear", "1. sea lion\n2. seal", "lion"])
def test_a_first_line_like_the_others_is_not_doubted(read_any, content):
    assert "title" not in read_any(content)[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("cat,word,dog\nhen,cow,pig", "cat word dog hen cow pig"),
        ("pet list\n\np3t", "pet list p3t"),
        ("# none yet", ""),
        ("", ""),
    ],
)
def test_every_word_that_a_player_found_counts(tmp_path, content, words):
    (tmp_path / "mine").write_text(content)
    assert read_every_word(str(tmp_path / "mine"), "en", print) == words.split()


def test_a_list_with_counts_may_hold_the_word_word(read):
    assert read("the,90\nword,50\ncat,3")[0] == ["the", "word", "cat"]


@pytest.mark.parametrize("reader", [read_sought, read_every_word])
@pytest.mark.parametrize("typed", ["cat dog", "cat\tdog", "cat | dog", '["cat", "dog"]', "['cat', 'dog']"])
def test_typed_words_are_parted_alike(reader, typed):
    assert reader(typed, "en", print) == ["cat", "dog"]
