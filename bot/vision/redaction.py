"""Blanks what a saved frame must not show: the status bar, banners, and whatever was not read."""

from collections.abc import Iterable

import numpy as np

from bot.pixels import Pixels
from bot.vision.changed_text import normalize_word
from bot.vision.hud.reader import HudReader
from bot.vision.reading import Layout, Reading
from bot.vision.screen_text import Rect, read_screen
from bot.vision.slots.reader import add_slots

# From the top of the screen, in units of its shorter side. An expanded heads-up banner is about 200 dp high.
_STATUS_BAR_HEIGHT = 0.08
_BANNER_AREA_HEIGHT = 0.55
_BOARD_MARGIN_PITCHES = 0.15  # Badges overhang their tiles.
_SAMPLE_STEP_PX = 16


def redact_image(image: Pixels, kept_boxes: Iterable[Rect]) -> Pixels:
    """Return a copy that has the image's median colour outside `kept_boxes`."""
    redacted = np.empty_like(image)
    redacted[:] = np.median(image[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX], axis=(0, 1))
    for box in kept_boxes:
        box.crop(redacted)[:] = box.crop(image)
    return redacted


def get_board_box(layout: Layout) -> Rect:
    return Rect(*layout.box).grown(*(_BOARD_MARGIN_PITCHES * pitch for pitch in layout.pitch))


def redact_final_frame(image: Pixels, layout: Layout | None) -> Pixels:
    """Keep the board at `layout`, its score and clock, and the text that lies where no banner can."""
    content_area = _get_area_below(image, _BANNER_AREA_HEIGHT)
    boxes = [box for line in read_screen(image, layout) if (box := Rect(*line.box)).top >= content_area.top]
    if layout:
        hud_reader = HudReader(layout)
        hud_reader.read(image)
        boxes += [get_board_box(layout), *exclude_status_bar(image, hud_reader.list_boxes())]
    return redact_image(image, boxes)


def redact_planned_frame(image: Pixels, reading: Reading, sought_texts: Iterable[str]) -> Pixels:
    """Keep what a plan is made from: the board, a wheel's answer slots, and any list of `sought_texts`."""
    boxes = [get_board_box(reading.layout)]
    for slot in add_slots(reading, image).slots:
        boxes += [Rect(x, y, x, y).grown(slot.pitch_px, slot.pitch_px) for x, y in slot.centres]
    if sought_words := {normalize_word(text) for text in sought_texts}:
        # A list's heading and layout are read too, and its script may be one that `read_screen` lacks.
        boxes.append(_get_area_below(image, _BANNER_AREA_HEIGHT))
        boxes += [
            Rect(*line.box)
            for line in read_screen(image, reading.layout)
            if any(word in normalize_word(line.text) for word in sought_words)
        ]
    return redact_image(image, boxes)


def exclude_status_bar(image: Pixels, boxes: Iterable[Rect]) -> list[Rect]:
    status_bar_bottom = _get_area_below(image, _STATUS_BAR_HEIGHT).top
    return [box for box in boxes if box.bottom > status_bar_bottom]


def _get_area_below(image: Pixels, relative_top: float) -> Rect:
    height, width = image.shape[:2]
    return Rect(0, relative_top * min(height, width), width, height)
