"""Pictures as cameras, phones and scanners save them, known by their content and turned upright once."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from companion.errors import BadInput
from companion.files.pixels import as_array, bare_jpeg, in_eight_bits, on_white

MOST_FRAME_PIXELS = 120_000_000
MOST_SCAN_PIXELS = 250_000_000
STREAMED_FROM_PIXELS = 30_000_000
LONGEST_JPEG_PX = 65_000
JPEG_QUALITY = 88

# Pillow reads many more, some by starting other programs.
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "AVIF", "JPEG2000", "BMP", "GIF", "PPM")
_DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, OverflowError, TypeError, struct.error)
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_FIRST_SIDEWAYS_ORIENTATION = 5

pillow_heif.register_heif_opener()
# Pillow's own limit would refuse a large map scan. The two above take its place.
Image.MAX_IMAGE_PIXELS = None


def decode_picture(data: bytes, name: str = "the picture") -> NDArray[np.uint8]:
    """A frame of the table, in BGR."""
    image, _ = _load(io.BytesIO(data), name, MOST_FRAME_PIXELS)
    return as_array(on_white(image), "BGR")


def read_picture(path: Path, longest_px: int | None = None) -> NDArray[np.uint8]:
    """A scan or photograph in BGR, reduced if it is longer than `longest_px`."""
    image, _ = _load(path, str(path), MOST_SCAN_PIXELS, longest_px)
    return as_array(on_white(image), "BGR")


def read_scan(path: Path, longest_px: int) -> Image.Image:
    """A scan in RGB, for cutting up: an array of it would take as much memory again."""
    return on_white(_load(path, str(path), MOST_SCAN_PIXELS, longest_px)[0])


def read_face(path: Path) -> NDArray[np.uint8]:
    """The top face of a piece, in BGRA."""
    image, _ = _load(path, str(path), MOST_FRAME_PIXELS)
    return as_array(image.convert("RGBA"), "BGRA")


def read_upright(path: Path, most_pixels: int) -> Image.Image:
    """A picture whose levels are measurements, with all the bits that it was saved with."""
    with _in_plain_words(str(path)), Image.open(path, formats=_FORMATS) as stored:
        _check_size(stored.size, str(path), most_pixels)
        stored.load()
        orientation = _orientation(stored)
        return stored.transpose(_TO_UPRIGHT[orientation]) if orientation in _TO_UPRIGHT else stored.copy()


def picture_kind(path: Path, name: str | None = None) -> tuple[str, tuple[int, int]]:
    """Pillow's name for a scan's format, and its size as stored. Only the start of the file is read."""
    name = name or str(path)
    with _in_plain_words(name), Image.open(path, formats=_FORMATS) as stored:
        _check_size(stored.size, name, MOST_SCAN_PIXELS)
        return str(stored.format), stored.size


def clean_jpeg(path: Path, longest_px: int) -> tuple[bytes, tuple[int, int]]:
    """A JPEG that holds nothing but pixels, and the original's upright width and height."""
    image, size_px = _load(path, str(path), MOST_SCAN_PIXELS, min(longest_px, LONGEST_JPEG_PX))
    return bare_jpeg(image, JPEG_QUALITY), size_px


def cleaned_upload(data: bytes, name: str, longest_px: int) -> bytes:
    return bare_jpeg(_load(io.BytesIO(data), name, MOST_FRAME_PIXELS, longest_px)[0], JPEG_QUALITY)


def _load(
    source: Path | io.BytesIO, name: str, most_pixels: int, longest_px: int | None = None
) -> tuple[Image.Image, tuple[int, int]]:
    """The upright picture in mode L, RGB or RGBA, and its upright size before it was reduced."""
    with _in_plain_words(name), Image.open(source, formats=_FORMATS) as stored:
        width, height = stored.size
        _check_size(stored.size, name, most_pixels)
        if isinstance(source, Path) and longest_px and (small := _streamed(source, stored, longest_px)):
            return small
        scale = min(1.0, longest_px / max(width, height)) if longest_px else 1.0
        wanted_px = max(1, round(width * scale)), max(1, round(height * scale))
        # A JPEG is then decoded at a fraction of its size. The box leaves out the padding that this may add.
        drafted = stored.draft(None, wanted_px) if scale < 1 else None
        stored.load()
        orientation = _orientation(stored)
        image = in_eight_bits(stored)
        if scale < 1:
            image = image.resize(wanted_px, Image.Resampling.LANCZOS, drafted[1] if drafted else None, reducing_gap=2)
        if orientation in _TO_UPRIGHT:
            image = image.transpose(_TO_UPRIGHT[orientation])
        return image, (height, width) if orientation >= _FIRST_SIDEWAYS_ORIENTATION else (width, height)


def _check_size(size_px: tuple[int, int], name: str, most_pixels: int) -> None:
    width, height = size_px
    if width * height > most_pixels:
        limit = f"the limit of {most_pixels // 1_000_000} megapixels"
        raise BadInput(f"Cannot read {name}: {width} × {height} pixels is over {limit}. Save a smaller copy.")


def _streamed(path: Path, stored: Image.Image, longest_px: int) -> tuple[Image.Image, tuple[int, int]] | None:
    if stored.width * stored.height < STREAMED_FROM_PIXELS or max(stored.size) <= longest_px:
        return None
    from companion.files import scans  # Only a large scan is worth the memory that libvips takes.

    return scans.reduced(path, stored.format, longest_px) if stored.format in scans.LOADERS else None


@contextmanager
def _in_plain_words(name: str) -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError:
        cure = "Use a JPEG, PNG, HEIC, WebP or TIFF file"
        raise BadInput(f"Cannot read {name}: it is not a picture, or its start is damaged. {cure}.") from None
    except MemoryError:
        raise BadInput(f"Cannot read {name}: it is too large for this computer. Save a smaller copy.") from None
    except _DECODER_ERRORS as error:
        if isinstance(error, OSError) and error.filename:
            raise BadInput(f"Cannot read {name}: {error.strerror}. Check the path.") from None
        raise BadInput(f"Cannot read {name}: it is truncated or damaged. Copy it, or take it, again.") from None


def _orientation(loaded: Image.Image) -> int:
    """Asked after loading, because the HEIC and TIFF decoders turn the picture themselves and clear the tag."""
    try:
        orientation = loaded.getexif().get(ExifTags.Base.Orientation)
    except _DECODER_ERRORS:
        return 1
    return int(orientation) if orientation in _TO_UPRIGHT else 1
