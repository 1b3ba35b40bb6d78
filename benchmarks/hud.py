"""How often the score and the clock are read right, and what that costs: `python -m benchmarks.hud`.

Real screenshots are judged on one frame, against the model-labelled `hud_labels.jsonl`. The baseline is
Tesseract on the whole screen, counted right if the numbers are anywhere in its text. Drawn rounds are
judged on every frame, with the word being traced and its points popping up near the score.
"""

import argparse
import random
import re
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import pytesseract

from bot.vision.hud.reader import HudReader
from tests.support.displays import (
    FRAME_S,
    Shown,
    drawn_round,
    labelled_screens,
    picture_verdict,
    random_screen,
    shown_in,
    verdict,
)
from tests.support.invented.screens import ARRANGEMENTS, on_phone, shared_folder

BAND_PX = 350


def tesseract_verdict(pixels, truth):
    text = pytesseract.image_to_string(pixels[..., ::-1], config="--psm 11")
    clocks = {int(minutes) * 60 + int(seconds) for minutes, seconds in re.findall(r"(\d+):(\d\d)", text)}
    numbers = set(map(int, re.findall(r"(?<![:\d])\d+(?![:\d])", text)))
    found = truth.score in numbers | {None} and truth.seconds_left in clocks | {None}
    return "right" if found else "unread"


def measure_real(shared, baseline):
    tallies = {"as saved": Counter(), "on a 1080x2400 phone": Counter(), "Tesseract, as saved": Counter()}
    for name, pixels, reading, truth in labelled_screens(shared):
        views = (pixels, reading), on_phone(pixels, reading)
        for (how, tally), (frame, shown) in zip(tallies.items(), views, strict=False):
            read = shown_in(HudReader(shown.layout).read(frame))
            if truth != Shown(None, None) or read != truth:
                tally[picture_verdict(read, truth)] += 1
            if read != truth:
                print(f"  {name} {how}: {read}, not {truth}")
        if baseline and truth != Shown(None, None):
            tallies["Tesseract, as saved"][tesseract_verdict(pixels, truth)] += 1
    for how, tally in tallies.items():
        if tally:
            print(f"Real screenshots, {how}: {describe(tally)}")


def plain_rounds(count, frames):
    """The layout and the frames of each round."""
    for seed in range(count):
        rng = random.Random(seed)
        screen = random_screen(rng, list(ARRANGEMENTS)[seed % len(ARRANGEMENTS)])
        yield screen.reading.layout, drawn_round(screen, rng, frames)


def rounds_over_screenshots(shared, frames):
    """A live display in a band above a real board, whose own score and clock may show too, frozen."""
    for name, pixels, reading, _ in labelled_screens(shared):
        rng = random.Random(name)
        still, shown = on_phone(pixels, reading)
        arrangement = rng.choice(["bare", "plain labels", "top edge", "capitals", "duel"])
        screen = replace(random_screen(rng, arrangement), width=still.shape[1])
        if shown.layout.box[1] >= BAND_PX:
            drawn = drawn_round(screen, rng, frames)
            yield shown.layout, ((np.vstack([top[:BAND_PX], still[BAND_PX:]]), hud) for top, hud in drawn)


def measure_rounds(heading, rounds):
    scores, clocks, first_ms, later_ms = Counter(), Counter(), [], []
    for layout, frames in rounds:
        reader = HudReader(layout)
        for index, (frame, truth) in enumerate(frames):
            started_s = time.process_time()
            read = shown_in(reader.read(frame, index * FRAME_S))
            (later_ms if index else first_ms).append((time.process_time() - started_s) * 1000)
            scores[verdict(read.score, truth.score)] += 1
            clocks[verdict(read.seconds_left, truth.seconds_left)] += 1
    print(f"{heading}\n  score: {describe(scores)}\n  clock: {describe(clocks)}")
    print(
        f"  CPU: first frame {np.median(first_ms):.0f} ms; later frames {np.median(later_ms):.1f} ms "
        f"(median), {np.percentile(later_ms, 95):.1f} ms (95th percentile)"
    )


def describe(tally):
    counts = ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "unread", "wrong"))
    return f"{tally['right'] / tally.total():.1%} ({counts})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6 * len(ARRANGEMENTS))
    parser.add_argument("--frames", type=int, default=24)
    parser.add_argument("--no-baseline", action="store_true", help="leave out Tesseract, which is slow")
    arguments = parser.parse_args()
    if shared := shared_folder():
        measure_real(shared, baseline=not arguments.no_baseline)
        measure_rounds(
            "Rounds drawn over real screenshots", rounds_over_screenshots(shared, arguments.frames)
        )
    measure_rounds("Drawn rounds", plain_rounds(arguments.rounds, arguments.frames))


if __name__ == "__main__":
    main()
