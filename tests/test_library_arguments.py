"""The library takes what the command takes."""

import json
import pickle

import pytest

import bot

BOARD = "PERS LATG SINE TERS"


def list_texts(words):
    return [word.text for word in words]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"common": True}, ["--common"]),
        ({"mission": "slate,plaster"}, ["--mission", "slate,plaster"]),
        ({"mission": ["Slate", "plas ter"]}, ["--mission", "slate,plaster"]),
        ({"mission": ["pers", "sine"], "game": "cascade"}, ["--mission", "pers,sine", "--game", "cascade"]),
        ({"words": ["sl ate"]}, ["--words", "sl ate,"]),
    ],
)
def test_solve_matches_command(wordswipe, options, flags):
    expected = [word["word"] for word in json.loads(wordswipe("solve", BOARD, *flags, "--json").out)["words"]]
    assert list_texts(bot.solve(BOARD, **options)) == expected != []


def test_solve_reads_mission_file(tmp_path):
    (tmp_path / "mission").write_text("slate\nzebra\n")
    assert list_texts(bot.solve(BOARD, mission=tmp_path / "mission")) == ["slate"]
    with pytest.raises(bot.WordswipeError, match="Can't read the word list"):
        bot.solve(BOARD, mission=tmp_path / "absent")


@pytest.mark.parametrize("mission", ["p?a?e", ["slate", "p?a?e"], [], ""])
def test_solve_refuses_bad_mission(mission):
    with pytest.raises(bot.WordswipeError, match=r"pattern|no words"):
        bot.solve(BOARD, mission=mission)


def test_solve_all_yields_each_board_of_file(tmp_path):
    file = tmp_path / "boards.txt"
    file.write_text("CA\nTS\n\nDO\nGS\n", "utf-16")
    for source in file, str(file), file.read_text("utf-16"):
        solutions = list(bot.solve_all(source, words=["cat", "dog"]))
        assert [board.faces[0] for board, _ in solutions] == [["C", "A"], ["D", "O"]]
        assert [list_texts(words) for _, words in solutions] == [["cat"], ["dog"]]
        assert list_texts(bot.solve(source, words=["cat", "dog"])) == ["cat"]


def test_solve_fits_rows_to_game_outline():
    [(board, _)] = bot.solve_all(["STA", "RELIN", "DOPE", "MUCHA", "TEN"], game="wordhunt")
    assert board.faces[2] == ["D", "O", "", "P", "E"]


def test_solve_reloads_word_file_after_edit(tmp_path):
    file = tmp_path / "words.txt"
    for word in "cat", "acts":
        file.write_text(f"{word}\n")
        assert list_texts(bot.solve("CA TS", words=file)) == [word]


@pytest.mark.parametrize("source_kind", ["bundled", "list", "short file", "long file"])
def test_words_survive_pickling(tmp_path, source_kind):
    file = tmp_path / "words.txt"
    long_list = [word.text for word in bot.solve("wheel: TEACIV????")] if source_kind == "long file" else []
    file.write_text("\n".join(["bär", "rabe", *long_list]), "utf-8")
    words = bot.Words({"bundled": None, "list": ["bär", "rabe"]}.get(source_kind, file), language="de")
    expected = bot.solve("BA ER", words=words)
    file.unlink()

    restored = pickle.loads(pickle.dumps(words))

    assert (len(restored), restored.language) == (len(words), "de")
    assert bot.solve("BA ER", words=restored) == expected
    assert {"baer", "rabe"} <= set(list_texts(expected))
