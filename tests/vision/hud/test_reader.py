import random
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.vision.hud.reader import HudReader
from tests.support.displays import (
    FRAME_S,
    Shown,
    drawn_round,
    labelled_screens,
    picture_verdict,
    random_screen,
    shown_in,
    verdict,
)
from tests.support.invented.paint import FONTS
from tests.support.invented.screens import ARRANGEMENTS, Screen

pytestmark = pytest.mark.slow

BLANK = Screen("none", next(font for font in FONTS if font.stem == "lato-700"), width=400)


def left(text):
    return text, 60, 220, 64, "lm"


def right(text):
    return text, 940, 220, 64, "rm"


def below(text):
    return text, 500, 1700, 64, "mm"


def read(*frames):
    """What is read in each frame, given as its texts."""
    reader = HudReader(BLANK.reading.layout)
    return [shown_in(reader.read(BLANK.draw(texts=texts), at_s)) for at_s, texts in enumerate(frames)]


def scores(*frames):
    return [hud.score for hud in read(*frames)]


@pytest.mark.parametrize(
    ("text", "hud"),
    [
        ("Score: 120", Shown(120, None)),
        ("1,234", Shown(1234, None)),
        ("12.345 Punkte", Shown(12345, None)),
        ("SCORE 0040", Shown(40, None)),
        ("Score 38/920", Shown(38, None)),
        ("Score 7 | Words 3", Shown(7, None)),
        ("0:45", Shown(None, 45)),
        ("45s", Shown(None, 45)),
        ("TIME 45", Shown(None, 45)),
        ("Time 45.8", Shown(None, 45)),
        ("1:05.3", Shown(None, 65)),
        ("2m 05s", Shown(None, 125)),
        ("Best 900", Shown(None, None)),
        ("Score 12k", Shown(None, None)),
        ("+25", Shown(None, None)),
        ("90", Shown(None, None)),
        ("SOIL", Shown(None, None)),
    ],
)
def test_one_frame_gives_what_it_shows_clearly(text, hud):
    assert read([left(text)]) == [hud]


def test_drawn_rounds_are_mostly_read_and_never_misread():
    tally = Counter()
    for seed, arrangement in enumerate(ARRANGEMENTS):
        rng = random.Random(seed)
        screen = replace(random_screen(rng, arrangement), width=480)
        reader = HudReader(screen.reading.layout)
        for index, (frame, truth) in enumerate(drawn_round(screen, rng, frames=7)):
            hud = shown_in(reader.read(frame, index * FRAME_S))
            tally.update([verdict(hud.score, truth.score), verdict(hud.seconds_left, truth.seconds_left)])
    assert not tally["wrong"]
    assert tally["right"] > 0.85 * tally.total()


def test_bare_numbers_are_told_apart_by_how_they_move():
    frames = [[left(str(90 - step)), right(str(40 + 7 * step))] for step in range(4)]
    assert read(*frames)[-1] == Shown(61, 87)


def test_numbers_that_move_outrank_a_frozen_display():
    frozen = below("Score: 0   Time 2:59")
    huds = read(*([left(f"1:{30 - step}"), right(str(12 * step)), frozen] for step in range(6)))
    assert huds[-1] == Shown(60, 85)
    assert all(hud.score in (None, 12 * step) for step, hud in enumerate(huds))


def test_a_count_with_an_unknown_label_is_not_the_score():
    assert set(scores(*([left(f"Slova {count}")] for count in range(1, 7)))) == {None}


def test_a_score_that_loses_a_digit_for_a_frame_is_not_believed():
    assert scores(*([left(f"Score {score}")] for score in (315, 31, 320))) == [315, None, 320]


def test_a_leap_is_believed_at_once():
    assert scores(*([left(f"Score {score}")] for score in (0, 800, 11100))) == [0, 800, 11100]


def test_a_score_that_appears_late_is_found():
    assert scores([], [left("Score 5")], [left("Score 9")])[-1] == 9


def test_a_clock_may_drop_its_minutes():
    assert [hud.seconds_left for hud in read([left("1:00")], [left("59")])] == [60, 59]


def test_a_coin_is_not_a_digit():
    frame = BLANK.draw(texts=[("1,234", 300, 220, 64, "lm")])
    cv2.ellipse(frame, (105, 88), (10, 13), 0, 0, 360, (255, 255, 255), 3, cv2.LINE_AA)
    assert HudReader(BLANK.reading.layout).read(frame).score.value == 1234


@pytest.mark.parametrize("shape", [(800, 400), (3, 900), (40, 40)])
def test_noise_shows_nothing(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert shown_in(HudReader(BLANK.reading.layout).read(noise)) == Shown(None, None)


def test_real_screenshots_are_read(shared):
    tally = Counter(
        picture_verdict(shown_in(HudReader(reading.layout).read(pixels)), truth)
        for _, pixels, reading, truth in labelled_screens(shared)
    )
    assert not tally["wrong"]
    assert tally["right"] >= 0.9 * tally.total()


def huds(*lines, frame_s=1.0):
    reader = HudReader(BLANK.reading.layout)
    frames = (BLANK.draw(texts=[(line, 40, 220, 50, "lm")]) for line in lines)
    return [reader.read(frame, index * frame_s) for index, frame in enumerate(frames)]


@pytest.mark.parametrize(
    ("line", "score", "words", "total"),
    [
        ("You have found 7 words for 32 points", 32, 7, None),
        ("Found words (7)  Min. 3 letters", None, 7, None),
        ("Found 7 out of 300 possible words", None, 7, 300),
        ("Round score: 32   Word score: 4", 32, None, None),
        ("Computer: 48   You: 32", 32, None, None),
        ("Score: 32 (7 of 90 words)", 32, 7, 90),
        ("3 of 87 words, 12 of 1,204 pts", 12, 3, 87),
        ("2 of 6 theme words found.", None, 2, 6),
        ("Them: 48   You: 32", 32, None, None),
    ],
)
def test_each_number_takes_its_own_label(line, score, words, total):
    (hud,) = huds(line)
    assert (hud.score and hud.score.value) == score
    assert (hud.words and (hud.words.value, hud.words.total)) == (words and (words, total))


def test_the_words_left_are_a_counter_once_they_fall():
    first, later = huds("52 words left", "49 words left")
    assert first.words is None
    assert (later.words.value, later.words.total) == (3, 52)


def test_a_number_that_falls_by_fits_is_no_clock():
    lines = [f"{tries} left" for tries in (40, 39, 36, 35, 32, 30)]
    assert {hud.seconds_left for hud in huds(*lines, frame_s=0.3)} == {None}


def test_a_fall_is_doubted_for_as_long_in_video_and_then_believed():
    lines = ["Score 0", "Score 38", *["Score 33"] * 20]
    values = [hud.score and hud.score.value for hud in huds(*lines, frame_s=0.1)]
    assert set(values[2:15]) == {None}
    assert values[-1] == 33


def test_a_number_with_something_on_it_is_not_read():
    reader = HudReader(BLANK.reading.layout)
    reader.read(BLANK.draw(texts=[left("Score 0")]))
    clear = BLANK.draw(texts=[left("Score 47")])
    covered = clear.copy()
    last = np.flatnonzero((clear[70:110] != clear[70, 0]).any(axis=(0, 2)))[-1]
    covered[60:120, last - 14 :] = (40, 40, 200)
    assert reader.read(covered, 0.2).score is None
    assert reader.read(clear, 0.4).score.value == 47


def test_each_number_of_a_line_is_followed_as_the_others_grow():
    shown = [(0, 0), (8, 1), (9, 2), (11, 3), (111, 10), (118, 11)]
    read = huds(*(f"Score: {score}  Words: {words}" for score, words in shown))
    assert [(hud.score.value, hud.words.value) for hud in read] == shown


def test_a_score_is_followed_down_the_page():
    frames = [[(f"Score {9 * step}", 60, 1560 + 70 * step, 64, "lm")] for step in range(5)]
    assert scores(*frames) == [0, 9, 18, 27, 36]


def test_two_readers_never_give_one_id_to_different_numbers():
    pixels = BLANK.draw(texts=[left("Score 12")])
    one, other = (HudReader(BLANK.reading.layout).read(pixels).score for _ in range(2))
    assert (one.value, other.value) == (12, 12)
    assert one.id != other.id
