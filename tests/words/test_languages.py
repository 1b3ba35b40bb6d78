import pytest

from bot.board.tile import Tile
from bot.errors import UsageError
from bot.text import capitals
from bot.words.languages import (
    LANGUAGES,
    alphabet,
    decode_in,
    fold,
    language_code,
    spellings,
    written,
)


@pytest.mark.parametrize(
    ("language", "text", "folded"),
    [
        ("en", "Café piñata", "cafe pinata"),
        ("de", "Größe ÜBER Café", "groesse ueber cafe"),
        ("fr", "Œuf déçu", "oeuf decu"),
        ("es", "AÑO pingüino accio\u0301n", "año pinguino accion"),
        ("nl", "Ĳs geëerd", "ijs geeerd"),
        ("sv", "Räksmörgås idé", "räksmörgås ide"),
        ("da", "Blåbær Øl", "blåbær øl"),
        ("ru", "ЁЖ мой", "еж мой"),
        ("el", "λόγος", "λογοσ"),
        ("tr", "KIŞ İKİ kâğıt", "kış iki kağıt"),
        ("he", "שלום מלך", "שלומ מלכ"),
        ("ca", "COL·LEGI ceŀla", "collegi cella"),
        ("en", "мой が", "мой が"),
        ("und", "Café", "café"),
    ],
)
def test_folding(language, text, folded):
    assert fold(text, language) == folded


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_alphabet_folds_to_itself(language):
    assert fold(alphabet(language), language) == alphabet(language)


@pytest.mark.parametrize("name", ["es", " ES", "es-MX", "es_ES.UTF-8", "Spanish", "español", "espanol"])
def test_a_language_goes_by_many_names(name):
    assert language_code(name) == "es"


def test_an_unlisted_code_passes_but_nonsense_does_not():
    assert language_code("eo") == "eo"
    with pytest.raises(UsageError, match="not a language"):
        language_code("klingon")


@pytest.mark.parametrize(
    ("face", "language", "letters"),
    [("I", "tr", "ı"), ("İ", "tr", "i"), ("İ", "en", "i"), ("L·L", "ca", "ll"), ("Ü/Ä", "de", "ue ae")],
)
def test_a_tile_is_spelt_by_its_language(face, language, letters):
    assert spellings(Tile(face), language) == tuple(letters.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_capitals_fold_back(language):
    assert fold(capitals(alphabet(language), language), language) == alphabet(language)


@pytest.mark.parametrize(("language", "word"), [("el", "κοσμος"), ("he", "מים"), ("he", "מלך"), ("en", "is")])
def test_final_forms_are_restored_for_printing(language, word):
    assert written(fold(word, language)) == word


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("ru", "КОТ\nРАБ\nВГД\n", "cp1251"),
        ("uk", "їжак\nкіт", "cp1251"),
        ("pl", "mąka\nśma\n", "cp1250"),
        ("pl", "mąka\nśma\n", "iso8859-2"),
        ("hr", "čaša\nžaba\n", "iso8859-2"),
        ("el", "λόγος\n", "cp1253"),
        ("tr", "KIŞ\nİKİ\n", "cp1254"),
        ("he", "שלום\n", "cp1255"),
        ("sv", "ÅÄÖ\nÖÄÅ\nAÅÄ\n", "latin-1"),
    ],
)
def test_a_file_is_read_in_its_languages_code_page_or_in_unicode(language, text, encoding):
    for saved_as in (
        encoding,
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
    ):
        assert decode_in(text.encode(saved_as), language).text == text, saved_as
