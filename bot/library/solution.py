"""`Solution`, which `solve` returns."""

from collections.abc import Iterable, Mapping

from bot.board.word import Word
from bot.planning.slot_answers import SlotAnswer
from bot.report.moves import Answer
from bot.words.languages import written


class Solution(list[Word]):
    """A list of a board's words. `missing` has the listed words that are not on the board.

    If a wheel has answer `slots`, `roles` has "open", "placed" or "bonus" for each word's text.
    """

    missing: tuple[str, ...] = ()
    slots: tuple[SlotAnswer, ...] = ()
    roles: Mapping[str, str] = {}


def build_solution(words: Iterable[Word], answer: Answer) -> Solution:
    """Return `words`, which are selected from `answer`, with each text as it is written."""
    solution = Solution(word._replace(text=written(word.text)) for word in words)
    solution.missing = tuple(map(written, answer.missing))
    if answer.slots:
        solution.slots = answer.slots.answers
        solution.roles = {written(text): role.value for text, role in answer.slots.roles.items()}
    return solution
