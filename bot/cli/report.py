"""`wordswipe report`: packs a recorded round into one file for a bug report."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import notify
from bot.play.storage.last_recording import find_last_round
from bot.play.storage.recording import open_recording
from bot.report.bug_report import build_bug_report
from bot.report.outputs import refuse_overwriting
from bot.storage import write_atomically

Directory = Annotated[
    Path | None,
    typer.Argument(
        metavar="[DIR]",
        show_default=False,
        help="A recorded round, or a directory of them. By default, the last `--record` directory.",
    ),
]
Output = Annotated[
    Path, typer.Option("--output", metavar="OUT.zip", dir_okay=False, help="The file to write.")
]


def report(directory: Directory = None, output: Output = Path("wordswipe-report.zip")) -> None:
    """Says what is in the file. Nothing is sent anywhere."""
    round_directory = find_last_round(directory, notify)
    refuse_overwriting({"--output": output}, [])
    archive, contents = build_bug_report(open_recording(round_directory))
    write_atomically(output, archive)
    print(f"Wrote {output} ({len(archive) / 1e6:.1f} MB) from {round_directory}. It holds:")
    name_width = max(map(len, contents))
    for name, description in contents.items():
        print(f"  {name:<{name_width}}  {description}")
