"""Draws a reading over its picture, so that a person can see what the reader saw; or its answers."""

import io
import textwrap
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageChops, ImageDraw

from bot.board.tile import Tile
from bot.pixels import Pixels
from bot.planning.slot_answers import SlotSolution
from bot.report.fonts import Font, system_font
from bot.report.moves import Answer, format_missing
from bot.report.outputs import MAKER
from bot.report.sheets import mark_words
from bot.storage import write_atomically
from bot.text import capitals
from bot.vision.reading import Layout, Reading

_SURE, _DOUBTFUL, _HOLE = (0, 110, 50), (205, 0, 30), (90, 90, 90)
_SMALLEST_PITCH_PX = 110  # Smaller boards are enlarged, or their labels couldn't be read.
_LONGEST_SIDE_PX = 3200
_KEY_PITCH_PX = 60
_DARK = 90  # A board of a lower grey level is printed in negative.
_RULES = 12  # About this many lines along a picture's shorter side.


def save_annotated(pixels: Pixels, reading: Reading, path: Path) -> None:
    _save(annotate(pixels, reading), path)


def save_key(pixels: Pixels, reading: Reading, answer: Answer, path: Path) -> None:
    """Save the upright page round a word search with each word marked, and any missing ones named below."""
    left, top, right, bottom = reading.layout.box
    is_dark = np.median(pixels[max(0, top) : bottom, max(0, left) : right]) < _DARK
    # All of an ordinary picture, but only one screen of a long one.
    reach, pitch = round(1.5 * min(pixels.shape[:2])), min(reading.layout.pitch)
    left, top = max(0, left - reach), max(0, top - reach)
    part = pixels[top : bottom + reach, left : right + reach]
    scale = min(max(1, _KEY_PITCH_PX / pitch), _LONGEST_SIDE_PX / max(part.shape))
    picture = _scaled(~part if is_dark else part, scale)
    centres = [((x - left) * scale, (y - top) * scale) for x, y in reading.layout.centres]
    marks = Image.new("RGB", picture.size, "white")
    mark_words(marks, [[centres[cell] for cell in word.path] for word in answer.words], pitch * scale)
    text_px = max(9, picture.width // 45)
    lines = textwrap.wrap(format_missing(answer), 64)
    page = Image.new("RGB", (picture.width, picture.height + 2 * text_px * len(lines)), "white")
    page.paste(ImageChops.multiply(picture, marks))
    for number, line in enumerate(lines):
        place = text_px, picture.height + (2 * number + 1) * text_px
        ImageDraw.Draw(page).text(place, line, "black", system_font(text_px), "lm")
    _save(page, path)


def save_filled_slots(image: Pixels, solution: SlotSolution, path: Path) -> None:
    """Save the upright `image` with a word written in each open slot.

    A slot that may be misread is outlined in red.
    """
    pitch_px = solution.answers[0].slot.pitch_px
    scale = min(max(1, _KEY_PITCH_PX / pitch_px), _LONGEST_SIDE_PX / max(image.shape))
    canvas, half_size_px = _scaled(image, scale), 0.44 * pitch_px * scale
    pen, font = ImageDraw.Draw(canvas), system_font(max(9, round(1.4 * half_size_px)))
    for answer in solution.answers:
        centres = np.array(answer.slot.centres) * scale
        if not answer.slot.is_confident:
            outline = *(centres[0] - half_size_px), *(centres[-1] + half_size_px)
            pen.rectangle(outline, outline=_DOUBTFUL, width=max(1, round(half_size_px / 8)))
        for box_index, letters in enumerate(answer.spelling):
            if not answer.slot.letters[box_index]:
                centre = centres[box_index]
                pen.rounded_rectangle(
                    (*(centre - half_size_px), *(centre + half_size_px)), half_size_px / 4, "white"
                )
                text = capitals(letters, solution.rules.language)
                pen.text(tuple(centre), text, _SURE, font, anchor="mm")
    _save(canvas, path)


def save_frame(pixels: Pixels, path: Path) -> None:
    """Save a frame as it is. It gets no mark, so that it is kept like any other screenshot."""
    write_atomically(path, cv2.imencode(".png", pixels)[1].tobytes())


def save_ruled(pixels: Pixels, path: Path) -> None:
    """Save the picture under a numbered grid, from which a box can be read off."""
    height, width = pixels.shape[:2]
    scale = min(max(1, 800 / min(height, width)), _LONGEST_SIDE_PX / max(height, width))
    picture = _scaled(pixels, scale)
    rough_px = max(min(height, width) / _RULES, max(height, width) / (4 * _RULES))
    step_px = next(step for power in count() for unit in (1, 2, 5) if (step := unit * 10**power) >= rough_px)
    text_px = max(9, round(rough_px * scale / 4))
    pen, font = ImageDraw.Draw(picture), system_font(text_px)
    for x in range(step_px, width, step_px):
        pen.line((x * scale, 0, x * scale, picture.height), _DOUBTFUL)
        _draw_tag(pen, font, (x * scale, text_px), str(x), _DOUBTFUL)
    for y in range(step_px, height, step_px):
        pen.line((0, y * scale, picture.width, y * scale), _DOUBTFUL)
        _draw_tag(pen, font, (2 * text_px, y * scale), str(y), _DOUBTFUL)
    _save(picture, path)


def _save(picture: Image.Image, path: Path) -> None:
    """Write a PNG, or a JPEG, WebP or PDF if `path` ends so."""
    kinds = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".pdf": "PDF"}
    content = io.BytesIO()
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = MAKER
    picture.save(content, kinds.get(path.suffix.lower(), "PNG"), exif=exif, creator=MAKER, resolution=150)
    write_atomically(path, content.getvalue())


def _scaled(pixels: Pixels, scale: float) -> Image.Image:
    height, width = pixels.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return Image.fromarray(cv2.resize(pixels, size, interpolation=smoothing)[..., ::-1])


def annotate(pixels: Pixels, reading: Reading) -> Image.Image:
    """The picture with each tile boxed and labelled, row and column numbers, and a caption below."""
    layout = reading.layout
    height, width = pixels.shape[:2]
    scale = min(max(1, _SMALLEST_PITCH_PX / min(layout.pitch)), _LONGEST_SIDE_PX / max(height, width))
    picture = _scaled(pixels, scale)

    text_px = max(9, round(min(layout.pitch) * scale / 8))
    margin = 2 * text_px
    page = Image.new("RGB", (picture.width + 2 * margin, picture.height + 3 * margin), "white")
    page.paste(picture, (margin, margin))
    pen, font = ImageDraw.Draw(page), system_font(text_px)
    placed = Layout(
        layout.rows,
        layout.cols,
        tuple((round(x * scale) + margin, round(y * scale) + margin) for x, y in layout.centres),
        (layout.pitch[0] * scale, layout.pitch[1] * scale),
    )
    for cell, tile in enumerate(reading.board.tiles):
        _draw_tile(pen, font, placed, cell, tile, doubtful=cell in reading.unsure)
    _draw_numbers(pen, font, placed, text_px)
    pen.multiline_text((margin, page.height - margin), _caption(reading), "black", font, anchor="lm")
    return page


def _draw_tile(
    pen: ImageDraw.ImageDraw, font: Font, layout: Layout, cell: int, tile: Tile, doubtful: bool
) -> None:
    x, y = layout.centres[cell]
    across, down = layout.pitch[0] * 0.48, layout.pitch[1] * 0.48
    colour = _DOUBTFUL if doubtful else _SURE if tile.face else _HOLE
    line_px = max(1, round(across / (10 if doubtful else 30)))
    pen.rectangle((x - across, y - down, x + across, y + down), outline=colour, width=line_px)
    pen.circle((x, y), max(2, across / 20), fill=colour, outline="white")
    face = tile.face or ("rock" if tile.rock else "hole")
    parts = (face + "?" * doubtful, tile.points, tile.bonus)
    label = " ".join(str(part) for part in parts if part is not None)
    _draw_tag(pen, font, (x, y + down * 0.82), label, colour)


def _draw_numbers(pen: ImageDraw.ImageDraw, font: Font, layout: Layout, text_px: int) -> None:
    """The numbers by which `--fix` names a tile."""
    across, down = layout.pitch[0] / 2 + text_px, layout.pitch[1] / 2 + text_px
    for col, (x, y) in enumerate(layout.centres[: layout.cols]):
        _draw_tag(pen, font, (x, max(text_px, y - down)), str(col), _HOLE)
    for row, (x, y) in enumerate(layout.centres[:: layout.cols]):
        _draw_tag(pen, font, (max(text_px, x - across), y), str(row), _HOLE)


def _draw_tag(
    pen: ImageDraw.ImageDraw, font: Font, centre: tuple[float, float], text: str, colour: tuple[int, int, int]
) -> None:
    left, top, right, bottom = pen.textbbox(centre, text, font, anchor="mm")
    pad = (bottom - top) / 4
    pen.rounded_rectangle((left - pad, top - pad, right + pad, bottom + pad), pad, fill=colour)
    pen.text(centre, text, "white", font, anchor="mm")


def _caption(reading: Reading) -> str:
    return (
        f"{reading.game or 'unknown game'}, {reading.board.rows}x{reading.board.cols}, "
        f"{len(reading.unsure) or 'none'} in doubt\nbox {','.join(map(str, reading.layout.box))}"
    )
