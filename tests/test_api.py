import io
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import bot
from bot.testing import mock_game
from bot.vision.pictures import load_picture, pages_from

pytestmark = pytest.mark.slow

PICTURE = Path(__file__).parents[1] / "fixtures" / "screenshots" / "classic.png"


def test_every_exported_name_is_there():
    assert [getattr(bot, name).__name__ for name in dir(bot)] == sorted(bot.__all__)
    assert not hasattr(bot, "Session")


def test_the_version_is_the_commands(wordswipe):
    assert wordswipe("--version").out == f"wordswipe {bot.__version__}\n"


def rgb(file):
    return np.asarray(Image.open(file).convert("RGB"))


def just_written(file):
    buffer = io.BytesIO()
    buffer.write(file.read_bytes())
    return buffer


@pytest.mark.parametrize(
    "form",
    [
        str,
        Path.read_bytes,
        just_written,
        Image.open,
        rgb,
        lambda file: rgb(file) / 255,
        lambda file: rgb(file).astype(int),
        lambda file: np.asarray(Image.open(file).convert("RGBA")),
    ],
)
def test_each_form_of_a_picture_has_the_same_pixels(form):
    coloured = PICTURE.with_name("bonuses.png")
    assert np.array_equal([*pages_from(form(coloured))], [load_picture(coloured)])


def test_pictures_and_rows_are_solved_like_their_letters():
    rows = ["PERS", "LATG", "SINE", "TERS"]
    reading = bot.read_board(rgb(PICTURE))
    letters = [list(row.lower()) for row in rows]
    for board in reading, str(PICTURE), rows, letters, tuple(map(tuple, letters)), np.array(letters):
        assert bot.solve(board, min_length=9) == bot.solve("perslatgsineters", min_length=9) != []
    assert str(reading) == str(reading.board) == "P  E  R  S\nL  A  T  G\nS  I  N  E\nT  E  R  S"
    assert reading._repr_html_().count("<b>") == 16


def test_a_notebook_gets_a_tiles_text_as_text():
    board = bot.Board(1, 2, (bot.Tile("<i>"), bot.Tile("E", bot.Bonus.TL, 2)))
    assert "<b>&lt;i&gt;</b>" in board._repr_html_()
    assert "<b>E</b><sub>2</sub><br><small>TL</small>" in board._repr_html_()


def test_typed_letters_load_no_heavy_library():
    program = "import bot, sys; bot.solve(['ca', 'ts']); print({'cv2', 'numpy', 'ppadb'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_loaded_words_need_their_file_no_more(tmp_path):
    (tmp_path / "words.txt").write_text("Bär\nRabe\n", "utf-8")
    words = bot.Words(tmp_path / "words.txt", language="de")
    (tmp_path / "words.txt").unlink()
    assert (len(words), "BÄR" in words, "cat" in words) == (2, True, False)
    assert [word.text for word in bot.solve("BA ER", words=words)] == ["baer", "rabe"]


def test_words_may_be_a_file_or_the_words_themselves(tmp_path):
    (tmp_path / "words.txt").write_text("Cat\nact\nzoo\n")
    for words in (tmp_path / "words.txt", str(tmp_path / "words.txt"), ["Cat", "act", "zoo"]):
        assert bot.solve("CA TS", words=words, adjacency="king") == [
            bot.Word("act", 1, (1, 0, 2)),
            bot.Word("cat", 1, (0, 1, 2)),
        ]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: bot.read_board("no-such-picture.png"),
        lambda: bot.solve("ABC DE"),
        lambda: bot.solve("AB CD", game="chess"),
        lambda: bot.solve("AB CD", adjacency="knight"),
        lambda: bot.solve("no-such-picture.png"),
        lambda: bot.solve("AB CD", words=[1]),
        lambda: bot.solve([["A", 1], ["B", "C"]]),
        lambda: bot.read_board(np.zeros((3, 50, 50))),
        lambda: bot.read_board(np.full((50, 50), np.nan)),
        lambda: bot.read_board(io.StringIO("PERS")),
        lambda: bot.read_board(Image.new("RGB", (0, 0))),
        lambda: bot.play_round(seconds=0),
    ],
)
def test_mistakes_raise_one_family_of_errors(mistake):
    with pytest.raises(bot.WordswipeError):
        mistake()


def enter_mock_game(board, **options):
    with mock_game(board, **options):
        return []


@pytest.mark.parametrize(
    "value", [object(), -1.5, {1: 2}, [object()], b"\0", "\0"], ids=lambda value: type(value).__name__
)
def test_any_argument_of_the_wrong_kind_raises_our_error(value, monkeypatch):
    monkeypatch.setattr("bot.device.phone.connect", pytest.fail)
    calls = [(bot.read_board, value, {}), (bot.solve, value, {}), (bot.Words, value, {})]
    calls += [(bot.solve_all, value, {}), (enter_mock_game, value, {})]
    for function, first, names in [
        (bot.solve, "cats", ("game", "language", "words", "min_length", "adjacency", "mission", "common")),
        (bot.read_board, PICTURE, ("game", "language")),
        (bot.play_round, "serial", ("game", "language", "words", "seconds", "wait_s", "notify")),
        (bot.play_round, "serial", ("mission", "common", "max_words", "target_score", "min_length")),
        (bot.play_round, "serial", ("adjacency", "dwell_ms", "open_loop", "dry_run", "remember")),
        (enter_mock_game, "cats", ("game", "language", "words", "mission", "seconds", "seed")),
    ]:
        calls += [(function, first, {name: value}) for name in names]
    for function, first, options in calls:
        with pytest.raises(bot.WordswipeError):
            list(function(first, **options))


def test_a_round_writes_nothing_unless_asked_to_remember(home):
    for remember in (False, True):
        with mock_game("CATS OXEN WZJK BQVM") as game:
            assert bot.play_round(game.phone, remember=remember, seconds=8).ending is bot.Ending.TIME_UP
        assert (home / "learned.json").exists() == remember


MOCK_BOARD = "CATS OXEN WZJK BQVM"


@pytest.mark.parametrize(
    "build_words",
    [str, Path, bot.Words, lambda file: file.read_text().split(), lambda file: "cat,oxen"],
    ids=["str", "path", "Words", "list", "typed"],
)
def test_mock_game_and_play_round_take_every_form_of_words(tmp_path, build_words):
    (tmp_path / "w.txt").write_text("cat\noxen\n")
    words = build_words(tmp_path / "w.txt")
    with mock_game(MOCK_BOARD, words=words) as game:
        result = bot.play_round(game.phone, words=words, seconds=5)
    assert sorted(game.accepted) == sorted(word.text for word in result.words) == ["cat", "oxen"]
    assert game.score == 2


@pytest.mark.parametrize(
    ("options", "attribute", "expected"),
    [
        ({"max_words": 2}, "word_count", 2),
        ({"target_score": 3}, "score", 3),
        ({"target_score": "50%", "words": ["cat", "cats", "oxen", "tax"]}, "score", 2),
        ({"common": True, "words": ["cat", "oca"]}, "accepted", ["cat"]),
        ({"mission": ["oxen"]}, "accepted", ["oxen"]),
        ({"min_length": 4, "words": ["cat", "cats"]}, "accepted", ["cats"]),
    ],
)
def test_play_round_applies_handicap(options, attribute, expected):
    with mock_game(MOCK_BOARD) as game:
        bot.play_round(game.phone, game="boggle", seconds=8, **options)
    outcome = {"word_count": len(game.accepted), "score": game.score, "accepted": game.accepted}
    assert outcome[attribute] == expected


def test_words_can_be_sent_to_process_pool():
    solve_with_words = partial(bot.solve, words=bot.Words())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(solve_with_words, [MOCK_BOARD])) == [bot.solve(MOCK_BOARD)]
