"""Plays Tanglet in a real window with no option but --window."""

import json
import sys
import tempfile
from pathlib import Path

import bot
from tests.support.desktop import Desktop, tanglet_words

BOARDS = "TNILCGKTEISALURI", "HOWEBNUTAGYFICOMRVEDPLASK"


def tanglet(letters: str, home: Path) -> float:
    with Desktop(home) as desktop:
        desktop.environment["WORDSWIPE_HOME"] = str(home)
        with desktop.tanglet(letters) as taken:
            summary = json.loads(desktop.wordswipe("play", "--window", "Tanglet", "--json").communicate()[0])
    shared = {word.text for word in bot.solve(letters)} & tanglet_words()
    share = len(taken & shared) / len(shared)
    words = f"{len(taken & shared)} of {len(shared)} shared words"
    print(f"Tanglet, {len(letters)} tiles: {words}, {share:.1%}, in {summary['seconds']:.0f} s")
    return share


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(min(tanglet(letters, Path(folder) / letters) for letters in BOARDS) < 0.9)
