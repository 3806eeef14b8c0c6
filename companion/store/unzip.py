"""Unpacks a zip that anybody may have made, within limits, and never outside the folder that it is given."""

import errno
import io
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from companion.errors import BadInput, Unavailable
from companion.files.durable import sync
from companion.store.folder import LOG_NAME

MOST_FILES = 50_000
MOST_INDEX_BYTES = 200 * MOST_FILES
DEEPEST_FOLDER = 20
MOST_SWELLING, FREELY_UNPACKED_BYTES = 200, 100_000_000
SPARE_BYTES = 100_000_000
"""Left free on the disk, for the game that is being played."""
UNSAFE_ON_WINDOWS = r'(?i)[\x00-\x1f:*?"<>|]|(^|/)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]) *([./]|$)'
_UNSAFE = re.compile(UNSAFE_ON_WINDOWS if os.name == "nt" else r"[\x00-\x1f]")
_THE_DISKS_FAULT = (errno.ENOSPC, errno.EIO, errno.EROFS, errno.EACCES)
_NAME_IS_UTF8 = 0x800

Entries = Mapping[tuple[str, ...], ZipInfo]
"""By the parts of their paths."""


class _Sipped:
    """zipfile reads a zip's index in one piece, and makes an object of each entry before they can be counted."""

    def __init__(self, file: IO[bytes], cure: str) -> None:
        self.seek, self.tell, self.seekable = file.seek, file.tell, lambda: True
        self.length = file.seek(0, io.SEEK_END)
        self._file, self._cure = file, cure

    def read(self, size: int = -1) -> bytes:
        if size > MOST_INDEX_BYTES:
            raise _too_many(self._cure)
        return self._file.read(size)


def unzip(source: Path | IO[bytes], scratch: Path, choose: Callable[[Entries], Entries], cure: str) -> None:
    """`choose` is given the zip's files but for hidden ones, and says which are wanted, and where."""
    if isinstance(source, Path) and not (source.is_file() and os.access(source, os.R_OK)):
        raise BadInput(f"There is no file to read at {source}. {cure}")
    try:
        with (
            source.open("rb") if isinstance(source, Path) else nullcontext(source) as whole,
            ZipFile(cast(IO[bytes], sipped := _Sipped(whole, cure))) as archive,
        ):
            if len(archive.infolist()) > MOST_FILES:
                raise _too_many(cure)
            wanted = choose({parts: entry for entry in archive.infolist() if (parts := _parts(entry, cure))})
            _check_packing(wanted, sipped.length, cure)
            _check_room(wanted, scratch)
            for parts, entry in wanted.items():
                target = scratch.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(0o600 if target.name == LOG_NAME else 0o666)  # A log holds the seats' tokens.
                with archive.open(entry) as packed, target.open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (BadZipFile, EOFError, ValueError, OSError, OverflowError, zlib.error) as error:
        if isinstance(error, OSError) and error.errno in _THE_DISKS_FAULT:
            raise
        raise BadInput(f"That is no zip, or it is damaged or cut short. {cure}") from None
    except RuntimeError:
        raise BadInput(f"That zip has a password, or is packed in a way that cannot be read here. {cure}") from None
    for path in scratch.rglob("*"):
        sync(path)


def _too_many(cure: str) -> BadInput:
    return BadInput(f"That zip has more than {MOST_FILES:,} files. {cure}")


def _check_packing(wanted: Entries, zip_bytes: int, cure: str) -> None:
    # Of the other methods, zipfile unpacks as much at once as the data says, whatever size the entry claims.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in wanted.values()):
        raise BadInput(f"That zip is packed in a way that cannot be read here. {cure}")
    packed = min(zip_bytes, sum(entry.compress_size for entry in wanted.values()))
    if sum(entry.file_size for entry in wanted.values()) > (most := max(FREELY_UNPACKED_BYTES, MOST_SWELLING * packed)):
        raise BadInput(f"That zip would unpack to over its limit of {most // 1_000_000:,} MB. {cure}")


def _check_room(wanted: Entries, scratch: Path) -> None:
    needed_bytes = sum(entry.file_size for entry in wanted.values()) + SPARE_BYTES
    if needed_bytes > shutil.disk_usage(scratch).free:
        raise Unavailable(f"Restoring that needs {needed_bytes // 1_000_000:,} MB free on the disk. Make room.")


def _parts(entry: ZipInfo, cure: str) -> tuple[str, ...]:
    name = _name(entry)
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if ".." in parts or len(parts) > DEEPEST_FOLDER or _UNSAFE.search(name):
        raise BadInput(f"That zip has a file with an unsafe name, {name[:80]!r}. {cure}")
    return () if name.endswith("/") or any(part.startswith(".") or part == "__MACOSX" for part in parts) else parts


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:  # Some programs write UTF-8 and do not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")
