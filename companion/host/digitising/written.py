"""Whether the game in an album's folder is up to date, and whether somebody has played on in it."""

from contextlib import closing
from typing import Self

from companion.game.values import Value
from companion.host.digitising.records import COMMAND
from companion.store.album import Album, digest
from companion.store.album_folder import AlbumFolder
from companion.store.folder import GameFolder

_NOT_PLAY = ("begin", COMMAND, "hold", "release", "ready")


class _Written(Value):
    stamp: str

    @classmethod
    def of(cls, album: Album) -> Self:
        return cls(stamp=digest(album.model_dump(exclude={"skipped", "arranged"})))


def mark_written(folder: AlbumFolder, album: Album) -> None:
    folder.put_value("written.json", _Written.of(album))


def is_written(folder: AlbumFolder, album: Album) -> bool:
    """Whether the game has all that the album says."""
    return folder.game.log_path.is_file() and folder.cached(_Written, "written.json") == _Written.of(album)


def is_played(game: GameFolder) -> bool:
    if not game.log_path.is_file():
        return False
    with closing(game.open_log()) as log:
        return any(record.command["type"] not in _NOT_PLAY for record in log.records())
