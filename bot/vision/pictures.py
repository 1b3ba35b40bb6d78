"""Decodes picture files and PDFs, however they were saved, into upright 8-bit colour pixels."""

import io
import math
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from os import PathLike, fsdecode
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, ImageSequence, ImageStat, TiffImagePlugin, UnidentifiedImageError

from bot.errors import PictureError
from bot.pixels import Pixels

MAX_PIXELS = 120_000_000
"""Room for a 108-megapixel phone camera."""
MAX_PIPED_BYTES = 512 * 1024 * 1024
MAX_PAGES = 500

# Pillow knows more formats, but nobody saves screenshots in them, and some run outside programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "AVIF", "HEIF")
_PAGED_FORMATS = ("TIFF", "HEIF")  # In the other formats, further frames are an animation.
_NEW_SUBFILE_TYPE_TAG = 254
_THUMBNAIL_OR_MASK_FLAGS = 0b101  # Of that tag.
_DECODER_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError, struct.error)
_STRIP_PIXELS = 500_000  # Converting strip by strip spares a large picture two whole copies.
_PNG_SIGNATURE = b"\x89PNG"
_PDF_SIGNATURE = b"%PDF-"
_PAGE_AREA_PX = 4_000_000  # A4 at 200 dots to the inch.
_HEAD_BYTES = 16
_DAMAGED = "The picture is cut short or damaged. Save or copy it again."

pillow_heif.register_heif_opener()


class ImageInfo(NamedTuple):
    """`pixel_count` is that of the first page."""

    page_count: int
    pixel_count: int


def load_picture(source: Path | bytes) -> Pixels:
    """The picture in a file, or its first page."""
    return next(load_pages(source))


def load_pages(source: Path | bytes) -> Iterator[Pixels]:
    """Each page of a picture or a PDF, in a file or as bytes. The content tells the format, not the name."""
    if isinstance(source, bytes):
        yield from _decode(io.BytesIO(source))
        return
    try:
        with source.open("rb") as file:
            yield from _decode(file if file.seekable() else io.BytesIO(read_piped(file)))
    except OSError as error:
        reason = "it is a folder" if source.is_dir() else error.strerror
        raise PictureError(f"Can't open {source}: {reason}. Name a picture file.") from error
    except PictureError as error:
        raise PictureError(f"Can't read {source}. {error}") from error


def is_pdf(content: bytes) -> bool:
    return content.startswith(_PDF_SIGNATURE)


def inspect_image(content: bytes) -> ImageInfo:
    """Read the headers of a picture or a PDF, and decode no page."""
    if is_pdf(content):
        with _open_pdf(content) as document:
            return ImageInfo(len(document), _PAGE_AREA_PX)
    image, frame_indexes = _open_image(io.BytesIO(content), content[:_HEAD_BYTES])
    return ImageInfo(len(frame_indexes), image.width * image.height)


def load_page(content: bytes, page_index: int, max_pixel_count: int) -> Pixels:
    """Decode one page. Over `max_pixel_count`, a JPEG is decoded at half size, and others are refused."""
    if is_pdf(content):
        with _open_pdf(content) as document:
            return _render_pdf_page(document[page_index])
    image, frame_indexes = _open_image(io.BytesIO(content), content[:_HEAD_BYTES])
    with _decoding(content[:_HEAD_BYTES]):
        image.seek(frame_indexes[page_index])
        if image.width * image.height > max_pixel_count:
            image.draft(None, (image.width // 2, image.height // 2))
        if image.width * image.height > max_pixel_count:
            raise _build_size_error(max_pixel_count)
        return _consume_image(image)


def read_piped(stream: BinaryIO) -> bytes:
    """All that a pipe holds, within a limit."""
    content = stream.read(MAX_PIPED_BYTES + 1)
    if len(content) > MAX_PIPED_BYTES:
        raise PictureError(f"The input is over {MAX_PIPED_BYTES >> 20} MB. Save it, and name the file.")
    return content


def pixels_of(image: Image.Image) -> Pixels:
    """Converts a Pillow image, without changing it."""
    if not image.width * image.height:
        raise PictureError("The picture is empty.")
    with _decoding():
        _check_size(image)
        return _to_pixels(ImageOps.exif_transpose(image))


def _decode(file: BinaryIO) -> Iterator[Pixels]:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if is_pdf(head):
        with _open_pdf(read_piped(file)) as document:
            yield from map(_render_pdf_page, document)
    else:
        yield from _decode_image_pages(file, head)


def _open_image(file: BinaryIO, head: bytes) -> tuple[Image.Image, list[int]]:
    """Return the undecoded image, and the indexes of its frames that are pages."""
    with _decoding(head):
        image = Image.open(_without_added_returns(file, head), formats=_FORMATS)
        return image, _list_page_frames(image)


def _decode_image_pages(file: BinaryIO, head: bytes) -> Iterator[Pixels]:
    image, frame_indexes = _open_image(file, head)
    for frame_index in frame_indexes:
        with _decoding(head):
            image.seek(frame_index)
            _check_size(image)
            is_last = frame_index == frame_indexes[-1]
            pixels = _consume_image(image) if is_last else _to_pixels(ImageOps.exif_transpose(image))
        yield pixels


def _consume_image(image: Image.Image) -> Pixels:
    """Convert and close `image`. Transposing it in place spares a copy."""
    ImageOps.exif_transpose(image, in_place=True)
    with closing(image):
        return _to_pixels(image)


def _list_page_frames(image: Image.Image) -> list[int]:
    """Return the indexes of the frames that are pages, with the one that the file opens at first."""
    primary_index = image.tell()
    if image.format not in _PAGED_FORMATS:
        return [primary_index]
    frame_indexes = []
    for frame_index, frame in enumerate(ImageSequence.Iterator(image)):
        if frame_index >= MAX_PAGES:
            raise _build_page_limit_error(image.format)
        tags: Any = frame.tag_v2 if isinstance(frame, TiffImagePlugin.TiffImageFile) else {}
        if not tags.get(_NEW_SUBFILE_TYPE_TAG, 0) & _THUMBNAIL_OR_MASK_FLAGS:
            frame_indexes.append(frame_index)
    return sorted(frame_indexes, key=lambda index: index != primary_index) or [primary_index]


def _build_page_limit_error(format_name: str) -> PictureError:
    return PictureError(f"The {format_name} has over {MAX_PAGES} pages. Save those that you want as another.")


def _build_size_error(max_pixel_count: int) -> PictureError:
    return PictureError(
        f"The picture has more than {max_pixel_count // 10**6} megapixels. Crop or shrink it."
    )


@contextmanager
def _open_pdf(content: bytes) -> Iterator[Any]:
    """Yield a `pypdfium2.PdfDocument`. PDFium is not thread-safe, even across documents."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise _build_page_limit_error("PDF")
            yield document
    except pypdfium2.PdfiumError as error:
        raise PictureError(
            "The PDF is damaged, or needs a password. Save or print it as a new PDF."
        ) from error


def _render_pdf_page(page: Any) -> Pixels:
    scale = math.sqrt(_PAGE_AREA_PX / math.prod(page.get_size()))
    with closing(page), closing(page.render(scale)) as bitmap:
        return _to_pixels(bitmap.to_pil())


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError


@contextmanager
def _decoding(head: bytes = b"") -> Iterator[None]:
    """Turns Pillow's errors into ours. `head` is the start of the file."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of odd metadata, and of sizes that we check.
            yield
    except Image.DecompressionBombError as error:
        raise _build_size_error(MAX_PIXELS) from error
    except UnidentifiedImageError as error:
        raise PictureError(_why_unknown(head)) from error
    except _DECODER_ERRORS as error:
        raise PictureError(_DAMAGED) from error


def _without_added_returns(file: BinaryIO, head: bytes) -> BinaryIO:
    """Mend a PNG from `adb shell screencap -p`, whose terminal turns LF into CR LF."""
    for returns in (b"\r", b"\r\r"):
        if head.startswith(_PNG_SIGNATURE + b"\r" + returns + b"\n"):
            return io.BytesIO(read_piped(file).replace(returns + b"\n", b"\n"))
    return file


def _why_unknown(head: bytes) -> str:
    if not head:
        return "The file is empty. Save or copy the picture again."
    if head.startswith((_PNG_SIGNATURE, b"\xff\xd8\xff")) or head[8:12] == b"WEBP":
        return _DAMAGED
    if head[4:8] == b"ftyp":
        return "It is a video, or a damaged HEIC or AVIF picture. Export it as PNG or JPEG."
    if "PNG".encode("utf-16-le") in head:
        return "The picture was saved as text, as PowerShell's > does. Fetch it with `adb pull` instead."
    return "It is not a picture. Give a PNG, JPEG, WebP, HEIC or AVIF picture, or a PDF."


def _to_pixels(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys to white, not scale them.
        image = _to_eight_bits(image)
    if image.has_transparency_data:
        image = _flatten(image if image.mode == "RGBA" else image.convert("RGBA"))
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(1, _STRIP_PIXELS // image.width)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        colours = np.asarray(strip if strip.mode in ("RGB", "RGBA") else strip.convert("RGB"))
        cv2.cvtColor(colours, cv2.COLOR_RGB2BGR, dst=pixels[top : top + rows])
    return pixels


def _to_eight_bits(image: Image.Image) -> Image.Image:
    levels = np.asarray(image, np.float32)
    white = next((top for top in (1, 255, 65535) if levels.max() <= top), float(levels.max()))
    return Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / white))


def _flatten(image: Image.Image) -> Image.Image:
    """Lay the picture on white or black, whichever its visible parts stand out from."""
    alpha = image.getchannel("A")
    faintest, strongest = alpha.getextrema()
    if faintest == strongest:  # Opaque, or a capture that left the channel unused.
        return image
    is_light = ImageStat.Stat(image.convert("L"), alpha).mean[0] > 127
    backdrop = Image.new("RGB", image.size, "black" if is_light else "white")
    backdrop.paste(image, mask=alpha)
    return backdrop


def pages_from(picture: Any) -> Iterable[Pixels]:
    if isinstance(picture, str | PathLike):
        if "\0" in (name := fsdecode(picture)):
            raise PictureError("That text is not a path. Give a picture's content as bytes.")
        return load_pages(Path(name))
    if isinstance(picture, bytes | bytearray | memoryview):
        return load_pages(bytes(picture))
    if hasattr(picture, "read"):
        return load_pages(_content(picture))
    return [pixels_of(picture if isinstance(picture, Image.Image) else _image(np.asarray(picture)))]


def _content(file: Any) -> bytes:
    """Reads the whole file, even if it has just been written and its position is at the end."""
    if isinstance(file, io.TextIOBase):
        raise PictureError('The file is open as text. Open it with mode "rb".')
    try:
        if hasattr(file, "seekable") and file.seekable():
            file.seek(0)
        return bytes(read_piped(file))
    except (OSError, ValueError, TypeError) as error:
        raise PictureError(f'The file can\'t be read ({error}). Open it with mode "rb".') from error


def _image(levels: np.ndarray[Any, Any]) -> Image.Image:
    """White is 1 for fractions, and 255 or 65,535 for whole numbers."""
    if levels.ndim == 3 and levels.shape[2] == 1:
        levels = levels[..., 0]
    is_shaped = levels.ndim == 2 or (levels.ndim == 3 and levels.shape[2] in (3, 4))
    if not (is_shaped and levels.size and levels.dtype.kind in "buif"):
        raise PictureError(
            f"An array of {levels.dtype} in the shape {levels.shape} is not a picture. "
            "Give height × width × 3 numbers: red, green and blue."
        )
    if levels.dtype != np.uint8:
        white = next((top for top in (1, 255, 65535) if levels.max() <= top), None)
        if white is None or levels.min() < 0:
            raise PictureError("The array's values are not shades. Give them from 0 to 255, or from 0 to 1.")
        levels = (levels * np.float32(255 / white)).round().astype(np.uint8)
    return Image.fromarray(levels)
