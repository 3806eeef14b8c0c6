"""Restoring a backup into the home folder. It only adds: nothing that is there is changed."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from companion.errors import BadInput, Unavailable
from companion.files.durable import sync
from companion.files.home import home_path
from companion.store.backup import SHELVES, at_rest, kept_files
from companion.store.folder import LOG_NAME, GameFolder
from companion.store.kept_within import check_games_kits, check_kit
from companion.store.unzip import SPARE_BYTES, Entries, unzip

__all__ = ["SPARE_BYTES", "Restored", "restore"]

_SQLITE_HEADER_BYTES = 100
"""It counts how often a database was copied, so two copies of one log differ there."""
_CURE = "Give the zip that the list of games downloads."


@dataclass
class Restored:
    """Names such as `games/the-ford-1`."""

    added: list[str] = field(default_factory=list)
    already_there: list[str] = field(default_factory=list)


def restore(source: Path | IO[bytes]) -> Restored:
    """The whole zip is unpacked and checked before anything is added."""
    home, restored = home_path(), Restored()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=home, prefix=".restoring-") as scratch:
            unzip(source, Path(scratch), _wanted, _CURE)
            _check(Path(scratch))
            for item in sorted(Path(scratch).glob("*/*")):
                _shelve(item, home / item.parent.name, restored)
    except OSError as error:
        raise Unavailable(f"Cannot restore into {home}: {error.strerror}. Check its space and permissions.") from None
    return restored


def _check(unpacked: Path) -> None:
    for index in unpacked.glob("kits/*/*"):
        if index.name.lower() == "kit.toml":
            check_kit(index, unpacked, _CURE)
    for game in (GameFolder(path) for path in unpacked.glob("games/*") if path.is_dir()):
        check_games_kits(game, _CURE)
        if game.address_path.is_file():  # `companion seats` would send every player there, with her token.
            game.address_path.unlink()


def _wanted(entries: Entries) -> Entries:
    if not (wanted := {place: entry for parts, entry in entries.items() if (place := _place(parts))}):
        raise BadInput(f"That zip holds no games, kits, maps or lenses. {_CURE}")
    return wanted


def _place(parts: tuple[str, ...]) -> tuple[str, ...]:
    """Where it goes in the home folder, if anywhere. Some browsers unpack a download, and people zip it again."""
    return next((parts[depth:] for depth in (0, 1) if len(parts) > depth + 1 and parts[depth] in SHELVES), ())


def _shelve(item: Path, shelf: Path, restored: Restored) -> None:
    contents = _digests(item)
    for name in _names(item):
        if not os.path.lexists(shelf / name):
            shelf.mkdir(exist_ok=True)
            item.rename(shelf / name)
            sync(shelf)
            restored.added.append(f"{shelf.name}/{name}")
            return
        if _digests(shelf / name) == contents:
            restored.already_there.append(f"{shelf.name}/{name}")
            return


def _names(item: Path) -> Iterator[str]:
    yield item.name
    stem, suffix = (item.stem, item.suffix) if item.is_file() else (item.name, "")
    yield from (f"{stem}-restored-{n}{suffix}" for n in count(1))


def _digests(item: Path) -> dict[Path, bytes]:
    digests = {}
    for path in kept_files(item):
        if path == GameFolder(item).archived_path:  # Archiving a game does not make it another.
            continue
        with at_rest(path) as files, files[0].open("rb") as file:
            file.seek(_SQLITE_HEADER_BYTES if path.name == LOG_NAME else 0)
            digests[path.relative_to(item)] = hashlib.file_digest(file, "sha256").digest()
    return digests
