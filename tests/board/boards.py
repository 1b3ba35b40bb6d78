"""Hypothesis strategies for boards with every kind of tile."""

from hypothesis import strategies as st

from bot.board.grid import Board
from bot.board.tile import HOLE, ROCK, Bonus, Tile

FACES = ("A", "A", "A", "Q", "U", "U", "Qu", "AU", "A/U", "Q/AU", "UA-", "-AQ", "-U", "Á")

tiles = st.builds(
    Tile, st.sampled_from(FACES), st.none() | st.sampled_from(Bonus), st.none() | st.integers(0, 12)
)


@st.composite
def boards(draw, max_side=3):
    rows, cols = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    cells = [
        draw(draw(st.sampled_from([tiles] * 6 + [st.sampled_from([HOLE, ROCK])]))) for _ in range(rows * cols)
    ]
    cells[draw(st.integers(0, len(cells) - 1))] = draw(tiles)
    sides = [(cell, cell + 1) for cell in range(rows * cols) if (cell + 1) % cols]
    sides += [(cell, cell + cols) for cell in range((rows - 1) * cols)]
    walls = draw(st.frozensets(st.sampled_from(sides), max_size=3)) if sides else frozenset()
    return Board(rows, cols, tuple(cells), walls)
