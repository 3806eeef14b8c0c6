"""Unpacks a zip that anybody may have made, within limits, and never outside the folder that it is given."""

import errno
import lzma
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from companion.errors import BadInput, Unavailable
from companion.store.folder import LOG_NAME, sync

MOST_FILES = 50_000
SPARE_BYTES = 100_000_000
"""Left free on the disk, for the game that is being played."""
_UNSAFE = re.compile(r'[\x00-\x1f:*?"<>|]' if os.name == "nt" else r"[\x00-\x1f]")
_THE_DISKS_FAULT = (errno.ENOSPC, errno.EIO, errno.EROFS, errno.EACCES)
_NAME_IS_UTF8 = 0x800

Entries = Mapping[tuple[str, ...], ZipInfo]
"""By the parts of their paths."""


def unzip(source: Path | IO[bytes], scratch: Path, choose: Callable[[Entries], Entries], cure: str) -> None:
    """`choose` is given the zip's files but for hidden ones, and says which are wanted, and where."""
    if isinstance(source, Path) and not (source.is_file() and os.access(source, os.R_OK)):
        raise BadInput(f"There is no file to read at {source}. {cure}")
    try:
        with ZipFile(source) as archive:
            if len(archive.infolist()) > MOST_FILES:
                raise BadInput(f"That zip has more than {MOST_FILES:,} files. {cure}")
            wanted = choose({parts: entry for entry in archive.infolist() if (parts := _parts(entry, cure))})
            _check_room(wanted, scratch)
            for parts, entry in wanted.items():
                target = scratch.joinpath(*parts)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(0o600 if target.name == LOG_NAME else 0o666)  # A log holds the seats' tokens.
                with archive.open(entry) as packed, target.open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (BadZipFile, EOFError, ValueError, OSError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.errno in _THE_DISKS_FAULT:
            raise
        raise BadInput(f"That is no zip, or it is damaged or cut short. {cure}") from None
    except RuntimeError:
        raise BadInput(f"That zip has a password, or is packed in a way that cannot be read here. {cure}") from None
    for path in scratch.rglob("*"):
        sync(path)


def _check_room(wanted: Entries, scratch: Path) -> None:
    needed_bytes = sum(entry.file_size for entry in wanted.values()) + SPARE_BYTES
    if needed_bytes > shutil.disk_usage(scratch).free:
        raise Unavailable(f"Restoring that needs {needed_bytes // 1_000_000:,} MB free on the disk. Make room.")


def _parts(entry: ZipInfo, cure: str) -> tuple[str, ...]:
    name = _name(entry)
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if ".." in parts or _UNSAFE.search(name):
        raise BadInput(f"That zip has a file with an unsafe name, {name[:80]!r}. {cure}")
    return () if name.endswith("/") or any(part.startswith(".") or part == "__MACOSX" for part in parts) else parts


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8:  # Some programs write UTF-8 and do not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")
