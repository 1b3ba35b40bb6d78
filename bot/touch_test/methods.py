"""Measures one touch method: whether its touches arrive, their offset, and its shortest lossless dwell."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import dist, hypot

from bot.clock import Clock, wait_until
from bot.device.interfaces import Touch
from bot.errors import DeviceError
from bot.touch_test.board import SIDE, Position
from bot.touch_test.page_monitor import PageHiddenError, PageMonitor
from bot.touch_test.server import Page, PointerEvent

# The centre comes first, where an offset is least likely to leave the page. No mirroring fixes the others.
_TAP_POSITIONS: tuple[Position, ...] = ((2, 2), (4, 1), (0, 3))
_TAP_DWELL_MS = 60.0
_TAP_TRY_COUNT = 2  # A first touch may only dismiss the keyboard.
_MAX_OFFSET_TILES = 0.25
_HIT_RADIUS_TILES = 1 / 3  # As in Lexica.
_EVENT_TIMEOUT_S = 1.5
_INITIAL_DWELL_MS = 34.0
_SHORTER_DWELLS_MS = (25.0, 18.0, 11.0)
_LONGER_DWELLS_MS = (52.0, 68.0, 105.0, 136.0)
_MAX_SWIPE_MS = 900  # The page is checked only between swipes.
_MIN_SWIPE_TILE_COUNT = 3
_ROW_PATH: list[Position] = [
    (SIDE - 1 - column if row % 2 else column, row) for row in range(SIDE) for column in range(SIDE)
]
_COLUMN_PATH: list[Position] = [(row, column) for column, row in _ROW_PATH]


class Status(StrEnum):
    WORKS = "works"
    ERROR = "error"
    NO_TOUCHES = "no_touches"
    OFF_TARGET = "off_target"
    LOSES_TILES = "loses_tiles"


@dataclass(frozen=True, slots=True)
class DwellTrial:
    """`tile_ms` is the real time on a tile. It exceeds `dwell_ms` if the method cannot send events faster."""

    dwell_ms: float
    tile_ms: float
    tile_count: int
    lost_count: int


@dataclass(slots=True)
class MethodResult:
    """`offset_px` is the largest of any tap, as x and y. `dwell_ms` is the shortest that lost no tile."""

    method: str
    status: Status
    error: str | None = None
    offset_px: tuple[int, int] | None = None
    dwell_ms: float | None = None
    tile_ms: float | None = None
    trials: tuple[DwellTrial, ...] = ()


class MethodTest:
    """No further dwell is tried after `deadline_s`."""

    def __init__(
        self, touch: Touch, monitor: PageMonitor, page: Page, clock: Clock, deadline_s: float
    ) -> None:
        self._touch, self._monitor, self._page = touch, monitor, page
        self._clock, self._deadline_s = clock, deadline_s

    def run(self) -> MethodResult:
        """Stop the touch method on every exit. Raises `PageHiddenError` if the page leaves the front."""
        try:
            return self._measure_method()
        except PageHiddenError:
            raise
        except DeviceError as error:
            return MethodResult(self._touch.method, Status.ERROR, str(error))
        finally:
            self._touch.stop()

    def _measure_method(self) -> MethodResult:
        method, offsets_px = self._touch.method, []
        for position in _TAP_POSITIONS:
            if not (offset := self._measure_offset(position)):
                return MethodResult(method, Status.NO_TOUCHES)
            pitch_px = self._monitor.wait_for_board().geometry.pitch_px
            offsets_px.append((round(offset[0] * pitch_px), round(offset[1] * pitch_px)))
            if hypot(*offset) > _MAX_OFFSET_TILES:
                return MethodResult(method, Status.OFF_TARGET, offset_px=offsets_px[-1])

        max_offset_px = max(offsets_px, key=lambda offset_px: hypot(*offset_px))
        result = MethodResult(
            method, Status.LOSES_TILES, offset_px=max_offset_px, trials=self._search_dwells()
        )
        if lossless := [trial for trial in result.trials if not trial.lost_count]:
            result.status, result.dwell_ms, result.tile_ms = (
                Status.WORKS,
                lossless[-1].dwell_ms,
                lossless[-1].tile_ms,
            )
        return result

    def _measure_offset(self, position: Position) -> Position | None:
        """Return how far from `position` a tap lands, in tiles, or None if it does not arrive."""
        for _ in range(_TAP_TRY_COUNT):
            for event in self._perform_gesture([position], _TAP_DWELL_MS):
                if event.type == "pointerdown":
                    return event.column - position[0], event.row - position[1]
        return None

    def _search_dwells(self) -> tuple[DwellTrial, ...]:
        """Shorten the dwell until a tile is lost, or lengthen it until none is."""
        trials = [self._try_dwell(_INITIAL_DWELL_MS)]
        is_shortening = not trials[0].lost_count
        for dwell_ms in _SHORTER_DWELLS_MS if is_shortening else _LONGER_DWELLS_MS:
            if self._clock.now() > self._deadline_s:
                break
            if self._touch.event_ms(dwell_ms) == self._touch.event_ms(trials[-1].dwell_ms):
                continue  # The method's own cost per event exceeds both dwells.
            trials.append(self._try_dwell(dwell_ms))
            if bool(trials[-1].lost_count) == is_shortening:
                break
        return tuple(trials)

    def _try_dwell(self, dwell_ms: float) -> DwellTrial:
        max_length = max(_MIN_SWIPE_TILE_COUNT, int(_MAX_SWIPE_MS / self._touch.event_ms(dwell_ms)))
        paths = _ROW_PATH[:max_length], _COLUMN_PATH[:max_length]
        lost_count = sum(count_lost_tiles(path, self._perform_gesture(path, dwell_ms)) for path in paths)
        return DwellTrial(dwell_ms, round(self._touch.event_ms(dwell_ms)), sum(map(len, paths)), lost_count)

    def _perform_gesture(self, path: Sequence[Position], dwell_ms: float) -> list[PointerEvent]:
        """Return the events that the page received."""
        self._touch.prepare(dwell_ms)
        geometry, frame_size = self._monitor.wait_for_board()
        first_index = len(self._page.events)
        if not self._touch.swipe([geometry.to_point(position) for position in path], frame_size, dwell_ms):
            raise PageHiddenError

        def has_ended() -> bool:
            return any(
                event.type in ("pointerup", "pointercancel") for event in self._page.events[first_index:]
            )

        if not wait_until(self._clock, has_ended, _EVENT_TIMEOUT_S):
            self._monitor.wait_for_board()  # The method is not at fault if the page has left.
        return self._page.events[first_index:]


def count_lost_tiles(path: Sequence[Position], events: Sequence[PointerEvent]) -> int:
    """Return how many tiles of `path` had no press or move near their centre."""
    touched = [(event.column, event.row) for event in events if event.type in ("pointerdown", "pointermove")]
    return sum(all(dist(tile, position) > _HIT_RADIUS_TILES for position in touched) for tile in path)
