"""Recording a round, and replaying it through the command."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import WordswipeError
from bot.games.catalogue import Catalogue
from bot.games.rules import Choices
from bot.play.storage.last_recording import store_record_directory
from bot.play.storage.recording import INDEX_NAME, Index, Recording
from bot.play.storage.replay import replay_recording
from bot.versioned import parse_json
from bot.vision.reader import Reader
from bot.vision.redaction import redact_final_frame
from tests.support.trials import Trial, game_on

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recordings")
    (folder / "words.txt").write_text("cat\ncats\noxen\ntaxes\nzebra\n")
    Trial(game_on()).play(record=folder, words=folder / "words.txt", choices=Choices("wordhunt"))
    (folder / "words.txt").unlink()
    return folder / "round-001"


@pytest.fixture
def edited(recorded, tmp_path):
    def edit(change):
        folder = shutil.copytree(recorded, tmp_path / "round")
        index = json.loads((folder / INDEX_NAME).read_text())
        change(index)
        (folder / INDEX_NAME).write_text(json.dumps(index))
        return folder

    return edit


def test_a_recording_holds_frames_gestures_and_timings_and_replays_by_itself(recorded, wordswipe):
    index = json.loads((recorded / INDEX_NAME).read_text())
    assert index["format"] == 1
    assert {gesture["move"]["word"] for gesture in index["gestures"]} == {"cat", "cats", "oxen", "taxes"}
    assert all((recorded / frame["file"]).is_file() for frame in index["frames"])
    assert wordswipe("replay", recorded)[:2] == (0, f"ok    {recorded}\n\n1 of 1 passed.\n")


def test_event_log_replays_in_another_process(recorded):
    """Another hash seed changes the order of every set of strings."""
    command = [sys.executable, "-m", "bot", "replay", recorded]
    assert (
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, capture_output=True).returncode == 0
    )


def edit_event_log(directory, change):
    log = json.loads((directory / "events.json").read_text())
    change(log)
    (directory / "events.json").write_text(json.dumps(log))
    return directory


def find_command(log, name):
    return next(step["command"] for step in log["steps"] if step["command"]["type"] == name)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda log: find_command(log, "PerformGesture")["points"].reverse(),
            "but was recorded as PerformGesture",
        ),
        (lambda log: log["outcomes"].update(cat="refused"), "but was recorded as refused"),
        (lambda log: log["steps"].append(log["steps"][-1]), "now ends before"),
        (lambda log: log["steps"][1]["events"].clear(), "its events are inconsistent"),
        (lambda log: log["steps"][0]["command"].update(type="Explode"), "damaged"),
        (lambda log: log.update(format=2), "Upgrade"),
    ],
)
def test_changed_event_log_fails_the_replay(edited, wordswipe, change, message):
    code, out, _ = wordswipe("replay", edit_event_log(edited(lambda _: None), change))
    assert code == 1
    assert message in out


def test_event_log_of_another_release_is_skipped_with_a_notice(edited, wordswipe):
    directory = edit_event_log(edited(lambda _: None), lambda log: log.update(release="0.0.1", steps=[{}]))
    code, _, err = wordswipe("replay", directory)
    assert code == 0
    assert "release 0.0.1" in err


@pytest.mark.parametrize("name", ["round-001", "round-707fcf4", "round-777fa66"])
def test_recording_of_each_release_replays_and_makes_a_gif(wordswipe, tmp_path, name):
    released = Path(__file__).parents[1] / "released" / name
    assert wordswipe("replay", released, "--gif", tmp_path / "round.gif").code == 0
    assert (tmp_path / "round.gif").read_bytes().startswith(b"GIF8")


def test_the_fixtures_replay(wordswipe):
    code, out, _ = wordswipe("replay", FIXTURES, "--json")
    checks = [json.loads(line) for line in out.splitlines()]
    assert [check for check in checks if not check["passed"]] == []
    assert code == 0
    assert sum("recordings" in check["file"] for check in checks) >= 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index["plans"][0]["board"]["rows"][0].reverse(), "rows read as"),
        (lambda index: index["plans"][0]["moves"][0]["points"].reverse(), "is planned as"),
        (lambda index: index["plans"][0].update(file="frames/gone.png"), "gone.png"),
        (lambda index: index["plans"][0].update(file="../../secret.png"), "damaged"),
        (lambda index: index.update(format=2), "Upgrade"),
    ],
)
def test_a_difference_or_damage_fails_the_replay(edited, wordswipe, change, message):
    code, out, _ = wordswipe("replay", edited(change))
    assert code == 1
    assert message in out


def test_a_second_recording_does_not_overwrite_the_first(tmp_path):
    for _ in range(2):
        Trial(game_on()).play(record=tmp_path, dry_run=True)
    assert sorted(index.parent.name for index in tmp_path.glob(f"*/{INDEX_NAME}")) == [
        "round-001",
        "round-002",
    ]


@pytest.mark.parametrize(("name", "message"), [("absent", "No such file"), (".", "Nothing to replay")])
def test_a_path_with_nothing_to_replay_is_an_error(wordswipe, tmp_path, name, message):
    code, _, err = wordswipe("replay", tmp_path / name)
    assert code == 1
    assert message in err


def places(table):
    """Each container in a JSON value, with each of its keys."""
    keys = table if isinstance(table, dict) else range(min(len(table), 2)) if isinstance(table, list) else ()
    for key in keys:
        yield table, key
        yield from places(table[key])


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=60)
@given(place=st.integers(0, 999), value=ANY_JSON)
def test_no_damage_gives_a_traceback(recorded, place, value):
    index = json.loads((recorded / INDEX_NAME).read_text())
    spots = list(places(index))
    table, key = spots[place % len(spots)]
    table[key] = value
    with suppress(WordswipeError):
        recording = Recording(recorded, parse_json(json.dumps(index).encode(), Index, 1, INDEX_NAME))
        assert all(isinstance(text, str) for text in replay_recording(recording, print))


BANNER_COLOUR = (255, 0, 255)


def add_banner(game):
    """Paint a status bar and a banner, with text, over the top of each frame."""
    render = game.render

    def render_with_banner(at_s):
        image = render(at_s).copy()
        image[:40] = BANNER_COLOUR
        cv2.putText(image, "Ann: see you at ten", (10, 32), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 2)
        return image

    game.render = render_with_banner
    return game


def has_banner(image):
    return bool((np.abs(image.astype(int) - BANNER_COLOUR).max(axis=2) < 40).any())


def test_recorded_and_failed_frames_keep_the_board_and_no_banner(tmp_path, wordswipe):
    result = Trial(add_banner(game_on())).play(record=tmp_path, words=("cat", "oxen")).result
    images = [cv2.imread(file) for file in tmp_path.glob("round-001/frames/*")]
    assert has_banner(result.last_pixels)
    assert len(images) > 3
    assert not any(map(has_banner, images))
    assert wordswipe("replay", tmp_path)[0] == 0

    final_frame = redact_final_frame(result.last_pixels, result.reading.layout)
    assert not has_banner(final_frame)
    assert Reader(Catalogue()).read(final_frame).board == result.reading.board
    assert not has_banner(redact_final_frame(result.last_pixels, None))


def test_report_packs_a_round_that_replays(recorded, wordswipe, tmp_path):
    output = tmp_path / "report.zip"
    for _ in range(2):  # The second replaces the first.
        exit_code, printed, _ = wordswipe("report", recorded.parent, "--output", output)
        assert exit_code == 0
    with zipfile.ZipFile(output) as archive:
        archive.extractall(tmp_path / "unpacked")
        assert all(name in printed for name in archive.namelist() if "/frames/" not in name)
        assert "Entering taxes" in archive.read("decisions.log").decode()
        assert f"numpy {np.__version__}" in archive.read("versions.txt").decode()
    assert wordswipe("replay", tmp_path / "unpacked")[0] == 0


def test_report_defaults_to_the_last_record_directory(recorded, wordswipe, tmp_path):
    assert "No round has been recorded" in wordswipe("report", "--output", tmp_path / "a.zip")[2]
    store_record_directory(recorded.parent, print)
    assert str(recorded) in wordswipe("report", "--output", tmp_path / "a.zip")[1]


def test_report_warns_of_unredacted_frames(edited, wordswipe, tmp_path):
    directory = edited(lambda index: index.pop("is_redacted"))
    assert "WHOLE screen" in wordswipe("report", directory, "--output", tmp_path / "a.zip")[1]


def test_report_follows_no_link_and_overwrites_no_other_file(edited, wordswipe, tmp_path):
    directory, other_file = edited(lambda _: None), tmp_path / "private.txt"
    other_file.write_text("private")
    assert "would overwrite" in wordswipe("report", directory, "--output", other_file)[2]
    (directory / "frames/board-000.png").unlink()
    (directory / "frames/board-000.png").symlink_to(other_file)
    assert "outside the recording" in wordswipe("report", directory, "--output", tmp_path / "a.zip")[2]
    assert not (tmp_path / "a.zip").exists()
