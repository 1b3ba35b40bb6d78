"""Listed words and sequences of moves, for the terminal and as JSON."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from bot.board.grid import Board
from bot.board.word import Word
from bot.games.levels.gravity import after
from bot.games.rules import Rules
from bot.planning.slot_answers import Role, SlotSolution
from bot.report.boards import format_board
from bot.report.slots import slots_to_json
from bot.report.words import format_words
from bot.text import counted
from bot.words.languages import written


class Answer(NamedTuple):
    """What `solve` found. If tiles fall, `words` are in playing order, each on the board that it meets."""

    board: Board
    rules: Rules
    words: Sequence[Word]
    mission: Sequence[str] = ()
    slots: SlotSolution | None = None

    @property
    def falls(self) -> bool:
        return self.rules.profile.gravity is not None

    @property
    def missing(self) -> list[str]:
        left = list(self.mission)
        for word in self.words if left else ():
            left.remove(word.text)
        return left

    @property
    def marks(self) -> dict[str, str]:
        """The mark "placed" or "bonus", by text, for each word that no open slot takes."""
        roles = self.slots.roles if self.slots else {}
        return {text: role.value for text, role in roles.items() if role is not Role.OPEN}

    @property
    def boards(self) -> list[Board]:
        """The board before the first move, and after each."""
        return list(accumulate(self.words, after, initial=self.board))


def format_outcome(answer: Answer) -> str:
    """One line on a mission or a sequence of moves."""
    rules, words = answer.rules, answer.words
    parts = [f"{len(words):,} of {counted(len(answer.mission), 'listed word')}"] if answer.mission else []
    if answer.falls:
        left = sum(bool(tile.face) for tile in answer.boards[-1].tiles)
        parts += [
            f"{counted(len(words), 'move')} in this order",
            f"leaving {counted(left, 'tile')}" if left else "clearing the board",
        ]
    parts.append(counted(sum(word.score for word in words), "point"))
    return f"{', '.join(parts)} ({rules.profile.label}; {rules.language})"


def format_missing(answer: Answer, board_label: str = "") -> str:
    """Return a sentence that names the listed words without a path, or "" if there are none."""
    if not answer.missing:
        return ""
    texts = ", ".join(map(written, answer.missing))
    if answer.falls:
        return f"No order of moves was found that reaches: {texts}."
    return f"Not on {board_label or 'the board'}: {texts}."


def format_moves(answer: Answer, count: int, colour: bool) -> str:
    """The first moves, numbered, and the board that they leave."""
    heading, *lines = format_words(answer.board, answer.words[:count], colour).split("\n")
    table = "\n".join([f"Move  {heading}", *(f"{number:>4}  {line}" for number, line in enumerate(lines, 1))])
    parts = [table, "Each path is on the board as the moves before it leave it."]
    left = answer.boards[count]
    if any(tile.face for tile in left.tiles):
        parts.append(f"After move {count}, with no new tiles:\n{format_board(left, colour=colour)}")
    return "\n\n".join(parts)


def add_to_json(solution: dict[str, Any], answer: Answer) -> dict[str, Any]:
    """A mission adds `mission` and `missing`. Falling tiles add the rows that each word `leaves`.

    A wheel's answer slots add `slots`, and each word's `role`.
    """
    if answer.slots:
        roles = {written(text): role for text, role in answer.slots.roles.items()}
        words = [word | {"role": roles[word["word"]]} for word in solution["words"]]
        solution = solution | {"words": words, "slots": slots_to_json(answer.slots)}
    if answer.mission:
        solution = solution | {"mission": list(answer.mission), "missing": answer.missing}
    if answer.falls:
        moves = zip(solution["words"], answer.boards[1:], strict=True)
        solution = solution | {"words": [word | {"leaves": board.faces} for word, board in moves]}
    return solution
