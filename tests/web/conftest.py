import os

import pytest

from tests.support.serving import run_server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Afterwards it must have stored nothing, and printed only its greeting."""
    directory = tmp_path_factory.mktemp("served")
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with run_server(directory, WORDSWIPE_CACHE=str(cache)) as server:
        yield server
        server.process.kill()
        stdout, stderr = server.process.communicate()
    assert (stdout, stderr.partition("Ctrl-C stops.\n")[2]) == ("", "")
    assert list(directory.rglob("*")) == []
