import json

import pytest
from msgspec import structs

from bot.board.json_format import board_from_json
from bot.board.typed import parse_board
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices, choose_rules
from bot.games.scoring import Scorer, Scoring
from bot.words.tracing import trace
from tests.words.paths import all_paths


def rules_for(game, board, language=None):
    return choose_rules(Catalogue(), Choices(game, language), board)


def possible_scores(word, board, game):
    rules = rules_for(game, board)
    return {rules.scorer(board).score(word, path) for path in all_paths(word, board, rules)}


@pytest.fixture(scope="module")
def labels(shared):
    lines = (shared / "screenshots/labels.jsonl").read_text("utf-8").splitlines()
    return {label["file"]: label for label in map(json.loads, lines)}


@pytest.mark.parametrize(
    ("game", "board", "word", "score"),
    [
        ("boggle", "QuIT:TWS/", "quits", 2),
        ("scramble", "U N P G / R I A E / E A:TW Y:TL S / T S T O", "pirayas", 64),
        ("scramble", "QuITS/", "quits", 13),
        ("ruzzle", "ES:TLS:DWA:TWY:TWERS/", "essayers", 254),
        ("ruzzle", "P=1 A=1:TL T=1/", "pat", 5),
        ("wordblitz", "NUCT:DW / DS:TLIP:TW / DE:DLP:DWG:DW / N:DLNUI", "guppies", 194),
        ("wordament", "CH=9 I R P S/", "chirps", 43),
        ("wordament", "ETAPES/", "etapes", 24),
        ("wordament", "P L [U/M] G S/", "plugs", 49),
        ("wordament", "SUB- S/", "subs", 14),
        ("wordhunt", "RAFT/", "raft", 400),
        ("wordhunt", "SCALE/", "scale", 800),
        ("wordhunt", "DEHORNS/", "dehorns", 1800),
        ("wordhunt", "TORRENTS/", "torrents", 2200),
        ("wordhunt", "STOITERED/", "stoitered", 2600),
        ("spellcast", "S P E L:DL L S:DW/", "spells", 46),
        ("spellcast", "Z=8 O=1 N=4:DL E=1:DW/", "zone", 28),
        ("squaredle", "CIRCLE/", "circle", 6),
        ("lexica", "QuEEN/", "queen", 2),
        ("lexica", "ABCDEFGHIJKLM/", "abcdefghijklm", 89),
        ("lexica-letters", "QuEEN/", "queen", 8),
        ("lexica", "Qu=5 E=1 E=1 N=1/", "queen", 8),
    ],
)
def test_worked_examples(game, board, word, score):
    assert max(possible_scores(word, parse_board(board), game)) == score


@pytest.mark.parametrize(
    ("picture", "observed"),
    [
        ("ruzzle-15.jpg", {"hastier": 135, "telecast": 98}),
        ("wordament-01.jpg", {"tad": 7}),
        ("wordament-04.jpg", {"lugs": 29, "moon": 26, "plugs": 49}),
        ("wordament-07.jpg", {"cheat": 18}),
        ("wordament-08.jpg", {"sub": 12, "joust": 30}),
        ("lexica-08.png", {"quiesced": 14, "quilted": 11, "quit": 7}),
        ("lexica-09.png", {"reacts": 3, "backlit": 5}),
    ],
)
def test_scores_seen_in_real_games(labels, picture, observed):
    board = board_from_json(labels[picture])
    rules = rules_for(labels[picture]["game"], board)
    assert {word: trace(word, board, rules).score for word in observed} == observed


@pytest.mark.parametrize("printed", [False, True])
def test_every_score_that_word_blitz_awarded(shared, labels, printed):
    case = json.loads((shared / "solver/wordblitz-scores.json").read_text("utf-8"))
    board = board_from_json(labels["wordblitz-01.png"] if printed else case)
    rules = rules_for("wordblitz", board)
    score = rules.scorer(board).score
    assert len(case["awarded"]) == 195
    for word, awarded in case["awarded"].items():
        assert awarded in {score(word, path) for path in all_paths(word, board, rules)}, word


@pytest.mark.parametrize("language", ["en", "fr"])
def test_both_styles_of_word_blitz_values_are_told_apart_in_either_language(labels, language):
    blitzes = [label for label in labels.values() if label["game"] == "wordblitz" and label["points"]]
    assert len(blitzes) > 10
    for label in blitzes:
        board = board_from_json(label)
        unprinted = board_from_json(label | {"points": None})
        by_table = rules_for("wordblitz", unprinted, label["language"]).scorer(unprinted).values
        assert rules_for("wordblitz", board, language).scorer(board).values == by_table, label["file"]


@pytest.mark.parametrize(
    "board", ["C:TL=3 A:DL=1 T=1/", "C:TL=9 A:DL=2 T=1/", "C:TL A:DL=2 T/", "C:TL A:DL T/"]
)
def test_word_blitz_never_counts_a_letter_bonus_twice(board):
    assert possible_scores("cat", parse_board(board), "wordblitz") == {9 + 2 + 1 + 4}


def test_a_letter_missing_from_a_languages_table_has_its_english_value():
    board = parse_board("Q B/")
    assert rules_for("ruzzle", board, "es").scorer(board).values == [10, 3]


def test_an_accented_tile_is_worth_its_plain_letter_unless_listed():
    board = parse_board("Ç Ñ/")
    assert Scorer(board, Scoring(), {"c": 3, "n": 1, "ñ": 8}).values == [3, 8]


def test_a_tile_that_folds_to_two_letters_counts_as_one():
    board = parse_board("BÄRE/")
    assert trace("bäre", board, rules_for("boggle", board, "de")).score == 1


def test_disputed_rules_are_settings():
    board, scramble = parse_board("Qu:DW I T S/"), Catalogue().get("scramble")
    other = structs.replace(scramble.scoring, qu_length=2, two_letter_value=1)
    score = Scorer(board, other, scramble.values_in("en")).score
    assert (score("quits", (0, 1, 2, 3)), score("it", (1, 2))) == (13 * 2 + 3, 1)


def test_a_length_factor_is_exact():
    assert Scorer(parse_board("A=100"), Scoring(length_factor={1: 1.15}), {}).score("a", (0,)) == 115
