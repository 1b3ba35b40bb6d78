import json
import re

import pytest
from PIL import Image

from bot import Board, Word
from bot.games.puzzles.generator import Puzzle
from bot.words.wordlists import obscenities
from tests.support.puzzle_checks import CLASS_LISTS, faults

WORDS = ["comet", "planet", "orbit", "nebula", "star"]


@pytest.fixture
def words(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("\n".join(WORDS))
    return file


def spelt(puzzle):
    return {
        word["word"]: "".join(puzzle["rows"][row][col] for row, col in word["path"]).lower()
        for word in puzzle["words"]
    }


@pytest.mark.parametrize("adjacency", ["straight", "orthogonal", "king"])
def test_the_solver_finds_what_was_hidden(wordswipe, words, adjacency):
    rules = ("--words", words, "--adjacency", adjacency, "--json")
    made = wordswipe("generate", "--size", "6x8", "--seed", 4, *rules).out
    puzzle = json.loads(made)
    assert [len(row) for row in puzzle["rows"]] == [8] * 6
    assert spelt(puzzle) == {word: word for word in WORDS}
    solution = json.loads(wordswipe("solve", "-", *rules, stdin=made.encode()).out)
    assert {word["word"] for word in solution["words"]} == set(WORDS)


def test_a_seed_repeats_and_an_unseeded_puzzle_names_its_seed(wordswipe):
    first = wordswipe("generate", "--count", 5)
    seed = int(first.err.split()[-1].strip("."))
    assert wordswipe("generate", "--count", 5, "--seed", seed).out == first.out
    assert wordswipe("generate", "--count", 5, "--seed", seed + 1).out != first.out


def test_the_key_can_be_left_out(wordswipe, words):
    assert "Answers" in wordswipe("generate", "--words", words).out
    assert wordswipe("generate", "--words", words, "--no-key").out.endswith("orbit, planet, star\n")


def test_given_cells_stay_empty(wordswipe):
    rows = json.loads(wordswipe("generate", "--empty", "0,0 1,2", "--empty", "3, 3", "--json").out)["rows"]
    empty = [(row, col) for row, faces in enumerate(rows) for col, face in enumerate(faces) if not face]
    assert empty == [(0, 0), (1, 2), (3, 3)]


def test_phrases_and_accents_are_kept(wordswipe, words):
    words.write_text("Ice cream\r\nCafé\r\nT-shirt\r\ncafé\r\n", "utf-16")
    puzzle = json.loads(wordswipe("generate", "--words", words, "--json").out)
    assert spelt(puzzle) == {word: word for word in ("icecream", "café", "tshirt")}


def test_dice_make_a_board_with_no_words(wordswipe):
    puzzle = json.loads(wordswipe("generate", "--dice", "--size", "5x5", "--json").out)
    assert (len(puzzle["rows"]), puzzle["words"]) == (5, [])


def test_the_printed_sheet_can_be_solved_from_its_pixels(wordswipe, words, tmp_path):
    sheet = tmp_path / "sheet.png"
    made = wordswipe("generate", "--words", words, "--size", "8x8", "--seed", 1, "--picture", sheet, "--json")
    solution = json.loads(wordswipe("solve", sheet, "--json").out)
    paths = [
        {word["word"]: word["path"] for word in each["words"]} for each in (json.loads(made.out), solution)
    ]
    assert paths[0] == paths[1]
    with Image.open(sheet) as plain, Image.open(tmp_path / "sheet-key.png") as key:
        assert plain.convert("HSV").getextrema()[1][1] == 0 < key.convert("HSV").getextrema()[1][1]


@pytest.mark.parametrize(
    ("options", "pages", "inches"),
    [((), 2, (8.27, 11.69)), (("--no-key", "--paper", "Letter"), 1, (8.5, 11))],
)
def test_a_pdf_has_the_pages_and_the_paper_asked_for(wordswipe, tmp_path, options, pages, inches):
    wordswipe("generate", "--picture", tmp_path / "out.pdf", *options)
    content = (tmp_path / "out.pdf").read_bytes()
    assert b"/Count %d" % pages in content
    points = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", content).groups()
    assert [float(side) / 72 for side in points] == pytest.approx(inches, abs=0.01)


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_the_key_replaces_only_the_key_of_the_sheet_that_is_replaced(wordswipe, tmp_path, suffix):
    folder = tmp_path / "class"
    folder.mkdir()
    theirs = folder / f"farm-key{suffix}"
    Image.new("RGB", (9, 9)).save(theirs)
    before = theirs.read_bytes()
    for seed in (1, 2):
        outcome = wordswipe("generate", "--count", 2, "--seed", seed, "--picture", folder / f"farm{suffix}")
        assert f"farm-key-2{suffix}." in outcome.err
    wordswipe("generate", "--count", 2, "--no-key", "--picture", folder / f"other{suffix}")
    assert sorted(file.stem for file in folder.iterdir()) == ["farm", "farm-key", "farm-key-2", "other"]
    assert theirs.read_bytes() == before


@pytest.mark.parametrize(
    ("entries", "language", "faces"),
    [
        ("New York\nOhio\nRhode Island", (), "NEWYORK"),
        ("Äpfel\nStraße", ("--language", "de"), "AEPFEL"),
        ("λόγος\nκόσμος\nήλιος", (), "ΛΌΓΟΣ"),
        ("kedi\nılık", ("--language", "tr"), "KEDİ"),
    ],
)
def test_words_are_printed_as_they_were_given(wordswipe, words, entries, language, faces):
    words.write_text(entries, "utf-8")
    options = ("generate", "--words", words, "--seed", 1, *language)
    listed = wordswipe(*options, "--no-key").out.partition("Find: ")[2]
    assert set(listed.strip().split(", ")) == set(entries.split("\n"))
    puzzle = json.loads(wordswipe(*options, "--json").out)
    assert "".join(puzzle["rows"][row][col] for row, col in puzzle["words"][0]["path"]) == faces


@pytest.mark.parametrize(("name", "seed"), [("farm", 1), ("pets", 1), ("nested", 22)])
def test_a_class_list_gives_a_clean_puzzle_with_one_answer_for_each_word(wordswipe, name, seed):
    made = json.loads(
        wordswipe("generate", "--words", ",".join(CLASS_LISTS[name]), "--seed", seed, "--json").out
    )
    board = Board.from_faces(made["rows"])
    hidden = [Word(word["word"], 0, tuple(board.cell(*at) for at in word["path"])) for word in made["words"]]
    assert (len(hidden), faults(Puzzle(board, hidden), obscenities("en"))) == (len(CLASS_LISTS[name]), set())


@pytest.mark.parametrize(("listed", "across"), [((), 1), (("--words", "שלום,ספר,מים,לחם,בית,כלב"), -1)])
def test_the_easiest_level_runs_across_and_down(wordswipe, listed, across):
    made = wordswipe("generate", *listed, "--no-diagonals", "--no-backwards", "--seed", 1, "--json")
    starts = (word["path"][:2] for word in json.loads(made.out)["words"])
    assert {(row - top, col - left) for (top, left), (row, col) in starts} == {(0, across), (1, 0)}


@pytest.mark.parametrize(
    ("entries", "size", "notice"),
    [
        ("rain rainbow", "8x8", "inside others: rain in rainbow."),
        ("rain rainbow", "1x7", "no place outside other words for rain."),
        ("aa ab ba ac", "2x2", "second place for"),
    ],
)
def test_a_word_without_just_one_place_is_named(wordswipe, words, entries, size, notice):
    words.write_text(entries.replace(" ", "\n"))
    outcome = wordswipe("generate", "--words", words, "--size", size, "--seed", 1)
    assert (outcome.code, notice in outcome.err) == (0, True)


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (("--size", "5x5"), 1, "planet, nebula"),
        (("--size", "big"), 2, "ROWSxCOLS"),
        (("--size", "999x999"), 2, "too large"),
        (("--size", "6x6", "--empty", "6,0"), 2, "off this 6×6"),
        (("--empty", "corner"), 2, "ROW,COL"),
        (("--size", "1x1", "--empty", "0,0"), 2, "no cell"),
        (("--count", 9), 1, "the list has 5"),
        (("--dice",), 2, "hides no words"),
        (("--picture", "out.doc"), 2, ".pdf"),
    ],
)
def test_what_cannot_be_made_is_refused(wordswipe, words, options, code, message):
    outcome = wordswipe("generate", "--words", words, *options)
    assert (outcome.code, outcome.out) == (code, "")
    assert message in outcome.err
