"""One tile: its face, its bonus and its printed value."""

from dataclasses import dataclass
from enum import StrEnum

WILDCARD = "?"


class Bonus(StrEnum):
    """Double, triple or quadruple letter or word; or an explosion, which clears its neighbours."""

    DL = "DL"
    TL = "TL"
    QL = "QL"
    DW = "DW"
    TW = "TW"
    QW = "QW"
    EX = "EX"

    @property
    def letter_factor(self) -> int:
        return {"DL": 2, "TL": 3, "QL": 4}.get(self, 1)

    @property
    def word_factor(self) -> int:
        return {"DW": 2, "TW": 3, "QW": 4}.get(self, 1)


@dataclass(frozen=True, slots=True)
class Tile:
    """A tile as displayed.

    `face` is `A`, `Qu`, `CH`, `U/M` (either letter), `SUB-` (starts a word), `-ER` (ends one), `?` (any
    letter), or empty for a hole or blocker. `points` is the value printed on it, if any. A `rock` is
    a blocker that falling tiles rest on; they fall through a plain hole.
    """

    face: str
    bonus: Bonus | None = None
    points: int | None = None
    rock: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        """The letters of each choice on the face, as displayed. Empty for a hole."""
        return tuple(self.face.strip("-").replace("·", "").split("/")) if self.face else ()

    @property
    def spellings(self) -> tuple[str, ...]:
        """The choices in lower case. `languages.spellings` also applies a language's rules."""
        return tuple(letters.replace("İ", "i").lower() for letters in self.choices)

    @property
    def is_wildcard(self) -> bool:
        return self.face == WILDCARD

    @property
    def is_prefix(self) -> bool:
        return self.face.endswith("-")

    @property
    def is_suffix(self) -> bool:
        return self.face.startswith("-")


HOLE = Tile("")
ROCK = Tile("", rock=True)
