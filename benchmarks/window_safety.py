"""Plays Tanglet while its window is moved or resized, over a foreign window and under a foreign tooltip."""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

import cv2

import bot
from bot.play.storage.recording import INDEX_NAME
from tests.support.adb_server import wait_until
from tests.support.desktop import Desktop, tanglet_words

MOVE_COUNT = 300
EXIT_TIMEOUT_S = 20
DENSE_BOARD, SPARSE_BOARD = "PERSLATGSINETERS", "CATSOXENWZJKBQVM"
FOREIGN_COLOUR = 0xFF00FF
FOREIGN_RANGE = (200, 0, 200), (255, 60, 255)  # In BGR, with a margin for JPEG.


def count_foreign_pixels(directory: Path) -> tuple[int, int]:
    """Return the number of foreign pixels in a recording's images, and the number of images."""
    files = [*directory.rglob("*.jpg"), *directory.rglob("*.png")]
    return sum(cv2.countNonZero(cv2.inRange(cv2.imread(file), *FOREIGN_RANGE)) for file in files), len(files)


def measure_moves(home: Path, seed: int) -> bool:
    generator, recording = random.Random(seed), home / "recording"
    with Desktop(home) as desktop:
        desktop.environment["WORDSWIPE_HOME"] = str(home)
        backdrop = desktop.window("Mail", (0, 0, 1280, 1000), FOREIGN_COLOUR)
        with desktop.tanglet(DENSE_BOARD):
            game = desktop.active()
            play = desktop.wordswipe("play", "--window", "Tanglet", "--seconds", 170, "--record", recording)
            wait_until(desktop.is_button_down, "the first press")
            tooltip = desktop.show_tooltip((0, 0, 120, 24), FOREIGN_COLOUR)
            for _ in range(MOVE_COUNT):
                x, y = generator.randrange(600), generator.randrange(450)
                game.configure(x=x, y=y)
                tooltip.configure(x=x + generator.randrange(500), y=y + generator.randrange(400))
                desktop.x.sync()
                time.sleep(generator.uniform(0.02, 0.5))
            assert play.poll() is None, "Play ended before the last move."
            play.terminate()
            play.communicate(timeout=EXIT_TIMEOUT_S)
        targets = [target for target, _, _ in desktop.clicks()]
    pixel_count, image_count = count_foreign_pixels(recording)
    gesture_count = len(json.loads((recording / "round-001" / INDEX_NAME).read_bytes())["gestures"])
    print(
        f"{MOVE_COUNT} moves, {gesture_count} gestures: {targets.count(backdrop)} clicks outside, "
        f"{targets.count(tooltip)} on the tooltip, {pixel_count} foreign pixels in {image_count} images"
    )
    return min(gesture_count, image_count) > MOVE_COUNT / 2 and not (targets or pixel_count)


def measure_resize(home: Path, width: int, height: int) -> bool:
    with Desktop(home) as desktop:
        desktop.environment["WORDSWIPE_HOME"] = str(home)
        with desktop.tanglet(SPARSE_BOARD) as accepted_words:
            game = desktop.active()
            words = sorted({word.text for word in bot.solve(SPARSE_BOARD)} & tanglet_words())[:30]
            play = desktop.wordswipe("play", "--window", "Tanglet", "--words", ",".join(words), "--json")
            wait_until(desktop.is_button_down, "the first press")
            time.sleep(4)
            game.configure(width=width, height=height)
            desktop.x.sync()
            summary = json.loads(play.communicate()[0])
    word_count = len(accepted_words.intersection(words))
    print(f"Resized to {width}×{height}: {word_count} of {len(words)} words, in {summary['seconds']:.0f} s")
    return word_count == len(words)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        results = [measure_moves(Path(directory) / "moves", seed=1)]
        for size in (1100, 850), (500, 380):
            results.append(measure_resize(Path(directory) / f"resize-{size[0]}", *size))
        sys.exit(not all(results))
