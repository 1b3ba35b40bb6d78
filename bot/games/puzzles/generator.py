"""Makes puzzles: boards that hold given words."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.tile import Tile
from bot.board.word import Word
from bot.errors import PuzzleError
from bot.games.puzzles.canvas import Canvas, Cells, Course, Effort, as_set
from bot.games.puzzles.flaws import Flaw, FlawFinder, Kind
from bot.games.puzzles.letters import filler_weights, letter_tile
from bot.games.puzzles.packing import pack
from bot.games.scoring import MAX_WORD_LENGTH

# About three seconds of search.
STEPS = 3_000_000
_FIRST_TRY_STEPS = 15_000
_LAYOUTS = 4
_MIN_REPAIRS, _MAX_REPAIRS = 15, 150
_REPAIR_CELLS = 150_000  # Repairs times cells: about a second.
# One obscenity is worse than any number of other flaws.
_COSTS = {Kind.OBSCENITY: 10**6, Kind.NO_OWN_PLACE: 10, Kind.SECOND_PLACE: 1}
# A letter without a place weighs this many filled cells, so that a tighter weave counts as progress too.
_MISSING_WEIGHT = 2
# A try that is worse by this many cells is kept about one time in three, to escape from dead ends.
_TEMPERATURE = 1.3


@dataclass(frozen=True, slots=True)
class Design:
    """What a puzzle is to be like. Each cell of `frame` that has a face gets a letter; the rest stays.

    Without `backwards`, straight words run only down or as text is read. No straight line spells
    one of `obscenities`, unless it is inside a hidden word.
    """

    frame: Board
    adjacency: Adjacency = Adjacency.STRAIGHT
    overlap: bool = True
    backwards: bool = True
    language: str = "en"
    diagonals: bool = True
    obscenities: frozenset[str] = frozenset()
    right_to_left: bool = False

    @property
    def courses(self) -> list[Course]:
        forwards = 0 if self.backwards else -1 if self.right_to_left else 1
        return Course.all_on(self.frame, self.adjacency, forwards, self.diagonals)

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell, tile in enumerate(self.frame.tiles) if tile.face]


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`flaws` are those that no repair removed."""

    board: Board
    words: tuple[Word, ...]
    flaws: tuple[Flaw, ...] = ()


def blank_frame(rows: int, cols: int) -> Board:
    return Board(rows, cols, (Tile("?"),) * (rows * cols))


def generate(words: Sequence[str], design: Design, rng: random.Random) -> Puzzle:
    """A puzzle that holds all of these lower-case words, each in one place of its own where that can be.

    Raises `PuzzleError` if some don't fit, or if they fit only by spelling an obscenity.
    """
    words, size = list(dict.fromkeys(words)), f"{design.frame.rows}×{design.frame.cols}"
    finder = FlawFinder(design.frame, design.adjacency, words, design.obscenities)
    for _ in range(_LAYOUTS):
        paths = lay_out(words, design, rng)
        if missing := [word for word in words if word not in paths]:
            raise PuzzleError(
                f"Found no room in a {size} puzzle for {len(missing)} of the {len(words)} words: "
                f"{', '.join(missing)}. Choose a larger size, or leave words out."
            )
        paths = _moved_apart(paths, design, finder, rng)
        puzzle = _filled({word: paths[word] for word in words}, design, finder, rng)
        if all(flaw.kind is not Kind.OBSCENITY for flaw in puzzle.flaws):
            return puzzle
    raise PuzzleError(
        f"Each layout found for these words in a {size} puzzle spells an obscenity. "
        "Choose a larger size or another seed, or leave words out."
    )


def lay_out(words: Sequence[str], design: Design, rng: random.Random, steps: int = STEPS) -> dict[str, Path]:
    """A path for as many of the words as a search of so many steps can fit."""
    usable = as_set(design.cells)
    courses = design.courses
    canvas = Canvas(usable, courses, design.overlap, Effort(steps))
    possible = [word for word in dict.fromkeys(words) if _could_fit(word, canvas)]
    scatter(canvas, possible, rng)
    best = canvas.paths
    tries = _tries(possible, design, usable, courses, rng, steps)
    while len(best) < len(possible) and (paths := next(tries, None)) is not None:
        best = max(best, paths, key=len)
    return best


def _could_fit(word: str, canvas: Canvas) -> bool:
    return len(word) <= min(MAX_WORD_LENGTH, canvas.free.bit_count()) and canvas.has_room_for(word)


def _tries(
    words: Sequence[str], design: Design, usable: Cells, courses: list[Course], rng: random.Random, steps: int
) -> Iterator[dict[str, Path]]:
    """Layouts from searches that start afresh with ever more steps, so that one bad start costs little."""
    side_by_side = sum(map(len, words)) <= usable.bit_count()
    # Diagonal lines leave gaps that nothing else fills, and parallel lines leave the fewest.
    tidy = [[course for course in courses if course.steps[0][axis] == 0] for axis in (0, 1)]
    choices = [courses, tidy[0] + tidy[1], *tidy] if len(courses) > 1 else [courses]
    allowance = Effort(steps)
    for attempt in count():
        share = min(round(_FIRST_TRY_STEPS * 2**attempt + 100 * len(words)), allowance.steps)
        if design.overlap or not side_by_side or attempt == 0:
            effort = Effort(share)
            canvas = Canvas(usable, courses, design.overlap, effort)
            scatter(canvas, words, rng)
            yield weave(canvas, words, rng, effort)
            allowance.spend(share)
        for index in range(2**attempt * len(choices) if side_by_side else 0):
            effort = Effort(_FIRST_TRY_STEPS // 4 + len(words) * usable.bit_count() * 2)
            before = effort.steps
            yield pack(usable, choices[index % len(choices)], words, rng, effort)
            if not allowance.spend(before - effort.steps):
                return
        if not allowance.spend():
            return


def fill(paths: Mapping[str, Path], design: Design, rng: random.Random) -> Puzzle:
    """Write the words in, and give every other cell a random letter."""
    finder = FlawFinder(design.frame, design.adjacency, paths, design.obscenities)
    # A game that deals winding words takes any path for them, so it needs no second look.
    return _filled(paths, design, finder if design.adjacency is Adjacency.STRAIGHT else None, rng)


def _moved_apart(
    paths: dict[str, Path], design: Design, finder: FlawFinder, rng: random.Random
) -> dict[str, Path]:
    """The layout with words laid again wherever they make a flaw between them."""
    canvas = Canvas(as_set(design.cells), design.courses, design.overlap, Effort(STEPS))
    flaws = finder.find(paths, _letters(paths))
    for _ in range(_repairs(design, len(paths))):
        if not flaws:
            break
        cells = {
            rng.choice(flaw.cells)
            for flaw in rng.choices(flaws, list(map(_cost, flaws)), k=1 + len(flaws) // 8)
        }
        if rng.random() < 0.3:  # On a full board, another word has to make way.
            cells.add(rng.choice(rng.choice(list(paths.values()))))
        canvas.reset({word: path for word, path in paths.items() if cells.isdisjoint(path)})
        for word in sorted(paths.keys() - canvas.paths.keys(), key=lambda word: (-len(word), word)):
            if path := canvas.place_for(word, rng, shared=0):
                canvas.lay(word, path)
        if len(canvas.paths) == len(paths):
            left = finder.find(canvas.paths, _letters(canvas.paths))
            if sum(map(_cost, left)) <= sum(map(_cost, flaws)):
                paths, flaws = canvas.paths, left
    return paths


def _filled(
    paths: Mapping[str, Path], design: Design, finder: FlawFinder | None, rng: random.Random
) -> Puzzle:
    """Fillers that take part in a flaw are drawn again."""
    laid = _letters(paths)
    weights = filler_weights(list(laid.values()), design.language)
    letters, fillers = dict(laid), [cell for cell in design.cells if cell not in laid]
    flaws: list[Flaw] = []
    for _ in range(_repairs(design, len(paths))):
        letters |= zip(
            fillers, rng.choices(list(weights), list(weights.values()), k=len(fillers)), strict=True
        )
        flaws = finder.find(paths, letters) if finder else []
        choices = ([cell for cell in flaw.cells if cell not in laid] for flaw in flaws)
        if not (fillers := sorted({rng.choice(cells) for cells in choices if cells})):
            break
    tiles = {cell: letter_tile(letter, design.language) for cell, letter in letters.items()}
    words = tuple(Word(word, 0, path) for word, path in paths.items())
    return Puzzle(design.frame.with_tiles(tiles), words, tuple(flaws))


def _letters(paths: Mapping[str, Path]) -> dict[Cell, str]:
    return {cell: letter for word, path in paths.items() for letter, cell in zip(word, path, strict=True)}


def _cost(flaw: Flaw) -> int:
    return _COSTS[flaw.kind]


def _repairs(design: Design, words: int) -> int:
    """Straight lines are read once for all words, but winding paths are sought word by word."""
    cells = len(design.frame.tiles) * (1 if design.adjacency is Adjacency.STRAIGHT else 1 + words // 40)
    return min(_MAX_REPAIRS, max(_MIN_REPAIRS, _REPAIR_CELLS // cells))


def scatter(canvas: Canvas, words: Sequence[str], rng: random.Random) -> None:
    """Lay each word that fits, longest first. Only every other one seeks a crossing, or all would huddle."""
    for word in sorted(words, key=len, reverse=True):
        if path := canvas.place_for(word, rng, shared=rng.randint(0, 1)):
            canvas.lay(word, path)


def weave(canvas: Canvas, words: Sequence[str], rng: random.Random, effort: Effort) -> dict[str, Path]:
    """The fullest layout found, starting from what is on the canvas.

    Undoing words in the order they were laid would spend all its time on the last few. This takes back
    those around a random spot, and lays them and the missing ones again, sharing as much as they can.
    """
    best = kept = canvas.paths
    kept_cost = math.inf
    while len(best) < len(words) and effort.spend(len(words)):
        canvas.reset(_thinned(kept, rng))
        missing = [word for word in words if word not in canvas.paths]
        for word in sorted(missing, key=lambda word: -len(word) * rng.random()):
            shared = len(word) if rng.random() < 0.9 else rng.randrange(len(word))
            if effort.spend() and (path := canvas.place_for(word, rng, shared)):
                canvas.lay(word, path)
        cost = -_MISSING_WEIGHT * sum(map(len, canvas.paths)) - canvas.free.bit_count()
        if cost <= kept_cost + rng.expovariate(1 / _TEMPERATURE):
            kept, kept_cost = canvas.paths, cost
        best = max(best, canvas.paths, key=len)
    return best


def _thinned(paths: dict[str, Path], rng: random.Random) -> dict[str, Path]:
    """Without the words through a few random cells."""
    cells = sorted({cell for path in paths.values() for cell in path})
    cleared = set(rng.sample(cells, min(len(cells), rng.randint(1, 4))))
    return {word: path for word, path in paths.items() if cleared.isdisjoint(path)}
