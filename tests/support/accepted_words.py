"""Compares a word list with the words that real games accepted."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.board.grid import Board
from bot.board.json_format import board_from_json
from bot.board.word import Word
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.words.solver import solve
from bot.words.trie import WordList


class Case(NamedTuple):
    board: Board
    accepted: frozenset[str]


class Find(NamedTuple):
    word: Word
    accepted: bool


def load_cases(file: Path) -> list[Case]:
    records = map(json.loads, file.read_text("utf-8").splitlines())
    return [Case(board_from_json(record), frozenset(record["accepted"])) for record in records]


def finds_on(cases: Sequence[Case], word_list: WordList) -> list[Find]:
    rules = Rules(Catalogue().get("wordblitz"))
    return [
        Find(word, word.text in case.accepted)
        for case in cases
        for word in solve(case.board, word_list, rules)
    ]


def recall_and_precision(cases: Sequence[Case], finds: Sequence[Find]) -> tuple[float, float]:
    """The share of accepted words that were found, and the share of finds that were accepted."""
    hits = sum(find.accepted for find in finds)
    return hits / sum(len(case.accepted) for case in cases), hits / len(finds)
