import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from bot.errors import PictureError
from bot.vision.pictures import inspect_image, load_page, load_pages, load_picture

pytestmark = pytest.mark.slow

RED, BLUE = (200, 30, 30), (20, 40, 180)


def flag():
    """Red with a blue top left corner: any turn, mirroring or swap of channels shows."""
    image = Image.new("RGB", (96, 64), RED)
    image.paste(BLUE, (0, 0, 32, 32))
    return image


def saved(image, kind="PNG", **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def assert_shows(pixels, image):
    assert pixels.dtype == np.uint8
    assert pixels.shape == (image.height, image.width, 3)
    assert np.abs(pixels[..., ::-1] - np.asarray(image.convert("RGB"), float)).mean() < 4


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        *((mode, "PNG", {}) for mode in ("RGB", "RGBA", "P", "L", "LA", "1")),
        *((mode, "JPEG", {}) for mode in ("RGB", "L", "CMYK")),
        ("RGB", "JPEG", {"progressive": True, "quality": 55}),
        ("RGB", "WEBP", {}),
        ("RGBA", "WEBP", {"lossless": True}),
        ("RGB", "BMP", {}),
        ("P", "GIF", {}),
        ("RGB", "TIFF", {}),
    ],
)
def test_every_usual_form_gives_the_same_pixels(mode, kind, options):
    image = flag().convert(mode)
    assert_shows(load_picture(saved(image, kind, **options)), image)


def test_sixteen_bit_grey_is_scaled_not_clipped():
    grey = flag().convert("L")
    assert_shows(load_picture(saved(Image.fromarray(np.asarray(grey, np.uint16) * 257))), grey)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert_shows(load_picture(saved(flag().rotate(90, expand=True), kind, exif=exif)), flag())


@pytest.mark.parametrize(("ink", "backdrop"), [(0, 255), (255, 0)])
def test_letters_on_a_clear_background_stay_visible(ink, backdrop):
    image = Image.new("RGBA", (20, 20), (ink, ink, ink, 0))
    image.paste((ink, ink, ink, 255), (5, 5, 10, 10))
    pixels = load_picture(saved(image))
    assert (pixels[0, 0, 0], pixels[7, 7, 0]) == (backdrop, ink)


def test_an_unused_alpha_channel_hides_nothing():
    image = flag()
    image.putalpha(0)
    assert_shows(load_picture(saved(image)), flag())


def test_a_picture_taller_than_one_strip_is_whole():
    image = ImageOps.contain(flag(), (1200, 1200))
    assert_shows(load_picture(saved(image, "BMP")), image)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r\r\n"])
def test_a_png_that_went_through_a_terminal_is_mended(line_end):
    assert_shows(load_picture(saved(flag()).replace(b"\n", line_end)), flag())


def test_the_name_of_a_file_does_not_matter(tmp_path):
    path = tmp_path / "Skärmbild 画面.png"
    path.write_bytes(saved(flag(), "JPEG"))
    assert_shows(load_picture(path), flag())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"ABCD EFGH", "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (saved(flag()).decode("latin-1").encode("utf-16"), "PowerShell"),
        *((saved(flag(), kind)[:-60], "cut short") for kind in ("PNG", "JPEG", "WEBP")),
        (saved(flag())[:12], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "shot.png").write_bytes(content)
    with pytest.raises(PictureError, match=rf"shot\.png.*{cause}"):
        load_picture(tmp_path / "shot.png")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(PictureError, match="No such file"):
        load_picture(tmp_path / "absent.png")
    with pytest.raises(PictureError, match="folder"):
        load_picture(tmp_path)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    png = saved(flag())
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(PictureError, match="120 megapixels"):
        load_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@settings(max_examples=60)
@given(
    st.sampled_from(["PNG", "JPEG", "WEBP", "GIF"]), st.integers(0, 150), st.binary(min_size=1, max_size=4)
)
def test_a_damaged_file_gives_pixels_or_a_clear_error(kind, place, noise):
    content = saved(flag(), kind)
    try:
        assert load_picture(content[:place] + noise + content[place + 2 :]).shape[2] == 3
    except PictureError as error:
        assert str(error).endswith(".")  # noqa: PT017


PAGE_COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def save_pages(image_format, pages, **options):
    content = io.BytesIO()
    pages[0].save(content, image_format, save_all=True, append_images=pages[1:], **options)
    return content.getvalue()


@pytest.mark.parametrize("image_format", ["TIFF", "HEIF"])
def test_load_pages_yields_every_page(image_format):
    pages = [Image.new("RGB", (64 + 16 * index, 64), colour) for index, colour in enumerate(PAGE_COLOURS)]
    loaded = list(load_pages(save_pages(image_format, pages)))
    assert [page.shape for page in loaded] == [(64, 64, 3), (64, 80, 3), (64, 96, 3)]
    assert np.allclose([page[9, 9, ::-1] for page in loaded], PAGE_COLOURS, atol=4)


def test_load_pages_rotates_each_tiff_page_once():
    pages = [Image.new("RGB", (60, 40), colour) for colour in PAGE_COLOURS]
    content = save_pages("TIFF", pages, tiffinfo={274: 6})  # Orientation: turned by 90 degrees.
    assert [page.shape for page in load_pages(content)] == [(60, 40, 3)] * 3


def test_load_pages_skips_tiff_thumbnail():
    thumbnail = Image.new("RGB", (6, 4))
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}  # NewSubfileType: reduced resolution.
    content = save_pages("TIFF", [Image.new("RGB", (60, 40)), thumbnail])
    assert [page.shape for page in load_pages(content)] == [(40, 60, 3)]


def test_load_pages_takes_first_frame_of_animation():
    frames = [Image.new("RGB", (8, 8), colour) for colour in PAGE_COLOURS]
    assert len(list(load_pages(save_pages("GIF", frames)))) == 1


def test_load_pages_refuses_tiff_over_page_limit():
    with pytest.raises(PictureError, match="The TIFF has over 500 pages"):
        next(load_pages(save_pages("TIFF", [Image.new("L", (1, 1)) for _ in range(501)])))


@pytest.mark.parametrize("image_format", ["TIFF", "PDF"])
def test_load_page_decodes_the_same_page_as_load_pages(image_format):
    content = save_pages(image_format, [flag(), ImageOps.mirror(flag())])
    assert inspect_image(content).page_count == 2
    for page_index, expected in enumerate(load_pages(content)):
        assert np.array_equal(load_page(content, page_index, max_pixel_count=10**7), expected)


def test_load_page_halves_a_jpeg_over_the_limit_and_refuses_a_png():
    assert_shows(load_page(saved(flag(), "JPEG"), 0, max_pixel_count=2000), flag().reduce(2))
    with pytest.raises(PictureError, match="megapixels"):
        load_page(saved(flag()), 0, max_pixel_count=2000)
