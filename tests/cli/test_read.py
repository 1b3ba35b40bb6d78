import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

FIXTURES = Path(__file__).parents[2] / "fixtures" / "screenshots"
CLASSIC, BONUSES = FIXTURES / "classic.png", FIXTURES / "bonuses.png"
ROWS = [list(row) for row in ("PERS", "LATG", "SINE", "TERS")]


def test_the_board_is_shown_with_its_bonuses_and_values(wordswipe):
    code, out, _ = wordswipe("read", BONUSES)
    heading, *rows = out.splitlines()
    assert (code, rows[0].split()) == (0, ["S₁", "TL", "T₁", "A₁", "M₃"])
    assert heading.startswith(f"{BONUSES}: unknown game, 4×4")


def test_bad_files_get_a_line_each_and_stop_nothing(wordswipe, tmp_path):
    (tmp_path / "cut.png").write_bytes(CLASSIC.read_bytes()[:2000])
    (tmp_path / "empty.png").touch()
    files = [
        tmp_path / "cut.png",
        tmp_path / "empty.png",
        tmp_path / "gone.png",
        FIXTURES / "no-board.png",
        CLASSIC,
    ]
    code, out, err = wordswipe("read", "--json", *files)
    lines = [json.loads(line) for line in out.splitlines()]
    assert code == 1
    assert [(line["file"], line["rows"]) for line in lines] == list(
        zip(map(str, files), [None] * 4 + [ROWS], strict=True)
    )
    assert all(line["error"] and Path(line["file"]).name in err for line in lines[:4])


def test_a_picture_may_be_piped(wordswipe):
    assert json.loads(wordswipe("read", "--json", "-", stdin=CLASSIC.read_bytes()).out)["rows"] == ROWS


def test_a_turned_photo_with_a_wrong_and_foreign_name_reads(wordswipe, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(CLASSIC) as picture:
        picture.convert("RGB").rotate(90, expand=True).save(
            tmp_path / "ゲーム ä.png", "JPEG", exif=exif, quality=55
        )
    assert json.loads(wordswipe("read", "--json", tmp_path / "ゲーム ä.png").out)["rows"] == ROWS


def test_the_game_and_language_may_be_given(wordswipe):
    reading = json.loads(wordswipe("read", "--json", CLASSIC, "--game", "Word Blitz", "--language", "fr").out)
    assert (reading["game"], reading["language"]) == ("wordblitz", "fr")


def test_a_fix_keeps_what_it_does_not_state(wordswipe):
    fixes = ["0,0=z", "1,1=R:none", " 0, 1=T:2w=7", "3,3=."]
    reading = json.loads(wordswipe("read", "--json", BONUSES, *(f"--fix={fix}" for fix in fixes)).out)
    assert (reading["rows"][0][0], reading["rows"][3][3], reading["points"][0][:2]) == ("Z", "", [1, 7])
    assert reading["bonuses"] == {"0,0": "TL", "0,1": "DW", "1,3": "DL", "3,0": "TW"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--fix", "A"], "ROW,COL=TILE"),
        (["--fix", "0,0=7"], "Can't apply"),
        (["--fix", "4,0=A"], "the last tile is 3,3"),
        (["--fix", "0,0=A", CLASSIC], "one picture"),
    ],
)
def test_a_bad_fix_is_bad_usage(wordswipe, arguments, said):
    code, out, err = wordswipe("read", CLASSIC, *arguments)
    assert (code, out) == (2, "")
    assert said in err


def test_annotate_saves_a_picture_but_never_over_its_source(wordswipe, tmp_path):
    source = Path(shutil.copy(CLASSIC, tmp_path))
    assert wordswipe("read", source, "--annotate", tmp_path / "new" / "seen.png").code == 0
    with Image.open(tmp_path / "new" / "seen.png") as picture:
        assert picture.height > 1200
    assert wordswipe("read", source, "--annotate", source).code == 2
    assert source.read_bytes() == CLASSIC.read_bytes()


def test_a_failure_names_standard_input(wordswipe):
    assert wordswipe("read", "-", stdin=b"letters").err.startswith("Error: standard input: It is not")
