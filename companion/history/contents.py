"""What in a game's folder belongs to the game. The folder may hold its owner's other files too."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from companion.game.setup import Setup
from companion.game.truth.events import Record
from companion.store.album_folder import ALBUM_NAME
from companion.store.backup import kept_files
from companion.store.folder import GameFolder
from companion.store.log import Log

_ANY = GameFolder(Path())
NOTES = _ANY.notes_path.name
FOR_PLAY = (
    *(path.name for path in (_ANY.map_path, _ANY.page_map_path, _ANY.kit_path.parent, _ANY.tables_path)),
    _ANY.pictures_path.name,
    NOTES,
)
WHOLE = (*FOR_PLAY, ALBUM_NAME, _ANY.replay_opened_path.name)


def files_of(folder: GameFolder, names: Iterable[str]) -> Iterator[Path]:
    """The files at or under these names, but for any that a link leads to outside the folder."""
    inside = folder.path.resolve()
    for name in names:
        yield from (path for path in kept_files(folder.path / name) if path.resolve().is_relative_to(inside))


def write_log(folder: GameFolder, setup: Setup, records: Iterator[Record]) -> None:
    """A new log, in which every seat has a new token."""
    folder.log_path.touch(0o600)
    with closing(Log.create(folder.log_path, setup, next(records))) as log:
        log.extend(records)
