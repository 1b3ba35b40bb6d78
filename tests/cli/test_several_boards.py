"""Text and JSON files of several boards, and patterns given as sought words."""

import json

import pytest

FIRST = ["PERS", "LATG", "SINE", "TERS"]
SECOND = ["CATS", "OXEN", "DOGS", "RATE"]
TWO_BOARDS = "\n".join([*FIRST, "", *SECOND]).encode()


def list_boards(output):
    first = json.loads(output)
    return [list(map("".join, answer["board"]["rows"])) for answer in [first, *first.get("others", [])]]


@pytest.mark.parametrize(
    "content",
    [
        TWO_BOARDS.decode(),
        f"{json.dumps({'rows': FIRST})}\n{json.dumps({'rows': SECOND})}\n",
        f"{json.dumps({'rows': FIRST}, indent=2)}\n\n{json.dumps({'rows': SECOND}, indent=2)}",
        f"{json.dumps(FIRST)}\r\n{json.dumps(SECOND)}",
        json.dumps([{"board": FIRST}, {"board": SECOND}]),
        json.dumps([FIRST, SECOND]),
        json.dumps([list(map(list, FIRST)), list(map(list, SECOND))]),
        json.dumps({"game": "boggle", "boards": [FIRST, {"rows": SECOND}]}),
    ],
)
def test_solve_answers_each_board(wordswipe, content):
    output = wordswipe("solve", "-", "--json", stdin=content.encode()).out
    assert list_boards(output) == [FIRST, SECOND]
    assert wordswipe("solve", "-", "--json", stdin=output.encode()).out == output


def test_json_lines_of_tiles_are_one_board(wordswipe):
    content = "\n".join(json.dumps(list(row)) for row in FIRST)
    assert list_boards(wordswipe("solve", "-", "--json", stdin=content.encode()).out) == [FIRST]


def test_boards_get_headings_and_one_notice(wordswipe):
    code, out, err = wordswipe("solve", "-", "--top", 1, stdin=TWO_BOARDS)
    assert code == 0
    assert out.startswith("Board 1:\nP  E  R  S\n")
    assert "\nBoard 2:\nC  A  T  S\n" in out
    assert err.count("The game is unknown") == 1


def test_pick_selects_typed_board(wordswipe):
    assert list_boards(wordswipe("solve", "-", "--pick", 2, "--json", stdin=TWO_BOARDS).out) == [SECOND]
    assert wordswipe("check", "oxen", "-", "--pick", 2, stdin=TWO_BOARDS).code == 0
    assert "several boards" in wordswipe("check", "plaster", "-", stdin=TWO_BOARDS).err
    assert "has 2 boards" in wordswipe("solve", "-", "--pick", 3, stdin=TWO_BOARDS).err


def test_list_below_wheel_is_sought(wordswipe):
    answer = json.loads(wordswipe("solve", "-", "--json", stdin=b"wheel: TEACIV\nactive\ncave\nzebra").out)
    assert answer["board"]["rows"] == [list("TEACIV")]
    assert [word["word"] for word in answer["words"]] == ["active", "cave"]
    assert answer["missing"] == ["zebra"]


@pytest.mark.parametrize(
    "pattern", ["p?a?e", "pla??", "?late", "plan?", "p*e", "pla*", "p_a_e", "p.a.e", "pl..e", "plate,p?a?e"]
)
def test_mission_refuses_pattern(wordswipe, pattern):
    code, out, err = wordswipe("solve", "wheel: LTNEAP", "--mission", pattern)
    assert (code, out) == (2, "")
    assert f"{pattern.split(',')[-1]!r} looks like a pattern" in err


@pytest.mark.parametrize("pattern", ["p?a?e", "pla??", "p.a.e"])
def test_mission_file_refuses_pattern(wordswipe, tmp_path, pattern):
    (tmp_path / "mission.txt").write_text(f"plate\n{pattern}\n")
    code, _, err = wordswipe("solve", "wheel: LTNEAP", "--mission", tmp_path / "mission.txt")
    assert (code, "looks like a pattern" in err) == (2, True)


def test_mission_keeps_punctuated_phrases(wordswipe):
    answer = json.loads(wordswipe("solve", "wheel: STJOHNUA", "--mission", "St. John,U.S.A.", "--json").out)
    assert answer["mission"] == ["stjohn", "usa"]
