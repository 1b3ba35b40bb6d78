"""What `play` reports, with a scripted session in place of a phone."""

import errno
import gc
import io
import json
import re
import signal
import sys
import weakref
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import cv2
import pytest

from bot.errors import DeviceError, NoBoardError
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.play.config import Handicap
from bot.play.options import Progress
from bot.play.result import Ending, MissedRound, Outcome, RoundResult
from bot.report.history import History
from tests.support.results import PIXELS, SCREEN, WORDS, all_words, result

GOOD = all_words(Outcome.LANDED)
MISSED = (MissedRound("No board <appeared>\x1b.", 9, PIXELS), NoBoardError("No board <appeared>\x1b."))


@pytest.fixture
def play(wordswipe, monkeypatch, tmp_path):
    """Each step is a round's result, a missed round, an exception to raise or a function to call."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.device.phone.connect", lambda *_: None)
    rules = Rules(Catalogue().get("boggle"))

    def run(arguments, steps=(GOOD,)):
        def session(options, listener, memory, **more):
            run.options, run.memory, run.more = options, memory, more
            return SimpleNamespace(play=lambda _: [take(step, listener) for step in steps])

        monkeypatch.setattr("bot.cli.play.Session", session)
        return wordswipe("play", *(arguments.split() if isinstance(arguments, str) else arguments))

    def take(step, listener):
        if isinstance(step, RoundResult):
            listener.round_began(step.reading, rules)
            listener.progressed(Progress(SCREEN.reading, WORDS[0], 0, 0, 0, 9, 33))
            listener.round_ended(step)
        elif isinstance(step, MissedRound):
            listener.round_missed(step)
        elif isinstance(step, BaseException):
            raise step
        else:
            step()

    return run


class Broken(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, _):
        raise OSError(self.number, "it broke")


def cases():
    return [
        [child.tag for child in case if child.tag != "system-out"]
        for case in ElementTree.parse("out.xml").iter("testcase")
    ]


def test_the_flags_reach_the_session(play):
    play(["--press", "New Game", "--press", "<back>", "--submit", "10, 20", "--clear", "Undo", "--common"])
    assert play.options.press == ("New Game", "<back>")
    assert (play.options.controls.submit, play.options.controls.clear) == ("10,20", "Undo")
    assert (play.options.rounds, play.options.handicap) == (1, Handicap(common=True))
    play("--total-time 1.5h --target-score 60% --max-words 9 --launch org.example.game")
    assert (play.options.rounds, play.options.total_s, play.options.launch) == (
        None,
        5400,
        "org.example.game",
    )
    assert play.options.handicap == Handicap(max_words=9, share=0.6)
    play("--rounds 0 --target-score 1,500")
    assert (play.options.rounds, play.options.handicap.target_score) == (None, 1500)


@pytest.mark.parametrize(
    "arguments",
    [
        *("--target-score 0", "--target-score 101%", "--target-score 0.6", "--min-share 60"),
        *("--total-time 3weeks", "--total-time 0", "--launch a.b;reboot", "--submit -1,5", "--press="),
        *("--open-loop --min-share 50%", "--dry-run --fail-on-refused"),
    ],
)
def test_a_senseless_value_is_bad_usage(play, arguments):
    code, _, err = play(arguments)
    assert code == 2
    assert arguments.split()[0].rstrip("=") in err


@pytest.mark.parametrize("option", ["--html", "--junit", "--record"])
@pytest.mark.parametrize("name", ["file/out", "x" * 300])
def test_a_place_that_cant_be_written_is_found_before_play(play, option, name):
    Path("file").touch()
    code, _, err = play([option, name], [AssertionError("play began")])
    assert (code, "Can't write" in err) == (1, True)


def test_a_run_numbers_its_rounds_and_ends_with_totals(play):
    code, out, err = play(
        "--rounds 3 --html out.html", [GOOD, result(ending=Ending.CRASHED), result(awarded=None)]
    )
    assert code == 1
    assert "Round 2 of 3: playing Boggle" in err
    assert out.splitlines()[-8:] == [
        "Run over: 3 rounds in 9 s of play; 1 crashed.",
        "Words    10 played (6 landed, 2 dropped, 2 refused)",
        "Points   16 awarded, 22 possible; no final score in 1 round",
        "Best     train, 5 points, in round 1",
        "Refused  löwe",
        "",
        "Failed: 1 of 3 rounds.",
        "Round 2  The app crashed.",
    ]
    made = {"out.html", "out-2.html", "out-3.html", "out-round-2.png"}
    assert {file.name for file in Path().iterdir()} == made
    assert 'href="out-3.html"' in Path("out.html").read_text(encoding="utf-8")
    assert [past.awarded for past in History(print).load()] == [11, 5, None]


def test_json_is_one_line_for_each_round_even_one_that_never_started(play):
    code, out, _ = play("--rounds 3 --json --junit out.xml", [GOOD, *MISSED])
    first, second = map(json.loads, out.splitlines())
    assert (code, first.keys()) == (1, second.keys())
    assert (second["round"], second["ending"], second["failures"]) == (2, "no_board", [MISSED[0].reason])
    assert cv2.imread(second["last_frame"]).shape == PIXELS.shape
    assert cases() == [[], ["error"]]


@pytest.mark.parametrize(
    ("flags", "steps", "code", "expected"),
    [
        ("", [GOOD, result(ending=Ending.CRASHED)], 1, [[], ["failure"]]),
        ("", [GOOD, GOOD], 0, [[], []]),
        ("--min-share 90%", [GOOD, GOOD], 0, [[], []]),
        ("--min-share 90%", [result(), GOOD], 1, [["failure"], []]),
        ("--min-share 90%", [result(), KeyboardInterrupt()], 1, [["failure"]]),
        (
            "--min-share 90%",
            [GOOD, result(ending=Ending.INTERRUPTED), KeyboardInterrupt()],
            130,
            [[], ["skipped"]],
        ),
        ("--min-share 90%", [], 1, [["error"]]),
        ("", [KeyboardInterrupt()], 130, [["skipped"]]),
        ("", [DeviceError("Gone.")], 1, [["error"]]),
        ("", [GOOD, DeviceError("Gone.")], 1, [[], ["error"]]),
        ("", [result(ending=Ending.FAILED), DeviceError("Gone.")], 1, [["error"]]),
    ],
)
def test_the_report_is_written_however_the_run_ends(play, flags, steps, code, expected):
    assert play(f"--rounds 0 --junit out.xml --html out.html {flags}", steps).code == code
    assert cases() == expected
    verdicts = re.findall('<body>\\s*<p id="verdict".*?<strong>(\\w+)', Path("out.html").read_text("utf-8"))
    assert verdicts == (["Failed"] if code == 1 else ["Passed"] if "--min-share" in flags else [])
    assert ("Gone." in Path("out.xml").read_text(encoding="utf-8")) == ("Gone." in str(steps[-1:]))


def test_a_single_rounds_page_has_the_verdict_of_an_error_that_came_after_it(play):
    assert play("--html out.html", [GOOD, DeviceError("<Gone>.")]).code == 1
    assert "<strong>Failed: 1 of 1 round.</strong> &lt;Gone&gt;." in Path("out.html").read_text("utf-8")


def test_pages_of_a_run_link_to_each_other(play):
    play("--rounds 4 --html out.html", [GOOD] * 4)

    def list_links(number):
        return re.findall('<a href="(.*?)">(\\w+)', Path(f"out-{number}.html").read_text("utf-8"))

    assert list_links(2) == [("out.html", "All"), ("out-3.html", "Next")]
    assert list_links(3) == [("out.html", "All"), ("out-2.html", "Previous"), ("out-4.html", "Next")]
    assert list_links(4) == [("out.html", "All"), ("out-3.html", "Previous")]


def test_two_reports_cases_have_different_names(play):
    for name in ("swedish", "english"):
        play(f"--junit {name}.xml")
        assert ElementTree.parse(f"{name}.xml").find(".//testcase").get("classname") == f"wordswipe.{name}"


def test_refused_words_are_named_and_not_hidden_by_memory(play, home):
    code, out, _ = play("--fail-on-refused", [result()])
    assert (code, play.options.is_judged) == (1, True)
    assert "The game refused 1 word: löwe." in out
    assert (home / "failed-round-1.png").exists()


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("number", [errno.EPIPE, errno.ENOSPC])
def test_a_broken_stream_loses_no_other_output(play, monkeypatch, stream, number):
    monkeypatch.setattr(sys, stream, Broken(number))
    code, out, _ = play("--rounds 2 --json --junit out.xml --html out.html", [GOOD, GOOD])
    assert (code, len(out.splitlines())) == ((1, 0) if stream == "stdout" else (0, 2))
    assert cases() == [[], []]
    assert Path("out-2.html").exists()
    assert len(History(print).load()) == 2


def test_play_stops_when_its_only_output_is_closed(play, monkeypatch):
    monkeypatch.setattr(sys, "stdout", Broken(errno.EPIPE))
    assert play("--rounds 0 --json", [GOOD, AssertionError("play went on")]).code == 1


def test_a_page_that_fails_loses_no_other_output(play, home):
    (home / "history.jsonl").mkdir()
    code, out, err = play(
        "--rounds 3 --json --junit out.xml --html out.html", [GOOD, Path("out-2.html").mkdir, GOOD, GOOD]
    )
    assert (code, len(out.splitlines()), cases()) == (1, 3, [[], [], []])
    assert "Error: Can't write out-2.html" in err
    assert "not in the history" in err
    assert Path("out-3.html").exists()


def test_a_signal_waits_for_the_round_to_be_reported(play, monkeypatch):
    monkeypatch.setattr(History, "append", lambda *_: signal.raise_signal(signal.SIGINT))
    code, out, _ = play("--rounds 0 --json --junit out.xml", [GOOD, GOOD])
    assert (code, len(out.splitlines()), cases()) == (130, 1, [[]])


def test_a_numbered_page_replaces_only_ours(play):
    for _ in range(2):
        assert play("--rounds 2 --html out.html", [GOOD, GOOD]).code == 0
    Path("out-3.html").write_text("<html>mine")
    assert play("--rounds 2 --html out.html").code == 0
    assert play("--rounds 0 --html out.html").code == 2


def test_no_frame_outlives_its_round(play):
    frames = []

    def steps():
        for _ in range(3):
            frames.append(weakref.ref(pixels := PIXELS.copy()))
            yield result(pixels=pixels, last_pixels=pixels, ending=Ending.CRASHED)
        del pixels
        yield gc.collect
        yield lambda: frames.append([frame() for frame in frames])

    play("--rounds 0 --html out.html --junit out.xml", steps())
    assert frames[-1] == [None] * 3


def test_a_dry_run_is_not_history(play):
    play("--dry-run", [result(ending=Ending.DRY_RUN, gestures=(), outcomes={})])
    assert not History(print).file.exists()


def test_on_a_terminal_the_view_ends_on_the_last_words_and_the_final_score(play, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "dumb")
    play("", [result()])
    lines = [line.split() for line in terminal.getvalue().splitlines()]
    assert [line[-3:] for line in lines if "+" in "".join(line[-2:-1])] == [
        ["train", "+5", "landed"],
        ["pain", "+3", "dropped"],
        ["löwe", "+2", "refused"],
    ]
    assert ["Final", "score", "5"] in lines


def test_a_recognised_game_gets_its_own_settings(play, home):
    (home / "config.toml").write_text("seconds = 9\n[games.ruzzle]\ntarget-score = 300\nmin-share = 0.5")
    own = []
    _, _, err = play("", [lambda: own.append(play.more["for_game"]("ruzzle")), GOOD])
    assert (play.options.handicap, own[0].handicap, own[0].seconds) == (
        Handicap(),
        Handicap(target_score=300),
        9,
    )
    assert "only with --game ruzzle: min-share." in err
