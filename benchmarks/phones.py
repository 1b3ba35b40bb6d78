"""Play on a current phone: touch on Android 15 and 16, and watching through video beside captures.

The real command runs against the mock behind a real adb server. The phone is 1080×2400, with 60 ms an
`input` event, 800 ms captures, and video of 30 frames a second that leaves 50 ms after the screen.
The `stand-in` is an independent phone from WORDSWIPE_SHARED/tools, hosting the same game.

Name parts or phones to run only those: `python -m benchmarks.phones stop video stand-in`.
"""

import json
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import Image

from bot.mock.app import Action, Touch
from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import GameOptions
from bot.mock.games import build_game
from bot.mock.settings import VideoSettings
from bot.words.wordlists import load_word_list
from tests.support import live
from tests.support.trials import DENSEST

SHARED = Path(os.environ.get("WORDSWIPE_SHARED", "../shared")).resolve()
ENABLE = SHARED / "solver" / "enable2k.txt"
SIZE, INPUT_MS, CAPTURE_MS = (1080, 2400), 60, 800
ROUND_S, LONG_ROUND_S = 120, 200
# The lobby lasts until the command is up, so that the round's clock starts with the bot watching.
ARRIVAL = {"lobby_s": 6, "opening_s": 0.5}
_SAMPLE_S = 0.25


@dataclass
class Played:
    """`cores` and `peak_mb` are the bot's alone."""

    summary: dict
    cores: float
    peak_mb: float


@contextmanager
def on_mock(game, command, flags=(), **settings):
    settings = {"api": 35, "size": SIZE, "input_ms": INPUT_MS, "capture_ms": CAPTURE_MS, **settings}
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WORDSWIPE_HOME=home):
        arguments = "play", *command, *flags
        with live.running(
            game, *arguments, poll_finger=True, png_capture_ms=2 * CAPTURE_MS, **settings
        ) as run:
            yield run.process, lambda: run.finish().summary


@contextmanager
def on_stand_in(game, command):
    sys.path.append(str(SHARED / "tools"))
    from stand_in_phone import StandInPhone

    class Host(StandInPhone):
        lock, began_s, pixels, image = threading.Lock(), 0.0, None, None

        def screen(self):
            with self.lock:
                pixels = game.render(time.monotonic() - self.began_s)
            if not np.array_equal(pixels, self.pixels):
                self.image, self.pixels = Image.frombuffer("RGB", SIZE, pixels, "raw", "BGR"), pixels
            return self.image

        def touch(self, action, x, y):
            with self.lock:
                game.touch(Touch(time.monotonic() - self.began_s, Action(action.upper()), x, y))

    def summary():
        assert phone.out.read_text(), phone.log.read_text()
        return json.loads(phone.out.read_text().splitlines()[-1])

    game.launch(SIZE)
    times_s = {"capture_s": CAPTURE_MS / 1000, "input_s": INPUT_MS / 1000}
    with Host(SIZE, api=35, video=True, **times_s) as phone:
        phone.began_s = time.monotonic()
        phone.env["PYTHONPATH"] = str(Path(__file__).parents[1])
        yield phone.start([sys.executable, "-m", "bot"], *command), summary


WATCHERS = {
    "video": partial(on_mock, video=VideoSettings()),
    "no-screenrecord": partial(on_mock, video=None),
    "stand-in": on_stand_in,
}
TOUCHERS = {
    "api-35": WATCHERS["video"],
    "api-36": partial(WATCHERS["video"], api=36),
    "input": partial(WATCHERS["video"], flags=("--touch", "input")),
    "no-screenrecord": partial(on_mock, video=None),
    "stand-in": on_stand_in,
}
# Before Android 14, screenrecord stops after 180 s.
LONG_WATCHERS = {"api-33": partial(WATCHERS["video"], api=33), **WATCHERS}


def play(phone, game, *arguments):
    with phone(game, ("--json", *arguments)) as (process, summary):
        started_s, before, peak_kb = time.monotonic(), os.times(), [0]
        status = Path("/proc", str(process.pid), "status")

        def sample():
            while process.returncode is None and status.exists():
                lines = status.read_text().splitlines()
                peak_kb.extend(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))
                time.sleep(_SAMPLE_S)

        threading.Thread(target=sample, daemon=True).start()
        process.communicate(timeout=LONG_ROUND_S + 90)
        after = os.times()
        busy_s = after.children_user + after.children_system - before.children_user - before.children_system
        return Played(summary(), busy_s / (time.monotonic() - started_s), max(peak_kb) / 1024)


def dense_game(seconds):
    options = GameOptions(seconds=seconds, **ARRIVAL)
    return build_game(board=DENSEST, words=load_word_list("en", ENABLE), options=options)


def share(points, possible):
    return f"{points:,} of {possible:,} points ({points / possible:.1%})"


def touch(phone):
    """perslatgsineters with ENABLE in 120 s (target: 92%, beside `input`)"""
    game = dense_game(ROUND_S)
    summary = play(phone, game, "--words", ENABLE).summary
    return (
        f"{share(game.score, summary['total'])} by {summary['touch']}, at {summary['dwell_ms']:g} ms a tile"
    )


def stop(phone):
    """A board that goes away twelve times (target: no gesture begun over 0.15 s after it has gone)"""
    screens = (Screen.AD, Screen.DIALOG, Screen.OTHER_APP) * 4
    breaks = tuple(Interruption(screen, 12 + 5.07 * place, 1.5) for place, screen in enumerate(screens))
    game = build_game(board=DENSEST, options=GameOptions(seconds=66, interruptions=breaks, **ARRIVAL))
    play(phone, game)
    spans = game.board_spans
    gone_s = [end_s for _, end_s in spans]
    late_s = [each.at_s - max(at_s for at_s in gone_s if at_s <= each.at_s) for each in game.stray_touches]
    played = sum(any(from_s <= each.started_s < to_s for each in game.gestures) for from_s, to_s in spans)
    return (
        f"{len(late_s)} gestures after the board had gone, the latest by {max(late_s, default=0):.2f} s;"
        f" played in {played} of its {len(spans)} showings"
    )


def start(phone):
    """From a settled board to the first touch, in five rounds (target: 0.6 s)"""
    waits_s = []
    for seed in range(5):
        # Each lobby ends at another point of the capture cycle.
        game = build_game(seed=seed, options=GameOptions(lobby_s=6 + seed * 0.13, opening_s=0.5))
        play(phone, game, "--seconds", 1)
        waits_s.append(game.gestures[0].started_s - game.board_spans[0][0])
    return f"median {np.median(waits_s):.2f} s, worst {max(waits_s):.2f} s"


def verdicts(phone):
    """A dice board's words judged in its round; the game takes only ENABLE (target: 95%, none wrongly)"""
    accepted = load_word_list("en", ENABLE)
    game = build_game(seed=1, words=accepted, options=GameOptions(seconds=ROUND_S, **ARRIVAL))
    summary = play(phone, game).summary
    outcomes = {word["word"]: word["outcome"] for word in summary["words"] if word["outcome"]}
    counts = Counter(outcomes.values())
    wrong = sum(
        (outcome == "landed") != (text in game.accepted) or (outcome == "refused" and text in accepted)
        for text, outcome in outcomes.items()
        if outcome != "unconfirmed"
    )
    judged = counts.total() - counts["unconfirmed"]
    return (
        f"{judged} of {len(summary['words'])} words judged ({judged / len(summary['words']):.1%}), {wrong}"
        f" wrongly, in {summary['seconds']:.0f} s; {dict(counts)}"
    )


def endurance(phone):
    """200 s of swiping at 75 ms a tile (targets: no false stop, one core, 300 MB)"""
    game = dense_game(LONG_ROUND_S)
    played = play(phone, game, "--words", ENABLE, "--dwell", 75)
    # The bot waits for the first words to show in the score.
    pauses_s = [later.started_s - one.ended_s for one, later in pairwise(game.gestures[5:])]
    swiped_s = game.gestures[-1].ended_s - game.gestures[0].started_s
    return (
        f"swiped for {swiped_s:.0f} s; longest pause {max(pauses_s):.2f} s; {played.cores:.2f} cores;"
        f" {played.peak_mb:.0f} MB at the peak"
    )


PARTS = {touch: TOUCHERS, stop: WATCHERS, start: WATCHERS, verdicts: WATCHERS, endurance: LONG_WATCHERS}


def main(names=()):
    if not ENABLE.exists():
        print("skipped: WORDSWIPE_SHARED must name the folder that holds solver/enable2k.txt")
        return
    parts = [part for part in PARTS if part.__name__ in names] or PARTS
    chosen = set(names) - {part.__name__ for part in PARTS}
    if unknown := chosen - {name for phones in PARTS.values() for name in phones}:
        sys.exit(f"No part or phone is called {', '.join(sorted(unknown))}.")
    for part in parts:
        print(part.__doc__, flush=True)
        for name, phone in PARTS[part].items():
            if name in chosen or not chosen:
                print(f"  {name}: {part(phone)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
