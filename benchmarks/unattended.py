"""Runs `wordswipe play` with nobody at the phone: start buttons, ads, dialogs and one crash.

The command and the mock phone share this process and a simulated clock, so the memory is that of both.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from bot.mock.apps.presses import Target
from bot.mock.settings import VideoSettings
from tests.support.unattended import (
    REACTION_S,
    astray_presses,
    play,
    troubled_game,
    unattended_flags,
)

MOST_GROWTH_MB = 20


def resident_mb():
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="deals the game and its troubles")
    parser.add_argument("--entry", default="swipe", help="the game's controls, such as tap-submit")
    parser.add_argument("--source", choices=REACTION_S, default="screencap", help="how the bot sees")
    wishes = parser.parse_args()
    game, sizes_mb = troubled_game(wishes.seed, wishes.rounds, entry=wishes.entry), []
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WORDSWIPE_HOME=home):
        outputs = ("--junit", Path(home, "out.xml"), "--html", Path(home, "out.html"))
        video = VideoSettings() if wishes.source == "video" else None
        flags = unattended_flags(game, wishes.rounds)
        run = play(game, *flags, *outputs, video=video, after_round=lambda: sizes_mb.append(resident_mb()))
    if not run.rounds:
        return run.messages

    scored = sum(referee.score > 0 for referee in game.rounds)
    crashes = run.messages.count("has crashed")
    print(
        f"{len(run.rounds)} rounds reported, {scored} scored in; crashes reported: {crashes}; exit {run.code}"
    )
    unavoidable, astray = astray_presses(game, wishes.source)
    named = sum(press.target in (Target.START, Target.AGAIN) for press in game.presses)
    print(f"{len(game.presses):,} touches, {named} of them on the named buttons")
    print(f"On neither a tile nor a button: {len(astray)} (target: 0)")
    print(f"  and {len(unavoidable)} begun within {REACTION_S[wishes.source]} s of the board's going")
    for press in astray[:10]:
        print(f"  at {press.at_s:.2f} s, on the {press.screen}: {press.target}")
    warm, last = len(sizes_mb) // 5, len(sizes_mb) - 1
    print("Memory:", ", ".join(f"{sizes_mb[n]:.0f} MB after round {n + 1}" for n in (warm, last // 2, last)))
    growth_mb = sizes_mb[last] - sizes_mb[warm]
    finished = (
        (run.code, crashes) == (1, 1) and len(run.rounds) == wishes.rounds and scored >= wishes.rounds - 1
    )
    return not finished or bool(astray) or growth_mb > MOST_GROWTH_MB


if __name__ == "__main__":
    sys.exit(main())
