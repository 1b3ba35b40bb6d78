"""Typed text with titles, layout headers, word lists and several boards."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.grid import Adjacency, Board
from bot.board.shape import Shape
from bot.errors import BoardError
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from bot.planning.board_file import parse_puzzles

FIRST = "PERS\nLATG\nSINE\nTERS"
SECOND = "CATS\nOXEN\nDOGS\nRATE"
HEXAGONS = "CAT\nORE\nDNS"
DONUT = ".STA./RELIN/DO.PE/MUCHA/.TEN."
CROSS = "AB.CD/EFGHI/.JKL./MNOPQ/RS.TU"


def parse(text, **choices):
    return parse_puzzles(text, None, lambda message: None, Choices(**choices).get_shape_hints(Catalogue()))


def format_rows(board):
    return "/".join("".join(face or "." for face in row) for row in board.faces)


def parse_rows(text, **choices):
    return [format_rows(puzzle.board) for puzzle in parse(text, **choices)]


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n\n{SECOND}",
        f"\n\n{FIRST}\n \n\n{SECOND}\n\n".replace("\n", "\r\n"),
        f"Board 1\n{FIRST}\nBoard 2\n{SECOND}",
        f"MONDAY\n{FIRST}\n\nTUESDAY\n{SECOND}",
        f"My boards\n\n{FIRST}\n---\n{SECOND}",
        f"4 4\n{FIRST}\n4 4\n{SECOND}",
        f"2027-01-08\n{FIRST}\n# the next one\n{SECOND}",
        "P,E,R,S\nL,A,T,G\nS,I,N,E\nT,E,R,S\n,,,\nC,A,T,S\nO,X,E,N\nD,O,G,S\nR,A,T,E",
        "perslatgsineters\ncatsoxendogsrate",
        "perslatgsineters\n\ncatsoxendogsrate",
        "Pers latg sine ters\ncats oxen dogs rate",
        "1. PERS LATG SINE TERS\n2. CATS OXEN DOGS RATE",
        "Boards\npers/latg/sine/ters\ncats/oxen/dogs/rate",
    ],
)
def test_text_splits_into_boards(text):
    assert parse_rows(text) == ["PERS/LATG/SINE/TERS", "CATS/OXEN/DOGS/RATE"]


@pytest.mark.parametrize(
    ("text", "choices", "size"),
    [
        (FIRST.replace("\n", "\n\n"), {}, (4, 4)),
        ("PERS\nLATG\n\nSINE\nTERS", {}, (4, 4)),
        (f"{FIRST}\n{SECOND}", {}, (8, 4)),
        ("perslatgsineters\n" * 16, {}, (16, 16)),
        ("perslatgsineters\n\n" * 16, {}, (16, 16)),
        ("2x16\nperslatgsineters\ncatsoxendogsrate", {}, (2, 16)),
        ("perslatgsineters\n" * 12, {"game": "wordsearch"}, (12, 16)),
        ("perslatgsineters\n" * 12 + "\nsine, pers, lat", {}, (12, 16)),
        (f"{FIRST}\nABCD", {"adjacency": Adjacency.ANY}, (1, 20)),
        ("TEA\nCIV", {"game": "wordscapes"}, (1, 6)),
    ],
)
def test_one_board_is_not_split(text, choices, size):
    [puzzle] = parse(text, **choices)
    assert (puzzle.board.rows, puzzle.board.cols) == size


@pytest.mark.parametrize("choices", [{"game": "wordscapes"}, {"adjacency": Adjacency.ANY}])
@pytest.mark.parametrize("separator", ["\n", "\n\n"])
def test_each_line_is_a_wheel(choices, separator):
    assert parse_rows(f"TEACIV{separator}LTNEAP", **choices) == ["TEACIV", "LTNEAP"]


@pytest.mark.parametrize(
    ("text", "shape", "rows"),
    [
        (f"My puzzle\nodd-columns:\n{HEXAGONS}", Shape.ODD_COLUMNS, "CAT/ORE/DNS"),
        ("Monday:\n\nodd-columns: CAT ORE DNS", Shape.ODD_COLUMNS, "CAT/ORE/DNS"),
        (f"Odd columns\n{HEXAGONS}", Shape.ODD_COLUMNS, "CAT/ORE/DNS"),
        (f"Puzzle 3 (odd-rows)\n{HEXAGONS}", Shape.ODD_ROWS, "CAT/ORE/DNS"),
        (f"layout: even_rows\n{HEXAGONS}", Shape.EVEN_ROWS, "CAT/ORE/DNS"),
        (f"{HEXAGONS}\nodd-rows:", Shape.ODD_ROWS, "CAT/ORE/DNS"),
        ("Level 12\nwheel: TEACIV", Shape.WHEEL, "TEACIV"),
        ("Daily puzzle\nwheel:\nTEACIV", Shape.WHEEL, "TEACIV"),
        ("Today's wheel: EDUCATION", Shape.WHEEL, "EDUCATION"),
        (f"Ferris wheel:\n{HEXAGONS}", Shape.SQUARE, "CAT/ORE/DNS"),
        ("WHEEL\nABCDE\nFGHIJ", Shape.SQUARE, "WHEEL/ABCDE/FGHIJ"),
        ("even-rows: STA RELI NDO PEMU", Shape.EVEN_ROWS, "STA./RELI/NDO./PEMU"),
        ("odd-rows: STA RELI NDO PEMU", Shape.ODD_ROWS, ".STA/RELI/.NDO/PEMU"),
        ("even-rows:\n S T A\nR E L I\n N D O", Shape.EVEN_ROWS, "STA./RELI/NDO."),
        ("odd-rows: ABC DEFG HIJKL MNOP QRS", Shape.ODD_ROWS, ".ABC./DEFG./HIJKL/MNOP./.QRS."),
    ],
)
def test_layout_header_is_applied(text, shape, rows):
    [puzzle] = parse(text)
    assert (puzzle.board.shape, format_rows(puzzle.board)) == (shape, rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wheel: TEACIV\nactive\ncave\nvice", [("TEACIV", "active cave vice")]),
        ("Level 3\nwheel: TEACIV\n\nWords:\nact, cat, zebra", [("TEACIV", "act cat zebra")]),
        ("wheel: TEACIV\n\ncat\nact\nvet", [("TEACIV", "cat act vet")]),
        ("wheel: TEACIV\nwheel: LTNEAP\nplate", [("TEACIV", ""), ("LTNEAP", "plate")]),
        (f"{FIRST}\n\nlate\nrate\npate", [("PERS/LATG/SINE/TERS", "late rate pate")]),
        (f"odd-rows:\n{HEXAGONS}\n\ncat, ore, care", [("CAT/ORE/DNS", "cat ore care")]),
        (
            f"{FIRST}\n\npers, sine\n\nAnimals:\n{SECOND}\n\ncats, oxen",
            [("PERS/LATG/SINE/TERS", "pers sine"), ("CATS/OXEN/DOGS/RATE", "cats oxen")],
        ),
    ],
)
def test_word_list_is_not_taken_for_tiles(text, expected):
    assert [(format_rows(puzzle.board), " ".join(puzzle.listed)) for puzzle in parse(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("STA RELIN DOPE MUCHA TEN", DONUT),
        ("starelindopemuchaten", DONUT),
        ("STA\nRELIN\nDO PE\nMUCHA\nTEN", DONUT),
        ("S T A\nR E L I N\nD O P E\nM U C H A\nT E N", DONUT),
        ("ABCD/EFGHI/JKL/MNOPQ/RSTU", CROSS),
        ("AB CD EFGHI JKL MNOPQ RS TU", CROSS),
        ("STAR ELIN DOPE MUCH ATEN", "STAR/ELIN/DOPE/MUCH/ATEN"),
    ],
)
def test_word_hunt_outline_needs_no_dots(text, expected):
    assert parse_rows(text, game="wordhunt") == [expected]


@pytest.mark.parametrize(
    ("text", "game", "message"),
    [
        ("STA RELIN DOPE MUCHA TEN", "boggle", "Row 2 has 5 tiles"),
        ("STAR ELIN DOPE MUCHA TEN", "wordhunt", "Row 4 has 5 tiles"),
        ("odd-rows: STA RE NDOP", None, "Row 2 has 2 tiles"),
        (f"odd-colums:\n{HEXAGONS}", None, "'odd-colums' is not a layout"),
        (f"Hex:\n{HEXAGONS}", None, "'Hex' is not a layout"),
        ("weel: EDUCATION", None, "'weel' is not a layout"),
        ("wheel: TEACIV\nzoo", None, "'zoo' may be more tiles"),
        (f"{FIRST}\n\nlate", None, "may be 4×4 with other text, or 5×4"),
        (f"odd-rows:\n{HEXAGONS}\n\n{HEXAGONS}", None, "Board 2: The layout is ambiguous"),
        (f"{FIRST}\n\n{SECOND}\n\nAB1\nCDE", None, "Board 2: '1' is not a tile"),
        ("perslatgsineters\n" * 10_002, None, "the limit is 10,000 boards"),
        ("a" * 2_000_001, None, "the limit is 2,000,000 characters"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_text_is_refused(text, game, message):
    with pytest.raises(BoardError, match=message):
        parse(text, game=game)


def generate_square_rows(rng, side):
    """Q is left out, since QU may be one tile."""
    return ["".join(rng.choices("ABCDEFGHIJKLMNOPRSTUVWXYZ", k=side)) for _ in range(side)]


@settings(max_examples=80)
@given(
    st.integers(0, 1000),
    st.lists(st.integers(4, 7), min_size=1, max_size=4),
    st.sampled_from([("\n", "\n\n"), ("\n", "\nNext one:\n"), (" ", "\n"), ("/", "\n\n"), ("", "\n")]),
)
def test_joined_boards_round_trip(seed, sides, separators):
    rng = Random(seed)
    boards = [generate_square_rows(rng, side) for side in sides]
    row_separator, board_separator = separators
    text = board_separator.join(row_separator.join(rows) for rows in boards)
    assert [puzzle.board for puzzle in parse(text)] == list(map(Board.from_faces, boards))


@settings(max_examples=60)
@given(st.sampled_from(["odd-rows", "even-rows"]), st.lists(st.sampled_from([-1, 1]), min_size=1, max_size=4))
def test_alternating_rows_are_centred(layout, steps):
    lengths = [6 + sum(steps[:index]) for index in range(len(steps) + 1)]
    [puzzle] = parse(f"{layout}: " + " ".join("A" * length for length in lengths))
    board = puzzle.board
    x_by_row = [
        [board.places[board.cell(row, col)][0] for col, face in enumerate(faces) if face]
        for row, faces in enumerate(board.faces)
    ]
    assert list(map(len, x_by_row)) == lengths
    assert len({row[0] + row[-1] for row in x_by_row}) == 1


FRAGMENTS = [
    "",
    "PERS",
    "LATG",
    "CAT",
    "cat",
    "wheel:",
    "wheel: TEACIV",
    "odd-rows:",
    "4 4",
    "Title:",
    "---",
    "?",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=9), st.sampled_from([None, "wordscapes", "wordhunt"]))
def test_any_lines_give_boards_or_board_error(lines, game):
    with suppress(BoardError):
        puzzles = parse("\n".join(lines), game=game)
        assert puzzles
        assert all(any(tile.face for tile in puzzle.board.tiles) for puzzle in puzzles)
