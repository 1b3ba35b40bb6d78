import json
import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from bot.mock.drawing.skins import DrawnSkin
from scripts.render_fixtures import FOLDER, render_all
from tests.mock.bench import BOARD, PATHS, decode_raw
from tests.support.adb_server import AdbServer

CLASSIC = FOLDER / "classic.png"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_a_labelled_screenshot_is_served_played_and_tallied():
    geometry = DrawnSkin().geometry(BOARD, (540, 1200))
    points = [geometry.centre(cell) for cell in (*PATHS["plate"], 0)]
    events = zip(("DOWN", *["MOVE"] * 4, "UP"), points, strict=True)
    command = [sys.executable, "-m", "bot", "mock", "--screenshot", CLASSIC, "--capture-ms", "0", "--json"]
    with (
        AdbServer() as server,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as mock,
    ):
        try:
            server.connect(next(line for line in mock.stderr if "adb connect" in line).split()[-1])
            frame = decode_raw(server.run("exec-out", "screencap").stdout)
            server.run("shell", "".join(f"input motionevent {action} {x} {y};" for action, (x, y) in events))
        finally:
            mock.terminate()
        tally = json.load(mock.stdout)
    assert np.array_equal(frame, cv2.imread(str(CLASSIC)))
    assert (mock.returncode, tally["score"], tally["words"]) == (0, 2, ["plate"])
    assert tally["gestures"][0]["path"] == list(PATHS["plate"])


def test_an_unplayed_game_has_an_empty_tally(wordswipe):
    code, out, err = wordswipe("mock", "--game", "ruzzle", "--screen", "720x1280", "--serve-for", 0)
    assert (code, out.splitlines()[0]) == (0, "0 points from 0 gestures.")
    assert "adb connect 127.0.0.1:" in err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["--box", "1,2,3,4"], 2, "Add --screenshot"),
        (["--screenshot", FOLDER / "no-board.png"], 2, "Pass --board and --box"),
        (["--screenshot", CLASSIC, "--box", "1,2,3"], 2, "--box takes"),
        (["--screenshot", CLASSIC, "--box", "0,0,900,900"], 2, "outside the 540×1200 picture"),
        (["--screenshot", CLASSIC, "--box", "0,0,nan,90"], 2, "--box takes"),
        (["--screenshot", Path("missing.png")], 1, "missing.png"),
        (["--screen", "99999x5"], 2, "not a screen size"),
        (["--theme", "pink"], 2, "Choose from ocean"),
        (["--fps", "nan"], 2, "--fps"),
        (["--api", "9"], 2, "--api"),
        (["--game", "chess"], 2, "No game is called"),
        (["--invented", "--game", "ruzzle"], 2, "--invented doesn't go with --game"),
        (["--invented", "--lexica", "sprint"], 2, "--invented doesn't go with --lexica"),
        (["--lexica", "blitz"], 2, "Choose from sprint"),
        (["--set", "lag_s=1"], 2, "--invented and --lexica games have more"),
        (["--set", "ad_every=0"], 2, "ad_every can't be '0'"),
        (["--set", "crash_at_s=nan"], 2, "crash_at_s can't be"),
        (["--set", "package=a; b"], 2, "package can't be"),
        (["--invented", "--set", "lag_s"], 2, "NAME=VALUE"),
        (["--invented", "--set", "side=99"], 2, "<= 8"),
        (["--invented", "--set", "entry=poke"], 2, "Choose from swipe, swipe-submit"),
        (["--invented", "--set", "counter=many"], 2, "Choose from none, plain, total"),
        (["--invented", "--set", "shifts=[[1"], 2, "shifts can't be"),
    ],
)
def test_bad_options_are_explained(wordswipe, arguments, code, message):
    outcome = wordswipe("mock", "--serve-for", 0, *arguments)
    assert outcome.code == code
    assert message in outcome.err


@pytest.fixture
def hosted(wordswipe, monkeypatch):
    """The game that `wordswipe mock` builds for some arguments."""

    def build(*arguments):
        games = []
        monkeypatch.setattr("bot.cli.mock.StartsOnDemand", lambda game: games.append(game) or game)
        assert wordswipe("mock", "--serve-for", 0, *arguments).code == 0
        return games[0]

    return build


def test_an_invented_game_takes_its_settings(hosted):
    settings = ["entry=Tap-Submit", "lag-s = 0.5", "shifts=[[5, 1]]", "lacks=CATS, oxen", "word_list=all"]
    settings += ["submit_label=Löschen", "popups=true", "min_length=4"]
    changes = [word for setting in settings for word in ("--set", setting)]
    game = hosted("--invented", "--seed", 7, "--board", "CATS OXEN W.JK BQVM", *changes)
    traits = game.traits
    assert (traits.seed, traits.entry, traits.lag_s, traits.shifts) == (7, "tap-submit", 0.5, ((5, 1),))
    assert (traits.submit_label, traits.popups) == ("Löschen", True)
    assert {"cats", "oxen", "cat", "coat", "taxes"} & game.rounds[0].paths.keys() == {"coat", "taxes"}


def test_lexica_takes_a_word_file_and_any_game_takes_buttons(hosted, tmp_path):
    (words := tmp_path / "words.txt").write_text("CATS\ncoat\nzebra\n")
    lexica = hosted("--lexica", "Beginner", "--board", "CATS OXEN WZJK BQVM", "--words", words)
    assert (lexica.package, lexica.rounds[0].solutions) == ("com.serwylo.lexica", {"cats": 1, "coat": 1})
    assert hosted("--game", "ruzzle", "--set", "start_button=Go").timeline.at(999).screen == "lobby"


def test_the_fixtures_are_what_their_script_renders():
    pictures = render_all()
    labels = (FOLDER / "labels.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line) for line in labels] == [label for _, label in pictures]
    for pixels, label in pictures:
        # Versions of FreeType smooth letters' edges differently.
        assert (cv2.absdiff(pixels, cv2.imread(str(FOLDER / label["file"]))) > 128).mean() < 0.001


def test_a_level_lists_the_words_asked_for(wordswipe):
    level = ("mock", "--serve-for", 0, "--game", "cascade", "--board", "QZ XJ")
    assert "--mission" in wordswipe(*level).err
    assert wordswipe(*level, "--mission", "qzj").code == 0
