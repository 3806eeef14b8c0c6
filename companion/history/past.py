"""A stored game's record, with the pictures that go with it."""

import io
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.errors import Unavailable
from companion.game.events import Record
from companion.game.sources import digitised
from companion.game.world import World
from companion.history.chronicle import Chronicle, chronicle
from companion.store.folder import GameFolder
from companion.store.log import Log

JPEG_QUALITY = 88
_PAINTED_OVER_PX = 5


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
    world: World

    @classmethod
    def of(cls, folder: GameFolder, seat: str | None = None, through: int | None = None) -> "Past":
        with closing(folder.open_log()) as log:
            record, state = chronicle(folder.game(log), Records(log, through), seat)
        return cls(record, folder, state.world)

    def map_jpeg(self) -> bytes:
        return self.folder.page_map() if self.record["seat"] is None else map_for_a_player(self.folder, self.world)


def map_for_a_player(folder: GameFolder, world: World) -> bytes:
    """A map that was pieced together shows the blocks that never moved, so they are painted over."""
    past = digitised(world)
    if past is None or not past.never_bare:
        return folder.page_map()
    pixels = np.array(opened(folder.page_map()))
    mask, px_per_mm = np.zeros(pixels.shape[:2], np.uint8), pixels.shape[1] / world.ground.width_mm
    for outline in past.never_bare:
        corners = [np.round(np.array(outline) * px_per_mm).astype(np.int32)]
        cv2.fillPoly(mask, corners, (255,))
        cv2.polylines(mask, corners, True, (255,), _PAINTED_OVER_PX)
    return jpeg(Image.fromarray(cv2.inpaint(pixels, mask, _PAINTED_OVER_PX, cv2.INPAINT_TELEA)))


def published_picture(folder: GameFolder, file: str) -> Path | None:
    """A log may have come from a stranger, so the name that it gives is only compared with the folder's own."""
    pictures = (one for one in folder.pictures_path.glob("*.jpg") if not one.is_symlink())
    return next((one for one in pictures if one.relative_to(folder.path).as_posix() == file), None)


def opened(picture: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(picture), formats=["JPEG"]).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise Unavailable("One of the game's pictures is damaged. Restore the game's folder from a copy.") from None


def jpeg(picture: Image.Image, longest_px: int | None = None) -> bytes:
    """Pixels and nothing else."""
    if longest_px:
        picture.thumbnail((longest_px, longest_px))
    picture.info.clear()
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()
