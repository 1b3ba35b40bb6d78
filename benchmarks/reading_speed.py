"""CPU time to read images, beside an earlier commit.

    python -m benchmarks.reading_speed [SCREENSHOT...]

With no arguments, the screenshots are the mock's, at 1080×2400, and drawn games in unseen fonts. Times
include Tesseract's. A warm time is that of `bot.read_board` on an array, after all have been read once.
A cold time is that of the whole command. Each figure is the median over the images.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import cv2

from benchmarks.baseline import RELEASE_COMMIT, ROOT, export_commit
from bot.board.typed import parse_board
from bot.mock.drawing.skins import DrawnSkin, Scene
from bot.mock.drawing.themes import THEMES
from tests.support.invented.boardless import SCREENS, boardless
from tests.support.invented.scenes import scene

MOCK_BOARD = "S=1:TL T=1 A=1 M=3; E=1 R=1:DW I=1 K=5:DL; N=1 O=1 L=1 E=1; D=2:TW G=3 Qu=10 S=1"
MAX_WARM_RATIO = 0.6  # To the baseline.
MAX_COLD_RATIO = 1
MAX_BOARDLESS_RATIO = 1.5  # To a warm screenshot.
MAX_COLD_IMAGE_COUNT = 9

# Prints the seconds for each image. It uses only the public API, which every release has.
WARM_PROGRAM = """
import contextlib, json, resource, sys, time
import numpy as np
from PIL import Image
import bot

def get_cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime

def measure(path):
    image = np.asarray(Image.open(path).convert("RGB"))
    start_s = get_cpu_seconds()
    with contextlib.suppress(bot.WordswipeError):
        bot.read_board(image)
    return get_cpu_seconds() - start_s

for path in sys.argv[1:]:
    measure(path)
print(json.dumps([measure(path) for path in sys.argv[1:]]))
"""


def save_images(images: list, directory: Path, name: str) -> list[Path]:
    paths = [directory / f"{name}-{index}.png" for index in range(len(images))]
    for path, image in zip(paths, images, strict=True):
        cv2.imwrite(str(path), image)
    return paths


def draw_screenshots() -> list:
    mock_scene = Scene(board=parse_board(MOCK_BOARD), score=0, left_s=120)
    mock = DrawnSkin(THEMES["ocean"]).render(mock_scene, (1080, 2400))
    return [mock, *(scene("phone", seed).pixels for seed in range(8))]


def run_python(arguments: list, source_directory: Path, state_directory: Path) -> tuple[str, float]:
    """Return the output and the CPU seconds. The working directory shadows any installed `bot`."""
    environment = os.environ | {
        "WORDSWIPE_HOME": str(state_directory / "home"),
        "PYTHONPYCACHEPREFIX": str(state_directory / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
    }
    before = os.times()
    process = subprocess.run(
        [sys.executable, *arguments], cwd=source_directory, env=environment, capture_output=True, text=True
    )
    after = os.times()
    if process.returncode:
        sys.exit(f"The run in {source_directory} failed:\n{process.stderr}")
    user_seconds = after.children_user - before.children_user
    return process.stdout, user_seconds + after.children_system - before.children_system


def measure_source(
    source_directory: Path, images: dict[str, list[Path]], state_directory: Path
) -> dict[str, float]:
    seconds = {}
    for name, paths in images.items():
        output, _ = run_python(["-c", WARM_PROGRAM, *paths], source_directory, state_directory)
        seconds[name] = median(json.loads(output))
    screenshots = images["warm screenshot"]
    sample = screenshots[:: 1 + (len(screenshots) - 1) // MAX_COLD_IMAGE_COUNT]
    runs = [
        run_python(["-m", "bot", "read", path], source_directory, state_directory)
        for path in [sample[0], *sample]
    ]
    seconds["cold screenshot"] = median(
        cpu_seconds for _, cpu_seconds in runs[1:]
    )  # The first compiles bytecode.
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("screenshots", nargs="*", type=Path)
    parser.add_argument("--baseline", default=RELEASE_COMMIT, help="the commit to compare with")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        export_commit(options.baseline, directory)
        given = [path.resolve() for path in options.screenshots]
        images = {
            "warm screenshot": given or save_images(draw_screenshots(), directory, "screenshot"),
            "no board": save_images([boardless(kind, seed=1) for kind in SCREENS], directory, "boardless"),
            "prose": save_images([boardless("prose", seed) for seed in range(3)], directory, "prose"),
        }
        current, baseline = (measure_source(source, images, directory) for source in (ROOT, directory))
    targets = {
        "warm screenshot": MAX_WARM_RATIO * baseline["warm screenshot"],
        "cold screenshot": MAX_COLD_RATIO * baseline["cold screenshot"],
        "no board": MAX_BOARDLESS_RATIO * current["warm screenshot"],
        "prose": MAX_BOARDLESS_RATIO * current["warm screenshot"],
    }
    print(f"{'CPU milliseconds':20}{'Now':>8}{'Baseline':>10}{'Target':>8}")
    for name, target in targets.items():
        print(f"{name:20}{1000 * current[name]:8.0f}{1000 * baseline[name]:10.0f}{1000 * target:8.0f}")
    if missed := [name for name, target in targets.items() if current[name] > target]:
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
