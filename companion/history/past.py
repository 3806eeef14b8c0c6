"""A stored game's record, with the pictures that go with it."""

import io
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from PIL import Image

from companion.errors import Unavailable
from companion.files.pixels import bare_jpeg
from companion.game.truth.events import Record
from companion.history.chronicle import Chronicle, chronicle
from companion.history.contents import NOTES, files_of
from companion.store.folder import GameFolder
from companion.store.log import Log

JPEG_QUALITY = 88
MOST_PIXELS = 40_000_000
"""Of a picture that a game keeps for its pages. It may have come in a stranger's archive."""


@dataclass(frozen=True)
class Records:
    """A log's records up to number `through`. One query reads them, so a running server cannot tear them."""

    log: Log
    through: int | None = None

    def __iter__(self) -> Iterator[Record]:
        return takewhile(lambda record: self.through is None or record.seq <= self.through, self.log.records())


@dataclass(frozen=True)
class Past:
    record: Chronicle
    folder: GameFolder
    through: int | None

    @classmethod
    def of(cls, folder: GameFolder, seat: str | None = None, through: int | None = None) -> "Past":
        with closing(folder.open_log()) as log:
            return cls(chronicle(folder.game(log), Records(log, through), seat)[0], folder, through)

    def pictures(self) -> dict[str, Path]:
        """Those that the record names: of the table, and of paper notes."""
        names = set()
        for turn in self.record["turns"]:
            names |= {one["file"] for one in turn.get("pictures", ())}
            names |= {
                f"{NOTES}/{one['photo']}.jpg"
                for one in (*turn["reports"], *turn.get("dispatches", ()))
                if "photo" in one
            }
        return {name: path for name, path in published_pictures(self.folder).items() if name in names}


def published_pictures(folder: GameFolder) -> dict[str, Path]:
    """A log may have come from a stranger, so a name that it gives is only ever compared with these."""
    paths = files_of(folder, (folder.pictures_path.name, NOTES))
    return {path.relative_to(folder.path).as_posix(): path for path in paths}


def opened(picture: bytes) -> Image.Image:
    with suppress(OSError, ValueError, Image.DecompressionBombError):
        stored = Image.open(io.BytesIO(picture), formats=["JPEG"])
        if stored.width * stored.height <= MOST_PIXELS:
            return stored.convert("RGB")
    raise Unavailable("One of the game's pictures is damaged. Restore the game's folder from a copy.")


def jpeg(picture: Image.Image, longest_px: int | None = None) -> bytes:
    """Pixels and nothing else."""
    if longest_px:
        picture.thumbnail((longest_px, longest_px))
    return bare_jpeg(picture, JPEG_QUALITY)
