"""Finds listed words on a board that stays as it is."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.board.grid import Adjacency, Board, Cell
from bot.board.notation import parse_face
from bot.board.tile import HOLE, WILDCARD, Tile
from bot.board.word import Word
from bot.games.puzzles.finder import Finder
from bot.games.rules import Rules
from bot.planning.steps import folded
from bot.words.languages import fold
from bot.words.tile_pool import is_tile_pool
from bot.words.tracing import trace

WORD_SEARCH = "wordsearch"

_SMALLEST_SIDE = 5
_LARGEST_BOGGLE_SIDE = 7
_TILES_PER_MISREADING = 40
# Three lines of four letters don't match a list by chance.
_TELLING_WORDS, _TELLING_LENGTH = 3, 4
_FEWEST_WINDING, _FEWEST_STEPS, _FEWEST_SURE = 5, 14, 3


class PictureText(NamedTuple):
    """What a picture shows round a board. `read_list` gives its list, if that runs as the rules say."""

    is_printed: bool
    read_list: Callable[[Rules], Sequence[str]]


def find_listed(board: Board, mission: Sequence[str], rules: Rules) -> list[Word]:
    """Those of the words that the board holds, in the list's order.

    SAND is also the start of SANDAL, but a game wants it where it stands alone. A word that winds may
    have several paths, and the one meant is likely to keep off the tiles that other words need.
    """
    texts = [fold(word, rules.language) for word in mission]
    if is_tile_pool(board, rules):  # `Finder` would stop at its step limit, among permutations.
        traces = (trace(text, board, rules) for text in dict.fromkeys(texts))
        return [Word(traced.text, traced.score, traced.path) for traced in traces if traced.found]
    found = Finder(board, rules.adjacency).find(folded(board, rules.language), texts)
    scorer, words = rules.scorer(board), []
    needed = Counter(cell for paths in found.values() for cell in set(paths[0]).intersection(*paths))
    for text, paths in found.items():
        longer = [
            set(path)
            for other, others in found.items()
            if len(other) > len(text) and (text in other or text[::-1] in other)
            for path in others
        ]
        alone = [path for path in paths if not any(cells.issuperset(path) for cells in longer)]
        options = [Word(text, scorer.score(text, path), path) for path in alone or paths]
        words.append(max(options, key=lambda word: (word.score, -sum(needed[cell] for cell in word.path))))
    return words


def _is_plain(board: Board) -> bool:
    """Whether a list is worth looking for, in a game that nothing has named."""
    odd = sum(len(tile.face) > 1 or tile.points is not None for tile in board.tiles)
    return odd <= len(board.tiles) // _TILES_PER_MISREADING and min(board.rows, board.cols) >= _SMALLEST_SIDE


def recognise_word_search(
    board: Board,
    unsure: Collection[Cell],
    rules: Rules,
    given: Sequence[str] | None,
    page: PictureText | None,
) -> tuple[Adjacency, Sequence[str]] | None:
    """How the words run and which are sought, if an unknown game is a word search.

    They are those `given`, else those of the page. A printed grid that is larger than any Boggle board
    is a word search even if no list can be read.
    """
    is_large = page is not None and _is_large_and_plain(board)
    is_plain = _is_plain(board.with_tiles(dict.fromkeys(unsure, HOLE)))
    if rules.adjacency is not Adjacency.STRAIGHT or not (is_large or is_plain):
        return None
    listed = page.read_list(rules) if page and given is None else given or ()
    is_printed = page is not None and is_large and page.is_printed
    straight = (
        (Adjacency.STRAIGHT, listed) if is_printed or is_word_search(board, listed, rules.language) else None
    )
    held = len(find_listed(board, listed, rules))
    if (
        not page
        or given is not None
        or rules.adjacency_override
        or (listed and held == len(listed) >= _FEWEST_WINDING)
    ):
        return straight
    # A game of Boggle may list the words found so far, and those turn at any angle.
    for adjacency in (Adjacency.ORTHOGONAL, Adjacency.KING)[: 1 + is_printed]:
        winding = replace(rules, adjacency_override=adjacency)
        words = page.read_list(winding)
        found = find_listed(board, words, winding)
        # Winding paths spell much by chance, so the board must hold nearly all of a fair list.
        is_fair = sum(len(word.path) - 1 for word in found) >= _FEWEST_STEPS and len(found) >= held + 2
        if is_fair and len(words) - len(found) <= len(words) // _FEWEST_WINDING * (
            adjacency is Adjacency.ORTHOGONAL
        ):
            return adjacency, words
    return straight


def _is_large_and_plain(board: Board) -> bool:
    marked = sum(bool(tile.bonus) or tile.points is not None for tile in board.tiles)
    shorter, longer = sorted((board.rows, board.cols))
    is_large = shorter >= _LARGEST_BOGGLE_SIDE and longer > _LARGEST_BOGGLE_SIDE
    return is_large and marked <= len(board.tiles) // _TILES_PER_MISREADING


def settle_doubts(
    board: Board, unsure: Collection[Cell], mission: Sequence[str], rules: Rules
) -> dict[Cell, Tile]:
    """The letters that doubtful tiles must have, for a word that is otherwise missing to lie on one line."""
    if not unsure or rules.profile.gravity or rules.adjacency is not Adjacency.STRAIGHT:
        return {}
    found = find_listed(board, mission, rules)
    missing = {fold(word, rules.language) for word in mission} - {word.text for word in found}
    doubtful = set(unsure).difference(*(word.path for word in found))
    blanked = folded(board.with_tiles(dict.fromkeys(doubtful, Tile(WILDCARD))), rules.language)
    settled: dict[Cell, Tile] = {}
    for text, (path, *others) in Finder(board, rules.adjacency).find(blanked, sorted(missing)).items():
        if others or len(path) != len(text) or len(set(path) - doubtful) < _FEWEST_SURE:
            continue
        letters = {cell: Tile(parse_face(letter)) for cell, letter in zip(path, text, strict=True)}
        changed = {
            c: tile for c, tile in letters.items() if c in doubtful and tile.face != board.tiles[c].face
        }
        if _TELLING_LENGTH * len(changed) <= len(text):
            settled = changed | settled
    return settled


def is_word_search(board: Board, listed: Sequence[str], language: str) -> bool:
    """Whether most of the listed words run in straight lines."""
    texts = [fold(word, language) for word in listed]
    straight = Finder(board, Adjacency.STRAIGHT).find(folded(board, language), texts)
    telling = sum(len(text) >= _TELLING_LENGTH for text in straight)
    return telling >= _TELLING_WORDS and 2 * len(straight) > len(listed)
