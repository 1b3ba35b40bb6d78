"""Real screenshots, read by shape alone. `benchmarks.reading_accuracy` has the figures with Tesseract."""

from collections import Counter

import pytest

from bot.games.look import script_of
from bot.vision.labelled import LABELS_FILE, load_labels
from bot.vision.pictures import load_picture
from tests.support.reading_checks import WEAR, judge

pytestmark = pytest.mark.slow


def is_kana(label):
    return label.tier == "script" and script_of("".join(label.rows[0])) == "HIRAGANA"


def tally(reader, shared, tiers, wear="as they are", every=1):
    folder = shared / "screenshots"
    labels = [label for label in load_labels(folder / LABELS_FILE) if label.tier in tiers][::every]
    cases = ((load_picture(folder / label.file), None if is_kana(label) else label.rows) for label in labels)
    return sum((judge(reader, WEAR[wear](pixels), rows) for pixels, rows in cases), Counter())


def test_clean_pictures_give_their_letters_marks_and_game_and_are_seldom_doubted(by_shape, shared):
    folder, doubted = shared / "screenshots", 0
    labels = [label for label in load_labels(folder / LABELS_FILE) if label.tier == "clean"]
    for label in labels:
        reading = by_shape.read(load_picture(folder / label.file))
        # The labels have no names for the games that gained profiles after them.
        game = next(filter(label.file.startswith, ("spellcast", "squaredle")), label.game)
        assert (reading.board, reading.game or "other") == (label.board(), game), label.file
        doubted += bool(reading.unsure)
    assert len(labels) == 65
    assert doubted <= 5


def test_hard_pictures_are_mostly_exact_and_never_silently_wrong(by_shape, shared):
    total = tally(by_shape, shared, {"hard"})
    assert total["exact"] >= 24
    assert not total["silent"]


def test_russian_is_read_and_kana_and_screens_without_a_board_are_refused(by_shape, shared):
    total = tally(by_shape, shared, {"none", "script"})
    assert total["exact"] == total["boards"] > 0


@pytest.mark.parametrize("wear", ["0.6×", "1.5×", "chat app"])
def test_a_sample_survives_rescaling_and_chat_apps(by_shape, shared, wear):
    total = tally(by_shape, shared, {"clean"}, wear, every=10)
    assert total["exact"] >= total["boards"] - 1 > 0
    assert not total["silent"]


def test_blurred_badge_in_a_webcam_photo_keeps_its_bonus(by_shape, shared):
    directory = shared / "screenshots"
    label = next(label for label in load_labels(directory / LABELS_FILE) if label.file == "ruzzle-26.png")
    assert by_shape.read(load_picture(directory / label.file)).board == label.board()
