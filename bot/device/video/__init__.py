"""Watches the screen through `screenrecord`, whose H.264 arrives long before a capture would."""

from bot.device.video.source import Video

__all__ = ["Video"]
