"""Pages, pictures and files as people bring them."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import bot
from bot.games.puzzles.generator import Design, blank_frame, generate
from bot.vision.pictures import load_picture
from tests.support.invented.paint import FONT_FOLDER

pytestmark = pytest.mark.slow

PAGES = Path(__file__).parent / "inputs" / "pages"
CASES = [json.loads(line) for line in (PAGES / "cases.jsonl").read_text("utf-8").splitlines()]
KITCHEN, ANIMALS = ["spoon", "ladle", "whisk", "jug"], ["otter", "shrew", "stoat", "bat"]


def puzzle(words, side=6, listed=None):
    """A small page, and the rows of its grid."""
    board = generate(words, Design(blank_frame(side, side)), random.Random(1)).board
    page = Image.new("RGB", (100 + 50 * side, 200 + 50 * side), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(FONT_FOLDER / "lato-700.woff", 28)
    for cell, tile in enumerate(board.tiles):
        pen.text((75 + 50 * (cell % side), 60 + 50 * (cell // side)), tile.face, "black", font, "mm")
    for index, word in enumerate(words if listed is None else listed):
        pen.text((60 + 170 * (index % 2), 70 + 50 * side + 36 * (index // 2)), word.title(), "black", font)
    return page, board.faces


def pasted(size, *placed):
    picture = Image.new("RGB", size, "white")
    for page, place in placed:
        picture.paste(page, place)
    return picture


def words_of(answer):
    return {word["word"] for word in answer["words"]}


@pytest.fixture
def run(wordswipe, tmp_path):
    """A command's JSON and its standard error, for a picture or a file."""

    def run(command, source, *arguments):
        if isinstance(source, Image.Image):
            source.save(source := tmp_path / "page.png")
        outcome = wordswipe(command, source, *arguments, "--json")
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out), outcome.err

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_gives_its_result(run, monkeypatch, case):
    monkeypatch.chdir(PAGES)
    answer, said = run(*case["args"])
    rows = ["".join(face or "." for face in row) for row in answer.get("board", answer)["rows"]]
    seen = answer | {"words": sorted(words_of(answer)), "rows": rows}
    for key in ("words", "rows", "game", "missing"):
        if (wanted := case.get(f"expect_{key}")) is not None:
            assert seen[key] == (sorted(wanted) if key == "words" else wanted)
    assert not any(text in said for text in case.get("reject_stderr", ()))


def test_heic_and_avif_show_the_same_page():
    heic, avif = (load_picture(PAGES / name).astype(int) for name in ("heic-1.heic", "avif-1.avif"))
    assert heic.shape == (1093, 872, 3)
    assert np.abs(heic - avif).mean() < 2 < heic.std()


def test_facing_pages_are_each_solved_with_their_own_list(run):
    left, right = puzzle(KITCHEN)[0], puzzle(ANIMALS, listed=[*ANIMALS, "zebra"])[0]
    first, said = run("solve", pasted((830, 500), (left, (0, 0)), (right, (430, 0))))
    (second,) = first["others"]
    assert (words_of(first), first["missing"]) == (set(KITCHEN), [])
    assert (words_of(second), second["missing"]) == (set(ANIMALS), ["zebra"])
    assert "Not on board 2: zebra." in said


@pytest.mark.parametrize("name", ["book.pdf", "book.tiff"])
def test_each_page_is_read_and_one_can_be_picked(run, wordswipe, tmp_path, name):
    (first, first_rows), (last, last_rows) = puzzle(KITCHEN), puzzle(ANIMALS)
    first.save(book := tmp_path / name, save_all=True, append_images=[pasted((400, 500)), last])
    answer, said = run("read", book)
    assert [answer["rows"], answer["others"][0]["rows"]] == [first_rows, last_rows]
    assert "No board was found on page 2." in said
    assert [(each.page, each.board.faces) for each in bot.read_boards(book)] == [
        (1, first_rows),
        (3, last_rows),
    ]
    picked, _ = run("read", book, "--pick", 2, "--fix", "0,0=Z")
    assert ("others" in picked, picked["rows"][0][0], picked["rows"][1:]) == (False, "Z", last_rows[1:])
    assert "has 2 boards" in wordswipe("read", book, "--pick", 3).err


def test_a_damaged_pdf_is_named_as_one(wordswipe, tmp_path):
    (tmp_path / "cut.pdf").write_bytes((PAGES / "pdf-1.pdf").read_bytes()[:300])
    outcome = wordswipe("solve", tmp_path / "cut.pdf")
    assert (outcome.code, "The PDF is damaged" in outcome.err) == (1, True)


@pytest.mark.parametrize("top", [0, 1800, 5500])
def test_a_board_is_read_whole_anywhere_in_a_long_screenshot(top):
    page, rows = puzzle(KITCHEN)
    (reading,) = bot.read_boards(pasted((400, 6000), (page, (0, top))))
    assert reading.board.faces == rows
    assert reading.layout.centres[0] == pytest.approx((75, top + 60), abs=4)


def test_a_large_grid_with_no_list_is_still_a_word_search(run):
    page, _ = puzzle(ANIMALS, side=8, listed=[])
    answer, said = run("solve", page)
    assert (answer["game"], words_of(answer) >= set(ANIMALS)) == ("wordsearch", True)
    assert "taken for a word search" in said
    assert {word.text for word in bot.solve(page)} == words_of(answer)


def test_a_large_board_on_a_games_backdrop_is_not_taken_for_print():
    page, _ = puzzle(ANIMALS, side=8, listed=[])
    screen = Image.new("RGB", page.size, "teal")
    screen.paste(page.crop((50, 35, 450, 435)), (50, 35))
    assert bot.solve(screen) == bot.solve(bot.read_board(screen).board, game="boggle")


def test_the_library_gives_what_the_command_gives(run):
    page, _ = puzzle(KITCHEN, listed=[*KITCHEN, "fork"])
    words = [word["word"] for word in run("solve", page)[0]["words"]]
    assert sorted(words) == sorted(KITCHEN)
    for given, game in (
        (page, None),
        (bot.read_board(page.rotate(90, expand=True)), None),
        (page, "wordsearch"),
    ):
        assert [word.text for word in bot.solve(given, game=game)] == words
    text = (PAGES / "grid-and-list-1.txt").read_text()
    assert {word.text for word in bot.solve(text)} == words_of(run("solve", PAGES / "grid-and-list-1.txt")[0])


def test_the_key_marks_the_tiles_of_every_word_and_keeps_their_letters(run, tmp_path):
    page, _ = puzzle(KITCHEN)
    answer, _ = run("solve", page, "--annotate", tmp_path / "key.png")
    key = np.asarray(Image.open(tmp_path / "key.png").resize(page.size), int)
    used = {tuple(place) for word in answer["words"] for place in word["path"]}
    for row, col in np.ndindex(6, 6):
        middle = key[52 + 50 * row : 68 + 50 * row, 67 + 50 * col : 83 + 50 * col]
        assert (np.ptp(middle, axis=2).max() > 30, middle.min() < 60) == ((row, col) in used, True)
