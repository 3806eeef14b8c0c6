"""The pictures of a game that has not yet been started. Their folder is hidden, so no backup holds them."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from companion.errors import BadInput, Refused, Unavailable
from companion.files.home import home_path
from companion.store.unzip import SPARE_BYTES

MOST_FILE_BYTES = 1_000_000_000
"""An uncompressed scan of the most pixels that are read."""
KEPT_FOR_S = 14 * 86_400


def _folder() -> Path:
    return home_path() / ".drafts"


def new_draft(data: bytes = b"") -> Path:
    """Its name is its id."""
    path = _folder() / secrets.token_hex(8)
    with writing():
        path.parent.mkdir(parents=True, exist_ok=True)
        for old in path.parent.iterdir():
            with suppress(FileNotFoundError):
                if old.stat().st_mtime < time.time() - KEPT_FOR_S:
                    old.unlink()
        path.touch(0o600)  # A photo of the blocks is a secret.
    extend(path, 0, BytesIO(data), len(data))
    return path


def draft(draft_id: str) -> Path:
    """An id from a request is only ever compared with the list, never made into a path."""
    for path in _folder().glob("*"):
        if path.name == draft_id:
            return path
    raise Refused("That picture is no longer kept. Go back to the map, and choose it again.")


def extend(path: Path, at: int, part: IO[bytes], part_bytes: int) -> None:
    """A part that is sent twice does no harm."""
    if at + part_bytes > MOST_FILE_BYTES:
        raise BadInput(f"That file is over {MOST_FILE_BYTES // 1_000_000:,} MB. Save it as a JPEG.")
    with writing():
        if not 0 <= at <= path.stat().st_size:
            raise Refused("A part of the file went astray. Choose the file again.")
        if shutil.disk_usage(path).free < part_bytes + SPARE_BYTES:
            raise Unavailable("The disk has no room for that file. Free some space.")
        with path.open("r+b") as file:
            file.seek(at)
            shutil.copyfileobj(part, file)


def clear_drafts() -> None:
    shutil.rmtree(_folder(), ignore_errors=True)


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Cannot write in {_folder()}: {error.strerror}. Free some space.") from None
