import pytest

from bot.board.typed import parse_board
from bot.play.snapshot import BoardSnapshot, is_different_board, is_extended_board, is_same_board
from bot.vision.reading import Layout


def build_snapshot(letters, unsure=()):
    board = parse_board(letters)
    layout = Layout.in_box((0, 0, 100 * board.cols, 100 * board.rows), board.rows, board.cols)
    return BoardSnapshot(board, layout, dict.fromkeys(unsure, ()))


@pytest.mark.parametrize(
    ("new", "same", "another"),
    [
        (build_snapshot("PERS LATG SINE TERS"), True, False),
        (build_snapshot("PERS LIIG SINE TERS", unsure=(5, 6)), True, False),
        (build_snapshot("PERO L..G SINE TERS"), False, False),
        (build_snapshot("PERS LATG SINE"), False, False),
        (build_snapshot("PERS LATG SINE TOYS"), False, True),
        (build_snapshot("CATS OXEN WZJK BQVM", unsure=(0,)), False, True),
        (build_snapshot("CAT OXE WZJ"), False, True),
    ],
)
def test_a_board_that_is_partly_covered_is_neither_back_nor_gone(new, same, another):
    old = build_snapshot("PERS LATG SINE TERS")
    assert (is_same_board(old, new), is_different_board(old, new)) == (same, another)


def test_crop_keeps_tiles_positions_and_uncertainty():
    whole = build_snapshot("PERS LATG SINE TERS", unsure=(0, 6))
    cropped = whole.crop(range(1, 4), range(1, 4))
    assert cropped.board.faces == [list("ATG"), list("INE"), list("ERS")]
    assert (cropped.layout.centres[0], list(cropped.uncertain_faces)) == ((150, 150), [1])
    assert is_extended_board(cropped, whole)
