import json
import random

import pytest
from msgspec.structs import replace

from bot.report.history import History, PastRound
from tests.support.results import result

NEWER = b'{"format": 2, "game": "boggle"}\n'


@pytest.fixture
def history():
    past, first = History(lambda _: None), PastRound.of(result())
    past.append(first)
    past.append(replace(first, game="ruzzle", awarded=1200, best_word="löwen", best_word_score=40))
    past.append(replace(first, awarded=None))
    past.append(replace(first, awarded=9))
    return past


def test_rounds_are_listed_with_totals_and_bests_by_game(history, wordswipe):
    lines = [line.split() for line in wordswipe("history", "--last", 2).out.splitlines()]
    assert [line[2:] for line in lines[1:3]] == [
        ["boggle", "3", "unknown", "11", "train", "(5)"],
        ["boggle", "3", "9", "11", "train", "(5)"],
    ]
    assert lines[-2:] == [
        ["boggle", "3", "9", "14", "9", "train", "(5)"],
        ["ruzzle", "1", "3", "1,200", "1,200", "löwen", "(40)"],
    ]
    table = json.loads(wordswipe("history", "--json", "--game", "Boggle").out)
    assert [past["awarded"] for past in table["rounds"]] == [5, None, 9]
    assert table["games"] == {"boggle": table["totals"]}


def test_a_damaged_line_loses_only_itself(history):
    lines, chance = history.file.read_bytes().splitlines(), random.Random(1)
    damages = [b"\xff\xfe{", b"[" * 100_000, b"null", b"\0" * 99, lines[0].replace(b"boggle", rb"\u001b[2J")]
    damages += [lines[0].replace(b"boggle", rb"\ud800"), lines[0].replace(b"3.0", b"NaN")]
    damages += [chance.randbytes(40) for _ in range(20)] + [lines[0][:cut] for cut in range(1, 99, 7)]
    whole = history.load()
    for at, damage in enumerate(damages):
        history.file.write_bytes(b"\r\n".join([*lines[: at % 5], damage, *lines[at % 5 :]]))
        history.append(whole[0])
        assert history.load() == [*whole, whole[0]]


def test_skipped_lines_are_reported(history, wordswipe):
    history.file.write_bytes(b"\xef\xbb\xbf" + history.file.read_bytes() + b"{\n" + NEWER)
    code, out, err = wordswipe("history")
    assert (code, "4 rounds" in out) == (0, True)
    assert "1 damaged line" in err
    assert "1 round from a newer wordswipe" in err


def test_clearing_spares_other_games_and_newer_versions(history, wordswipe):
    history.file.write_bytes(history.file.read_bytes() + NEWER)
    assert wordswipe("history", "--clear", "--game", "boggle").out == "Cleared 3 rounds.\n"
    assert [past.game for past in history.load()] == ["ruzzle"]
    assert wordswipe("history", "--clear").out == "Cleared 1 round.\n"
    assert history.file.read_bytes() == NEWER
    assert "No rounds yet" in wordswipe("history").out
