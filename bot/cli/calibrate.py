"""`wordswipe calibrate`: fits or corrects a profile for the user's phone or a new game."""

import json
import shlex
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from bot.answers.pictures import picture_source
from bot.cli.options import Annotate, DeviceOptions, Game, Json, notify, option
from bot.errors import CaptureError, NoBoardError
from bot.games.catalogue import Catalogue, is_browser
from bot.games.controls import Controls
from bot.games.user_profile import check_name, save_calibration
from bot.report.boards import wants_colour
from bot.report.outputs import refuse_overwriting
from bot.report.readings import format_reading, reading_to_json
from bot.storage import user_folder
from bot.text import excerpt
from bot.vision.calibration.statements import Statements, button_name

if TYPE_CHECKING:
    from bot.pixels import Pixels


_IMAGE = "A screenshot, or - for standard input. Default: the phone."


def calibrate(
    device: DeviceOptions,
    image: Annotated[str | None, typer.Argument(metavar="IMAGE", show_default=False, help=_IMAGE)] = None,
    name: Annotated[
        str | None, option("--name", "NAME", "The profile to save. Default: the game's, or a new one.")
    ] = None,
    game: Game = None,
    box: Annotated[
        str | None, option("--box", "LEFT,TOP,RIGHT,BOTTOM", "The board's edges, in the picture's pixels.")
    ] = None,
    size: Annotated[str | None, option("--size", "ROWSxCOLS", "The board's size.")] = None,
    letters: Annotated[
        str | None, option("--letters", "LETTERS", "The true board, as typed for `solve`. Teaches the font.")
    ] = None,
    fix: Annotated[
        list[str] | None,
        option(
            "--fix",
            "ROW,COL=TILE",
            "Teach one tile, as in 2,3=Qu. Rows and columns count from 0. Repeatable.",
        ),
    ] = None,
    bonus: Annotated[
        list[str] | None,
        option(
            "--bonus",
            "COLOUR=BONUS",
            "What a colour means, as in green=DL, or by a tile that has it: 0,2=DW. Repeatable.",
        ),
    ] = None,
    submit: Annotated[
        str | None, option("--submit", "TEXT|X,Y", "The button that enters a word: its text or its place.")
    ] = None,
    clear: Annotated[
        str | None, option("--clear", "TEXT|X,Y", "The button that drops a refused word, likewise.")
    ] = None,
    annotate: Annotate = None,
    dry_run: Annotated[
        bool, option("--dry-run", None, "Show what would be learned, but save no profile.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Saves a profile, fitted to one picture of it."""
    from bot.report.annotate import save_annotated, save_ruled
    from bot.vision.calibration.fit import fit_profile
    from bot.vision.pictures import load_picture

    stated = Statements.parse(box, size, letters, fix or (), bonus or ())
    name = None if name is None else check_name(name)
    catalogue = Catalogue(notify)
    base = catalogue.get(game) if game else None
    annotate = annotate or user_folder() / "calibration.png"
    refuse_overwriting({"--annotate": annotate}, [image, game])
    if image is None:
        pixels, package = _capture(device)
    else:
        pixels, package = load_picture(picture_source(image)), None
    height, width = pixels.shape[:2]
    buttons = Controls(
        submit=button_name("--submit", submit, width, height),
        clear=button_name("--clear", clear, width, height),
    )
    try:
        fit = fit_profile(pixels, stated, catalogue, name, base, package, notify)
    except NoBoardError as error:
        save_ruled(pixels, annotate)
        raise NoBoardError(f"{error} {annotate} shows the picture with a ruler.") from error
    save_annotated(pixels, fit.reading, annotate)
    saved = (
        None if dry_run else save_calibration(fit.profile.name, fit.base, fit.profile.look, buttons, package)
    )

    shown = image or device.window or "phone"
    if as_json:
        files = {"profile": str(saved.file) if saved else None, "annotated": str(annotate)}
        print(json.dumps(reading_to_json(shown, fit.reading) | files))
    else:
        print(format_reading(shown, fit.reading, wants_colour(sys.stdout)))
    for warning in fit.warnings:
        notify(f"Warning: {warning}")
    notify(f"{annotate} shows what was read.")
    if saved:
        rules = f", with the rules of {fit.base.name}" * (fit.base.name != saved.profile.name)
        notify(f"Saved {saved.file}{rules}. Use it with --game {shlex.quote(saved.profile.name)}.")
        for role, button in (("submit", submit), ("clear", clear)):
            if button:
                notify(f"Its {role} button is {excerpt(button, 100)}.")
        if package:
            notify(f"`wordswipe play` will choose it whenever {package} is on the screen.")
        if saved.backup:
            notify(f"The profile as it was is kept as {saved.backup}.")


def _capture(device: DeviceOptions) -> tuple[Pixels, str | None]:
    """The screen, and the app that it shows, unless that is a browser."""
    phone = device.connect()
    frame = phone.screen.capture()
    if frame.is_black and phone.screen.try_next_display():
        frame = phone.screen.capture()
    if frame.is_black:
        raise CaptureError(phone.why_dark())
    package = phone.foreground_package()
    return frame.pixels, None if package and is_browser(package) else package
