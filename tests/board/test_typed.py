from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.grid import Board
from bot.board.tile import HOLE, ROCK, Bonus, Tile
from bot.board.typed import format_tile, parse_board, parse_tile
from bot.errors import BoardError
from tests.board.boards import boards


def shown(text):
    return " / ".join(" ".join(face or "." for face in row) for row in parse_board(text).faces)


@pytest.mark.parametrize(
    "text",
    [
        "PERS LATG SINE TERS",
        "perslatgsineters",
        "Pers Latg Sine Ters",
        "pers/latg/sine/ters/",
        "PERS / LATG / SINE / TERS",
        "pers,latg,sine,ters",
        "PERS, LATG, SINE, TERS,",
        "pers; latg; sine; ters",
        "PERS|LATG|SINE|TERS",
        "pers-latg-sine-ters",
        "pers\\nlatg\\nsine\\nters",
        "\r\n  PERS\r\n\r\nLATG \r\nSINE\r\nTERS\r\n",
        "PERS,\nLATG,\nSINE,\nTERS",
        "PERS /\nLATG /\nSINE /\nTERS",
        "P E R S L A T G S I N E T E R S",
        "P, E, R, S, L, A, T, G, S, I, N, E, T, E, R, S",
        "p,e,r,s,l,a,t,g,s,i,n,e,t,e,r,s",
        "P E R S  L A T G  S I N E  T E R S",
        "\n".join("perslatgsineters"),
        "P E R S/L A T G/S I N E/T E R S",
        "P E R S, L A T G, S I N E, T E R S",
        "P,E,R,S L,A,T,G S,I,N,E T,E,R,S",
        "P,E,R,S, L,A,T,G, S,I,N,E, T,E,R,S",
        "P, E, R, S; L, A, T, G; S, I, N, E; T, E, R, S",
        "P\tE\tR\tS\nL\tA\tT\tG\nS\tI\tN\tE\nT\tE\tR\tS",
        ',"P","E","R","S",\n,"L","A","T","G",\n,"S","I","N","E",\n,"T","E","R","S",\n,,,,,',
        "| P | E | R | S |\n|---|---|---|---|\n| L | A | T | G |\n| S | I | N | E |\n| T | E | R | S |",
        "# The best board\nToday:\n4 4\nP E R S\nLATG\nS I N E\nT E R S",
        "My board for today\n\nPERS\nLATG\nSINE\nTERS",
        "```text\nPERS\nLATG\nSINE\nTERS\n```\n",
        "sep=;\nP;E;R;S\nL;A;T;G\nS;I;N;E\nT;E;R;S",
        "Monday,,,\nP,E,R,S\nL,A,T,G\nS,I,N,E\nT,E,R,S",
        "Today\nPERS\nLATG\nSINE\nTERS",
        "My board\npers\nlatg\nsine\nters",
        "Board: PERS LATG SINE TERS",
        "1. PERS\n2. LATG\n3. SINE\n4. TERS",
        "PERS LATG SINE TERS.",
        "PERS.LATG.SINE.TERS",
        "PERS - LATG - SINE - TERS",
        "PERS\\LATG\\SINE\\TERS",
        "P-E-R-S L-A-T-G S-I-N-E T-E-R-S",
        "P/E/R/S\nL/A/T/G\nS/I/N/E\nT/E/R/S",
        "P  E  R?  S\nL  A  T   G\nS  I  N   E\nT  E  R   S?",
        "[PERS] [LATG] [SINE] [TERS]",
        "['PERS', 'LATG', 'SINE', 'TERS']",
        "[['P' 'E' 'R' 'S']\n ['L' 'A' 'T' 'G']\n ['S' 'I' 'N' 'E']\n ['T' 'E' 'R' 'S']]",
        "“ＰＥＲＳ\u00a0LATG\u200b SINE TERS”",
    ],
)
def test_every_way_of_typing_gives_the_same_board(text):
    assert parse_board(text) == Board.from_faces(["PERS", "LATG", "SINE", "TERS"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("QuIT ABC", "Qu I T / A B C"),
        ("quit abc", "Qu I T / A B C"),
        ("QUIT ABCD", "Q U I T / A B C D"),
        ("Quit Abcd", "Q U I T / A B C D"),
        ("quite", "Qu I / T E"),
        ("quit", "Q U / I T"),
        ("qu i t e", "Qu I / T E"),
        ("qua que", "Qu A / Qu E"),
        ("QuUIT XXXX AQuUA", "Qu U I T / X X X X / A Qu U A"),
        ("[Q]UA QUE", "Q U A / Q U E"),
        ("a[th]e (u/m)[sub-][-er]", "A TH E / U/M SUB- -ER"),
        ("A TH E; U/M SUB- -ER", "A TH E / U/M SUB- -ER"),
        ("A TH E\nu/m sub- -er", "A TH E / U/M SUB- -ER"),
        ("A B U/M / D E F / G H I", "A B U/M / D E F / G H I"),
        ("A B C  D E F", "A B C / D E F"),
        ("[A][TH] [ER][B]", "A TH / ER B"),
        ("L U VE A K N P R S", "L U VE / A K N / P R S"),
        (".A. B_C", ". A . / B . C"),
        (",A,\nB,,C", ". A . / B . C"),
        ("# A B\nC # D", ". A B / C . D"),
        ("ABCDE/", "A B C D E"),
        ("A/B/C", "A / B / C"),
        ("n\u0303ä ßя", "Ñ Ä / ß Я"),
    ],
)
def test_special_tiles_and_shapes(text, expected):
    assert shown(text) == expected


def test_marks_work_with_and_without_gaps():
    board = parse_board("a:dwb=3 qu:3L=10#")
    assert board.tiles == (Tile("A", Bonus.DW), Tile("B", points=3), Tile("Qu", Bonus.TL, 10), ROCK)
    assert parse_board("A:DW B=3 / Qu=10:TL #") == board


def test_walls():
    assert parse_board("A:WR:WB B:WR / C:WB D").walls == {(0, 1), (0, 2)}


def test_one_tile():
    assert [parse_tile(text) for text in ("", ".", "#", " u/m:ex")] == [
        HOLE,
        HOLE,
        ROCK,
        Tile("U/M", Bonus.EX),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" ,/ ", "empty"),
        ("....", "no letters"),
        ("abcdefghijkl", "ambiguous: 12 tiles .* 3×4 or 4×3"),
        ("abcdefghijklmnopq", "ambiguous: 17 tiles .* missing or extra"),
        ("PERS LAT SINE TERS", "Row 2 has 3 tiles, but row 1 has 4"),
        ("P E R S/L A T/S I N E", "Row 2 has 3 tiles"),
        ("ABQuD EFGHI JKLMN", "Row 1 has 4 tiles"),
        ("quabc quxyz", "ambiguous: QU may be one tile or two"),
        ("PERS LATG; SINE TERS", "ambiguous: 'PERS' may be a row or one tile"),
        ("My board for today\npers\nlatg", "ambiguous: 'board' may be a row"),
        ("A,B,Remarks\nC,D,", "ambiguous: 'Remarks' may be a row"),
        ("ABC! EFGH IJKL MNOP", "'!' is not a tile"),
        ("AB C[ABCDEFGHI]", "9 letters, and the limit is 8"),
        (f"AB C[{'D' * 70}]", "70 letters, and the limit is 8"),
        ("AB C[A/B/C/D/E]", "5 choices, and the limit is 4"),
        ("AB CD=12345678901", "up to 1,000,000"),
        ("4 4\nPERS\nLATG\nSINE", "says 4 rows of 4, but the board has 3 rows of 4"),
        ("2 4\nP E R S L A T G S", "says 2 rows of 4, but the board has 9 tiles"),
        ("2 8\nPERS\nLATG\nSINE\nTERS", "says 2 rows of 8, but the board has 4 rows of 4"),
        ("AB-C DEFG", "dash .* is ambiguous"),
        ("AB C1", "'1' is not a tile"),
        ("AB CD:XX", "'XX' is not a bonus"),
        ("AB CD:DW:TW", "one bonus"),
        ("AB C.:DW", "needs a letter"),
        ("AB CD=99999999", "up to 1,000,000"),
        ("a" * 51**2, "too large"),
        ("a" * 101 + "/", "too large"),
        ("a " * 10**6, "too large"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_board_is_told_why(text, message):
    with pytest.raises(BoardError, match=message):
        parse_board(text)


@settings(max_examples=60)
@given(boards(max_side=4))
def test_formatted_tiles_read_back(board):
    tiles = [format_tile(tile) for tile in board.tiles]
    rows = (" ".join(tiles[start : start + board.cols]) for start in range(0, len(tiles), board.cols))
    assert [parse_tile(text) for text in tiles] == list(board.tiles)
    if board.cols > 2 and board.rows > 1:  # On narrower boards, AU could also be a row.
        assert parse_board("\n".join(rows)) == replace(board, walls=frozenset())


@settings(max_examples=300)
@given(
    st.text("aAQu-/:=dwWR3.#,; |\n[]()ßİ²", max_size=20)
    | st.lists(st.integers(0, 0x3100).map(chr), max_size=9).map("".join)
)
def test_any_text_gives_a_sound_board_or_a_message(text):
    with suppress(BoardError):
        board = parse_board(text)
        assert all(parse_tile(format_tile(tile)) == tile for tile in board.tiles)


@pytest.mark.parametrize(
    "text",
    ["2 3\nP L A N E T", "2x3\nplanet", "2 3\nP\nL\nA\nN\nE\nT", "2×3: PLANET", "2,3,\nP,L,A\nN,E,T",
     "2 3\r\nPLA NET", "# from a class\n2\t3\nPLA\nNET"],
)  # fmt: skip
def test_a_size_header_is_obeyed(text):
    assert parse_board(text).faces == [list("PLA"), list("NET")]


@pytest.mark.parametrize(
    ("text", "rows", "notice"),
    [
        ("3 2\nPLA\nNET", "PLA NET", "says 3 rows of 2, but the board has 2 rows of 3"),
        ("PLA N*T", "PLA NT", "A * is taken as a hole"),
        ("PLA N?T", "PLA N?T", ""),
    ],
)
def test_a_doubtful_reading_gets_a_notice(text, rows, notice):
    notices = []
    assert list(map("".join, parse_board(text, notify=notices.append).faces)) == rows.split()
    assert notice in "".join(notices)
    assert len(notices) == bool(notice)


@pytest.mark.parametrize(
    ("text", "language", "faces"),
    [("ki/ra", "tr", "K İ R A"), ("ki/ra", None, "K I R A"), ("ki/şı", None, "K İ Ş I"),
     ("KI/RA", "tr", "K I R A"), ("C E; L·L A", None, "C E L·L A"), ("CE/[l·l]A", None, "C E L·L A")],
)  # fmt: skip
def test_turkish_and_catalan_tiles(text, language, faces):
    assert [tile.face for tile in parse_board(text, language).tiles] == faces.split()
