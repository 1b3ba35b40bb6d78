import pytest

from bot.errors import WordListError
from bot.words import wordlists
from bot.words.bundled import (
    FOLDER,
    bundled_languages,
    bundled_size,
    rated_words,
)
from bot.words.inflected import NAME_PERCENT
from bot.words.languages import alphabet
from bot.words.wordlists import common_words, everyday_words, frequency_ranks, load_word_list
from tests.support.accepted_words import finds_on, load_cases, recall_and_precision


@pytest.mark.parametrize(
    ("language", "present", "absent"),
    [
        ("en", "qi house zyzzyva", "london"),
        ("de", "zu groesse haeuser", "größe"),
        ("fr", "et ete oeuf", "km"),
        ("es", "yo niño accion", "acción"),
        ("nl", "op ijs geeerd", "amsterdam"),
    ],
)
def test_bundled_lists_are_sorted_and_folded(language, present, absent):
    word_list = load_word_list(language)
    assert all(word in word_list for word in present.split())
    assert absent not in word_list
    words = list(word_list)
    assert words == sorted(words)
    assert set("".join(words)) <= set(alphabet(language))


def test_the_lists_leave_room_in_a_12_mb_wheel():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 9_000_000


def test_everyday_words_are_likelier_than_obscure_ones():
    word_list = load_word_list()
    assert (
        word_list.likelihood("house")
        > 0.9
        > word_list.likelihood("cudden")
        > word_list.likelihood("hous")
        == 0
    )


def test_common_words_are_listed_and_harmless():
    words, word_list = common_words(), load_word_list()
    assert {"garden", "window", "class"} <= set(words)
    assert not {"cudden", "bastard", "rape", "murdered"} & set(words)
    assert all(word in word_list for word in words)


def test_other_languages_have_no_common_words():
    with pytest.raises(WordListError, match=r"German.*--words"):
        common_words("de")


def test_italian_has_inflected_forms_and_no_names_and_is_compiled_once(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDSWIPE_CACHE", str(tmp_path))
    notices = []
    load_word_list("it", notify=notices.append)
    word_list = load_word_list("it", notify=notices.append)
    assert len(notices) == 1
    assert all(word in word_list for word in ("case", "parlavamo", "citta"))
    assert not any(word in word_list for word in ("italia", "francia", "kg"))
    assert word_list.likelihood("casa") > word_list.likelihood("vagirono") > 0.8
    assert len(word_list) == bundled_size("it")


@pytest.mark.parametrize(
    ("language", "names"), [("tr", "ankara istanbul ahmet"), ("pt", "brasil lisboa"), ("it", "italia")]
)
def test_names_that_simplemma_has_in_lower_case_are_marked(language, names):
    assert {rated_words(language).likelihood(name) for name in names.split()} == {NAME_PERCENT / 100}


HOUSE = "house haus maison casa huis casa hus hus hus casa casa dom talo ev дом σπιτι"


@pytest.mark.parametrize(("language", "word"), list(zip(bundled_languages(), HOUSE.split(), strict=True)))
def test_every_bundled_language_knows_its_everyday_words(language, word):
    assert word in everyday_words(language)
    assert frequency_ranks(language)[word] < 2000


def test_a_language_with_no_list_names_the_remedy():
    with pytest.raises(WordListError, match=r"Hebrew.*--words"):
        load_word_list("he")


class TestCache:
    @pytest.fixture(autouse=True)
    def _small_lists_are_cached(self, tmp_path, monkeypatch):
        monkeypatch.setattr(wordlists, "FEWEST_WORDS_TO_CACHE", 2)
        self.cache, self.file = tmp_path / "cache", tmp_path / "words.txt"
        monkeypatch.setenv("WORDSWIPE_CACHE", str(self.cache))
        self.file.write_text("Öl\ncat\nr2d2\n", "utf-8")

    def load(self, language="en"):
        notices = []
        return list(load_word_list(language, self.file, notices.append)), notices

    def test_a_second_load_reads_no_list_and_repeats_the_notices(self, monkeypatch):
        first = self.load()
        assert first[0] == ["cat", "ol"]
        assert "r2d2" in first[1][0]
        monkeypatch.setattr(wordlists, "read_words", None)
        assert self.load() == first

    def test_another_language_or_an_edit_compiles_it_again(self):
        self.load()
        assert self.load("de")[0] == ["cat", "oel"]
        self.file.write_text("dog\nhen\n")
        assert self.load() == (["dog", "hen"], [])
        assert len(list(self.cache.iterdir())) == 2

    @pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"cat", b"cot")])
    def test_a_damaged_file_is_replaced(self, damage):
        first = self.load()
        (file,) = self.cache.iterdir()
        whole = file.read_bytes()
        file.write_bytes(damage(whole))
        assert self.load() == first
        assert file.read_bytes() == whole

    def test_a_folder_that_cannot_be_written_costs_only_a_notice(self):
        self.cache.write_text("")
        words, notices = self.load()
        assert words == ["cat", "ol"]
        assert "WORDSWIPE_CACHE" in notices[-1]


def test_the_english_list_matches_what_word_blitz_accepts(shared):
    cases = load_cases(shared / "solver/wordblitz-boards.jsonl")
    recall, precision = recall_and_precision(cases, finds_on(cases, load_word_list()))
    assert recall >= 0.995
    assert precision >= 0.97
