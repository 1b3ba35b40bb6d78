"""Plays invented games through mixed faults, and checks each verdict against the game's referee.

Each seed deals a game of two rounds, a phone, and the faults: dropped gestures, ads, dialogs, another
app, rotation and a lost link. Time is simulated, so `--seed N --rounds 2` repeats one game exactly.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.play.result import Outcome
from tests.support.soak import (
    MUST_BE_NONE,
    ROUND_S,
    ROUNDS_A_GAME,
    Report,
    SoakTrial,
    judge,
)

ALSO_COUNTED = ("wrong final score", "round not played", "run ended by an error")


def soak_game(seed, seconds=ROUND_S):
    return judge(SoakTrial(seed, seconds).run())


def describe(report):
    counts, kinds = report.counts, Counter(kind for kind, _, _ in report.findings)
    outcomes = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in Outcome)
    yield f"{counts['rounds']} rounds; mean share of the points {counts['shares'] / counts['rounds']:.0%}"
    yield f"{counts['played']:,} words, {report.judged / max(counts['played'], 1):.1%} judged: {outcomes}"
    yield f"{counts['remembered']:,} words remembered as refused; {counts['final scores']} final scores told"
    yield f"{counts['astray']:,} touches on neither a tile nor a button"
    for kind in MUST_BE_NONE + ALSO_COUNTED:
        yield f"{kind}: {kinds[kind]}" + " (target: 0)" * (kind in MUST_BE_NONE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help="rounded up to whole games")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--seconds", type=float, default=ROUND_S, help="of a round")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    wishes = parser.parse_args()
    if wishes.rounds < 1:
        parser.error("--rounds must be at least 1")
    seeds = range(wishes.seed, wishes.seed - -wishes.rounds // ROUNDS_A_GAME)
    total = Report()
    with ProcessPoolExecutor(wishes.jobs) as pool:
        for report in pool.map(partial(soak_game, seconds=wishes.seconds), seeds):
            for kind, seed, what in report.findings:
                print(f"  seed {seed}, {kind}: {what}", flush=True)
            total += report
    print(*describe(total), sep="\n")
    return bool(total.failures)


if __name__ == "__main__":
    sys.exit(main())
