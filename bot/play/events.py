"""What the driver tells the policy. Events are frozen and timestamped, and contain no image.

Times are seconds on the driver's clock. A frame shows the screen at some time between its `captured_s`
and the `at_s` of its event. An event's name and fields are a stored format: see `storage/event_log.py`.
"""

from enum import StrEnum

from msgspec import Struct

from bot.board.grid import Cell
from bot.board.slot import Slot
from bot.board.word import Word
from bot.pixels import Point, Size
from bot.play.result import Gesture
from bot.play.snapshot import BoardSnapshot
from bot.vision.hud.values import Hud


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    at_s: float


# Events that may follow any command


class TimeAdvanced(Event, frozen=True):
    """The first event after every command, with the time at which that returned."""


class BoardSeen(Event, frozen=True):
    """A frame shows the tracked board, moved by `offset`. `highlighted` cells differ from the reference."""

    captured_s: float
    offset: Point = (0, 0)
    highlighted: frozenset[Cell] = frozenset()


class BoardLost(Event, frozen=True):
    """A frame does not show the tracked board: it is gone, occluded or has other letters."""


class HudSampled(Event, frozen=True):
    captured_s: float
    hud: Hud


class WordsDisplayed(Event, frozen=True):
    """The text outside the board has changed. It is reduced to the played words and their subsequences.

    `added` were not in the round's first frame. `marked` were, and now look different or are gone.
    """

    captured_s: float
    added: frozenset[str] = frozenset()
    marked: frozenset[str] = frozenset()


class SlotsObserved(Event, frozen=True):
    """The answer slots of `Plan.open_slots` that are still open, with the letters that they show.

    `filling_texts` are the played words that have appeared in the others.
    """

    captured_s: float
    open_slots: tuple[Slot, ...] = ()
    filling_texts: frozenset[str] = frozenset()


class GestureCompleted(Event, frozen=True):
    """`gesture` is None if nothing reached the device. Unless it `is_complete`, it may have been cut off."""

    gesture: Gesture | None
    is_complete: bool = True


class LinkLost(Event, frozen=True):
    """The link to the device broke, and the driver has reconnected."""


class CaptureFailed(Event, frozen=True):
    message: str


class CaptureTimingChanged(Event, frozen=True):
    """Frames come every `interval_s`. One that was captured over `max_age_s` ago is stale."""

    interval_s: float
    max_age_s: float
    is_video: bool = False


class TouchTimingChanged(Event, frozen=True):
    """A touch event takes its dwell plus `overhead_ms`, and at least `min_event_ms`."""

    method: str
    min_event_ms: float = 0
    overhead_ms: float = 0


# Replies. Each command's docstring names its reply.


class ReadStatus(StrEnum):
    STABLE = "stable"
    MOVING = "moving"  # Or not yet confirmed by a second frame.
    OCCLUDED = "occluded"
    NO_BOARD = "no board"
    BLACK = "black"
    NO_FRAME = "no frame"


class BoardRead(Event, frozen=True):
    """A `STABLE` read has a `snapshot`, and a `MOVING` one may.

    The board `is_illustration` if the screen's text says that no round is in play.
    """

    status: ReadStatus
    captured_s: float
    screen_size: Size = (0, 0)
    snapshot: BoardSnapshot | None = None
    is_illustration: bool = False


class TrackingStarted(Event, frozen=True):
    """`BoardSeen` events now refer to `snapshot`, as the reference frame of `captured_s` showed it."""

    captured_s: float
    snapshot: BoardSnapshot


class ToolTap(Struct, frozen=True):
    """A tap on a tool's button, or on the tile that the tool is applied to."""

    point: Point
    is_on_board: bool


class Plan(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the tracked board offers.

    If the plan `is_ordered`, `words` is just the next move, and `tool_taps` precede it.
    """

    words: tuple[Word, ...] = ()
    short_words: tuple[Word, ...] = ()  # Below the rules' minimum length, which may be wrong.
    uncertain_words: tuple[Word, ...] = ()  # They cross a cell of `BoardSnapshot.uncertain_faces`.
    frequency_ranks: dict[str, int] = {}
    priority_texts: frozenset[str] = frozenset()  # Played first, whatever they score.
    is_listed: bool = False  # The game seeks just these words.
    target_texts: tuple[str, ...] = ()  # What the level still needs, whether or not the board has it.
    is_ordered: bool = False
    ends_level: bool = False
    tool_taps: tuple[ToolTap, ...] = ()
    walls: frozenset[tuple[Cell, Cell]] = frozenset()
    open_slots: tuple[Slot, ...] = ()  # Those beside a wheel that were read with confidence.
    has_uncertain_slots: bool = False


class BoardSolved(Event, frozen=True):
    plan: Plan


class WordsLookedUp(Event, frozen=True):
    found: frozenset[str]


class TextLine(Struct, frozen=True):
    text: str
    centre: Point
    is_button: bool = False


class TextObserved(Event, frozen=True):
    lines: tuple[TextLine, ...]


class ResultsRead(Event, frozen=True):
    is_round_over: bool
    score: int | None = None


class FoundButton(Struct, frozen=True):
    """It `is_positional` if it was named as X,Y. It `may_restart` the game if its label is like Reset."""

    label: str
    centre: Point
    is_positional: bool = False
    may_restart: bool = False


class ButtonsFound(Event, frozen=True):
    """The keys are roles after `FindWordButtons`, and names after `FindNamedButtons`."""

    buttons: dict[str, FoundButton]
    in_reference_frame: bool = False


class ButtonsLocated(Event, frozen=True):
    """`centres` omits the buttons that are not visible."""

    centres: dict[str, Point]


class ScreenIdentified(Event, frozen=True):
    """Screens that differ only by a clock share a `screen_id`, and those with one layout a `layout_id`.

    `has_changed` compares the frame with that of the previous `IdentifyScreen`, and detects a clock's tick.
    """

    captured_s: float
    screen_id: int
    layout_id: int
    has_changed: bool


class ReactionMeasured(Event, frozen=True):
    has_reacted: bool


class ForegroundObserved(Event, frozen=True):
    """`package` is None if it is unknown. `may_be_game` is true while the game's app is not yet known."""

    package: str | None
    may_be_game: bool


class CrashChecked(Event, frozen=True):
    has_crashed: bool


class ProcessChecked(Event, frozen=True):
    is_running: bool


class TouchMethodSwitched(Event, frozen=True):
    """`method` is None if there is no other."""

    method: str | None
