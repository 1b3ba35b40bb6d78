"""Levels played on the mock through pixels and touch alone, on simulated time.

Seeds take turns through the mock's themes and several screens. `benchmarks.cascade` is the baseline:
the same planner, given each board with no pixels in between.
"""

import argparse
import time
from statistics import mean

from bot.errors import WordswipeError
from bot.games.levels.cascade import Status
from bot.games.rules import Choices
from bot.mock.apps.word_game import GameOptions
from bot.mock.drawing.skins import DrawnSkin
from bot.mock.drawing.themes import THEMES
from bot.mock.games import build_game
from tests.support.trials import Trial

SCREENS = ((540, 1200), (720, 1280), (1280, 800), (480, 960), (768, 1024))


def play(name, seed):
    theme, screen = list(THEMES)[seed % len(THEMES)], SCREENS[seed % len(SCREENS)]
    game = build_game(name, seed=seed, options=GameOptions(opening_s=0.5), skin=DrawnSkin(THEMES[theme]))
    trial = Trial(game, size=screen)
    try:
        trial.play(choices=Choices(name), wait_s=5)
    except WordswipeError as error:
        trial.notify(str(error))
    if game.levels[0].status is not Status.WON:
        print(f"  {name}, seed {seed}, {theme}, {screen}: {game.outcome} {' '.join(trial.notices)}")
    return trial


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=20)
    levels = parser.parse_args().levels
    print(f"{'':<16}{'won':>7}{'words':>7}{'wasted swipes':>15}{'game s':>8}{'CPU s':>7}")
    for name in ("wordsearch", "cascade-clear", "cascade"):
        started = time.process_time()
        trials = [play(name, seed) for seed in range(levels)]
        cpu_s, games = (time.process_time() - started) / levels, [trial.game for trial in trials]
        won = f"{sum(game.levels[0].status is Status.WON for game in games)}/{levels}"
        words = sum(len(game.accepted) for game in games)
        wasted = sum(len(game.gestures) + len(game.stray_touches) for game in games) - words
        seconds = mean(trial.result.seconds for trial in trials if trial.results)
        print(f"{name:<16}{won:>7}{words:>7}{wasted:>15}{seconds:>8.1f}{cpu_s:>7.1f}", flush=True)


if __name__ == "__main__":
    main()
