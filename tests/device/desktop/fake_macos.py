"""The parts of Quartz and AppKit that are used, with their documented or reported behaviour."""

from types import SimpleNamespace

from tests.device.desktop.fake_desktop import SCREEN, FakeDesktop

DOWN, UP, MOVED, DRAGGED = 1, 2, 5, 6
DELTA_X, DELTA_Y, CLICK_STATE = 4, 5, 1
_ALL, _ON_SCREEN = 0, 1


class FakeMacOS(FakeDesktop):
    """`pointer` lags one event behind `events`, because posting is asynchronous."""

    platform = "darwin"
    app = "game"

    def __init__(self):
        super().__init__()
        self.permissions = {"Screen Recording", "Accessibility"}
        self.events = []

    def build_modules(self):
        quartz = SimpleNamespace(
            kCGWindowListOptionAll=_ALL,
            kCGWindowListOptionOnScreenOnly=_ON_SCREEN,
            kCGEventLeftMouseDown=DOWN,
            kCGEventLeftMouseUp=UP,
            kCGEventMouseMoved=MOVED,
            kCGEventLeftMouseDragged=DRAGGED,
            kCGMouseEventDeltaX=DELTA_X,
            kCGMouseEventDeltaY=DELTA_Y,
            kCGMouseEventClickState=CLICK_STATE,
            kCGMouseButtonLeft=0,
            kCGHIDEventTap=0,
            kCGEventSourceStateCombinedSessionState=0,
            CGPreflightScreenCaptureAccess=lambda: "Screen Recording" in self.permissions,
            CGPreflightPostEventAccess=lambda: "Accessibility" in self.permissions,
            CGMainDisplayID=lambda: 1,
            CGDisplayBounds=lambda _: SimpleNamespace(size=SimpleNamespace(height=float(SCREEN.bottom))),
            CGWindowListCopyWindowInfo=self._list_window_info,
            CGEventCreate=lambda _: self.pointer,
            CGEventGetLocation=lambda point: SimpleNamespace(x=float(point[0]), y=float(point[1])),
            CGEventCreateMouseEvent=lambda _, kind, point, button: {"kind": kind, "point": point},
            CGEventSetIntegerValueField=dict.__setitem__,
            CGEventSourceButtonState=lambda state, button: self.is_button_down,
            CGEventPost=self._post_event,
        )
        application = SimpleNamespace(setActivationPolicy_=lambda _: None)
        app_kit = SimpleNamespace(
            NSApplicationActivationPolicyProhibited=2,
            NSApplicationActivateIgnoringOtherApps=2,
            NSApplication=SimpleNamespace(sharedApplication=lambda: application),
            NSWindow=SimpleNamespace(windowNumberAtPoint_belowWindowWithWindowNumber_=self._hit_test_flipped),
            NSRunningApplication=SimpleNamespace(runningApplicationWithProcessIdentifier_=self._find_app),
        )
        return {"Quartz": quartz, "AppKit": app_kit}

    def _list_window_info(self, option, _):
        return [
            {
                "kCGWindowNumber": window.id,
                "kCGWindowOwnerPID": window.id,
                "kCGWindowOwnerName": "Game",
                "kCGWindowName": window.title,
                "kCGWindowLayer": window.layer,
                "kCGWindowAlpha": 1.0,
                "kCGWindowBounds": dict(
                    zip(("X", "Y", "Width", "Height"), (*window.bounds[:2], *window.bounds.size), strict=True)
                ),
            }
            for window in self.stack
            if option == _ALL or not window.is_minimised
        ]

    def _hit_test_flipped(self, point, _):
        window = self.hit_test((point[0], SCREEN.bottom - point[1]))
        return window.id if window else 0

    def _find_app(self, pid):
        return SimpleNamespace(activateWithOptions_=lambda _: self.activate(self.find_window(pid)))

    def _post_event(self, _, event):
        if self.events:
            self.pointer = self.events[-1]["point"]
        self.events.append(event)
        if event["kind"] in (DOWN, UP):
            self.set_button(event["kind"] == DOWN, event["point"])
