"""Live play on the mock phone, beside a published bot's fixed pace of 75 ms a tile.

The phone is 1080×2400 with 300 ms captures, 20 ms an `input` event, 2 ms a monkey event and ±3 ms
of jitter, and its game polls the finger once a frame. Name parts to run only those.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from bot.mock.apps.timeline import Interruption, Screen
from bot.mock.apps.word_game import GameOptions
from bot.mock.games import build_game
from bot.play.result import Outcome
from bot.words.wordlists import load_word_list
from tests.support import live
from tests.support.trials import DENSEST, Trial

ROUND_S = 120
BASELINE_MS = 75
DICE_BOARDS = 20
PHONE = {"poll_finger": True, "video": None}
# The lobby lasts until the command is up, so that the round's clock starts with the bot watching.
ARRIVAL = {"lobby_s": 4, "opening_s": 0.5}


def enable():
    folder = os.environ.get("WORDSWIPE_SHARED")
    if not folder:
        print("  skipped: WORDSWIPE_SHARED must name the folder that holds solver/enable2k.txt")
    return folder and Path(folder) / "solver" / "enable2k.txt"


@contextmanager
def fresh_home():
    """Nothing is remembered from the run before."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDSWIPE_HOME"] = home
        yield


def play_live(game, *arguments, **settings):
    with fresh_home():
        return live.play(game, *arguments, timeout_s=ROUND_S + 90, **PHONE, **settings)


def share(points, possible):
    return f"{points:,} of {possible:,} points ({points / possible:.1%})"


def dense():
    """perslatgsineters with ENABLE, through adb (target: 85%, and no false stop)"""
    if not (words := enable()):
        return
    for name, flags in {"wordswipe": (), "baseline": ("--dwell", BASELINE_MS, "--open-loop")}.items():
        options = GameOptions(seconds=ROUND_S, **ARRIVAL)
        game = build_game(board=DENSEST, words=load_word_list("en", words), options=options)
        run = play_live(game, "--words", words, *flags)
        pause_s = max(later.started_s - one.ended_s for one, later in pairwise(game.gestures))
        print(
            f"  {name}: {share(game.score, run.summary['total'])}, ending at {run.summary['dwell_ms']:g} ms"
            f" a tile; longest pause {pause_s:.2f} s; stray touches {len(game.stray_touches)}"
        )


def dice():
    """Dice boards, in process on simulated time (targets: 100%, 99% and 99%)"""
    conditions = {"60 fps": (60, 0), "30 fps": (30, 0), "5% dropped": (60, 0.05)}
    players = {"wordswipe": {}, "baseline": {"dwell_ms": BASELINE_MS, "open_loop": True}}
    for condition, (fps, drop_share) in conditions.items():
        for name, wishes in players.items():
            points = possible = 0
            for seed in range(DICE_BOARDS):
                options = GameOptions(seconds=ROUND_S, drop_share=drop_share, seed=seed)
                game = build_game(seed=seed, options=options)
                possible += Trial(game, fps=fps, seed=seed, **PHONE).play(**wishes).result.possible
                points += game.score
            print(f"  {condition}, {name}: {share(points, possible)}")


def start():
    """First touch, through adb, worst of five (targets: 1 s from a settled board, 3 s from launch)"""
    after_settling_s, after_launch_s = [], []
    for seed in range(5):
        # Each lobby ends at another point of the capture cycle.
        game = build_game(seed=seed, options=GameOptions(lobby_s=4 + seed * 0.13, opening_s=0.5))
        play_live(game, "--seconds", 1)
        after_settling_s.append(game.gestures[0].started_s - game.board_spans[0][0])
        game = build_game(seed=seed)
        launched_s = play_live(game, "--seconds", 1).launched_s
        after_launch_s.append(game.gestures[0].started_s - launched_s)
    print(f"  {max(after_settling_s):.2f} s from a settled board, {max(after_launch_s):.2f} s from launch")


def stop():
    """A dice board that goes away six times, through adb (targets: 100%, and two captures to stop)"""
    screens = (Screen.AD, Screen.DIALOG, Screen.OTHER_APP) * 2
    breaks = tuple(Interruption(screen, 9 + 8.07 * place, 3) for place, screen in enumerate(screens))
    for name, link in {"fast link": None, "15 MB/s link": 15}.items():
        game = build_game(seed=1, options=GameOptions(seconds=ROUND_S, interruptions=breaks, **ARRIVAL))
        run = play_live(game, link_mb_per_s=link)
        gone_s = [end_s for _, end_s in game.board_spans]
        late_s = [touch.at_s - max(s for s in gone_s if s <= touch.at_s) for touch in game.stray_touches]
        print(
            f"  {name}: {share(game.score, run.summary['total'])}; the latest gesture began"
            f" {max(late_s, default=0):.2f} s after the board had gone"
        )


def learning():
    """Our list against a game that takes only ENABLE, on simulated time (target: half, and none wrongly)"""
    if not (words := enable()):
        return
    accepted = load_word_list("en", words)
    tried, remembered, wrongly, shares = 0, 0, 0, []
    for seed in range(DICE_BOARDS):
        game = build_game(seed=seed, words=accepted, options=GameOptions(seconds=ROUND_S))
        result = Trial(game, seed=seed, **PHONE).play().result
        learned = [word.text for word in result.words_that(Outcome.REFUSED)]
        refused = sum(text not in accepted for text in result.outcomes)
        tried, remembered = tried + refused, remembered + len(learned)
        wrongly += sum(text in accepted for text in learned)
        shares.append(len(learned) / refused if refused else 1)
    print(
        f"  {remembered} of {tried} refused words remembered ({remembered / tried:.0%}; worst round"
        f" {min(shares):.0%}); accepted words remembered: {wrongly}"
    )


def memory():
    """The bot's resident memory over 100 short rounds, through adb (target: flat)"""
    game = build_game(rounds=110, options=GameOptions(seconds=2.5, results_s=0.7, lobby_s=0.1))
    with fresh_home(), live.running(game, "play", "--json", "--rounds", 100, size=(720, 1280)) as run:
        for number, _ in enumerate(run.process.stdout, 1):
            if number in (10, 50, 99):
                listed = subprocess.check_output(["ps", "-o", "rss=", "-p", str(run.process.pid)])
                print(f"  after round {number}: {int(listed) / 1024:.0f} MB", flush=True)


PARTS = {part.__name__: part for part in (dense, dice, start, stop, learning, memory)}


def main(names=()):
    for part in (PARTS[name] for name in names or PARTS):
        print(part.__doc__, flush=True)
        part()


if __name__ == "__main__":
    main(sys.argv[1:])
