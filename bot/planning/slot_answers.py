"""Classifies and ranks a wheel's words by what its answer slots need."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.board.grid import Board
from bot.board.slot import Slot, find_crossings
from bot.board.word import Word
from bot.games.rules import Rules
from bot.planning.crossword import Spelling, find_cheapest_fill, prune_domains
from bot.words import solver
from bot.words.languages import fold, written
from bot.words.trie import WordList
from bot.words.wordlists import everyday_words, frequency_ranks


class Role(StrEnum):
    """What a word is to the slots. Words are listed in this order."""

    OPEN = "open"
    PLACED = "placed"
    BONUS = "bonus"


class _Rarity(IntEnum):
    """The cost of a word in a fill. Puzzles are made of words that players know."""

    EVERYDAY = 0
    UNCOMMON = 1
    RARE = 4


class SlotAnswer(NamedTuple):
    """`candidates` are the words that an open slot may hold, the most familiar first.

    `spelling` has the folded letters of each box: those shown if the slot is filled, else those of its
    word in one consistent fill. It is empty if there is no such word.
    """

    slot: Slot
    candidates: tuple[str, ...]
    spelling: Spelling

    @property
    def text(self) -> str:
        return "".join(self.spelling)

    @property
    def pattern(self) -> str:
        return self.slot.pattern

    @property
    def word(self) -> str | None:
        """`text` as it is written, or None if the slot has no word."""
        return written(self.text) or None


class SlotSolution(NamedTuple):
    """`words` are ranked, and `roles` has each one's role by text. The slots set the `rules`' min length."""

    rules: Rules
    words: list[Word]
    answers: tuple[SlotAnswer, ...]
    roles: Mapping[str, Role]


def solve_slots(board: Board, slots: Sequence[Slot], word_list: WordList, rules: Rules) -> SlotSolution:
    """Solve a wheel that has at least one slot.

    A slot that is not confident, or that no word fits, may be misread. It then admits every word,
    constrains no other slot, and keeps the minimum length from being raised.
    """
    language = rules.language
    shortest_slot_length = min(slot.length for slot in slots)
    search_length = min(shortest_slot_length, rules.min_length(board))
    words = solver.solve(board, word_list, replace(rules, min_length_override=search_length))
    rarities = _classify_rarities(words, language)
    ranks = frequency_ranks(language)
    words.sort(key=lambda word: (rarities[word.text], ranks.get(word.text, len(ranks))))

    costs = {_spell_boxes(word, board, language): rarities[word.text] for word in words}
    answers = _answer_slots(slots, costs, language)
    is_reliable = all(answer.slot.is_confident for answer in answers)
    if not rules.min_length_override:
        rules = replace(rules, min_length_override=shortest_slot_length if is_reliable else search_length)
    words = [word for word in words if len(word.text) >= rules.min_length(board)]

    roles = dict.fromkeys((word.text for word in words), Role.BONUS if is_reliable else Role.OPEN)
    roles |= {text: Role.OPEN for answer in answers for text in answer.candidates}
    roles |= {answer.text: Role.PLACED for answer in answers if _is_placed(answer.slot)}
    return SlotSolution(rules, _rank_words(words, answers, roles, rarities), answers, roles)


def fits_slot(word: Word, slot: Slot, board: Board, language: str) -> bool:
    """Return whether `word` has the length of `slot`, and its revealed letters."""
    revealed = tuple(fold(letter, language) for letter in slot.letters)
    return _matches_letters(_spell_boxes(word, board, language), revealed)


def list_hint_words(words: Sequence[Word], solution: SlotSolution) -> list[Word]:
    """Return those of `words` that an open slot may take, starting with the words of the fill."""
    fill_texts = {answer.text for answer in solution.answers}
    open_words = [word for word in words if solution.roles[word.text] is Role.OPEN]
    return sorted(open_words, key=lambda word: word.text not in fill_texts)


def list_needed_texts(solution: SlotSolution) -> set[str]:
    """Return the words that `--common` must keep: those that fit an open slot, unless they are rare.

    Rare ones are kept too for a slot that the fill could give only a rare word.
    """
    fitting_texts = {word.text for word in solution.words if solution.roles[word.text] is Role.OPEN}
    rare_texts = {word.text for word in solution.words if word.is_doubtful}
    needed_texts = fitting_texts - rare_texts
    for answer in solution.answers:
        if answer.text in rare_texts:
            needed_texts.update(answer.candidates)
    return needed_texts


def _classify_rarities(words: Sequence[Word], language: str) -> dict[str, _Rarity]:
    everyday_texts = everyday_words(language)

    def classify_rarity(word: Word) -> _Rarity:
        if word.is_doubtful:
            return _Rarity.RARE
        return _Rarity.EVERYDAY if word.text in everyday_texts else _Rarity.UNCOMMON

    return {word.text: classify_rarity(word) for word in words}


def _spell_boxes(word: Word, board: Board, language: str) -> Spelling:
    """A box holds one letter as the tiles show it. A wildcard or an either/or tile shows none."""
    spelling = tuple(fold(letter, language) for cell in word.path for letter in board.tiles[cell].face)
    return spelling if "".join(spelling) == word.text else tuple(word.text)


def _is_placed(slot: Slot) -> bool:
    return slot.is_filled and slot.is_confident


def _answer_slots(
    slots: Sequence[Slot], costs: Mapping[Spelling, int], language: str
) -> tuple[SlotAnswer, ...]:
    """`costs` has every word of the wheel, in ascending order of cost."""
    revealed = [tuple(fold(letter, language) for letter in slot.letters) for slot in slots]
    placed = {index: revealed[index] for index, slot in enumerate(slots) if _is_placed(slot)}
    unplaced = [spelling for spelling in costs if spelling not in placed.values()]
    fitting = {
        index: [spelling for spelling in unplaced if _matches_letters(spelling, revealed[index])]
        for index in range(len(slots))
        if index not in placed
    }
    crossings = find_crossings(slots)
    domains = {index: each for index, each in fitting.items() if each and slots[index].is_confident}
    domains = prune_domains(domains, crossings)
    spellings = placed | find_cheapest_fill(domains, crossings, costs)
    candidates = fitting | domains
    return tuple(
        SlotAnswer(
            replace(slot, is_confident=index in spellings),
            tuple(map("".join, candidates.get(index, ()))),
            spellings.get(index, ()),
        )
        for index, slot in enumerate(slots)
    )


def _matches_letters(spelling: Spelling, revealed: Spelling) -> bool:
    return len(spelling) == len(revealed) and all(
        shown in ("", letter) for letter, shown in zip(spelling, revealed, strict=True)
    )


def _rank_words(
    words: Sequence[Word],
    answers: Sequence[SlotAnswer],
    roles: Mapping[str, Role],
    rarities: Mapping[str, _Rarity],
) -> list[Word]:
    """Sort by role, then rarity, then descending length. An uncommon word of the fill counts as everyday."""
    fill_texts = {answer.text for answer in answers}
    role_order = list(Role)

    def get_sort_key(word: Word) -> tuple[int, int, int, bool]:
        is_in_fill = word.text in fill_texts
        rarity = _Rarity.EVERYDAY if is_in_fill and not word.is_doubtful else rarities[word.text]
        return role_order.index(roles[word.text]), rarity, -len(word.text), not is_in_fill

    return sorted(words, key=get_sort_key)
