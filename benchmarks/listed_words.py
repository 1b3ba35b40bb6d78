"""How much of the list beside a word search is read, on screens and pages drawn in the tests' typefaces.

On the screens the grid is given, so that only the list's reader is measured. The pages go through
`bot.solve`, so a word counts only if its tiles were read too.
"""

import random
import time
from collections import Counter
from itertools import product

import bot
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.vision.word_list import read_listed_words
from tests.support.invented.paint import FONTS
from tests.support.invented.word_searches import CASES, PLACES, WEAR, printed_page, search_screen, worn


def screens(font):
    rules = Rules(Catalogue().get("wordsearch"))
    for seed, (case, place) in enumerate(product(CASES, PLACES)):
        pixels, reading, words = search_screen(random.Random(f"{font.stem}{seed}"), font, case, place)
        started = time.process_time()
        yield words, read_listed_words(pixels, reading, rules), time.process_time() - started


def pages(wear):
    for font in FONTS:
        rng = random.Random(f"{font.stem}{wear}")
        image, _, words = printed_page(rng, font)
        pixels, started = worn(rng, image, wear), time.process_time()
        try:
            found = [word.text for word in bot.solve(pixels[..., ::-1])]
        except bot.WordswipeError:
            found = []
        yield words, found, time.process_time() - started


def report(name, trials):
    sums = Counter()
    for words, found, seconds in trials:
        sums.update(listed=len(words), read=len({*found} & {*words}), false=len({*found} - {*words}))
        sums.update(pictures=1, seconds=seconds)
    counts = "".join(f"{sums[key]:>7}" for key in ("listed", "read", "false"))
    print(f"{name:<28}{counts}{sums['seconds'] / sums['pictures']:>7.2f}", flush=True)


def main():
    print(f"{'':<28}{'listed':>7}{'read':>7}{'false':>7}{'CPU s':>7}")
    for font in FONTS:
        report(font.stem, screens(font))
    for wear in WEAR:
        report(f"{wear} pages", pages(wear))


if __name__ == "__main__":
    main()
