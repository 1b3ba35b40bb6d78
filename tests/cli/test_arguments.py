import sys
from types import SimpleNamespace

import pytest

from bot.cli.arguments import expand_wildcards


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["*.png", "--json"], ["a [1].png", "b.png", "--json"]),
        (["--json", "a [1].*"], ["--json", "a [1].png"]),
        (["--pattern", "*g", "*.jpg"], ["--pattern", "*g", "*.jpg"]),
        (["pe?s latg", ""], ["pe?s latg", ""]),
    ],
)
def test_expand_wildcards_only_in_positional_arguments(tmp_path, monkeypatch, arguments, expected):
    for name in "b.png", "a [1].png":
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    assert expand_wildcards(arguments, {"--pattern"}) == expected


def test_solve_expands_wildcards_on_windows(wordswipe, monkeypatch):
    expected = wordswipe("solve", "fixtures/screenshots/classic.png", "--json")
    monkeypatch.setattr("bot.cli.main.sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    assert wordswipe("solve", "--json", "fixtures/screenshots/classi?.png") == expected
