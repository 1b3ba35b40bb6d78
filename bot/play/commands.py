"""What the policy asks of the driver.

The driver answers each command with the events since the previous one. They include the command's reply,
if it has one. A command's name and fields are a stored format: see `storage/event_log.py`.
"""

from msgspec import Struct

from bot.board.word import Word
from bot.pixels import Point
from bot.play.result import Outcome
from bot.play.snapshot import BoardSnapshot


class Command(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class WaitUntil(Command, frozen=True):
    """Return at the next event, or at `deadline_s`."""

    deadline_s: float


# Touch


class PrepareTouch(Command, frozen=True):
    """Wait until the touch method has started, so that the next gesture begins at once."""


class PerformGesture(Command, frozen=True):
    """Press at the first point, rest `dwell_ms` on each, and lift.

    Returns at once, and `GestureCompleted` follows. The first point may be moved by `tolerance_px`, to
    avoid Android's Back gesture. `word` and `button` say what the gesture is for.
    """

    points: tuple[Point, ...]
    dwell_ms: float
    tolerance_px: int = 0
    word: Word | None = None
    button: str | None = None


class PressBack(Command, frozen=True):
    pass


class SwitchTouchMethod(Command, frozen=True):
    """Replies with `TouchMethodSwitched`."""


class ConfirmTouchMethod(Command, frozen=True):
    """Record that the game reacts to the current touch method."""


# The board


class ReadBoard(Command, frozen=True):
    """Read one frame captured after `after_s`, and check that it is stable. Replies with `BoardRead`.

    With `is_changing`, only the cells that differ from the tracked board are read. During a round, a board
    in another app counts as none.
    """

    after_s: float
    is_changing: bool = False


class PeekBoard(Command, frozen=True):
    """Read the newest frame without waiting for another. Replies with `BoardRead`, never a stable one."""


class TrackBoard(Command, frozen=True):
    """Track `snapshot`, with the last stable read as the reference frame. Replies with `TrackingStarted`.

    If the board `is_initial`, it replaces the one in the round's result.
    """

    snapshot: BoardSnapshot
    is_initial: bool = False


class SolveBoard(Command, frozen=True):
    """Plan the moves on the tracked board. Replies with `BoardSolved`."""


class LookUpWords(Command, frozen=True):
    """Replies with `WordsLookedUp`, which has those `texts` that are in the word list."""

    texts: tuple[str, ...]


# The rest of the screen. These read the newest frame, unless `in_reference_frame` is set.


class ReadText(Command, frozen=True):
    """Read the text outside the tracked board. Replies with `TextObserved`."""

    in_reference_frame: bool = False


class ReadSlots(Command, frozen=True):
    """Read the plan's answer slots. `SlotsObserved` follows, unless the frame has been read already."""


class ReadHud(Command, frozen=True):
    """Read the numbers beside the last stable read. Replies with `HudSampled`."""


class ReadResults(Command, frozen=True):
    """Replies with `ResultsRead`."""


class FindWordButtons(Command, frozen=True):
    """Find Submit and Clear by name, or with `detect` by a common label. Replies with `ButtonsFound`."""

    submit_name: str | None
    clear_name: str | None
    detect: bool
    in_reference_frame: bool = False


class FindNamedButtons(Command, frozen=True):
    """Replies with `ButtonsFound`."""

    names: tuple[str, ...]
    in_reference_frame: bool = False


class LocateButtons(Command, frozen=True):
    """Locate the buttons that were found, which is faster than a search. Replies with `ButtonsLocated`."""

    keys: tuple[str, ...]


class IdentifyScreen(Command, frozen=True):
    """Replies with `ScreenIdentified`."""


class MeasureReaction(Command, frozen=True):
    """Compare the screen with the reference frame, ignoring regions that change without a touch.

    Takes over a second. Replies with `ReactionMeasured`.
    """


class TryNextDisplay(Command, frozen=True):
    """Capture another of the device's displays, if it has several."""


# Apps


class QueryForeground(Command, frozen=True):
    """Replies with `ForegroundObserved`."""


class CheckCrash(Command, frozen=True):
    """Replies with `CrashChecked`, which reports each crash of the game's app once."""


class CheckProcess(Command, frozen=True):
    """Replies with `ProcessChecked`."""

    package: str


class LaunchApp(Command, frozen=True):
    """Bring the app to the front. With `restart`, stop its process first."""

    package: str
    restart: bool = False


# The user


class Notify(Command, frozen=True):
    message: str


class ReportProgress(Command, frozen=True):
    word: Word
    attempt_count: int
    queued_count: int
    score: int | None
    remaining_s: float
    dwell_ms: float
    recent_outcomes: tuple[tuple[Word, Outcome], ...]
