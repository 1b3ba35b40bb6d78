"""What kind of phone the mock is, and what is wrong with it."""

from dataclasses import dataclass
from typing import Literal

from bot.pixels import Size

TouchMethod = Literal["input", "monkey", "uinput"]

ANDROID_VERSIONS = {
    21: "5.0", 22: "5.1", 23: "6.0", 24: "7.0", 25: "7.1", 26: "8.0.0", 27: "8.1.0", 28: "9",
    29: "10", 30: "11", 31: "12", 32: "12", 33: "13", 34: "14", 35: "15", 36: "16",
}  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class VideoSettings:
    """How `screenrecord` behaves."""

    fps: float = 30
    latency_ms: float = 50
    start_ms: float = 400
    largest_side_px: int = 2160
    """The encoder refuses a video whose shorter side is longer."""
    encoders: int = 2
    is_bt709: bool = False
    holds_a_frame: bool = False
    """Each frame is sent only once the screen has changed again."""
    split_ms: float = 0
    """Each frame arrives in two halves, this far apart."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PhoneSettings:
    """The defaults are a mid-range Android 14 phone on a fast cable."""

    api: int = 34
    size: Size = (1080, 2400)
    override_size: Size | None = None
    """As set by `wm size`. Both sizes are unrotated."""
    rotation: int = 0
    """Quarter turns."""
    displays: int = 1
    game_display: int = 0
    """Which of them shows the game. Some emulators give each app its own."""
    gesture_navigation: bool = False
    """A sideways swipe from either side of the screen is Android's Back."""

    fps: float = 60
    jitter_ms: float = 3
    """Each display frame comes up to this much early or late."""
    poll_finger: bool = False
    """Look at the finger once a frame, as game engines do, rather than receive its events."""
    seed: int = 0

    capture_ms: float = 300
    png_capture_ms: float = 600
    input_ms: float | None = None
    """One `input` call. By default 20 ms, or 300 ms before API 31, where each starts a Java VM."""
    monkey_event_ms: float = 2
    monkey_start_ms: float = 600
    uinput_start_ms: float = 400
    uinput_register_ms: float = 200
    """Until then the new touchscreen's events are dropped."""
    uinput_api: int | None = None
    """Gives `uinput` the commands and time base of another API level, as an update may."""
    link_mb_per_s: float | None = None
    """Shared by all streams. By default there is no limit."""
    terminal_mb_per_s: float | None = None
    """What adbd's terminal passes. Only `shell,v2,raw:` goes round it."""
    video: VideoSettings | None = VideoSettings()
    """With None, the phone has no `screenrecord`."""

    secure: Literal["refused", "black"] | None = None
    refuses_injection: bool = False
    """Touches fail for want of the INJECT_EVENTS permission."""
    ignored_touch: tuple[TouchMethod, ...] = ()
    """These methods report success, and nothing reaches the game."""
    has_monkey: bool = True
    forbids_uinput: bool = False
    automation_in_use: bool = False
    """Appium or uiautomator2 is running, so monkey can't."""
    refuses_settings: bool = False
    refuses_shell: bool = False
    """As BlueStacks does while its ADB setting is off."""
    second_launcher: bool = False
    """The game has another launcher activity, as a debug build often does."""
    hung_app: str | None = None
    """A package that stopped responding within the last two hours."""
    asleep: bool = False
    locked: bool = False

    @property
    def input_s(self) -> float:
        usual_ms = 20 if self.api >= 31 else 300
        return (usual_ms if self.input_ms is None else self.input_ms) / 1000

    @property
    def uinput_version(self) -> int:
        return self.uinput_api or self.api

    @property
    def max_payload(self) -> int:
        """The most bytes in one ADB packet."""
        if self.api >= 28:
            return 1024 * 1024
        return 256 * 1024 if self.api >= 24 else 4096

    @property
    def logical_size(self) -> Size:
        """What apps draw on and touches refer to."""
        width, height = self.override_size or self.size
        return (height, width) if self.rotation % 2 else (width, height)


@dataclass(slots=True)
class Faults:
    """How many of the coming captures go wrong. Set these while the phone runs."""

    truncated_captures: int = 0
    hung_captures: int = 0
    damaged_video_frames: int = 0
    is_video_frozen: bool = False
    is_screen_black: bool = False
    """The app draws nothing, as while it loads."""
