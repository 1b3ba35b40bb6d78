"""Alphabets, and how each language's games fold accents away."""

import re
import unicodedata
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from bot.board.tile import Tile
from bot.errors import UsageError
from bot.text import WESTERN, Decoded, decode, excerpt

UNKNOWN = "und"
"""The code for a language that nobody has named. It folds nothing but case and final forms."""

# Letters that Unicode does not split into a base and an accent.
_SPELT_OUT = {"ß": "ss", "æ": "ae", "œ": "oe", "ĳ": "ij", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
# Greek and Hebrew write these letters differently at the end of a word. Tiles have only the first form.
_FINAL_FORMS = {"σ": "ς", "כ": "ך", "מ": "ם", "נ": "ן", "פ": "ף", "צ": "ץ"}
_ACCENTS = re.compile("[\u0300-\u036f]")
_OTHER_CODES = {"nb": "no", "iw": "he"}

_CENTRAL = ("cp1250", "iso8859_2")
_CYRILLIC = ("cp1251",)


class Language(NamedTuple):
    """`alphabet` is what tiles show, in lower case; other letters lose their accents or are `spelt_out`.

    `accented` are those other letters that the language itself writes. `code_pages` are what its
    files are saved in, where that is not Unicode.
    """

    code: str
    name: str
    native_name: str
    alphabet: str = ascii_lowercase
    accented: str = ""
    code_pages: tuple[str, ...] = WESTERN
    spelt_out: Mapping[str, str] = {}


_AZ = ascii_lowercase
LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English", "English"),
        Language("de", "German", "Deutsch", spelt_out={"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}),
        Language("fr", "French", "Français", _AZ, "àâæçéèêëîïôœùûüÿ"),
        Language("es", "Spanish", "Español", _AZ + "ñ", "áéíóúü"),
        Language("nl", "Dutch", "Nederlands", _AZ, "éèëïöüĳ"),
        Language("it", "Italian", "Italiano", _AZ, "àèéìòù"),
        Language("sv", "Swedish", "Svenska", _AZ + "åäö", "é"),
        Language("da", "Danish", "Dansk", _AZ + "æøå", "é"),
        Language("no", "Norwegian", "Norsk", _AZ + "æøå", "é"),
        Language("pt", "Portuguese", "Português", _AZ + "ç", "áàâãéêíóôõú"),
        Language("ca", "Catalan", "Català", _AZ + "ç", "àèéíïòóúü·"),
        Language("pl", "Polish", "Polski", _AZ + "ąćęłńóśźż", "", _CENTRAL),
        Language("fi", "Finnish", "Suomi", _AZ + "åäö", "šž"),
        Language("tr", "Turkish", "Türkçe", _AZ + "çğıöşü", "âîû", ("cp1254",)),
        Language("ru", "Russian", "Русский", "абвгдежзийклмнопрстуфхцчшщъыьэюя", "ё", _CYRILLIC),
        Language("el", "Greek", "Ελληνικά", "αβγδεζηθικλμνξοπρστυφχψω", "άέήίόύώϊϋς", ("cp1253",)),
        Language("he", "Hebrew", "עברית", "אבגדהוזחטיכלמנסעפצקרשת", "ךםןףץ", ("cp1255",)),
        Language("hr", "Croatian", "Hrvatski", _AZ + "čćđšž", "", _CENTRAL),
        Language("sl", "Slovenian", "Slovenščina", _AZ + "čšž", "", _CENTRAL),
        Language("cs", "Czech", "Čeština", _AZ + "áčďéěíňóřšťúůýž", "", _CENTRAL),
        Language("sk", "Slovak", "Slovenčina", _AZ + "áäčďéíĺľňóôŕšťúýž", "", _CENTRAL),
        Language("hu", "Hungarian", "Magyar", _AZ + "áéíóöőúüű", "", _CENTRAL),
        Language("ro", "Romanian", "Română", _AZ + "ăâîșț", "", _CENTRAL, {"ş": "ș", "ţ": "ț"}),
        Language("uk", "Ukrainian", "Українська", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", "", _CYRILLIC),
        Language("bg", "Bulgarian", "Български", "абвгдежзийклмнопрстуфхцчшщъьюя", "", _CYRILLIC),
    )
}


def language_code(name: str) -> str:
    """The code that `de`, `DE`, `de_AT`, `German` or `Deutsch` stands for. Unlisted codes pass too."""
    wanted = fold(name.strip())
    for language in LANGUAGES.values():
        if wanted in (fold(language.name), fold(language.native_name)):
            return language.code
    if code := re.fullmatch(r"([a-z]{2,3})([-_.][\w.-]+)?", wanted):
        return _OTHER_CODES.get(code[1], code[1])
    raise UsageError(f"{excerpt(name)} is not a language. Use a code such as {', '.join(LANGUAGES)}.")


def language_name(language: str) -> str:
    if language == UNKNOWN:
        return "an unknown language"
    return LANGUAGES[language].name if language in LANGUAGES else f"the language {language!r}"


def alphabet(language: str) -> str:
    """The lower-case letters on this language's tiles; a to z for a language not listed."""
    return LANGUAGES[language].alphabet if language in LANGUAGES else ascii_lowercase


def decode_in(data: bytes, language: str | None) -> Decoded:
    """A file in Unicode, or in the language's usual code page."""
    known = LANGUAGES.get(language or UNKNOWN)
    return decode(data, known.code_pages, known.alphabet + known.accented) if known else decode(data)


def fold(text: str, language: str = "en") -> str:
    """Text as the language's tiles spell it, in lower case. An unlisted language keeps its accents."""
    if language == "tr":
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", text.replace("İ", "i").lower()).replace("ŀ", "l").replace("l·l", "ll")
    for letter, final in _FINAL_FORMS.items():
        text = text.replace(final, letter)
    if language not in LANGUAGES:
        return text
    # One pass for each distinct letter is far quicker than `translate` on a whole word list.
    for letter in set(text).difference(LANGUAGES[language].alphabet):
        if not letter.isascii():
            text = text.replace(letter, _fold_letter(letter, LANGUAGES[language]))
    return text


def spellings(tile: Tile, language: str) -> tuple[str, ...]:
    """What a tile can add to a word, folded. A wildcard can add any letter of the alphabet."""
    if tile.is_wildcard:
        return tuple(alphabet(language))
    return tuple(dict.fromkeys(fold(letters, language) for letters in tile.choices))


def written(word: str) -> str:
    """A folded word as it is printed: a Greek or Hebrew one ends in a final form."""
    return word[:-1] + _FINAL_FORMS.get(word[-1], word[-1]) if len(word) > 1 else word


def _fold_letter(letter: str, language: Language) -> str:
    if spelt := language.spelt_out.get(letter) or _SPELT_OUT.get(letter):
        return spelt
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", letter)).lower()
    # Another script's marks are not accents to this language: й must not become и in English.
    return bare if all(part in language.alphabet for part in bare) else letter
