"""Wheel games: how well answer slots are read, what that costs, and levels played unattended on the mock.

The baseline for speed is a plain 4×4 screenshot. That for play is each level's own words.
"""

import argparse
import time
from pathlib import Path
from statistics import median

import bot
from bot.errors import WordswipeError
from tests.support.wheel_levels import count_false_outcomes, play_wheel_levels
from tests.support.wheel_screens import draw_wheel_screen

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST_SEED = 2000  # The reader's constants were chosen on lower seeds.


def measure_reading(screen_count):
    exact_count = kept_count = 0
    for seed in range(FIRST_SEED, FIRST_SEED + screen_count):
        screen = draw_wheel_screen(seed)
        try:
            solution = bot.solve(screen.image, language="en")
        except WordswipeError:
            continue
        exact_count += sorted(slot.pattern for slot in solution.slots) == sorted(screen.patterns.values())
        open_texts = {word.text for word in solution if solution.roles.get(word.text, "open") == "open"}
        kept_count += all(text in open_texts for text, pattern in screen.patterns.items() if "?" in pattern)
    print(f"Of {screen_count} drawn screens, {exact_count} have every slot right", end=", ")
    print(f"and {kept_count} have every missing answer among the open words.")


def measure_speed():
    for name in ("screenshots/classic.png", "puzzles/wheel.png"):
        durations_s = []
        for _ in range(10):
            started_s = time.perf_counter()
            bot.solve(FIXTURES / name)
            durations_s.append(time.perf_counter() - started_s)
        print(f"{name} is solved in {1000 * median(durations_s):.0f} ms.")


def measure_play(level_count):
    trial = play_wheel_levels(level_count, drop_share=0.03)
    levels, results = trial.game.levels, trial.results
    outcomes = [outcome for result in results for outcome in result.outcomes.values()]
    judged_count = sum(outcome is not bot.Outcome.UNCONFIRMED for outcome in outcomes)
    print(f"{sum(level.is_complete for level in levels)} of {level_count} levels are complete", end=", ")
    print(f"and {sum(result.ending is bot.Ending.FINISHED for result in results)} are reported as finished.")
    print(f"{len(trial.game.accepted)} of {sum(len(result.words) for result in results)} words are accepted.")
    print(f"{judged_count} of {len(outcomes)} are judged, {count_false_outcomes(trial)} of them falsely.")
    print(f"{len(trial.game.stray_touches)} touches are stray.")
    print(f"A level takes {median(result.seconds for result in results):.0f} s of simulated time.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screens", type=int, default=100)
    parser.add_argument("--levels", type=int, default=20)
    arguments = parser.parse_args()
    measure_reading(arguments.screens)
    measure_speed()
    measure_play(arguments.levels)


if __name__ == "__main__":
    main()
