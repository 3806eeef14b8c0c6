"""A game's map in tiles. They are cut when first asked for, and kept as a cache that may be thrown away."""

import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from companion.errors import Unavailable
from companion.files.durable import sync
from companion.files.pictures import picture_kind
from companion.files.scenario import PAGE_MAP_PX
from companion.host.apart import apart
from companion.store.folder import GameFolder

TILE_PX = 1024
"""Large, so that a screenful is a dozen requests."""
OVERLAP_PX = 1
"""Each tile repeats this much of its neighbours, so that no seam shows."""


@dataclass(frozen=True)
class Pyramid:
    width_px: int
    height_px: int
    levels: int
    """Level 0 is the scan itself, and each is half the last. Only those finer than the page's own map count."""
    tile_px: int = TILE_PX
    overlap_px: int = OVERLAP_PX


class Tiles:
    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._pyramid: Pyramid | None = None

    def pyramid(self) -> Pyramid | None:
        """None for a map so small that the page has all of it. Waits while the tiles are cut."""
        with self._lock:
            if self._pyramid is None and max(picture_kind(self._folder.map_path)[1]) > PAGE_MAP_PX:
                self._pyramid = self._kept() or self._cut()
            return self._pyramid

    def jpeg(self, level: int, column: int, row: int) -> bytes | None:
        pyramid = self.pyramid()
        if pyramid is None or level >= pyramid.levels:
            return None
        finest = _halvings(pyramid.width_px, pyramid.height_px, TILE_PX)
        try:
            with ZipFile(self._folder.tiles_path) as tiles:
                return tiles.read(f"map_files/{finest - level}/{column}_{row}.jpg")
        except KeyError:
            return None
        except (OSError, BadZipFile):
            with self._lock, suppress(OSError):
                self._pyramid = None
                self._folder.tiles_path.unlink()
            raise Unavailable("The map's tiles were damaged, and will be cut again. Ask once more.") from None

    def _kept(self) -> Pyramid | None:
        with suppress(OSError, BadZipFile, KeyError, TypeError), ZipFile(self._folder.tiles_path) as tiles:
            said = {key: int(n) for key, n in re.findall(r'(\w+)="(\d+)"', tiles.read("map.dzi").decode())}
            if (said["TileSize"], said["Overlap"]) == (TILE_PX, OVERLAP_PX):
                return _pyramid(said["Width"], said["Height"])
        return None

    def _cut(self) -> Pyramid:
        folder = self._folder
        try:
            with TemporaryDirectory(dir=folder.path, prefix=".cutting-") as scratch:
                draft = Path(scratch, "map.zip")
                size_px = apart("companion.files.tiles:cut_tiles", folder.map_path, draft, TILE_PX, OVERLAP_PX)
                sync(draft)
                draft.replace(folder.tiles_path)
        except OSError as error:
            raise Unavailable(f"Cannot keep the map's tiles: {error.strerror}. Free some disk space.") from None
        return _pyramid(*size_px)


def _pyramid(width_px: int, height_px: int) -> Pyramid:
    return Pyramid(width_px, height_px, _halvings(width_px, height_px, PAGE_MAP_PX))


def _halvings(width_px: int, height_px: int, within_px: int) -> int:
    """How often a picture must be halved to fit."""
    return ((max(width_px, height_px) - 1) // within_px).bit_length()
