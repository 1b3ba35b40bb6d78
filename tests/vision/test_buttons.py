import cv2
import numpy as np
import pytest

from bot.vision.buttons import ButtonWatch, WordButtons, find_button, find_word_buttons
from tests.support.buttons import BUTTON_CENTRES, button_frame
from tests.support.invented.paint import FONTS
from tests.support.invented.screens import Screen

pytestmark = pytest.mark.slow

SCREEN = Screen("none", next(font for font in FONTS if font.stem == "lato-700"), 500, "#fafafa", "#202020")
RIGHT, LEFT = (pytest.approx((x / 2, y / 2), abs=8) for x, y in BUTTON_CENTRES)


def word_buttons(frame):
    return find_word_buttons(frame, SCREEN.reading.layout)


def lines(*texts, x=500, top=1560, anchor="mm"):
    return [(text, x, top + 44 * row, 36, anchor) for row, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("labels", "style"),
    [(("SUBMIT WORD", "CLEAR"), "greyed"), (("Prüfen", "Löschen"), "bare"), (("OK", "Cancel"), "outlined")],
)
def test_submit_and_clear_are_found_by_their_labels(labels, style):
    found = word_buttons(button_frame(SCREEN, labels, style))
    assert (found.submit.centre, found.clear.centre) == (RIGHT, LEFT)


@pytest.mark.parametrize("labels", [("SUMMIT", "Cancel"), ("Submit score", "Reset")])
def test_other_buttons_submit_nothing_and_may_restart_the_game(labels):
    found = word_buttons(button_frame(SCREEN, labels, "filled"))
    assert (found.submit, found.may_restart) == (None, True)


def test_a_tick_submits_and_a_cross_alone_is_never_pressed():
    frame = button_frame(SCREEN, ("", ""), "outlined")
    for ends in ([(138, 788), (162, 812)], [(138, 812), (162, 788)]):
        cv2.line(frame, *ends, (0, 0, 0), 3, cv2.LINE_AA)
    assert word_buttons(frame) == WordButtons()
    cv2.polylines(frame, [np.array([(326, 801), (336, 811), (354, 789)])], False, (0, 0, 0), 3, cv2.LINE_AA)
    assert word_buttons(frame).submit.centre == RIGHT


@pytest.mark.parametrize("letter", "V1LJ/")
def test_a_letter_is_no_tick(letter):
    assert word_buttons(button_frame(SCREEN, (letter, "Clear"), "filled")).submit is None


def test_a_label_may_wrap_inside_its_button():
    frame = SCREEN.draw(texts=lines("New", "Game", x=680, top=1578))
    assert find_button(frame, "New Game") is None
    cv2.rectangle(frame, (300, 765), (380, 835), (0, 0, 0), 1)
    assert find_button(frame, "new game").centre == RIGHT


def test_body_text_is_no_button():
    frame = SCREEN.draw(texts=lines("Tap the tiles of a word, then", "Submit", "Press New Game to begin."))
    assert word_buttons(frame) == WordButtons()
    assert find_button(frame, "New Game") is None


def test_a_button_is_preferred_to_a_heading_with_its_name():
    frame = button_frame(SCREEN, ("New Game",), "filled")
    frame[:200] = SCREEN.draw(texts=[("New Game", 500, 250, 80, "mm")])[:200]
    assert find_button(frame, "New Game").centre == RIGHT


@pytest.mark.parametrize(
    ("name", "centre"), [("120, 900", (120, 900)), ("0.5,0.25", (250, 250)), ("900,5", None)]
)
def test_a_button_may_be_named_by_its_place(name, centre):
    button = find_button(SCREEN.draw(), name)
    assert (button and button.centre) == centre


def test_a_button_is_followed_when_it_is_enabled_and_moves():
    first = button_frame(SCREEN, ("Submit",), "greyed")
    watch = ButtonWatch(first, find_button(first, "Submit"))
    moved = np.roll(button_frame(SCREEN, ("Submit",), "filled"), 90, axis=0)
    assert watch.locate(moved) == pytest.approx((340, 890), abs=8)
    assert watch.locate(SCREEN.draw()) is None
