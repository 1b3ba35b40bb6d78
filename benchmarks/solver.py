"""The solver beside PyPI's pyggle, on one word list: cold start, memory and warm solves.

Run `python -m benchmarks.solver` after `pip install -e '.[bench]'`. Times are CPU time, and
processes are measured with `wait4`, which Windows lacks.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.puzzles.letters import random_letters
from bot.games.rules import Rules
from bot.words.bundled import bundled_languages, bundled_size
from bot.words.solver import solve
from bot.words.wordlists import load_word_list

BOARD = "pers latg sine ters"
COLD_RUNS = 7
WARM_RUNS = 41
LONG_LIST_WORDS = 3_000_000

PYGGLE = """
import sys, pyggle
found = pyggle.Boggle(sys.argv[1], open(sys.argv[2]).read().split(), True).solve()
print(sum(len(word) >= 3 for word in found))
"""

# A child's peak memory starts from its parent's, so a small process launches the one measured.
LAUNCHER = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, *sys.argv[1:]], stderr=subprocess.DEVNULL)
usage = os.wait4(child.pid, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def words(self) -> str:
        """The number of words found, as a checksum."""
        if not self.output:
            return "refused"
        answer = json.loads(self.output)
        return f"{answer if isinstance(answer, int) else len(answer['words']):,} words"


def run(arguments: list[str], folder: Path) -> Run:
    """Run Python with its bytecode cached, as it is for an installed package."""
    environment = os.environ | {
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        "WORDSWIPE_CACHE": str(folder / "cache"),
    }
    done = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *arguments],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    seconds, peak = map(float, done.stderr.split())
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), done.stdout)


def wordswipe(board: str, *options: str) -> list[str]:
    return ["-m", "bot", "solve", board, "--game", "boggle", "--json", *options]


def show(label: str, result: Run) -> None:
    print(f"  {label:44}{result.seconds * 1000:8,.0f} ms{result.megabytes:6.0f} MB  {result.words}")


def cold_starts(folder: Path, word_file: Path) -> None:
    commands = {
        "pyggle": ["-c", PYGGLE, BOARD, str(word_file)],
        "bundled en": wordswipe(BOARD),
        "the same list through --words": wordswipe(BOARD, "--words", str(word_file)),
    } | {
        f"bundled {code}": wordswipe(BOARD, "--language", code)
        for code in bundled_languages()
        if code != "en"
    }
    # Taking turns spreads the machine's moods evenly. The first round only fills the caches.
    rounds = [
        {label: run(command, folder) for label, command in commands.items()} for _ in range(COLD_RUNS + 1)
    ]
    results = {label: sorted(runs[label] for runs in rounds[1:])[COLD_RUNS // 2] for label in commands}
    print(f"Cold start, median of {COLD_RUNS}")
    for label, result in results.items():
        show(label, result)
    show("the first run in Polish, which compiles", rounds[0]["bundled pl"])
    peer, english = results["pyggle"], results["bundled en"]
    for label in ("bundled en", "the same list through --words"):
        print(
            f"  {label}: {peer.seconds / results[label].seconds:.1f}× faster than pyggle (target 4×), "
            f"in {results[label].megabytes / peer.megabytes:.0%} of its memory (target under 50%)"
        )
    largest = max(bundled_languages(), key=bundled_size)
    ratio = results[f"bundled {largest}"].seconds / english.seconds
    print(f"  the largest list, {largest}, takes {ratio:.2f}× as long as English (target at most 2×)")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def warm_solves() -> None:
    import pyggle

    word_list, board, rules = load_word_list(), parse_board(BOARD), Rules(Catalogue().get("boggle"))
    peer = pyggle.Boggle(BOARD, list(word_list), True)
    same = {word.text for word in solve(board, word_list, rules)} == {
        word for word in peer.solve() if len(word) > 2
    }
    times = [
        (cpu_seconds(lambda: solve(board, word_list, rules)), cpu_seconds(peer.solve))
        for _ in range(WARM_RUNS)
    ]
    ours, theirs = map(median, zip(*times, strict=True))
    print(f"Warm solve, median of {WARM_RUNS} ({'the same' if same else 'DIFFERENT'} words)")
    print(
        f"  {ours * 1000:.1f} ms against pyggle's {theirs * 1000:.1f} ms: "
        f"{theirs / ours:.1f}× faster (target 1.5×)"
    )


def limits(folder: Path) -> None:
    large = "".join(random_letters(30 * 30, random.Random(0)))
    endings = ("", "s", "er", "ed", "en", "ing", "est", "al", "ish", "ion", "ly")
    inflected = (word + ending for word, ending in product(load_word_list(), endings))
    long_list, repeats = folder / "long.txt", folder / "repeats.txt"
    long_list.write_text("\n".join(islice(inflected, LONG_LIST_WORDS)))
    repeats.write_text("\n".join("a" * length for length in range(1, 101)))
    print("Limits (target: finish or refuse within seconds)")
    for label, command in {
        "30×30, bundled English": wordswipe(large),
        "4×4, 3 million lines, compiling them": wordswipe(BOARD, "--words", str(long_list)),
        "4×4, 3 million lines, compiled": wordswipe(BOARD, "--words", str(long_list)),
        "30×30, 3 million lines": wordswipe(large, "--words", str(long_list)),
        "4×4 of A, against a, aa, aaa...": wordswipe("a" * 16, "--words", str(repeats)),
        "30×30 of A, against a, aa, aaa...": wordswipe("a" * 900, "--words", str(repeats)),
    }.items():
        show(label, run(command, folder))


def main() -> None:
    if find_spec("pyggle") is None:
        sys.exit("pyggle is not installed. Run: pip install -e '.[bench]'")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        word_file = folder / "english.txt"
        word_file.write_text("\n".join(load_word_list()))
        cold_starts(folder, word_file)
        warm_solves()
        limits(folder)


if __name__ == "__main__":
    main()
