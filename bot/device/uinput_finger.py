"""Touch through a virtual touchscreen: as fast as monkey, and it changes no setting."""

from collections.abc import Sequence

from bot.device.display import Display
from bot.device.finger import EventCost, ProcessLostError, UnavailableError
from bot.device.shell import Shell
from bot.device.uinput import (
    AXIS_STEPS,
    BTN_TOUCH,
    EV_ABS,
    EV_KEY,
    EV_SYN,
    MT_SLOT,
    MT_TRACKING_ID,
    MT_X,
    MT_Y,
    Uinput,
)
from bot.errors import LinkError, TouchError
from bot.pixels import Point, Size

FIRST_API = 31
_SYNC_API = 34  # Updates of Android 14 may have it.

_REPORT = (EV_SYN, 0, 0)
_PRESS = (EV_ABS, MT_SLOT, 0, EV_ABS, MT_TRACKING_ID, 1, EV_KEY, BTN_TOUCH, 1)
_LIFT = (EV_ABS, MT_TRACKING_ID, -1, EV_KEY, BTN_TOUCH, 0, *_REPORT)


class UinputFinger:
    name = "uinput"
    reaches_any_display = False

    def __init__(self, shell: Shell, api_level: int, display: Display) -> None:
        self._shell = shell
        self._api_level = api_level
        self._display = display
        self._uinput: Uinput | None = None
        self.cost = EventCost()  # The phone's queue keeps the time, so an event adds nothing.

    def start(self) -> None:
        if self._api_level < FIRST_API:
            raise TouchError(
                f"uinput needs Android 12 (API {FIRST_API}), and this phone has API {self._api_level}. "
                "Use --touch monkey."
            )
        self._display.read_viewports()
        self._check_display()
        if self._api_level >= _SYNC_API:
            try:
                return self._launch(has_sync=True)
            except ProcessLostError:
                if self._api_level > _SYNC_API:
                    raise
        return self._launch(has_sync=False)

    def swipe(self, points: Sequence[Point], frame: Size, dwell_ms: float) -> None:
        if self._uinput is None:
            raise LinkError("The connection to uinput is closed.")
        if not (viewport := self._display.viewport(frame)):
            raise UnavailableError("The phone doesn't tell uinput which way it is turned. Use --touch input.")
        self._check_display()
        first, *rest = (_move(*viewport.to_panel(point, frame)) for point in points)
        self._uinput.play([(*_PRESS, *first), *rest, _LIFT], max(1, round(dwell_ms)))

    def stop(self) -> None:
        uinput, self._uinput = self._uinput, None
        if uinput:
            uinput.end()

    def _check_display(self) -> None:
        """Android gives a USB or Bluetooth touchscreen to the external display, if there is one."""
        if self._display.has_external:
            raise UnavailableError("uinput would touch the external display. Use --touch input.")

    def _launch(self, has_sync: bool) -> None:
        self.stop()
        self._uinput = Uinput(self._shell, has_sync)
        self._uinput.register()


def _move(across: float, down: float) -> tuple[int, ...]:
    x, y = (min(max(0, int(share * AXIS_STEPS)), AXIS_STEPS - 1) for share in (across, down))
    return EV_ABS, MT_X, x, EV_ABS, MT_Y, y, *_REPORT
