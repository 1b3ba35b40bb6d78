"""A board as a graph of hops, which has the adjacency and every special tile built in.

The solver and the tracer just follow it, so neither knows of walls, prefixes or straight lines.
"""

from collections.abc import Iterable, Sequence

from bot.board.grid import Adjacency, Board, Cell
from bot.games.rules import Rules
from bot.words.languages import spellings as spellings_of
from bot.words.tile_pool import Hop, TilePool, is_tile_pool


def first_hops(board: Board, rules: Rules) -> list[Hop]:
    """Every way to start a word. An either/or tile or a wildcard gives one hop for each of its spellings."""
    if is_tile_pool(board, rules):
        return TilePool(board, rules).get_first_hops()
    spellings = [spellings_of(tile, rules.language) for tile in board.tiles]
    if rules.adjacency is Adjacency.STRAIGHT:
        # Each direction is a graph of its own, which a path can enter only at its first tile.
        graphs = [_onward_hops(board, spellings, _line(board, *step)) for step in rules.adjacency.steps]
    else:
        graphs = [_onward_hops(board, spellings, board.neighbours(rules.adjacency))]
    return [
        (letters, cell, [hop for graph in graphs for hop in graph[cell]])
        for cell in range(len(board.tiles))
        for letters in spellings[cell]
    ]


def _line(board: Board, down: int, right: int) -> list[tuple[Cell, ...]]:
    targets = (board.step(cell, down, right) for cell in range(len(board.tiles)))
    return [() if target is None else (target,) for target in targets]


def _onward_hops(
    board: Board, spellings: Sequence[Iterable[str]], neighbours: Sequence[Iterable[Cell]]
) -> list[list[Hop]]:
    onward: list[list[Hop]] = [[] for _ in board.tiles]
    arrivals = [
        [] if tile.is_prefix else [(letters, cell, onward[cell]) for letters in spellings[cell]]
        for cell, tile in enumerate(board.tiles)
    ]
    for cell, tile in enumerate(board.tiles):
        if not tile.is_suffix:
            onward[cell].extend(hop for near in neighbours[cell] for hop in arrivals[near])
    return onward
