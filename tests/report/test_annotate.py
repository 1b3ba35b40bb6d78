import numpy as np
import pytest
from PIL import Image

from bot.board.typed import parse_board
from bot.report.annotate import annotate, save_annotated, save_ruled
from bot.report.outputs import is_own_file
from bot.vision.reading import Layout, Reading

PIXELS = np.full((600, 500, 3), 255, np.uint8)


def reading(unsure=(), box=(10, 100, 490, 580)):
    return Reading(parse_board("AÄC D.F GHI"), Layout.in_box(box, 3, 3), (1.0,) * 9, frozenset(unsure))


def reds(picture):
    red, green, _ = np.moveaxis(np.asarray(picture, int), 2, 0)
    return np.argwhere(red - green > 150)


def test_only_a_doubtful_tile_is_marked_in_red():
    assert not len(reds(annotate(PIXELS, reading())))
    picture = annotate(PIXELS, reading(unsure=[2]))
    rows, cols = reds(picture).T
    assert cols.min() > 0.6 * picture.width
    assert rows.max() < 0.45 * picture.height


def test_a_tiny_board_is_enlarged_and_a_huge_picture_shrunk():
    assert annotate(PIXELS[:60, :60], reading(box=(0, 0, 60, 60))).width > 300
    assert annotate(np.zeros((700, 9000, 3), np.uint8), reading()).width < 3500


@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP"), ("a", "PNG")]
)
def test_the_name_chooses_the_format(tmp_path, name, kind):
    save_annotated(PIXELS, reading(), tmp_path / name)
    with Image.open(tmp_path / name) as picture:
        assert picture.format == kind
        assert picture.getexif()
    assert is_own_file(tmp_path / name)


def test_a_ruler_has_its_lines_at_round_numbers(tmp_path):
    save_ruled(np.zeros((1000, 900, 3), np.uint8), tmp_path / "ruled.png")
    with Image.open(tmp_path / "ruled.png") as picture:
        assert [col for row, col in reds(picture) if row == 950] == list(range(100, 900, 100))
