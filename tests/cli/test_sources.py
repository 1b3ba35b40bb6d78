import json
from pathlib import Path

import pytest

CLASSIC = Path(__file__).parents[2] / "fixtures/screenshots/classic.png"
ROWS = [["C", "A"], ["T", "S"]]


@pytest.fixture
def solved(wordswipe, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        outcome = wordswipe("solve", *arguments, "--json", stdin=stdin)
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out)

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        ["ca", "ts"],
        list("cats"),
        ["C A", "T S"],
        ["ca,", "ts"],
        [json.dumps(ROWS)],
        [str(ROWS)],
        [json.dumps({"board": ROWS})],
        [f"```json\n{json.dumps(ROWS)}\n```"],
    ],
)
def test_typed_arguments(solved, arguments):
    assert solved(*arguments)["board"]["rows"] == ROWS


@pytest.mark.parametrize("board", [[".AB.", "C.DE", "FG.H"], ["ab.cd", "efghi"], ["abcd.efgh"], ["./A/B"]])
def test_holes_do_not_make_a_board_a_files_name(solved, board):
    assert any("" in row for row in solved(*board)["board"]["rows"])


@pytest.mark.parametrize("text", ["CA\r\nTS\r\n", json.dumps({"rows": ROWS}, indent=2)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_known_by_its_content(solved, tmp_path, text, encoding):
    (tmp_path / "board.png").write_bytes(text.encode(encoding))
    assert solved("board.png")["board"]["rows"] == ROWS
    assert solved("-", stdin=text.encode(encoding))["board"]["rows"] == ROWS


def test_solve_reads_its_own_output(solved):
    first = solved("E:TW=2 T=1 / E=1 S=1", "--game", "ruzzle", "--language", "fr")
    assert solved("-", stdin=json.dumps(first).encode()) == first
    assert solved("-", "--game", "boggle", stdin=json.dumps(first).encode())["game"] == "boggle"


@pytest.mark.parametrize(
    "name",
    [
        "board.png",
        "board.pgn",
        "my board.JPG",
        "shots/board.json",
        "./board",
        "C:\\shots\\board",
        "a/board.pgn",
        "out/one.pgn",
    ],
)
def test_a_mistyped_file_is_not_taken_for_a_board(wordswipe, name):
    outcome = wordswipe("solve", name)
    assert (outcome.code, outcome.out) == (1, "")
    assert outcome.err.startswith("Error: No such file")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "standard input. The board is empty"),
        (b'{"rows": [["A"]', "not valid JSON"),
        (b'// Monday\n{"rows": [["A"]]}', "not valid JSON"),
        (b'{"rows": [["A"]]}\n{"rows": [["1"]]}', "Board 2: '1' is not a tile"),
        (b'{"rows": [["A"]], "game": 1}', "must each be a string"),
        (b'{"rows": [["A"]], "language": "?"}', "not a language"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\0\0\1\2" * 9, "picture"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_gets_one_message(wordswipe, content, message):
    outcome = wordswipe("solve", "-", stdin=content)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err


def test_a_folder(wordswipe, tmp_path):
    assert "Can't read" in wordswipe("solve", tmp_path).err


@pytest.mark.parametrize("arguments", [["a.png", "cats"], ["cats", "--fix", "0,0=B"]])
def test_bad_usage(wordswipe, arguments):
    assert wordswipe("solve", *arguments).code == 2


def test_a_picture_gives_the_words_of_its_typed_board(solved):
    typed = solved("perslatgsineters", "--game", "boggle")
    assert solved(CLASSIC, "--game", "boggle") == typed
    assert solved("-", "--game", "boggle", stdin=CLASSIC.read_bytes()) == typed


def test_check_takes_a_corrected_picture_and_annotates_it(wordswipe, tmp_path):
    outcome = wordswipe("check", "blast", CLASSIC, "--fix", "0,0=B", "--annotate", tmp_path / "read.png")
    assert "BLAST is on the board, at 0,0" in outcome.out
    assert (tmp_path / "read.png").read_bytes().startswith(b"\x89PNG")


def test_a_lone_q_on_a_boggle_board_is_queried(wordswipe):
    assert "type Qu" in wordswipe("solve", "qite").err
    assert "type Qu" not in wordswipe("solve", "qite", "--game", "ruzzle").err
    assert "type Qu" not in wordswipe("solve", "quite").err
