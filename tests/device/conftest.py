import pytest

from tests.device.handset import Handset


@pytest.fixture
def handset():
    """Makes phones, `handset(api=35)`, and switches them off afterwards."""
    made = []
    yield lambda **settings: made.append(Handset(**settings)) or made[-1]
    for each in made:
        each.mock.close()
