import pytest

from bot.board.grid import Adjacency, Board
from bot.board.tile import Tile
from bot.board.typed import parse_board
from bot.errors import BoardError


def reachable(text, cell, adjacency=Adjacency.KING):
    board = parse_board(text)
    return "".join(sorted(board.tiles[near].face for near in board.neighbours(adjacency)[cell]))


def test_cells_run_row_by_row():
    board = Board.from_faces(["ABC", "DEF"])
    assert (board.cell(1, 0), board.position(5)) == (3, (1, 2))
    assert board.with_tiles({3: Tile("X")}).faces == [["A", "B", "C"], ["X", "E", "F"]]


@pytest.mark.parametrize("rows", [[], [""], ["AB", "C"]])
def test_a_board_is_a_rectangle(rows):
    with pytest.raises(BoardError):
        Board.from_faces(rows)


def test_neighbours_do_not_wrap_round_an_edge():
    assert reachable("ABC DEF GHI", 3) == "ABEGH"
    assert reachable("ABC DEF GHI", 3, Adjacency.ORTHOGONAL) == "AEG"


def test_holes_neither_have_nor_are_neighbours():
    assert (reachable("A. #D", 0), reachable("A. #D", 1)) == ("D", "")


def test_a_diagonal_is_open_while_either_way_round_is():
    assert reachable("A:WR B / C D", 0) == "CD"
    assert reachable("A:WR B / C:WR D", 0) == "C"
    assert reachable("A:WR:WB B / C D", 0) == ""


def test_regions_depend_on_the_adjacency():
    board = parse_board("A.C / .E. / ... / JK.")
    assert board.regions(Adjacency.KING) == [{0, 2, 4}, {9, 10}]
    assert board.regions(Adjacency.ORTHOGONAL) == [{0}, {2}, {4}, {9, 10}]
