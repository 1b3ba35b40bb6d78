"""The `play` command as its own process, against the mock behind the real adb server."""

import signal
import sys

import pytest

from bot.mock.apps.referee import Verdict
from tests.support import live
from tests.support.adb_server import wait_until
from tests.support.trials import DENSEST, SMALL_SCREEN, game_on, game_on_screenshot

pytestmark = pytest.mark.slow

# Well clear of any hold-up on a busy machine: the pace has tests of its own, on simulated time.
STEADY = ("--dwell", 60)
WORD_COUNT = 5
# A round is limited by words, because the number that fits into a duration depends on the machine's load.
SHORT_ROUND = ("--max-words", WORD_COUNT)


def assert_words_landed(run, game):
    assert run.code == 0, run.err
    planned = {word["word"] for word in run.summary["words"]}
    assert len(game.gestures) == run.summary["gestures"] == WORD_COUNT
    assert [each for each in game.gestures if each.verdict is not Verdict.ACCEPTED] == []
    assert set(game.accepted) <= planned
    assert run.left_clean


def swiping(run, game):
    wait_until(lambda: run.phone.sync() or len(game.gestures) >= 3, "the bot to swipe")


@pytest.mark.realtime
@pytest.mark.parametrize("touch", ["monkey", "input"])
def test_it_plays_a_rendered_game(touch, tmp_path):
    game = game_on(DENSEST)
    options = "--game", "boggle", "--touch", touch, "--html", tmp_path / "round.html"
    run = live.play(game, *SHORT_ROUND, *options, *STEADY)
    assert_words_landed(run, game)
    assert run.summary["touch"] == touch
    assert run.summary["predicted"] == game.score
    assert game.accepted[0] in (tmp_path / "round.html").read_text(encoding="utf-8")


@pytest.mark.realtime
def test_it_plays_a_real_screenshot(shared):
    game = game_on_screenshot(shared, "wordstreak-01.png")
    run = live.play(game, *SHORT_ROUND, "--open-loop", *STEADY, size=(1440, 2560))
    assert_words_landed(run, game)
    assert run.summary["game"] == "scramble"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send these signals to one process")
@pytest.mark.parametrize(("number", "touch"), [(signal.SIGINT, "input"), (signal.SIGTERM, "monkey")])
def test_a_signal_lifts_the_finger_and_prints_the_summary(number, touch):
    game = game_on(DENSEST)
    with live.running(game, "play", "--touch", touch, *STEADY, size=SMALL_SCREEN) as run:
        swiping(run, game)
        wait_until(lambda: run.phone.finger_down, "a gesture")
        run.process.send_signal(number)
        run.finish()
    assert "interrupted" in run.out
    assert "Traceback" not in run.err
    assert run.code == 130
    assert run.left_clean
    assert run.phone.android.system_settings["accelerometer_rotation"] == "0"


@pytest.mark.realtime
def test_a_restarted_adb_server_is_rejoined_within_the_round(tmp_path):
    game, words = game_on(), tmp_path / "words.txt"
    words.write_text("cat cats coat oxen next nest jest taxes tea ten sea net")
    with live.running(game, "play", "--json", "--words", words, *STEADY, size=SMALL_SCREEN) as run:
        swiping(run, game)
        run.server.restart(reconnect=False)
        run.finish()
    assert "Reconnected" in run.err
    assert game.score == run.summary["total"]
    assert game.verdicts[Verdict.ACCEPTED] == len(run.summary["words"])
    assert run.left_clean


@pytest.mark.parametrize("arguments", [("--seconds", "0"), ("--dwell", "nan"), ("--touch", "nose")])
def test_a_senseless_option_is_bad_usage(wordswipe, arguments):
    code, _, err = wordswipe("play", *arguments)
    assert code == 2
    assert arguments[0] in err
