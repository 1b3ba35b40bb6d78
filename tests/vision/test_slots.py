"""Answer slots, from an image to the answer that the command and the library give."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import bot
from tests.support.wheel_screens import draw_wheel_screen

pytestmark = pytest.mark.slow

REPORTS = Path(__file__).parent / "reports"
SCAPES_ANSWERS = {"wisest", "sites", "stews", "ties", "west", "wits", "sets", "sews", "sits", "wets", "wise"}


def read_patterns(image):
    return [slot.pattern for slot in bot.solve(image).slots]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("slots-1", "PLANT P???? T???"),
        ("two-letter-slot-1", "??? ?? ??"),
        ("answer-rows-1", "ANT LANE APE LEAP EAT PALE NET ???? ??? ?????"),
        ("centre-letter-1", "??? ???? ?????"),
    ],
)
def test_slots_of_reported_images(name, expected):
    assert read_patterns(REPORTS / f"{name}.png") == expected.split()


def test_slots_of_rotated_image():
    assert read_patterns(np.rot90(Image.open(REPORTS / "slots-1.png"))) == ["PLANT", "P????", "T???"]


def test_slot_cut_off_by_crop_demotes_no_word():
    image = Image.open(REPORTS / "slots-1.png")
    solution = bot.solve(image.crop((0, 170, *image.size)))  # The crop ends just above the two columns.
    assert {solution.roles[text] for text in ("plate", "tale")} == {"open"}


def test_wheel_without_slots_is_ranked_as_wheel_game():
    solution = bot.solve(Image.open(REPORTS / "slots-1.png").crop((0, 500, 540, 960)))
    rare_flags = [word.is_doubtful for word in solution]
    assert (solution.slots, solution[0].text, rare_flags) == ((), "planet", sorted(rare_flags))


def test_drawn_screens_keep_every_open_answer():
    exact_count = 0
    for seed in range(1000, 1012):
        screen = draw_wheel_screen(seed)
        solution = bot.solve(screen.image, language="en")
        assert all(solution.roles[text] == "open" for text, shown in screen.patterns.items() if "?" in shown)
        exact_count += sorted(slot.pattern for slot in solution.slots) == sorted(screen.patterns.values())
    assert exact_count >= 10


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cookies-05.png", "????? ALL SALT SAT SLAT LAST TALL"),
        ("cookies-06.png", "??? ?? ?? ??"),
        ("scapes-05.png", "WITS TIES WEST ?I?E?T S??S SITS SETS S???? WETS W??? ?????"),
        ("wow-01.png", "????? ??? ????? ???? ??? ???? ???"),
        ("wow-ru-02.jpg", "ТРАНС С?????? ??Р? ????? ВЕРА ВЕСНА ???С?? СТЕНА ???? ????С ??Е??"),
        ("zenword-03.png", "DAU DAN UNA NADA N????"),
    ],
)
def test_slots_of_real_screenshots(shared, name, expected):
    reading = bot.read_board(shared / "more-screenshots" / name)
    assert [slot.pattern for slot in reading.slots] == expected.split()


def test_real_answers_are_listed_first(shared):
    directory = shared / "more-screenshots"
    assert {word.text for word in bot.solve(directory / "scapes-04.png", common=True)[:20]} >= SCAPES_ANSWERS
    first_texts = {word.text for word in bot.solve(directory / "scapes-05.png")[:5]}
    assert first_texts == {"wisest", "sites", "stews", "sews", "wise"}


def test_json_has_slots_and_roles(wordswipe):
    outcome = wordswipe("solve", REPORTS / "slots-1.png", "--words", "planet,plant,plate,tale,ten", "--json")
    solution = json.loads(outcome.out)
    assert [(word["word"], word["role"]) for word in solution["words"]] == [
        ("plate", "open"),
        ("tale", "open"),
        ("plant", "placed"),
        ("planet", "bonus"),
    ]
    slot = solution["slots"][2]
    assert len(slot.pop("centres")) == 4
    assert slot == {
        "length": 4,
        "pattern": "T???",
        "direction": "down",
        "filled": False,
        "word": "tale",
        "candidates": ["tale"],
        "crosses": [{"at": 0, "slot": 0, "slot_at": 4}],
        "unsure": False,
    }


def test_annotated_image_has_filled_crossword(wordswipe, tmp_path):
    output = tmp_path / "filled.png"
    arguments = "solve", REPORTS / "slots-1.png", "--words", "planet,plant,plate,tale"
    text = wordswipe(*arguments, "--annotate", output, "--html", tmp_path / "page.html").out
    assert '"placed"]' in (tmp_path / "page.html").read_text("utf-8")
    assert "2 of 3 slots open: P???? T???" in text
    assert [line.split()[-1] for line in text.splitlines()[-2:]] == ["(placed)", "(bonus)"]
    assert read_patterns(output) == ["PLANT", "PLATE", "TALE"]


def test_hint_is_for_open_slot(wordswipe):
    arguments = "solve", REPORTS / "slots-1.png", "--words", "planet,plant,tale,plate", "--json"
    assert json.loads(wordswipe(*arguments, "--step", 6).out)["word"] == "plate"
