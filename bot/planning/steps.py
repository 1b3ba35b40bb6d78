"""What a plan is made of."""

from dataclasses import dataclass, replace

from bot.board.grid import Board, Cell, Path
from bot.board.tile import Tile
from bot.board.word import Word
from bot.games.levels.gravity import with_rocks
from bot.games.missions import Tool
from bot.words.languages import alphabet, fold


@dataclass(frozen=True, slots=True)
class ToolUse:
    """`cell` is the one to destroy."""

    tool: Tool
    cell: Cell | None = None


Step = Word | ToolUse


@dataclass(frozen=True, slots=True)
class Move:
    """A `word` over `cells`, a tap on one cell, or a press of a `tool`'s button.

    `ends_level` marks the last word of a mission, after which no board need come.
    """

    cells: Path = ()
    word: Word | None = None
    tool: Tool | None = None
    ends_level: bool = False


def folded(board: Board, language: str) -> Board:
    """The board with its accents folded, as they are in words. A wildcard offers every letter."""

    def face(tile: Tile) -> str:
        if tile.is_wildcard:
            return "/".join(alphabet(language))
        return tile.face if tile.face.isascii() and language != "tr" else fold(tile.face, language)

    return replace(board, tiles=tuple(replace(tile, face=face(tile)) for tile in board.tiles))


def prepared(board: Board, language: str) -> Board:
    """A board as read or typed, made ready for planning a fall."""
    return with_rocks(folded(board, language))
