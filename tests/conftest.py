import io
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from bot.cli.main import main

# The tests run side by side, so these libraries' own threads would only compete with them.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}

# A shell starts a background job with SIGINT ignored, which the tests of Ctrl-C would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty user folder, so that no test sees or changes real profiles and learned words."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WORDSWIPE_HOME", str(folder))
    # A language takes seconds to compile, so the tests share the cache.
    base = tmp_path_factory.getbasetemp()
    monkeypatch.setenv(
        "WORDSWIPE_CACHE", str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache")
    )
    monkeypatch.setenv("WORDSWIPE_DEBUG", "1")  # An unforeseen exception must fail the test.
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)
    monkeypatch.delenv("ADB_SERVER_SOCKET", raising=False)
    # A test that names no adb server of its own gets an error, and never reaches or starts the user's.
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", "none")
    return folder


@pytest.fixture(scope="session")
def shared():
    """The folder of real screenshots and published answers, which are not ours to distribute."""
    folder = os.environ.get("WORDSWIPE_SHARED")
    if not folder:
        pytest.skip("WORDSWIPE_SHARED does not name the folder of real screenshots and answers")
    return Path(folder).resolve()


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("there is no Chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def wordswipe(capsys, monkeypatch):
    """Runs the command in this process: `wordswipe("solve", "abcd efgh", stdin=b"")`."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
