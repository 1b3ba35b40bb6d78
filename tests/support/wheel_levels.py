"""Plays the mock's wheel game from level to level, for tests and benchmarks."""

from bot.mock.apps.word_game import GameOptions
from bot.mock.games import build_game
from bot.play.result import Outcome
from tests.support.trials import Trial

NEXT_BUTTON = "Next level"


def play_wheel_levels(level_count, seed=1, words=None, drop_share=0, **play_options):
    """The bot is not told the game. `words` replaces the bundled list, for the game and the bot."""
    options = GameOptions(again_button=NEXT_BUTTON, opening_s=0.5, seed=seed, drop_share=drop_share)
    game = build_game("wheel", seed=seed, words=words and set(words), rounds=level_count, options=options)
    trial = Trial(game, size=(450, 900), video=None)
    return trial.play(rounds=level_count, press=(NEXT_BUTTON,), wait_s=30, words=words, **play_options)


def count_false_outcomes(trial):
    return sum(
        (outcome is Outcome.LANDED) != (text in level.found)
        for level, result in zip(trial.game.levels, trial.results, strict=True)
        for text, outcome in result.outcomes.items()
        if outcome is not Outcome.UNCONFIRMED
    )
