import string

import cv2
import numpy as np
import pytest

from bot.games.catalogue import Catalogue
from bot.programs import find_program
from bot.vision.cells.alphabets import FACES
from bot.vision.cells.face import MIN_CONFIDENCE, decide_face
from bot.vision.incremental import IncrementalReader
from bot.vision.layout.occlusion import CellState
from bot.vision.reader import Reader
from bot.vision.tesseract import Tesseract, run_tesseract
from tests.support.drawn_boards import CLASSIC, draw, draw_ambiguous_board, faces_of, rows_of
from tests.support.lettering import draw_text

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not find_program("tesseract"), reason="Tesseract is not installed"),
]


@pytest.fixture
def calls(monkeypatch):
    calls = []

    def record_call(*arguments):
        calls.append(arguments)
        return run_tesseract(*arguments)

    monkeypatch.setattr("bot.vision.tesseract.run_tesseract", record_call)
    return calls


def trim(ink):
    left, top, width, height = cv2.boundingRect((ink > 127).view(np.uint8))
    return ink[top : top + height, left : left + width]


def test_reads_the_alphabet_and_digrams_in_one_call(calls):
    faces = [*string.ascii_uppercase, "CH", "EN"]
    assert Tesseract(pytest.fail).read([trim(draw_text(face)) for face in faces]) == faces
    assert len(calls) == 1


def test_needs_no_temporary_file(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert Tesseract(pytest.fail).read([trim(draw_text("R"))]) == ["R"]


def test_is_not_called_for_clear_letters(calls):
    assert faces_of(Reader(Catalogue(), notify=pytest.fail).read(draw(CLASSIC))) == rows_of(CLASSIC)
    assert not calls


def test_is_called_once_for_an_uncertain_letter_and_not_for_later_frames(calls):
    reader = IncrementalReader(Reader(Catalogue(), notify=pytest.fail))
    first = reader.read(draw_ambiguous_board())
    assert reader.read(draw_ambiguous_board(), previous=first) == first
    assert len(calls) == 1


def test_failure_is_reported_once(monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    notices = []
    reader = Reader(Catalogue(), notify=notices.append)
    for _ in range(2):
        assert faces_of(reader.read(draw_ambiguous_board()))[1:] == rows_of(CLASSIC)[1:]
    assert len(notices) == 1
    assert notices[0].startswith("Tesseract failed")


def test_quick_reading_defers_the_call_to_the_next_full_one(calls):
    reader = IncrementalReader(Reader(Catalogue(), notify=pytest.fail))
    quick = reader.read(draw_ambiguous_board(), quick=True)
    assert not calls
    reader.read(draw_ambiguous_board(), previous=quick)
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("tesseract_face", "probability_of_o", "expected_face", "is_confident"),
    [
        ("", 0.7, "O", False),
        ("O", 0.7, "O", False),
        ("O", 0.97, "O", True),
        ("", 0.97, "O", True),
        ("D", 0.97, "O", False),
        ("D", 0.55, "D", False),
    ],
)
def test_opinion_can_dispute_a_face_and_adds_no_confidence(
    tesseract_face, probability_of_o, expected_face, is_confident
):
    probabilities = np.array(
        [{"O": probability_of_o, "D": 1 - probability_of_o}.get(face, 0) for face in FACES]
    )
    reading = decide_face(probabilities, np.eye(len(CellState))[CellState.TILE], tesseract_face)
    assert (reading.face, reading.confidence >= MIN_CONFIDENCE) == (expected_face, is_confident)
