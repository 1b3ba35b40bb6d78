"""Whole pictures of invented games: `scene(kind, seed)` gives the pixels and the truth."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageChops, ImageDraw

from bot.games.puzzles.letters import random_letters
from bot.pixels import Pixels
from tests.support.invented import paint
from tests.support.invented.paint import FONT_FOLDER, FONTS, colour, font, icon, ink_for
from tests.support.invented.tiles import Painter, Rows, Style

KINDS = (
    "phone",
    "crop",
    "special",
    "small letters",
    "holes",
    "tower",
    "large",
    "words found",
    "desktop",
    "lit",
    "swiped",
    "chat",
    "photo",
)
SCRIPTS = {
    "cyrillic": "ОООООЕЕЕЕААААИИИННТТССРРВВЛЛКМДПУЯЫЬГЗБЧЙХЖШЮЦ",
    "greek": "ΑΑΑΑΑΟΟΟΟΙΙΙΕΕΕΤΤΤΣΣΣΝΝΗΗΥΡΡΠΠΚΜΛΩΔΓΧΘΦΒΞ",
    "hebrew": "אבגדההווזחטייכללממנסעפצקררשתת",
    "hiragana": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん",
}
WORDS = "stone planet river candle orbit meadow quiz jacket window harbour fig lemon anchor victory".split()  # noqa: SIM905
_SPECIAL = (
    "Qu Qu Qu QU Th He In Er An CH LL EN VE AT IN IT U/M A/E S/T L/I DE- RE- SUB- -ER -ING -ED Ä Ö Ü Å Ñ É"
)
_SCREENS = ((540, 960), (720, 1280), (720, 1600), (828, 1792), (768, 1024), (1280, 720))


@dataclass(frozen=True, eq=False)
class Scene:
    pixels: Pixels
    rows: Rows
    centres: np.ndarray
    style: Style

    def moved(self, pixels: Pixels, matrix: np.ndarray) -> Scene:
        return replace(self, pixels=pixels, centres=cv2.perspectiveTransform(self.centres[None], matrix)[0])


def scene(kind: str, seed: int, fonts: Sequence[Path] = FONTS) -> Scene:
    """`kind` is one of `KINDS` or `SCRIPTS`."""
    rng = Random(f"{kind} {seed}")
    rows = _rows(rng, kind)
    style = Style.random(rng, fonts, marked=len(rows) < 7 and kind != "small letters")
    if kind in SCRIPTS:
        style = replace(
            style, font=next(FONT_FOLDER.glob(f"scripts/*-{kind}.woff")), value_corner=None, badge_corner=None
        )
    if kind == "tower":
        style = replace(style, blocker="hole")
    if kind == "words found":
        style = replace(style, shape="bare", backdrop=style.paper, effect="", letter=rng.uniform(0.42, 0.58))
    if len(rows) > 8:
        style = replace(style, letter=max(style.letter, 0.42))
    drawn = screen(rng, rows, style, (1080, 1920) if len(rows) > 12 else None, kind)
    if kind == "crop":
        return _cropped(rng, drawn)
    if kind == "desktop":
        return _on_desktop(rng, drawn)
    if kind == "photo":
        return drawn.moved(*paint.photographed(rng, drawn.pixels))
    if kind == "chat":
        small = paint.through_chat_app(drawn.pixels)
        return drawn.moved(small, np.diag([len(small) / len(drawn.pixels)] * 2 + [1]))
    return drawn


def alphabet_scene(typeface: Path, seed: int) -> Scene:
    """A 6×6 board with every capital, Qu and the usual accents, in this font."""
    rng = Random(f"{typeface.stem} {seed}")
    faces = rng.sample([*string.ascii_uppercase, *"ÄÖÜÅÑÉEAI", "Qu"], 36)
    return screen(rng, [faces[start : start + 6] for start in range(0, 36, 6)], Style.random(rng, [typeface]))


def _rows(rng: Random, kind: str) -> list[list[str]]:
    shortest, longest = {"large": (9, 20), "words found": (7, 11), "holes": (4, 8), "tower": (5, 9)}.get(
        kind, (3, 6)
    )
    height = rng.choice((max(4, shortest), rng.randint(shortest, longest), rng.randint(shortest, longest)))
    width = rng.choice((height, height, max(3, height - rng.randint(1, 2)), min(20, height + 1)))
    faces = random_letters(height * width, rng)
    cells = rng.sample(range(len(faces)), len(faces))
    for cell in cells[::4]:
        faces[cell] = rng.choice(string.ascii_uppercase)
    for cell in cells[: rng.randint(1, 2) if kind == "special" else 0]:
        faces[cell] = rng.choice(_SPECIAL.split())
    for cell in cells[: rng.randint(1, len(cells) // 5) if kind == "holes" else 0]:
        faces[cell] = ""
    if kind == "small letters":
        faces = [face.lower() for face in faces]
    if kind in SCRIPTS:
        faces = rng.choices(SCRIPTS[kind], k=len(faces))
    rows = [faces[start : start + width] for start in range(0, len(faces), width)]
    for col in rng.sample(range(width), width - 1) if kind == "tower" else ():
        for row in range(rng.randrange(height - 1)):
            rows[row][col] = ""
    return rows


def screen(
    rng: Random, rows: Rows, style: Style, size: tuple[int, int] | None = None, kind: str = "phone"
) -> Scene:
    """The board among a clock, a score, buttons and words."""
    width, height = size or rng.choice(_SCREENS)
    across = len(rows[0]) * style.aspect
    pitch = min(width * rng.uniform(0.8, 1) / across, height * (0.75 if width > height else 0.6) / len(rows))
    left, top = (width - pitch * across) / 2, rng.uniform(0.2 * height, 0.96 * height - pitch * len(rows))
    picture = paint.backdrop(rng, (2 * width, 2 * height), style.backdrop)
    painter = Painter(rng, ImageDraw.Draw(picture), style, 2 * pitch)
    _surroundings(painter, picture.size, 2 * left, 2 * top, len(rows), len(rows[0]))
    chosen = [(rng.randrange(len(rows)), rng.randrange(len(rows[0]))) for _ in range(6 * (kind == "lit"))]
    if kind == "swiped":
        chosen = _path(rng, len(rows), len(rows[0]))
    centres = painter.board(rows, 2 * left, 2 * top, chosen)
    for _ in range(4 * (kind == "words found")):
        _strike(painter, picture, np.reshape(centres, (len(rows), -1, 2)))
    if kind == "swiped":
        _trail(painter, picture, [centres[row * len(rows[0]) + col] for row, col in chosen])
    return Scene(paint.to_pixels(picture.reduce(2)), rows, np.array(centres) / 2, style)


def _path(rng: Random, rows: int, cols: int) -> list[tuple[int, int]]:
    """Often along a whole edge, which leaves the grid finder no plain letter there."""
    if rng.random() < 0.4:
        row = rng.choice((0, rows - 1))
        return [(row, col) for col in range(min(cols, 5))]
    path = [(rng.randrange(rows), rng.randrange(cols))]
    for _ in range(5):
        row, col = (place + rng.randint(-1, 1) for place in path[-1])
        if 0 <= row < rows and 0 <= col < cols and (row, col) not in path:
            path.append((row, col))
    return path


def _trail(painter: Painter, picture: Image.Image, points: list[tuple[float, float]]) -> None:
    """A see-through line after the finger, and sometimes the points that the last word earned."""
    rng, pitch = painter.rng, painter.pitch
    mask = Image.new("L", picture.size)
    width = round(pitch * painter.style.letter * rng.uniform(0.15, 0.35))
    ImageDraw.Draw(mask).line(points, rng.randint(110, 215), width, "curve")
    picture.paste(rng.choice(((255, 255, 255), colour(rng, (0.7, 1), (0.8, 1)))), mask=mask)
    if rng.random() < 0.4:
        place = points[-1][0] + rng.uniform(-0.4, 0.4) * pitch, points[-1][1] + rng.uniform(-0.4, 0.4) * pitch
        text, typeface = rng.choice(("+11", "+135", "GREAT")), font(painter.style.font, 0.25 * pitch)
        painter.pen.text(
            place, text, rng.choice(("white", "gold")), typeface, "mm", stroke_width=3, stroke_fill="black"
        )


def _strike(painter: Painter, picture: Image.Image, centres: np.ndarray) -> None:
    """A word search's mark on a found word: a tinted capsule behind four letters, or its outline."""
    rng, style = painter.rng, painter.style
    down, across = rng.choice(((0, 3), (3, 0), (3, 3)))
    row, col = rng.randrange(len(centres) - down), rng.randrange(centres.shape[1] - across)
    ends = [tuple(end) for end in (centres[row, col], centres[row + down, col + across])]
    mask = Image.new("L", picture.size)
    pen, is_outline = ImageDraw.Draw(mask), sum(style.lit) % 3 == 0
    for radius, level in ((0.42, 200 if is_outline else 120), (0.38, 0))[: 1 + is_outline]:
        pen.line(ends, level, round(2 * radius * painter.pitch))
        for end in ends:
            pen.circle(end, radius * painter.pitch, level)
    tinted = Image.composite(Image.new("RGB", picture.size, colour(rng, (0.6, 1), (0.7, 1))), picture, mask)
    inked = ImageChops.difference(picture, Image.new("RGB", picture.size, style.ink)).convert("L")
    picture.paste(tinted, mask=inked.point(lambda level: min(255, 3 * level)))


def _surroundings(
    painter: Painter, size: tuple[int, int], left: float, top: float, rows: int, cols: int
) -> None:
    rng, pen, style, pitch = painter.rng, painter.pen, painter.style, painter.pitch
    unit, ink, text_font = min(size) / 30, ink_for(rng, style.backdrop), rng.choice(FONTS)
    for text, share in ((f"1:{rng.randrange(60):02}", 0.12), (f"SCORE {rng.randrange(900)}", 0.6)):
        pen.text(
            (share * size[0], 0.06 * size[1]), text, ink, font(text_font, unit * rng.randint(1, 2)), "mm"
        )
    if rng.random() < 0.5:
        word = rng.choice(WORDS).upper()
        pen.text((size[0] / 2, top - 2 * unit), word, ink, font(text_font, 1.3 * unit), "mm")
    # What is below the board often keeps its columns, and sometimes its spacing too.
    y = top + (rows + rng.choice((0.55, 0.7, 1, 1.3))) * pitch
    xs = [left + (col + 0.5) * pitch * style.aspect for col in range(cols)]
    match rng.choice(("nothing", "icons", "slots", "words", "rack")):
        case "icons":
            button = colour(rng, (0.3, 1), (0.3, 1))
            for x in xs:
                pen.circle((x, y), 0.36 * pitch, button)
                icon(rng, pen, x, y, 0.2 * pitch, ink_for(rng, button))
        case "slots":
            for x in xs:
                pen.rectangle((x - pitch / 4, y - pitch / 4, x + pitch / 4, y + pitch / 4), None, ink, 4)
        case "words":
            for number, word in enumerate(rng.sample(WORDS, 12)):
                place = left + number % 3 * (size[0] - 2 * left) / 3, y + number // 3 * 1.8 * unit
                pen.text(place, word.upper(), ink, font(text_font, 0.9 * unit))
        case "rack":
            replace(painter, pitch=0.55 * pitch).board([rng.choice(WORDS).upper()], xs[0], y)


def _cropped(rng: Random, drawn: Scene) -> Scene:
    pitch = np.ptp(drawn.centres, axis=0) / (len(drawn.rows[0]) - 1, len(drawn.rows) - 1)
    left, top = (drawn.centres[0] - pitch * rng.uniform(0.43, 0.6)).clip(0).astype(int)
    right, bottom = (drawn.centres[-1] + pitch * rng.uniform(0.43, 0.6)).astype(int)
    scale = rng.uniform(45, 130) / pitch[1]
    matrix = np.array([[scale, 0, -left * scale], [0, scale, -top * scale], [0, 0, 1]])
    return drawn.moved(paint.rescaled(drawn.pixels[top:bottom, left:right], scale), matrix)


def _on_desktop(rng: Random, drawn: Scene) -> Scene:
    desktop = paint.backdrop(rng, (1920, 1080), colour(rng, (0, 0.8), (0.1, 0.9)))
    pen = ImageDraw.Draw(desktop)
    pen.rectangle((60, 60, 900, 1000), "white")
    typeface = font(rng.choice(FONTS), 11)
    for y in range(80, 980, 24):
        pen.text((80, y), " ".join(rng.choices(WORDS, k=rng.randint(2, 11))), "black", typeface)
    for x in range(30, 900, 50):
        icon(rng, pen, x, 1050, 14, colour(rng, (0.5, 1), (0.5, 1)))
    scale = rng.uniform(520, 900) / max(drawn.pixels.shape)
    window = paint.rescaled(drawn.pixels, scale)
    left, top = rng.randint(700, 1920 - window.shape[1]), rng.randint(0, 1080 - len(window))
    desktop.paste(Image.fromarray(window[..., ::-1]), (left, top))
    return drawn.moved(paint.to_pixels(desktop), np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]]))
