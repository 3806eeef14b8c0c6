"""When a photograph was taken, and the order in which people number their files."""

import re
import struct
import unicodedata
import warnings
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PIL import ExifTags, Image

from companion.files.pictures import picture_kind

_STAMP = re.compile(r"(\d{4})\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)\D(\d\d)")


def taken_at(path: Path) -> datetime | None:
    """By the camera's own clock. EXIF's plain `DateTime` is passed over, since an editor sets it on saving."""
    kind, _ = picture_kind(path)
    with warnings.catch_warnings(action="ignore"), suppress(OSError, ValueError, TypeError, SyntaxError, struct.error):
        with Image.open(path, formats=["JPEG" if kind == "MPO" else kind]) as image:
            tags = image.getexif().get_ifd(ExifTags.IFD.Exif)
        if stamp := _STAMP.match(str(tags.get(ExifTags.Base.DateTimeOriginal, "")).strip()):
            year, month, day, hour, minute, second = map(int, stamp.groups())
            return datetime(year, month, day, hour, minute, second)
    return None


def natural(name: str) -> list[tuple[int, str]]:
    """A key that puts `Turn 2` before `turn 10`, and `Turn 2` before `Turn 2b`."""
    stem, dot, suffix = unicodedata.normalize("NFKC", name).casefold().rpartition(".")
    words = re.findall(r"[0-9]+|[^\W0-9_]+", stem if dot else suffix)
    return [(int(word), "") if word.isascii() and word.isdigit() else (-1, word) for word in words]
