"""How often the planner finishes a falling-tile level, beside playing whichever word is found first.

Levels are those of the `cascade` and `cascade-clear` profiles, from seeds 0 to 99. A level is lost when
no mission word can be traced and the profile's renewals are spent. Players see the board, the words left
and their tools, but neither the tiles to come nor how the level was made. No pixels are involved.
"""

import time
from statistics import mean

from bot.games.catalogue import Catalogue
from bot.games.levels.cascade import Status
from bot.games.rules import Rules
from bot.planning.falling import next_steps
from bot.words.wordlists import common_words
from tests.support.levels import first_found, play_level

LEVELS = 100
TARGETS = {"cascade": 98, "cascade-clear": 100}


def without_tools(board, mission, uses, rules):
    return next_steps(board, mission, {}, rules)


def main():
    vocabulary = common_words()
    for name, target in TARGETS.items():
        rules = Rules(Catalogue().get(name))
        renewals = rules.profile.mission.renewals
        print(f"{name}: {LEVELS} levels, renewals allowed: {renewals}, target: {target} completed")
        print(
            f"  {'player':<24}{'completed':>10}{'with no renewal':>17}{'mean score':>12}{'CPU s a level':>15}"
        )
        players = {"planner": next_steps, "planner without tools": without_tools, "first found": first_found}
        if not rules.profile.tools:
            del players["planner without tools"]
        for label, player in players.items():
            started = time.process_time()
            games = [play_level(player, rules, vocabulary, seed) for seed in range(LEVELS)]
            seconds = (time.process_time() - started) / LEVELS
            won = [game for game in games if game.status is Status.WON]
            clean = sum(game.renewals_left == renewals for game in won)
            score = mean(game.score for game in games)
            print(f"  {label:<24}{len(won):>10}{clean:>17}{score:>12.1f}{seconds:>15.2f}", flush=True)


if __name__ == "__main__":
    main()
