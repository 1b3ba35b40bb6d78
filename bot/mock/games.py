"""Builds the game that the mock phone hosts, for the `demo` and `mock` commands, tests and benchmarks."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from bot.board.grid import Adjacency, Board
from bot.board.shape import Shape
from bot.board.tile import Bonus
from bot.errors import UsageError
from bot.games.catalogue import FALLBACK_GAME, WHEEL_GAME, Catalogue
from bot.games.controls import BACK
from bot.games.levels.dealing import Level, level_of, level_on, make_level
from bot.games.look import Place
from bot.games.puzzles.dice import roll_board
from bot.games.rules import Choices, Rules, choose_rules
from bot.mock.apps.invented_game import InventedGame
from bot.mock.apps.level_game import LevelGame
from bot.mock.apps.traits import LEXICA_MODES, Traits, deal_traits
from bot.mock.apps.wheel_game import WheelGame
from bot.mock.apps.wheel_levels import WheelLevel, deal_wheel_level
from bot.mock.apps.word_game import GameOptions, WordGame
from bot.mock.drawing.skins import ScreenshotSkin, Skin
from bot.mock.drawing.themes import DEFAULT_THEME, THEMES
from bot.words.languages import alphabet, fold
from bot.words.wordlists import common_words, everyday_words, load_word_list

_DEALT_BONUSES = (Bonus.DL, Bonus.TL, Bonus.DW, Bonus.TW)
_WHEEL_TILES = 6


def build_game(
    game: str = FALLBACK_GAME,
    *,
    board: Board | None = None,
    seed: int = 0,
    words: Collection[str] | None = None,
    mission: Sequence[str] | None = None,
    language: str = "en",
    rounds: int = 1,
    shape: tuple[int, int] = (4, 4),
    options: GameOptions | None = None,
    skin: Skin | None = None,
) -> WordGame:
    """A game by a profile's name. Each round is on `board`, or on a new one dealt from `seed`.

    `words` are those that the game accepts; by default, the language's bundled list. A profile with
    a `[mission]` gets levels, which ask for the words of `mission` or else for everyday ones. The profile
    `wheel` gets levels with answer slots.
    """
    catalogue = Catalogue()
    rules = Rules(catalogue.get(game), language)
    rng = random.Random(seed)
    words = load_word_list(language) if words is None else words
    if rules.profile.gravity and isinstance(skin, ScreenshotSkin):
        raise UsageError("A screenshot's tiles can't fall. Choose another --game, or leave the picture out.")
    if (rules.profile.mission or rules.profile.gravity) and not isinstance(skin, ScreenshotSkin):
        if mission:  # A word that is asked for can't be too short.
            rules = replace(rules, min_length_override=min(rules.profile.min_length, *map(len, mission)))
        levels = [_deal_level(rules, board, mission, words, rng) for _ in range(rounds)]
        return LevelGame(levels, rules, words, rng, options, skin.theme if skin else THEMES[DEFAULT_THEME])
    boards = [board or deal_board(rules, shape, rng) for _ in range(rounds)]
    if rules.profile.name == WHEEL_GAME and not isinstance(skin, ScreenshotSkin):
        wheel_levels = _deal_wheel_levels(boards, rules, words, rng)
        return WheelGame(wheel_levels, rules, words, options, skin.theme if skin else THEMES[DEFAULT_THEME])
    rules = choose_rules(catalogue, Choices(game, language), boards[0])  # Printed values may change them.
    return WordGame(boards, rules, words, options, skin)


def invented_game(
    seed: int, *, plain: bool = False, any_controls: bool = False, **overrides: Any
) -> InventedGame:
    """A game that no profile describes. Keywords override the `Traits` that `seed` deals.

    It takes swipes, unless `entry` or `any_controls` says otherwise. With `plain`, the seed deals
    only the boards, and the traits start from their defaults.
    """
    traits = Traits(seed=seed) if plain else deal_traits(seed, overrides.get("entry"), any_controls)
    return InventedGame(replace(traits, **overrides))


def lexica_game(mode: str, seed: int = 0, *, menu: bool = False, **overrides: Any) -> InventedGame:
    """One of `LEXICA_MODES`. With `menu`, a round waits for "New game", and its results for Back."""
    buttons = {"start_button": "New game", "again_button": BACK} if menu else {}
    return InventedGame(replace(LEXICA_MODES[mode], **{"seed": seed, **buttons, **overrides}))


def _deal_level(
    rules: Rules,
    board: Board | None,
    mission: Sequence[str] | None,
    words: Collection[str],
    rng: random.Random,
) -> Level:
    if mission:
        asked = tuple(dict.fromkeys(fold(word, rules.language) for word in mission))
        return Level(board, asked) if board else level_of(asked, rules, rng)
    everyday = common_words() if rules.language == "en" else []
    vocabulary = [word for word in everyday if word in words]
    if 2 * len(vocabulary) <= len(everyday):  # A list of the user's own, or another language.
        vocabulary = sorted(words)
    return level_on(board, rules, vocabulary, rng) if board else make_level(rules, vocabulary, rng)


def _deal_wheel_levels(
    boards: Sequence[Board], rules: Rules, words: Collection[str], rng: random.Random
) -> list[WheelLevel]:
    """The answers are everyday words, unless `words` has none. Every third level has rows."""
    vocabulary = [text for text in sorted(everyday_words(rules.language)) if text in words] or sorted(words)
    vocabulary = [text for text in vocabulary if len(text) >= rules.profile.min_length]
    levels = [
        deal_wheel_level(board, vocabulary, rng, is_crossword=number % 3 != 0)
        for number, board in enumerate(boards, 1)
    ]
    if not all(level.slots for level in levels):
        raise UsageError("The wheel spells no everyday word of the list. Give another --board or --words.")
    return levels


def deal_board(rules: Rules, shape: tuple[int, int], rng: random.Random) -> Board:
    """Rolled dice, with values and bonuses on them if the game has those. A wheel has a word's letters."""
    if rules.adjacency is Adjacency.ANY:
        words = sorted(word for word in everyday_words(rules.language) if len(word) == _WHEEL_TILES)
        letters = rng.choice(words or ["".join(rng.sample(alphabet(rules.language), _WHEEL_TILES))]).upper()
        return replace(Board.from_faces([rng.sample(letters, len(letters))]), shape=Shape.WHEEL)
    board = roll_board(*shape, rng, rules.language)
    tiles = {cell: tile for cell, tile in enumerate(board.tiles) if tile.face}
    if rules.profile.scoring.tile_values:
        values = rules.profile.values_in(rules.language)
        for cell, tile in tiles.items():
            face = tile.face.lower()
            tiles[cell] = replace(tile, points=values.get(face, values.get(face[0], 1)))
    if set(rules.profile.look.badges) - {Place.NONE}:
        for cell, bonus in zip(rng.sample(list(tiles), len(tiles)), _DEALT_BONUSES, strict=False):
            tiles[cell] = replace(tiles[cell], bonus=bonus)
    return board.with_tiles(tiles)
