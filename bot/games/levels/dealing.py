"""Makes the levels of games with a mission, and deals their boards."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.board.grid import Adjacency, Board, Cell
from bot.board.tile import ROCK, Bonus, Tile
from bot.errors import PuzzleError
from bot.games.levels.gravity import drops, fall
from bot.games.missions import Mission
from bot.games.puzzles.canvas import Canvas, Course, Effort, as_set
from bot.games.puzzles.finder import Finder
from bot.games.puzzles.generator import Design, blank_frame, fill, generate, lay_out
from bot.games.puzzles.letters import letter_tile, random_letters
from bot.games.rules import Rules

# A deal must not stall a game. The few words that it leaves out come with the next board.
_DEAL_STEPS = 60_000
_MAX_TRIES = 3000


@dataclass(frozen=True, slots=True)
class Level:
    board: Board
    mission: tuple[str, ...]


def make_level(rules: Rules, vocabulary: Sequence[str], rng: random.Random) -> Level:
    """A level for a profile with a `[mission]`, its words drawn from `vocabulary`.

    Every word can be traced on the first board, though playing one may break another. Without
    refill the words use up the board exactly, and some may line up only after others have gone.
    """
    mission = rules.profile.mission or Mission()
    frame = _frame(mission, rng)
    pool = _pool(vocabulary, frame, rules)
    if rules.profile.gravity and not rules.profile.gravity.refill:
        return _clearable_level(frame, rules.adjacency, pool, mission.words, rng)
    design = _design(frame, rules)
    paths = lay_out(rng.sample(pool, min(mission.words, len(pool))), design, rng, _DEAL_STEPS)
    if not paths:
        raise _no_level(frame)
    return Level(_with_bonuses(fill(paths, design, rng).board, rules, rng), tuple(sorted(paths)))


def level_of(words: Sequence[str], rules: Rules, rng: random.Random) -> Level:
    """A level that asks for just these words. Raises `PuzzleError` if they don't fit the profile's board."""
    design = _design(_frame(rules.profile.mission or Mission(), rng), rules)
    return Level(_with_bonuses(generate(words, design, rng).board, rules, rng), tuple(words))


def level_on(board: Board, rules: Rules, vocabulary: Sequence[str], rng: random.Random) -> Level:
    """A level on a given board, which asks for some of the words that it happens to hold."""
    held = list(Finder(board, rules.adjacency).find(board, _pool(vocabulary, board, rules)))
    if not held:
        raise PuzzleError("That board holds no word for a mission. Name some with --mission.")
    most = (rules.profile.mission or Mission()).words
    return Level(board, tuple(sorted(rng.sample(held, min(most, len(held))))))


def renew(board: Board, words: Sequence[str], rules: Rules, rng: random.Random) -> Board:
    """New tiles among the same rocks and walls, with the words laid in them."""
    design = _design(board, rules)
    return _with_bonuses(fill(lay_out(words, design, rng, _DEAL_STEPS), design, rng).board, rules, rng)


def reshuffle(board: Board, words: Sequence[str], rules: Rules, rng: random.Random) -> Board:
    """The same tiles in new places, which spell those of the words that they have the letters for."""
    design = _design(board, rules)
    loose = rng.sample([board.tiles[cell] for cell in design.cells], len(design.cells))
    stock, spellable = Counter(tile.face.lower() for tile in loose), []
    for word in words:
        if Counter(word) <= stock:
            stock -= Counter(word)
            spellable.append(word)
    placed = {}
    for word, path in lay_out(spellable, design, rng, _DEAL_STEPS).items():
        for letter, cell in zip(word, path, strict=True):
            placed[cell] = next(tile for tile in loose if tile.face.lower() == letter)
            loose.remove(placed[cell])
    return board.with_tiles(placed | {cell: loose.pop() for cell in design.cells if cell not in placed})


def refill(board: Board, rules: Rules, rng: random.Random) -> Board:
    """The board with a random tile in every hole."""
    holes = [cell for cell, tile in enumerate(board.tiles) if not tile.face and not tile.rock]
    faces = random_letters(len(holes), rng, rules.language)
    return board.with_tiles({cell: Tile(faces.pop(), _random_bonus(rules, rng)) for cell in holes})


def _pool(vocabulary: Sequence[str], frame: Board, rules: Rules) -> list[str]:
    lengths = (rules.profile.mission or Mission()).lengths
    shortest, longest = max(lengths[0], rules.min_length(frame)), min(lengths[1], rules.max_length)
    return [word for word in vocabulary if shortest <= len(word) <= longest]


def _design(frame: Board, rules: Rules) -> Design:
    # A tile that vanishes with one word can't serve another.
    return Design(frame, rules.adjacency, overlap=rules.profile.gravity is None, language=rules.language)


def _random_bonus(rules: Rules, rng: random.Random) -> Bonus | None:
    chance = rules.profile.mission.bonus_chance if rules.profile.mission else 0
    return rng.choice((Bonus.DW, Bonus.EX)) if rng.random() < chance else None


def _with_bonuses(board: Board, rules: Rules, rng: random.Random) -> Board:
    tiles = (replace(tile, bonus=_random_bonus(rules, rng)) if tile.face else tile for tile in board.tiles)
    return replace(board, tiles=tuple(tiles))


def _frame(mission: Mission, rng: random.Random) -> Board:
    frame = blank_frame(*mission.size)
    rocks = rng.sample(range(len(frame.tiles)), min(mission.rocks, len(frame.tiles) // 4))
    walls = _wall(frame, rng) if rng.random() < mission.wall_chance else frozenset()
    return replace(frame.with_tiles(dict.fromkeys(rocks, ROCK)), walls=walls)


def _wall(frame: Board, rng: random.Random) -> frozenset[tuple[Cell, Cell]]:
    """A wall from top to bottom near the middle, with one step sideways: it makes two regions."""
    col, turn = max(frame.cols // 2 - rng.randint(0, 1), 1), rng.randrange(1, frame.rows)
    left = {
        cell for cell in range(len(frame.tiles)) if cell % frame.cols < col + (cell // frame.cols >= turn)
    }
    neighbours = frame.neighbours(Adjacency.ORTHOGONAL)
    pairs = ((cell, near) for cell in left for near in neighbours[cell] if near not in left)
    return frozenset((min(pair), max(pair)) for pair in pairs)


def _clearable_level(
    frame: Board, adjacency: Adjacency, pool: Sequence[str], most_words: int, rng: random.Random
) -> Level:
    """Plays a game on blank tiles, and writes each word on the tiles that it took, where they began."""
    courses = Course.all_on(frame, adjacency)
    by_length = {length: list(words) for length, words in groupby(sorted(pool, key=len), len)}
    for _ in range(_MAX_TRIES if pool else 0):
        board, origins = frame, {cell: cell for cell, tile in enumerate(frame.tiles) if tile.face}
        words: list[str] = []
        tiles: dict[Cell, Tile] = {}
        while origins and len(words) < most_words:
            word = rng.choice(by_length.get(len(origins), pool))
            canvas = Canvas(as_set(origins), courses, overlap=False, effort=Effort(0))
            if not (path := canvas.place_for(word, rng, shared=0)) or word in words:
                break
            words.append(word)
            tiles |= {origins.pop(cell): letter_tile(letter) for letter, cell in zip(word, path, strict=True)}
            moves = drops(board, path)
            board, origins = fall(board, path), {moves.get(cell, cell): at for cell, at in origins.items()}
        if not origins:
            return Level(frame.with_tiles(tiles), tuple(sorted(words)))
    raise _no_level(frame)


def _no_level(frame: Board) -> PuzzleError:
    return PuzzleError(
        f"The words at hand make no {frame.rows}×{frame.cols} level. Change the profile's [mission] table."
    )
