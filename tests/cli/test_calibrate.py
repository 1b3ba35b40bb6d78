import json
import random
import tomllib
from pathlib import Path

import cv2
import pytest

from bot.board.json_format import board_to_json
from bot.board.typed import parse_board
from bot.clock import SystemClock
from bot.games.catalogue import Catalogue
from bot.games.controls import Controls
from bot.mock.apps.word_game import OWN_PACKAGE, GameOptions
from bot.mock.drawing.skins import DrawnSkin
from bot.mock.drawing.themes import THEMES
from bot.mock.games import build_game
from bot.mock.phone import MockPhone
from tests.support.adb_server import connected
from tests.support.invented.games import Style, draw, random_board
from tests.support.unattended import play

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[2] / "fixtures" / "screenshots"
CLASSIC = FIXTURES / "classic.png"
FIRST = parse_board("S:TL T A M; E R:DW I K:DL; N O L E; D:TW G P S")
SECOND = parse_board("M A:DL K E; R:TW I N G:TL; S O:DW D A; L E:DW T P")


@pytest.fixture
def shot(tmp_path):
    """Saves a screenshot of an invented game."""

    def save(board, **style):
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.png"
        cv2.imwrite(str(file), draw(board, Style(**style))[0])
        return file

    return save


def read(wordswipe, *arguments):
    return json.loads(wordswipe("read", "--json", *arguments).out)


def saved(home):
    return sorted(file.name for file in home.glob("profiles/*"))


def test_a_new_game_is_saved_and_then_recognised(wordswipe, home, shot):
    code, out, _ = wordswipe("calibrate", shot(FIRST), "--json")
    result = json.loads(out)
    assert (code, result["game"], saved(home)) == (0, "my-game", ["my-game.toml"])
    assert cv2.imread(result["annotated"]) is not None
    table = tomllib.loads(Path(result["profile"]).read_text("utf-8"))
    assert (table["format"], table["extends"]) == (1, "boggle")
    assert read(wordswipe, shot(SECOND))["game"] == "my-game"
    assert read(wordswipe, CLASSIC)["game"] is None


def test_buttons_are_saved_and_kept_by_later_calibrations(wordswipe):
    height, width = cv2.imread(str(CLASSIC)).shape[:2]
    assert wordswipe("calibrate", CLASSIC, "--submit", "Enter word").code == 0
    assert wordswipe("calibrate", CLASSIC, "--clear", f"{width / 4},{height / 2}").code == 0
    assert Catalogue().get("my-game").controls == Controls(submit="Enter word", clear="0.25000,0.50000")
    outside = wordswipe("calibrate", CLASSIC, "--submit", f"{width},5")
    assert (outside.code, "outside the picture" in outside.err) == (2, True)


def test_two_unknown_games_get_two_profiles(wordswipe, home, shot):
    for picture in shot(FIRST), CLASSIC, CLASSIC:
        assert wordswipe("calibrate", picture).code == 0
    assert saved(home) == ["my-game-2.toml", "my-game.toml"]


@pytest.mark.parametrize(
    ("badge", "arguments"),
    [
        ("dot", ["--bonus=0,0=TL", "--bonus=1,1=DW", "--bonus=1,3=2L", "--bonus=3,0=tw"]),
        ("dot", ["--bonus=purple=TL", "--bonus=dark orange=DW", "--bonus=#0080c8=DL", "--bonus=Red=TW"]),
        ("tint", ["--letters", "S:TL T A M; E R:DW I K:DL; N O L E; D:TW G P S"]),
    ],
)
def test_colours_without_text_can_be_given_a_meaning(wordswipe, shot, badge, arguments):
    later = shot(SECOND, badge=badge)
    assert read(wordswipe, later)["bonuses"] == {}
    code, _, err = wordswipe("calibrate", shot(FIRST, badge=badge), *arguments)
    assert (code, "Warning" in err) == (0, False)
    assert read(wordswipe, later)["bonuses"] == board_to_json(SECOND)["bonuses"]


def test_a_mistaken_colour_can_be_put_right(wordswipe, shot):
    picture = shot(FIRST, badge="dot")
    for meaning in "0,0=DW", "0,0=TL":
        wordswipe("calibrate", picture, "--bonus", meaning)
    assert read(wordswipe, picture)["bonuses"] == {"0,0": "TL"}


def test_true_letters_teach_the_font(wordswipe, shot):
    """The game's glyphs are Latin ones, but stand for Greek letters, as only teaching could tell."""
    greek = str.maketrans("STAMERIKNOLDGP", "ΣΤΑΜΕΡΙΚΝΟΛΔΓΠ")
    assert (
        wordswipe(
            "calibrate", shot(FIRST), "--name=greek", "--letters", "STAM ERIK NOLE DGPS".translate(greek)
        ).code
        == 0
    )
    rows = read(wordswipe, shot(SECOND), "--game", "greek")["rows"]
    assert " ".join(map("".join, rows)) == "MAKE RING SODA LETP".translate(greek)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--letters=PERS LATG SINF TERS"], "Tile 2,3 (F) looks like 0,1 3,1 (E)."),
        (["--letters=OERS LATG SINE TERS"], "Tile 0,0 (O) looks like P."),
        (["--letters=PERS LATG SINE TERS", "--fix=3,1=F"], "Tile 0,1 (E) looks like 3,1 (F)."),
        (["--fix=1,2=Y"], "Tile 3,0 (T) looks like 1,2 (Y)."),
        (["--letters=ΠΕΡΣ ΛΑΤΓ ΣΙΝΕ ΔΕΡΣ"], "Tile 1,2 (Τ) looks like 3,0 (Δ)."),
    ],
)
def test_a_typing_mistake_is_refused_and_its_tiles_are_named(wordswipe, home, arguments, said):
    code, _, err = wordswipe("calibrate", CLASSIC, *arguments)
    assert (code, saved(home)) == (2, [])
    assert said in err


@pytest.mark.parametrize("more", [[], ["--letters=XERS LATG SINE TERS"]])
def test_a_fix_teaches_its_tile_whatever_that_looks_like(wordswipe, more):
    code, _, err = wordswipe("calibrate", CLASSIC, "--fix=0,0=X", *more)
    assert (code, "now read as other letters: 0,0." in err) == (0, True)
    assert set(Catalogue().get("my-game").look.glyphs) == set("XERSLATGIN" if more else "X")
    assert read(wordswipe, CLASSIC)["rows"][0] == list("XERS")


def test_a_letter_that_was_taught_wrongly_can_be_put_right(wordswipe):
    assert wordswipe("calibrate", CLASSIC, "--fix=1,2=Y", "--fix=3,0=Y").code == 0
    assert set(Catalogue().get("my-game").look.glyphs) == {"Y"}
    assert wordswipe("calibrate", CLASSIC, "--letters=PERS LATG SINE TERS").code == 0
    assert set(Catalogue().get("my-game").look.glyphs) == set("PERSLATGIN")


def test_tiles_that_look_the_same_can_be_left_untaught(wordswipe):
    assert wordswipe("calibrate", CLASSIC, "--letters=PERS LA.G SINE .ERS").code == 0
    assert set(Catalogue().get("my-game").look.glyphs) == set("PERSLAGIN")


def test_latin_letters_are_taught_in_a_font_that_is_hard_to_read(wordswipe, shot):
    """Þ stands in for its odd letters, so many tiles are in doubt. Its R, S and N pass for P, C and H."""
    picture = shot(parse_board("ÞFÞG PCHL DÞUV ÞGWÞ"))
    assert wordswipe("calibrate", picture, "--letters=AFAG RSNL DAUV AGWA").code == 0
    assert read(wordswipe, picture, "--game=my-game")["rows"][1] == list("RSNL")


def test_a_slip_in_russian_letters_is_refused(wordswipe, shot):
    picture = shot(parse_board("ДОМИ КАТЛ РЕБЯ СНПГ"), font="scripts/m-plus-rounded-1c-cyrillic.woff")
    code, _, err = wordswipe("calibrate", picture, "--letters=ДОМИ КАТЛ РЕБЮ СНПГ")
    assert (code, "Tile 2,3 (Ю) looks like Я" in err) == (2, True)


def test_a_box_picks_out_a_board_at_any_resolution(wordswipe, shot):
    board = random_board(random.Random(1), size=5, bonuses=0, values=False)
    assert (
        wordswipe(
            "calibrate", shot(board, pitch=100), "--name=part", "--box=50,100,450,400", "--size=3x4"
        ).code
        == 0
    )
    rows = read(wordswipe, shot(board, pitch=150), "--game", "part")["rows"]
    assert rows == [row[:4] for row in board_to_json(board)["rows"][:3]]


def test_a_box_alone_is_enough_where_a_grid_shows_in_it(wordswipe, shot):
    out = wordswipe("calibrate", shot(FIRST, pitch=100), "--box", "(50, 100, 450, 500)", "--json").out
    assert json.loads(out)["rows"] == board_to_json(FIRST)["rows"]


def test_tall_tiles_make_a_valid_profile(wordswipe, shot, tmp_path):
    pixels = cv2.imread(str(shot(FIRST, letter=0.7)))
    cv2.imwrite(str(tmp_path / "tall.png"), cv2.resize(pixels, None, fx=0.5, fy=1.2))
    arguments = ["--box=32,156,292,780", "--letters", "STAM ERIK NOLE DGPS"]
    assert wordswipe("calibrate", tmp_path / "tall.png", *arguments).code == 0
    assert Catalogue().get("my-game").look.themes[0].letter_height == pytest.approx(0.5, abs=0.05)


def test_a_bundled_game_keeps_its_rules_and_its_look(wordswipe, shot):
    bundled = Catalogue().get("ruzzle")
    assert wordswipe("calibrate", shot(FIRST), "--game", "ruzzle").code == 0
    mine = Catalogue().get("ruzzle")
    assert (mine.scoring, mine.packages, mine.look.themes[:-1]) == (
        bundled.scoring,
        bundled.packages,
        bundled.look.themes,
    )


def test_a_new_name_borrows_only_the_rules(wordswipe, shot):
    assert wordswipe("calibrate", shot(FIRST), "--game", "wordblitz", "--name", "Mein Spiel").code == 0
    mine = Catalogue().get("mein-spiel")
    assert (mine.round_seconds, mine.packages, len(mine.look.themes)) == (80, (), 1)
    assert read(wordswipe, shot(SECOND))["game"] == "Mein Spiel"


def test_the_users_own_settings_survive_with_a_backup(wordswipe, home):
    (home / "profiles").mkdir()
    written = '\ufeff# Mine.\r\nextends = "ruzzle"\r\nmin_length = 5\r\n'.encode()
    (home / "profiles" / "mine.toml").write_bytes(written)
    assert wordswipe("calibrate", CLASSIC, "--name", "mine").code == 0
    mine = Catalogue().get("mine")
    assert (mine.min_length, mine.extends, mine.look.size) == (5, "ruzzle", (4, 4))
    assert (home / "profiles" / "mine.toml.old-1").read_bytes() == written


def test_a_broken_profile_is_not_overwritten(wordswipe, home):
    (home / "profiles").mkdir()
    (home / "profiles" / "mine.toml").write_text("min_length = ")
    code, _, err = wordswipe("calibrate", CLASSIC, "--name", "mine")
    assert (code, saved(home), "not valid TOML" in err) == (1, ["mine.toml"], True)


def test_a_dry_run_saves_only_the_picture(wordswipe, home, tmp_path):
    assert (
        wordswipe(
            "calibrate", "-", "--dry-run", "--annotate", tmp_path / "a.png", stdin=CLASSIC.read_bytes()
        ).code
        == 0
    )
    assert (saved(home), (tmp_path / "a.png").exists()) == ([], True)


def test_with_no_board_the_picture_is_saved_with_a_ruler(wordswipe, home):
    code, _, err = wordswipe("calibrate", FIXTURES / "no-board.png")
    assert (code, saved(home), (home / "calibration.png").exists()) == (1, [], True)
    assert "--box" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--box", "1,2,3"], "LEFT,TOP,RIGHT,BOTTOM"),
        (["--box", "400,0,100,400"], "LEFT,TOP,RIGHT,BOTTOM"),
        (["--box", "0,0,1080,1080", "--size", "4"], "540×1200"),
        (["--box", "0,0.3,1,0.7", "--size", "4"], "in pixels"),
        (["--size", "0x4"], "ROWSxCOLS"),
        (["--size", "1x4"], "too small"),
        (["--size", "999x999"], "too large"),
        (["--size", "5x5", "--letters", "ABCD EFGH IJKL MNOP"], "4×4"),
        (["--letters", "ABC DE F1"], "--letters"),
        (["--fix", "1,1"], "ROW,COL=TILE"),
        (["--fix", "4,0=A"], "off this 4×4 board"),
        (["--bonus", "green"], "COLOUR=BONUS"),
        (["--bonus", "green=XX"], "not a bonus"),
        (["--bonus", "greeen=DL"], "not a colour"),
        (["--bonus", "green=DL"], "No tile shows"),
        (["--bonus", "1,1=DL"], "no colour of its own"),
        (["--bonus", "9,1=DL"], "off this 4×4 board"),
        (["--name", "../up"], "can't name"),
        (["--name", "nul"], "can't name"),
    ],
)
def test_bad_usage_says_why_and_saves_nothing(wordswipe, home, arguments, said):
    code, _, err = wordswipe("calibrate", CLASSIC, *arguments)
    assert (code, saved(home)) == (2, [])
    assert said in err


def calibrate_on_phone(wordswipe, monkeypatch, game, *arguments):
    with MockPhone(game, SystemClock()) as phone, connected(phone) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        return wordswipe("calibrate", "--name", "live", *arguments)


def test_the_phone_is_captured_and_its_app_noted(wordswipe, monkeypatch):
    game = build_game(board=parse_board("PERS LATG SINE TERS"))
    code, out, _ = calibrate_on_phone(wordswipe, monkeypatch, game, "--json")
    assert (code, json.loads(out)["rows"][0]) == (0, list("PERS"))
    assert Catalogue().for_package(OWN_PACKAGE).name == "live"


def test_a_game_calibrated_in_a_browser_does_not_score_another_game_there(wordswipe, monkeypatch, home):
    board, browser = parse_board("CATS OXEN WZJK BQVM"), GameOptions(package="com.android.chrome")
    first = build_game("wordhunt", board=board, options=browser)
    assert calibrate_on_phone(wordswipe, monkeypatch, first, "--game=wordhunt").code == 0
    assert Catalogue().get("live").packages == ()
    file = home / "profiles" / "live.toml"
    file.write_text(
        file.read_text("utf-8").replace("packages = []", f'packages = ["{browser.package}"]'), "utf-8"
    )
    assert Catalogue().get("live").packages == (browser.package,)  # As an earlier release saved it.

    other = build_game("boggle", board=board, options=browser, skin=DrawnSkin(THEMES["wood"]))
    (played,) = play(other, "--seconds", 2).rounds
    assert played["game"] != "live"
    assert played["predicted"] == other.score > 0


@pytest.mark.parametrize("name", ["my-game", "russian"])
def test_teaching_one_script_leaves_the_games_other_boards_alone(wordswipe, shot, name):
    russian = "ДОМИ КАТЛ РЕБЯ СНПГ"
    cyrillic = shot(parse_board(russian), font="scripts/m-plus-rounded-1c-cyrillic.woff")
    assert wordswipe("calibrate", shot(FIRST)).code == 0
    assert wordswipe("calibrate", cyrillic, "--game=my-game", "--name", name, "--letters", russian).code == 0
    for picture, game, rows in (shot(SECOND), "my-game", "MAKE RING SODA LETP"), (cyrillic, name, russian):
        reading = read(wordswipe, picture)
        assert (reading["game"], " ".join(map("".join, reading["rows"]))) == (game, rows)


def test_a_profile_saved_by_the_first_release_opens_whole_and_can_be_added_to(wordswipe):
    """It has taught letters, a box and bonus colours."""
    released = Path(__file__).parents[1] / "released"
    file, picture = released / "profile.toml", released / "profile-board.png"
    assert wordswipe("games", "--install", file).code == 0
    look = Catalogue().get("profile").look
    assert look.glyphs == tomllib.loads(file.read_text("utf-8"))["look"]["glyphs"]
    for _ in range(2):
        reading = read(wordswipe, picture)
        assert " ".join(map("".join, reading["rows"])) == "ДОМИ КАТЛ РЕБЯ СНПГ"
        assert (reading["game"], reading["bonuses"]) == ("profile", {"0,0": "TL", "1,1": "DW"})
        assert wordswipe("calibrate", picture, "--submit", "OK").code == 0
    again = Catalogue().get("profile").look
    assert (again.glyphs, again.box, again.bonus_colours) == (look.glyphs, look.box, look.bonus_colours)
