import pytest

from tests.mock.bench import Bench


@pytest.fixture
def bench():
    """Makes phones, `bench(game_options, api=28)`, and switches them off afterwards."""
    made = []

    def make(*arguments, **settings):
        made.append(Bench(*arguments, **settings))
        return made[-1]

    yield make
    for each in made:
        each.phone.close()
