"""`screenrecord --output-format=h264 [--size WxH] [--bit-rate N] [--time-limit S] [--display-id ID] -`."""

from collections import deque
from fractions import Fraction
from math import inf

import cv2
import numpy as np

from bot.mock.android import Process
from bot.mock.settings import VideoSettings
from bot.mock.shell.call import Call
from bot.pixels import Pixels, Size

_LONGEST_S = 180
_FIRST_API_WITHOUT_LIMIT, _FIRST_API_WITH_DISPLAY_ID = 34, 30
_FALLBACK_SIZE = (720, 1280)
_KEY_FRAME_INTERVAL_S = 10
_BAD_USAGE, _FAILED = 2, 1


def screenrecord(call: Call) -> int:
    android, api = call.android, call.android.settings.api
    video = android.settings.video or VideoSettings()
    words = [word for argument in call.arguments for word in argument.split("=", 1)]
    options = dict(zip(words[:-1:2], words[1::2], strict=False))
    known = {"--output-format", "--size", "--bit-rate", "--time-limit"}
    if unknown := set(options) - known - ({"--display-id"} if api >= _FIRST_API_WITH_DISPLAY_ID else set()):
        return call.fail(f"screenrecord: unrecognized option `{min(unknown)}'", status=_BAD_USAGE)
    if words[-1:] != ["-"] or options.get("--output-format") != "h264":
        return call.fail("The mock records only with --output-format=h264, to `-`.", status=_BAD_USAGE)
    limit_s = int(options.get("--time-limit", _LONGEST_S))
    if api < _FIRST_API_WITHOUT_LIMIT and not 0 < limit_s <= _LONGEST_S:
        return call.fail(f"Time limit {limit_s}s outside acceptable range [1,180]", status=_BAD_USAGE)
    displays = android.display_ids
    if (display := options.get("--display-id", displays[0])) not in displays:
        return call.fail("Invalid physical display ID", status=_BAD_USAGE)

    width, height = android.window().size
    size = width // 2 * 2, height // 2 * 2
    if "--size" in options:
        width, height = map(int, options["--size"].split("x"))
        size = width, height
    elif min(size) > video.largest_side_px:
        size = _FALLBACK_SIZE if width < height else _FALLBACK_SIZE[::-1]
        call.fail(f"WARNING: failed at {width}x{height}, retrying at {size[0]}x{size[1]}")
    running = sum(process.name == "screenrecord" for process in android.processes.values())
    if min(size) > video.largest_side_px or size[0] % 2 or size[1] % 2 or running >= video.encoders:
        return call.fail(f"ERROR: unable to configure video/avc codec at {width}x{height}", status=_FAILED)

    recorder = _Recorder(call, video, _Encoder(video, size, int(options.get("--bit-rate", 20_000_000))))
    android.processes[call.pid] = Process("screenrecord", recorder.stop)
    try:
        recorder.run(
            limit_s or inf, is_black=android.settings.secure is not None or not android.shows_game(display)
        )
    finally:
        android.processes.pop(call.pid, None)
    return 0


class _Encoder:
    """The video keeps its size. A screen of another shape, such as a turned one, gets black bars."""

    def __init__(self, video: VideoSettings, size: Size, bits_per_s: int) -> None:
        import av  # Slow to load, and most mocks have no screenrecord.

        self._video, self._size, self._count = video, size, 0
        self._codec = codec = av.CodecContext.create("libx264", "w")
        assert isinstance(codec, av.VideoCodecContext)
        codec.width, codec.height = size
        codec.pix_fmt, codec.bit_rate, codec.thread_count = "yuv420p", bits_per_s, 1
        codec.framerate = Fraction(round(video.fps))
        codec.time_base = 1 / codec.framerate
        codec.gop_size = round(video.fps * _KEY_FRAME_INTERVAL_S)
        codec.options = {"preset": "ultrafast", "tune": "zerolatency"}

    def encode(self, screen: Pixels) -> bytes:
        import av

        pixels = self._fit(screen)
        if self._video.is_bt709:
            frame = av.VideoFrame.from_ndarray(pixels, "bgr24").reformat(
                format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
            )
        else:
            planes = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420), np.uint8)
            frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
        frame.pts, self._count = self._count, self._count + 1
        return b"".join(map(bytes, self._codec.encode(frame)))

    def _fit(self, screen: Pixels) -> Pixels:
        (width, height), shape = self._size, screen.shape
        if (height, width) == shape[:2]:
            return screen
        scale = min(Fraction(width, shape[1]), Fraction(height, shape[0]))
        across, down = int(shape[1] * scale), int(shape[0] * scale)
        pixels, left, top = (
            np.zeros((height, width, 3), np.uint8),
            (width - across) // 2,
            (height - down) // 2,
        )
        pixels[top : top + down, left : left + across] = cv2.resize(screen, (across, down))
        return pixels


class _Recorder:
    """Sends a frame only when the screen has changed, `latency_ms` after it did."""

    def __init__(self, call: Call, video: VideoSettings, encoder: _Encoder) -> None:
        self._call, self._video, self._encoder = call, video, encoder
        self._outbox: deque[tuple[float, bytes]] = deque()
        self._shown: Pixels | None = None
        self._held = b""
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True

    def run(self, limit_s: float, is_black: bool) -> None:
        call, android = self._call, self._call.android
        call.pause(self._video.start_ms / 1000)
        look_s = android.uptime_s()
        ends_s = look_s + limit_s
        while not self._is_stopped and look_s < ends_s:
            if self._outbox and self._outbox[0][0] <= max(look_s, android.uptime_s()):
                due_s, data = self._outbox.popleft()
                call.pause_until(due_s)
                call.stdout(data)
                continue
            call.pause_until(look_s)
            at_s, screen = android.uptime_s(), android.screen()
            self._record(np.zeros_like(screen) if is_black else screen, at_s + self._video.latency_ms / 1000)
            look_s = max(look_s + 1 / self._video.fps, android.uptime_s())

    def _record(self, screen: Pixels, due_s: float) -> None:
        faults, shown = self._call.android.faults, self._shown
        is_same = (
            shown is not None and shown.shape == screen.shape and not cv2.norm(shown, screen, cv2.NORM_INF)
        )
        if is_same or faults.is_video_frozen:
            return
        self._shown, data = screen, self._encoder.encode(screen)
        if self._video.holds_a_frame:
            data, self._held = self._held, data
        if faults.damaged_video_frames > 0:
            faults.damaged_video_frames -= 1
            data = data[: len(data) // 2]
        if self._video.split_ms:
            self._outbox.append((due_s, data[: len(data) // 2]))
            data, due_s = data[len(data) // 2 :], due_s + self._video.split_ms / 1000
        self._outbox.append((due_s, data))
