"""Draws boards of games that don't exist, with values and badges in every place, shape and colour."""

import colorsys
import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.grid import Board
from bot.board.tile import Bonus, Tile
from bot.games.puzzles.letters import random_letters
from bot.vision.reading import Layout
from tests.support.invented.paint import FONT_FOLDER, FONTS

CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
BONUSES = (Bonus.DL, Bonus.TL, Bonus.QL, Bonus.DW, Bonus.TW, Bonus.QW)
SPELLINGS = (
    "DL TL QL DW TW QW",
    "2L 3L 4L 2W 3W 4W",
    "2L 3L 4L 2M 3M 4M",
    "2B 3B 4B 2W 3W 4W",
    "DL TL 4L DP TP 4P",
)
SHAPES = ("disc", "square", "pill", "bare", "hexagon", "diamond", "burst", "hollow", "flag")
_OVERSAMPLING = 2


@dataclass(frozen=True)
class Style:
    """Corners are (x, y) signs. A badge is one of `SHAPES`, a wordless dot or only a tint.

    `badge_inset` is the distance of a badge's centre from the tile's edges, in pitches.
    """

    font: str = "lato-700.woff"
    pitch: int = 130
    backdrop: tuple = (40, 90, 70)
    tile: tuple = (250, 240, 225)
    ink: tuple = (40, 30, 30)
    lit: tuple = (255, 170, 40)
    fill: float = 0.88
    letter: float = 0.45
    value_corner: tuple = (1, 1)
    value_size: float = 0.17
    badge: str = "disc"
    badge_corner: tuple = (-1, -1)
    badge_colours: tuple = (
        (0, 130, 200),
        (120, 40, 190),
        (0, 130, 120),
        (220, 110, 0),
        (210, 20, 40),
        (190, 0, 150),
    )
    spelling: str = SPELLINGS[0]
    ring: bool = False
    border: bool = False
    tinted: bool = False
    badge_inset: float = 0.1


def _colour(rng, saturation, value, hue=None):
    shares = colorsys.hsv_to_rgb(
        rng.random() if hue is None else hue % 1, rng.uniform(*saturation), rng.uniform(*value)
    )
    return tuple(round(255 * share) for share in shares)


def random_style(rng, shapes=("disc", "disc", "square", "pill", "bare")):
    dark = rng.random() < 0.3
    value_corner, badge_corner = rng.sample(CORNERS, 2)
    badge = rng.choice(shapes)
    hue = rng.random()
    return Style(
        font=rng.choice([file.name for file in FONTS]),
        pitch=rng.randint(100, 220),
        backdrop=_colour(rng, (0, 0.9), (0.1, 0.9)),
        tile=_colour(rng, (0, 0.7), (0.1, 0.3)) if dark else _colour(rng, (0, 0.3), (0.88, 1)),
        ink=_colour(rng, (0, 0.1), (0.9, 1)) if dark else _colour(rng, (0, 0.7), (0, 0.3)),
        lit=_colour(rng, (0.7, 1), (0.4, 0.5)) if dark else _colour(rng, (0.4, 0.6), (0.95, 1)),
        fill=rng.uniform(0.84, 0.98),
        letter=rng.uniform(0.38, 0.52),
        value_corner=value_corner,
        value_size=rng.uniform(0.14, 0.2),
        badge=badge,
        badge_corner=(0, -1) if badge == "pill" and value_corner[1] > 0 else badge_corner,
        badge_colours=tuple(_colour(rng, (0.7, 1), (0.6, 0.8), hue + n / 6) for n in range(6)),
        spelling=rng.choice(SPELLINGS),
        ring=rng.random() < 0.4,
        border=rng.random() < 0.4,
    )


def random_board(rng, size=4, bonuses=5, values=True, bonus_choices=BONUSES):
    faces = random_letters(size * size, rng)
    worth = {face: rng.choice((1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 25)) for face in sorted(set(faces))}
    tiles = [Tile(face, points=worth[face] if values else None) for face in faces]
    for cell in rng.sample(range(len(tiles)), bonuses):
        tiles[cell] = replace(tiles[cell], bonus=rng.choice(bonus_choices))
    return Board(size, size, tuple(tiles))


def draw(board, style, lit=(), starred=()):
    """The pixels, and the true layout. A `starred` tile has an ornament where a badge would be."""
    pitch = style.pitch * _OVERSAMPLING
    image = Image.new("RGB", ((board.cols + 1) * pitch, (board.rows + 2) * pitch), style.backdrop)
    pen = ImageDraw.Draw(image)
    centres = [
        ((col + 1) * pitch, (row + 1.5) * pitch) for row in range(board.rows) for col in range(board.cols)
    ]
    for cell, tile in enumerate(board.tiles):
        if tile.face:
            _draw_tile(pen, tile, np.array(centres[cell]), style, cell in lit)
    for cell, tile in enumerate(board.tiles):
        centre = centres[cell] + np.array(style.badge_corner) * pitch * (style.fill / 2 - style.badge_inset)
        if cell in starred:
            pen.regular_polygon((*centre, 0.13 * pitch), 5, fill=style.badge_colours[cell % 6])
            pen.regular_polygon((*centre, 0.06 * pitch), 3 + cell % 3, fill="white")
        if tile.bonus and style.badge != "tint":
            _draw_badge(pen, tile.bonus, centre, style)
    points = tuple((round(x / _OVERSAMPLING), round(y / _OVERSAMPLING)) for x, y in centres)
    layout = Layout(board.rows, board.cols, points, (style.pitch, style.pitch))
    return np.asarray(image.reduce(_OVERSAMPLING))[..., ::-1].copy(), layout


def _write(pen, text, centre, size, colour, style):
    font = ImageFont.truetype(FONT_FOLDER / style.font, round(size * style.pitch * _OVERSAMPLING))
    pen.text((centre[0], centre[1] + 0.35 * font.size), text, colour, font, "ms")


def _draw_tile(pen, tile, centre, style, lit):
    pitch = style.pitch * _OVERSAMPLING
    half = style.fill * pitch / 2
    marked = style.badge_colours[BONUSES.index(tile.bonus)] if tile.bonus else None
    face = style.lit if lit else style.tile
    if marked and (style.tinted or style.badge in ("tint", "bare")):
        face = tuple((2 * own + tint) // 3 for own, tint in zip(face, marked, strict=True))
    border = marked if style.border else None
    pen.rounded_rectangle((*(centre - half), *(centre + half)), pitch // 12, face, border, pitch // 40)
    _write(pen, tile.face, centre, style.letter, style.ink, style)
    if tile.points is not None:
        inset = np.array(
            [0.07 + 0.28 * style.value_size * len(str(tile.points)), 0.06 + 0.35 * style.value_size]
        )
        place = centre + style.value_corner * (half - inset * pitch)
        _write(pen, str(tile.points), place, style.value_size, style.ink, style)


def _draw_badge(pen, bonus, centre, style):
    pitch = style.pitch * _OVERSAMPLING
    text, colour = style.spelling.split()[BONUSES.index(bonus)], style.badge_colours[BONUSES.index(bonus)]
    if style.badge == "bare":
        _write(
            pen,
            text,
            centre - np.array(style.badge_corner) * (0.08 * pitch, 0.02 * pitch),
            0.14,
            style.ink,
            style,
        )
        return
    if style.badge == "flag":
        _draw_flag(pen, text, colour, centre, style)
        return
    half = np.array({"pill": (0.2, 0.1), "dot": (0.08, 0.08)}.get(style.badge, (0.155, 0.155))) * pitch
    rounding = pitch // 30 if style.badge == "square" else half[1] - 1
    ring = "white" if style.ring else None
    if corners := {"hexagon": (0.17,) * 6, "diamond": (0.2,) * 4, "burst": (0.2, 0.14) * 8}.get(style.badge):
        turns = np.exp(2j * np.pi * np.arange(len(corners)) / len(corners)) * corners * pitch
        pen.polygon([(centre[0] + at.real, centre[1] + at.imag) for at in turns], colour, ring, pitch // 60)
    elif style.badge == "hollow":
        pen.ellipse((*(centre - half), *(centre + half)), (10, 15, 30), colour, pitch // 45)
    else:
        pen.rounded_rectangle((*(centre - half), *(centre + half)), rounding, colour, ring, pitch // 60)
    if style.badge != "dot":
        _write(pen, text, centre, 0.135, "white", style)


def _draw_flag(pen, text, colour, centre, style):
    """Draw a right triangle that fills the tile's corner."""
    outward = np.array(style.badge_corner) * style.pitch * _OVERSAMPLING
    corner = centre + outward * style.badge_inset
    vertices = corner, corner - outward * (0.46, 0), corner - outward * (0, 0.46)
    pen.polygon([tuple(vertex) for vertex in vertices], colour)
    _write(pen, text, corner - outward * (0.135, 0.11), 0.135, "white", style)


def worn(pixels, layout, scale=1.0, quality=None):
    """The picture and its layout, rescaled and perhaps saved as a JPEG."""
    image = Image.fromarray(pixels[..., ::-1])
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    if quality:
        content = io.BytesIO()
        image.save(content, "JPEG", quality=quality)
        image = Image.open(content)
    centres = tuple((round(x * scale), round(y * scale)) for x, y in layout.centres)
    pitch = (layout.pitch[0] * scale, layout.pitch[1] * scale)
    return np.asarray(image)[..., ::-1].copy(), replace(layout, centres=centres, pitch=pitch)
