"""Watches the page on the device's screen."""

from typing import NamedTuple

from bot.clock import wait_until
from bot.device.frame import Frame
from bot.device.frames import FrameSource
from bot.device.interfaces import Device
from bot.errors import DeviceError
from bot.pixels import Size
from bot.touch_test.board import BoardGeometry, locate_board
from bot.touch_test.server import Page

_VISIBILITY_TIMEOUT_S = 4.0
_LATENCY_SAMPLE_COUNT = 5
_MAX_VIDEO_LATENCY_S = 1.0


class PageHiddenError(DeviceError):
    """The page is not in front, so nothing may be touched."""

    def __init__(self) -> None:
        super().__init__(
            "The page's board is not in front, so nothing more was touched. Close whatever covers it, turn "
            "off the browser's dark mode, and run this again."
        )


class VisibleBoard(NamedTuple):
    geometry: BoardGeometry
    frame_size: Size


def capture_board(device: Device) -> Frame:
    """Return the first capture that shows the board, or raise `PageHiddenError`."""

    def capture() -> Frame | None:
        frame = device.screen.capture()
        return frame if locate_board(frame.pixels) else None

    if frame := wait_until(device.clock, capture, _VISIBILITY_TIMEOUT_S):
        return frame
    raise PageHiddenError


class PageMonitor:
    """It must be created while the page is in front, because it takes that app for the browser."""

    def __init__(self, device: Device, frames: FrameSource, page: Page) -> None:
        self._device, self._clock, self._frames, self._page = device, device.clock, frames, page
        self._browser_package = device.foreground_package()

    def wait_for_board(self) -> VisibleBoard:
        """Return once the device, a fresh frame and the page agree that it is in front.

        Raises `PageHiddenError` after the timeout.
        """
        if board := wait_until(self._clock, self._find_board, _VISIBILITY_TIMEOUT_S):
            return board
        raise PageHiddenError

    def measure_video_latency_s(self) -> float | None:
        """Return the time from ordering a change of the page until video shows it, or None if it never does.

        That includes the browser's rendering. The second largest sample is used, to discard one outlier.
        """
        geometry, latencies_s = self.wait_for_board().geometry, []
        for _ in range(_LATENCY_SAMPLE_COUNT):
            self._page.is_indicator_on = not self._page.is_indicator_on
            frame = wait_until(self._clock, lambda: self._find_changed_frame(geometry), _MAX_VIDEO_LATENCY_S)
            if not frame:
                return None
            latencies_s.append(frame.ended_s - self._page.indicator_sent_s)
        return sorted(latencies_s)[-2]

    def _find_board(self) -> VisibleBoard | None:
        self._frames.raise_any_error()
        if self._device.foreground_package() != self._browser_package:
            return None
        frame = self._frames.frame
        if not frame or self._clock.now() > frame.started_s + self._frames.fresh_for_s:
            return None
        geometry = locate_board(frame.pixels)
        return VisibleBoard(geometry, frame.size) if geometry and self._page.is_visible else None

    def _find_changed_frame(self, geometry: BoardGeometry) -> Frame | None:
        frame = self._frames.frame
        if not frame or frame.is_exact:
            return None
        return frame if geometry.is_indicator_on(frame.pixels) == self._page.is_indicator_on else None
