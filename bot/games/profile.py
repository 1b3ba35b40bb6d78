"""A profile: everything that wordswipe knows of one game, as its TOML file states it."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.board.grid import Adjacency
from bot.board.notation import MAX_SIDE
from bot.games.controls import ButtonName, Controls
from bot.games.look import Look
from bot.games.missions import Gravity, Mission, Tool, ToolButton
from bot.games.scoring import Length, Points, Scoring

FORMAT = 1

LanguageCode = Annotated[str, Meta(pattern=r"^[a-z]{2,3}$")]
OutlineRow = Annotated[str, Meta(pattern=r"^[X.]+\Z", max_length=MAX_SIDE)]


class Profile(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """`letter_values` maps a language, then a value, to the faces worth that: `en = {2 = "D G"}`."""

    format: Literal[1] = 1
    name: str
    title: str = ""
    extends: str | None = None
    aliases: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    language: LanguageCode | None = None
    round_seconds: Annotated[float, Meta(gt=0, le=86_400)] = 120
    adjacency: Adjacency = Adjacency.KING
    outlines: tuple[tuple[OutlineRow, ...], ...] = ()
    min_length: Length = 3
    min_length_by_size: dict[Annotated[str, Meta(pattern=r"^\d+x\d+$")], Length] = {}
    max_length: Length | None = None
    everyday_first: bool = False
    with_printed_values: str | None = None
    scoring: Scoring = Scoring()
    letter_values: dict[LanguageCode, dict[Points, str]] = {}
    look: Look = Look()
    controls: Controls = Controls()
    press: tuple[ButtonName, ...] = ()
    replaces_tiles: bool = False
    gravity: Gravity | None = None
    mission: Mission | None = None
    tools: dict[Tool, ToolButton] = {}

    def __post_init__(self) -> None:
        """msgspec reports a ValueError raised here like any other fault in the file."""
        if self.max_length is not None and self.max_length < self.min_length:
            raise ValueError("max_length is below min_length")
        if self.replaces_tiles and self.gravity:
            raise ValueError("replaces_tiles and [gravity] can't both be set")
        if any(len(set(map(len, outline))) != 1 for outline in self.outlines):
            raise ValueError("each of `outlines` needs rows of one length")
        for language, table in self.letter_values.items():
            faces = " ".join(table.values()).upper().split()
            for face, count in Counter(faces).items():
                if "," in face or (len(face) > 2 and face.isalpha()):
                    raise ValueError(
                        f"letter_values.{language} has {face!r}, but needs spaces between letters"
                    )
                if count > 1:
                    raise ValueError(f"letter_values.{language} gives {face} two values")

    @property
    def label(self) -> str:
        """What results call the game."""
        return self.title or self.name

    def values_in(self, language: str) -> dict[str, int]:
        """Points by lower-case face. A language with no table of its own gets the English one."""
        table = self.letter_values.get(language) or self.letter_values.get("en", {})
        return {face: value for value, faces in table.items() for face in faces.lower().split()}
