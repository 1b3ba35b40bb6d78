"""The ways in which games take a word, and the strokes that enter one in each."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.games.controls import Entry
from bot.pixels import Point

SUBMIT, CLEAR = "submit", "clear"
"""The roles of buttons."""


class Submission(Enum):
    """What hands the selected tiles to the game."""

    LIFT = auto()
    BUTTON = auto()
    SECOND_TAP = auto()


class Stroke(NamedTuple):
    """The points of one gesture, and the role of the `button` that it presses, if any."""

    points: tuple[Point, ...]
    button: str | None = None


class InputMode(NamedTuple):
    """`entry` is the mode's name in profiles. `description` completes "Words are ..."."""

    entry: Entry
    is_swiped: bool
    submission: Submission
    description: str

    @property
    def retains_selection(self) -> bool:
        """Whether tiles stay selected after the finger lifts."""
        return self.submission is not Submission.LIFT


INPUT_MODES = {
    mode.entry: mode
    for mode in (
        InputMode(Entry.SWIPE, True, Submission.LIFT, "swiped"),
        InputMode(Entry.SWIPE_SUBMIT, True, Submission.BUTTON, "swiped, and then {submit!r} is pressed"),
        InputMode(Entry.TAP_SUBMIT, False, Submission.BUTTON, "tapped, and then {submit!r} is pressed"),
        InputMode(
            Entry.TAP_TWICE, False, Submission.SECOND_TAP, "tapped, with a second tap on the last tile"
        ),
    )
}
"""`detect_input_mode` tries them in this order."""


def build_selection_strokes(is_swiped: bool, points: Sequence[Point]) -> list[Stroke]:
    return [Stroke(tuple(points))] if is_swiped else [Stroke((point,)) for point in points]


def build_submission_strokes(
    mode: InputMode, last_point: Point, buttons: Mapping[str, Point]
) -> list[Stroke]:
    match mode.submission:
        case Submission.LIFT:
            return []
        case Submission.BUTTON:
            return [Stroke((buttons[SUBMIT],), SUBMIT)]
        case Submission.SECOND_TAP:
            return [Stroke((last_point,))]


def build_word_strokes(
    mode: InputMode, points: Sequence[Point], buttons: Mapping[str, Point]
) -> list[Stroke]:
    """Clear is pressed first, because some games keep a refused word selected."""
    clear = [Stroke((buttons[CLEAR],), CLEAR)] if mode.retains_selection and CLEAR in buttons else []
    selection = build_selection_strokes(mode.is_swiped, points)
    return [*clear, *selection, *build_submission_strokes(mode, points[-1], buttons)]


def count_touch_events(mode: InputMode, tile_count: int, has_clear: bool) -> int:
    """Return how many dwells a word takes: one for each point of its strokes, and one for each lift."""
    origin = (0, 0)
    buttons = dict.fromkeys([SUBMIT, CLEAR] if has_clear else [SUBMIT], origin)
    return sum(len(stroke.points) + 1 for stroke in build_word_strokes(mode, [origin] * tile_count, buttons))
