import random

import pytest

from bot.board.slot import Slot, find_crossings
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.mock.apps.wheel_levels import deal_wheel_level
from bot.mock.games import deal_board
from bot.planning.slot_answers import Role, list_hint_words, list_needed_texts, solve_slots
from bot.words.trie import WordList
from bot.words.wordlists import common_words, load_word_list_once


def build_slot(pattern, x=0, y=0, is_down=False, is_confident=True):
    centres = tuple((x, y + index) if is_down else (x + index, y) for index in range(len(pattern)))
    return Slot(centres, tuple(letter.strip("?") for letter in pattern), 1, is_confident)


def solve_wheel(letters, slots, texts=None, language="en", min_length=None):
    word_list = WordList(texts.split()) if texts else load_word_list_once(language, None)
    rules = Rules(Catalogue().get("wheel"), language, min_length)
    return solve_slots(parse_board(f"wheel: {letters}", language), slots, word_list, rules)


def list_roles(solution):
    return [(word.text, solution.roles[word.text]) for word in solution.words]


def test_open_words_precede_placed_and_bonus_words():
    slots = [build_slot("PLANT"), build_slot("P????", is_down=True), build_slot("T???", x=4, is_down=True)]
    assert list_roles(solve_wheel("LTNEAP", slots, "planet plant plate tale leap ten")) == [
        ("plate", Role.OPEN),
        ("tale", Role.OPEN),
        ("plant", Role.PLACED),
        ("planet", Role.BONUS),
        ("leap", Role.BONUS),
    ]


def test_word_that_leaves_crossing_slot_empty_is_bonus():
    slots = [build_slot("?????"), build_slot("???", is_down=True)]
    assert list_roles(solve_wheel("LTNEAP", slots, "plant pen ten")) == [
        ("plant", Role.OPEN),
        ("pen", Role.OPEN),
        ("ten", Role.BONUS),
    ]


@pytest.mark.parametrize(
    "doubtful_slot",
    [build_slot("????", y=9, is_confident=False), build_slot("NN??", y=9)],
    ids=["unclear", "no fit"],
)
def test_unsure_slot_hides_and_demotes_no_word(doubtful_slot):
    solution = solve_wheel("LTNEAP", [build_slot("?????"), doubtful_slot], "planet plant leap ten")
    assert list_roles(solution) == [(text, Role.OPEN) for text in ("planet", "plant", "leap", "ten")]


@pytest.mark.parametrize(("min_length", "expected"), [(None, ["not", "on"]), (3, ["not"])])
def test_shortest_slot_sets_default_min_length(min_length, expected):
    solution = solve_wheel("TNO", [build_slot("???"), build_slot("??", y=2)], "not on", min_length=min_length)
    assert [word.text for word in solution.words] == expected


def test_umlaut_fills_one_box():
    solution = solve_wheel("RÄBE", [build_slot("?Ä?")], "baer rebe", language="de")
    assert solution.answers[0].spelling == ("b", "ae", "r")


def test_rare_word_is_needed_only_without_alternative():
    is_rare = {word.text: word.is_doubtful for word in solve_wheel("STISEW", [build_slot("????")]).words}
    assert (is_rare["sews"], is_rare["seis"]) == (False, True)
    assert list_needed_texts(solve_wheel("STISEW", [build_slot("SE?S")])) == {"sews", "sets"}
    assert list_needed_texts(solve_wheel("STISEW", [build_slot("?EIS")])) == {"seis"}


def test_full_crossword_has_no_hint():
    solution = solve_wheel("TNO", [build_slot("NOT")], "not ton")
    assert list_hint_words(solution.words, solution) == []


@pytest.mark.parametrize("seed", range(25))
def test_true_answers_stay_candidates_and_fill_is_consistent(seed):
    rng, rules = random.Random(seed), Rules(Catalogue().get("wheel"))
    word_list = load_word_list_once("en", None)
    vocabulary = [text for text in common_words() if len(text) >= 3 and text in word_list]
    level = deal_wheel_level(deal_board(rules, (1, 6), rng), vocabulary, rng, is_crossword=True)
    letters = {
        position: letter.upper()
        for text, positions in level.slots.items()
        if rng.random() < 0.3
        for position, letter in zip(positions, text, strict=True)
    }
    slots = [
        Slot(tuple(positions), tuple(letters.get(position, "") for position in positions), 1)
        for positions in level.slots.values()
    ]
    solution = solve_slots(level.board, slots, word_list, rules)
    answers = solution.answers
    for text, answer, crossings in zip(level.slots, answers, find_crossings(slots), strict=True):
        assert text in (answer.candidates or [answer.text])
        assert len(answer.text) == len(text)
        for box_index, other_index, other_box_index in crossings:
            assert answer.text[box_index] == answers[other_index].text[other_box_index]
    assert len({answer.text for answer in answers}) == len(answers)
    for role in Role:
        rare_flags = [word.is_doubtful for word in solution.words if solution.roles[word.text] is role]
        assert rare_flags == sorted(rare_flags)
