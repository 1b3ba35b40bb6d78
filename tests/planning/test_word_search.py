import pytest

from bot.board.grid import Adjacency
from bot.board.tile import Tile
from bot.board.typed import parse_board
from bot.errors import BoardError
from bot.games.catalogue import Catalogue
from bot.games.rules import Rules
from bot.planning.puzzle_text import Puzzle, parse_puzzle
from bot.planning.word_search import PictureText, recognise_word_search, settle_doubts

RULES = Rules(Catalogue().get("wordsearch"))
ROWS = ["OTTERX", "SHREWQ", "ICEBOX", "TAOTSZ", "XBATXK"]
SPACED = "\n".join(map(" ".join, ROWS))
WORDS = ["otter", "shrew", "icebox", "stoat"]


@pytest.mark.parametrize(
    "text",
    [
        f"{SPACED}\notter, shrew, ice box, stoat",
        f"Animals\n\n{SPACED}\n\nFind these words:\nOTTER   SHREW\nICE BOX   STOAT\n",
        f"Words: otter shrew icebox stoat\n\n{SPACED}",
        "\n".join([*ROWS, "", "Word bank", "1. Otter", "2. Shrew", "3. Ice-box", "4. Stoat"]),
        "\n".join(f"{' '.join(row)}    {word}" for row, word in zip(ROWS, [*WORDS, ""], strict=True)),
        "\r\n".join([*map(",".join, ROWS), ",,,,,", *(f"{word},,,,," for word in WORDS)]),
    ],
)
def test_text_may_hold_a_grid_and_its_words(text):
    board, words, _ = parse_puzzle(text)
    assert (board, [word.lower() for word in words]) == (parse_board(SPACED), WORDS)


def test_a_listed_word_that_the_grid_lacks_is_kept_and_a_title_is_no_list():
    assert parse_puzzle(f"{SPACED}\n\notter\nzebra\nshrew\nstoat")[1] == ["otter", "zebra", "shrew", "stoat"]
    assert parse_puzzle(f"My otter board\n\n{SPACED}") == Puzzle(parse_board(SPACED))


def test_a_short_row_above_a_list_is_named():
    with pytest.raises(BoardError, match="Row 5 has 5 tiles"):
        parse_puzzle(f"{SPACED[:-2]}\n\notter, shrew, icebox, stoat")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("    A\n  B C D\nE F G H I", "..A../.BCD./EFGHI"),
        ("  A\n BCD\nEFGHI", "..A../.BCD./EFGHI"),
        ("A B C D\nE     F\nG     H\nI J K L", "ABCD/E..F/G..H/IJKL"),
        ("A\nB C\nD E F\nG H I J", "A.../BC../DEF./GHIJ"),
    ],
)
def test_the_blanks_of_a_shape_are_holes(text, rows):
    assert parse_board(text) == parse_board(rows)


@pytest.mark.parametrize("text", ["A B C\nD E\nF G H", "A B C\n  D E\nF G H", "  A\n B C\nD E F"])
def test_a_slip_or_a_staggered_grid_is_no_shape(text):
    with pytest.raises(BoardError, match="Row"):
        parse_board(text)


def test_a_listed_word_settles_a_doubtful_tile_but_not_a_sure_one():
    board = parse_board(SPACED).with_tiles({7: Tile("II")})
    assert settle_doubts(board, {7}, WORDS, RULES) == {7: Tile("H")}
    assert settle_doubts(board, {8}, WORDS, RULES) == {}
    assert settle_doubts(board, {0}, ["otter", "utter"], RULES) == {}


def test_no_list_is_read_beside_a_board_that_cant_be_a_word_search():
    for rows in ("PERS LATG SINE TERS", "[Qu]ABCD EFGHI JKLMN OPRST UVWXY"):
        assert (
            recognise_word_search(parse_board(rows), (), RULES, None, PictureText(True, pytest.fail)) is None
        )


def test_a_large_grid_whose_listed_words_wind_keeps_their_paths():
    board = parse_board("OTSHRICE RTXXEWOB EXSTXXXX XXXOATXX BAXXXXXX XTXCRXXX XXXXABXX XXXXXXXX")
    listed = ["shrew", "icebox", "stoat", "bat", "crab"]
    found = recognise_word_search(board, (), RULES, None, PictureText(True, lambda _: listed))
    assert found == (Adjacency.ORTHOGONAL, listed)
