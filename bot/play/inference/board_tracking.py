"""Where the board is, which tiles are highlighted, and when gestures may have missed it."""

from collections.abc import Sequence
from math import dist, inf

from bot.board.grid import Cell
from bot.pixels import Point
from bot.play.events import BoardSeen, TrackingStarted
from bot.play.inference.attempt import Absence
from bot.play.snapshot import BoardSnapshot

_MISS_DISTANCE_PITCHES = 0.33  # A touch this far from a tile's centre may miss the tile.
_MISTRACE_DISTANCE_PITCHES = 0.5  # A touch this far from it may select another tile.
_MAX_DISPLACEMENT_S = 3.5  # A board that has been displaced for longer is assumed to stay there.


class BoardTracking:
    """`invalid_intervals` are those in which a gesture may have missed its tiles.

    `displacement_s` is how long the board was last displaced before it returned, as by an error banner.
    """

    def __init__(self, snapshot: BoardSnapshot, now_s: float) -> None:
        self.snapshot = snapshot
        self.last_seen = BoardSeen(now_s, captured_s=now_s)
        self.is_visible = self._is_confirmed = True
        self.invalid_intervals: list[Absence] = []
        self.displacement_s = 0.0
        self.capture_durations_s: list[float] = []
        self._is_moving = False
        self._undisplaced_s = now_s
        # Capture times: of the first frame with the current highlights, and of the last with none.
        self.highlighted_since_s = inf
        self.last_unhighlighted_s = -inf
        self._last_highlighted_s: dict[Cell, float] = {}
        self.last_highlight_s = -inf

    @property
    def offset(self) -> Point:
        return self.last_seen.offset

    @property
    def highlighted(self) -> frozenset[Cell]:
        return self.last_seen.highlighted

    @property
    def is_present(self) -> bool:
        """Whether the board is visible, and if it was lost, the game's app has been seen in front since."""
        return self.is_visible and self._is_confirmed

    @property
    def is_steady(self) -> bool:
        """False while the board moves, or is displaced in a game where that has proved temporary."""
        displaced_for_s = self.last_seen.captured_s - self._undisplaced_s
        may_return = self.displacement_s > 0 and 0 < displaced_for_s < _MAX_DISPLACEMENT_S
        return not (self._is_moving or may_return)

    def get_points(self, cells: Sequence[Cell], is_swiped: bool) -> list[Point]:
        """Return the screen positions that select `cells`. A swipe may have extra waypoints."""
        layout, (offset_x, offset_y) = self.snapshot.layout, self.offset
        points = layout.route(cells) if is_swiped else [layout.centres[cell] for cell in cells]
        return [(x + offset_x, y + offset_y) for x, y in points]

    def get_cells_highlighted_since(self, since_s: float) -> set[Cell]:
        return {cell for cell, captured_s in self._last_highlighted_s.items() if captured_s >= since_s}

    def is_at(self, offset: Point) -> bool:
        """Return whether a touch that was aimed at the board at `offset` would still hit its tile."""
        return self.is_present and self._get_distance_pitches(offset, self.offset) <= _MISS_DISTANCE_PITCHES

    def restart(self, event: TrackingStarted, now_s: float) -> None:
        old_points = self.get_points(range(len(self.snapshot.board.tiles)), is_swiped=False)
        old_layout, layout = self.snapshot.layout, event.snapshot.layout
        if layout != old_layout:
            self._last_highlighted_s = {}
            # The smaller of the two boards lies within the larger, unless it has moved.
            smaller, larger = sorted((old_points, list(layout.centres)), key=len)
            distances = (
                min(self._get_distance_pitches(point, other) for other in larger) for point in smaller
            )
            self._record_move(max(distances), now_s)
        self.snapshot = event.snapshot
        self.last_seen = BoardSeen(event.at_s, event.captured_s)
        self.is_visible = self._is_confirmed = True
        self._is_moving = False
        self._undisplaced_s = event.captured_s
        self.highlighted_since_s = inf

    def update(self, event: BoardSeen, now_s: float) -> None:
        self._is_moving = self._record_move(self._get_distance_pitches(event.offset, self.offset), now_s)
        if self._get_distance_pitches(event.offset, (0, 0)) <= _MISTRACE_DISTANCE_PITCHES:
            if self._is_moving:
                self.displacement_s = min(event.captured_s - self._undisplaced_s, _MAX_DISPLACEMENT_S)
            self._undisplaced_s = event.captured_s
        if event.highlighted != self.highlighted:
            self.highlighted_since_s = event.captured_s if event.highlighted else inf
        if event.highlighted:
            self.last_highlight_s = event.at_s
            self._last_highlighted_s |= dict.fromkeys(event.highlighted, event.captured_s)
        else:
            self.last_unhighlighted_s = event.captured_s
        self.last_seen, self.is_visible = event, True
        self.capture_durations_s.append(event.at_s - event.captured_s)

    def mark_lost(self, now_s: float) -> None:
        if self.is_present:
            self.invalid_intervals.append(Absence(self.last_seen.captured_s, now_s))
        self.is_visible = self._is_confirmed = False

    def confirm(self) -> None:
        self._is_confirmed = self.is_visible

    def _get_distance_pitches(self, first: Point, second: Point) -> float:
        return dist(first, second) / min(self.snapshot.layout.pitch)

    def _record_move(self, distance_pitches: float, now_s: float) -> bool:
        """Return whether gestures since the previous frame may have missed their tiles."""
        if distance_pitches <= _MISS_DISTANCE_PITCHES:
            return False
        may_mistrace = distance_pitches > _MISTRACE_DISTANCE_PITCHES
        self.invalid_intervals.append(Absence(self.last_seen.captured_s, now_s, is_stray=may_mistrace))
        return True
