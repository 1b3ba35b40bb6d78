"""The verdict of the whole command, with nobody at the phone."""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

import bot
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.games import invented_game
from tests.support.trials import DENSEST
from tests.support.unattended import astray_presses, play, troubled_game, unattended_flags

pytestmark = pytest.mark.slow

GIVEN = [
    "plate", "pear", "tears", "stare", "liner", "singer", "pet", "lane", "late", "rate", "nest", "sister",
]  # fmt: skip
LACKING = ["late", "liner", "pet", "stare"]


def test_rounds_go_on_through_an_ad_a_dialog_and_a_crash(tmp_path):
    dialog = Interruption(Screen.DIALOG, 5, 1.5, pauses_clock=True)
    game = troubled_game(1, 3, 6, plain=True, ad_every=1, ad_s=2, interruptions=(dialog,), crash_at_s=18)
    run = play(game, *unattended_flags(game, 3), "--junit", tmp_path / "out.xml", video=None)
    shown = [(phase.round, phase.screen) for phase in game.timeline.phases]
    assert {(0, Screen.DIALOG), (0, Screen.AD), (1, Screen.BOARD), (1, Screen.LAUNCHER)} <= set(shown)
    assert [referee.score > 0 for referee in game.rounds] == [True, True, True, False]
    assert [each["failures"] for each in run.rounds] == [[], ["The app crashed."], []]
    assert astray_presses(game)[1] == []
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert [case.find("failure") is None for case in cases] == [True, False, True]


@pytest.fixture
def judged(tmp_path):
    """Plays the given words, and checks that the exit code, the JUnit file and the page agree."""
    (words := tmp_path / "words.txt").write_text("\n".join(GIVEN))

    def run(game, *flags, **phone):
        reports = "--junit", tmp_path / "out.xml", "--html", tmp_path / "out.html"
        code, rounds, _ = play(game, "--words", words, "--wait", 40, *reports, *flags, video=None, **phone)
        failures = [failure for each in rounds for failure in each["failures"]]
        reported = ElementTree.parse(tmp_path / "out.xml").iterfind(".//testcase/*[@message]")
        assert " ".join(each.get("message") for each in reported) == " ".join(failures)
        verdicts = re.findall('id="verdict".*?<strong>(\\w+)', (tmp_path / "out.html").read_text("utf-8"))
        has_threshold = "--min-share" in flags or "--fail-on-refused" in flags
        assert (code, verdicts) == ((1, ["Failed"]) if failures else (0, ["Passed"] * has_threshold))
        return failures

    return run


def given_game(**traits):
    return invented_game(0, plain=True, **{"board": DENSEST, "words": GIVEN, **traits})


def test_a_game_that_lacks_four_given_words_fails_the_verdict_which_names_them(judged):
    failures = judged(given_game(lacks=LACKING), "--fail-on-refused")
    assert failures == ["The game refused 4 words: late liner pet stare."]


def test_judged_round_neither_uses_nor_stores_learned_state(judged, home):
    stored = '{"format": 1, "refused": {"org.wordswipe.mock": {"en": ["late", "liner", "pet"]}}}'
    (home / "learned.json").write_text(stored)
    failures = judged(given_game(lacks=LACKING[:3]), "--min-share", "90%")
    assert failures == ["Awarded 13 of 17 points: 76.4%, below the 90% required."]
    assert (home / "learned.json").read_text() == stored
    assert not (home / "learned").exists()


def test_the_manuals_recipe_passes_a_flawless_game(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/guides/ci.md").read_text("utf-8").replace("\\\n", "")
    recipe = re.search("wordswipe play (--launch .*)", manual)[1].replace("30m", "33s")
    monkeypatch.chdir(tmp_path)
    Path("assets").mkdir()
    words = [word.text for word in bot.solve(DENSEST)[::15]]
    Path("assets/words.txt").write_text("\n".join(words))
    buttons = {"start_button": "Play", "again_button": "Play again", "launched": False}
    game = given_game(words=words, package="org.example.words", rounds=3, seconds=20, **buttons)
    run = play(game, *shlex.split(recipe), video=None)
    assert (run.code, [each["ending"] for each in run.rounds]) == (0, ["handicap", "handicap"])
    assert len(game.accepted) == 80 < 2 * len(words)


@pytest.mark.parametrize(("crash_to", "api"), [("restart", 34), ("dialog", 28)])
def test_a_crash_in_a_round_fails_with_no_threshold(judged, crash_to, api):
    assert judged(given_game(crash_at_s=2.5, crash_to=crash_to, rounds=2), api=api) == ["The app crashed."]


def test_a_crash_after_the_last_word_fails(judged):
    healthy = given_game()
    assert judged(healthy, "--min-share", "90%") == []
    game = given_game(crash_at_s=healthy.gestures[-1].ended_s + 1.5)
    assert judged(game, "--min-share", "90%") == ["The app crashed."]


def test_a_crash_on_the_results_screen_fails(judged):
    game = given_game(seconds=5, rounds=2, lobby_s=1, crash_at_s=8, crash_to="dialog")
    failures = judged(game, "--rounds", 2, "--launch", game.package)
    assert failures == ["The app crashed before this round began."]
    assert game.rounds[1].score


def test_a_crash_just_before_the_runs_end_fails(judged):
    failures = judged(given_game(seconds=4, crash_at_s=6.9), "--total-time", "7s")
    assert failures == ["The app crashed before this round began.", "The run ended there."]


@pytest.mark.parametrize("at_s", [3, 7])
def test_an_app_that_hangs_until_the_runs_end_fails(judged, at_s):
    game = given_game(seconds=6, rounds=2, interruptions=(Interruption(Screen.HUNG, at_s, 999, True),))
    assert "It has hung" in judged(game, "--total-time", "24s")[-1]


def test_app_that_hangs_in_a_round_cut_off_by_the_runs_end_fails(judged):
    game = given_game(seconds=60, interruptions=(Interruption(Screen.DIALOG, 4, 999, True),))
    assert "It has hung" in judged(game, "--total-time", "22s")[-1]


def test_a_run_may_end_while_the_games_clock_runs_out(judged):
    assert judged(given_game(seconds=60), "--total-time", "22s") == []


def test_screen_without_named_button_fails_round_and_restarts_app(home):
    game = given_game(seconds=4, rounds=3, start_button="Play", again_button="Claim reward", launched=False)
    flags = (
        "--rounds",
        3,
        "--launch",
        game.package,
        "--press",
        "Play",
        "--wait",
        8,
        "--words",
        ",".join(GIVEN),
    )
    run = play(game, *flags, video=None)
    assert (run.code, [each["ending"] == "no_board" for each in run.rounds]) == (1, [False, True, False])
    assert "'Claim reward'" in run.rounds[1]["failures"][0]
    assert Path(run.rounds[1]["last_frame"]) == home / "failed-round-2.png"
    assert (home / "failed-round-2.png").is_file()
    assert [referee.score > 0 for referee in game.rounds] == [True, True, False]
