"""How well the bundled English list, and its likelihoods, match the words that a real game accepts.

Run `python -m benchmarks.word_lists` with WORDSWIPE_SHARED naming the folder that holds
solver/wordblitz-boards.jsonl. The baselines are the public-domain lists beside that file.
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.words.trie import WordList
from bot.words.wordlists import load_word_list
from tests.support.accepted_words import Find, finds_on, load_cases, recall_and_precision

STRICT_LIST = "enable2k.txt"
BASELINES = (STRICT_LIST, "yawl.txt")


def show_likelihoods(finds: Sequence[Find], strict: WordList) -> None:
    print(f"\n{'Likelihood':14}{'Finds':>8}{'Word Blitz takes':>18}{f'{STRICT_LIST} has':>18}")
    for likelihood in sorted({find.word.likelihood for find in finds}, reverse=True):
        group = [find for find in finds if find.word.likelihood == likelihood]
        taken = sum(find.accepted for find in group) / len(group)
        listed = sum(find.word.text in strict for find in group) / len(group)
        print(f"{likelihood:<14}{len(group):8,}{taken:18.1%}{listed:18.1%}")


def main() -> None:
    folder = Path(os.environ.get("WORDSWIPE_SHARED", "")) / "solver"
    if not (folder / "wordblitz-boards.jsonl").is_file():
        sys.exit("Set WORDSWIPE_SHARED to the folder that holds solver/wordblitz-boards.jsonl.")
    cases = load_cases(folder / "wordblitz-boards.jsonl")
    lists = {"bundled": load_word_list()} | {name: load_word_list(path=folder / name) for name in BASELINES}
    finds = {name: finds_on(cases, word_list) for name, word_list in lists.items()}
    print(f"{len(cases)} Word Blitz boards, {sum(len(case.accepted) for case in cases):,} accepted words")
    print(f"{'List':14}{'Finds':>8}{'Recall':>9}{'Precision':>11}")
    for name, found in finds.items():
        recall, precision = recall_and_precision(cases, found)
        print(f"{name:14}{len(found):8,}{recall:9.2%}{precision:11.2%}")
    print(f"{'target':22}{0.995:9.2%}{0.97:11.2%}")
    show_likelihoods(finds["bundled"], lists[STRICT_LIST])


if __name__ == "__main__":
    main()
