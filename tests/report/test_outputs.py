import sys
from pathlib import Path

import pytest
from PIL import Image

from bot.errors import UsageError
from bot.report.junit import junit_report
from bot.report.outputs import refuse_overwriting

RELEASED = Path(__file__).parents[1] / "released"
SCREENSHOT = Path(__file__).parents[2] / "fixtures" / "screenshots" / "classic.png"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("solve abcd --game mine.toml --html mine.toml", "mine.toml"),
        ("solve a.png --words list.txt --annotate list.txt", "list.txt"),
        ("check cab a.png --annotate ./a.png", "a.png"),
        ("generate --words list.pdf --picture list.pdf", "list.pdf"),
        ("demo --mission list.txt --html list.txt", "list.txt"),
        ("replay . --gif recording.json", "recording.json"),
    ],
)
def test_no_command_overwrites_what_it_reads(wordswipe, command, file):
    Path(file).write_text("crab")
    code, _, err = wordswipe(*command.split())
    assert code == 2
    assert f"would overwrite {file}" in err
    assert Path(file).read_text() == "crab"


def test_a_file_on_standard_input_counts_as_read(monkeypatch):
    Path("a.png").touch()
    with Path("a.png").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(UsageError, match=r"--html would overwrite a\.png"):
            refuse_overwriting({"--html": Path("a.png")}, ["-"])


def test_two_results_cannot_share_a_file(wordswipe):
    code, _, err = wordswipe("solve", "a.png", "--html", "out", "--annotate", "./out")
    assert code == 2
    assert "--annotate and --html both name out" in err


@pytest.mark.parametrize("page", ["file/out.html", "file/deeper/out.html"])
def test_a_file_in_the_place_of_a_folder_is_explained(wordswipe, page):
    Path("file").touch()
    code, _, err = wordswipe("solve", "abcd", "--html", page)
    assert code == 1
    assert "a file stands where a folder should" in err


WRITERS = [
    (("solve", "abcd", "--html"), "out.html"),
    (("read", SCREENSHOT, "--annotate"), "out.png"),
    *((("generate", "--count=2", "--picture"), f"out.{suffix}") for suffix in ("pdf", "png", "jpg")),
    (("replay", RELEASED / "round-001", "--gif"), "out.gif"),
]


@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_a_command_replaces_its_own_result_but_nobody_elses_file(wordswipe, command, name):
    file = Path(name)
    if file.suffix == ".html":
        file.write_text("<!DOCTYPE html><title>wordswipe</title>")
    else:
        Image.new("RGB", (9, 9)).save(file, title="wordswipe", comment="for wordswipe")
    theirs = file.read_bytes()
    code, _, err = wordswipe(*command, name)
    assert (code, file.read_bytes()) == (2, theirs)
    assert f"{command[-1]} would overwrite {name}, which is not marked as made by wordswipe" in err

    file.write_bytes(b"")  # As mktemp leaves it.
    assert wordswipe(*command, name).code == 0
    assert file.stat().st_size
    refuse_overwriting({command[-1]: file}, [])


def test_only_our_own_junit_report_is_replaced():
    file = Path("out.xml")
    file.write_bytes(junit_report([], "out"))
    refuse_overwriting({"--junit": file}, [])
    for theirs in (
        junit_report([], "out").replace(b"wordswipe", b"pytest"),
        b"As in:\n" + junit_report([], "out"),
    ):
        file.write_bytes(theirs)
        with pytest.raises(UsageError, match=r"--junit would overwrite out\.xml"):
            refuse_overwriting({"--junit": file}, [])
