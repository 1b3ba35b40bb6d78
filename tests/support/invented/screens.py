"""Game screens to watch: real ones, and plain ones with the score and clock set in many ways."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.board.grid import Board
from bot.vision.pictures import load_picture
from bot.vision.reading import Layout, Reading

FACES = ["TRAP", "ENIS", "LOWD", "GUEM"]

# Each text has its anchor's place on a screen 1000 wide, its size, and Pillow's anchor.
ARRANGEMENTS = {
    "bare": [("{m}:{s:02}", 60, 220, 70, "lm"), ("{score}", 500, 220, 80, "mm")],
    "zeros": [
        ("WORDS: {words}", 300, 190, 38, "lm"),
        ("SCORE: {score:04}", 300, 255, 66, "lm"),
        ("{m:02}:{s:02}", 850, 360, 36, "mm"),
    ],
    "out of": [
        ("Round 2", 500, 170, 50, "mm"),
        ("Score: {score}/93400", 60, 420, 40, "lm"),
        ("Words: {words}/198", 950, 420, 40, "rm"),
        ("{m}:{s:02}", 500, 290, 90, "mm"),
    ],
    "captions": [
        *((word, x, 1640, 38, "mm") for word, x in (("Time", 170), ("Words", 500), ("Score", 830))),
        ("{m}:{s:02}", 170, 1700, 52, "mm"),
        ("{words}", 500, 1700, 52, "mm"),
        ("{score}", 830, 1700, 52, "mm"),
    ],
    "units": [("{score:,} points", 500, 300, 56, "mm"), ("{seconds}s", 950, 190, 60, "rm")],
    "duel": [
        ("You", 200, 200, 40, "mm"),
        ("{score:,}", 200, 275, 70, "mm"),
        ("Opponent", 800, 200, 40, "mm"),
        ("1,284", 800, 275, 70, "mm"),
        ("{m}:{s:02}", 500, 250, 56, "mm"),
    ],
    "one line": [("TIME {seconds}   PTS {score}   BEST 5120", 40, 300, 48, "lm")],
    "plain labels": [("Score: {score}", 40, 160, 56, "lm"), ("Time: {seconds}", 960, 160, 56, "rm")],
    "top edge": [("{score}", 30, 50, 56, "lm"), ("{m}:{s:02}", 970, 50, 56, "rm")],
    "capitals": [
        *((word, x, 180, 30, "mm") for word, x in (("SCORE", 200), ("TIME", 800))),
        ("{score:,}", 200, 245, 76, "mm"),
        ("{seconds}", 800, 245, 76, "mm"),
    ],
    "footer": [("{score} pts", 60, 1800, 50, "lm"), ("{seconds} s left", 940, 1800, 50, "rm")],
    "small": [("Score {score}  |  Words {words}  |  {m}:{s:02}", 500, 440, 32, "mm")],
    "huge": [("{score}", 500, 330, 190, "mm"), ("{m:02}:{s:02}", 500, 160, 50, "mm")],
    "unlabelled": [
        ("{seconds}", 120, 230, 70, "mm"),
        ("{score}", 950, 230, 70, "rm"),
        ("350", 500, 230, 70, "mm"),
    ],
}
STATUS_BAR = [("9:41", 50, 45, 36, "lm"), ("87%", 950, 45, 36, "rm")]


@dataclass(frozen=True)
class Screen:
    arrangement: str = "bare"
    font: Path | None = None
    width: int = 540
    paper: str = "#1b5e9e"
    ink: str = "white"
    board_share: float = 0.92
    hurry_ink: str | None = None

    @property
    def reading(self):
        half = self.board_share / 2
        return reading_in_box(
            FACES, [self.width * edge for edge in (0.5 - half, 1 - half, 0.5 + half, 1 + half)]
        )

    def draw(self, score=0, seconds=119, words=0, faces=FACES, texts=()):
        picture = Image.new("RGB", (self.width, 2 * self.width), self.paper)
        pen, unit, layout = ImageDraw.Draw(picture), self.width / 1000, self.reading.layout
        half = layout.pitch[0] * 0.45
        for face, (x, y) in zip("".join(faces), layout.centres, strict=True):
            pen.rounded_rectangle((x - half, y - half, x + half, y + half), half / 4, "#f4f1ea")
            pen.text((x, y), face, "#222222", self._font(half * 1.2), "mm")
        values = {"score": score, "seconds": seconds, "words": words, "m": seconds // 60, "s": seconds % 60}
        own = ARRANGEMENTS.get(self.arrangement, ())
        status_bar = STATUS_BAR if all(y > 100 for _, _, y, _, _ in own) else ()
        for text, x, y, size, anchor in [*status_bar, *own, *texts]:
            ink = self.hurry_ink if self.hurry_ink and seconds <= 10 and _is_clock(text) else self.ink
            pen.text((x * unit, y * unit), text.format(**values), ink, self._font(size * unit), anchor)
        return cv2.cvtColor(np.array(picture), cv2.COLOR_RGB2BGR)

    def _font(self, size):
        return ImageFont.truetype(self.font, size) if self.font else ImageFont.load_default(size)


def _is_clock(text):
    return "{score" not in text and ("{s:" in text or "{seconds" in text)


def reading_in_box(faces, box):
    """The reading of a board whose tiles fill `box` evenly."""
    board = Board.from_faces(faces)
    return Reading(board, Layout.in_box(box, board.rows, board.cols), (1.0,) * len(board.tiles))


def shared_folder():
    """The folder of real screenshots, or None with a note."""
    if folder := os.environ.get("WORDSWIPE_SHARED"):
        return Path(folder)
    print("Real screenshots are left out: WORDSWIPE_SHARED is not set.")
    return None


def real_screens(shared, tier):
    """The label, pixels and labelled reading of each real screenshot of a tier that has a board."""
    folder = shared / "screenshots"
    for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        if label["tier"] == tier and label["rows"]:
            yield label, load_picture(folder / label["file"]), reading_in_box(label["rows"], label["box"])


def on_phone(pixels, reading, size=(1080, 2400)):
    """A picture and its reading as a phone of that size would show it: whole, between black bars."""
    scale = min(size[0] / pixels.shape[1], size[1] / pixels.shape[0])
    fitted = cv2.resize(pixels, None, fx=scale, fy=scale)[: size[1], : size[0]]
    left, top = (size[0] - fitted.shape[1]) // 2, (size[1] - fitted.shape[0]) // 2
    frame = np.zeros((size[1], size[0], 3), np.uint8)
    frame[top : top + fitted.shape[0], left : left + fitted.shape[1]] = fitted
    centres = tuple((round(x * scale) + left, round(y * scale) + top) for x, y in reading.layout.centres)
    pitch = tuple(side * scale for side in reading.layout.pitch)
    return frame, replace(reading, layout=replace(reading.layout, centres=centres, pitch=pitch))
