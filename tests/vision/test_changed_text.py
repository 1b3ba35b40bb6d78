import cv2
import numpy as np
import pytest

from bot.vision.changed_text import ScreenWords, normalize_word

BOARD_BOX = (0, 100, 480, 400)


def draw_screen(lines=(), struck_out=False):
    image = np.full((800, 480, 3), 245, np.uint8)
    for text, y_px in [("Score", 50), ("BOARD", 250), ("SHARK   CORAL", 450), *lines]:
        cv2.putText(image, text, (30, y_px), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (20, 20, 20), 2, cv2.LINE_AA)
    if struck_out:
        cv2.line(image, (28, 441), (115, 441), (20, 20, 20), 2)
    return image


@pytest.fixture
def screen_words():
    return ScreenWords(draw_screen(), BOARD_BOX)


def test_added_words_follow_a_list_and_omit_the_board(screen_words):
    screen_words.update(draw_screen([("PLATE +2", 550), ("TILES", 330)]), BOARD_BOX)
    assert screen_words.list_added_words() == {"plate"}
    screen_words.update(draw_screen([("PLATE +2", 550), ("stare, liner", 650)]), BOARD_BOX)
    assert screen_words.list_added_words() == {"plate", "stare", "liner"}
    screen_words.update(draw_screen([("stare, liner", 650)]), BOARD_BOX)
    assert screen_words.list_added_words() == {"stare", "liner"}


def test_only_the_struck_out_word_is_marked(screen_words):
    screen_words.update(draw_screen(struck_out=True), BOARD_BOX)
    assert screen_words.list_marked_words({"shark", "coral"}) == {"shark"}


def test_words_are_normalized_in_any_script():
    assert [normalize_word(text) for text in ("RÉUNION", "Столяр")] == ["reunion", "столяр"]
