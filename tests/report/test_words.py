import pytest

from bot.board.typed import parse_board
from bot.board.word import Word
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.report.words import describe_break, format_path, format_words
from bot.words.tracing import trace


def test_every_direction():
    board, path = parse_board("ABC DEF GHI"), (3, 1, 5, 7, 3, 4, 7, 6, 3)
    assert format_path(board, path) == "1,0 NE SE SW NW E S W N"
    assert format_path(board, path, arrows=True) == "1,0 ↗ ↘ ↙ ↖ → ↓ ← ↑"


def test_words_line_up_and_rare_ones_are_marked():
    words = [Word("cats", 120, (0, 1, 2, 3)), Word("sac", 4, (3, 1, 0), 0.6)]
    assert format_words(parse_board("cats"), words).splitlines()[1:] == [
        "  120  cats  0,0 E SW E",
        "    4  sac   1,1 N W  (rare)",
    ]


@pytest.mark.parametrize(
    ("word", "board", "reason"),
    [
        ("zap", "ABC/", "the board has no Z"),
        ("up", "Qu P/", "no tile can start it with U"),
        ("abz", "ABC/", "breaks after AB, because the board has no Z"),
        ("ac", "ABC/", "no C is next to the A at 0,0"),
        ("aba", "ABC/", "every A next to the B at 0,1 is already used"),
        ("aers", "A -ER S/", "the -ER at 0,1 ends a word"),
        ("asub", "A SUB-/", "the rules don't let the SUB- at 0,1 follow the A at 0,0"),
    ],
)
def test_a_broken_trace_is_explained(word, board, reason):
    board, rules = parse_board(board), Rules(Catalogue().get("boggle"))
    assert reason in describe_break(board, trace(word, board, rules), rules)
