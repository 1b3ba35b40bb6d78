"""`wordswipe read`: shows the boards in pictures."""

import json
import sys
from typing import Annotated

import typer

from bot.answers.picking import Asked
from bot.answers.pictures import annotate_reading, make_reader, picture_source, read_picture
from bot.cli import options
from bot.cli.options import notify
from bot.errors import NoBoardError, PictureError, StorageError, UsageError
from bot.games.catalogue import Catalogue
from bot.report.boards import wants_colour
from bot.report.outputs import refuse_overwriting
from bot.report.readings import failure_to_json, format_reading, reading_to_json, with_others

Images = Annotated[
    list[str],
    typer.Argument(metavar="IMAGE", show_default=False, help="Pictures or PDFs, or - for standard input."),
]


def read(
    images: Images,
    given: options.PictureOptions,
    game: options.Game = None,
    language: options.Language = None,
    as_json: options.Json = False,
) -> None:
    fix, annotate, pick = given.fix, given.annotate, given.pick
    if len(images) > 1 and (fix or annotate):
        raise UsageError(f"{'--fix' if fix else '--annotate'} applies to one picture. Name just one.")
    refuse_overwriting({"--annotate": annotate}, [*images, game])
    reader = make_reader(Catalogue(notify), game, language, notify)
    shown = 0
    for name in images:
        try:
            fields, texts = [], []
            for label, reading in read_picture(
                picture_source(name), reader, Asked(fix, annotate, pick), notify
            ):
                annotate_reading(reading, annotate)
                fields.append(reading_to_json(name, reading))
                texts.append(format_reading(name, reading, wants_colour(sys.stdout), label))
        except (PictureError, NoBoardError, StorageError) as error:
            label = "standard input" if name == "-" else name
            notify(f"Error: {error}" if label in str(error) else f"Error: {label}: {error}")
            if as_json:
                print(json.dumps(failure_to_json(name, error)), flush=True)
            continue
        if as_json:
            print(json.dumps(with_others(fields)), flush=True)
        else:
            print("\n" * bool(shown) + "\n\n".join(texts), flush=True)
        shown += 1
    if shown < len(images):
        raise typer.Exit(1)
