"""Where an album lies in its game's folder. Every file is written whole or not at all."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from companion.errors import BadInput, Refused, Unavailable
from companion.files.durable import replacing
from companion.files.home import home_path
from companion.game.values import V, Value
from companion.store.album import Album, Readings, digest
from companion.store.folder import GameFolder

ALBUM_NAME = "digitising"


@dataclass(frozen=True)
class AlbumFolder:
    game: GameFolder

    @property
    def path(self) -> Path:
        return self.game.path / ALBUM_NAME

    @property
    def exists(self) -> bool:
        return (self.path / "album.json").is_file()

    @property
    def inbox_path(self) -> Path:
        """Files that a browser has sent, and that are not yet in the album."""
        return self.path / ".inbox"

    def album(self) -> Album:
        try:
            return Album.model_validate_json((self.path / "album.json").read_bytes())
        except FileNotFoundError:
            return Album()
        except (OSError, ValidationError):
            raise Unavailable(f"Cannot read {self.path / 'album.json'}. Restore it from a copy.") from None

    def save(self, album: Album) -> Album:
        self.put_value("album.json", album)
        return album

    def readings(self) -> Readings | None:
        return self.cached(Readings, "readings.json")

    def cached(self, model: type[V], name: str) -> V | None:
        """None if it is missing or spoilt, since it can be worked out again."""
        try:
            return model.model_validate_json((self.path / name).read_bytes())
        except (OSError, ValidationError):
            return None

    def put_value(self, name: str, value: Value) -> None:
        self.put(name, value.model_dump_json().encode())

    def put(self, name: str, data: bytes) -> str:
        with self.writing(), replacing(self.path / name) as draft:
            draft.write_bytes(data)
        return name

    def keep_original(self, source: Path, name: str, sha256: str) -> str:
        """Copies it byte for byte, under a name made of its hash."""
        suffix = re.search(r"\.[a-z0-9]{1,5}$", name.lower())
        kept = f"originals/{sha256}{suffix[0] if suffix else ''}"
        if not (self.path / kept).is_file():
            with self.writing(), replacing(self.path / kept) as draft:
                shutil.copyfile(source, draft)
        return kept

    @contextmanager
    def locked(self) -> Iterator[None]:
        lock = FileLock(self.path / ".lock", timeout=5)
        with self.writing():
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise Refused("These pictures are being worked on. Wait until that is done, or stop it.") from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cure = "Free some space or check the folder, and go on: what was done is kept"
            raise Unavailable(f"Cannot write in {self.game.path}: {error.strerror}. {cure}.") from None


def sha256_of(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def albums() -> dict[str, AlbumFolder]:
    """By id: those among the home folder's games, and those elsewhere that were opened for review."""
    paths = {path.parent.name: path.parent for path in sorted((home_path() / "games").glob(f"*/{ALBUM_NAME}"))}
    for pointer in (home_path() / ".albums").glob("*"):
        with suppress(OSError):
            paths[pointer.name] = Path(os.fsdecode(pointer.read_bytes()))
    folders = {key: AlbumFolder(GameFolder(path)) for key, path in paths.items()}
    return {key: one for key, one in folders.items() if one.exists and not one.game.archived_path.exists()}


def list_album(folder: AlbumFolder) -> str:
    """Makes it one of `albums`, and gives its id."""
    path = folder.game.path.resolve()
    if path.parent == (home_path() / "games").resolve():
        return path.name
    pointer = home_path() / ".albums" / digest(os.fsencode(path).hex())
    try:
        pointer.parent.mkdir(parents=True, exist_ok=True)
        pointer.write_bytes(os.fsencode(path))
    except OSError as error:
        raise Unavailable(
            f"Cannot write {pointer}: {error.strerror}. Set COMPANION_HOME to a folder of yours."
        ) from None
    return pointer.name
