"""An invented game's words and points. None of it goes through the bot's `Scorer` or solver."""

import random
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from zlib import crc32

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.tile import Tile
from bot.games.puzzles.dice import roll_board
from bot.games.rules import Rules
from bot.mock.apps.referee import Referee, Verdict
from bot.mock.apps.traits import Traits
from bot.words.bundled import bundled_list
from bot.words.languages import fold

_LIKELY_PERCENT = 90
_FEWEST_WORDS = 10
_MOST_ROLLS = 30
_REFILLS = "EEEEEAAAAIIIOOOUTTTNNNSSSRRRLLDDHHCMPGBW"
_VALUES = {"d g": 2, "b c m p": 3, "f h v w y": 4, "k qu": 5, "j x": 8, "q z": 10}
_TILE_VALUES = {face: value for faces, value in _VALUES.items() for face in faces.split()}

Scoring = Callable[[str, Sequence[Tile]], int]


def _tile_value(tile: Tile) -> int:
    return _TILE_VALUES.get(tile.face.lower(), 1)


def _by_length(*points: int) -> Scoring:
    """`points` begin at two letters, and the last holds for all longer words."""
    return lambda word, _: points[min(max(len(word) - 2, 0), len(points) - 1)]


SCORINGS: dict[str, Scoring] = {
    "boggle": _by_length(1, 1, 1, 2, 3, 5, 11),
    "hundreds": _by_length(100, 100, 400, 800, 1400, 1800, 2200, 2600),
    "tens": _by_length(10, 20, 30, 50, 80, 120, 200),
    "lexica": _by_length(0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55),
    "length": lambda word, _: len(word),
    "squares": lambda word, _: (len(word) - 1) ** 2,
    "one": _by_length(1),
    "letters": lambda _, tiles: sum(map(_tile_value, tiles)),
    "by word": lambda word, _: len(word) + crc32(word.encode()) % 7,  # As if rarer words paid more.
}


class Change(NamedTuple):
    """The board `before` a word, the cells that it `used`, and by cell the row that each tile fell from."""

    before: Board
    used: Path
    origins: Mapping[Cell, int]


class OwnReferee(Referee):
    """`paths` has every word that the game takes on its first board, and `solutions` what each is worth."""

    def __init__(self, board: Board, rules: Rules, traits: Traits) -> None:
        self._traits, self._rng = traits, random.Random(f"tiles {traits.seed}")
        board = replace(board, tiles=tuple(map(self._printed, board.tiles)))
        self._listed = (
            _bundled(traits.language, traits.word_list) if traits.words is None else sorted(traits.words)
        )
        on_board = _words_on(board, self._listed, traits.language)
        self.paths = {word: path for word, path in on_board.items() if _takes(traits, word)}
        super().__init__(board, rules, self.paths)
        self.last_change = Change(board, (), {})
        self._scoring = SCORINGS[traits.scoring]
        self.solutions = {word: self._points(word, path) for word, path in self.paths.items()}

    @property
    def possible(self) -> int:
        return sum(self.solutions.values())

    @property
    def all_found(self) -> bool:
        return len(self.found) == len(self.paths) and self._traits.used_tiles == "stay"

    def takes(self, word: str) -> bool:
        """Whether the game would take it, on a board that had its letters."""
        index = bisect_left(self._listed, word)
        return word in self._listed[index : index + 1] and _takes(self._traits, word)

    def words_left_by_tile(self) -> tuple[int, ...]:
        counts = [0] * len(self.board.tiles)
        for word in self.paths.keys() - self.found.keys():
            for cell in self.paths[word]:
                counts[cell] += 1
        return tuple(counts)

    def judge(self, path: Path) -> tuple[str, Verdict, int]:
        text, verdict, points = super().judge(path)
        if verdict is Verdict.ACCEPTED and self._traits.used_tiles != "stay":
            self._use(path)
        return text, verdict, points

    def _use(self, path: Path) -> None:
        board, used_tiles, tiles, origins = self.board, self._traits.used_tiles, list(self.board.tiles), {}
        for col in range(board.cols) if used_tiles != "replaced" else ():
            column = range(col, len(tiles), board.cols)
            kept = [cell for cell in column if cell not in path]
            gap = len(column) - len(kept)
            for row, cell in enumerate(column):
                source = kept[row - gap] if row >= gap else None
                new = self._new_tile() if used_tiles == "fall and refill" else Tile("")
                tiles[cell] = new if source is None else board.tiles[source]
                if source != cell:
                    origins[cell] = row - gap if source is None else source // board.cols
        for cell in path if used_tiles == "replaced" else ():
            tiles[cell] = self._new_tile()
        self.board, self.last_change = replace(board, tiles=tuple(tiles)), Change(board, path, origins)

    def _new_tile(self) -> Tile:
        return self._printed(Tile(self._rng.choice(_REFILLS)))

    def _printed(self, tile: Tile) -> Tile:
        prints_value = self._traits.prints_values and self._traits.scoring == "letters"
        return replace(tile, points=_tile_value(tile)) if prints_value else tile

    def _is_word(self, text: str, path: Path) -> bool:
        return self.takes(text)

    def _points(self, word: str, path: Path) -> int:
        return self._scoring(word, [self.board.tiles[cell] for cell in path])


def deal_round(rules: Rules, traits: Traits, rng: random.Random) -> OwnReferee:
    """The dice are rolled again while they give too few words."""
    if traits.board:
        return OwnReferee(traits.board, rules, traits)
    for _ in range(_MOST_ROLLS):
        board = roll_board(traits.side, traits.side, rng, traits.language)
        blanks = {cell: Tile("E") for cell, tile in enumerate(board.tiles) if not tile.face}
        pairs = {c: Tile(t.face[0]) for c, t in enumerate(board.tiles) if t.face[1:] and t.face != "Qu"}
        referee = OwnReferee(board.with_tiles(blanks | pairs), rules, traits)
        if len(referee.paths) >= _FEWEST_WORDS:
            break
    return referee


def _takes(traits: Traits, word: str) -> bool:
    if not traits.min_length <= len(word) <= traits.max_length or word in traits.lacks:
        return False
    if traits.word_list == "share" and traits.words is None:
        return random.Random(f"{traits.seed} {word}").random() < traits.word_share
    return True


@cache
def _bundled(language: str, word_list: str) -> list[str]:
    """Sorted."""
    bundled = bundled_list(language)
    words = list(bundled)
    if word_list == "likely":
        return [word for word in words if bundled.likelihood(word) >= _LIKELY_PERCENT / 100]
    if word_list == "no plurals":
        plurals = {word + "s" for word in words if not word.endswith("s")}
        return [word for word in words if word not in plurals]
    return words


def _words_on(board: Board, sorted_words: Sequence[str], language: str) -> dict[str, Path]:
    neighbours = board.neighbours(Adjacency.KING)
    letters = [[fold(spelling, language) for spelling in tile.choices] for tile in board.tiles]
    found: dict[str, Path] = {}
    stack: list[tuple[str, Path]] = [(text, (cell,)) for cell, texts in enumerate(letters) for text in texts]
    while stack:
        text, path = stack.pop()
        index = bisect_left(sorted_words, text)
        if index < len(sorted_words) and sorted_words[index].startswith(text):
            if sorted_words[index] == text:
                found[text] = path
            onward = (cell for cell in neighbours[path[-1]] if cell not in path)
            stack += [(text + more, (*path, cell)) for cell in onward for more in letters[cell]]
    return found
