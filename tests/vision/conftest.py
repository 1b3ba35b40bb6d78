import pytest

from tests.support.drawn_boards import shape_reader


@pytest.fixture
def by_shape(monkeypatch):
    return shape_reader(monkeypatch)
