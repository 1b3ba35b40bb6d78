"""Drawn scores and clocks, with their right readings."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.support.invented.paint import FONTS
from tests.support.invented.screens import Screen, real_screens

COLOURS = [
    ("#1b5e9e", "white"),
    ("#fafafa", "#202020"),
    ("#14141c", "#ffd54a"),
    ("#f0b440", "white"),
    ("#e8dcc4", "#7a4a20"),
    ("#2e7d4f", "#101010"),
]
FRAME_S = 0.6
WORDS = ["SOIL", "LOOSE", "TRAP", "IO", "BOSS", "POINT", "TIMES", "SCORE"]


class Shown(NamedTuple):
    score: int | None
    seconds_left: int | None


def shown_in(hud):
    return Shown(hud.score and hud.score.value, hud.seconds_left)


def verdict(read, shown):
    return "right" if read == shown else "unread" if read is None else "wrong"


def labelled_screens(shared):
    """The name, pixels, reading and true `Shown` of each uncropped clean screenshot."""
    lines = Path(__file__).with_name("hud_labels.jsonl").read_text(encoding="utf-8").splitlines()
    truths = {label["file"]: Shown(label["score"], label["seconds"]) for label in map(json.loads, lines)}
    for label, pixels, reading in real_screens(shared, "clean"):
        if label["file"] in truths:
            yield label["file"], pixels, reading, truths[label["file"]]


def picture_verdict(read, truth):
    verdicts = {verdict(read.score, truth.score), verdict(read.seconds_left, truth.seconds_left)}
    return next(kind for kind in ("wrong", "unread", "right") if kind in verdicts)


def random_screen(rng, arrangement):
    paper, ink = rng.choice(COLOURS)
    width, hurry_ink = rng.choice([480, 720, 1080, 1080]), rng.choice([None, "#e02020"])
    return Screen(arrangement, rng.choice(FONTS), width, paper, ink, hurry_ink=hurry_ink)


def drawn_round(screen, rng, frames):
    """Each frame of a round, with the `Shown` that it shows."""
    score, words, length_s = 0, 0, rng.choice([120, 90, 62, 45, 14])
    texts = []
    for index in range(frames):
        seconds = max(0, length_s - int(index * FRAME_S))
        yield screen.draw(score, seconds, words, texts=texts), Shown(score, seconds)
        gain = rng.choice([0, rng.randint(1, 11), rng.randint(1, 11), rng.randint(20, 400)])
        score, words = score + gain, words + bool(gain)
        pop_up = rng.choice([f"+{gain}", f"{rng.choice(WORDS)} +{gain}", rng.choice(WORDS)])
        texts = [(pop_up, rng.randint(300, 700), rng.choice([380, 490, 1530]), rng.choice([44, 60]), "mm")]
