import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.vision.text import read_boxes, read_lines

pytestmark = pytest.mark.slow

FONT = ImageFont.truetype(Path(__file__).parents[2] / "bot/mock/drawing/roboto-medium-latin.ttf", 32)
TEXTS = {"Score 1,250": (40, 50), "Crème brûlée": (40, 130), "0:47": (330, 50)}


def page(ink="black", paper="white", turn=0):
    picture = Image.new("RGB", (448, 224), paper)
    for text, place in TEXTS.items():
        ImageDraw.Draw(picture).text(place, text, ink, FONT)
    return np.array(picture.rotate(turn, Image.Resampling.BICUBIC, fillcolor=paper))


def box_of(text):
    return ImageDraw.Draw(Image.new("L", (1, 1))).textbbox(TEXTS[text], text, FONT)


@pytest.mark.parametrize("look", [{}, {"ink": "white", "paper": "navy"}, {"turn": 9}, {"turn": -9}])
def test_every_line_is_read(look):
    lines = read_lines(page(**look))
    assert {line.text for line in lines} == set(TEXTS)
    assert min(line.confidence for line in lines) > 0.9


def test_boxes_are_in_the_pictures_own_pixels_though_a_smaller_copy_is_searched():
    lines = read_lines(page(), area=40_000)
    assert len(lines) == len(TEXTS)
    for line in lines:
        assert line.box == pytest.approx(box_of(line.text), abs=14)


def test_each_word_has_a_box_of_its_own():
    label, number = next(line for line in read_lines(page()) if "Score" in line.text).parts()
    assert (label.text, number.text) == ("Score", "1,250")
    assert number.box[0] == pytest.approx(40 + FONT.getlength("Score "), abs=10)
    assert label.box[2] == pytest.approx(40 + FONT.getlength("Score"), abs=10)


def test_given_boxes_are_read_in_order_and_one_without_text_is_empty():
    boxes = [(320, 46, 480, 92), (-5, 46, 220, 92), (300, 150, 400, 200), (500, 0, 600, 40)]
    lines = read_boxes(page(), boxes)
    assert [line.text for line in lines] == ["0:47", "Score 1,250", "", ""]
    assert [line.box for line in lines] == boxes
    assert lines[2].confidence == 0


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 900, 3), (200, 200, 3)])
def test_a_blank_picture_has_no_lines(shape):
    assert read_lines(np.full(shape, 255, np.uint8)) == []


def test_the_engine_loads_at_first_use_and_prints_and_stores_nothing(tmp_path):
    program = (
        "import sys, numpy; from bot.vision.text import read_lines; assert 'onnxruntime' not in sys.modules;"
        "read_lines(numpy.zeros((64, 64, 3), 'uint8')); assert 'rapidocr' not in sys.modules"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    run = subprocess.run(
        [sys.executable, "-c", program], env=environment | {"HOME": str(tmp_path)}, capture_output=True
    )
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())  # With telemetry on, ONNX Runtime stores an identifier here.
