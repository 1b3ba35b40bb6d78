import pytest

from bot.vision.incremental import IncrementalReader
from tests.support.drawn_boards import CLASSIC, PLAIN, draw, faces_of, rows_of
from tests.support.invented.paint import font

pytestmark = pytest.mark.slow


@pytest.fixture
def reader(by_shape):
    return IncrementalReader(by_shape)


def test_ticking_clock_leaves_the_reading_unchanged(reader):
    def draw_clock(painter):
        painter.pen.text((60, 60), "1:58", "white", font(PLAIN.font, 60))

    first = reader.read(draw(CLASSIC))
    assert reader.read(draw(CLASSIC, after=draw_clock), previous=first) == first


def test_only_the_changed_cell_is_read_again(reader):
    first, text = reader.read(draw(CLASSIC)), "PERS LOTG SINE TERS"
    second = reader.read(draw(text), previous=first)
    assert (faces_of(second), second.layout) == (rows_of(text), first.layout)
    assert second.confidence[:5] + second.confidence[6:] == first.confidence[:5] + first.confidence[6:]


def test_vanishing_tiles_leave_holes_down_to_the_last(reader):
    reading = None
    for text in (CLASSIC, ".... ..RS P.TG TERS", ".... .... .... .E.."):
        reading = reader.read(draw(text), previous=reading)
        assert (faces_of(reading), reading.unsure) == (rows_of(text), set())
    assert not any(tile.face for tile in reader.follow(draw(".... " * 4), reading).board.tiles)


@pytest.mark.parametrize(
    ("text", "geometry"),
    [("PERS LATG SINE TERS ODIM", {}), (CLASSIC, {"corner": (85, 285)}), ("CAT ORE DNS", {"pitch": 120})],
)
def test_board_that_grows_or_moves_is_searched_for_again(reader, by_shape, text, geometry):
    followed = reader.read(draw(text, **geometry), previous=reader.read(draw(CLASSIC)))
    assert faces_of(followed) == rows_of(text)
    assert followed == by_shape.read(draw(text, **geometry))


def test_reading_without_previous_ignores_earlier_frames(reader):
    reader.read(draw(CLASSIC))
    assert faces_of(reader.read(draw(".... LATG SINE TERS"))) == rows_of("LATG SINE TERS")


def test_earlier_reading_can_be_followed_after_later_ones(reader):
    first = reader.read(draw(CLASSIC))
    reader.read(draw("CAT ORE DNS", pitch=120))
    assert faces_of(reader.follow(draw(".... LATG SINE TERS"), first)) == rows_of(".... LATG SINE TERS")


def test_followed_board_that_moves_is_searched_for_again(reader, by_shape):
    moved = draw(CLASSIC, corner=(85, 285))
    assert reader.follow(moved, reader.read(draw(CLASSIC))) == by_shape.read(moved)
