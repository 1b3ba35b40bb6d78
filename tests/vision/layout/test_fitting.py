"""The true layout must be among the hypotheses, whatever the size, tilt and noise of the candidates."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.shape import Shape
from bot.vision.layout.candidates import Candidates
from bot.vision.layout.detector_format import Kind
from bot.vision.layout.search import propose_hypotheses

PITCH_PX = 60
GRID_SHAPES = [shape for shape in Shape if shape is not Shape.WHEEL]


def make_candidates(centres, seed):
    noisy = centres + np.random.default_rng(seed).normal(0, 0.02 * PITCH_PX, centres.shape)
    probabilities = np.tile(np.eye(len(Kind), dtype=np.float32)[Kind.TILE], (len(centres), 1))
    heights = np.full(len(centres), PITCH_PX / 2)
    return Candidates(noisy, noisy, heights, np.zeros(len(centres), bool), probabilities)


def compute_centres(shape, row_count, col_count, tilt=0.0):
    points = [shape.place(row, col, col_count) for row in range(row_count) for col in range(col_count)]
    rotation = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    return 1000 + PITCH_PX * np.array(points) @ rotation


def is_proposed(candidates, shape, expected_centres):
    return any(
        hypothesis.shape is shape
        and hypothesis.centres.shape == expected_centres.shape
        and np.abs(hypothesis.centres - expected_centres).max() < 0.15 * PITCH_PX
        for hypothesis in propose_hypotheses(candidates)
    )


@settings(max_examples=40)
@given(
    st.sampled_from(GRID_SHAPES),
    st.integers(3, 14),
    st.integers(3, 14),
    st.floats(-0.15, 0.15),
    st.integers(0, 99),
)
def test_grid_is_proposed(shape, row_count, col_count, tilt, seed):
    centres = compute_centres(shape, row_count, col_count, tilt)
    assert is_proposed(make_candidates(centres, seed), shape, centres)


@settings(max_examples=25)
@given(st.integers(5, 12), st.floats(-0.43, 0.43), st.integers(0, 99))
def test_tilted_square_grid_with_holes_is_proposed(side, tilt, seed):
    centres = compute_centres(Shape.SQUARE, side, side, tilt)
    holes = np.random.default_rng(seed).choice(len(centres), side - 1, replace=False)
    assert is_proposed(make_candidates(np.delete(centres, holes, axis=0), seed), Shape.SQUARE, centres)


def test_two_grids_on_one_lattice_are_proposed_separately():
    left = compute_centres(Shape.SQUARE, 4, 4)
    right = left + np.array([5 * PITCH_PX, 0])
    candidates = make_candidates(np.vstack([left, right]), seed=0)
    assert is_proposed(candidates, Shape.SQUARE, left)
    assert is_proposed(candidates, Shape.SQUARE, right)


@settings(max_examples=25)
@given(st.integers(3, 9), st.integers(0, 99))
def test_wheel_is_proposed_clockwise_from_the_top(letter_count, seed):
    centres = compute_centres(Shape.WHEEL, 1, letter_count)
    assert is_proposed(make_candidates(centres, seed), Shape.WHEEL, centres)


@settings(max_examples=15)
@given(st.integers(4, 9), st.integers(0, 99))
def test_wheel_is_proposed_with_a_centre_letter_or_a_hidden_one(letter_count, seed):
    ring = compute_centres(Shape.WHEEL, 1, letter_count)
    with_centre = np.vstack([ring, ring.mean(axis=0)])
    assert is_proposed(make_candidates(with_centre, seed), Shape.WHEEL, with_centre)
    assert is_proposed(make_candidates(np.delete(ring, seed % letter_count, axis=0), seed), Shape.WHEEL, ring)


def test_no_candidates_give_no_hypotheses():
    assert propose_hypotheses(make_candidates(np.empty((0, 2)), seed=0)) == []
