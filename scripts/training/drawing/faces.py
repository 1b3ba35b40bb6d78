"""Chooses what the tiles of a board say."""

import string
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from bot.vision.cells import classes
from scripts.training.drawing.glyphs import Typeface, Typefaces


def _list_characters(first: int, last: int, step: int = 1) -> str:
    return "".join(map(chr, range(first, last + 1, step)))


# Letters that look Latin, such as Hebrew ו and Arabic ا, are left out: nothing distinguishes them.
_FOREIGN_SCRIPTS = (
    "אבגדהחטכךלמנעפףצץקרשת",
    "אבגדהחטכךלמנעפףצץקרשת",
    "بتثجحخدذزسشصضطظعغفقكلمني",
    _list_characters(0x3042, 0x3093),  # Hiragana
    _list_characters(0x3042, 0x3093),
    _list_characters(0x30A2, 0x30F3).replace("エ", "").replace("ノ", ""),  # Katakana
    "日" + _list_characters(0x4E10, 0x9FA0, 23),  # Han
    _list_characters(0xAC00, 0xD7A3, 7),  # Hangul
    _list_characters(0x0E01, 0x0E2E),  # Thai
    _list_characters(0x0905, 0x0939),  # Devanagari
    "ԱԲԳԴԵԶԹԺԻԽԾԿՀՁՃՄՆՇՉՊՋՎՐՑՓՔՖ",  # Armenian
    "αβγδεζθλμξπσφψω",
)
_UNSUPPORTED_ACCENTS = "ŘĚŮÝŇÌÒÞĐ"
_LATIN = string.ascii_uppercase + "EAIIOQ"
_CYRILLIC = classes.CYRILLIC + "ABCEHKMOPTXËAEO"
_ALPHABET_WEIGHTS = {
    _LATIN: 46,
    string.ascii_lowercase + "iiljq": 19,
    _LATIN + "ÄÖÜÅÑÉ" * 2: 6,
    _LATIN + classes.ACCENTED + _UNSUPPORTED_ACCENTS: 7,
    string.ascii_lowercase + classes.ACCENTED.lower().replace("i̇", ""): 1,
    _CYRILLIC: 14,
    _CYRILLIC.replace("У", "Y")
    .replace("B", "")
    .replace("H", "")
    .replace("M", "")
    .replace("T", "")
    .lower(): 1.5,
    classes.GREEK * 2 + "ABEZHIKMNOPTYXГПФ": 4,
}
_FOREIGN_PROBABILITY = 0.05
_DIGRAPHS = "Th He In Er An CH LL EN VE AT IN IT TH ER OU ON ES ST IJ II NG RR".split()  # noqa: SIM905


class Face(NamedTuple):
    text: str
    cell_class: str


@dataclass(frozen=True, slots=True)
class FaceSource:
    """One board's alphabet and typeface. A `special_probability` of the faces have several characters."""

    rng: Random
    typeface: Typeface
    alphabet: str
    special_probability: float = 0
    is_foreign: bool = False

    @classmethod
    def choose(cls, rng: Random, typefaces: Typefaces, allows_special: bool) -> Self:
        if rng.random() < _FOREIGN_PROBABILITY:
            script = rng.choice(_FOREIGN_SCRIPTS)
            typeface = typefaces.choose_for_script(rng, script)
            return cls(rng, typeface, "".join(sorted(typeface.characters & set(script))), is_foreign=True)
        (alphabet,) = rng.choices(list(_ALPHABET_WEIGHTS), list(_ALPHABET_WEIGHTS.values()))
        has_special = allows_special and alphabet.isascii()
        special_probability = rng.choice((0, 0.05, 0.15, 0.35)) if has_special else 0
        return cls(rng, typefaces.choose(rng, alphabet), alphabet, special_probability)

    def choose_face(self) -> Face:
        if self.rng.random() < self.special_probability:
            return self._choose_special_face()
        letter = self.rng.choice(self.alphabet)
        if self.is_foreign or letter in _UNSUPPORTED_ACCENTS:
            return Face(letter, classes.FOREIGN)
        return Face(letter, letter if letter in classes.CLASS_INDEX else letter.upper())

    def _choose_special_face(self) -> Face:
        rng = self.rng
        kind = rng.random()
        if kind < 0.08:
            return Face(rng.choice("??*"), classes.NO_LETTER)
        if kind < 0.45:
            text = "qu" if self.alphabet.islower() else rng.choice(("Qu", "Qu", "QU"))
            return Face(text, "QU" if text == "QU" else "Qu")
        a, b, c = (rng.choice(rng.choice(("AEIOUNRSTLY", string.ascii_uppercase))) for _ in range(3))
        whole = f"{a}{b} {a}{b} {a}{b.lower()} {a}/{b} {a}{b}{c}"
        affixes = f"-{a} -{a} {a}- {a}{b}- -{a}{b} {a}{b}{c}- -{a}{b}{c}"
        text = rng.choice(_DIGRAPHS if rng.random() < 0.25 else f"{whole} {affixes}".split())
        text = "Th" if text.upper() == "QU" else text
        return Face(text.lower() if self.alphabet.islower() else text, classes.MULTI_LETTER)
