"""`wordswipe replay`: checks labelled screenshots and recordings, with no phone."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import options
from bot.cli.options import notify
from bot.errors import RecordingError, UsageError, WordswipeError
from bot.games.catalogue import Catalogue
from bot.play.storage.recording import INDEX_NAME, open_recording
from bot.play.storage.replay import replay_recording
from bot.report.animation import save_gif
from bot.report.outputs import refuse_overwriting
from bot.vision.labelled import LABELS_FILE, check_labelled
from bot.vision.reader import Reader

_SEARCH_DEPTH = 4

Paths = Annotated[
    list[Path],
    typer.Argument(
        metavar="PATH",
        show_default=False,
        help=f"Recordings, {LABELS_FILE} files that list screenshots, or folders that hold either.",
    ),
]
Gif = Annotated[
    Path | None, typer.Option("--gif", metavar="OUT.gif", dir_okay=False, help="Also animate the recording.")
]


def replay(paths: Paths, gif: Gif = None, as_json: options.Json = False) -> None:
    """Fails if any now comes out differently."""
    indexes = [index for path in paths for index in _find_indexes(path)]
    if gif:
        _animate([index for index in indexes if index.name == INDEX_NAME], gif)
    reader = Reader(Catalogue(notify), notify=notify)
    checked = failed = 0
    for file, differences in (check for index in indexes for check in _check(index, reader)):
        checked, failed = checked + 1, failed + bool(differences)
        if as_json:
            print(json.dumps({"file": str(file), "passed": not differences, "differences": differences}))
        else:
            print("\n      ".join([f"{'FAIL' if differences else 'ok':<6}{file}", *differences]))
    if not as_json:
        print(f"\n{checked - failed} of {checked} passed.")
    raise typer.Exit(1 if failed else 0)


def _find_indexes(path: Path) -> list[Path]:
    """The labels files and recordings' indexes at or below a path."""
    if not path.exists():
        raise RecordingError(f"No such file or folder: {path}. Check the path.")
    if path.is_file():
        found = [path] if path.name == INDEX_NAME or path.suffix == ".jsonl" else []
    else:
        patterns = (
            "*/" * depth + name for depth in range(_SEARCH_DEPTH) for name in (LABELS_FILE, INDEX_NAME)
        )
        found = sorted(file for pattern in patterns for file in path.glob(pattern))
    if not found:
        raise RecordingError(
            f"Nothing to replay in {path}. Name a folder with a {LABELS_FILE}, or one from `play --record`."
        )
    return found


def _check(index: Path, reader: Reader) -> Iterator[tuple[Path, list[str]]]:
    """A damaged file fails by itself, and the others are still checked."""
    try:
        if index.name == INDEX_NAME:
            yield index.parent, replay_recording(open_recording(index.parent), notify)
        else:
            yield from ((check.file, list(check.differences)) for check in check_labelled(index, reader))
    except WordswipeError as error:
        yield index, [str(error)]


def _animate(indexes: list[Path], gif: Path) -> None:
    if len(indexes) != 1:
        raise UsageError(
            f"--gif needs exactly one recording, and there are {len(indexes)}. Name one round's folder."
        )
    refuse_overwriting({"--gif": gif}, [indexes[0], *indexes[0].parent.glob("frames/*")])
    save_gif(open_recording(indexes[0].parent), gif)
    notify(f"Wrote {gif}.")
