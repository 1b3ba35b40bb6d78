"""Keeps the C library from hoarding the memory of freed frames."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_SETTINGS = {_M_ARENA_MAX: 1, _M_MMAP_THRESHOLD: 6_000_000, _M_TRIM_THRESHOLD: 32_000_000}


def return_freed_frames() -> None:
    """By default glibc gives each thread its own pool, which keeps the most frames that it ever held."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in _SETTINGS.items():
            ctypes.CDLL(None).mallopt(setting, value)
