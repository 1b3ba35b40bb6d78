"""Which attempts explain a changed board that has uncertain tiles."""

import pytest

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.levels.used_tiles import UsedTiles
from bot.play.inference.attempt import Attempt, Effect, Timing
from bot.play.inference.tile_model import BoardChange, TileModel, explain_change
from bot.play.snapshot import BoardSnapshot
from bot.vision.reading import Layout

MODEL = TileModel(frozenset([UsedTiles.FALL_AND_REFILL]))
BEFORE = ["BDFG", "HJKL", "MNPQ", "COAT"]
ATTEMPT = Attempt(Word("coat", 1, (12, 13, 14, 15)), 0, 0.2, Timing(34), idle_s=1, prior=0.9)


def build_snapshot(rows, uncertain_cells):
    board = Board.from_faces(rows)
    centres = tuple((100 * col, 100 * row) for row in range(4) for col in range(4))
    faces = {cell: (board.tiles[cell].face,) for cell in uncertain_cells}
    return BoardSnapshot(board, Layout(4, 4, centres, (100, 100)), faces)


def explain_effect(before, after, delay_s):
    transition = explain_change(
        MODEL, BoardChange(before, after, [ATTEMPT], ATTEMPT.ended_s + delay_s, delay_s)
    )
    return transition and transition.effects[ATTEMPT]


def test_uncertain_tiles_that_fall_are_not_mistaken_for_an_animation():
    before = build_snapshot(BEFORE, uncertain_cells=(0, 1, 2))
    after = build_snapshot(["WXYZ", *BEFORE[:3]], uncertain_cells=(4, 5, 6))
    assert explain_effect(before, after, delay_s=0.8) is Effect.WHOLE


@pytest.mark.parametrize(("delay_s", "expected"), [(2, None), (4, Effect.UNKNOWN)])
def test_renewed_board_with_uncertain_tiles_is_adopted_once_an_animation_would_be_over(delay_s, expected):
    after = build_snapshot(["RSUV", "WXYZ", "EIEI", "VUSR"], uncertain_cells=(0, 5, 10, 15))
    assert explain_effect(build_snapshot(BEFORE, ()), after, delay_s) is expected
