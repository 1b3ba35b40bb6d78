from bot.board.json_format import board_from_json
from bot.board.typed import parse_board
from bot.errors import NoBoardError
from bot.report.readings import failure_to_json, format_reading, reading_to_json
from bot.vision.reading import Layout, Reading

BOARD = parse_board("T=1 Qu=10:DW A=1; U/M=20 E=1 S=1")
READING = Reading(
    BOARD, Layout.in_box((0, 0, 300, 200), 2, 3), (1, 1, 1, 0.25, 1, 1), frozenset({3}), "ruzzle", "de"
)


def test_json_goes_row_by_row_and_can_be_solved():
    fields = reading_to_json("a.png", READING)
    assert fields["centres"] == [[[50, 50], [150, 50], [250, 50]], [[50, 150], [150, 150], [250, 150]]]
    assert (fields["unsure"], fields["confidence"][1][0], fields["bonuses"]) == (
        [[1, 0]],
        0.25,
        {"0,1": "DW"},
    )
    assert board_from_json(fields) == BOARD


def test_a_failure_has_the_keys_of_a_reading():
    failure = failure_to_json("a.png", NoBoardError("None here."))
    assert failure.keys() == reading_to_json("a.png", READING).keys() | {"error"}
    assert (failure["rows"], failure["error"]) == (None, "None here.")


def test_a_files_name_cannot_steer_the_terminal():
    heading = format_reading("a\x1b[2J.png", READING).splitlines()[0]
    assert heading == r"'a\x1b[2J.png': ruzzle, 2×3, German"
