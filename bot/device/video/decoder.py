"""Turns H.264 into pictures. PyAV is slow to load, so this is imported only once a phone sends video."""

from typing import cast

import av
import cv2
import numpy as np
from av.codec.context import Flags
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from bot.device.video.matching import Colouring, Grid, Samples
from bot.errors import CaptureError
from bot.pixels import Pixels

# The parser holds a frame until the next one begins. An access unit delimiter counts as a beginning.
_DELIMITER = b"\x00\x00\x00\x01\x09\xf0"
_PLANAR_FORMATS = ("yuv420p", "yuvj420p")

Picture = av.VideoFrame


class Decoder:
    """Raises `CaptureError` on damage, after which every picture until a key frame would be wrong."""

    def __init__(self) -> None:
        self._codec = av.CodecContext.create("h264", "r")
        self._codec.thread_count = 1  # Each further thread would delay the picture by a frame.
        self._codec.flags |= Flags.low_delay
        self._reformatter = VideoReformatter()

    def feed(self, data: bytes) -> list[Picture]:
        """The pictures that are known to be whole, which leaves out the last."""
        try:
            pictures = [each for packet in self._codec.parse(data) for each in self._codec.decode(packet)]
        except av.FFmpegError as error:
            raise CaptureError("the video can't be decoded") from error
        if any(each.is_corrupt or each.format.name not in _PLANAR_FORMATS for each in pictures):
            raise CaptureError("a picture of the video is damaged")
        return pictures

    def end_frame(self) -> list[Picture]:
        """Take the bytes so far to be the whole of the last picture."""
        return self.feed(_DELIMITER)

    def pixels(self, picture: Picture, grid: Grid, colouring: Colouring) -> Pixels:
        """The screen in the picture, at the size of a capture."""
        converted = self._reformatter.reformat(
            picture,
            format="bgr24",
            src_colorspace=Colorspace.ITU709 if colouring.is_bt709 else Colorspace.ITU601,
            src_color_range=ColorRange.JPEG if colouring.is_full_range else ColorRange.MPEG,
            dst_color_range=ColorRange.JPEG,
        )
        left, top, right, bottom = grid.screen_box
        pixels = cast(Pixels, converted.to_ndarray()[top:bottom, left:right])
        if (right - left, bottom - top) != grid.screen_size:
            return cast(Pixels, cv2.resize(pixels, grid.screen_size, interpolation=cv2.INTER_LINEAR))
        return np.ascontiguousarray(pixels)


def sample(picture: Picture, grid: Grid) -> Samples:
    luma, blue, red = (
        np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size) for plane in picture.planes
    )
    rows, cols = grid.video_rows, grid.video_cols
    chroma = [plane.take(rows // 2, axis=0).take(cols // 2, axis=1) for plane in (blue, red)]
    return np.stack([luma.take(rows, axis=0).take(cols, axis=1), *chroma])
