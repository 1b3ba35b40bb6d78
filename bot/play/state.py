"""What has been observed so far. `apply` is the only method that changes it."""

from math import inf

from bot.pixels import Point
from bot.play.config import RoundConfig
from bot.play.events import (
    BoardLost,
    BoardSeen,
    ButtonsFound,
    ButtonsLocated,
    CaptureFailed,
    CaptureTimingChanged,
    Event,
    ForegroundObserved,
    FoundButton,
    GestureCompleted,
    HudSampled,
    LinkLost,
    SlotsObserved,
    TouchTimingChanged,
    TrackingStarted,
    WordsDisplayed,
)
from bot.play.inference.board_tracking import BoardTracking
from bot.play.inference.countdown import Countdown
from bot.play.inference.scoreboard import Scoreboard
from bot.play.result import Gesture
from bot.vision.reading import Layout


class DeviceState:
    """The time and the device, which every policy needs."""

    def __init__(self, now_s: float) -> None:
        self.now_s = now_s
        self.capture = CaptureTimingChanged(now_s, interval_s=0.5, max_age_s=1)
        self.capture_source_changed_s = -inf
        self.capture_failure: CaptureFailed | None = None
        self.touch = TouchTimingChanged(now_s, method="")
        self.gestures: list[Gesture] = []
        self.lifted_s = now_s
        self.foreground: ForegroundObserved | None = None
        self.foreground_changed_s = -inf  # A frame from before this may show the previous app.

    def apply(self, event: Event) -> None:
        self.now_s = max(self.now_s, event.at_s)
        match event:
            case CaptureTimingChanged():
                if event.is_video != self.capture.is_video:
                    self.capture_source_changed_s = event.at_s
                self.capture = event
            case CaptureFailed():
                self.capture_failure = event
            case TouchTimingChanged():
                self.touch = event
            case ForegroundObserved():
                if self.foreground and event.package != self.foreground.package:
                    self.foreground_changed_s = event.at_s
                self.foreground = event
            case GestureCompleted(gesture=Gesture() as gesture):
                self.gestures.append(gesture)
                self.lifted_s = gesture.ended_s

    def get_event_duration_s(self, dwell_ms: float) -> float:
        """Return how long each touch event of a gesture takes at `dwell_ms`."""
        return max(dwell_ms + self.touch.overhead_ms, self.touch.min_event_ms) / 1000


class RoundState(DeviceState):
    def __init__(self, config: RoundConfig) -> None:
        super().__init__(config.started_s)
        self._ignores_score = config.open_loop
        self.tracking = BoardTracking(config.snapshot, config.started_s)
        self.scoreboard = Scoreboard()
        self.countdown = Countdown(config.started_s, config.seconds, config.rules.profile.round_seconds)
        self.displayed_words: list[WordsDisplayed] = []
        self.observed_slots: SlotsObserved | None = None
        self.buttons: dict[str, FoundButton] = {}
        self._button_positions: dict[str, Point] = {}  # Relative to the board's offset.

    def apply(self, event: Event) -> None:
        super().apply(event)
        match event:
            case TrackingStarted():
                self._move_buttons_with_board(event.snapshot.layout)
                self.tracking.restart(event, self.now_s)
            case BoardSeen():
                self.tracking.update(event, self.now_s)
            case BoardLost() | LinkLost() | CaptureFailed():
                self.tracking.mark_lost(self.now_s)
            case ForegroundObserved(may_be_game=True):
                self.tracking.confirm()
            case HudSampled():
                self.countdown.update(event)
                if not self._ignores_score:
                    self.scoreboard.update(event)
            case WordsDisplayed():
                self.displayed_words.append(event)
            case SlotsObserved():
                self.observed_slots = event
            case ButtonsFound(buttons=buttons):
                self.buttons |= buttons  # A known button may be hidden until tiles are selected.
                offset = (0, 0) if event.in_reference_frame else self.tracking.offset
                self._store_button_positions(
                    {role: button.centre for role, button in buttons.items()}, offset
                )
            case ButtonsLocated(centres=centres):
                self._store_button_positions(centres, self.tracking.offset)

    def get_button_point(self, role: str) -> Point:
        """A button that was not visible in the last frame is assumed to have moved with the board."""
        (x, y), (offset_x, offset_y) = self._button_positions[role], self.tracking.offset
        return x + offset_x, y + offset_y

    @property
    def is_frame_stale(self) -> bool:
        return self.now_s > self.tracking.last_seen.captured_s + self.capture.max_age_s

    def _store_button_positions(self, centres: dict[str, Point], offset: Point) -> None:
        self._button_positions |= {role: (x - offset[0], y - offset[1]) for role, (x, y) in centres.items()}

    def _move_buttons_with_board(self, layout: Layout) -> None:
        """A board of another size has been cropped or extended where it was last seen."""
        old_layout, (shift_x, shift_y) = self.tracking.snapshot.layout, self.tracking.offset
        if len(layout.centres) == len(old_layout.centres):
            (old_x, old_y), (new_x, new_y) = old_layout.centres[0], layout.centres[0]
            shift_x, shift_y = new_x - old_x, new_y - old_y
        self._store_button_positions(self._button_positions, (-shift_x, -shift_y))
