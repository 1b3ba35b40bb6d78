"""One game's way of drawing tiles, chosen at random."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Self

from PIL import ImageDraw

from tests.support.invented.paint import FONTS, Colour, blend, brightness, colour, font, icon, ink_for

Rows = Sequence[Sequence[str]]

SHAPES = ("rounded", "rounded", "bevelled", "disc", "die", "grained", "ruled", "bare")
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


@dataclass(frozen=True)
class Style:
    """Lengths are shares of the distance between rows. Corners are signs of x and y."""

    font: Path
    shape: str
    backdrop: Colour
    paper: Colour
    ink: Colour
    lit: Colour
    lit_ink: Colour
    fill: float
    letter: float
    drop: float
    aspect: float
    effect: str
    blocker: str
    value_corner: tuple[int, int] | None
    badge_corner: tuple[int, int] | None

    @classmethod
    def random(cls, rng: Random, fonts: Sequence[Path] = FONTS, marked: bool = True) -> Self:
        shape = rng.choice(SHAPES)
        dark, vivid = colour(rng, (0, 0.8), (0.05, 0.35)), colour(rng, (0.5, 1), (0.6, 1))
        paper = rng.choice((dark, vivid, *[colour(rng, (0, 0.3), (0.88, 1))] * 2))
        lit = colour(rng, (0.5, 1), (0.5, 1))
        is_round = shape in ("disc", "die")
        marked = marked and not is_round and shape != "bare"
        value_corner, badge_corner = (
            c if marked and rng.random() < 0.5 else None for c in rng.sample(_CORNERS, 2)
        )
        return cls(
            font=rng.choice(fonts),
            shape=shape,
            backdrop=paper if shape == "bare" else colour(rng, (0, 0.9), (0.1, 1)),
            paper=paper,
            ink=ink_for(rng, paper),
            lit=lit,
            lit_ink=ink_for(rng, lit),
            fill=1 if shape in ("ruled", "bare") else rng.uniform(0.8, 0.98),
            letter=rng.uniform(0.26, 0.46 if is_round or value_corner or badge_corner else 0.62),
            drop=rng.choice((0, 0, rng.uniform(-0.05, 0.07))),
            aspect=1 if is_round else rng.choice((1, 1, 1, rng.uniform(0.88, 1.3))),
            effect=rng.choice(("", "", "", "", "shadow", "outline")),
            blocker=rng.choice(("hole", "hole", "blank", "block", "icon")),
            value_corner=value_corner,
            badge_corner=badge_corner,
        )


@dataclass(frozen=True)
class Painter:
    """Draws in one style at one size: `pitch` is in pixels."""

    rng: Random
    pen: ImageDraw.ImageDraw
    style: Style
    pitch: float

    def board(
        self, rows: Rows, left: float, top: float, lit: Collection[tuple[int, int]] = ()
    ) -> list[tuple[float, float]]:
        """Draws the tiles from this corner on, and gives their centres."""
        places = [(row, col) for row in range(len(rows)) for col in range(len(rows[0]))]
        across = self.pitch * self.style.aspect
        centres = [(left + (col + 0.5) * across, top + (row + 0.5) * self.pitch) for row, col in places]
        for (row, col), (x, y) in zip(places, centres, strict=True):
            if rows[row][col]:
                self.tile(x, y, rows[row][col], (row, col) in lit)
            else:
                self._blocker(x, y)
        for (row, col), (x, y) in zip(places, centres, strict=True):
            if rows[row][col] and self.style.badge_corner and self.rng.random() < 0.25:
                self._badge(x, y)
        return centres

    def tile(self, x: float, y: float, face: str, lit: bool = False) -> None:
        style = self.style
        paper, ink = (style.lit, style.lit_ink) if lit else (style.paper, style.ink)
        self.plate(x, y, paper)
        self._letters(x, y + style.drop * self.pitch, face, paper, ink)
        if style.value_corner:
            value = str(1 + sum(map(ord, face)) * 7 % 10)
            self.pen.text(
                self._corner(x, y, style.value_corner, 0.13),
                value,
                ink,
                font(style.font, 0.11 * self.pitch),
                "mm",
            )

    def plate(self, x: float, y: float, paper: Colour) -> None:
        """A tile with nothing on it."""
        pen, pitch, shape = self.pen, self.pitch, self.style.shape
        wide, high = (pitch * (extent - 1 + self.style.fill) / 2 for extent in (self.style.aspect, 1))
        box, shade = (x - wide, y - high, x + wide, y + high), blend(paper, (0, 0, 0), 0.4)
        if shape in ("ruled", "bare"):
            rule = blend(paper, self.style.ink, 0.7) if shape == "ruled" else None
            pen.rectangle(box, paper, rule, max(1, round(pitch / 60)))
        elif shape == "disc":
            pen.ellipse(box, paper)
        elif shape == "die":
            pen.rounded_rectangle(box, pitch / 7, shade)
            for step in range(6):
                pen.circle((x, y), high * (1 - step / 25), blend(shade, paper, (step + 1) / 6))
        else:
            pen.rounded_rectangle(box, pitch / 9, shade if shape == "bevelled" else paper)
        if shape == "bevelled":
            pen.rounded_rectangle((*box[:3], y + 0.85 * high), pitch / 9, paper)
        for _ in range(14 if shape == "grained" else 0):
            level = y + self.rng.uniform(-0.8, 0.8) * high
            pen.line((x - wide, level, x + wide, level), blend(paper, shade, 0.25), max(1, round(pitch / 70)))

    def _letters(self, x: float, y: float, face: str, paper: Colour, ink: Colour) -> None:
        style, height = self.style, round(self.style.letter * self.pitch, 1)
        room = (
            self.pitch * (style.aspect - 1 + style.fill) * (0.72 if style.shape in ("disc", "die") else 0.88)
        )
        height *= min(1, room / font(style.font, height).getlength(face))
        typeface, baseline = font(style.font, height), y + height / 2
        edge = blend(paper, (0, 0, 0) if brightness(ink) > 128 else (255, 255, 255), 0.6)
        if style.effect == "shadow":
            self.pen.text((x + height / 20, baseline + height / 14), face, edge, typeface, "ms")
        outline = round(height / 16) if style.effect == "outline" else 0
        self.pen.text((x, baseline), face, ink, typeface, "ms", stroke_width=outline, stroke_fill=edge)

    def _blocker(self, x: float, y: float) -> None:
        style = self.style
        rock = blend(style.paper, style.ink, 0.65)
        if style.blocker != "hole":
            self.plate(x, y, style.paper if style.blocker == "blank" else rock)
        if style.blocker == "icon":
            icon(self.rng, self.pen, x, y, 0.22 * self.pitch, style.paper)

    def _badge(self, x: float, y: float) -> None:
        centre = self._corner(x, y, self.style.badge_corner, 0.09)
        self.pen.circle(centre, 0.15 * self.pitch, colour(self.rng, (0.8, 1), (0.5, 0.8)))
        text = self.rng.choice(("DL", "TL", "DW", "TW"))
        self.pen.text(centre, text, "white", font(self.style.font, 0.095 * self.pitch), "mm")

    def _corner(self, x: float, y: float, corner: tuple[int, int], inset: float) -> tuple[float, float]:
        reach = self.style.fill / 2 - inset
        return x + corner[0] * self.pitch * (reach + (self.style.aspect - 1) / 2), y + corner[
            1
        ] * self.pitch * reach
