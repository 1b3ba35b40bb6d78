"""The interface to a window system. All coordinates are those of its mouse pointer."""

from typing import NamedTuple, Protocol

from bot.pixels import Point, Size


class Area(NamedTuple):
    """A rectangle on the screen. `right` and `bottom` are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    @property
    def pixel_count(self) -> int:
        width, height = self.size
        return width * height

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def intersect(self, other: Area) -> Area | None:
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Area(left, top, right, bottom) if left < right and top < bottom else None


class WindowInfo(NamedTuple):
    id: int
    title: str
    app: str


class WindowSystem(Protocol):
    """Captures and the mouse call it concurrently. A window may close at any moment, without an error."""

    hit_test_spacing_px: int
    """The spacing of the grid on which each frame is checked for windows that `list_areas_above` omits."""

    def get_window_at(self, point: Point) -> int | None:
        """Return the id of the top-level window that would receive a click at `point`."""

    def list_windows(self) -> list[WindowInfo]: ...

    def has_window(self, window_id: int) -> bool:
        """Return whether the window exists, even if it is minimised."""

    def get_area(self, window_id: int) -> Area | None:
        """Return the area of its contents, or None if it is minimised, on another desktop or closed."""

    def list_areas_above(self, window_id: int) -> list[Area]:
        """Return the bounds of the windows that are drawn above it, including click-through ones."""

    def is_active(self, window_id: int) -> bool: ...

    def activate(self, window_id: int) -> None:
        """Ask for the window to be raised and focused, without waiting for that."""

    def check_mouse_permission(self) -> None:
        """Raise `DeviceError` if this process may not post mouse events."""

    def get_pointer(self) -> Point: ...

    def move_pointer(self, point: Point) -> None: ...

    def is_button_down(self) -> bool: ...

    def press_button(self, window_id: int, point: Point) -> None:
        """Press the primary button at `point`, to which the pointer has been moved, in that window."""

    def release_button(self) -> None: ...

    def close(self) -> None: ...
