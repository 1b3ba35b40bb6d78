import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.vision.attributes.colours import colour_gap, from_hex, hue_gap, relit, to_hex

pytestmark = pytest.mark.slow

COLOURS = st.binary(min_size=3, max_size=3).map(lambda levels: "#" + levels.hex())


@given(COLOURS)
def test_a_colour_survives_its_array(colour):
    assert to_hex(from_hex(colour)) == colour


@given(COLOURS, COLOURS)
def test_the_gap_agrees_with_opencvs_cielab(one, other):
    labs = cv2.cvtColor(np.array([[from_hex(one), from_hex(other)]], np.float32) / 255, cv2.COLOR_BGR2Lab)[0]
    assert colour_gap(one, other, lightness=1) == pytest.approx(np.linalg.norm(labs[0] - labs[1]), abs=2.5)


def test_dimming_leaves_a_hue_alone_and_grey_has_none():
    assert hue_gap("#159e0c", "#0a4f06") < 5
    assert hue_gap("#159e0c", "#d50a0a") > 60
    assert hue_gap("#808080", "#808080") == 180


def test_a_veil_is_taken_off_but_an_inversion_is_no_veil():
    true = "#f0f0f0", "#202020"
    assert relit("#204060", ("#787878", "#101010"), true) == "#4080c0"
    assert relit("#204060", true[::-1], true) is None
