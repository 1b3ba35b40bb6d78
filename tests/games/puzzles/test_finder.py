from hypothesis import given
from hypothesis import strategies as st

from bot.board.grid import Adjacency
from bot.games.catalogue import Catalogue
from bot.games.puzzles.finder import MAX_PATHS, Finder
from bot.games.rules import Rules
from bot.planning.steps import folded
from bot.words.tile_pool import is_tile_pool
from tests.board.boards import boards
from tests.words.paths import all_paths

BOGGLE = Catalogue().get("boggle")


def list_pool_paths(word, board, path=()):
    """Return every path where any tile may follow any other. Tracing omits those of equal tiles."""
    if not word:
        return [path]
    return [
        whole_path
        for cell, tile in enumerate(board.tiles)
        for letters in tile.spellings
        if word.startswith(letters) and cell not in path
        if not (tile.is_prefix and path) and not (tile.is_suffix and letters != word)
        for whole_path in list_pool_paths(word[len(letters) :], board, (*path, cell))
    ]


@given(boards(), st.sampled_from(Adjacency), st.text("aqu", min_size=1, max_size=4))
def test_it_finds_the_same_paths_as_tracing_does(board, adjacency, word):
    rules = Rules(BOGGLE, adjacency_override=adjacency)
    expected = set(
        list_pool_paths(word, folded(board, "en"))
        if is_tile_pool(board, rules)
        else all_paths(word, board, rules)
    )
    found = Finder(board, adjacency).find(folded(board, "en"), [word]).get(word, [])
    assert set(found) <= expected
    assert len(found) == min(len(expected), MAX_PATHS)
