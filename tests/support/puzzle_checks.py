"""Checks a generated puzzle by brute force."""

from collections import Counter
from itertools import product

CLASS_LISTS = {
    name: words.split()
    for name, words in {
        "farm": "horse sheep goat chicken rabbit donkey tractor barn duck piglet",
        "pets": "cat dog rat ant bee hen cow pig bat owl goat toad",
        "nested": "rain rainbow sun sunshine snow snowman",
    }.items()
}


def runs(board):
    """The text and the cells of every straight run, found without the generator's code."""
    for row, col, down, right in product(range(board.rows), range(board.cols), (-1, 0, 1), (-1, 0, 1)):
        text, cells = "", []
        while (down or right) and 0 <= row < board.rows and 0 <= col < board.cols:
            cells.append(row * board.cols + col)
            text += board.tiles[cells[-1]].face.lower()
            yield text, cells
            row, col = row + down, col + right


def places(board, word):
    return {frozenset(cells) for text, cells in runs(board) if text == word}


def faults(puzzle, obscene):
    paths = {word.text: set(word.path) for word in puzzle.words}
    own, found = Counter(), set()
    for text, cells in runs(puzzle.board):
        if text in obscene:
            found.add("obscene")
        if text in paths and not any(set(cells) <= path for other, path in paths.items() if other != text):
            own[text] += 1
    return found | {"no own place" if own[word] == 0 else "two places" for word in paths if own[word] != 1}
