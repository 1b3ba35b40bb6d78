"""Plays a level by a given plan, with no screen."""

import random

from bot.board.word import Word
from bot.games.levels.cascade import Cascade, Status
from bot.games.levels.dealing import make_level
from bot.games.puzzles.finder import Finder


def first_found(board, mission, uses, rules):
    text, paths = next(iter(Finder(board, rules.adjacency).find(board, mission).items()))
    return [Word(text, 0, paths[0])]


def play_level(player, rules, vocabulary, seed):
    rng = random.Random(seed)
    game = Cascade(make_level(rules, vocabulary, rng), rules, rng)
    while game.status is Status.PLAYING:
        steps = player(game.board, tuple(game.remaining), dict(game.uses), rules)
        done = [
            game.play(step.path) if isinstance(step, Word) else game.use(step.tool, step.cell)
            for step in steps
        ]
        if not done or not all(done):
            raise RuntimeError(f"Seed {seed}: the game refused {steps}.")
    return game
