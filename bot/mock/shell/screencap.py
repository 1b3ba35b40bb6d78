"""`screencap [-p] [-d ID]`."""

import struct

import cv2
import numpy as np

from bot.mock.android import Android
from bot.mock.shell.call import Call
from bot.pixels import Pixels

_RGBA_8888 = 1
_SRGB = 1
# The screen is grabbed early. The rest of the time goes on copying and encoding, so frames arrive stale.
_GRAB_SHARE = 0.15
_SEVERAL_DISPLAYS = (
    "[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first "
    "display found, however this default is not guaranteed to be consistent across captures.",
    "A display id should be specified.",
    'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.',
)


def screencap(call: Call) -> int:
    android, settings, faults = call.android, call.android.settings, call.android.faults
    started_s = android.uptime_s()
    as_png = "-p" in call.arguments
    displays, display = android.display_ids, call.option("-d")
    if display is None and len(displays) > 1 and settings.api >= 34:
        call.fail(*_SEVERAL_DISPLAYS)
    if faults.hung_captures > 0:
        faults.hung_captures -= 1
        call.pause(None)
    call.pause_until(started_s + _GRAB_SHARE * settings.capture_ms / 1000)
    if display not in (None, *displays, *android.list_virtual_display_ids()):
        return call.fail(f"Failed to take screenshot. Invalid display ID: {display}")
    if settings.secure == "refused":
        return 1
    pixels = _grab(android, black=settings.secure == "black" or not android.shows_game(display))
    data = _png(pixels) if as_png else _raw(pixels, settings.api)
    if faults.truncated_captures > 0:
        faults.truncated_captures -= 1
        data = data[: len(data) * 2 // 3]
    call.pause_until(started_s + (settings.png_capture_ms if as_png else settings.capture_ms) / 1000)
    call.stdout(data)
    return 0


def _grab(android: Android, black: bool) -> Pixels:
    pixels = android.screen()
    settings = android.settings
    if settings.override_size and settings.api < 30:  # Older versions capture the panel's own pixels.
        turned = (pixels.shape[1], pixels.shape[0]) != settings.override_size
        pixels = np.asarray(cv2.resize(pixels, settings.size[::-1] if turned else settings.size), np.uint8)
    return np.zeros_like(pixels) if black else pixels


def _raw(pixels: Pixels, api: int) -> memoryview:
    height, width = pixels.shape[:2]
    header = struct.pack("<4I", width, height, _RGBA_8888, _SRGB)[: 16 if api >= 27 else 12]
    data = np.empty(len(header) + height * width * 4, np.uint8)
    data[: len(header)] = list(header)
    cv2.cvtColor(pixels, cv2.COLOR_BGR2RGBA, dst=data[len(header) :].reshape(height, width, 4))
    return data.data


def _png(pixels: Pixels) -> memoryview:
    return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA))[1].reshape(-1).data
