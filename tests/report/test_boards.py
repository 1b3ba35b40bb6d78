import re

from bot.board.typed import parse_board
from bot.report.boards import format_board


def test_tiles_are_aligned_with_small_values():
    board = parse_board("# Qu:DW=10 U/M; SUB- E=1 じ")
    assert format_board(board) == "#        Qu₁₀ DW  U/M\nSUB-     E₁       じ"


def test_one_long_tile_does_not_push_a_wide_board_past_80_columns():
    lines = format_board(parse_board(f"Qu:DW=10 {'A ' * 19}; {'B ' * 20}")).splitlines()
    assert [len(line) for line in lines] == [64, 64]


def test_doubt_and_a_path_show_without_colour():
    assert format_board(parse_board("abcd"), unsure={1}, path=(3, 0)) == "A(2)  B?\nC     D(1)"


def test_walls_are_drawn():
    assert format_board(parse_board("A:WR B:WB / C D")) == "A | B\n    -\nC   D"


def test_colour_moves_nothing():
    board = parse_board("A:TW B / C .")
    coloured = format_board(board, {1}, (2,), colour=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == format_board(board, {1}, (2,)) != coloured
