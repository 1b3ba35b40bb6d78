"""Renders fixtures/screenshots/ and its labels with the mock's renderer.

python -m scripts.render_fixtures
"""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2

from bot.board.grid import Board
from bot.board.json_format import board_to_json
from bot.board.typed import parse_board
from bot.mock.drawing.screens import ad_screen, results_geometry, results_screen
from bot.mock.drawing.skins import DrawnSkin, Popup, Scene
from bot.mock.drawing.themes import THEMES
from bot.mock.geometry import Geometry
from bot.pixels import Pixels, Size
from bot.storage import write_atomically

FOLDER = Path(__file__).parent.parent / "fixtures" / "screenshots"
CLASSIC = "PERS LATG SINE TERS"
BONUSES = """
    S=1:TL T=1    A=1    M=3
    E=1    R=1:DW I=1    K=5:DL
    N=1    O=1    L=1    E=1
    D=2:TW G=3    Qu=10  S=1
"""

Label = dict[str, object]


@dataclass(frozen=True)
class Fixture:
    file: str
    board: str
    size: Size
    theme: str
    notes: str
    language: str = "en"
    path: tuple[int, ...] = ()


BOARDS = (
    Fixture("classic.png", CLASSIC, (540, 1200), "ocean", "A plain 4×4 board."),
    Fixture("bonuses.png", BONUSES, (720, 1280), "ocean", "Bonus badges, printed values and a Qu."),
    Fixture("big.png", "RSCLS DEIAE GNTRP IAESO LMIDC", (720, 1600), "night", "5×5, light on dark."),
    Fixture("holes.png", ".HEA. TRINS OW.EL CKUBY .FVM.", (540, 960), "wood", "A ring with holes."),
    Fixture(
        "landscape.png",
        "JOINTS; WAXERH; ZEBULP; DRYMOC",
        (1280, 720),
        "paper",
        "4×6 on a turned screen, with tiles that touch.",
    ),
    Fixture(
        "special-tiles.png",
        "SUB-=12 T=2 A=2 CH=9; E=1 R=2 U/M=20 O=2; N=2 I=2 L=3 S=2; D=3 G=4 P=4 -ING=12",
        (720, 1280),
        "wood",
        "A prefix, a digram, an either-or tile and a suffix.",
    ),
    Fixture("german.png", "BÄRE TSCH NÜGL EDÖI", (480, 800), "paper", "Umlauts.", language="de"),
    Fixture(
        "mid-swipe.png",
        CLASSIC,
        (540, 1200),
        "ocean",
        "Lit tiles, a trail, and a pop-up over a letter.",
        path=(0, 4, 5, 6),
    ),
)


def label(file: str, tier: str, kind: str, notes: str, **fields: object) -> Label:
    no_board = {"language": "en", "rows": None, "bonuses": {}, "points": None, "box": None}
    credit = {"notes": notes, "source": "scripts/render_fixtures.py", "licence": "MIT"}
    return {"file": file, "tier": tier, "kind": kind, "game": "other", **no_board, **fields, **credit}


def board_fields(board: Board, geometry: Geometry) -> Label:
    return {**board_to_json(board), "box": [round(edge) for edge in geometry.box]}


def render_board(fixture: Fixture) -> tuple[Pixels, Label]:
    board, skin = parse_board(fixture.board), DrawnSkin(THEMES[fixture.theme])
    geometry, path = skin.geometry(board, fixture.size), fixture.path
    if path:
        popups = (Popup("+11", 14, 0.3),)
        scene = Scene(
            board=board, score=47, left_s=83, path=path, finger=geometry.centre(path[-1]), popups=popups
        )
    else:
        scene = Scene(board=board, score=0, left_s=120)
    tier, kind = ("hard", "mid-swipe") if path else ("clean", "screen")
    fields = {"language": fixture.language, **board_fields(board, geometry)}
    return skin.render(scene, fixture.size), label(fixture.file, tier, kind, fixture.notes, **fields)


def render_all() -> list[tuple[Pixels, Label]]:
    size, board = (540, 1200), parse_board(CLASSIC)
    results = results_screen(size, THEMES["ocean"], board, (("plasters", 11), ("singer", 3), ("plate", 2)))
    small_board = board_fields(board, results_geometry(size, THEMES["ocean"], board))
    decoy = "A results screen with a small board that can't be played."
    return [
        *map(render_board, BOARDS),
        (results, label("results.png", "decoy", "screen", decoy, **small_board)),
        (ad_screen(size), label("no-board.png", "none", "no-board", "An advertisement.")),
    ]


def main() -> None:
    pictures = render_all()
    for pixels, fields in pictures:
        png = cv2.imencode(".png", pixels, [cv2.IMWRITE_PNG_COMPRESSION, 9])[1]
        write_atomically(FOLDER / str(fields["file"]), png.tobytes())
    lines = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for _, fields in pictures)
    write_atomically(FOLDER / "labels.jsonl", lines.encode())


if __name__ == "__main__":
    main()
