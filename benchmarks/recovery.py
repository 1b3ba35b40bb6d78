"""Follows a faulty round with a healthy one, and sets its score beside that of a fresh folder.

The mock runs on simulated time. The healthy round has either time for every word, or far too little.
The game is named on odd seeds, and unknown on even ones.
"""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import partial
from operator import truediv
from pathlib import Path
from unittest.mock import patch

from bot.errors import TouchError
from bot.games.controls import Entry
from bot.games.rules import Choices
from bot.mock.games import invented_game
from bot.play.storage.learned_state import LearnedStateStore
from tests.support import trials

Trial = partial(trials.Trial, video=None)  # Video would take most of the time, and teaches nothing else.
LEAST_SHARE = 0.98
ROUNDS_S = (150, 15)


def _stop_taking_touches(trial, count):
    if count == 12:
        trial.game.touch = lambda touch: None


FAULTS = {
    "the wrong language": lambda game: Trial(game(language="de")),
    "touches that stop": lambda game: Trial(game(), _stop_taking_touches),
    "lost touches": lambda game: Trial(game(drop_share=0.4), fps=12, poll_finger=True),
    "another game's rules": lambda game: Trial(game(scoring="hundreds", min_length=5, word_list="share")),
    "another game's controls": lambda game: Trial(game(entry=Entry.TAP_TWICE, lock_s=0.6)),
}
"""Each makes the faulty round's trial from `game(**traits)`, which deals the healthy round's board."""


def play(trial, seed, folder):
    with patch.dict(os.environ, WORDSWIPE_HOME=str(folder)), suppress(TouchError):
        trial.play(LearnedStateStore(print), choices=Choices("boggle" if seed % 2 else None))
    return trial.game.score


def shares(seed, scratch):
    """By fault, the healthy rounds' points over those that they earn in a fresh folder."""
    board = invented_game(seed, plain=True).rounds[0].board

    def game(**traits):
        return invented_game(
            seed, plain=True, **{"board": board, "seconds": 300, "counter": "plain", **traits}
        )

    def healthy(folder):
        for seconds in ROUNDS_S:
            copy = shutil.copytree(folder, f"{folder} {seconds}")
            yield play(Trial(game(seconds=seconds)), seed, copy)

    (empty := scratch / "fresh").mkdir()
    fresh = list(healthy(empty))
    print(
        f"Seed {seed}. A fresh folder scores {fresh[0]} in {ROUNDS_S[0]} s and {fresh[1]} in {ROUNDS_S[1]} s"
    )
    for fault, trial in FAULTS.items():
        (folder := scratch / fault).mkdir()
        play(trial(game), seed, folder)
        after = list(healthy(folder))
        print(f"  after {fault}: {after[0]} and {after[1]}", flush=True)
        yield from map(truediv, after, fresh, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 5))
    found = []
    for seed in parser.parse_args().seeds:
        with tempfile.TemporaryDirectory() as scratch:
            found += shares(seed, Path(scratch))
    print(f"Worst: {min(found):.2%} of a fresh folder's score (target: {LEAST_SHARE:.0%})")
    return min(found) < LEAST_SHARE


if __name__ == "__main__":
    sys.exit(main())
