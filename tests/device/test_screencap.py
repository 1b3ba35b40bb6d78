import gzip
import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.device.screencap import NoFrameError, decode_frame
from bot.errors import CaptureError

RGB = np.random.default_rng(0).integers(0, 256, (7, 10, 3), dtype=np.uint8)
BGR = RGB[..., ::-1]
OPAQUE = np.full((7, 10, 1), 255, np.uint8)
WIDE = RGB.astype("<u4")
BODIES = {
    1: np.dstack([RGB, OPAQUE]),
    2: np.dstack([RGB, OPAQUE * 0]),
    3: RGB,
    4: (WIDE[..., 0] >> 3 << 11 | WIDE[..., 1] >> 2 << 5 | WIDE[..., 2] >> 3).astype("<u2"),
    5: np.dstack([BGR, OPAQUE]),
    22: (np.dstack([RGB, OPAQUE]) / 255).astype("<f2"),
    43: WIDE[..., 0] << 2 | WIDE[..., 1] << 12 | WIDE[..., 2] << 22 | 3 << 30,
}
PNG = cv2.imencode(".png", BGR)[1].tobytes()
WARNING = b"[Warning] Multiple displays were found, but no display id was specified!\nDefaulting.\n"


def raw(pixel_format=1, colour_space=b"\1\0\0\0"):
    return struct.pack("<III", 10, 7, pixel_format) + colour_space + BODIES[pixel_format].tobytes()


@pytest.mark.parametrize("colour_space", [b"", b"\1\0\0\0"])
@pytest.mark.parametrize("pixel_format", BODIES)
def test_every_pixel_format_with_either_header(pixel_format, colour_space):
    error = np.abs(decode_frame(raw(pixel_format, colour_space)).astype(int) - BGR)
    assert error.max() <= (7 if pixel_format == 4 else 0)


@pytest.mark.parametrize("data", [raw(), PNG, gzip.compress(raw())], ids=["raw", "png", "gzip"])
class TestEachMethod:
    def test_after_a_warning(self, data):
        assert np.array_equal(decode_frame(WARNING + data), BGR)

    def test_through_an_old_shell(self, data):
        assert np.array_equal(decode_frame(data.replace(b"\n", b"\r\n")), BGR)

    def test_cut_anywhere_is_refused(self, data):
        for length in range(len(data)):
            if data[:length] != raw()[:-4]:  # By its length alone, that is a whole frame from Android 8.
                with pytest.raises(CaptureError):
                    decode_frame(data[:length])

    @given(place=st.integers(0, 400), junk=st.binary(max_size=8))
    def test_damage_gives_a_picture_or_a_capture_error(self, data, place, junk):
        try:
            pixels = decode_frame(data[:place] + junk + data[place + len(junk) :])
        except CaptureError:
            return
        assert (pixels.shape[2], pixels.dtype) == (3, np.uint8)


@pytest.mark.parametrize("output", [b"", b"Capturing failed.\n", gzip.compress(b"", mtime=0)])
def test_no_picture_is_told_from_a_damaged_one(output):
    with pytest.raises(NoFrameError):
        decode_frame(output)


def test_an_absurd_size_is_refused_before_decoding():
    with pytest.raises(CaptureError, match="not supported"):
        decode_frame(struct.pack("<IIII", 2**31, 2**31, 1, 0))
