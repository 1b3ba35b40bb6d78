"""Random boards, rolled with Boggle's own dice where it has a set of that size."""

import random
import re

from bot.board.grid import Adjacency, Board
from bot.board.tile import Tile
from bot.games.puzzles.flaws import FlawFinder
from bot.games.puzzles.generator import Design, Puzzle, generate
from bot.games.puzzles.letters import random_letters

# A face is a capital with any small letters after it; # is a blank. Editions of the 5×5 set differ slightly.
_ENGLISH_DICE = {
    (4, 4): """AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY
        DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ""",
    (5, 5): """AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST CEIILT CEILPT CEIPST
        DDHNOT DHHLOR DHLNOR DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU""",
    (6, 6): """AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY
        AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS
        EIILST EILPST EIO### EMTTTO ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU""",
}


def dice_for(rows: int, cols: int, language: str = "en") -> list[list[str]]:
    """The faces of each die in Boggle's set for this board; none if there is no such set."""
    dice = _ENGLISH_DICE.get((rows, cols), "") if language == "en" else ""
    return [[face.strip("#") for face in re.findall(r"[A-Z#][a-z]*", die)] for die in dice.split()]


def roll_board(rows: int, cols: int, rng: random.Random, language: str = "en") -> Board:
    """A shaken board. Without a set of dice, letters are drawn by the language's frequencies."""
    if dice := dice_for(rows, cols, language):
        rng.shuffle(dice)
        faces = [rng.choice(die) for die in dice]
    else:
        faces = random_letters(rows * cols, rng, language)
    return Board(rows, cols, tuple(map(Tile, faces)))


def roll_puzzle(design: Design, rng: random.Random) -> Puzzle:
    """A shaken board with the frame's holes, on which no straight line spells an obscenity."""
    frame = design.frame
    if not dice_for(frame.rows, frame.cols, design.language):
        return generate((), design, rng)
    finder = FlawFinder(frame, Adjacency.STRAIGHT, (), design.obscenities)
    while True:
        rolled = roll_board(frame.rows, frame.cols, rng, design.language)
        board = frame.with_tiles({cell: rolled.tiles[cell] for cell in design.cells})
        if not finder.find(
            {}, {cell: tile.face.lower() for cell, tile in enumerate(board.tiles) if tile.face}
        ):
            return Puzzle(board, ())
