import pytest

from bot.board.grid import Adjacency
from bot.games.puzzles.generator import Design, blank_frame
from bot.report.puzzles import instructions_for


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({}, "across, down or diagonally, and may be backwards."),
        ({"backwards": False, "diagonals": False}, "It runs across or down."),
        ({"adjacency": Adjacency.ORTHOGONAL}, "but not diagonally."),
        ({"language": "de"}, "backwards. (ä = ae)"),
    ],
)
def test_the_instructions_say_how_the_words_are_hidden(settings, ending):
    assert instructions_for(Design(blank_frame(9, 9), **settings), ["Äpfel", "New York"]).endswith(ending)
