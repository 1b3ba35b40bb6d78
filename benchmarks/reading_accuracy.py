"""How often the reader is right, and how often it is wrong without a warning.

    python -m benchmarks.reading_accuracy [--seeds N] [--no-tesseract] [FOLDER]

With no folder, the pictures are of invented games, in fonts that the network wasn't built from. With a
folder of labelled screenshots, its `clean` ones are read as they are, rescaled, as a chat app sends them,
and turned.
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from bot.games.catalogue import Catalogue
from bot.pixels import Pixels
from bot.vision.labelled import LABELS_FILE, load_labels
from bot.vision.pictures import load_picture
from bot.vision.reader import Reader
from tests.support.invented import paint
from tests.support.invented.boardless import SCREENS, boardless
from tests.support.invented.scenes import KINDS, SCRIPTS, alphabet_scene, scene
from tests.support.invented.tiles import Rows
from tests.support.reading_checks import READ_SCRIPTS, WEAR, judge


def report(name: str, reader: Reader, cases: Iterable[tuple[Pixels, Rows | None]]) -> None:
    total = sum((judge(reader, *case) for case in cases), Counter())
    tiles = f"{total['tiles_right'] / total['tiles']:.2%}" if total["tiles"] else ""
    exact = f"{total['exact']}/{total['boards']}"
    print(f"{name:26}{exact:>8}{tiles:>9}{total['silent']:>18}{total['doubted']:>19}", flush=True)


def invented(reader: Reader, seeds: range) -> None:
    boards = (alphabet_scene(font, seed) for font in paint.FONTS for seed in seeds[::4])
    report("every letter, unseen fonts", reader, ((drawn.pixels, drawn.rows) for drawn in boards))
    for kind in (*KINDS, *READ_SCRIPTS):
        report(kind, reader, ((drawn.pixels, drawn.rows) for drawn in map(partial(scene, kind), seeds)))
    scripts = (scene(script, seed) for script in SCRIPTS if script not in READ_SCRIPTS for seed in seeds)
    report("other scripts, refused", reader, ((drawn.pixels, None) for drawn in scripts))
    report(
        "no board, refused",
        reader,
        ((boardless(kind, seed), None) for kind in SCREENS for seed in seeds[::2]),
    )


def labelled(reader: Reader, folder: Path) -> None:
    labels = [label for label in load_labels(folder / LABELS_FILE) if label.tier == "clean"]
    for name, wear in WEAR.items():
        report(name, reader, ((wear(load_picture(folder / label.file)), label.rows) for label in labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seeds", type=int, default=20, help="pictures of each kind")
    parser.add_argument("--no-tesseract", action="store_true", help="read by the network alone")
    options = parser.parse_args()
    if options.no_tesseract:
        os.environ["WORDSWIPE_TESSERACT"] = "no-such-program"
    reader = Reader(Catalogue(), notify=print)
    print(f"{'':26}{'exact':>8}{'tiles':>9}{'wrong, no warning':>18}{'right but doubted':>19}")
    if options.folder:
        labelled(reader, options.folder)
    else:
        invented(reader, range(options.seeds))


if __name__ == "__main__":
    main()
