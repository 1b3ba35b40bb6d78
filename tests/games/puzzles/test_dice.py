import random
from collections import Counter

import pytest

from bot.games.puzzles.dice import dice_for, roll_board


@pytest.mark.parametrize("side", [4, 5, 6])
def test_each_set_has_a_six_sided_die_for_every_cell(side):
    assert [len(die) for die in dice_for(side, side)] == [6] * side**2


def test_letters_that_share_a_die_never_show_together():
    boards = [{tile.face for tile in roll_board(4, 4, random.Random(seed)).tiles} for seed in range(300)]
    assert any("Qu" in faces for faces in boards)
    assert not any({"F", "K"} <= faces or {"B", "J"} <= faces for faces in boards)


def test_other_boards_follow_the_language():
    faces = Counter(tile.face for tile in roll_board(40, 40, random.Random(1), "es").tiles)
    assert {face for face, _ in faces.most_common(2)} == {"E", "A"}
    assert faces["Ñ"] > 0


def test_a_seed_gives_one_board():
    assert roll_board(3, 7, random.Random(5)) == roll_board(3, 7, random.Random(5))
