import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.vision.geometry import Homography, Regions, fit_homography, rectify_cells

GRID = np.indices((5, 5)).reshape(2, -1).T.astype(np.float64)


@pytest.mark.parametrize(
    "matrix",
    [
        [[80, 0, 30], [0, 60, 200], [0, 0, 1]],
        [[80, -20, 130], [15, 60, 200], [0, 0, 1]],
        [[80, -20, 130], [15, 60, 200], [0.02, 0.04, 1]],
    ],
)
def test_fit_homography_recovers_the_transform(matrix):
    expected = Homography(np.array(matrix, np.float64))
    assert fit_homography(GRID, expected.apply(GRID)).matrix == pytest.approx(expected.matrix, abs=1e-3)


def test_fit_homography_stays_axis_aligned_under_noise():
    targets = GRID * 90 + np.random.default_rng(0).normal(0, 1, GRID.shape)
    matrix = fit_homography(GRID, targets).matrix
    assert matrix[0, 1] == matrix[1, 0] == 0


@settings(max_examples=30)
@given(st.integers(100, 150), st.integers(100, 150), st.integers(8, 180))
def test_rectify_cells_samples_the_region_at_any_scale(x, y, side_px):
    ys, xs = np.indices((256, 256), np.uint8)
    (crop,) = rectify_cells(
        np.dstack([xs, ys, xs]), Regions.from_rectangles([(x, y)], side_px, side_px), (8, 8)
    )
    offsets = (np.arange(8) - 3.5) * side_px / 8
    assert crop[4, 1:-1, 0] == pytest.approx(x + offsets[1:-1], abs=2.5)
    assert crop[1:-1, 4, 1] == pytest.approx(y + offsets[1:-1], abs=2.5)


def test_rectify_cells_repeats_the_border_for_a_region_outside_the_image():
    crops = rectify_cells(
        np.full((20, 20, 3), 7, np.uint8), Regions.from_rectangles([(-90, 500)], 40, 40), (8, 6)
    )
    assert crops.shape == (1, 6, 8, 3)
    assert (crops == 7).all()
