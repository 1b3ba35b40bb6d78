"""The options that say what the mock phone shows."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from bot.board.grid import Board
from bot.board.outlines import ShapeHints
from bot.board.places import parse_box
from bot.board.typed import parse_board
from bot.cli.options import SELF_TEST, option
from bot.errors import UsageError
from bot.games.catalogue import Catalogue
from bot.mock.apps.traits import LEXICA_MODES
from bot.mock.drawing.skins import DrawnSkin, ScreenshotSkin, Skin
from bot.mock.drawing.themes import THEMES
from bot.mock.settings import PhoneSettings
from bot.pixels import Size
from bot.text import decode_argument, excerpt
from bot.vision.pictures import load_picture

if TYPE_CHECKING:
    from bot.vision.labelled import Label

_SCREEN_SIDES_PX = range(200, 4097)


@dataclass(frozen=True, kw_only=True)
class MockGameOptions:
    board: Annotated[
        str | None, option("--board", "LETTERS", "The board, as typed for `solve`. Default: dice.")
    ] = None
    invented: Annotated[
        bool,
        option("--invented", None, "A game with its own rules and controls, dealt from --seed.", SELF_TEST),
    ] = False
    lexica: Annotated[
        str | None, option("--lexica", "MODE", f"A mode of Lexica: {', '.join(LEXICA_MODES)}.", SELF_TEST)
    ] = None
    changes: Annotated[
        list[str] | None,
        option("--set", "NAME=VALUE", "Change a setting of the game, such as lag_s=0.5.", SELF_TEST),
    ] = None


class Showing(NamedTuple):
    """What is on the screen. With no `board`, one is dealt."""

    skin: Skin
    size: Size
    board: Board | None
    game: str | None = None


def choose_showing(
    letters: str | None,
    hints: ShapeHints,
    theme: str,
    screenshot: Path | None,
    box: str | None,
    screen: str | None,
) -> Showing:
    board = None if letters is None else parse_board(decode_argument(letters), hints=hints)
    if theme.lower() not in THEMES:
        raise UsageError(f"No theme is called {excerpt(theme)}. Choose from {', '.join(THEMES)}.")
    if screenshot:
        showing = _show_screenshot(screenshot, board, box)
    elif box:
        raise UsageError("--box says where the tiles are in a screenshot. Add --screenshot, or drop --box.")
    else:
        showing = Showing(DrawnSkin(THEMES[theme.lower()]), PhoneSettings().size, board)
    return showing._replace(size=_parse_screen(screen)) if screen else showing


def _show_screenshot(file: Path, board: Board | None, box_text: str | None) -> Showing:
    pixels = load_picture(file)
    height, width = pixels.shape[:2]
    label = None if board and box_text else _label_of(file)
    board = board or (label.board() if label else None)
    box = parse_box(box_text) if box_text else label.box if label else None
    if board is None or box is None:
        raise UsageError(f"No label beside {file} gives its board and box. Pass --board and --box.")
    left, top, right, bottom = box
    if (
        not (0 <= left <= right - board.cols and 0 <= top <= bottom - board.rows)
        or right > width
        or bottom > height
    ):
        raise UsageError(f"The box is empty, or outside the {width}×{height} picture. Correct it with --box.")
    game = label.game if label and label.game and Catalogue().knows(label.game) else None
    return Showing(ScreenshotSkin(pixels, box), (width, height), board, game)


def _label_of(file: Path) -> Label | None:
    from bot.vision.labelled import LABELS_FILE, load_labels  # Brings in the whole reader.

    labels_file = file.with_name(LABELS_FILE)
    labels = load_labels(labels_file) if labels_file.is_file() else []
    return next((label for label in labels if label.file == file.name), None)


def _parse_screen(text: str) -> Size:
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not sides or any(int(side) not in _SCREEN_SIDES_PX for side in sides.groups()):
        limits = f"{_SCREEN_SIDES_PX[0]} to {_SCREEN_SIDES_PX[-1]}"
        raise UsageError(
            f"{excerpt(text)} is not a screen size. Give {limits} pixels a side, as in 1080x2400."
        )
    return int(sides[1]), int(sides[2])
