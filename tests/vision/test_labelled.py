import json
import shutil
from pathlib import Path

import pytest

from bot.errors import RecordingError
from bot.games.catalogue import Catalogue
from bot.vision.labelled import check_labelled, load_labels
from bot.vision.reader import Reader

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[2] / "fixtures" / "screenshots"
LABELS = {
    label["file"]: label for label in map(json.loads, (FIXTURES / "labels.jsonl").read_bytes().splitlines())
}
BONUSES = LABELS["bonuses.png"]


class ReadsEachPictureOnce(Reader):
    """Many labels here describe one picture, and reading it is the slow part."""

    def __init__(self):
        super().__init__(Catalogue())
        self.readings = {}

    def read(self, pixels):
        if (key := pixels.tobytes()) not in self.readings:
            self.readings[key] = super().read(pixels)
        return self.readings[key]


def differences(folder, *labels):
    for label in labels:
        if label["file"] in LABELS:
            shutil.copy(FIXTURES / label["file"], folder)
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    return [" ".join(check.differences) for check in check_labelled(folder, ReadsEachPictureOnce())]


def test_each_kind_of_difference_is_put_in_words(tmp_path):
    rows, points = BONUSES["rows"], BONUSES["points"]
    changes = [
        ({}, ""),
        ({"rows": [["X", *rows[0][1:]], *rows[1:]]}, "tile 0,0 is X, but was read as S, with no warning"),
        ({"bonuses": BONUSES["bonuses"] | {"0,1": "DW"}}, "tile 0,1 has DW, but was read with none"),
        ({"bonuses": None}, ""),
        (
            {"points": [[7, *points[0][1:]], *points[1:]]},
            "tile 0,0 prints the value 7, but was read with the value 1",
        ),
        ({"game": "ruzzle"}, "the game is ruzzle, but was named other"),
        ({"rows": rows[:3], "points": None, "bonuses": None}, "the board is 3×4, but was read as 4×4"),
        ({"rows": None}, "a board was read where there is none"),
        ({"rows": None, "tier": "decoy"}, ""),
    ]
    assert differences(tmp_path, *(BONUSES | change for change, _ in changes)) == [
        said for _, said in changes
    ]


def test_a_board_in_the_wrong_place_fails(tmp_path):
    [found] = differences(tmp_path, BONUSES | {"box": [edge + 60 for edge in BONUSES["box"]]})
    assert "centre" in found


def test_a_missing_picture_or_board_fails_by_itself(tmp_path):
    labels = BONUSES | {"file": "gone.png"}, BONUSES | {"file": "no-board.png"}, LABELS["no-board.png"]
    gone, missed, refused = differences(tmp_path, *labels)
    assert "gone.png" in gone
    assert (missed, refused) == ("no board was found", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_labels_load_as_windows_saves_them(tmp_path, encoding):
    file = tmp_path / "labels.jsonl"
    file.write_bytes('\r\n{"file": "ä.png", "rows": [["Ä", "B"]]}\r\n\r\n'.encode(encoding))
    assert [(label.file, label.rows) for label in load_labels(file)] == [("ä.png", [["Ä", "B"]])]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "lists no pictures"),
        ("{", "Line 1"),
        ('\n{"rows": null}', "Line 2"),
        ('{"file": "a", "rows": [["A", "B"], ["C"]]}', "not a label"),
        ('{"file": "a", "rows": [["A"]], "box": [5, 5, 5, 9]}', "empty"),
    ],
)
def test_bad_labels_are_refused_by_line(tmp_path, text, said):
    (tmp_path / "labels.jsonl").write_text(text)
    with pytest.raises(RecordingError, match=said):
        load_labels(tmp_path / "labels.jsonl")
