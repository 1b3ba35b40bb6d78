"""Options that several commands share, so that each is declared once."""

import atexit
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.board.grid import Adjacency
from bot.errors import UsageError
from bot.games.rules import Choices
from bot.report.boards import wrapped
from bot.text import Notify, decode_argument

if TYPE_CHECKING:
    from bot.device.interfaces import Device

SELF_TEST = "For testing wordswipe itself"
_DEVICE = "Phone or window"


def option(flag: str, value: str | None, text: str, heading: str | None = None, **more: Any) -> Any:
    """`value` names the option's value in `--help`, where it stands under `heading`."""
    return typer.Option(flag, metavar=value, help=text, rich_help_panel=heading, **more)


def positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < 1e6:
        raise typer.BadParameter("it must be above 0 and below a million.")
    return value


def notify(message: str) -> None:
    """Tell the user something that is not the result."""
    print(wrapped(message, sys.stderr), file=sys.stderr, flush=True)


Game = Annotated[
    str | None,
    option("--game", "GAME", "A name from `wordswipe games`, or a profile file. Default: recognise it."),
]
Language = Annotated[
    str | None, option("--language", "CODE", "Such as en, de, fr, es or nl. Default: recognise it, else en.")
]
Words = Annotated[
    Path | None,
    option("--words", "WORDS|FILE", "Words to use in place of the bundled list: a file, or as in cat,dog."),
]
Mission = Annotated[
    list[str] | None,
    option(
        "--mission",
        "WORDS|FILE",
        "The words sought, as in crab,shell or in a file. Default: those that the screen lists.",
    ),
]
Common = Annotated[bool, option("--common", None, "Keep to everyday words.")]
Annotate = Annotated[
    Path | None,
    option("--annotate", "OUT.png", "Save the picture with what was read drawn on it.", dir_okay=False),
]
Html = Annotated[
    Path | None, option("--html", "OUT.html", "Also write a page that draws each word.", dir_okay=False)
]
Json = Annotated[bool, option("--json", None, "Print the result as JSON.")]


@dataclass(frozen=True, kw_only=True)
class WordOptions:
    game: Game = None
    language: Language = None
    words: Words = None


@dataclass(frozen=True, kw_only=True)
class RuleOptions(WordOptions):
    min_length: Annotated[
        int | None, option("--min-length", "N", "The shortest word. Default: the game's.", min=1)
    ] = None
    adjacency: Annotated[
        Adjacency | None,
        option("--adjacency", None, "How a path may go on. Default: the game's.", case_sensitive=False),
    ] = None

    @property
    def choices(self) -> Choices:
        return Choices(self.game, self.language, self.min_length, self.adjacency)


@dataclass(frozen=True, kw_only=True)
class PictureOptions:
    fix: Annotated[
        list[str] | None,
        option(
            "--fix",
            "ROW,COL=TILE",
            "Correct a misread tile, as in 2,3=Qu or 0,1=E:DW. Rows and columns count from 0. Repeatable.",
        ),
    ] = None
    annotate: Annotate = None
    pick: Annotated[
        int | None,
        option("--pick", "N", "Take only the Nth board of a file that has several.", min=1),
    ] = None


@dataclass(frozen=True, kw_only=True)
class DeviceOptions:
    window: Annotated[
        str | None,
        option("--window", "TITLE", "Use the window with this in its title, and no phone.", _DEVICE),
    ] = None
    serial: Annotated[
        str | None,
        option(
            "--serial",
            "SERIAL",
            "The phone, as `adb devices` names it, or HOST:PORT to connect to.",
            _DEVICE,
            envvar="ANDROID_SERIAL",
        ),
    ] = None
    display: Annotated[
        int | None,
        option("--display", "ID", "The display to capture, on a phone with several.", _DEVICE, min=0),
    ] = None

    def connect(self, tell: Notify = notify) -> Device:
        from bot.clock import SystemClock
        from bot.device import phone
        from bot.device.desktop.window import open_window

        if self.window is None:
            return phone.connect(self.serial, SystemClock(), tell, self.display)
        if not self.window.strip():
            raise UsageError("--window needs a part of the window's title.")
        window = open_window(decode_argument(self.window), SystemClock(), tell)
        atexit.register(window.close)  # Every command uses its device until it ends.
        return window
