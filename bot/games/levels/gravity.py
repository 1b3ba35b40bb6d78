"""What happens to a board when tiles vanish: those above fall, until a rock, a wall or the floor."""

from collections.abc import Collection

from bot.board.grid import Adjacency, Board, Cell, Path
from bot.board.tile import HOLE, ROCK, Bonus
from bot.board.word import Word


def cleared_by(board: Board, path: Path) -> frozenset[Cell]:
    """The path's cells, and those around each explosion on it. Rocks and walls withstand a blast."""
    blasts = (cell for cell in path if board.tiles[cell].bonus is Bonus.EX)
    around = (board.step(cell, *step) for cell in blasts for step in Adjacency.KING.steps)
    return frozenset(path).union(cell for cell in around if cell is not None)


def drops(board: Board, cleared: Collection[Cell]) -> dict[Cell, Cell]:
    """Where each tile that moves comes to rest, once these cells of a settled board are empty."""
    moves = {}
    for col in sorted({cell % board.cols for cell in cleared}):
        landing = board.cell(board.rows - 1, col)
        for cell in range(landing, -1, -board.cols):
            tile = board.tiles[cell]
            if (cell, cell + board.cols) in board.walls:
                landing = cell
            if tile.rock:
                landing = cell - board.cols
            elif tile.face and cell not in cleared:
                if landing != cell:
                    moves[cell] = landing
                landing -= board.cols
    return moves


def fall(board: Board, cleared: Collection[Cell]) -> Board:
    """The board after the fall. The holes left at the top are where a game drops new tiles in."""
    tiles = list(board.tiles)
    moves = drops(board, cleared)
    for cell in (*cleared, *moves):
        if not tiles[cell].rock:
            tiles[cell] = HOLE
    for source, target in moves.items():
        tiles[target] = board.tiles[source]
    return Board(board.rows, board.cols, tuple(tiles), board.walls, board.shape)


def after(board: Board, word: Word) -> Board:
    """The board once the word has gone. Nobody knows what will drop in, so a plan sees holes there."""
    return fall(board, cleared_by(board, word.path))


def with_rocks(board: Board) -> Board:
    """The board with every blank cell that holds a tile up marked as a rock.

    A picture does not tell a rock from a hole. But on a settled board no tile rests on a hole, and
    under a blank with nothing above it the difference changes no fall.
    """
    return board.with_tiles(
        {
            cell: ROCK
            for cell, tile in enumerate(board.tiles[board.cols :], board.cols)
            if not tile.face and board.tiles[cell - board.cols].face
            if (cell - board.cols, cell) not in board.walls
        }
    )
