"""Random letters, as common as they are in a language's text."""

import random
from collections import Counter
from collections.abc import Sequence

from bot.board.tile import Tile
from bot.text import capitals

# Letters per thousand of running text, rounded. Accents that word games drop count with their base letter.
_PER_THOUSAND = {
    "en": "e127 t91 a82 o75 i70 n67 s63 h61 r60 d43 l40 c28 u28 m24 w24 f22 g20 y20 p19 b15 v10"
    " k8 j2 x2 q1 z1",
    "de": "e174 n98 s79 r70 a70 i65 t62 d51 u50 h46 l34 g30 o29 c27 m25 b19 w19 f17 k14 z11 v8 p7 j3",
    "fr": "e168 a81 s79 i76 t72 n71 r67 u64 o58 l55 d37 c33 m30 p25 v18 q14 f11 b9 g9 h7 j6 x4 z3 y1",
    "es": "e126 a120 o95 s80 i70 r69 n67 d50 l50 t46 c40 m32 u31 p25 b22 g18 v11 y10 q9 f7 h7 j5 z5 ñ3 x2",
    "nl": "e189 n100 a75 t68 i65 r64 o61 d59 s37 l36 g34 v29 h24 k22 m22 u20 b16 p16 j15 w15 z14 c12 f8",
    "it": "a124 e121 i102 o98 n69 l65 r64 t56 s50 c45 d37 u32 p31 m25 v21 g16 f12 z12 b9 h6 q5",
    "sv": "e101 a94 n85 r84 t77 s66 i58 l53 d47 o45 m35 k31 g29 v24 h21 f20 u19 p18 ä18 b15 c15"
    " å13 ö13 y7 j6 x2",
    "da": "e155 r90 n72 t69 a60 i60 d59 s58 l52 o46 g41 k34 m32 f24 v23 b20 u20 p18 h16 å12 æ9 ø9 j7 y7 c6",
    "no": "e155 r85 n78 t78 s67 a60 i60 l52 o49 d43 g40 k38 m33 v25 f20 p20 u17 h16 b15 å15 j11 ø9 y7 æ2 c2",
    "fi": "a122 i108 n88 t88 e80 s79 l58 o56 k50 u50 ä36 m32 r29 v23 j20 h19 p18 y17 d10 g4 ö4 b3 f2",
    "pt": "a155 e130 o103 s68 i63 r65 d50 m47 n44 t43 u38 c39 l28 p25 v16 g13 q12 b10 f10 h8 ç5 z5 j4 x3",
    "ca": "e140 a130 s83 i72 r69 l65 n64 t62 o53 u42 d40 c36 m31 p28 b13 v13 g12 q12 f10 h7 x5 j3 ç1 y2 z1",
    "pl": "a89 i82 o78 e77 z56 n55 r47 w47 s43 c40 t40 y38 k35 d33 p31 m28 u25 j23 l21 ł18 b15 g14 h11 ę11"
    " ą10 ó8 ż8 ś7 ć4 f3 ń2 ź1",
    "tr": "a119 e89 i86 n75 r67 l59 ı51 d47 k47 m38 t33 y33 u32 s30 b28 o25 ü19 ş18 z15 g13 ç12 h12 ğ11"
    " c10 v10 p9 ö8 f5 j1",
    "ru": "о110 е85 а80 и74 н67 т63 с55 р47 в45 л44 к35 м32 д30 п28 у26 я20 ы19 г17 ь17 б16 з16 ч14 й12"
    " х10 ж9 ш7 ю6 ц5 щ4 э3 ф3",
    "el": "α120 ο98 τ91 ε80 ν79 ι78 σ78 π50 ρ50 μ44 υ43 κ42 η38 λ33 γ20 δ17 ω16 θ13 χ12 φ8 β7 ζ5 ξ4 ψ2",
    "he": "י111 ה109 ו104 ל74 מ76 א63 ר56 ת50 ב47 ש44 נ40 כ35 ע32 ד26 ח25 ק21 פ20 ס15 צ14 ז13 ג13 ט12",
}


def filler_weights(letters: Sequence[str], language: str) -> dict[str, int]:
    """How often to draw each letter, so that these `letters` of the hidden words don't stand out."""
    counts = Counter(letters)

    def covered(table: dict[str, int]) -> int:
        return sum(count for letter, count in counts.items() if letter in table)

    table = _frequencies(language)
    if 2 * covered(table) < len(letters):  # The words are in another script.
        table = max(map(_frequencies, _PER_THOUSAND), key=covered)
    if 2 * covered(table) < len(letters):
        table = {}
    return table | {
        letter: 1 + 1000 * n // len(letters) for letter, n in counts.items() if letter not in table
    }


def random_letters(count: int, rng: random.Random, language: str = "en") -> list[str]:
    """Tile faces. A language with no table of its own gets English ones."""
    table = _frequencies(language)
    return [
        letter_tile(letter, language).face
        for letter in rng.choices(list(table), list(table.values()), k=count)
    ]


def letter_tile(letter: str, language: str = "en") -> Tile:
    return Tile(capitals(letter, language))


def _frequencies(language: str) -> dict[str, int]:
    return {entry[0]: int(entry[1:]) for entry in _PER_THOUSAND.get(language, _PER_THOUSAND["en"]).split()}
