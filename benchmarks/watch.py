"""False stops, missed interruptions and the cost of a look: `python -m benchmarks.watch`.

The effects of `overlays` are drawn over plain screens, and over the clean real screenshots if they are at
hand. The baseline is the usual test: the board has gone if its pixels differ by a tenth on average.
"""

import argparse
import random
import time
from collections import Counter

import cv2
import numpy as np

from bot.vision.track import Tracker
from tests.support.invented.overlays import INTERRUPTIONS, PLAY
from tests.support.invented.paint import FONTS
from tests.support.invented.screens import Screen, on_phone, real_screens, shared_folder

BASELINE_LEVELS = 25


def boards(shared):
    for font in FONTS:
        screen = Screen(font=font, width=720)
        yield font.stem, screen.draw(), screen.reading
    for label, pixels, reading in real_screens(shared, "clean") if shared else ():
        yield label["file"], *(on_phone(pixels, reading) if label["kind"] == "crop" else (pixels, reading))


def baseline_shows_board(first, frame, layout):
    left, top, right, bottom = layout.box
    window = np.s_[max(top, 0) : bottom, max(left, 0) : right]
    return first.shape == frame.shape and cv2.absdiff(first[window], frame[window]).mean() < BASELINE_LEVELS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=5, help="of each effect on each board")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    trials, errors, baseline_errors, looks_ms = 0, Counter(), Counter(), {True: [], False: []}
    for name, first, reading in boards(shared_folder()):
        watch = Tracker(first, reading)
        trials += arguments.trials
        for effect in (*PLAY, *INTERRUPTIONS):
            rng = random.Random(f"{arguments.seed} {name} {effect.__name__}")
            for _ in range(arguments.trials):
                frame = effect(first, reading.layout, rng)
                watch.look(first)
                started_s = time.process_time()
                shown = watch.look(frame) is not None
                looks_ms[effect in PLAY].append((time.process_time() - started_s) * 1000)
                errors[effect] += shown != (effect in PLAY)
                baseline_errors[effect] += baseline_shows_board(first, frame, reading.layout) != (
                    effect in PLAY
                )
    for heading, effects in (("False stops", PLAY), ("Missed interruptions", INTERRUPTIONS)):
        print(f"\n{f'{heading}, of {trials} each':<36}{'watcher':>8}{'baseline':>10}")
        for effect in effects:
            print(f"  {effect.__name__:<34}{errors[effect]:>8}{baseline_errors[effect]:>10}")
        totals = [
            sum(tally[each] for each in effects) / (trials * len(effects))
            for tally in (errors, baseline_errors)
        ]
        print(f"  {'all':<34}{totals[0]:>8.2%}{totals[1]:>10.2%}")
    print()
    for in_play, heading in ((True, "in play"), (False, "when interrupted")):
        usual_ms, slow_ms = np.percentile(looks_ms[in_play], [50, 95])
        print(f"CPU a frame {heading}: {usual_ms:.1f} ms (median), {slow_ms:.1f} ms (95th percentile)")


if __name__ == "__main__":
    main()
