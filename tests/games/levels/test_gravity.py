from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bot.board.grid import Board
from bot.board.tile import HOLE, ROCK, Tile
from bot.board.typed import parse_board
from bot.games.levels.gravity import cleared_by, drops, fall, with_rocks


def fall_by_single_steps(board, cleared):
    """The plainest model of gravity: any tile over a gap moves down one cell, until none can."""
    tiles = [HOLE if cell in cleared and not tile.rock else tile for cell, tile in enumerate(board.tiles)]
    for _ in range(board.rows):
        for upper in range(len(tiles) - board.cols):
            lower = upper + board.cols
            if tiles[upper].face and tiles[lower] == HOLE and (upper, lower) not in board.walls:
                tiles[upper], tiles[lower] = HOLE, tiles[upper]
    return replace(board, tiles=tuple(tiles))


@st.composite
def falls(draw):
    """A settled board whose tiles are numbered by their `points`, and the cells to clear."""
    rows, cols = draw(st.integers(1, 7)), draw(st.integers(1, 4))
    cells = st.integers(0, rows * cols - 1)
    tiles = [
        draw(st.sampled_from([Tile("A", points=cell)] * 5 + [ROCK, HOLE])) for cell in range(rows * cols)
    ]
    walls = {(cell, cell + cols) for cell in draw(st.sets(cells, max_size=3)) if cell < (rows - 1) * cols}
    board = fall_by_single_steps(Board(rows, cols, tuple(tiles), frozenset(walls)), ())
    return board, draw(st.frozensets(cells))


@given(falls())
def test_each_column_keeps_its_other_tiles_in_their_order(case):
    board, cleared = case
    fallen = fall(board, cleared)
    for col in range(board.cols):
        kept = [board.tiles[cell] for cell in range(col, len(board.tiles), board.cols) if cell not in cleared]
        assert [tile for tile in fallen.tiles[col :: board.cols] if tile.face] == [t for t in kept if t.face]


@given(falls())
def test_rocks_and_walls_stay(case):
    board, cleared = case
    fallen = fall(board, cleared)
    assert [tile.rock for tile in fallen.tiles] == [tile.rock for tile in board.tiles]
    assert fallen.walls == board.walls


@given(falls())
def test_a_fall_ends_where_single_steps_do(case):
    assert fall(*case) == fall_by_single_steps(*case)


@given(falls())
def test_drops_say_where_each_tile_went(case):
    board, cleared = case
    fallen, moves = fall(board, cleared), drops(board, cleared)
    for cell, tile in enumerate(board.tiles):
        if tile.face and cell not in cleared:
            assert fallen.tiles[moves.get(cell, cell)] == tile


@given(falls())
def test_rocks_guessed_from_a_picture_give_the_same_fall(case):
    board, cleared = case
    seen = replace(board, tiles=tuple(tile if tile.face else HOLE for tile in board.tiles))
    letters = {cell for cell in cleared if board.tiles[cell].face}
    assert fall(with_rocks(seen), letters).faces == fall(board, letters).faces


def test_an_explosion_clears_its_neighbours_but_no_rock():
    board = parse_board("A B C D\nE F:EX # H\nI J K L\nM N O P")
    assert cleared_by(board, (5, 9, 13)) == {0, 1, 2, 4, 5, 8, 9, 10, 13}
    assert cleared_by(board, (0, 1, 2)) == {0, 1, 2}
