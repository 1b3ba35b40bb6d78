"""Games that don't exist, in fonts that the network wasn't built from."""

import re
from collections import Counter
from pathlib import Path

import pytest

from bot.errors import NoBoardError
from tests.support.invented.boardless import SCREENS, boardless
from tests.support.invented.paint import FONTS
from tests.support.invented.scenes import KINDS, SCRIPTS, alphabet_scene, scene
from tests.support.reading_checks import READ_SCRIPTS, judge

pytestmark = pytest.mark.slow


def test_the_fonts_took_no_part_in_training():
    trained = (Path(__file__).parents[2] / "scripts" / "training" / "fonts.py").read_text("utf-8")
    assert not {font.stem.rpartition("-")[0] for font in FONTS} & set(re.findall(r"[\w-]+", trained))


def test_reads_every_letter_in_unseen_fonts_colours_and_sizes(by_shape):
    boards = (alphabet_scene(font, seed) for font in FONTS for seed in range(2))
    tally = sum((judge(by_shape, drawn.pixels, drawn.rows) for drawn in boards), Counter())
    assert tally["tiles_right"] >= 0.995 * tally["tiles"] > 600
    assert not tally["silent"]


@pytest.mark.parametrize("kind", KINDS)
def test_reads_each_kind_of_picture(by_shape, kind):
    drawn = scene(kind, seed=0)
    assert judge(by_shape, drawn.pixels, drawn.rows)["exact"]


@pytest.mark.parametrize("script", READ_SCRIPTS)
def test_reads_russian_and_greek_as_what_they_are(by_shape, script):
    for seed in range(3):
        drawn = scene(script, seed)
        assert judge(by_shape, drawn.pixels, drawn.rows)["exact"]


@pytest.mark.parametrize("script", sorted(SCRIPTS.keys() - READ_SCRIPTS))
def test_refuses_other_scripts(by_shape, script):
    with pytest.raises(NoBoardError, match="not of the Latin"):
        by_shape.read(scene(script, seed=0).pixels)


@pytest.mark.parametrize("kind", SCREENS)
def test_refuses_screens_without_a_board(by_shape, kind):
    with pytest.raises(NoBoardError):
        by_shape.read(boardless(kind, seed=0))
