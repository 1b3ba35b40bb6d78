"""Runs the manual's commands and programs, and follows its links."""

import re
import shlex
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from bot.device.phone import Phone
from bot.mock.clock import SimulatedClock
from tests.support.trials import Trial, game_on

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "NOTICE.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").rglob("*.md")),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A folder with the fixtures. Time is simulated, and each connection finds a mock phone in mid-round."""
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    with ExitStack() as phones:

        def connect(*_):
            trial = Trial(game_on())
            return Phone(phones.enter_context(trial.mock).link(), trial.clock)

        monkeypatch.setattr("bot.device.phone.connect", connect)
        monkeypatch.setattr("bot.cli.demo.SystemClock", SimulatedClock)
        yield


@pytest.mark.parametrize("page", pages_with("console"))
def test_each_command_succeeds_and_prints_what_is_shown(page, checkout, wordswipe):
    for name, text in re.findall(r"(?s)Save this as `(.*?)`:\s+```toml\n(.*?)```", page.read_text("utf-8")):
        Path(name).write_text(text, "utf-8")
    examples = "".join(blocks(page, "console")).split("$ wordswipe ")[1:]
    assert examples
    for line, *shown in map(str.splitlines, examples):
        code, out, err = wordswipe(*shlex.split(line, comments=True))
        assert code == 0, f"{line}\n{out}{err}"
        assert {*shown} <= {*f"{out}{err}".splitlines()}, line


@pytest.mark.parametrize("page", pages_with("python"))
def test_each_program_passes_its_own_assertions(page, checkout):
    for program in blocks(page, "python"):
        assert "assert " in program
        exec(compile(program, page.name, "exec"), {})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
