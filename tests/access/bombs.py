"""Small files that would take gigabytes to read."""

import io
import struct
import zlib
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

from PIL import Image


def png(side_px=60_000):
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    data = file.getvalue()
    head = b"IHDR" + struct.pack(">II", side_px, side_px) + data[24:29]
    return data[:12] + head + struct.pack(">I", zlib.crc32(head)) + data[33:]


def jpeg(side_px=60_000):
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")
    return file.getvalue().replace(
        b"\x08\x00\x08\x00\x08\x03", b"\x08" + struct.pack(">HH", side_px, side_px) + b"\x03"
    )


def _zipped(method=ZIP_DEFLATED):
    """It passes for an archive and for a backup."""
    file = io.BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name in ("archive.json", "notes/a.jpg", "maps/a.jpg"):
            archive.writestr(name, "{}")
    return file.getvalue()


def swelling_zip():
    """Its pictures claim a gigabyte each, and to be hardly packed at all."""
    data = bytearray(_zipped())
    for name in (b"notes/a.jpg", b"maps/a.jpg"):
        struct.pack_into("<II", data, data.rindex(name) - 26, 10**9, 10**9)
    return bytes(data)


def bzip2_zip():
    return _zipped(ZIP_BZIP2)


def crowded_zip(entries=1_000_000):
    data = _zipped()
    start, end = data.index(b"PK\1\2"), data.rindex(b"PK\5\6")
    index = data[start:end] * (entries // 3)
    return data[:start] + index + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 0xFFFF, 0xFFFF, len(index), start, 0)


ZIPS = [(swelling_zip, "would unpack"), (bzip2_zip, "packed in a way"), (crowded_zip, "50,000 files")]
