"""How fast the generator is, and how often it succeeds beside dropping each word at a random free place."""

import random
import time
import zlib
from collections import Counter
from dataclasses import replace
from statistics import median

from bot.board.grid import Adjacency
from bot.board.tile import Tile
from bot.board.word import Word
from bot.errors import PuzzleError
from bot.games.puzzles.drafting import side_for
from bot.games.puzzles.generator import Design, Puzzle, blank_frame, generate, lay_out
from bot.games.puzzles.letters import random_letters
from bot.words.wordlists import common_words, obscenities
from tests.support.puzzle_checks import CLASS_LISTS, faults

SEEDS = 20
CLASS_SEEDS = 500


def unchecked(words, design, rng):
    """The baseline: the first layout, with random fillers."""
    paths = lay_out(words, design, rng)
    faces = random_letters(len(design.cells), rng)
    for word, path in paths.items():
        for letter, cell in zip(word, path, strict=True):
            faces[cell] = letter.upper()
    board = replace(design.frame, tiles=tuple(map(Tile, faces)))
    return Puzzle(board, tuple(Word(word, 0, path) for word, path in paths.items()))


def class_puzzles(obscene):
    print(f"\nPuzzles with a fault, of {CLASS_SEEDS}: the generator's, and in brackets the baseline's")
    kinds = ("obscene", "two places", "no own place")
    print(" " * 14 + "".join(f"{kind:>14}" for kind in kinds))
    for name, words in CLASS_LISTS.items():
        for side in (side_for(words, Adjacency.STRAIGHT), 15):
            design = Design(blank_frame(side, side), obscenities=obscene)
            ours, theirs = (
                Counter(
                    fault
                    for seed in range(CLASS_SEEDS)
                    for fault in faults(make(words, design, random.Random(seed)), obscene)
                )
                for make in (generate, unchecked)
            )
            counts = (f"{ours[kind]} ({theirs[kind]})".rjust(14) for kind in kinds)
            print(f"{name} {side}×{side}".ljust(14) + "".join(counts))


def exact_fill(vocabulary, cells, rng):
    """Words with just as many letters as there are cells."""
    while True:
        words = []
        for word in rng.sample(vocabulary, cells):
            words.append(word)
            if sum(map(len, words)) == cells:
                return words


def main():
    vocabulary = [word for word in common_words() if 4 <= len(word) <= 9]
    obscene = obscenities("en")
    cases = {
        "30 words, 15×15 straight (target: under 1 s)": (
            Design(blank_frame(15, 15)),
            lambda rng: rng.sample(vocabulary, 30),
        ),
        "11 words, 8×8 orthogonal": (
            Design(blank_frame(8, 8), Adjacency.ORTHOGONAL),
            lambda rng: rng.sample(vocabulary, 11),
        ),
        "exact fill, 10×10 orthogonal, no overlap": (
            Design(blank_frame(10, 10), Adjacency.ORTHOGONAL, overlap=False),
            lambda rng: exact_fill(vocabulary, 100, rng),
        ),
    }
    print(f"{'':<46}{'made':>6}{'baseline':>10}{'median s':>10}{'worst s':>9}  checksum")
    for label, (design, draw) in cases.items():
        seconds, boards, baseline = [], [], 0
        for seed in range(SEEDS):
            words = draw(random.Random(seed))
            # With no steps to spend, the generator makes its first pass alone and takes nothing back.
            baseline += len(lay_out(words, design, random.Random(seed), steps=0)) == len(words)
            started = time.perf_counter()
            try:
                boards.append(
                    generate(words, replace(design, obscenities=obscene), random.Random(seed)).board.faces
                )
            except PuzzleError as error:
                print(f"  seed {seed}: {error}")
            seconds.append(time.perf_counter() - started)
        made, checksum = f"{len(boards)}/{SEEDS}", zlib.crc32(repr(boards).encode())
        print(
            f"{label:<46}{made:>6}{baseline:>10}{median(seconds):>10.3f}{max(seconds):>9.3f}  {checksum:08x}"
        )

    started = time.perf_counter()
    placed = lay_out(random.Random(0).sample(vocabulary, 100), Design(blank_frame(10, 10)), random.Random(0))
    print(
        f"Giving up on 100 words in 10×10, with {len(placed)} placed: {time.perf_counter() - started:.1f} s"
    )
    class_puzzles(obscene)


if __name__ == "__main__":
    main()
