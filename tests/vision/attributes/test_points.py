import numpy as np
import pytest

from bot.vision.attributes.points import Points, settle_coarse_points, settle_points
from bot.vision.attributes.values import VALUES

pytestmark = pytest.mark.slow


def settle(faces, prints, factors=None, table=None, settle_with=settle_points):
    """Each print is a dictionary of the values that it may be, with their probabilities."""
    odds = {
        cell: np.array([chances.get(value, 0) for value in range(VALUES)], np.float32)
        for cell, chances in enumerate(prints)
    }
    return list(settle_with(odds, faces, factors or {}, table or {}).values())


def test_clear_print_stands_against_the_table_but_does_not_fit():
    assert settle("P", [{1: 0.99}], table={"p": 4}) == [Points(1, sure=True, fits=False)]


def test_the_table_chooses_between_readings():
    assert settle("J", [{3: 0.55, 8: 0.4}], table={"j": 8})[0].value == 8


def test_the_table_does_not_stand_in_for_print():
    assert settle("J", [{}], table={"j": 8}) == [Points(None, sure=False, fits=True)]


def test_twins_supply_a_covered_value():
    assert settle("EEE", [{2: 0.99}, {2: 0.99}, {}])[2].value == 2


def test_a_value_may_include_its_letter_bonus():
    found = settle("EEE", [{2: 0.99}, {2: 0.99}, {6: 0.5, 2: 0.1, 8: 0.3}], factors={2: 3})
    assert found[2] == Points(6, sure=True, fits=True)


def test_coarse_value_is_confident_only_if_the_table_confirms_it():
    prints = [{1: 0.99}, {1: 0.99}, {8: 0.99}]
    found = settle("EPJ", prints, table={"e": 1, "p": 4}, settle_with=settle_coarse_points)
    assert [(points.value, points.sure) for points in found] == [(1, True), (4, False), (8, False)]
