"""Files that come from a browser in parts. One that was cut off goes on from where it stopped."""

import shutil
from typing import IO

from companion.errors import BadInput, Unavailable
from companion.host.digitising.sources import SourceFile
from companion.store.album import digest
from companion.store.album_folder import AlbumFolder
from companion.store.unzip import SPARE_BYTES

MOST_FILE_BYTES = 64_000_000_000


def receive(folder: AlbumFolder, name: str, stamp: str, size: int, at: int, part: IO[bytes]) -> tuple[SourceFile, int]:
    """Gives the file, and how much of it is here. A part that does not begin there is passed over."""
    if size > MOST_FILE_BYTES:
        raise BadInput(f"{name} is over {MOST_FILE_BYTES // 10**9} GB. Save a smaller copy.")
    path = folder.inbox_path / digest(name, stamp, size) / "data"
    with folder.writing():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            # It is on the disk twice while it is taken into the album.
            if shutil.disk_usage(path).free < 2 * size - file.tell() + SPARE_BYTES:
                raise Unavailable(f"The disk has no room for {name}. Free some space.")
            if at == file.tell():
                shutil.copyfileobj(part, file)
                file.truncate(min(file.tell(), size))
        return SourceFile(path, name), path.stat().st_size


def put_in_line(folder: AlbumFolder, file: SourceFile) -> None:
    """It is a whole photo or video, for the next gathering."""
    folder.put(str(file.path.with_name("name").relative_to(folder.path)), file.name.encode())


def in_line(folder: AlbumFolder) -> list[SourceFile]:
    names = folder.inbox_path.glob("*/name")
    return sorted(
        (SourceFile(one.with_name("data"), one.read_text("utf-8")) for one in names), key=lambda one: one.name
    )


def discard(file: SourceFile) -> None:
    shutil.rmtree(file.path.parent, ignore_errors=True)
